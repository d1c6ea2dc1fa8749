//! Answering, checking and generating, for whichever problem.

use super::checker::{Checker, Leniency};
use super::judge::{self, Grading};
use super::limits::LimitChanges;
use super::recipe::Recipe;
use super::settings::Common;
use super::{minesweeper, parity, sudoku};
use crate::error::check_cancel;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Diagnostic, Failure, Result, Sink, Source};
use std::cell::RefCell;

/// Which of the three problems a text is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Problem {
    Minesweeper,
    Sudoku,
    Parity,
}

/// A problem, with the settings that only it has for one kind of job.
#[derive(Clone, Copy)]
pub(crate) enum Job<SudokuSettings> {
    Minesweeper,
    Sudoku(SudokuSettings),
    Parity,
}

impl Problem {
    /// The names that `--judge` takes, each with a line on its format.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn judges(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Minesweeper => judge::list(minesweeper::JUDGES),
            Self::Sudoku => judge::list(sudoku::JUDGES),
            Self::Parity => judge::list(parity::JUDGES),
        }
    }

    pub(crate) fn grading(self, common: Common) -> Result<Grading> {
        Ok(match self {
            Self::Minesweeper => judge::find(minesweeper::JUDGES, common.judge)?.grading,
            Self::Sudoku => judge::find(sudoku::JUDGES, common.judge)?.grading,
            Self::Parity => judge::find(parity::JUDGES, common.judge)?.grading,
        })
    }

    /// Asks for Sudoku's settings only if they apply.
    pub(crate) fn job<S>(self, sudoku: impl FnOnce() -> Result<S>) -> Result<Job<S>> {
        Ok(match self {
            Self::Minesweeper => Job::Minesweeper,
            Self::Sudoku => Job::Sudoku(sudoku()?),
            Self::Parity => Job::Parity,
        })
    }
}

impl<S> Job<S> {
    fn problem(&self) -> Problem {
        match self {
            Self::Minesweeper => Problem::Minesweeper,
            Self::Sudoku(_) => Problem::Sudoku,
            Self::Parity => Problem::Parity,
        }
    }
}

impl Job<sudoku::RunSettings<'_>> {
    /// Answers every case of `input`. After a failure the earlier answers are still written.
    pub fn run(
        &self,
        common: Common,
        input: &mut dyn Source,
        output: &mut dyn Sink,
        on_warning: &mut dyn FnMut(&Diagnostic),
    ) -> Result<()> {
        let warnings = Warnings::new(on_warning);
        let result = match self {
            Self::Minesweeper => {
                answer_as_read(minesweeper::answer, common, input, output, &warnings)
            }
            Self::Sudoku(settings) => sudoku::answer(settings, common, input, output, &warnings),
            Self::Parity => answer_as_read(parity::answer, common, input, output, &warnings),
        };
        warnings.sum_up();
        result
    }
}

impl Job<sudoku::GenerateSettings<'_>> {
    /// Writes input that is valid under the same `limits`.
    pub fn generate(
        &self,
        common: Common,
        limits: LimitChanges,
        recipe: &Recipe,
        output: &mut dyn Sink,
    ) -> Result<()> {
        check_cancel(common.cancel)?;
        let writer = &mut Writer::new(output, common.cancel);
        let result = match self {
            Self::Minesweeper => {
                minesweeper::Statement::new(common, limits)?.generate(recipe, writer)
            }
            Self::Sudoku(settings) => sudoku::generate(settings, common, limits, recipe, writer),
            Self::Parity => parity::Statement::new(common, limits)?.generate(recipe, writer),
        };
        writer.flush().and(result)
    }
}

impl Job<sudoku::CheckSettings<'_>> {
    /// Judges `output`, and the setter's `answer` if there is one, against `input`.
    pub fn check(
        &self,
        common: Common,
        leniency: Leniency,
        input: &mut dyn Source,
        output: &mut dyn Source,
        answer: Option<&mut dyn Source>,
    ) -> Result<()> {
        let judges_rule = self.problem().grading(common)?.whitespace;
        // The answer is the setter's file, and so is forgiven like the input.
        let mut answer = answer.map(|answer| Reader::new(answer, common.cancel));
        let answer = answer.as_mut().map(|answer| answer as _);
        let checker = Checker::new(output, answer, leniency, judges_rule, common.cancel)?;
        let ignore = &mut |_: &_| ();
        let warnings = &Warnings::new(ignore);
        let result = match self {
            Self::Minesweeper => {
                let right = &mut checker.expecting(minesweeper::locator());
                answer_as_read(minesweeper::answer, common, input, right, warnings)
            }
            Self::Sudoku(settings) => sudoku::check(settings, common, input, &checker, warnings),
            Self::Parity => {
                let right = &mut checker.expecting(parity::locator());
                answer_as_read(parity::answer, common, input, right, warnings)
            }
        };
        result.map_err(Failure::blame_input)?;
        checker.verdict()
    }
}

/// For a problem that answers each case as it is read.
fn answer_as_read(
    answer: fn(Common, &mut Reader, &RefCell<Writer>, &Warnings) -> Result<()>,
    common: Common,
    input: &mut dyn Source,
    output: &mut dyn Sink,
    warnings: &Warnings,
) -> Result<()> {
    let writer = RefCell::new(Writer::new(output, common.cancel));
    let flush = || writer.borrow_mut().flush();
    let mut reader = Reader::new(input, common.cancel).before_waiting(&flush);
    let result = answer(common, &mut reader, &writer, warnings);
    reader.leave(flush().and(result), warnings)
}
