//! Parity matrices
//!
//! A matrix of bits has the parity property if every row and every column has an even number of
//! ones.

use super::rows::{non_null, strided_elements, write_optional};
use super::status::*;
use crate::Shape;
use crate::matrix::{Location, Matrix, MatrixMut, Strided};
use crate::parity::{Packing, RowLayout, Verdict, check_matrix, encode_matrix, repair_matrix};
use std::ffi::c_void;

/// Verdict: every row and every column has an even number of ones.
pub const GRIDSOLVE_PARITY_EVEN: i32 = 0;
/// Verdict: flipping one cell gives the matrix the parity property.
pub const GRIDSOLVE_PARITY_CHANGE_BIT: i32 = 1;
/// Verdict: the matrix lacks the parity property, and no single flip repairs it.
pub const GRIDSOLVE_PARITY_CORRUPT: i32 = 2;

/// The result of a parity check. `verdict` is a GRIDSOLVE_PARITY_ constant. For
/// GRIDSOLVE_PARITY_CHANGE_BIT, `row` and `col` give the cell to flip, counted from 0. For the
/// other verdicts they are 0.
#[repr(C)]
pub struct gridsolve_parity_result {
    row: usize,
    col: usize,
    verdict: i32,
}

impl From<Verdict> for gridsolve_parity_result {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Even => Self { row: 0, col: 0, verdict: GRIDSOLVE_PARITY_EVEN },
            Verdict::ChangeBit { row, col } => {
                Self { row, col, verdict: GRIDSOLVE_PARITY_CHANGE_BIT }
            }
            Verdict::Corrupt => Self { row: 0, col: 0, verdict: GRIDSOLVE_PARITY_CORRUPT },
        }
    }
}

/// cbindgen:ignore
impl gridsolve_parity_result {
    /// A result with an invalid verdict. A stress test passes it to the user's function, to detect
    /// a function that never sets the verdict.
    pub(super) const UNSET: Self = Self { row: 0, col: 0, verdict: -1 };

    /// Returns `None` if `verdict` is not one of the three constants.
    pub(super) fn to_verdict(&self) -> Option<Verdict> {
        match self.verdict {
            GRIDSOLVE_PARITY_EVEN => Some(Verdict::Even),
            GRIDSOLVE_PARITY_CHANGE_BIT => {
                Some(Verdict::ChangeBit { row: self.row, col: self.col })
            }
            GRIDSOLVE_PARITY_CORRUPT => Some(Verdict::Corrupt),
            _ => None,
        }
    }
}

/// Returns the layout of a row of `cols` cells. `cell_type` is a `GRIDSOLVE_CELLS_` constant.
#[inline(always)]
pub(super) fn row_layout(cell_type: i32, cols: usize) -> Checked<RowLayout> {
    Ok(match cell_type {
        GRIDSOLVE_CELLS_TEXT => RowLayout::of_text(cols),
        GRIDSOLVE_CELLS_BITS => RowLayout::new(cols, 8, Packing::Bits),
        _ => RowLayout::new(cols, integer_bytes(cell_type)?, Packing::LowestBit),
    })
}

/// Returns the size in bytes of one cell. Fails unless `cell_type` is one of the four integer
/// types.
#[inline(always)]
pub(super) fn integer_bytes(cell_type: i32) -> Checked<usize> {
    match cell_type {
        GRIDSOLVE_CELLS_BYTE => Ok(1),
        GRIDSOLVE_CELLS_I16 => Ok(2),
        GRIDSOLVE_CELLS_I32 => Ok(4),
        GRIDSOLVE_CELLS_I64 => Ok(8),
        _ => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
    }
}

/// Checks the arguments that describe a matrix, and returns its location and the layout of its
/// rows.
#[inline(always)]
fn locate(
    cells: *const c_void,
    cell_type: i32,
    shape: Shape,
) -> Checked<(Location<Strided>, RowLayout)> {
    let layout = row_layout(cell_type, shape.cols)?;
    let in_elements = Shape { cols: layout.elements(), ..shape };
    Ok((strided_elements(cells, layout.element_bytes(), in_elements)?, layout))
}

/// Implements `gridsolve_parity_check` and `gridsolve_parity_check_i32`. It is inlined so that the
/// `int32_t` version does not branch on the cell type.
///
/// # Safety
/// The pointers must be valid, as `gridsolve.h` requires of a C caller.
#[inline(always)]
unsafe fn check(
    cells: *const c_void,
    cell_type: i32,
    shape: Shape,
    result: *mut gridsolve_parity_result,
) -> Checked<()> {
    non_null(result)?;
    let (cells, layout) = locate(cells, cell_type, shape)?;
    // SAFETY: this function requires valid pointers, and both were checked above.
    unsafe { result.write(check_matrix(Matrix::at(cells), layout)?.into()) };
    Ok(())
}

/// Checks whether a matrix has the parity property, or can get it by flipping one cell, and writes
/// the verdict to `result`. Only the lowest bit of each cell is used. The matrix need not be
/// square, and a matrix without cells is even. The status is GRIDSOLVE_OK for all three verdicts.
///
/// Constraints: stride >= cols.
/// Complexity: O(rows * cols), with memory for one row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_check_i32(
    cells: *const i32,
    rows: usize,
    cols: usize,
    stride: usize,
    result: *mut gridsolve_parity_result,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        check(cells.cast(), GRIDSOLVE_CELLS_I32, Shape { rows, cols, stride }, result)
    })
}

/// Cell type: each cell is an int32_t. Parity uses its lowest bit.
pub const GRIDSOLVE_CELLS_I32: i32 = 1;
/// Cell type: each cell is an int64_t. Parity uses its lowest bit.
pub const GRIDSOLVE_CELLS_I64: i32 = 2;
/// Cell type: each cell is a byte. Parity uses its lowest bit, so '0' and '1' work like 0
/// and 1.
pub const GRIDSOLVE_CELLS_BYTE: i32 = 3;
/// Cell type: each cell is one bit, and a row is an array of uint64_t. Column c is bit c % 64 of
/// word c / 64. The stride is in words. Bits past the last column are ignored and left unchanged.
pub const GRIDSOLVE_CELLS_BITS: i32 = 4;
/// Cell type: each cell is an int16_t. Parity uses its lowest bit.
pub const GRIDSOLVE_CELLS_I16: i32 = 5;
/// Cell type: each cell is a char, which for parity must be '0' or '1'. With any other character,
/// the call writes nothing and returns GRIDSOLVE_BAD_CELL.
pub const GRIDSOLVE_CELLS_TEXT: i32 = 6;

/// Works like gridsolve_parity_check_i32, for cells of any type.
///
/// Constraints: cell_type is a GRIDSOLVE_CELLS_ constant; stride is at least the number of elements
/// in a row.
/// Complexity: O(rows * cols), with memory for one row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_check(
    cells: *const c_void,
    cell_type: i32,
    rows: usize,
    cols: usize,
    stride: usize,
    result: *mut gridsolve_parity_result,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe { check(cells, cell_type, Shape { rows, cols, stride }, result) })
}

/// Works like gridsolve_parity_check, and also flips the cell's bit if the verdict is
/// GRIDSOLVE_PARITY_CHANGE_BIT. `result` describes the matrix before the flip, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_repair(
    cells: *mut c_void,
    cell_type: i32,
    rows: usize,
    cols: usize,
    stride: usize,
    result: *mut gridsolve_parity_result,
) -> gridsolve_status {
    guard(|| {
        let (cells, layout) = locate(cells, cell_type, Shape { rows, cols, stride })?;
        // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
        unsafe { write_optional(result, repair_matrix(MatrixMut::at(cells), layout)?.into()) };
        Ok(())
    })
}

/// Sets the bits of the last row and the last column so that the matrix has the parity property.
/// Only the lowest bit of an integer or a character is changed, so initialise those cells first: to
/// 0 in a matrix of numbers, or to '0' in a matrix of characters. `rows` and `cols` include the
/// last row and column.
///
/// Constraints and complexity: as for gridsolve_parity_check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_encode(
    cells: *mut c_void,
    cell_type: i32,
    rows: usize,
    cols: usize,
    stride: usize,
) -> gridsolve_status {
    guard(|| {
        let (cells, layout) = locate(cells, cell_type, Shape { rows, cols, stride })?;
        // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
        Ok(encode_matrix(unsafe { MatrixMut::at(cells) }, layout)?)
    })
}
