//! Parity matrices

use super::rows::{non_null, strided_elements, write_optional};
use super::status::*;
use crate::Shape;
use crate::matrix::{Location, Matrix, MatrixMut, Strided};
use crate::parity::{Packing, RowLayout, Verdict, check_matrix, encode_matrix, repair_matrix};
use std::ffi::c_void;

/// Verdict: every row and column has an even number of set cells.
pub const GRIDSOLVE_PARITY_EVEN: i32 = 0;
/// Verdict: flipping one cell makes them so.
pub const GRIDSOLVE_PARITY_CHANGE_BIT: i32 = 1;
/// Verdict: no single flip does.
pub const GRIDSOLVE_PARITY_CORRUPT: i32 = 2;

/// row and col are 0-based for GRIDSOLVE_PARITY_CHANGE_BIT, and otherwise 0.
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
    /// With none of the three verdicts.
    pub(super) const UNSET: Self = Self { row: 0, col: 0, verdict: -1 };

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

/// The layout of a row with `cols` cells of a GRIDSOLVE_CELLS_ type.
#[inline(always)]
pub(super) fn row_layout(cell_type: i32, cols: usize) -> Checked<RowLayout> {
    Ok(match cell_type {
        GRIDSOLVE_CELLS_TEXT => RowLayout::of_text(cols),
        GRIDSOLVE_CELLS_BITS => RowLayout::new(cols, 8, Packing::Bits),
        _ => RowLayout::new(cols, integer_bytes(cell_type)?, Packing::LowestBit),
    })
}

/// The size of a GRIDSOLVE_CELLS_ type that has an integer for each cell.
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

/// Checks the arguments that describe a matrix.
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

/// The body of the two functions that check. It is inlined, so that the one for `int32_t` need not
/// look at a cell type.
///
/// # Safety
/// The caller's contract.
#[inline(always)]
unsafe fn check(
    cells: *const c_void,
    cell_type: i32,
    shape: Shape,
    result: *mut gridsolve_parity_result,
) -> Checked<()> {
    non_null(result)?;
    let (cells, layout) = locate(cells, cell_type, shape)?;
    // SAFETY: the caller's contract.
    unsafe { result.write(check_matrix(Matrix::at(cells), layout)?.into()) };
    Ok(())
}

/// Says in result whether a matrix, square or not, has the parity property or can get it by one
/// flip. A cell counts by its lowest bit. The status is GRIDSOLVE_OK for all three verdicts. A matrix
/// without cells is even.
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
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        check(cells.cast(), GRIDSOLVE_CELLS_I32, Shape { rows, cols, stride }, result)
    })
}

/// Cell type: an int32_t a cell, counted by its lowest bit.
pub const GRIDSOLVE_CELLS_I32: i32 = 1;
/// Cell type: an int64_t a cell, counted by its lowest bit.
pub const GRIDSOLVE_CELLS_I64: i32 = 2;
/// Cell type: a byte a cell, counted by its lowest bit, so 0 and 1 or '0' and '1'.
pub const GRIDSOLVE_CELLS_BYTE: i32 = 3;
/// Cell type: rows of uint64_t, where column c is bit c % 64 of word c / 64. The stride is in
/// words. Bits past the last column are ignored and kept.
pub const GRIDSOLVE_CELLS_BITS: i32 = 4;
/// Cell type: an int16_t a cell, counted by its lowest bit.
pub const GRIDSOLVE_CELLS_I16: i32 = 5;
/// Cell type: a char a cell, which for parity is '0' or '1'. Any other character is a
/// GRIDSOLVE_BAD_CELL, and nothing is written then.
pub const GRIDSOLVE_CELLS_TEXT: i32 = 6;

/// gridsolve_parity_check_i32 for cells of any type.
///
/// Constraints: cell_type is a GRIDSOLVE_CELLS_ constant; stride >= the elements in a row.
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
    // SAFETY: the caller's contract.
    guard(|| unsafe { check(cells, cell_type, Shape { rows, cols, stride }, result) })
}

/// Like gridsolve_parity_check, and for GRIDSOLVE_PARITY_CHANGE_BIT flips that cell's bit.
/// result, which may be NULL, describes the matrix as it was.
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
        // SAFETY: the caller's contract.
        unsafe { write_optional(result, repair_matrix(MatrixMut::at(cells), layout)?.into()) };
        Ok(())
    })
}

/// Fills the last row and column so that the matrix has the parity property. Only the bit that
/// counts is changed, so initialise those cells: to 0 for 0 and 1, or to '0' for '0' and '1'.
///
/// Constraints and complexity: as gridsolve_parity_check. rows and cols include the last ones.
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
        // SAFETY: the caller's contract.
        Ok(encode_matrix(unsafe { MatrixMut::at(cells) }, layout)?)
    })
}
