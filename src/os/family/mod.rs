//! A running command together with every process that it starts, which is here called its family.
//!
//! The `stress` subcommand measures a family and kills it as a whole. Each system has a `Monitor`
//! that does the measuring.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(all(unix, not(target_os = "linux")))]
mod other_unix;
#[cfg(target_os = "linux")]
mod procfs;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
use linux::Monitor;
#[cfg(all(unix, not(target_os = "linux")))]
use other_unix::Monitor;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows::{self as system, Monitor};

use super::signals::SuspendedTogether;
use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};
use std::io;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

/// Dropping a family kills all of its processes.
pub(crate) struct Family {
    _suspended_together: SuspendedTogether,
    /// The process of the command itself.
    head: Box<dyn ChildWrapper>,
    monitor: Monitor,
}

impl Family {
    /// Starts the command, and also returns its standard output and standard error. On Unix, its
    /// stack may grow to `stack_bytes`.
    pub fn start(
        mut command: Command,
        stack_bytes: u64,
    ) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        system::allow_stack(&mut command, stack_bytes);
        let mut command = CommandWrap::from(command);
        let monitor = Monitor::prepare(&mut command)?;
        let mut head = command.wrap(KillOnDrop).spawn()?;
        let _suspended_together = SuspendedTogether::with_group(head.id());
        let pipes = head.stdout().take().zip(head.stderr().take());
        let (output, errors) = pipes.expect("both streams are piped");
        Ok((Self { _suspended_together, head, monitor }, output, errors))
    }

    /// Whether the command itself has ended. Processes that it has started may still run.
    pub fn has_ended(&self) -> bool {
        system::has_ended(&*self.head)
    }

    /// Returns the most bytes that any one process has held in memory so far.
    pub fn peak_memory(&self) -> u64 {
        self.monitor.peak_memory(&*self.head)
    }

    /// Returns the CPU time of all the processes so far. Some systems count a process only once it
    /// has ended.
    pub fn cpu_time(&self) -> Duration {
        self.monitor.cpu_time(&*self.head)
    }

    /// Kills whatever still runs. Returns the command's exit status, and the family's CPU time.
    pub fn end(mut self) -> io::Result<(ExitStatus, Duration)> {
        // This fails only if there is nothing left to kill.
        let _ = self.head.start_kill();
        Ok((self.head.wait()?, self.cpu_time()))
    }
}
