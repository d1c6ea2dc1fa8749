//! The tasks that say something about a puzzle: its candidates, rating, steps or minimal form.

use super::Answers;
use super::reporter::Unanswered;
use crate::Error;
use crate::problems::sudoku::Task;
use crate::problems::sudoku::read::Verdict;
use crate::stream::{Position, Result};
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::{self, Grid};
use std::fmt::Display;
use std::ops::ControlFlow::{Break, Continue};

/// The puzzle's error, or else how printing its answer went.
type Studied = std::result::Result<Result<()>, Error>;

impl Answers<'_, '_> {
    pub(super) fn study(&mut self, puzzle: &Grid, position: Position) -> Result<()> {
        self.reporter.count_puzzle();
        let studied = match self.settings.task {
            Task::Candidates => self.write_candidates(puzzle),
            Task::Minimize(symmetry) => sudoku::minimize(puzzle, symmetry, &self.options)
                .map(|minimal| self.printer.grid(&minimal)),
            Task::Explain => self.write_steps(puzzle),
            _ => sudoku::rate(puzzle, &self.options)
                .map(|rating| self.printer.writer.put_line(rating.name())),
        };
        let verdict = match studied {
            Ok(written) => return written,
            Err(Error::SeveralSolutions) => Verdict::SeveralSolutions,
            Err(error) => {
                let side = puzzle.side();
                let puzzle =
                    Unanswered { error, side, position, solutions_so_far: 0, is_shown: true };
                self.reporter.unanswered(puzzle)?;
                Verdict::NoSolution
            }
        };
        self.write_verdict(verdict)
    }

    fn write_candidates(&mut self, puzzle: &Grid) -> Studied {
        let masks = &mut [0; MAX_CELLS][..puzzle.cells().len()];
        puzzle.candidates(masks).map(|()| self.printer.candidates(masks, puzzle.side()))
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
