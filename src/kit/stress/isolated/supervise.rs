//! Runs one child to its end, and turns the way that it ended into a reply or a verdict.

use super::message;
use crate::error::check_cancel;
use crate::kit::stress::allowance::{Allowance, Stopwatch, Usage};
use crate::kit::stress::solution::{KEPT_ERRORS, Reply};
use crate::kit::{Fault, Verdict};
use crate::os::describe_error;
use crate::os::fork::{Child, Ending, Inside, Printing};
use crate::stream::{Cause, Failure, Position, Result};
use std::process::ExitStatus;
use std::sync::atomic::AtomicI32;

/// What a child has done.
pub(super) struct ChildResult {
    /// If the child ended before it could reply, this has a fault that says why.
    pub reply: Reply,
    /// The index of the run for which the function was last called.
    pub latest_run: u64,
    /// Whether the fault is a memory limit that only several runs together have passed.
    pub has_memory_added_up: bool,
    /// Whether the harness in the child has failed. The fault blames the function for damaging memory,
    /// which is right unless the parent fails in the same way.
    pub has_harness_failed: bool,
}

/// Runs `work` in a new child, and waits until the child ends or passes a limit.
pub(super) fn run_in_child(
    allowance: Allowance,
    printing: Printing,
    cancel: Option<&AtomicI32>,
    work: &mut dyn FnMut(&Inside) -> Result<Reply>,
) -> Result<ChildResult> {
    // The stack gets only half of the memory, so that endless recursion is a crash. With all of it,
    // chance would decide between a crash and the memory limit.
    let stack_bytes = allowance.stack_bytes() / 2;
    let started = Child::start(printing, stack_bytes, &mut |inside| {
        message::send(inside, &work(inside));
    });
    let mut child = started.map_err(|error| {
        let reason = format_args!("cannot start a child process: {}", describe_error(&error));
        Failure::new(Cause::Write(error.kind()), Position::default(), reason)
    })?;

    let (mut received, mut errors) = (Vec::new(), Vec::new());
    let mut usage = Usage::default();
    let mut timed_call = 0;
    let mut stopwatch = Stopwatch::start();
    let waited_too_long = loop {
        child.wait();
        let has_ended = child.has_ended();
        child.receive(&mut received, &mut errors)?;
        errors.drain(..errors.len().saturating_sub(KEPT_ERRORS));
        if has_ended {
            break None;
        }
        check_cancel(cancel)?;
        // The child watches its own CPU time and memory. The clock catches a call that only waits.
        let current_call = child.current_call();
        if current_call == 0 || current_call != timed_call || child.is_output_stalled() {
            timed_call = current_call;
            stopwatch = Stopwatch::start();
            continue;
        }
        usage.clock_time = stopwatch.read();
        if let Some(fault) = allowance.fault_for(usage) {
            break Some(fault);
        }
    };

    let latest_run = child.latest_label();
    let ending = child.end();
    let failed_with = |fault| Reply { fault: Some(fault), ..Reply::default() };
    let reply = match waited_too_long.or(fault_of(ending, allowance)) {
        Some(fault) => Some(failed_with(fault)),
        None => message::parse(received)?,
    };
    let has_harness_failed = reply.is_none();
    let reply = reply.unwrap_or_else(|| {
        failed_with(crash_without_status("the function overwrote memory that is not its own"))
    });
    Ok(ChildResult {
        reply: Reply { errors, usage, ..reply },
        latest_run,
        has_memory_added_up: ending == Ending::MemoryAddedUp,
        has_harness_failed,
    })
}

fn crash_without_status(reason: &str) -> Fault {
    Fault::new(Verdict::Crashed(ExitStatus::default()), reason)
}

fn fault_of(ending: Ending, allowance: Allowance) -> Option<Fault> {
    Some(match ending {
        Ending::Finished => return None,
        Ending::OutOfTime => allowance.cpu_time_fault(),
        Ending::OutOfMemory | Ending::MemoryAddedUp => allowance.memory_fault(),
        Ending::Died(status) => Fault::crash(status),
        Ending::CalledExit => crash_without_status("the function called exit"),
        Ending::Threw => crash_without_status("the function threw an exception"),
        Ending::Unknown => crash_without_status("the function ended its process"),
    })
}
