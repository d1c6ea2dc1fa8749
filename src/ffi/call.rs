//! The work that all stream functions share: reading the options, checking the streams and
//! reporting a failure.
//!
//! A stream function is an exported function that reads or writes a `FILE *`, such as those in
//! `streams.rs` and `test_data.rs`.

use super::diagnostic::{gridsolve_diagnostic, reporting};
use super::ends::{Endpoint, Use};
use super::options::read_options;
use super::run_options::gridsolve_run_options;
use super::status::*;
use crate::kit::Problem;
use crate::problems::{ProblemEntry, Setup};
use crate::stream::{Failure, Result};
use libc::FILE;
use std::ptr::null_mut;

/// The checked arguments of a stream function.
pub(super) struct Call<'a> {
    /// The judge, the mine character and the cancel flag. The limits on a test's size are left out,
    /// because only some jobs use them: see [`Self::setup_for_tests`].
    pub setup: Setup<'a>,
    pub options: &'a gridsolve_run_options,
    pub input: Endpoint,
    pub output: Endpoint,
    /// The reference answer, which only `gridsolve_check` reads.
    pub answer: Endpoint,
}

impl<'a> Call<'a> {
    /// Returns the setup with the options' limits on a test's size added. Jobs that generate,
    /// validate or shrink tests need those limits.
    pub fn setup_for_tests(&self) -> Setup<'a> {
        Setup { limits: self.options.limits(), ..self.setup }
    }

    /// Sets the `problem` up for validating or shrinking, and runs `job` on it.
    ///
    /// # Safety
    /// The pointers in the options must be valid, as `gridsolve.h` requires of a C caller.
    pub unsafe fn with_statement(
        &self,
        problem: &ProblemEntry,
        job: impl FnOnce(&dyn Problem) -> Result<()>,
    ) -> Result<()> {
        // SAFETY: this function requires that the pointers in the options are valid.
        problem.with(self.setup_for_tests(), &|| unsafe { self.options.sudoku_statement() }, job)
    }
}

/// Checks the arguments of a stream function, runs `body`, and describes any failure in `error`.
///
/// `streams` holds the input, the output and the reference answer, in that order. Each entry says
/// whether the function reads or writes that stream, and is `None` if the function has no such
/// argument.
///
/// # Safety
/// The pointers must be valid, as `gridsolve.h` requires of a C caller.
pub(super) unsafe fn stream_call(
    streams: [Option<(*mut FILE, Use)>; 3],
    options: *const gridsolve_run_options,
    error: *mut gridsolve_diagnostic,
    body: impl FnOnce(&Call) -> Result<()>,
) -> gridsolve_status {
    // SAFETY: this function requires valid pointers. The options hold only integers and nullable
    // pointers, so all zeros is a valid value for them.
    unsafe {
        reporting(error, || {
            let Ok(options) = &read_options(options) else {
                return Ok(Err(Failure::usage(
                    "the options have a wrong struct_size, or set a field unknown to this library",
                )));
            };
            let ends =
                options.ends(streams.map(|stream| stream.map_or(null_mut(), |(file, _)| file)));
            for (end, stream) in ends.iter().zip(streams) {
                stream.map_or(Ok(()), |(_, purpose)| end.check(purpose))?;
            }
            let [input, output, answer] = ends;
            let call = |setup| body(&Call { setup, options, input, output, answer });
            Ok(options.setup().and_then(call))
        })
    }
}
