//! The tasks that say something about a puzzle: its candidates, rating, steps or minimal form.

use super::{Answers, Question};
use crate::Error;
use crate::problems::sudoku::Task;
use crate::problems::sudoku::read::{Puzzle, Verdict};
use crate::stream::{Failure, Result};
use crate::sudoku::square::MAX_CELLS;
use crate::sudoku::{self, Difficulty, Grid, Options, Rules, Square};
use std::fmt::Display;
use std::ops::ControlFlow::{Break, Continue};

/// The puzzle's error, or else how printing its answer went.
type Studied = std::result::Result<Result<()>, Error>;

/// An answer that is small, and so can be found on one thread and printed on another.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would abort without memory")]
pub(super) enum Finding {
    Grid(Square),
    Rating(Difficulty),
}

type Found = std::result::Result<Finding, Error>;

pub(super) fn has_finding(task: Task) -> bool {
    matches!(task, Task::Rate | Task::Minimize(_))
}

pub(super) fn find(task: Task, puzzle: Puzzle, rules: &Rules, options: &Options) -> Found {
    let puzzle = &puzzle.to_square()?;
    match task {
        Task::Minimize(symmetry) => rules.minimize(puzzle, symmetry, options).map(Finding::Grid),
        _ if rules.grid_box_size().is_none() => Err(Error::BadArgument),
        _ => sudoku::rate(&puzzle.to_grid(), options).map(Finding::Rating),
    }
}

impl Answers<'_, '_> {
    /// Does the task, unless its answer is `found` already.
    pub(super) fn study(&mut self, question: Question, found: Option<&Found>) -> Result<()> {
        self.reporter.count_puzzle();
        let Question { puzzle, rules, .. } = question;
        let studied = match (self.settings.task, found) {
            (Task::Rate | Task::Explain, _) if rules.grid_box_size().is_none() => {
                return Err(Failure::usage(
                    "rate and explain are for plain 4×4, 9×9 and 16×16 puzzles",
                ));
            }
            (_, Some(found)) => self.write_finding(found, rules),
            (Task::Candidates, _) => self.write_candidates(&puzzle.to_square()?, rules),
            (Task::Explain, _) => self.write_steps(&puzzle.to_square()?.to_grid()),
            (task, _) => self.write_finding(&find(task, puzzle, rules, &self.options), rules),
        };
        let verdict = match studied {
            Ok(written) => return written,
            Err(Error::SeveralSolutions) => Verdict::SeveralSolutions,
            Err(error) => {
                self.reporter.unanswered(question, error, 0, true)?;
                Verdict::NoSolution
            }
        };
        self.write_verdict(verdict)
    }

    fn write_finding(&mut self, found: &Found, rules: &Rules) -> Studied {
        Ok(match found.as_ref().map_err(|&error| error)? {
            Finding::Grid(grid) => self.printer.grid(grid, rules),
            Finding::Rating(rating) => self.printer.writer.put_line(rating.name()),
        })
    }

    fn write_candidates(&mut self, puzzle: &Square, rules: &Rules) -> Studied {
        let masks = &mut [0; MAX_CELLS][..puzzle.cells().len()];
        rules.candidates(puzzle, masks).map_err(|_| Error::NoSolution)?;
        Ok(self.printer.candidates(masks, puzzle.side()))
    }

    fn write_steps(&mut self, puzzle: &Grid) -> Studied {
        let (printer, mut written, mut is_first) = (&mut self.printer, Ok(()), true);
        let mut write = |line: &dyn Display| {
            if std::mem::take(&mut is_first) {
                printer.start_block(true)?;
            }
            printer.writer.put_line(line)
        };
        let rating = sudoku::explain(puzzle, &self.options, |step| {
            written = write(step);
            if written.is_ok() { Continue(()) } else { Break(()) }
        })?;
        Ok(written.and_then(|()| write(&format_args!("rating: {}", rating.name()))))
    }
}
