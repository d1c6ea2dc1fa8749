//! Matrices of characters, read as the programs read them

use super::caller_grid::CallerGrid;
use super::diagnostic::{gridsolve_diagnostic, reporting};
use super::rows::{Rows, non_null, strided};
use super::run_options::optional_text;
use super::status::*;
use crate::Shape;
use crate::matrix::Matrix;
use crate::problems::characters::TextKind;
use crate::problems::sudoku::{read_characters, read_numerals};
use crate::sudoku::grid::{MAX_CELLS, MAX_SIDE};
use std::ffi::c_char;

/// Text: a field to annotate. It has '*' for a mine, and besides '0' to '8' one kind of safe cell.
/// That is '#' only if there is a '*' too.
pub const GRIDSOLVE_TEXT_FIELD: i32 = 1;
/// Text: mines to count. They are all '*' or all '1', and the other cells are '.', '0' or '?'.
pub const GRIDSOLVE_TEXT_MINES: i32 = 2;
/// Text: a parity matrix of '0' and '1'.
pub const GRIDSOLVE_TEXT_BITS: i32 = 3;
/// Text: the cells of plain 9x9 Sudokus. They are '1' to '9', and the blanks are all '.' or all '0'.
pub const GRIDSOLVE_TEXT_NUMERALS: i32 = 4;

/// Checks that a matrix of characters is what a solver takes it for. Most solvers do not look: to
/// them a '#' is a safe cell, and a '.' is the bit 0. The error has the row and column of the first
/// character that does not fit.
///
/// Constraints: kind is a GRIDSOLVE_TEXT_ constant; stride >= cols; error may be NULL.
/// Statuses: OK, BAD_CELL.
/// Complexity: O(rows * cols).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_check_text(
    kind: i32,
    text: *const c_char,
    rows: usize,
    cols: usize,
    stride: usize,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the caller's contract.
    unsafe {
        reporting(error, || {
            let cells = Matrix::at(strided(text, Shape { rows, cols, stride })?);
            let kind = match kind {
                GRIDSOLVE_TEXT_FIELD => TextKind::Field,
                GRIDSOLVE_TEXT_MINES => TextKind::Mines,
                GRIDSOLVE_TEXT_BITS => TextKind::Bits,
                GRIDSOLVE_TEXT_NUMERALS => TextKind::Numerals,
                _ => return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
            };
            Ok(kind.check(cells))
        })
    }
}

/// Turns a Sudoku with a character for each cell into a grid, by the symbols and blanks that
/// gridsolve-sudoku reads. Past 9x9, a text with a '-' and no numeral is in letters from 'A'.
/// alphabet gets a string: the text's blank, and then the symbol of each digit.
///
/// Constraints: side is from 1 to 25; both matrices have this stride; alphabet has room for side + 2
/// characters; symbols is a list as for --symbols, or NULL to go by the text; error may be NULL.
/// Statuses: OK; BAD_CELL, also if a '0' may be a digit as well as a blank.
/// Complexity: O(cells).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_read_text(
    text: *const c_char,
    side: usize,
    stride: usize,
    symbols: *const c_char,
    grid: *mut i32,
    alphabet: *mut c_char,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the caller's contract, by which there is room for the alphabet and its terminator.
    unsafe {
        reporting(error, || {
            (1..=MAX_SIDE).contains(&side).then_some(()).ok_or(Refusal(GRIDSOLVE_BAD_ARGUMENT))?;
            non_null(alphabet)?;
            let grid = CallerGrid::new(grid, side, stride)?;
            let rows = Rows::new(text.cast::<u8>(), side, side, stride)?.iter();
            let write_alphabet = |found: &[u8]| {
                alphabet.copy_from_nonoverlapping(found.as_ptr().cast(), side + 1);
                alphabet.add(side + 1).write(0);
            };
            if side == 9 && symbols.is_null() {
                let mut cells = [0; 81];
                cells.chunks_mut(9).zip(rows.clone()).for_each(|(to, row)| to.copy_from_slice(row));
                if let Some((digits, found)) = read_numerals(&cells) {
                    grid.write_digits(&digits);
                    write_alphabet(&found);
                    return Ok(Ok(()));
                }
            }
            let mut cells = [0; MAX_CELLS];
            cells.chunks_mut(side).zip(rows).for_each(|(to, row)| to.copy_from_slice(row));
            let read = optional_text(symbols, "symbols")
                .and_then(|symbols| read_characters(&cells[..side * side], symbols));
            Ok(read.map(|(digits, found)| {
                grid.write(&digits);
                write_alphabet(&found);
            }))
        })
    }
}
