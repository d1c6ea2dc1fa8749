//! Runs the user's command on one input, and stops it when it passes a limit.

use super::capture::{Capture, Keep};
use crate::cli::arguments::Stress;
use crate::cli::files::name_of;
use crate::cli::terminal::Terminal;
use crate::error::check_cancel;
use crate::kit::stress::{
    Allowance, KEPT_ERRORS, Progress, Reply, Solution, Stopwatch, Task, Usage,
};
use crate::kit::{Fault, Problem, Verdict};
use crate::os::family::Family;
use crate::os::signals::STOP_SIGNAL;
use crate::stream::{Failure, Result};
use std::fs::File;
use std::io::{self, ErrorKind, Seek, Write};
use std::path::Path;
use std::process::{ChildStderr, ChildStdout, Command};
use std::time::Duration;

/// An output may be this many bytes longer than twice the right output.
const SPARE_OUTPUT: usize = 1 << 20;

/// The pause between two looks at the command grows with its running time, within these bounds.
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(4);

/// The user's command as a solution under test.
#[derive(Clone, Copy)]
pub(super) struct Runner<'a> {
    pub flags: &'a Stress,
    pub problem: &'a dyn Problem,
    pub terminal: &'a Terminal,
}

impl Solution for Runner<'_> {
    fn reply(&mut self, Task { text, allowance, .. }: Task) -> Result<Reply> {
        self.run(text, self.problem.right_output(text)?.len(), allowance)
    }

    fn show_progress(&mut self, next: Progress) {
        match next {
            Progress::Run(run) => self.terminal.show(format!("run {run} of {}", self.flags.runs)),
            Progress::Shrinking(bytes) => self.terminal.show(format!("shrinking: {bytes} bytes")),
            Progress::Done => self.terminal.end_progress(),
        }
    }
}

impl Runner<'_> {
    /// Runs the command on an `input` whose right output has `expected_len` bytes. After a signal such
    /// as Ctrl-C, it kills the command and fails.
    pub fn run(&self, input: &[u8], expected_len: usize, allowance: Allowance) -> Result<Reply> {
        let program = Path::new(&self.flags.command[0]);
        let mut command = Command::new(program);
        command.args(&self.flags.command[1..]).stdin(temporary_file_with(input)?);
        let (family, output, errors) = Family::start(command, allowance.stack_bytes())
            .map_err(|error| cannot_start(program, &error))?;
        let limits = RunLimits { allowance, output_bytes: 2 * expected_len + SPARE_OUTPUT };
        let reply = limits.watch(family, output, errors).map_err(|error| {
            Failure::usage(format_args!("cannot watch the running solution: {error}"))
        })?;
        check_cancel(Some(&STOP_SIGNAL))?;
        Ok(reply)
    }
}

/// The input is a file and not a pipe, as on a judge. Some solutions map it or ask for its size.
fn temporary_file_with(input: &[u8]) -> Result<File> {
    let written = tempfile::tempfile().and_then(|mut file| {
        file.write_all(input)?;
        file.rewind()?;
        Ok(file)
    });
    written.map_err(|error| {
        let folder = name_of(Some(&tempfile::env::temp_dir()));
        let variable = if cfg!(windows) { "TMP" } else { "TMPDIR" };
        Failure::usage(format_args!(
            "cannot write a temporary file in {folder}: {error}; set {variable} to another folder"
        ))
    })
}

fn cannot_start(program: &Path, error: &io::Error) -> Failure {
    let name = name_of(Some(program));
    let is_bare_name = program.parent() == Some(Path::new(""));
    let hint = match error.kind() {
        ErrorKind::NotFound if program.is_file() && is_bare_name => {
            format!("; for the file in this folder, write ./{name}")
        }
        ErrorKind::NotFound if program.is_file() => {
            "; the file exists, but the interpreter that it names does not".into()
        }
        _ => String::new(),
    };
    Failure::usage(format_args!("cannot run {name}: {error}{hint}"))
}

/// Everything that one run of the command may use.
struct RunLimits {
    allowance: Allowance,
    output_bytes: usize,
}

impl RunLimits {
    /// Waits until the command ends or passes a limit, and collects what it prints.
    fn watch(&self, family: Family, output: ChildStdout, errors: ChildStderr) -> io::Result<Reply> {
        let mut stopwatch = Stopwatch::start();
        let mut usage = Usage::default();
        let output = Capture::start(output, Keep::Start(self.output_bytes))?;
        let errors = Capture::start(errors, Keep::End(KEPT_ERRORS))?;
        loop {
            std::thread::sleep((usage.clock_time / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
            let has_ended = family.has_ended();
            usage.bytes = usage.bytes.max(family.peak_memory());
            if has_ended {
                break;
            }
            usage.cpu_time = family.cpu_time();
            usage.clock_time = stopwatch.read();
            let is_stopped = check_cancel(Some(&STOP_SIGNAL)).is_err();
            if is_stopped || self.fault_for(usage, output.len()).is_some() {
                break;
            }
        }
        let (status, cpu_time) = family.end()?;
        usage.cpu_time = usage.cpu_time.max(cpu_time);
        let (output, errors) = (output.finish(), errors.finish());
        let crash = (!status.success()).then(|| Fault::crash(status));
        let fault = self.fault_for(usage, output.len()).or(crash);
        Ok(Reply { output, errors, fault, usage })
    }

    fn fault_for(&self, usage: Usage, printed_bytes: usize) -> Option<Fault> {
        if printed_bytes > self.output_bytes {
            let reason = format_args!("more than {} bytes printed", self.output_bytes);
            return Some(Fault::new(Verdict::OutputLimit, reason));
        }
        self.allowance.fault_for(usage)
    }
}
