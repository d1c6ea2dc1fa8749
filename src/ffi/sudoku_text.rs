//! Sudoku: a plain 9x9 as 81 characters

use super::diagnostic::{gridsolve_diagnostic, reporting};
use super::rows::{Rows, non_null, write_optional};
use super::status::*;
use super::sudoku_options::{gridsolve_sudoku_options, solving_options};
use crate::matrix::{Location, Output};
use crate::sudoku::batch::{BatchEntry, solve_entries};
use crate::sudoku::classic::{CellType, Puzzle};
use crate::sudoku::{self, Grid, Outcome};
use crate::{Error, Shape, problems};
use std::ffi::c_char;

/// # Safety
/// Each pointer is null or writable.
#[inline]
unsafe fn write_outcome(
    outcome: &Outcome<[u8; 81]>,
    solution: *mut c_char,
    count: *mut u64,
) -> Checked<()> {
    // SAFETY: the caller vouches for both.
    unsafe {
        write_optional(count, outcome.count);
        write_optional(solution.cast(), outcome.solution?);
    }
    Ok(())
}

/// Counts the solutions of a 9x9 puzzle up to limit, and writes one of them as 81 characters: any
/// one, unless the options ask for the smallest. A limit of 2 tells whether a puzzle is unique.
/// After a stopped search, count is the count so far.
///
/// Constraints: puzzle is 81 characters, '1' to '9' with '.' or '0' for a blank, and needs no
/// terminator; limit >= 1; solution may be puzzle itself; the last three may be NULL.
/// Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: a search, usually under 100 microseconds, plus at most 0.1 for each solution.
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
        // SAFETY: the caller's contract. The puzzle is no longer borrowed when the solution is written.
        unsafe {
            let options = &solving_options(options)?;
            let outcome = Puzzle::of_text(&*puzzle.cast()).solve(limit, options, |found| {
                if !solution.is_null() {
                    let rows = Location::strided(solution.cast(), 1, Shape::dense(9, 9));
                    found.write(Output::at(rows), CellType::Text);
                }
            });
            write_optional(count, outcome.count);
            Ok(outcome.solution?)
        }
    })
}

/// The arrays of a batch. All but `puzzles` may be null.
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
        // SAFETY: the index is within the batch, and this entry's alone.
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

/// gridsolve_sudoku_solve for n puzzles, several times faster than n calls. Puzzle i and solution
/// i start i * stride bytes into their buffers, so the lines of a file need no copying.
///
/// Constraints: stride >= 81; limit >= 1; solutions is puzzles itself or apart from it; the last
/// four may be NULL.
/// Statuses: OK when the arguments are sound. Each puzzle gets its own in statuses, a spent budget
/// and cancellation included; a bad puzzle gets count 0, and the others are solved.
/// Complexity: n searches, with at most 700 KiB of memory a thread.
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
        // SAFETY: the caller's contract.
        let options = unsafe { solving_options(options) }?;
        let batch = &Batch { puzzles, solutions, stride, counts, statuses };
        Ok(solve_entries(n, limit, &options, |len| {
            (0..n)
                .step_by(len)
                .map(move |start| (start..n.min(start + len)).map(move |index| (batch, index)))
        })?)
    })
}

/// # Safety
/// Each pointer is null, or has 81 characters.
unsafe fn rearrange(
    puzzle: *const c_char,
    result: *mut c_char,
    arranged: &dyn Fn(&Grid) -> Result<Grid, Error>,
) -> Checked<()> {
    non_null(puzzle)?;
    non_null(result)?;
    // SAFETY: the caller vouches for both. The puzzle is no longer borrowed when the result is written.
    unsafe {
        let grid = arranged(&Grid::from_text(&*puzzle.cast())?)?;
        let text = std::array::from_fn(|cell| b".123456789"[usize::from(grid.cells()[cell])]);
        result.cast::<[u8; 81]>().write(text);
    }
    Ok(())
}

/// Writes the smallest text, with '.' before '1', that a 9x9 puzzle has under any order of bands,
/// stacks, the lines inside them and the digits, transposed or not. Equivalent puzzles get the same.
///
/// Constraints: both are 81 characters without a terminator, and may be the same array.
/// Statuses: OK, BAD_CELL.
/// Complexity: microseconds for a puzzle, and milliseconds at most for any grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_canonical(
    puzzle: *const c_char,
    result: *mut c_char,
) -> gridsolve_status {
    // SAFETY: the caller's contract.
    guard(|| unsafe { rearrange(puzzle, result, &sudoku::canonical) })
}

/// Writes a random equivalent of a 9x9 puzzle, the same for the same seed in later releases.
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
    // SAFETY: the caller's contract.
    guard(|| unsafe { rearrange(puzzle, result, &|puzzle| sudoku::shuffle(puzzle, seed)) })
}

/// Reads the first 9x9 puzzle of a text into 81 characters, with '.' for a blank and no terminator.
/// It takes every form that gridsolve-sudoku reads without --judge. consumed is the number of bytes
/// up to the end of the puzzle's last line, or in JSON of its value, where the next puzzle of a UTF-8
/// text can be parsed. That call sees no header, so only one column may have puzzles with blanks.
///
/// Constraints: text is length bytes and needs no terminator; the last two may be NULL.
/// Statuses: OK, BAD_TEXT (also when there is no puzzle); NO_SOLUTION or SEVERAL_SOLUTIONS, with
/// consumed set, for a line "no solution" or "several solutions" in a puzzle's place.
/// Complexity: O(consumed), and in a table or JSON a look at the next few records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_parse(
    text: *const c_char,
    length: usize,
    puzzle: *mut c_char,
    consumed: *mut usize,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the caller's contract. The text is no longer borrowed when the puzzle is written.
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
