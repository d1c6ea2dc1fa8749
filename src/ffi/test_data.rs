//! Test data: generating, validating, checking and shrinking
//!
//! These functions help you to make tests for a problem and to test a solution. A "test" is one
//! input file, which holds one or more cases. The "statement" is the problem statement of the judge
//! that the options choose. The parameter `problem` is one of the next three constants.

use super::call::{Call, stream_call};
use super::diagnostic::{gridsolve_diagnostic, reporting};
use super::ends::{Endpoint, Opened, Use};
use super::file::Extent;
use super::options::nonzero;
use super::run_options::{gridsolve_run_options, out_of_range};
use super::status::*;
use crate::kit::{Leniency, Recipe, Shrinker, Suite, Whitespace};
use crate::problems::{ProblemEntry, minesweeper, parity, sudoku};
use crate::stream::Result;
use libc::FILE;
use std::ffi::{c_char, c_void};

pub const GRIDSOLVE_PROBLEM_MINESWEEPER: i32 = 1;
pub const GRIDSOLVE_PROBLEM_SUDOKU: i32 = 2;
pub const GRIDSOLVE_PROBLEM_PARITY: i32 = 3;

/// Works like [`stream_call`], for a function whose first argument is a `GRIDSOLVE_PROBLEM_`
/// constant.
///
/// # Safety
/// The pointers must be valid, as `gridsolve.h` requires of a C caller.
unsafe fn problem_call(
    problem: i32,
    streams: [Option<(*mut FILE, Use)>; 3],
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
    body: impl FnOnce(&ProblemEntry, &Call) -> Result<()>,
) -> gridsolve_status {
    // SAFETY: this function requires valid pointers, as `reporting` and `stream_call` do.
    unsafe {
        let problem = match problem {
            GRIDSOLVE_PROBLEM_MINESWEEPER => &minesweeper::ENTRY,
            GRIDSOLVE_PROBLEM_SUDOKU => &sudoku::ENTRY,
            GRIDSOLVE_PROBLEM_PARITY => &parity::ENTRY,
            _ => return reporting(error, || Err(Refusal(GRIDSOLVE_BAD_ARGUMENT))),
        };
        stream_call(streams, options, error, |call| body(problem, call))
    }
}

/// Writes the input of one test to `output`, in the judge's format. By default the test has one
/// case of every kind that the option `suite` includes. The same options give the same bytes on
/// every CPU, and in later releases unless the changelog says otherwise.
///
/// Constraints: problem is a GRIDSOLVE_PROBLEM_ constant; options and error may be NULL.
/// Statuses: OK, IO_ERROR; BUDGET_SPENT as for gridsolve_sudoku_generate.
/// Complexity: O(output). For Sudoku, that of gridsolve_sudoku_generate for each case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_generate(
    problem: i32,
    output: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    let streams = [None, Some((output, Use::Write)), None];
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe {
        problem_call(problem, streams, options, error, |problem, call| {
            let Call { setup, options, .. } = *call;
            problem.with(call.setup_for_tests(), &|| options.sudoku_generate(), |problem| {
                problem.generate(&options.recipe()?, call.output.output(setup.cancel)?.sink())
            })
        })
    }
}

/// The value of the option `density` that means 0 percent. The value 0 selects the default.
pub const GRIDSOLVE_DENSITY_NONE: i32 = -1;

/// The value of the option `suite` that selects the library's highest suite, which is 2.
pub const GRIDSOLVE_SUITE_LATEST: i32 = -1;

/// Reads `input` to its end, and checks that it follows the judge's statement exactly. The check
/// covers the bounds, the characters, all whitespace and the line that ends the input. If the
/// statement promises that each Sudoku has one solution, that is checked too.
///
/// Limits that are set in the options replace those of the statement. If the options give Sudoku
/// rules, the input must have one Sudoku on each line, as gridsolve_generate writes it.
///
/// Constraints: problem is a GRIDSOLVE_PROBLEM_ constant; options and error may be NULL.
/// Statuses: OK, INVALID_INPUT, IO_ERROR.
/// Complexity: O(input), and a search for each Sudoku.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_validate(
    problem: i32,
    input: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    let streams = [Some((input, Use::Read)), None, None];
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe {
        problem_call(problem, streams, options, error, |problem, call| {
            call.with_statement(problem, |problem| {
                problem.validate(call.input.input(Extent::All, call.setup.cancel)?.source())
            })
        })
    }
}

/// Checks that `output`, which a program printed, is a correct answer to `input`. Unless `answer`
/// is NULL, checks that reference answer too. Any valid solution of a Sudoku is accepted if the
/// judge accepts any, or if the input is a puzzle collection (a file that is not in a judge's
/// format).
///
/// The output is read as plain bytes: other encodings, and Unicode characters that only look like
/// the right ones, are wrong. It may start with a UTF-8 byte order mark, unless the whitespace must
/// be exact.
///
/// `error` names the first wrong case and cell, and quotes the expected line and the line found.
/// Its line and column refer to `input` for INVALID_INPUT, to `answer` for INVALID_ANSWER, and to
/// `output` for WRONG_ANSWER and PRESENTATION_ERROR.
///
/// Constraints: problem is a GRIDSOLVE_PROBLEM_ constant; answer, options and error may be NULL.
/// Statuses: OK, WRONG_ANSWER, PRESENTATION_ERROR, INVALID_INPUT, INVALID_ANSWER, IO_ERROR.
/// Complexity: that of solving the input, plus O(output).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_check(
    problem: i32,
    input: *mut FILE,
    output: *mut FILE,
    answer: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    let streams = [(input, Use::Read), (output, Use::Read), (answer, Use::ReadIfGiven)].map(Some);
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe {
        problem_call(problem, streams, options, error, |problem, call| {
            let Call { setup, options, .. } = *call;
            let whitespace = options.whitespace()?;
            let leniency =
                Leniency { whitespace, skips_byte_order_mark: true, ..Leniency::default() };
            problem.with(setup, &|| options.sudoku_check(), |problem| {
                let open = |end: Endpoint| end.input(Extent::All, setup.cancel);
                let mut input = open(call.input)?;
                let mut output = open(call.output)?;
                let mut answer = call.answer.is_given().then(|| open(call.answer)).transpose()?;
                let answer = answer.as_mut().map(Opened::source);
                problem.judge_output(leniency, input.source(), output.source(), answer)
            })
        })
    }
}

/// Whitespace: compare it as the chosen judge does.
pub const GRIDSOLVE_WHITESPACE_DEFAULT: i32 = 0;
/// Whitespace: every byte must match, including any CR and the last newline.
pub const GRIDSOLVE_WHITESPACE_EXACT: i32 = 1;
/// Whitespace: ignore it at the end of a line, and ignore blank lines at the end of the output.
pub const GRIDSOLVE_WHITESPACE_LINE_ENDS: i32 = 2;
/// Whitespace: compare only the words, and allow any whitespace between them.
pub const GRIDSOLVE_WHITESPACE_TOKENS: i32 = 3;

/// Your function that tries a test for gridsolve_shrink. It returns nonzero if the solution that
/// you are testing still fails on this input. `text` has `length` bytes and then a NUL, and is
/// valid only until your function returns.
pub type gridsolve_failure_callback =
    Option<unsafe extern "C" fn(text: *const c_char, length: usize, user: *mut c_void) -> i32>;

/// Reads a failing test from `input`, makes it smaller while it still fails, and writes the result
/// to `output`. The call removes cases, rows, columns, mines, ones or givens, until removing any
/// single one would make the test pass.
///
/// `still_fails` is first called with the whole input, rewritten in the statement's layout. If that
/// test does not fail, the status is BAD_ARGUMENT. If the input follows the statement and the
/// options' limits, so does every text that `still_fails` receives. On CANCELLED, `output` receives
/// the smallest failing test found so far, if there is one.
///
/// Constraints: problem is a GRIDSOLVE_PROBLEM_ constant; input has at most 16,777,216 cells and
/// 262,144 cases; user, options and error may be NULL.
/// Statuses: OK, INVALID_INPUT, IO_ERROR.
/// Complexity: a few calls of still_fails for each part of the test that remains, times log(input).
/// The memory is O(input).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_shrink(
    problem: i32,
    input: *mut FILE,
    output: *mut FILE,
    still_fails: gridsolve_failure_callback,
    user: *mut c_void,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    let streams = [Some((input, Use::Read)), Some((output, Use::Write)), None];
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires. The shrinker puts a
    // NUL after each text, as the callback expects.
    unsafe {
        let Some(still_fails) = still_fails else {
            return reporting(error, || Err(Refusal(GRIDSOLVE_NULL_POINTER)));
        };
        problem_call(problem, streams, options, error, |problem, call| {
            let cancel = call.setup.cancel;
            let still_fails = &mut |_: &_, text: &[u8]| {
                Ok(still_fails(text.as_ptr().cast(), text.len(), user) != 0)
            };
            call.with_statement(problem, |problem| {
                let mut input = call.input.input(Extent::ToTerminator, cancel)?;
                let mut output = call.output.output(cancel)?;
                let shrinker =
                    Shrinker { still_fails, output: output.sink(), must_stay_quick: false };
                problem.shrink(input.source(), shrinker, &mut |warning| call.options.warn(warning))
            })
        })
    }
}

impl gridsolve_run_options {
    pub(super) fn suite(&self) -> Result<Option<Suite>> {
        match self.suite {
            0 => Ok(None),
            1 => Ok(Some(Suite::Ordinary)),
            2 | GRIDSOLVE_SUITE_LATEST => Ok(Some(Suite::Full)),
            _ => Err(out_of_range("suite")),
        }
    }

    fn recipe(&self) -> Result<Recipe> {
        Ok(Recipe {
            suite: self.suite()?,
            seed: self.seed,
            cases: nonzero(self.cases),
            density: match self.density {
                GRIDSOLVE_DENSITY_NONE => Some(0),
                percent @ 0..=100 => nonzero(percent as usize),
                _ => return Err(out_of_range("density")),
            },
            is_for_stress: false,
        })
    }

    fn whitespace(&self) -> Result<Option<Whitespace>> {
        Ok(match self.whitespace {
            GRIDSOLVE_WHITESPACE_DEFAULT => None,
            GRIDSOLVE_WHITESPACE_EXACT => Some(Whitespace::Exact),
            GRIDSOLVE_WHITESPACE_LINE_ENDS => Some(Whitespace::LineEnds),
            GRIDSOLVE_WHITESPACE_TOKENS => Some(Whitespace::Tokens),
            _ => return Err(out_of_range("whitespace")),
        })
    }
}
