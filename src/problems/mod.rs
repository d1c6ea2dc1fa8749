//! The text side of each problem: its online judges, and how its test cases are read, answered,
//! generated and shrunk. The solvers themselves are in the crate's top-level modules.
//!
//! Each of the three folders implements the trait [`Problem`], so that the generic jobs in `kit/`
//! work for that problem. The programs and the C stream functions reach a problem through its
//! [`ProblemEntry`].

pub(crate) mod characters;
pub(crate) mod minesweeper;
pub(crate) mod parity;
pub(crate) mod sudoku;
#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "cli"))]
use crate::kit::judges::JudgeList;
use crate::kit::{GivenLimits, JudgeChoice, Problem};
use crate::stream::Result;
use std::sync::atomic::AtomicI32;

/// The user's settings, except for the settings that only Sudoku has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Setup<'a> {
    /// The online judge whose format to use. `None` chooses the problem's default judge.
    pub judge: Option<JudgeChoice<'a>>,
    /// For Minesweeper, a character to use for a mine instead of the judge's character.
    pub mine: Option<char>,
    /// The user's limits on the size and number of cases, which override the judge's limits.
    pub limits: GivenLimits,
    pub cancel: Option<&'a AtomicI32>,
}

/// A function that builds the settings that only Sudoku has. The other problems never call it, so
/// an invalid Sudoku setting cannot make them fail.
pub(crate) type SudokuSettings<'f, 'a> = &'f dyn Fn() -> Result<sudoku::Settings<'a>>;

type Job<'j> = dyn FnMut(&dyn Problem) -> Result<()> + 'j;

/// The entry point of one problem, for a caller that chooses the problem at run time.
pub struct ProblemEntry {
    #[cfg(any(test, feature = "cli"))]
    pub(crate) judges: &'static dyn JudgeList,
    /// Builds the problem on the stack, which avoids an allocation, and calls the job with a
    /// reference to the problem.
    lend: for<'a> fn(Setup<'a>, SudokuSettings<'_, 'a>, &mut Job) -> Result<()>,
}

impl ProblemEntry {
    /// Builds the problem from the settings, runs `job` on it, and returns the job's result.
    pub(crate) fn with<'a, T>(
        &self,
        setup: Setup<'a>,
        sudoku_settings: SudokuSettings<'_, 'a>,
        job: impl FnOnce(&dyn Problem) -> Result<T>,
    ) -> Result<T> {
        let mut job = Some(job);
        let mut result = None;
        (self.lend)(setup, sudoku_settings, &mut |problem| {
            result = job.take().map(|job| job(problem)).transpose()?;
            Ok(())
        })?;
        Ok(result.expect("an entry that has succeeded has run the job"))
    }
}
