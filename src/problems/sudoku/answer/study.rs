//! The tasks that say something about a puzzle, or give it another form.

use super::finding::{Finding, find, objection};
use super::{Answers, Question};
use crate::Error;
use crate::problems::sudoku::read::{Puzzle, Verdict};
use crate::problems::sudoku::{Task, Techniques};
use crate::stream::{Failure, Result};
use crate::sudoku::arrangement::shuffle_with;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::{self, Grid, Options, Rules, Step};
use std::fmt::Display;
use std::ops::ControlFlow::{Break, Continue};

/// The puzzle's error, or else how printing its answer went.
type Studied = std::result::Result<Result<()>, Error>;

/// The puzzle that hints are to be held against.
pub(super) fn parse_givens(text: &str) -> Result<Grid> {
    let givens =
        text.trim().as_bytes().try_into().ok().and_then(|cells| Grid::from_text(cells).ok());
    let givens =
        givens.ok_or_else(|| Failure::usage("the givens must be 81 cells: 1 to 9, . or 0"))?;
    match Rules::CLASSIC.solve(&givens, 2, &Options::default()).count {
        1 => Ok(givens),
        _ => Err(Failure::usage("the givens must have exactly one solution")),
    }
}

impl Answers<'_, '_> {
    /// The task for the next puzzle of the input, with a seed of its own if it takes one.
    pub(super) fn next_task(&mut self) -> Task {
        match self.settings.task {
            Task::Minimize(symmetry, Some(_)) => Task::Minimize(symmetry, Some(self.random.bits())),
            task => task,
        }
    }

    /// Does the task, unless its answer is `found` already. The tasks are not inlined, so that each
    /// has only its own boards on the stack.
    pub(super) fn study(
        &mut self,
        question: Question,
        found: Option<&std::result::Result<Finding, Error>>,
    ) -> Result<()> {
        self.reporter.count_puzzle();
        let Question { puzzle, rules, .. } = question;
        if let Some(objection) = objection(self.settings.task, rules) {
            return Err(Failure::usage(objection));
        }
        let studied = match (self.settings.task, found) {
            (_, Some(found)) => self.write_finding(found, rules),
            (Task::Hint, _) => self.write_hint(puzzle),
            (Task::Candidates, _) => self.write_candidates(&puzzle.to_grid()?, rules),
            (Task::Explain(techniques), _) => {
                self.write_steps(&puzzle.to_grid()?, rules, techniques)
            }
            (Task::Shuffle { copies, .. }, _) => Ok(self.write_shuffled(puzzle, rules, copies)),
            _ => {
                let found = find(self.next_task(), puzzle, rules, &self.options);
                self.write_finding(&found, rules)
            }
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

    fn write_finding(
        &mut self,
        found: &std::result::Result<Finding, Error>,
        rules: &Rules,
    ) -> Studied {
        Ok(match found.as_ref().map_err(|&error| error)? {
            Finding::Grid(grid) => self.printer.grid(grid, rules),
            Finding::Rating(rating) => self.printer.writer.put_line(rating),
            Finding::Score(score) => self.printer.writer.put_line(score),
        })
    }

    #[inline(never)]
    fn write_candidates(&mut self, puzzle: &Grid, rules: &Rules) -> Studied {
        let masks = &mut [0; MAX_CELLS][..puzzle.cells().len()];
        rules.candidates(puzzle, masks)?;
        Ok(self.printer.candidates(masks, puzzle.side()))
    }

    #[inline(never)]
    fn write_shuffled(&mut self, puzzle: Puzzle, rules: &Rules, copies: u64) -> Result<()> {
        let puzzle = &puzzle.to_grid()?;
        (0..copies)
            .try_for_each(|_| self.printer.grid(&shuffle_with(puzzle, &mut self.random)?, rules))
    }

    #[inline(never)]
    fn write_hint(&mut self, position: Puzzle) -> Studied {
        let marks = match position {
            Puzzle::Marks(marks) => std::array::from_fn(|cell| marks[cell] as u16),
            grid => grid.to_grid()?.to_marks(),
        };
        Ok(match sudoku::hint(&marks, self.givens.as_ref(), &self.options)? {
            Some(step) => self.printer.writer.put_line(step),
            None => self.printer.writer.put_line("solved"),
        })
    }

    #[inline(never)]
    fn write_steps(&mut self, puzzle: &Grid, rules: &Rules, techniques: Techniques) -> Studied {
        let (printer, mut written, mut is_first) = (&mut self.printer, Ok(()), true);
        let mut write = |line: &dyn Display| {
            if std::mem::take(&mut is_first) {
                printer.start_block(true)?;
            }
            printer.writer.put_line(line)
        };
        let mut on_step = |step: &Step| {
            written = write(step);
            if written.is_ok() { Continue(()) } else { Break(()) }
        };
        let rating = match techniques {
            Techniques::Basic => rules.explain(puzzle, &self.options, on_step)?.name(),
            Techniques::All => {
                let assessment = sudoku::assess(puzzle, &self.options, Some(&mut on_step))?;
                written =
                    written.and_then(|()| write(&format_args!("score: {}", assessment.score)));
                assessment.rating(puzzle)
            }
        };
        Ok(written.and_then(|()| write(&format_args!("rating: {rating}"))))
    }
}
