//! Minesweeper: how many of its eight neighbours are mines, for every cell.
//!
//! ```
//! use gridsolve::{Shape, minesweeper};
//!
//! let mut field = *b"*..\n...\n";
//! minesweeper::annotate(&mut field, Shape { rows: 2, cols: 3, stride: 4 })?;
//! assert_eq!(&field, b"*10\n110\n");
//! # Ok::<(), gridsolve::Error>(())
//! ```

pub(crate) mod rows;
#[cfg(test)]
mod tests;

pub(crate) use rows::{annotate_rows, count_rows};

use crate::{Error, Shape};

/// Leaves each `*` and turns every other cell into `0` to `8`. Bytes between rows are ignored.
///
/// # Errors
/// [`Error::BadArgument`] if the stride is below `cols` or the slice too short.
pub fn annotate(field: &mut [u8], shape: Shape) -> Result<(), Error> {
    annotate_rows(shape.rows_of_mut(field, shape.cols)?);
    Ok(())
}

/// Writes 0 to 8 for every cell, mines included. A nonzero byte of `mines` is a mine.
/// `counts` has the same rows and columns, and a stride of its own.
///
/// # Errors
/// [`Error::BadArgument`] if a stride is below `cols` or a slice too short.
pub fn count(
    mines: &[u8],
    shape: Shape,
    counts: &mut [u8],
    counts_stride: usize,
) -> Result<(), Error> {
    let counts = Shape { stride: counts_stride, ..shape }.rows_of_mut(counts, shape.cols)?;
    count_rows(shape.rows_of(mines, shape.cols)?, counts);
    Ok(())
}
