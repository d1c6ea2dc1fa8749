//! Stress tests of your own function
//!
//! These functions call your solver on generated cases, and report the smallest that it gets wrong.

use super::call::{Call, stream_call};
use super::diagnostic::{gridsolve_diagnostic, reporting};
use super::ends::Use;
use super::options::nonzero;
use super::parity::gridsolve_parity_result;
use super::run_options::gridsolve_run_options;
use super::status::*;
use crate::Shape;
use crate::kit::stress::{Caller, Harness, Schedule};
use crate::kit::{Problem, Surrounded};
use crate::problems::minesweeper::Minesweeper;
use crate::problems::parity::Parity;
use crate::problems::sudoku::{Claim, Sudoku};
use crate::stream::Result;
use libc::FILE;
use std::ffi::{c_char, c_void};

/// Your Minesweeper function. It must replace each safe cell with the digit that counts the mines
/// around it, as gridsolve_minesweeper_annotate does.
pub type gridsolve_minesweeper_callback = Option<
    unsafe extern "C-unwind" fn(
        field: *mut c_char,
        rows: usize,
        cols: usize,
        stride: usize,
        user: *mut c_void,
    ),
>;

/// Tests your function as the stress subcommand tests a program. The function gets every kind of case
/// in the suite, starting with small and ordinary ones. Its results are judged as by gridsolve_check,
/// and the first input that it fails is shrunk. The options give the judge, seed, runs, suite, limits
/// and rules.
///
/// If every run passes, report gets one line that says so. Otherwise it gets the kind of case, the
/// shrunk input, the expected output, the function's output and the verdict.
///
/// The cells lie inside a margin, so the stride is always more than the length of a row. A write up
/// to two rows or columns outside the cells is a failure. In every other run the margin holds mines,
/// so a read outside the cells gives a wrong count.
///
/// Set the option isolate to 1, so that a crash or a hang becomes a verdict too. Otherwise the
/// function runs in your process: a crash ends your program, and a hang never returns. If the function
/// calls exit there, your program ends with status 1.
///
/// Constraints: sizes up to 8,192; user, report, options and error may be NULL.
/// Statuses: OK; WRONG_ANSWER for any verdict, with the report's last line in error; IO_ERROR.
/// Complexity: O(the cells of all runs), and that of gridsolve_shrink after a failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_minesweeper_stress(
    function: gridsolve_minesweeper_callback,
    user: *mut c_void,
    report: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the C caller promises that the pointers are null or valid. The function gets exactly the
    // cells that its arguments describe.
    unsafe {
        stress_call(function, report, options, error, |function, call| {
            let annotate = &mut |field: &mut Surrounded<u8>| {
                let Shape { rows, cols, stride } = field.shape;
                function(first_cell(field).cast(), rows, cols, stride, user)
            };
            let problem = &Minesweeper::new(call.setup_for_tests())?;
            stress(
                problem,
                &mut |trial| problem.call(annotate, trial),
                Minesweeper::STRAY_READ,
                call,
            )
        })
    }
}

/// Your parity function. It must fill in result, as gridsolve_parity_check_i32 does.
pub type gridsolve_parity_callback = Option<
    unsafe extern "C-unwind" fn(
        cells: *const i32,
        rows: usize,
        cols: usize,
        stride: usize,
        result: *mut gridsolve_parity_result,
        user: *mut c_void,
    ),
>;

/// Tests your parity function, in the same way as gridsolve_minesweeper_stress. In every other run the
/// margin holds ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_parity_stress(
    function: gridsolve_parity_callback,
    user: *mut c_void,
    report: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the C caller promises that the pointers are null or valid. The function gets exactly the
    // cells that its arguments describe.
    unsafe {
        stress_call(function, report, options, error, |function, call| {
            let check = &mut |matrix: &mut Surrounded<i32>| {
                let Shape { rows, cols, stride } = matrix.shape;
                let mut result = gridsolve_parity_result::UNSET;
                function(first_cell(matrix), rows, cols, stride, &mut result, user);
                result.to_verdict()
            };
            let problem = &Parity::new(call.setup_for_tests())?;
            stress(problem, &mut |trial| problem.call(check, trial), Parity::STRAY_READ, call)
        })
    }
}

/// Your Sudoku function. It must solve the grid in place and return GRIDSOLVE_OK. If the puzzle has no
/// solution, it returns GRIDSOLVE_NO_SOLUTION or GRIDSOLVE_CONFLICT. A judge such as hdu4069 has a
/// special answer for a puzzle with several solutions, and wants GRIDSOLVE_SEVERAL_SOLUTIONS for it.
/// Other judges treat that status as GRIDSOLVE_OK.
/// regions[row * side + column] is the number of a cell's box or region, from 0.
pub type gridsolve_sudoku_callback = Option<
    unsafe extern "C-unwind" fn(
        grid: *mut i32,
        side: usize,
        stride: usize,
        regions: *const u8,
        user: *mut c_void,
    ) -> gridsolve_status,
>;

/// Tests your Sudoku function, in the same way as gridsolve_minesweeper_stress. If the judge accepts
/// any valid solution, so does this test.
/// By default each puzzle is 9x9 and has one solution. If the option suite is 2, the last run
/// also has two puzzles on which a plain backtracking solver needs several seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_stress(
    function: gridsolve_sudoku_callback,
    user: *mut c_void,
    report: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
) -> gridsolve_status {
    // SAFETY: the C caller promises that the pointers are null or valid. The function gets exactly the
    // cells that its arguments describe.
    unsafe {
        stress_call(function, report, options, error, |function, call| {
            let solve = &mut |grid: &mut Surrounded<i32>, regions: &[u8]| {
                let Shape { rows: side, stride, .. } = grid.shape;
                match function(first_cell(grid), side, stride, regions.as_ptr(), user) {
                    GRIDSOLVE_OK => Claim::Solved,
                    GRIDSOLVE_NO_SOLUTION | GRIDSOLVE_CONFLICT => Claim::NoSolution,
                    GRIDSOLVE_SEVERAL_SOLUTIONS => Claim::SeveralSolutions,
                    other => Claim::Other(other),
                }
            };
            let problem = &Sudoku::new(call.setup_for_tests(), call.options.sudoku_statement()?)?;
            stress(problem, &mut |trial| problem.call(solve, trial), Sudoku::STRAY_READ, call)
        })
    }
}

/// Returns a pointer to the first cell. It is derived from the whole buffer, so a function that writes
/// to the margin causes no undefined behaviour.
fn first_cell<T>(matrix: &mut Surrounded<T>) -> *mut T {
    matrix.elements.as_mut_ptr().wrapping_add(matrix.first)
}

/// Checks the arguments of a stress test as [`stream_call`] does, refuses a null `function`, and runs
/// `body`.
///
/// # Safety
/// The pointers are null or valid, as the C header requires.
unsafe fn stress_call<Function>(
    function: Option<Function>,
    report: *mut FILE,
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
    body: impl FnOnce(Function, &Call) -> Result<()>,
) -> gridsolve_status {
    let streams = [None, Some((report, Use::WriteIfGiven)), None];
    // SAFETY: the caller promises that the pointers are null or valid.
    unsafe {
        let Some(function) = function else {
            return reporting(error, || Err(Refusal(GRIDSOLVE_NULL_POINTER)));
        };
        stream_call(streams, options, error, |call| body(function, call))
    }
}

/// # Safety
/// The report's stream, if there is one, stays open during the call.
unsafe fn stress(
    problem: &dyn Problem,
    caller: &mut Caller,
    stray_read_hint: &'static str,
    call: &Call,
) -> Result<()> {
    let options = call.options;
    let runs = nonzero(options.runs.into()).unwrap_or(Schedule::USUAL_RUNS);
    let schedule = Schedule { suite: options.suite()?, seed: options.seed, runs };
    let harness =
        Harness { problem, schedule, is_isolated: options.is_isolated()?, stray_read_hint };
    if !call.output.is_given() {
        return harness.run(caller, &mut std::io::sink());
    }
    // SAFETY: the caller promises that the stream stays open.
    let mut report = unsafe { call.output.output(call.setup.cancel) }?;
    harness.run(caller, report.sink())
}
