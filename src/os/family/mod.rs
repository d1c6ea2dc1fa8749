//! A running command, with every process that it starts.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};
use std::io;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::time::Duration;

/// Dropping it kills them all.
pub(crate) struct Family {
    head: Box<dyn ChildWrapper>,
    watch: system::Watch,
}

impl Family {
    /// Also returns the command's standard output and standard error. Its stack may grow to so many
    /// bytes, where the system leaves that to the parent.
    pub fn start(mut command: Command, stack: u64) -> io::Result<(Self, ChildStdout, ChildStderr)> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        system::allow_stack(&mut command, stack);
        let mut command = CommandWrap::from(command);
        let watch = system::Watch::prepare(&mut command)?;
        let mut head = command.wrap(KillOnDrop).spawn()?;
        let pipes = head.stdout().take().zip(head.stderr().take());
        let (output, errors) = pipes.expect("both are piped");
        Ok((Self { head, watch }, output, errors))
    }

    /// Whether the command itself has ended. What it started may live on.
    pub fn has_ended(&self) -> bool {
        system::has_ended(&*self.head)
    }

    /// The most bytes that one process has held in memory so far.
    pub fn peak_memory(&self) -> u64 {
        self.watch.peak_memory(&*self.head)
    }

    /// What all the processes have used so far, as far as the system tells before they end.
    pub fn cpu_time(&self) -> Duration {
        self.watch.cpu_time(&*self.head)
    }

    /// Kills whatever still runs. Returns how the command ended, and the CPU time of all.
    pub fn end(mut self) -> io::Result<(ExitStatus, Duration)> {
        // This fails only if there is nothing left to kill.
        let _ = self.head.start_kill();
        Ok((self.head.wait()?, self.cpu_time()))
    }
}
