//! A Sudoku in a caller's matrix.

use super::rows::Rows;
use super::status::*;
use crate::Error;
use crate::sudoku::Grid;

/// A caller's grid whose pointer, size and stride are checked.
#[derive(Clone, Copy)]
pub(super) struct CallerGrid {
    pub rows: Rows<i32>,
    side: usize,
}

impl CallerGrid {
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

    /// # Safety
    /// The cells are writable.
    pub unsafe fn write(self, grid: &Grid) {
        // SAFETY: the cells are writable, and borrowed only here.
        let rows = unsafe { self.rows.iter_zeroed() };
        for (row, digits) in rows.zip(grid.cells().chunks(self.side)) {
            row.iter_mut().zip(digits).for_each(|(cell, &digit)| *cell = digit.into());
        }
    }
}
