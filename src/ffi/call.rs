//! What every stream function does before its own work.

use super::diagnostic::{gridsolve_diagnostic, reporting};
use super::ends::{End, Use};
use super::options::read_options;
use super::run_options::gridsolve_run_options;
use super::status::*;
use crate::problems::{Common, Problem, Statement};
use crate::stream::{Failure, Result};
use libc::FILE;
use std::ptr::null_mut;

/// The checked arguments of a stream function.
pub(super) struct Call<'a> {
    pub problem: Problem,
    pub common: Common<'a>,
    pub options: &'a gridsolve_run_options,
    pub input: End,
    pub output: End,
    pub answer: End,
}

impl<'a> Call<'a> {
    /// # Safety
    /// The caller's contract for the pointers in the options.
    pub unsafe fn statement(&self) -> Result<Statement<'a>> {
        // SAFETY: the same contract.
        let job = self.problem.job(|| unsafe { self.options.sudoku_statement() })?;
        Statement::new(job, self.common, self.options.limits())
    }
}

/// Checks the arguments, runs `body` and reports its failure. The `streams` are the input, the output
/// and the answer, each with what the function does with it, if it has that argument.
///
/// # Safety
/// The caller's contract.
pub(super) unsafe fn stream_call(
    problem: Checked<Problem>,
    streams: [Option<(*mut FILE, Use)>; 3],
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
    body: impl FnOnce(&Call) -> Result<()>,
) -> gridsolve_status {
    // SAFETY: the caller's contract. The options hold only integers and nullable pointers.
    unsafe {
        reporting(error, || {
            let problem = problem?;
            let Ok(options) = &read_options(options) else {
                return Ok(Err(Failure::usage(
                    "the options have a wrong struct_size, or set a field that this library lacks",
                )));
            };
            let ends =
                options.ends(streams.map(|stream| stream.map_or(null_mut(), |(file, _)| file)));
            for (end, stream) in ends.iter().zip(streams) {
                stream.map_or(Ok(()), |(_, purpose)| end.check(purpose))?;
            }
            let [input, output, answer] = ends;
            let call = |common| body(&Call { problem, common, options, input, output, answer });
            Ok(options.common().and_then(call))
        })
    }
}
