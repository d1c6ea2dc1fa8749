//! Solves plain 9×9 puzzles directly from a caller's matrix, without building a [`Grid`].
//!
//! A [`Grid`] has room for 25×25 cells, and copying one takes a large part of the time that an easy
//! puzzle needs. Calls that solve, list or check one plain 9×9 therefore use this module, which
//! passes the cells straight to the 9×9 engine in [`super::nine`].

use super::nine::NineBoard;
use super::options::{Meter, Options, Outcome};
use super::order::ascending;
use super::sets::digit_of;
use super::{Grid, Rules};
use crate::matrix::{Matrix, MatrixMut, OutputMatrix, RowStarts, Strided};
use crate::{Error, Shape};
use std::ops::ControlFlow;

pub(crate) use super::nine::{CellType, Givens, inspect_givens};

/// The way a [`Grid`] stores its cells: one byte each, with 0 for a blank.
const DIGITS: CellType = CellType::Integer(1);

/// A plain 9×9 puzzle.
pub(crate) struct Puzzle(pub(super) NineBoard);

/// A solution of a [`Puzzle`].
#[derive(Clone, Copy)]
pub(crate) struct Solution<'a>(&'a NineBoard);

impl Puzzle {
    pub const BLANK: Self = Self(NineBoard::BLANK);

    /// Reads the puzzle from a 9×9 matrix.
    ///
    /// # Errors
    /// Returns [`Error::BadCell`] if a value is neither a digit nor a blank, or if a text uses both
    /// `.` and `0` for blanks.
    #[inline(always)]
    pub fn read(
        &mut self,
        cells: Matrix<impl RowStarts>,
        cell_type: CellType,
    ) -> Result<(), Error> {
        if self.0.read(cells, cell_type) { Ok(()) } else { Err(Error::BadCell) }
    }

    /// Reads the givens of a grid, which must have a side of 9.
    #[inline]
    pub(super) fn of_grid(grid: &Grid) -> Self {
        let mut puzzle = Self::BLANK;
        puzzle.0.read(digits_of(grid), DIGITS);
        puzzle
    }

    /// Counts solutions as [`Rules::solve`] does. If the search succeeds, `take` is called with a
    /// solution, and the outcome holds what `take` returns.
    #[inline(always)]
    pub fn solve<T>(
        &self,
        limit: u64,
        options: &Options,
        take: impl FnOnce(Solution) -> T,
    ) -> Outcome<T> {
        let found = self.0.solve(limit, options.smallest, &mut Meter::new(options));
        let solution = match &found.solution {
            Ok(board) => Ok(take(Solution(board))),
            Err(error) => Err(self.explain_failure(*error)),
        };
        Outcome { count: found.count, solution }
    }

    /// Visits solutions as [`Rules::enumerate`] does.
    pub fn enumerate(
        &self,
        options: &Options,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Outcome<()> {
        let mut outcome = Outcome::default();
        let meter = &mut Meter::new(options);
        let finished = meter.check_cancel().and_then(|()| {
            self.0.visit_in_order(meter, &ascending, &mut |board| {
                outcome.record(|| ());
                visit(Solution(board))
            })
        });
        outcome.solution =
            finished.and(outcome.solution).map_err(|error| self.explain_failure(error));
        outcome
    }

    /// Returns true if `filled` is a solution of this puzzle.
    #[inline]
    pub fn is_solved_by(&self, filled: &Self) -> bool {
        filled.0.is_solution_of(&self.0)
    }

    /// Returns each cell's candidates, row by row, as the bit masks that [`Rules::candidates`]
    /// gives. Returns `None` if two givens clash: they are the same digit in one row, column or
    /// box.
    #[inline]
    pub fn candidates(&mut self) -> Option<[u16; 81]> {
        self.0.rule_out_givens().then(|| self.0.to_sets())
    }

    /// Replaces [`Error::NoSolution`] with a more specific error if the puzzle has an invalid cell
    /// or two givens that clash. The engine itself reports both of those as "no solution".
    #[cold]
    pub(super) fn explain_failure(&self, error: Error) -> Error {
        if error == Error::NoSolution && self.0.sets().any(|digits| digits == 0) {
            return Error::BadCell;
        }
        let digits = self.0.sets().map(|set| if set.is_power_of_two() { digit_of(set) } else { 0 });
        Rules::CLASSIC.explain_failure(&Grid::from_digits(9, digits), error)
    }

    /// Reads a puzzle from 81 characters, which may mix `.` and `0` for blanks. An invalid
    /// character is not reported here: solving the puzzle fails with [`Error::BadCell`].
    #[inline]
    pub fn of_text(text: &[u8; 81]) -> Self {
        let mut puzzle = Self::BLANK;
        puzzle.0.read(nine_rows(text), CellType::Text);
        puzzle
    }
}

impl<'a> Solution<'a> {
    pub(super) fn of(solved: &'a NineBoard) -> Self {
        Self(solved)
    }

    /// Writes the digits into a matrix with 9 rows of 9.
    #[inline(always)]
    pub fn write(self, output: OutputMatrix<impl RowStarts>, cell_type: CellType) {
        self.0.write(output, cell_type);
    }

    #[inline]
    pub fn to_text(self) -> [u8; 81] {
        let mut text = [0; 81];
        self.write(nine_rows_to_write(&mut text), CellType::Text);
        text
    }

    #[inline]
    pub fn to_grid(self) -> Grid {
        let mut grid = Grid::blank(9);
        self.write(nine_rows_to_write(grid.cells_mut()), DIGITS);
        grid
    }
}

/// Checks whether the givens of `grid` clash. The grid must have a side of 9.
#[inline]
pub(super) fn inspect_grid(grid: &Grid) -> Givens {
    inspect_givens(digits_of(grid), DIGITS)
}

#[inline(always)]
fn digits_of(grid: &Grid) -> Matrix<'_, Strided> {
    nine_rows(grid.cells())
}

#[inline(always)]
fn nine_rows(cells: &[u8]) -> Matrix<'_, Strided> {
    Matrix::in_slice(cells, Shape::dense(9, 9)).expect("a plain 9×9 has 81 cells")
}

#[inline(always)]
fn nine_rows_to_write(cells: &mut [u8]) -> OutputMatrix<'_, Strided> {
    MatrixMut::in_slice(cells, Shape::dense(9, 9)).expect("a plain 9×9 has 81 cells").into_output()
}
