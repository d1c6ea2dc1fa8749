//! Sudoku: other sizes, regions and units
//!
//! To use these rules, put their address in the `rules` field of a call's options.

use super::options::{flag, growing_struct, read_options};
use super::rows::Rows;
use crate::collections::Variant;
use crate::stream::{Failure, Result};
use crate::sudoku::BadRules;
use crate::sudoku::rules::MOST_EXTRA_UNITS;
use std::ffi::{CStr, c_char};

/// The rules of a Sudoku with a side of up to 25. They list its units: the groups of cells that
/// must each hold every digit once. The rows and the columns are always units.
///
/// If you set neither boxes nor regions, the grid has the usual boxes for its side. That side is
/// the `side` in gridsolve_sudoku_options. A function on streams takes the side from its input,
/// unless there are extra units. In all other cases the boxes are 3x3.
#[repr(C)]
pub struct gridsolve_sudoku_rules {
    /// Must be sizeof(gridsolve_sudoku_rules). The _INIT macro sets it.
    struct_size: usize,
    /// Regions of any shape, which replace the boxes. The string has a character for each cell, row
    /// by row, and cells with the same character form one region. Whitespace is ignored.
    regions: *const c_char,
    /// More units, stored one after another. Each unit is a list of `side` cell indices.
    extra_units: *const u16,
    /// The number of units in `extra_units`, up to 100.
    extra_unit_count: u32,
    /// The number of rows in a box. The grid's side is box_rows * box_columns.
    box_rows: u32,
    /// The number of columns in a box.
    box_columns: u32,
    /// Set to 1 to make both long diagonals units.
    diagonals: u32,
}

growing_struct!(gridsolve_sudoku_rules: struct_size regions extra_units extra_unit_count
    box_rows box_columns diagonals);

/// Converts a caller's rules into a [`Variant`]. A null `rules` gives the usual rules. `side` is
/// the grid's side, if the options set one.
///
/// # Safety
/// `rules` must be null or valid, and the pointers in it must stay valid during `'a`.
pub(super) unsafe fn read_variant<'a>(
    rules: *const gridsolve_sudoku_rules,
    side: Option<usize>,
) -> Result<Variant<'a>> {
    let out_of_range = |_| Failure::usage("the rules' struct_size or diagonals is out of range");
    // SAFETY: this function requires valid rules. They hold only integers and nullable pointers, so
    // all zeros is a valid value for them.
    let rules = unsafe { read_options(rules) }.map_err(out_of_range)?;
    // SAFETY: `regions` is read only if it is not null, and then it must be a C string.
    let regions =
        (!rules.regions.is_null()).then(|| unsafe { CStr::from_ptr(rules.regions) }.to_str());
    let mut variant = Variant {
        box_shape: Some([rules.box_rows, rules.box_columns].map(|len| len as usize))
            .filter(|&shape| shape != [0; 2]),
        regions: regions.transpose().map_err(|_| Failure::rules("the regions are not UTF-8"))?,
        has_diagonals: flag(rules.diagonals).map_err(out_of_range)?,
        side,
        ..Variant::default()
    };
    if rules.extra_unit_count > 0 {
        let len = variant.rules(9)?.side().saturating_mul(rules.extra_unit_count as usize);
        if rules.extra_unit_count as usize > MOST_EXTRA_UNITS {
            return Err(Failure::rules(BadRules::TooManyUnits));
        }
        let cells = Rows::new(rules.extra_units, 1, len, len)
            .map_err(|_| Failure::rules("the extra units are NULL or misaligned"))?;
        // SAFETY: the C caller promises `side` cell indices for each extra unit.
        variant.extra_units = unsafe { cells.iter() }.next().unwrap_or_default();
    }
    Ok(variant)
}
