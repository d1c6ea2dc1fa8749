//! Minesweeper: counts, for every cell, how many of its eight neighbours are mines.
//!
//! [`annotate`] rewrites a field of text in place. [`count`] reads a mask of mines and writes the
//! counts to a second matrix.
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

use crate::matrix::{Matrix, MatrixMut, OutputMatrix, RowStarts};
use crate::simd::dispatch;
use crate::{Error, Shape};
use field::{Mask, Minefield, Text};

/// Replaces every cell that is not a mine (`*`) with its number of neighbouring mines, as a
/// character from `0` to `8`. Bytes between rows are ignored.
///
/// # Errors
/// Returns [`Error::BadArgument`] if the stride is less than `cols` or the slice is too short.
pub fn annotate(field: &mut [u8], shape: Shape) -> Result<(), Error> {
    annotate_matrix(MatrixMut::in_slice(field, shape)?);
    Ok(())
}

/// Writes each cell's number of neighbouring mines, from 0 to 8, to `counts`. A cell that is a mine
/// gets a count too.
///
/// Every nonzero byte of `mines` is a mine. `counts` has the same numbers of rows and columns as
/// `mines`, and its rows start `counts_stride` bytes apart.
///
/// # Errors
/// Returns [`Error::BadArgument`] if a stride is less than `cols` or a slice is too short.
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

/// Does the same as [`annotate`], for a matrix whose rows need not be in one slice.
#[inline(always)]
pub(crate) fn annotate_matrix(field: MatrixMut<impl RowStarts>) {
    count_field(Text(field));
}

/// Does the same as [`count`], for matrices whose rows need not be in one slice. The two matrices
/// must have the same height and width.
#[inline(always)]
pub(crate) fn count_matrix<R: RowStarts>(mines: Matrix<R>, counts: OutputMatrix<R>) {
    count_field(Mask { mines, counts });
}

/// Counts the mines with the kernel (vector loop) that suits the field's width.
#[inline(always)]
fn count_field(field: impl Minefield) {
    // Each `dispatch!` compiles to its own function. With one for each kernel, a small field does
    // not pay for the large stack frame that a wide field needs.
    match field.input().width() {
        _ if field.input().height() == 0 => {}
        ..=64 => dispatch!(simd => strips::count_in_one_strip(simd, field)),
        65..=128 => dispatch!(simd => strips::count_in_two_strips(simd, field)),
        _ => dispatch!(simd => rows::count_row_by_row(simd, field)),
    }
}
