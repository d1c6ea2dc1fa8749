//! The tasks that say something about a puzzle, or give it another form.

use super::{Answers, Question};
use crate::Error;
use crate::problems::sudoku::read::{Puzzle, Verdict};
use crate::problems::sudoku::{Task, Techniques};
use crate::stream::{Failure, Result};
use crate::sudoku::arrangement::shuffle_with;
use crate::sudoku::square::MAX_CELLS;
use crate::sudoku::{self, Grid, Options, Rules, Score, Square, Step};
use std::fmt::Display;
use std::ops::ControlFlow::{Break, Continue};

/// The puzzle's error, or else how printing its answer went.
type Studied = std::result::Result<Result<()>, Error>;

/// An answer that is small, and so can be found on one thread and printed on another.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would abort without memory")]
pub(super) enum Finding {
    Grid(Square),
    Rating(&'static str),
    Score(Score),
}

type Found = std::result::Result<Finding, Error>;

pub(super) fn has_finding(task: Task) -> bool {
    matches!(task, Task::Rate(_) | Task::Score | Task::Minimize(..) | Task::Canonical)
}

/// Why a task cannot be done under these rules, if it cannot.
fn objection(task: Task, rules: &Rules) -> Option<&'static str> {
    match task {
        Task::Candidates | Task::Minimize(..) => None,
        Task::Rate(Techniques::Basic) | Task::Explain(Techniques::Basic) => {
            let objection = "rate and explain are for plain 4×4, 9×9 and 16×16 puzzles";
            rules.grid_box_size().is_none().then_some(objection)
        }
        _ => (!rules.is_classic()).then_some(
            "--techniques all, --score, hint, canonical and shuffle are for plain 9×9 puzzles",
        ),
    }
}

/// `task` is the puzzle's [own](Answers::next_task).
pub(super) fn find(task: Task, puzzle: Puzzle, rules: &Rules, options: &Options) -> Found {
    let puzzle = &puzzle.to_square()?;
    if let Task::Minimize(symmetry, seed) = task {
        return rules.minimize_in_order(puzzle, symmetry, seed, options).map(Finding::Grid);
    }
    let puzzle = &objection(task, rules)
        .map_or_else(|| Ok(puzzle.to_grid()), |_| Err(Error::BadArgument))?;
    Ok(match task {
        Task::Canonical => Finding::Grid(Square::from(&sudoku::canonical(puzzle)?)),
        Task::Score => Finding::Score(sudoku::score(puzzle, options)?),
        Task::Rate(Techniques::All) => {
            Finding::Rating(sudoku::assess(puzzle, options, None)?.rating(puzzle))
        }
        _ => Finding::Rating(sudoku::rate(puzzle, options)?.name()),
    })
}

/// The puzzle that hints are to be held against.
pub(super) fn parse_givens(text: &str) -> Result<Grid> {
    let givens =
        text.trim().as_bytes().try_into().ok().and_then(|cells| Grid::from_text(cells).ok());
    let givens =
        givens.ok_or_else(|| Failure::usage("the givens must be 81 cells: 1 to 9, . or 0"))?;
    match givens.solve(2, &Options::default()).count {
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
    pub(super) fn study(&mut self, question: Question, found: Option<&Found>) -> Result<()> {
        self.reporter.count_puzzle();
        let Question { puzzle, rules, .. } = question;
        if let Some(objection) = objection(self.settings.task, rules) {
            return Err(Failure::usage(objection));
        }
        let studied = match (self.settings.task, found) {
            (_, Some(found)) => self.write_finding(found, rules),
            (Task::Hint, _) => self.write_hint(puzzle),
            (Task::Candidates, _) => self.write_candidates(&puzzle.to_square()?, rules),
            (Task::Explain(techniques), _) => {
                self.write_steps(&puzzle.to_square()?.to_grid(), techniques)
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

    fn write_finding(&mut self, found: &Found, rules: &Rules) -> Studied {
        Ok(match found.as_ref().map_err(|&error| error)? {
            Finding::Grid(grid) => self.printer.grid(grid, rules),
            Finding::Rating(rating) => self.printer.writer.put_line(rating),
            Finding::Score(score) => self.printer.writer.put_line(score),
        })
    }

    #[inline(never)]
    fn write_candidates(&mut self, puzzle: &Square, rules: &Rules) -> Studied {
        let masks = &mut [0; MAX_CELLS][..puzzle.cells().len()];
        rules.candidates(puzzle, masks).map_err(|_| Error::NoSolution)?;
        Ok(self.printer.candidates(masks, puzzle.side()))
    }

    #[inline(never)]
    fn write_shuffled(&mut self, puzzle: Puzzle, rules: &Rules, copies: u64) -> Result<()> {
        let puzzle = &puzzle.to_square()?.to_grid();
        (0..copies).try_for_each(|_| {
            self.printer.grid(&Square::from(&shuffle_with(puzzle, &mut self.random)?), rules)
        })
    }

    #[inline(never)]
    fn write_hint(&mut self, position: Puzzle) -> Studied {
        let marks = match position {
            Puzzle::Marks(marks) => *marks,
            grid => grid.to_square()?.to_grid().to_marks(),
        };
        Ok(match sudoku::hint(&marks, self.givens.as_ref(), &self.options)? {
            Some(step) => self.printer.writer.put_line(step),
            None => self.printer.writer.put_line("solved"),
        })
    }

    #[inline(never)]
    fn write_steps(&mut self, puzzle: &Grid, techniques: Techniques) -> Studied {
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
            Techniques::Basic => sudoku::explain(puzzle, &self.options, on_step)?.name(),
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
