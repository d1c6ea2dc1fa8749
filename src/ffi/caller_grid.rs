//! Reads and writes a Sudoku in a C caller's matrix of `int32_t`.
//!
//! The `_classic` methods are the fast path for a 9×9 grid with the usual rules. They work on the
//! caller's cells directly, without building a [`Grid`].

use super::rows::Rows;
use super::status::*;
use crate::Error;
use crate::matrix::{Matrix, OutputMatrix};
use crate::sudoku::Grid;
use crate::sudoku::classic::{CellType, Givens, Puzzle, Solution, inspect_givens};

const INT32: CellType = CellType::Integer(size_of::<i32>());

/// A caller's grid whose pointer, size and stride have been checked.
#[derive(Clone, Copy)]
pub(super) struct CallerGrid {
    rows: Rows<i32>,
    side: usize,
}

impl CallerGrid {
    #[inline]
    pub fn new(grid: *const i32, side: usize, stride: usize) -> Checked<Self> {
        Ok(Self { rows: Rows::new(grid, side, side, stride)?, side })
    }

    /// Copies the cells into a [`Grid`]. Fails if a cell is negative or larger than the side.
    ///
    /// # Safety
    /// The cells must be initialised.
    pub unsafe fn read(self) -> Checked<Grid> {
        let mut grid = Grid::blank(self.side);
        let mut largest = 0;
        // SAFETY: the cells are initialised, and borrowed only here.
        let rows = unsafe { self.rows.iter() };
        for (digits, row) in grid.cells_mut().chunks_mut(self.side).zip(rows) {
            for (digit, &value) in digits.iter_mut().zip(row) {
                *digit = value as u8;
                largest = largest.max(value as u32);
            }
        }
        if largest as usize > self.side { Err(Error::BadCell.into()) } else { Ok(grid) }
    }

    /// Reads a grid with a side of 9 into `puzzle`.
    ///
    /// # Safety
    /// The cells must be initialised.
    #[inline(always)]
    pub unsafe fn read_classic(self, puzzle: &mut Puzzle) -> Checked<()> {
        // SAFETY: the cells are initialised, and borrowed only here.
        Ok(puzzle.read(unsafe { Matrix::at(self.rows.location()) }, INT32)?)
    }

    /// Checks a grid with a side of 9 for cells that are out of range, and for a digit that appears
    /// twice in a row, column or box.
    ///
    /// # Safety
    /// The cells must be initialised.
    #[inline(always)]
    pub unsafe fn inspect_classic(self) -> Givens {
        // SAFETY: the cells are initialised, and borrowed only here.
        inspect_givens(unsafe { Matrix::at(self.rows.location()) }, INT32)
    }

    /// Writes a solution over a grid with a side of 9.
    ///
    /// # Safety
    /// The cells must be writable.
    #[inline(always)]
    pub unsafe fn write_classic(self, solution: Solution) {
        // SAFETY: the cells are writable, and borrowed only here.
        solution.write(unsafe { OutputMatrix::at(self.rows.location()) }, INT32);
    }

    /// Writes the digits of `grid` over the caller's cells.
    ///
    /// # Safety
    /// The cells must be writable.
    pub unsafe fn write(self, grid: &Grid) {
        // SAFETY: this function requires writable cells, as `write_digits` does.
        unsafe { self.write_digits(grid.cells()) }
    }

    /// Writes `digits`, which has one digit for each cell in row order, over the caller's cells.
    ///
    /// # Safety
    /// The cells must be writable.
    #[inline(always)]
    pub unsafe fn write_digits(self, digits: &[u8]) {
        // SAFETY: the cells are writable, and borrowed only here.
        let mut output = unsafe { OutputMatrix::at(self.rows.location()) };
        for (row, digits) in digits.chunks_exact(self.side).enumerate() {
            let mut cells = output.row(row);
            for (column, &digit) in digits.iter().enumerate() {
                cells.write_chunk(column, &i32::from(digit).to_ne_bytes());
            }
        }
    }
}
