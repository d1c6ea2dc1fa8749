//! Parity matrices

use super::rows::{Rows, non_null, write_optional};
use super::status::*;
use crate::parity::{Packing, RowLayout, Verdict};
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

/// Runs `$body` with the checked `$rows` and their `$layout`, at the type that `$cell_type` names.
macro_rules! with_cells {
    ($args:expr, $cell_type:expr, |$rows:ident, $layout:ident| $body:expr) => {
        match $cell_type {
            GRIDSOLVE_CELLS_I32 => with_cells!($args, i32, LowestBit, $rows, $layout, $body),
            GRIDSOLVE_CELLS_I64 => with_cells!($args, u64, LowestBit, $rows, $layout, $body),
            GRIDSOLVE_CELLS_BYTE => with_cells!($args, u8, LowestBit, $rows, $layout, $body),
            GRIDSOLVE_CELLS_BITS => with_cells!($args, u64, Bits, $rows, $layout, $body),
            _ => return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
        }
    };
    ($args:expr, $element:ty, $packing:ident, $rows:ident, $layout:ident, $body:expr) => {{
        let (cells, rows, cols, stride) = $args;
        let $layout = RowLayout::of::<$element>(cols, Packing::$packing);
        let $rows = Rows::new(cells.cast::<$element>(), rows, $layout.width(), stride)?;
        $body
    }};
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
    // SAFETY: the same contract.
    unsafe { gridsolve_parity_check(cells.cast(), GRIDSOLVE_CELLS_I32, rows, cols, stride, result) }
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
    guard(|| {
        non_null(result)?;
        let verdict = with_cells!((cells, rows, cols, stride), cell_type, |rows, layout| {
            // SAFETY: the caller's contract.
            layout.check(unsafe { rows.iter() })?
        });
        // SAFETY: the caller's contract.
        unsafe { result.write(verdict.into()) };
        Ok(())
    })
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
        let verdict = with_cells!((cells, rows, cols, stride), cell_type, |rows, layout| {
            // SAFETY: the caller's contract.
            let verdict = layout.check(unsafe { rows.iter() })?;
            if let Verdict::ChangeBit { row, col } = verdict {
                // SAFETY: the caller's contract. The rows above are no longer borrowed.
                layout.flip(unsafe { rows.iter_mut() }.nth(row).expect("the row was read"), col);
            }
            verdict
        });
        // SAFETY: the caller's contract.
        unsafe { write_optional(result, verdict.into()) };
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
        with_cells!((cells, rows, cols, stride), cell_type, |rows, layout| {
            // SAFETY: the caller's contract.
            Ok(layout.encode(unsafe { rows.iter_mut() })?)
        })
    })
}
