//! Sudoku: a plain 9x9 as 81 characters
//!
//! A "plain" Sudoku has only the usual rules: each row, column and box holds every digit once. The
//! "givens" are the digits that a puzzle starts with. The functions in this section take the 81
//! cells row by row.

use super::diagnostic::{gridsolve_diagnostic, reporting};
use super::rows::{Rows, non_null, write_optional};
use super::status::*;
use super::sudoku_options::{gridsolve_sudoku_options, solving_options};
use crate::matrix::{Location, OutputMatrix};
use crate::sudoku::batch::{BatchEntry, solve_entries};
use crate::sudoku::classic::{CellType, Puzzle};
use crate::sudoku::{self, Grid, Outcome};
use crate::{Error, Shape, problems};
use std::ffi::c_char;

/// Writes the count and, if there is one, the solution. Returns the puzzle's status as a result.
///
/// # Safety
/// `solution` must be null or have room for 81 bytes. `count` must be null or writable.
#[inline]
unsafe fn write_outcome(
    outcome: &Outcome<[u8; 81]>,
    solution: *mut c_char,
    count: *mut u64,
) -> Checked<()> {
    // SAFETY: this function requires that both pointers are null or writable.
    unsafe {
        write_optional(count, outcome.count);
        write_optional(solution.cast(), outcome.solution?);
    }
    Ok(())
}

/// Solves a 9x9 puzzle. It writes 81 characters to `solution`, and the number of solutions, up to
/// `limit`, to `count`. Use a limit of 1 just to solve, or 2 to learn whether the solution is
/// unique. You get any one solution, unless the options ask for the smallest. If the budget or the
/// cancel flag stops the search, `count` is the number of solutions found so far.
///
/// Constraints: puzzle is 81 characters, '1' to '9' with '.' or '0' for a blank, and needs no NUL
/// after them; limit >= 1; solution may be the same array as puzzle; solution, count and options
/// may be NULL.
/// Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: a search, usually under 100 microseconds, plus at most 0.1 microseconds for each
/// solution counted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve(
    puzzle: *const c_char,
    limit: u64,
    solution: *mut c_char,
    count: *mut u64,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    guard(|| {
        non_null(puzzle)?;
        // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires. The solution may
        // overlap the puzzle, which is no longer borrowed when the solution is written.
        unsafe {
            let options = &solving_options(options)?;
            let outcome = Puzzle::of_text(&*puzzle.cast()).solve(limit, options, |found| {
                if !solution.is_null() {
                    let rows = Location::strided(solution.cast(), 1, Shape::dense(9, 9));
                    found.write(OutputMatrix::at(rows), CellType::Text);
                }
            });
            write_optional(count, outcome.count);
            Ok(outcome.solution?)
        }
    })
}

/// The arrays that were passed to `gridsolve_sudoku_solve_batch`. All except `puzzles` may be null.
struct Batch {
    puzzles: *const c_char,
    solutions: *mut c_char,
    stride: usize,
    counts: *mut u64,
    statuses: *mut gridsolve_status,
}

// SAFETY: each index is handed to one thread, and different indices share no byte.
unsafe impl Sync for Batch {}

impl BatchEntry for (&Batch, usize) {
    #[inline]
    fn puzzle(&self) -> &[u8; 81] {
        // SAFETY: the index is within the batch. `finish` cannot write while this borrow lasts.
        unsafe { &*self.0.puzzles.add(self.1 * self.0.stride).cast() }
    }

    #[inline]
    fn finish(self, outcome: &Outcome<[u8; 81]>) {
        fn element<T>(array: *mut T, index: usize) -> *mut T {
            if array.is_null() { array } else { array.wrapping_add(index) }
        }
        let (batch, index) = self;
        // SAFETY: the index is within the batch, and no other entry has the same index.
        unsafe {
            let written = write_outcome(
                outcome,
                element(batch.solutions, index * batch.stride),
                element(batch.counts, index),
            );
            write_optional(
                element(batch.statuses, index),
                written.map_or_else(|refusal| refusal.0, |()| GRIDSOLVE_OK),
            );
        }
    }
}

/// Solves n puzzles as gridsolve_sudoku_solve does, but several times faster than n calls. Puzzle i
/// and solution i start i * stride bytes into their buffers, so you can pass the lines of a file
/// without copying them.
///
/// Constraints: stride >= 81; limit >= 1; solutions is the same array as puzzles, or does not
/// overlap it; solutions, counts, statuses and options may be NULL.
/// Statuses: OK if the arguments are valid. Each puzzle's own status goes to `statuses`, and may be
/// BUDGET_SPENT or CANCELLED. An invalid puzzle gets a count of 0, and the other puzzles are still
/// solved.
/// Complexity: n searches, with at most 700 KiB of memory for each thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve_batch(
    puzzles: *const c_char,
    n: usize,
    stride: usize,
    limit: u64,
    solutions: *mut c_char,
    counts: *mut u64,
    statuses: *mut gridsolve_status,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    guard(|| {
        Rows::new(puzzles, n, 81, stride)?;
        // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
        let options = unsafe { solving_options(options) }?;
        let batch = &Batch { puzzles, solutions, stride, counts, statuses };
        Ok(solve_entries(n, limit, &options, |len| {
            (0..n)
                .step_by(len)
                .map(move |start| (start..n.min(start + len)).map(move |index| (batch, index)))
        })?)
    })
}

/// Reads `puzzle`, transforms it with `transform`, and writes it to `result` with `.` for a blank.
///
/// # Safety
/// Each pointer must be null, or point to 81 characters.
unsafe fn rearrange(
    puzzle: *const c_char,
    result: *mut c_char,
    transform: &dyn Fn(&Grid) -> Result<Grid, Error>,
) -> Checked<()> {
    non_null(puzzle)?;
    non_null(result)?;
    // SAFETY: neither pointer is null, so each has 81 characters. They may overlap, because the
    // puzzle is no longer borrowed when the result is written.
    unsafe {
        let grid = transform(&Grid::from_text(&*puzzle.cast())?)?;
        let text = std::array::from_fn(|cell| b".123456789"[usize::from(grid.cells()[cell])]);
        result.cast::<[u8; 81]>().write(text);
    }
    Ok(())
}

/// Writes the canonical form of a 9x9 puzzle to `result`. Equivalent puzzles get the same form.
///
/// Two puzzles are equivalent if these changes turn one into the other: renaming the digits,
/// transposing the grid, reordering the bands (rows of boxes) or the stacks (columns of boxes), and
/// reordering the rows in a band or the columns in a stack. The canonical form is the
/// lexicographically smallest equivalent, with '.' for a blank, which sorts before '1'.
///
/// Constraints: puzzle and result are 81 characters without a NUL, and may be the same array.
/// Statuses: OK, BAD_CELL.
/// Complexity: microseconds for a typical puzzle, and at most milliseconds for any grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_canonical(
    puzzle: *const c_char,
    result: *mut c_char,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe { rearrange(puzzle, result, &sudoku::canonical) })
}

/// Writes to `result` a random puzzle that is equivalent to `puzzle`, as gridsolve_sudoku_canonical
/// defines that. The same seed gives the same result in later releases.
///
/// Constraints: as for gridsolve_sudoku_canonical.
/// Statuses: OK, BAD_CELL.
/// Complexity: O(1).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_shuffle(
    puzzle: *const c_char,
    seed: u64,
    result: *mut c_char,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe { rearrange(puzzle, result, &|puzzle| sudoku::shuffle(puzzle, seed)) })
}

/// Finds the first 9x9 puzzle in `text`, and writes it to `puzzle` as 81 characters, with '.' for a
/// blank and no NUL. It accepts every format that the gridsolve-sudoku program reads without
/// --judge, such as one line, a drawn grid, CSV or JSON.
///
/// `consumed` receives the number of bytes up to the end of the puzzle's last line, or up to the
/// end of its JSON value. To get the next puzzle of a UTF-8 text, call again at text + consumed.
/// That call does not see a table's header row, so only one column of the table may hold puzzles
/// with blanks.
///
/// Constraints: text is length bytes and needs no NUL; consumed and error may be NULL.
/// Statuses: OK; BAD_TEXT, also if the text has no puzzle; NO_SOLUTION or SEVERAL_SOLUTIONS if the
/// text has the line "no solution" or "several solutions" in place of a puzzle. In that case
/// `consumed` is set too.
/// Complexity: O(consumed). In a table or in JSON, the call also reads the next few records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_parse(
    text: *const c_char,
    length: usize,
    puzzle: *mut c_char,
    consumed: *mut usize,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires. The text is no
    // longer borrowed when the puzzle is written.
    unsafe {
        reporting(error, || {
            non_null(puzzle)?;
            let text =
                Rows::new(text.cast::<u8>(), 1, length, length)?.iter().next().unwrap_or_default();
            let (first, len) = match problems::sudoku::parse_first(text) {
                Ok(parsed) => parsed,
                Err(failure) => return Ok(Err(failure)),
            };
            write_optional(consumed, len);
            puzzle.cast::<[u8; 81]>().write(first?);
            Ok(Ok(()))
        })
    }
}
