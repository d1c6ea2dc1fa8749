//! A Sudoku in a caller's matrix.

use super::rows::Rows;
use super::status::*;
use crate::Error;
use crate::matrix::{Matrix, Output};
use crate::sudoku::Grid;
use crate::sudoku::classic::{CellType, Givens, Puzzle, Solution, inspect_givens};

const INT32: CellType = CellType::Integer(size_of::<i32>());

/// A caller's grid whose pointer, size and stride are checked.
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

    /// # Safety
    /// The cells are initialised.
    pub unsafe fn read(self) -> Checked<Grid> {
        let (mut grid, mut largest) = (Grid::blank(self.side), 0);
        // SAFETY: the cells are initialised, and borrowed only here.
        let rows = unsafe { self.rows.iter() };
        for (digits, row) in grid.cells_mut().chunks_mut(self.side).zip(rows) {
            for (digit, &value) in digits.iter_mut().zip(row) {
                (*digit, largest) = (value as u8, largest.max(value as u32));
            }
        }
        if largest as usize > self.side { Err(Error::BadCell.into()) } else { Ok(grid) }
    }

    /// Reads a grid with a side of 9 into `puzzle`.
    ///
    /// # Safety
    /// The cells are initialised.
    #[inline(always)]
    pub unsafe fn read_classic(self, puzzle: &mut Puzzle) -> Checked<()> {
        // SAFETY: the cells are initialised, and borrowed only here.
        Ok(puzzle.read(unsafe { Matrix::at(self.rows.location()) }, INT32)?)
    }

    /// Looks at the givens of a grid with a side of 9.
    ///
    /// # Safety
    /// The cells are initialised.
    #[inline(always)]
    pub unsafe fn inspect_classic(self) -> Givens {
        // SAFETY: the cells are initialised, and borrowed only here.
        inspect_givens(unsafe { Matrix::at(self.rows.location()) }, INT32)
    }

    /// Writes a solution over a grid with a side of 9.
    ///
    /// # Safety
    /// The cells are writable.
    #[inline(always)]
    pub unsafe fn write_classic(self, solution: Solution) {
        // SAFETY: the cells are writable, and borrowed only here.
        solution.write(unsafe { Output::at(self.rows.location()) }, INT32);
    }

    /// # Safety
    /// The cells are writable.
    pub unsafe fn write(self, grid: &Grid) {
        // SAFETY: the same condition.
        unsafe { self.write_digits(grid.cells()) }
    }

    /// Writes a digit for each cell, row by row.
    ///
    /// # Safety
    /// The cells are writable.
    #[inline(always)]
    pub unsafe fn write_digits(self, digits: &[u8]) {
        // SAFETY: the cells are writable, and borrowed only here.
        let mut output = unsafe { Output::at(self.rows.location()) };
        for (row, digits) in digits.chunks_exact(self.side).enumerate() {
            let mut cells = output.row(row);
            for (column, &digit) in digits.iter().enumerate() {
                cells.write_chunk(column, &i32::from(digit).to_ne_bytes());
            }
        }
    }
}
