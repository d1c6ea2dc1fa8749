//! Streams: each program as a function
//!
//! These functions do the work of the three command-line programs. A "judge" is an online judge's
//! version of a problem, such as "uva10189": its input format, output format and limits. The
//! options choose the judge.
//!
//! These rules apply to every function that takes a FILE:
//!
//! - In C++, do not pass stdin after sync_with_stdio(false) and a read such as `cin >> t`. cin has
//!   then taken the input into its own buffer, so gridsolve_parity_run(stdin, ...) sees none of
//!   that input. Call gridsolve::run_parity(cin, cout) or a similar function of gridsolve.hpp
//!   instead.
//! - The FILE must come from the same C runtime as the library. On Windows, your program may use a
//!   different runtime. In place of any FILE, you may pass NULL and put a gridsolve_stream in the
//!   options.
//! - A FILE is read and written as bytes. A wide-oriented FILE gives GRIDSOLVE_IO_ERROR.
//! - If a FILE is non-blocking, the call waits until the FILE is ready.
//! - A read that is interrupted by a signal is retried. A blocking write that is interrupted fails,
//!   because stdio may have dropped bytes.
//! - The library changes no signal handler. As with fwrite, writing to a closed pipe raises
//!   SIGPIPE. If you ignore that signal, the status is GRIDSOLVE_IO_ERROR.

use super::call::{Call, stream_call};
use super::diagnostic::gridsolve_diagnostic;
use super::ends::Use;
use super::file::Extent;
use super::run_options::gridsolve_run_options;
use super::status::*;
use crate::problems::{ProblemEntry, minesweeper, parity, sudoku};
use libc::FILE;

/// Reads the cases of `problem` from `input`, and prints their answers to `output`.
///
/// # Safety
/// The pointers must be valid, as `gridsolve.h` requires of a C caller.
unsafe fn run(
    problem: &ProblemEntry,
    input: *mut FILE,
    output: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    let streams = [Some((input, Use::Read)), Some((output, Use::Write)), None];
    // SAFETY: this function requires valid pointers, and `stream_call` checks the streams before
    // they are opened.
    unsafe {
        stream_call(streams, options, error, |call| {
            let Call { setup, options, .. } = *call;
            problem.with(setup, &|| options.sudoku_run(), |problem| {
                let mut input = call.input.input(Extent::ToTerminator, setup.cancel)?;
                let mut output = call.output.output(setup.cancel)?;
                problem.run(input.source(), output.sink(), &mut |warning| options.warn(warning))
            })
        })
    }
}

/// Does the work of the gridsolve-minesweeper program. It reads fields from `input` until the line
/// "0 0" or the end of the input, prints their answers to `output`, and flushes `output`.
///
/// You may use scanf and printf on the same streams before and after the call. Any text after the
/// line "0 0" stays in `input`. If a case has an error, the answers to the earlier cases are still
/// printed. Without glibc, input that cannot seek, such as a pipe, is slower to read.
///
/// Constraints: options and error may be NULL.
/// Statuses: OK, BAD_TEXT, IO_ERROR.
/// Complexity: O(input), with memory for a few rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_minesweeper_run(
    input: *mut FILE,
    output: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe { run(&minesweeper::ENTRY, input, output, options, error) }
}

/// Does the work of the gridsolve-sudoku program. It uses its arguments as
/// gridsolve_minesweeper_run does.
///
/// If a puzzle has no solution, and the output format has a line for that case, that line is
/// printed. The format of the judge named "original" prints nothing for such a puzzle. With any
/// other format that has no such line, the call answers the remaining puzzles and then returns
/// NO_SOLUTION.
///
/// Complexity: a search for each puzzle, in constant memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_run(
    input: *mut FILE,
    output: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe { run(&sudoku::ENTRY, input, output, options, error) }
}

/// Does the work of the gridsolve-parity program. It uses its arguments as
/// gridsolve_minesweeper_run does.
///
/// Complexity: O(input), with memory for one row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_run(
    input: *mut FILE,
    output: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe { run(&parity::ENTRY, input, output, options, error) }
}
