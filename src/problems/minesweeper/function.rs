//! Runs someone's function on the fields of a test.

use super::judges::BlankLine;
use super::kernels::title::Title;
use super::statement::Statement;
use crate::problems::shrinker::Test;
use crate::problems::{Fault, Surrounded};
use crate::stream::Result;
use crate::stream::writer::Writer;

/// Annotates a field in place.
pub(crate) type Function<'f> = dyn FnMut(&mut Surrounded<u8>) + 'f;

impl Statement {
    /// Prints the function's results as the judge's output, up to the first mishap.
    pub fn call(
        &self,
        function: &mut Function,
        test: &Test,
        is_margin_marked: bool,
        mut writer: Writer,
    ) -> Result<Option<Fault>> {
        let (symbols, mut title) = (self.dialect.symbols, Title::first(self.dialect.blank_line));
        for (case, number) in test.cases().zip(1..) {
            let cell = |row, col| symbols.spell(case.get(row, col) != 0);
            let field = &mut Surrounded::new(case.size, symbols.spell(is_margin_marked), cell)?;
            function(field);
            if !self.dialect.is_single {
                title.put_and_count_up(&mut writer)?;
            }
            field.rows().try_for_each(|row| writer.put(row).and_then(|()| writer.put(b"\n")))?;
            if self.dialect.blank_line == BlankLine::AfterEveryField {
                writer.put(b"\n")?;
            }
            if let Some(mishap) = field.stray_write(number).or_else(|| no_symbol(field, number)) {
                return writer.flush().map(|()| Some(mishap));
            }
        }
        writer.flush().map(|()| None)
    }
}

/// In the output, such a cell would pass for whitespace, or could not be seen.
fn no_symbol(field: &Surrounded<u8>, number: usize) -> Option<Fault> {
    let cells = field.rows().flatten().copied();
    let (index, cell) = cells.enumerate().find(|(_, cell)| !cell.is_ascii_graphic())?;
    Some(field.bad_cell(number, index, cell.into(), "a count as a character"))
}
