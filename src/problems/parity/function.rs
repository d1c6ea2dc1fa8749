//! Runs a user's function on the matrices of a stress test, for the harness in `kit/stress`.

use super::printer::Printer;
use super::problem::Parity;
use crate::kit::stress::Trial;
use crate::kit::{Fault, Surrounded, Verdict};
use crate::parity;
use crate::stream::Result;

impl Parity<'_> {
    /// The hint for a result that is wrong only when the margin around the matrix holds ones.
    pub const STRAY_READ: &'static str = "the result is wrong only when the memory around the matrix \
        holds ones, so the function reads outside the matrix";

    /// Asks `function` for each matrix's result, and prints the results in the judge's output format. Some
    /// mistakes cannot be seen in printed output, such as a write outside the matrix or `None` for a
    /// result. At the first of those, it stops and returns the fault.
    pub fn call(
        &self,
        function: &mut dyn FnMut(&mut Surrounded<i32>) -> Option<parity::Verdict>,
        Trial { test, is_margin_marked, mut writer }: Trial,
    ) -> Result<Option<Fault>> {
        let mut printer = Printer::new(&self.judge.dialect, &self.judge.terms.around);
        let answered = if self.judge.dialect.answers_first_only { 1 } else { usize::MAX };
        for (case, number) in test.cases().take(answered).zip(1..) {
            let cell = |row, col| case.get(row, col).into();
            let matrix = &mut Surrounded::new(case.size, is_margin_marked.into(), cell)?;
            let verdict = function(matrix);
            verdict.map_or(Ok(()), |verdict| printer.put(&mut writer, verdict))?;
            let no_verdict = || {
                let reason =
                    format_args!("case {number}: the result holds none of the three verdicts");
                verdict.is_none().then(|| Fault::new(Verdict::WrongAnswer, reason))
            };
            if let Some(fault) = matrix.stray_write(number).or_else(no_verdict) {
                return writer.flush().map(|()| Some(fault));
            }
        }
        writer.flush().map(|()| None)
    }
}
