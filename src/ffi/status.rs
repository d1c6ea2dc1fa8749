//! Statuses
//!
//! The list after "Statuses:" in a function's comment leaves out the prefix GRIDSOLVE_.

use crate::Error;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result of a call: 0 for success, positive for the answer "no", negative for an error.
pub type gridsolve_status = i32;

pub const GRIDSOLVE_OK: gridsolve_status = 0;
pub const GRIDSOLVE_NO_SOLUTION: gridsolve_status = 1;
/// A Sudoku has a digit twice in a row, column or box. gridsolve_sudoku_verify finds the cells.
pub const GRIDSOLVE_CONFLICT: gridsolve_status = 2;
/// The puzzle has several solutions where exactly one is needed.
pub const GRIDSOLVE_SEVERAL_SOLUTIONS: gridsolve_status = 3;
/// A program's output or a filled Sudoku grid is wrong.
pub const GRIDSOLVE_WRONG_ANSWER: gridsolve_status = 4;
/// A program's output is right except for its whitespace.
pub const GRIDSOLVE_PRESENTATION_ERROR: gridsolve_status = 5;
/// A test's input does not follow the problem statement.
pub const GRIDSOLVE_INVALID_INPUT: gridsolve_status = 6;
/// A test's reference answer is wrong.
pub const GRIDSOLVE_INVALID_ANSWER: gridsolve_status = 7;
pub const GRIDSOLVE_NULL_POINTER: gridsolve_status = -1;
/// An argument is invalid. Examples are a stride smaller than a row, a limit of 0, an unknown
/// constant, a misaligned pointer and a struct_size of 0.
pub const GRIDSOLVE_BAD_ARGUMENT: gridsolve_status = -2;
/// A buffer would span more than PTRDIFF_MAX bytes.
pub const GRIDSOLVE_TOO_LARGE: gridsolve_status = -3;
/// A Sudoku cell is out of range, or a text has a character that is not a valid cell.
pub const GRIDSOLVE_BAD_CELL: gridsolve_status = -4;
/// The input text ends too early, exceeds a limit, or is not in the expected format.
pub const GRIDSOLVE_BAD_TEXT: gridsolve_status = -5;
/// A read or a write failed.
pub const GRIDSOLVE_IO_ERROR: gridsolve_status = -6;
pub const GRIDSOLVE_NO_MEMORY: gridsolve_status = -7;
/// The search used up the options' budget of guesses. There may be solutions that it missed.
pub const GRIDSOLVE_BUDGET_SPENT: gridsolve_status = -8;
/// The cancel flag was set.
pub const GRIDSOLVE_CANCELLED: gridsolve_status = -9;
/// The call hit a bug in gridsolve.
pub const GRIDSOLVE_INTERNAL_ERROR: gridsolve_status = -10;
/// The gridsolve_sudoku_rules or the side in the options do not describe a valid Sudoku.
pub const GRIDSOLVE_BAD_RULES: gridsolve_status = -11;

/// A status other than `GRIDSOLVE_OK`, as a Rust error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Refusal(pub gridsolve_status);

/// The result of a step that can end an exported function early with a status.
pub(super) type Checked<T> = Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::NoSolution => GRIDSOLVE_NO_SOLUTION,
            Error::Conflict(..) => GRIDSOLVE_CONFLICT,
            Error::SeveralSolutions => GRIDSOLVE_SEVERAL_SOLUTIONS,
            Error::WrongCell(_) => GRIDSOLVE_WRONG_ANSWER,
            Error::BadArgument => GRIDSOLVE_BAD_ARGUMENT,
            Error::BadCell => GRIDSOLVE_BAD_CELL,
            Error::NoMemory => GRIDSOLVE_NO_MEMORY,
            Error::BudgetSpent => GRIDSOLVE_BUDGET_SPENT,
            Error::Cancelled => GRIDSOLVE_CANCELLED,
        })
    }
}

/// Runs the body of an exported function, and turns its result into a status. A panic must not
/// unwind into C, so it is caught and becomes `GRIDSOLVE_INTERNAL_ERROR`.
#[inline]
pub(super) fn guard(body: impl FnOnce() -> Checked<()>) -> gridsolve_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => GRIDSOLVE_OK,
        Ok(Err(Refusal(status))) => status,
        Err(_) => GRIDSOLVE_INTERNAL_ERROR,
    }
}

/// Returns a static string that describes a status, even an unknown one. It takes O(1) time.
#[unsafe(no_mangle)]
pub extern "C" fn gridsolve_status_message(status: gridsolve_status) -> *const c_char {
    message(status).as_ptr()
}

pub(super) fn message(status: gridsolve_status) -> &'static std::ffi::CStr {
    match status {
        GRIDSOLVE_OK => c"ok",
        GRIDSOLVE_NO_SOLUTION => c"the puzzle has no solution",
        GRIDSOLVE_CONFLICT => c"two cells of a row, column or box hold the same digit",
        GRIDSOLVE_SEVERAL_SOLUTIONS => c"the puzzle has more than one solution",
        GRIDSOLVE_WRONG_ANSWER => c"wrong answer",
        GRIDSOLVE_PRESENTATION_ERROR => c"presentation error",
        GRIDSOLVE_INVALID_INPUT => c"the input does not follow the problem statement",
        GRIDSOLVE_INVALID_ANSWER => c"the reference answer is wrong",
        GRIDSOLVE_NULL_POINTER => c"a required pointer is NULL",
        GRIDSOLVE_BAD_ARGUMENT => c"an argument or option is out of range",
        GRIDSOLVE_TOO_LARGE => c"a buffer would span more than PTRDIFF_MAX bytes",
        GRIDSOLVE_BAD_CELL => c"a cell is out of range",
        GRIDSOLVE_BAD_TEXT => c"the text cannot be read",
        GRIDSOLVE_IO_ERROR => c"a read or write failed",
        GRIDSOLVE_NO_MEMORY => c"out of memory",
        GRIDSOLVE_BUDGET_SPENT => c"the work budget is spent",
        GRIDSOLVE_CANCELLED => c"the work was cancelled",
        GRIDSOLVE_INTERNAL_ERROR => c"internal error in gridsolve",
        GRIDSOLVE_BAD_RULES => c"the rules do not describe a valid Sudoku",
        _ => c"unknown status",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::os::with_helpers;

    #[test]
    fn a_panic_comes_back_as_a_status() {
        assert_eq!(guard(|| panic!("on purpose")), GRIDSOLVE_INTERNAL_ERROR);
    }

    #[test]
    fn a_panic_on_a_helper_thread_comes_back_as_a_status() {
        let caller = std::thread::current().id();
        let status = guard(|| {
            with_helpers(1, &|| assert_eq!(std::thread::current().id(), caller));
            Ok(())
        });
        assert_eq!(status, GRIDSOLVE_INTERNAL_ERROR);
    }
}
