//! The `stress` subcommand, which runs a command on generated tests or on a folder of tests.
//!
//! The search and the shrinking are the kit's. This module adds what only a program does: it starts
//! the command, reads the folder, and saves a failure as files.

mod capture;
mod folder;
mod generated;
mod runner;
mod save;
mod test_result;

use super::arguments::{Invocation, OtherRules, Stress};
use super::complaint::{BAD_USAGE, Complainer};
use super::files::{Output, create_folder};
use crate::kit::stress::{Allowance, Examiner};
use crate::os::signals::{STOP_SIGNAL, deferring_stop};
use crate::problems::Setup;
use crate::problems::sudoku::{Settings, TestSettings};
use crate::stream::{Cause, Failure, Result, Sink};
use runner::Runner;
use std::io::ErrorKind;

/// Returns the exit status. Status 1 means that the solution has failed, so every other failure gets 2.
pub(super) fn stress(request: &Invocation<Stress, OtherRules>, complainer: &Complainer) -> u8 {
    let run = || {
        let status = run(request, complainer);
        complainer.terminal.end_progress();
        status
    };
    deferring_stop(run).map_err(Failure::usage).flatten().unwrap_or_else(|failure| {
        complainer.complain(&(None, failure));
        BAD_USAGE
    })
}

fn run(request: &Invocation<Stress, OtherRules>, complainer: &Complainer) -> Result<u8> {
    let flags = request.flags;
    if flags.tests.is_some() && flags.save.is_some() && !flags.shrink {
        return Err(Failure::usage(
            "with --tests, --save has an effect only together with --shrink",
        ));
    }
    let setup = Setup { limits: flags.limits.given(), cancel: Some(&STOP_SIGNAL), ..request.setup };
    let settings = |rules| Settings::for_tests(OtherRules::variant(rules), TestSettings::default());
    request.with_problem(setup, settings, |problem| {
        flags.save.as_deref().map_or(Ok(()), create_folder)?;
        let grading = problem.statement().grading;
        let allowance = Allowance {
            cpu_time: flags.time_limit.unwrap_or(grading.time),
            megabytes: flags.memory_limit.unwrap_or(grading.megabytes),
            time_setting: "--time-limit",
            memory_setting: "--memory-limit",
        };
        let whitespace = flags.whitespace.whitespace;
        let examiner = Examiner { problem, whitespace, allowance, must_stay_quick: false };
        let runner = &mut Runner { flags, problem, terminal: complainer.terminal };
        let report = &mut StandardOutput(Output::standard(complainer.terminal)?);
        match &flags.tests {
            Some(folder) => folder::run(folder, &examiner, runner, report, complainer),
            None => generated::run(examiner, runner, report),
        }
    })
}

/// Standard output, where a closed pipe is not an error. The test goes on, because its exit status and
/// its saved files are still of use.
struct StandardOutput<'a>(Output<'a>);

impl Sink for StandardOutput<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self.0.write(bytes) {
            Err(failure) if failure.cause == Cause::Write(ErrorKind::BrokenPipe) => Ok(()),
            written => written,
        }
    }
}
