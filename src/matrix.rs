//! Rectangles inside slices.

use crate::Error;

/// Where a matrix lies in a slice: row `r` starts at element `r * stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of rows.
    pub rows: usize,
    /// The number of cells in a row.
    pub cols: usize,
    /// The distance between the starts of two rows, in elements of the slice.
    pub stride: usize,
}

impl Shape {
    /// A matrix of one element a cell, without gaps between its rows.
    pub fn dense(rows: usize, cols: usize) -> Self {
        Self { rows, cols, stride: cols }
    }

    /// The elements from the first cell to the last, when a row takes `width` of them.
    /// `None` if that overflows.
    pub(crate) fn extent(&self, width: usize) -> Option<usize> {
        match self.rows {
            rows if rows == 0 || width == 0 => Some(0),
            rows => (rows - 1).checked_mul(self.stride)?.checked_add(width),
        }
    }

    fn extent_within(&self, width: usize, len: usize) -> Result<usize, Error> {
        let fits = |&extent: &usize| extent == 0 || (self.stride >= width && extent <= len);
        self.extent(width).filter(fits).ok_or(Error::BadArgument)
    }

    pub(crate) fn rows_of<'a, T>(
        &self,
        cells: &'a [T],
        width: usize,
    ) -> Result<impl Iterator<Item = &'a [T]> + use<'a, T>, Error> {
        let extent = self.extent_within(width, cells.len())?;
        Ok(cells[..extent].chunks(self.stride.max(1)).map(move |row| &row[..width]))
    }

    pub(crate) fn rows_of_mut<'a, T>(
        &self,
        cells: &'a mut [T],
        width: usize,
    ) -> Result<impl Iterator<Item = &'a mut [T]> + use<'a, T>, Error> {
        let extent = self.extent_within(width, cells.len())?;
        Ok(cells[..extent].chunks_mut(self.stride.max(1)).map(move |row| &mut row[..width]))
    }
}
