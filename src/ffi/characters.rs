//! Matrices of characters, read as the programs read them
//!
//! Most solvers above accept any character. These functions check and convert characters by the
//! same rules as the command-line programs.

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

/// Kind of text: a Minesweeper field to annotate. A mine is '*'. Every other cell is '0' to '8', or
/// one single character of your choice, such as '.'. That character may be '#' only if the field
/// also has a '*', because '#' is often meant as a mine.
pub const GRIDSOLVE_TEXT_FIELD: i32 = 1;
/// Kind of text: mines to count. The mines are all '*' or all '1', and the other cells are '.', '0'
/// or '?'.
pub const GRIDSOLVE_TEXT_MINES: i32 = 2;
/// Kind of text: a parity matrix of '0' and '1'.
pub const GRIDSOLVE_TEXT_BITS: i32 = 3;
/// Kind of text: the cells of plain 9x9 Sudokus. The digits are '1' to '9', and the blanks are all
/// '.' or all '0'.
pub const GRIDSOLVE_TEXT_NUMERALS: i32 = 4;

/// Checks that a matrix has only the characters that this `kind` of text allows. Most solvers do
/// not check this themselves: for example, they take '#' as a safe cell and '.' as the bit 0. On
/// BAD_CELL, `error` receives the row and column of the first wrong character.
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
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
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

/// Converts a Sudoku with one character for each cell into a `grid` of numbers. It accepts the same
/// digits and blanks as the gridsolve-sudoku program.
///
/// `symbols` lists the digits' characters in order, such as "0-F" or "ABCD". If it is NULL, they
/// are detected from the text. In that case a text larger than 9x9 that has a '-' and no numeral is
/// read as letters, with 'A' for 1. `alphabet` receives a NUL-terminated string: the text's
/// character for a blank, and then its character for each digit.
///
/// Constraints: side is from 1 to 25; text and grid both have this stride; alphabet has room for
/// side + 2 characters; symbols and error may be NULL.
/// Statuses: OK; BAD_CELL, also if it is unclear whether '0' is a digit or a blank.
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
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires. That includes room
    // for the alphabet and its NUL.
    unsafe {
        reporting(error, || {
            if !(1..=MAX_SIDE).contains(&side) {
                return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
            }
            non_null(alphabet)?;
            let grid = CallerGrid::new(grid, side, stride)?;
            let rows = Rows::new(text.cast::<u8>(), side, side, stride)?.iter();
            let write_alphabet = |found: &[u8]| {
                alphabet.copy_from_nonoverlapping(found.as_ptr().cast(), side + 1);
                alphabet.add(side + 1).write(0);
            };
            // This is a fast path for the most common text: 9×9, with the digits '1' to '9'.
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
