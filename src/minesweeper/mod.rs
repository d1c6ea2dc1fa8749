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

mod field;
pub(crate) mod rows;
mod strips;
#[cfg(test)]
mod tests;

use crate::matrix::{Matrix, MatrixMut, Output, RowStarts};
use crate::simd::dispatch;
use crate::{Error, Shape};
use field::{Mask, Minefield, Text};

/// Leaves each `*` and turns every other cell into `0` to `8`. Bytes between rows are ignored.
///
/// # Errors
/// [`Error::BadArgument`] if the stride is below `cols` or the slice too short.
pub fn annotate(field: &mut [u8], shape: Shape) -> Result<(), Error> {
    annotate_matrix(MatrixMut::in_slice(field, shape)?);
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
    let counts = MatrixMut::in_slice(counts, Shape { stride: counts_stride, ..shape })?;
    count_matrix(Matrix::in_slice(mines, shape)?, counts.into_output());
    Ok(())
}

/// [`annotate`] for rows that lie anywhere.
#[inline(always)]
pub(crate) fn annotate_matrix(field: MatrixMut<impl RowStarts>) {
    count_field(Text(field));
}

/// [`count`] for rows that lie anywhere. The two matrices have the same height and width.
#[inline(always)]
pub(crate) fn count_matrix<R: RowStarts>(mines: Matrix<R>, counts: Output<R>) {
    count_field(Mask { mines, counts });
}

#[inline(always)]
fn count_field(field: impl Minefield) {
    // These are dispatched apart, so that a small field does not pay for a large one's stack frame.
    match field.input().width() {
        _ if field.input().height() == 0 => {}
        ..=64 => dispatch!(simd => strips::count_in_one_strip(simd, field)),
        65..=128 => dispatch!(simd => strips::count_in_two_strips(simd, field)),
        _ => dispatch!(simd => rows::count_row_by_row(simd, field)),
    }
}
