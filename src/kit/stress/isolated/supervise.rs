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

/// Runs `work` in a new child. Returns the child's reply, and the label of its latest call. If the
/// child ends before it has replied, the reply has a fault that says why.
pub(super) fn run_in_child(
    allowance: Allowance,
    printing: Printing,
    cancel: Option<&AtomicI32>,
    work: &mut dyn FnMut(&Inside) -> Result<Reply>,
) -> Result<(Reply, u64)> {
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
    let mut timed_call = None;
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
        if current_call.is_none() || current_call != timed_call {
            timed_call = current_call;
            stopwatch = Stopwatch::start();
            continue;
        }
        usage.clock_time = stopwatch.read();
        if let Some(fault) = allowance.fault_for(usage) {
            break Some(fault);
        }
    };

    let latest_label = child.latest_label();
    let reply = match waited_too_long.or(fault_of(child.end(), allowance)) {
        Some(fault) => Reply { fault: Some(fault), ..Reply::default() },
        None => message::parse(received)?,
    };
    Ok((Reply { errors, usage, ..reply }, latest_label))
}

fn fault_of(ending: Ending, allowance: Allowance) -> Option<Fault> {
    let crash_without_status = |reason| Fault::new(Verdict::Crashed(ExitStatus::default()), reason);
    Some(match ending {
        Ending::Finished => return None,
        Ending::OutOfTime => allowance.cpu_time_fault(),
        Ending::OutOfMemory => allowance.memory_fault(),
        Ending::Died(status) => Fault::crash(status),
        Ending::CalledExit => crash_without_status("the function called exit"),
        Ending::Threw => crash_without_status("the function threw an exception"),
        Ending::Unknown => crash_without_status("the function ended its process"),
    })
}
