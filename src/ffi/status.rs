//! Statuses
//!
//! Each exported function turns its result into one, inside the panic guard.

use crate::Error;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// 0: done. Positive: the answer is "no". Negative: no answer was reached.
pub type gridsolve_status = i32;

pub const GRIDSOLVE_OK: gridsolve_status = 0;
pub const GRIDSOLVE_NO_SOLUTION: gridsolve_status = 1;
/// Two cells of a unit, such as a row, hold the same digit. gridsolve_sudoku_verify names them.
pub const GRIDSOLVE_CONFLICT: gridsolve_status = 2;
/// The puzzle has several solutions where exactly one is needed.
pub const GRIDSOLVE_SEVERAL_SOLUTIONS: gridsolve_status = 3;
/// An output or a filled grid is wrong.
pub const GRIDSOLVE_WRONG_ANSWER: gridsolve_status = 4;
/// An output is right but for its whitespace.
pub const GRIDSOLVE_PRESENTATION_ERROR: gridsolve_status = 5;
/// A test's input departs from the statement.
pub const GRIDSOLVE_INVALID_INPUT: gridsolve_status = 6;
/// A test's reference answer is wrong.
pub const GRIDSOLVE_INVALID_ANSWER: gridsolve_status = 7;
pub const GRIDSOLVE_NULL_POINTER: gridsolve_status = -1;
/// A stride below the row's length, a limit of 0, an unknown choice, a misaligned pointer, a
/// struct_size of 0.
pub const GRIDSOLVE_BAD_ARGUMENT: gridsolve_status = -2;
/// A buffer would span more than PTRDIFF_MAX bytes.
pub const GRIDSOLVE_TOO_LARGE: gridsolve_status = -3;
/// A Sudoku cell is out of range, or a text has a character that is no cell.
pub const GRIDSOLVE_BAD_CELL: gridsolve_status = -4;
/// Text is cut off, past a limit, or not in the format.
pub const GRIDSOLVE_BAD_TEXT: gridsolve_status = -5;
/// A read or a write failed.
pub const GRIDSOLVE_IO_ERROR: gridsolve_status = -6;
pub const GRIDSOLVE_NO_MEMORY: gridsolve_status = -7;
/// The search was stopped by its budget, so there may be more solutions than it counted.
pub const GRIDSOLVE_BUDGET_SPENT: gridsolve_status = -8;
/// The cancel flag was set.
pub const GRIDSOLVE_CANCELLED: gridsolve_status = -9;
/// A bug in gridsolve.
pub const GRIDSOLVE_INTERNAL_ERROR: gridsolve_status = -10;
/// A gridsolve_sudoku_rules describes no Sudoku.
pub const GRIDSOLVE_BAD_RULES: gridsolve_status = -11;

/// Any status but `GRIDSOLVE_OK`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Refusal(pub gridsolve_status);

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

/// Runs the body of an exported function. No panic gets past it.
#[inline]
pub(super) fn guard(body: impl FnOnce() -> Checked<()>) -> gridsolve_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => GRIDSOLVE_OK,
        Ok(Err(Refusal(status))) => status,
        Err(_) => GRIDSOLVE_INTERNAL_ERROR,
    }
}

/// A static description of any status, known or not. O(1).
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
        GRIDSOLVE_INVALID_INPUT => c"the input departs from the statement",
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
        GRIDSOLVE_BAD_RULES => c"the rules describe no Sudoku",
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
    fn so_does_a_panic_on_a_helper_thread() {
        let caller = std::thread::current().id();
        let status = guard(|| {
            with_helpers(1, &|| assert_eq!(std::thread::current().id(), caller));
            Ok(())
        });
        assert_eq!(status, GRIDSOLVE_INTERNAL_ERROR);
    }
}
