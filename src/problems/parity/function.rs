//! Runs someone's function on the matrices of a test.

use super::statement::Statement;
use super::verdict::write_verdict;
use crate::parity;
use crate::problems::shrinker::Test;
use crate::problems::{Fault, Surrounded, Verdict};
use crate::stream::Result;
use crate::stream::writer::Writer;

/// Gives a matrix's verdict, or `None` for a result that is none of the three.
pub(crate) type Function<'f> = dyn FnMut(&mut Surrounded<i32>) -> Option<parity::Verdict> + 'f;

impl Statement {
    /// Prints the function's results as the judge's output, up to the first mishap.
    pub fn call(
        &self,
        function: &mut Function,
        test: &Test,
        is_margin_marked: bool,
        mut writer: Writer,
    ) -> Result<Option<Fault>> {
        let answered = if self.dialect.is_single { 1 } else { usize::MAX };
        for (case, number) in test.cases().take(answered).zip(1..) {
            let cell = |row, col| case.get(row, col).into();
            let matrix = &mut Surrounded::new(case.size, is_margin_marked.into(), cell)?;
            let verdict = function(matrix);
            verdict.map_or(Ok(()), |verdict| write_verdict(&mut writer, verdict, self.dialect))?;
            let no_verdict = || {
                let reason =
                    format_args!("case {number}: the result holds none of the three verdicts");
                verdict.is_none().then(|| Fault::new(Verdict::WrongAnswer, reason))
            };
            if let Some(mishap) = matrix.stray_write(number).or_else(no_verdict) {
                return writer.flush().map(|()| Some(mishap));
            }
        }
        writer.flush().map(|()| None)
    }
}
