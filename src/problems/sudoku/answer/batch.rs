//! Shares out among threads the puzzles that the 9×9 batch engine does not take.

use super::Question;
use super::solver::Solver;
use crate::memory::TryGrow;
use crate::problems::sudoku::read::Puzzle;
use crate::stream::Position;
use crate::sudoku::{Options, Outcome, Rules, Square};
use crate::{Error, os};
use std::sync::{Mutex, PoisonError};

/// A job takes 2 KiB.
const MOST_JOBS: usize = 2048;

/// Fewer small puzzles than this are solved before a thread has started.
const FEWEST_SMALL_JOBS: usize = 16;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly all are squares")]
enum Cells {
    Square(Square),
    Marks([u16; 81]),
}

#[derive(Clone)]
pub(super) struct Job<'a> {
    cells: Cells,
    rules: Rules<'a>,
    pub outcome: Outcome<Square>,
}

impl Job<'_> {
    pub fn question(&self, position: Position) -> Question<'_> {
        let puzzle = match &self.cells {
            Cells::Square(square) => Puzzle::Square(square),
            Cells::Marks(masks) => Puzzle::Marks(masks),
        };
        Question { puzzle, rules: &self.rules, position }
    }

    /// It may well take milliseconds, or seconds.
    fn is_large(&self) -> bool {
        self.rules.side() > 12 || matches!(self.cells, Cells::Marks(_))
    }
}

#[derive(Default)]
pub(super) struct Crew<'a> {
    pub jobs: Vec<Job<'a>>,
}

impl<'a> Crew<'a> {
    /// `extra_units` are those of the question's rules.
    pub fn push(&mut self, question: Question, extra_units: &'a [u16]) -> Result<(), Error> {
        let cells = match question.puzzle {
            Puzzle::Marks(masks) => Cells::Marks(*masks),
            puzzle => Cells::Square(puzzle.to_square()?),
        };
        let rules = question.rules.with_sound_units(extra_units);
        self.jobs.try_push(Job { cells, rules, outcome: Outcome::default() })
    }

    /// The largest puzzles come in short batches, so that their answers do not wait long.
    pub fn is_full(&self, threads: usize) -> bool {
        let each = if self.jobs.last().is_some_and(|job| job.rules.side() > 16) { 32 } else { 256 };
        self.jobs.len() >= MOST_JOBS.min(threads.saturating_mul(each))
    }

    pub fn solve(&mut self, limit: u64, options: &Options) {
        let is_large = self.jobs.iter().any(Job::is_large);
        let threads =
            options.threads.min(self.jobs.len() / if is_large { 1 } else { FEWEST_SMALL_JOBS });
        let waiting = Mutex::new(self.jobs.chunks_mut(if is_large { 1 } else { 4 }));
        let work = || {
            let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
            let mut solver = Solver::default();
            for job in std::iter::from_fn(next).flatten() {
                let Question { puzzle, rules, .. } = job.question(Position::default());
                job.outcome = solver.solve(puzzle, rules, limit, options);
            }
        };
        os::with_helpers(threads.saturating_sub(1), &work);
    }
}
