//! Sudoku: solving, counting, enumerating, generating and rating.
//!
//! [`solve`] and [`solve_batch`] take 9×9 puzzles as text. [`Grid`] covers every box size from
//! 1 to 4. [`Rules`] describe any other Sudoku up to 25×25, whose digits are a [`Square`].
//!
//! ```
//! use gridsolve::sudoku::{Options, solve};
//!
//! let mut options = Options::default();
//! options.smallest = true;
//! let outcome = solve(&[b'.'; 81], 1000, &options);
//! assert_eq!(outcome.count, 1000);
//! assert!(outcome.solution?.starts_with(b"123456789456789123"));
//! # Ok::<(), gridsolve::Error>(())
//! ```

pub(crate) mod arrangement;
pub(crate) mod batch;
pub(crate) mod board;
pub(crate) mod demand;
mod draft;
mod general;
mod generate;
pub(crate) mod grid;
mod nine;
mod options;
pub(crate) mod rules;
mod sets;
pub(crate) mod square;
mod techniques;
#[cfg(test)]
mod tests;
mod variants;

pub use arrangement::{canonical, shuffle};
pub use batch::solve_batch;
pub use generate::{Symmetry, generate, minimize};
pub use grid::Grid;
pub use options::{Options, Outcome};
pub use rules::{BadRules, Rules};
pub use square::Square;
pub(crate) use techniques::assess;
pub use techniques::{
    Difficulty, Mark, Role, Score, Step, Technique, explain, explain_fully, hint, rate, score,
};
pub use variants::Flaw;

use crate::Error;
use board::Board;
use nine::NineBoard;
use options::Meter;
use std::ops::ControlFlow;

/// Counts the solutions of a 9×9 puzzle up to `limit`, which is at least 1, and returns one.
///
/// Cells are `1` to `9`, with `.` or `0` for a blank. The outcome's error is
/// [`Error::BadCell`] for any other character, and otherwise as for [`Grid::solve`].
pub fn solve(puzzle: &[u8; 81], limit: u64, options: &Options) -> Outcome<[u8; 81]> {
    let found =
        NineBoard::from_text(puzzle).solve(limit, options.smallest, &mut Meter::new(options));
    let solution = found.solution.map_err(|error| explain_failure(puzzle, error));
    Outcome { count: found.count, solution: solution.map(NineBoard::to_text) }
}

/// The engines see a bad character or a clash as "no solution" in their first pass. Telling them
/// apart only afterwards costs good puzzles nothing.
#[cold]
fn explain_failure(puzzle: &[u8; 81], error: Error) -> Error {
    match error {
        Error::NoSolution => {
            Grid::from_text(puzzle).and_then(|grid| grid.check_givens()).err().unwrap_or(error)
        }
        _ => error,
    }
}

/// Like [`Grid::solve`], for a puzzle given as the digits that each cell may take: bit `d - 1` of
/// its mask for digit `d`. An empty mask, or masks that clash, mean [`Error::NoSolution`].
pub fn solve_candidates(
    box_size: usize,
    masks: &[u16],
    limit: u64,
    options: &Options,
) -> Outcome<Grid> {
    if grid::cell_count(box_size) != Ok(masks.len()) {
        return Outcome::failed(Error::BadArgument);
    }
    if masks.iter().any(|&mask| u32::from(mask) >> (box_size * box_size) != 0) {
        return Outcome::failed(Error::BadCell);
    }
    solve_sets(box_size, masks.iter().copied(), limit, options.smallest, &mut Meter::new(options))
}

fn solve_sets(
    box_size: usize,
    sets: impl Iterator<Item = u16>,
    limit: u64,
    smallest: bool,
    meter: &mut Meter,
) -> Outcome<Grid> {
    if box_size == 3 {
        return NineBoard::from_sets(sets)
            .solve(limit, smallest, meter)
            .map(|found| to_grid(&found));
    }
    match Board::new(&Rules::with_boxes([box_size; 2])) {
        Ok(mut board) => board
            .load(sets.map(u32::from))
            .solve_metered(limit, smallest, meter)
            .map(Square::to_grid),
        Err(error) => Outcome::failed(error),
    }
}

fn to_grid(solved: &NineBoard) -> Grid {
    Grid::from_digits(3, solved.sets().map(sets::digit_of))
}

fn unique_solution(puzzle: &Grid, meter: &mut Meter) -> Result<Grid, Error> {
    puzzle.solve_metered(2, false, meter).unique()
}

impl Grid {
    /// Counts solutions up to `limit`, and returns one.
    ///
    /// The outcome's error is [`Error::NoSolution`], [`Error::Conflict`], [`Error::BadArgument`]
    /// for a limit of 0, [`Error::BudgetSpent`], [`Error::Cancelled`] or [`Error::NoMemory`].
    pub fn solve(&self, limit: u64, options: &Options) -> Outcome<Self> {
        self.solve_metered(limit, options.smallest, &mut Meter::new(options))
    }

    fn solve_metered(&self, limit: u64, smallest: bool, meter: &mut Meter) -> Outcome<Self> {
        let mut outcome = solve_sets(self.box_size(), self.sets(), limit, smallest, meter);
        if outcome.solution == Err(Error::NoSolution) {
            outcome.solution = self.check_givens().and(outcome.solution);
        }
        outcome
    }

    /// Calls `visit` with every solution in lexicographic order, until it breaks. The outcome has
    /// the number of calls and the first solution, or an error as for [`Grid::solve`].
    pub fn enumerate(
        &self,
        options: &Options,
        mut visit: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Outcome<Self> {
        if let Err(error) = self.check_givens() {
            return Outcome::failed(error);
        }
        let visit = |solution: &Square| visit(&solution.to_grid());
        self.rules().enumerate(&self.into(), options, visit).map(Square::to_grid)
    }
}
