//! The public functions that solve a puzzle, count its solutions and list them. They check their
//! arguments and pass the search on: a plain 9×9 grid to `classic.rs`, and anything else to a
//! [`Board`].

use super::board::Board;
use super::classic::Puzzle;
use super::options::{Meter, Options, Outcome};
use super::order::ascending;
use super::{Grid, Rules};
use crate::Error;
use std::ops::ControlFlow;

/// Counts the solutions of a plain 9×9 puzzle up to `limit`, and returns one of them. `limit` must
/// be at least 1.
///
/// Each cell is a character from `1` to `9`, or `.` or `0` for a blank. Any other character gives
/// [`Error::BadCell`] in the outcome. The other errors are the same as for [`Rules::solve`].
pub fn solve(puzzle: &[u8; 81], limit: u64, options: &Options) -> Outcome<[u8; 81]> {
    Puzzle::of_text(puzzle).solve(limit, options, |solution| solution.to_text())
}

impl Rules<'_> {
    /// Replaces [`Error::NoSolution`] with [`Error::Conflict`] if the puzzle has the same digit
    /// twice in a row, column or other unit.
    ///
    /// The engines report such a puzzle as having no solution, in their first pass. Looking for the
    /// conflict only after a failure means that valid puzzles do not pay for the check.
    #[cold]
    pub(super) fn explain_failure(&self, puzzle: &Grid, error: Error) -> Error {
        match error {
            Error::NoSolution => self.check_givens(puzzle).err().unwrap_or(error),
            _ => error,
        }
    }

    /// Loads `puzzle` into a new board, and runs `search` on that board.
    #[inline]
    fn search(
        &self,
        puzzle: &Grid,
        search: impl FnOnce(&mut Board) -> Outcome<Grid>,
    ) -> Outcome<Grid> {
        let mut outcome = match self.check_side(puzzle).and_then(|()| Board::new(self)) {
            Ok(ref mut board) => search(board.load_grid(puzzle)),
            Err(error) => return Outcome::failed(error),
        };
        if let Err(error) = &mut outcome.solution {
            *error = self.explain_failure(puzzle, *error);
        }
        outcome
    }

    /// Counts the solutions of `puzzle` up to `limit`, and returns one of them.
    ///
    /// Instead of a solution, the outcome may hold one of these errors:
    ///
    /// - [`Error::NoSolution`] if the puzzle has no solution.
    /// - [`Error::Conflict`] if the same digit is given twice in a row, column or other unit.
    /// - [`Error::BadArgument`] if `limit` is 0, or the puzzle's side differs from the side of the
    ///   rules.
    /// - [`Error::BudgetSpent`], [`Error::Cancelled`] or [`Error::NoMemory`] if the search stopped
    ///   early.
    pub fn solve(&self, puzzle: &Grid, limit: u64, options: &Options) -> Outcome<Grid> {
        if self.is_classic() && puzzle.side() == 9 {
            return Puzzle::of_grid(puzzle).solve(limit, options, |solution| solution.to_grid());
        }
        self.search(puzzle, |board| board.solve(limit, options))
    }

    /// Returns the solution of `puzzle`. Fails unless there is exactly one.
    pub(super) fn only_solution(&self, puzzle: &Grid, meter: &mut Meter) -> Result<Grid, Error> {
        self.search(puzzle, |board| board.solve_metered(2, false, meter)).unique()
    }

    /// Works like [`solve`](Self::solve), for a puzzle that is given as one mask of possible digits
    /// for each cell. Bit `d - 1` of a mask allows digit `d`.
    ///
    /// An empty mask, or masks that contradict each other, give [`Error::NoSolution`]. A bit for a
    /// digit greater than the side gives [`Error::BadCell`].
    pub fn solve_candidates<Mask: Copy + Into<u32>>(
        &self,
        masks: &[Mask],
        limit: u64,
        options: &Options,
    ) -> Outcome<Grid> {
        let sets = masks.iter().map(|&mask| mask.into());
        match Board::new(self) {
            _ if masks.len() != self.cells() => Outcome::failed(Error::BadArgument),
            _ if sets.clone().any(|set| set >> self.side() != 0) => Outcome::failed(Error::BadCell),
            Ok(ref mut board) => board.load(sets).solve(limit, options),
            Err(error) => Outcome::failed(error),
        }
    }

    /// Calls `visit` with every solution in lexicographic order, until `visit` returns
    /// [`ControlFlow::Break`]. The outcome holds the number of calls, and either the first solution
    /// or one of the errors of [`solve`](Self::solve).
    pub fn enumerate(
        &self,
        puzzle: &Grid,
        options: &Options,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Outcome<Grid> {
        if self.is_classic() && puzzle.side() == 9 {
            let mut first = None;
            let outcome = Puzzle::of_grid(puzzle).enumerate(options, &mut |solution| match first {
                None => visit(first.insert(solution.to_grid())),
                Some(_) => visit(&solution.to_grid()),
            });
            let solution = outcome.solution.and(first.ok_or(Error::NoSolution));
            return Outcome { count: outcome.count, solution };
        }
        self.search(puzzle, |board| {
            let mut outcome = Outcome::default();
            let meter = &mut Meter::new(options);
            let finished = meter.check_cancel().and_then(|()| {
                board.visit_in_order(meter, &ascending, &mut |solution| {
                    outcome.record(|| *solution);
                    visit(solution)
                })
            });
            outcome.solution = finished.and(outcome.solution);
            outcome
        })
    }
}
