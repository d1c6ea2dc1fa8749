//! Minesweeper
//!
//! These functions count the mines in the up to 8 cells around each cell.

use super::rows::strided;
use super::status::*;
use crate::Shape;
use crate::matrix::{Matrix, MatrixMut, OutputMatrix};
use crate::minesweeper::{annotate_matrix, count_matrix};
use std::ffi::c_char;

/// Annotates a field in place. Each '*' is a mine, and stays. Every other cell becomes '0' to '8':
/// the number of mines around it. Bytes between rows are neither changed nor counted.
///
/// Constraints: stride >= cols.
/// Complexity: O(rows * cols), with no allocation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_minesweeper_annotate(
    field: *mut c_char,
    rows: usize,
    cols: usize,
    stride: usize,
) -> gridsolve_status {
    guard(|| {
        let field = strided(field, Shape { rows, cols, stride })?;
        // SAFETY: the C caller promises that the cells are valid, and `strided` checked their
        // shape.
        annotate_matrix(unsafe { MatrixMut::at(field) });
        Ok(())
    })
}

/// Writes into `counts` the number of mines (0 to 8) around every cell. A mine is a nonzero cell of
/// `mines`. A cell with a mine also gets a count, which does not include that mine itself.
///
/// Constraints: both strides >= cols; counts and mines share no cell.
/// Complexity: O(rows * cols), with no allocation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_minesweeper_count(
    mines: *const u8,
    rows: usize,
    cols: usize,
    stride: usize,
    counts: *mut u8,
    counts_stride: usize,
) -> gridsolve_status {
    guard(|| {
        let is_same_buffer = std::ptr::eq(mines, counts) && rows > 0 && cols > 0;
        let mines = strided(mines, Shape { rows, cols, stride })?;
        let counts = strided(counts, Shape { rows, cols, stride: counts_stride })?;
        if is_same_buffer {
            return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
        }
        // SAFETY: the C caller promises that both matrices are valid and share no cell.
        unsafe { count_matrix(Matrix::at(mines), OutputMatrix::at(counts)) };
        Ok(())
    })
}
