//! The three solvers on an array of row pointers, such as `char **board`
//!
//! These functions take an array with a pointer to each row, in place of a first cell and a stride.
//! Where that parameter is a `void *`, pass the array itself, such as an `int **` or a `char **`.
//! It needs no cast.

use super::diagnostic::{gridsolve_diagnostic, reporting};
use super::parity::{GRIDSOLVE_CELLS_TEXT, gridsolve_parity_result, integer_bytes, row_layout};
use super::rows::{listed, non_null, write_optional};
use super::status::*;
use super::sudoku_options::{gridsolve_sudoku_options, solving_options};
use crate::matrix::{Listed, Location, Matrix, MatrixMut, OutputMatrix};
use crate::minesweeper::{annotate_matrix, count_matrix};
use crate::parity::{RowLayout, check_matrix, encode_matrix, repair_matrix};
use crate::problems::characters::TextKind;
use crate::sudoku::classic::{CellType, Givens, Puzzle, inspect_givens};
use std::ffi::{c_char, c_void};

/// Works like gridsolve_minesweeper_annotate, but first checks that the field has only the
/// characters that GRIDSOLVE_TEXT_FIELD allows. A NUL among the cells is also refused, because it
/// means that a row is too short. On BAD_CELL the field is unchanged, and `error` receives the row
/// and column of the wrong character.
///
/// Constraints: field has a pointer for each row; error may be NULL.
/// Statuses: OK, BAD_CELL.
/// Complexity: O(rows * cols).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_minesweeper_annotate_rows(
    field: *const *mut c_char,
    rows: usize,
    cols: usize,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe {
        reporting(error, || {
            let field = MatrixMut::at(listed(field.cast(), 1, [rows, cols])?);
            Ok(TextKind::FieldOfStrings.check(field.as_matrix()).map(|()| annotate_matrix(field)))
        })
    }
}

/// Works like gridsolve_minesweeper_count, on row pointers.
///
/// Constraints: mine_rows and count_rows each have a pointer to bytes for each row; the two
/// matrices share no cell.
/// Complexity: O(rows * cols), with no allocation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_minesweeper_count_rows(
    mine_rows: *const c_void,
    rows: usize,
    cols: usize,
    count_rows: *const *mut u8,
) -> gridsolve_status {
    // SAFETY: the C caller promises that both matrices are valid and share no cell.
    guard(|| unsafe {
        let mines = listed(mine_rows, 1, [rows, cols])?;
        let counts = listed(count_rows.cast(), 1, [rows, cols])?;
        if std::ptr::addr_eq(mine_rows, count_rows) && rows > 0 && cols > 0 {
            return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
        }
        count_matrix(Matrix::at(mines), OutputMatrix::at(counts));
        Ok(())
    })
}

/// Checks the arguments that describe a parity matrix, and returns its location and the layout of
/// its rows.
///
/// # Safety
/// `row_pointers` must be null, or point to an array with a pointer for each row.
#[inline(always)]
unsafe fn locate_bits(
    row_pointers: *const c_void,
    cell_type: i32,
    [rows, cols]: [usize; 2],
) -> Checked<(Location<Listed>, RowLayout)> {
    let layout = row_layout(cell_type, cols)?;
    // SAFETY: this function requires a pointer for each row, as `listed` does.
    let location =
        unsafe { listed(row_pointers, layout.element_bytes(), [rows, layout.elements()]) }?;
    Ok((location, layout))
}

/// Works like gridsolve_parity_check, on row pointers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_check_rows(
    row_pointers: *const c_void,
    cell_type: i32,
    rows: usize,
    cols: usize,
    result: *mut gridsolve_parity_result,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        non_null(result)?;
        let (cells, layout) = locate_bits(row_pointers, cell_type, [rows, cols])?;
        result.write(check_matrix(Matrix::at(cells), layout)?.into());
        Ok(())
    })
}

/// Works like gridsolve_parity_repair, on row pointers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_repair_rows(
    row_pointers: *const c_void,
    cell_type: i32,
    rows: usize,
    cols: usize,
    result: *mut gridsolve_parity_result,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        let (cells, layout) = locate_bits(row_pointers, cell_type, [rows, cols])?;
        write_optional(result, repair_matrix(MatrixMut::at(cells), layout)?.into());
        Ok(())
    })
}

/// Works like gridsolve_parity_encode, on row pointers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_encode_rows(
    row_pointers: *const c_void,
    cell_type: i32,
    rows: usize,
    cols: usize,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        let (cells, layout) = locate_bits(row_pointers, cell_type, [rows, cols])?;
        Ok(encode_matrix(MatrixMut::at(cells), layout)?)
    })
}

/// Converts a `GRIDSOLVE_CELLS_` constant for a Sudoku, which cannot use `GRIDSOLVE_CELLS_BITS`.
#[inline(always)]
fn sudoku_cells(cell_type: i32) -> Checked<CellType> {
    match cell_type {
        GRIDSOLVE_CELLS_TEXT => Ok(CellType::Text),
        _ => integer_bytes(cell_type).map(CellType::Integer),
    }
}

/// Works like gridsolve_sudoku_solve, for a plain 9x9 Sudoku given as 9 row pointers. With
/// GRIDSOLVE_CELLS_TEXT, a digit is '1' to '9', and the blanks are all '.' or all '0'. With an
/// integer type, a digit is 1 to 9 and a blank is 0. The solution is written in the same cell type.
///
/// Constraints: cell_type is a GRIDSOLVE_CELLS_ constant other than BITS; limit >= 1; solution_rows
/// may be the same as puzzle_rows; solution_rows, count and options may be NULL.
/// Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve_rows(
    puzzle_rows: *const c_void,
    cell_type: i32,
    limit: u64,
    solution_rows: *const c_void,
    count: *mut u64,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires. The solution may
    // overlap the puzzle, which is no longer borrowed when the solution is written.
    guard(|| unsafe {
        write_optional(count, 0);
        let cell_type = sudoku_cells(cell_type)?;
        let options = &solving_options(options)?;
        let locate = |rows| listed(rows, cell_type.bytes(), [9, 9]);
        let givens = locate(puzzle_rows)?;
        let solution = if solution_rows.is_null() { None } else { Some(locate(solution_rows)?) };
        let mut puzzle = Puzzle::BLANK;
        puzzle.read(Matrix::at(givens), cell_type)?;
        let outcome = puzzle.solve(limit, options, |found| {
            if let Some(solution) = solution {
                found.write(OutputMatrix::at(solution), cell_type);
            }
        });
        write_optional(count, outcome.count);
        Ok(outcome.solution?)
    })
}

/// Checks that no row, column or box of a plain 9x9 Sudoku has a digit twice. The grid may have
/// blanks, and need not have a solution.
///
/// Constraints: puzzle_rows and cell_type are as for gridsolve_sudoku_solve_rows.
/// Statuses: OK, CONFLICT, BAD_CELL.
/// Complexity: O(1).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_check_rows(
    puzzle_rows: *const c_void,
    cell_type: i32,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        let cell_type = sudoku_cells(cell_type)?;
        let givens = Matrix::at(listed(puzzle_rows, cell_type.bytes(), [9, 9])?);
        match inspect_givens(givens, cell_type) {
            Givens::Distinct => Ok(()),
            Givens::Clashing => Err(Refusal(GRIDSOLVE_CONFLICT)),
            Givens::Unreadable => Err(Refusal(GRIDSOLVE_BAD_CELL)),
        }
    })
}
