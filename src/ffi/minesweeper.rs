//! Minesweeper

use super::rows::strided;
use super::status::*;
use crate::Shape;
use crate::matrix::{Matrix, MatrixMut, Output};
use crate::minesweeper::{annotate_matrix, count_matrix};
use std::ffi::c_char;

/// Annotates a Minesweeper field in place: '*' stays, and every other cell becomes '0' to '8',
/// the number of its neighbours that are '*'. Bytes between rows are neither changed nor counted.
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
        // SAFETY: the caller's contract.
        annotate_matrix(unsafe { MatrixMut::at(field) });
        Ok(())
    })
}

/// Writes into counts, for every cell, the number (0 to 8) of its neighbours that are nonzero in
/// mines. A mine gets its count too, which does not include itself.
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
        // SAFETY: the caller's contract, by which the two share no cell.
        unsafe { count_matrix(Matrix::at(mines), Output::at(counts)) };
        Ok(())
    })
}
