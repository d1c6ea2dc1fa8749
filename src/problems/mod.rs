//! Each problem as text: its judges, and reading, answering, generating, validating and checking.
//!
//! The programs and the C stream functions both come in through [`Problem`].

mod checker;
mod judge;
mod minesweeper;
mod parity;
mod settings;
pub(crate) mod sudoku;
#[cfg(test)]
mod tests;

pub(crate) use settings::{GridFormat, Settings, Task};

use crate::stream::reader::Reader;
use crate::stream::strict::Strict;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Diagnostic, Failure, Result, Source};
use checker::{Cases, Checker};
use std::cell::RefCell;
use std::io::Write;

/// Which of the three problems a text is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Problem {
    Minesweeper,
    Sudoku,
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

    /// Answers every case of `input`. After a failure the earlier answers are still written.
    pub(crate) fn run(
        self,
        input: &mut dyn Source,
        output: &mut dyn Write,
        settings: &Settings,
        on_warning: &mut dyn FnMut(&Diagnostic),
    ) -> Result<()> {
        let warnings = Warnings::new(on_warning);
        let result = match self {
            Self::Minesweeper => {
                answer_plainly(input, output, settings, &warnings, minesweeper::run)
            }
            Self::Sudoku => sudoku::run(input, output, settings, &warnings),
            Self::Parity => answer_plainly(input, output, settings, &warnings, parity::run),
        };
        warnings.sum_up();
        result
    }

    /// Writes input that [`Problem::validate`] accepts.
    pub(crate) fn generate(self, output: &mut dyn Write, settings: &Settings) -> Result<()> {
        let mut writer = Writer::new(output);
        let result = match self {
            Self::Minesweeper => minesweeper::generate(&mut writer, settings),
            Self::Sudoku => sudoku::generate(&mut writer, settings),
            Self::Parity => parity::generate(&mut writer, settings),
        };
        writer.flush().and(result)
    }

    /// Fails with `InvalidInput` at the first byte that departs from the statement.
    pub(crate) fn validate(self, input: &mut dyn Source, settings: &Settings) -> Result<()> {
        let strict = &mut Strict::new(input, settings.cancel);
        let result = match self {
            Self::Minesweeper => minesweeper::validate(strict, settings),
            Self::Sudoku => sudoku::validate(strict, settings),
            Self::Parity => parity::validate(strict, settings),
        };
        result.map_err(Failure::blame_input)
    }

    /// Judges `output`, and the setter's `answer` if there is one, against `input`.
    pub(crate) fn check(
        self,
        input: &mut dyn Source,
        output: &mut dyn Source,
        answer: Option<&mut dyn Source>,
        settings: &Settings,
    ) -> Result<()> {
        let checker = Checker::new(output, answer.map(|answer| answer as _));
        let result = match self {
            Self::Sudoku => sudoku::check(input, &checker, settings),
            _ => {
                checker.count_cases(if self == Self::Parity {
                    Cases::OneALine
                } else {
                    Cases::Titled
                });
                self.run(input, &mut &checker, settings, &mut |_| ())
            }
        };
        result.map_err(Failure::blame_input)?;
        checker.verdict()
    }
}

type Run = fn(&mut Reader, &RefCell<Writer>, &Settings, &Warnings) -> Result<()>;

/// For a problem that answers each case as it is read.
fn answer_plainly(
    input: &mut dyn Source,
    output: &mut dyn Write,
    settings: &Settings,
    warnings: &Warnings,
    run: Run,
) -> Result<()> {
    let writer = RefCell::new(Writer::new(output));
    let flush = || writer.borrow_mut().flush();
    let mut reader = Reader::new(input).before_waiting(&flush).cancelled_by(settings.cancel);
    let result = run(&mut reader, &writer, settings, warnings);
    flush().and(result).and(reader.give_back())
}
