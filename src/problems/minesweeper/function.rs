//! Runs a user's function on the fields of a stress test, for the harness in `kit/stress`.

use super::problem::Minesweeper;
use crate::kit::around::Frame;
use crate::kit::stress::Trial;
use crate::kit::{Fault, Surrounded};
use crate::stream::Result;

impl Minesweeper<'_> {
    /// The hint for a count that is wrong only when the margin around the field holds mines.
    pub const STRAY_READ: &'static str = "the count is wrong only when the memory around the field \
        holds mines, so the function reads outside the field";

    /// Lets `function` annotate each field in place, and prints the results in the judge's output format.
    /// Some mistakes cannot be seen in printed output, such as a write outside the field. At the first of
    /// those, it stops and returns the fault.
    pub fn call(
        &self,
        function: &mut dyn FnMut(&mut Surrounded<u8>),
        Trial { test, is_margin_marked, mut writer }: Trial,
    ) -> Result<Option<Fault>> {
        let symbols = self.judge.dialect.symbols;
        let mut frame = Frame::new(&self.judge.terms.around);
        for (case, number) in test.cases().zip(1..) {
            let cell = |row, col| symbols.spell(case.get(row, col) != 0);
            let field = &mut Surrounded::new(case.size, symbols.spell(is_margin_marked), cell)?;
            function(field);
            frame.open(&mut writer)?;
            field.rows().try_for_each(|row| writer.put(row).and_then(|()| writer.put(b"\n")))?;
            frame.close(&mut writer)?;
            frame.count_up();
            if let Some(fault) = field.stray_write(number).or_else(|| invisible_cell(field, number))
            {
                return writer.flush().map(|()| Some(fault));
            }
        }
        writer.flush().map(|()| None)
    }
}

/// Returns the fault of the first cell that is not a visible character. In the printed output, such a
/// cell would look like whitespace or could not be seen.
fn invisible_cell(field: &Surrounded<u8>, number: usize) -> Option<Fault> {
    let cells = field.rows().flatten().copied();
    let (index, cell) = cells.enumerate().find(|(_, cell)| !cell.is_ascii_graphic())?;
    Some(field.bad_cell(number, index, cell.into(), "a count as a character"))
}
