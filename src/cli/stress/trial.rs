//! Runs the command on one input, and judges it.

use super::capture::{Capture, Keep};
use crate::error::check_cancel;
use crate::os::family::Family;
use crate::os::signals::STOP_SIGNAL;
use crate::problems::sudoku::{CheckSettings, RunSettings};
use crate::problems::{Common, Problem, Whitespace};
use crate::stream::message::printable;
use crate::stream::{Cause, Failure, Result};
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::io::{self, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

/// An output may be this much longer than twice the right one.
const SPARE_OUTPUT: usize = 1 << 20;

const KEPT_ERRORS: usize = 4 << 10;

/// The pause between two looks at the command grows with its age, within these bounds.
const PAUSES: [Duration; 2] = [Duration::from_micros(200), Duration::from_millis(4)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    WrongAnswer,
    Presentation,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Crashed(ExitStatus),
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongAnswer => "wrong answer",
            Self::Presentation => "presentation error",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
            Self::Crashed(_) => "crashed",
        })
    }
}

/// A run that went wrong.
pub(super) struct Failed {
    pub verdict: Verdict,
    pub reason: String,
    pub took: Duration,
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
}

/// The command under test, and what it is held to.
#[derive(Clone, Copy)]
pub(super) struct Solution<'a> {
    pub problem: Problem,
    pub common: Common<'a>,
    pub whitespace: Option<Whitespace>,
    pub command: &'a [OsString],
    pub time_limit: Duration,
    pub megabytes: u64,
}

/// What a command did.
struct Run {
    /// The limit at which it was stopped, or else its crash.
    mishap: Option<Verdict>,
    took: Duration,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Solution<'_> {
    /// `None` if the output is accepted. It gives up at a signal to stop.
    pub(super) fn try_input(&self, input: &[u8]) -> Result<Option<Failed>> {
        let mut expected = Vec::new();
        let solver = self.problem.job(|| Ok(RunSettings::default()))?;
        solver.run(self.common, &mut &*input, &mut expected, &mut |_| ())?;
        let most_output = 2 * expected.len() + SPARE_OUTPUT;
        let Run { mishap, took, output, errors } =
            self.run(input, most_output).map_err(|error| {
                let name = self.command[0].to_string_lossy();
                Failure::usage(format_args!("cannot run {}: {error}", printable(&name)))
            })?;
        check_cancel(Some(&STOP_SIGNAL))?;
        let fault = match mishap {
            Some(verdict @ Verdict::Crashed(status)) => Some((verdict, status.to_string())),
            Some(verdict @ Verdict::TimeLimit) => {
                Some((verdict, format!("still running after {} s", self.time_limit.as_secs_f64())))
            }
            Some(verdict @ Verdict::MemoryLimit) => {
                Some((verdict, format!("more than {} MB in use", self.megabytes)))
            }
            Some(verdict) => Some((verdict, format!("more than {most_output} bytes printed"))),
            None => self.check(input, &output)?,
        };
        Ok(fault.map(|(verdict, reason)| Failed {
            verdict,
            reason,
            took,
            input: input.to_vec(),
            expected,
            output,
            errors,
        }))
    }

    fn check(&self, mut input: &[u8], mut output: &[u8]) -> Result<Option<(Verdict, String)>> {
        let checker = self.problem.job(|| Ok(CheckSettings::default()))?;
        let Err(fault) = checker.check(self.common, self.whitespace, &mut input, &mut output, None)
        else {
            return Ok(None);
        };
        let verdict = match fault.cause {
            Cause::WrongAnswer => Verdict::WrongAnswer,
            Cause::Presentation => Verdict::Presentation,
            _ => return Err(fault),
        };
        Ok(Some((verdict, fault.message().to_owned())))
    }

    fn run(&self, input: &[u8], most_output: usize) -> io::Result<Run> {
        // Judges give a file, and some solutions map it or ask for its size.
        let mut file = tempfile::tempfile()?;
        file.write_all(input).and_then(|()| file.rewind())?;
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(file);
        let (family, output, errors) = Family::start(command)?;
        let start = Instant::now();
        let output = Capture::start(output, Keep::Start(most_output))?;
        let errors = Capture::start(errors, Keep::End(KEPT_ERRORS))?;
        let limit = loop {
            std::thread::sleep((start.elapsed() / 8).clamp(PAUSES[0], PAUSES[1]));
            let has_ended = family.has_ended();
            if family.peak_memory() > self.megabytes.saturating_mul(1 << 20) {
                break Some(Verdict::MemoryLimit);
            } else if has_ended
                || output.len() > most_output
                || check_cancel(Some(&STOP_SIGNAL)).is_err()
            {
                break None;
            } else if start.elapsed() > self.time_limit {
                break Some(Verdict::TimeLimit);
            }
        };
        let took = start.elapsed();
        let (status, output, errors) = (family.end()?, output.finish(), errors.finish());
        let mishap = (output.len() > most_output).then_some(Verdict::OutputLimit).or(limit);
        let crash = (!status.success()).then_some(Verdict::Crashed(status));
        Ok(Run { mishap: mishap.or(crash), took, output, errors })
    }
}
