//! The message in which a child sends its reply to the parent.
//!
//! ```text
//!     tag (1 byte) | length of the reason (1 byte) | reason | output
//! ```
//!
//! The function under test may have damaged the child's memory, so the parent checks every part.

use crate::Error;
use crate::kit::stress::solution::Reply;
use crate::kit::{Fault, Verdict};
use crate::os::fork::Inside;
use crate::stream::{Cause, Result};

/// What a message reports. Its tag is an index into [`SUBJECTS`].
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    NoFault,
    Fault(Verdict),
    /// The harness could not go on, for a reason that the parent takes as its own.
    Stopped(Error),
}

const SUBJECTS: [Subject; 6] = [
    Subject::NoFault,
    Subject::Fault(Verdict::WrongAnswer),
    Subject::Fault(Verdict::Presentation),
    Subject::Fault(Verdict::StrayWrite),
    Subject::Stopped(Error::NoMemory),
    Subject::Stopped(Error::Cancelled),
];

/// Sends a child's result. For any failure that is not in [`SUBJECTS`], it sends nothing, because the
/// true cause may be memory that the function has damaged.
pub(super) fn send(inside: &Inside, result: &Result<Reply>) {
    let (subject, reason) = match result.as_ref().map_err(|failure| failure.cause) {
        Ok(Reply { fault: None, .. }) => (Subject::NoFault, ""),
        Ok(Reply { fault: Some(fault), .. }) => (Subject::Fault(fault.verdict), &*fault.reason),
        Err(Cause::Solver(error)) => (Subject::Stopped(error), ""),
        Err(_) => return,
    };
    let Some(tag) = SUBJECTS.iter().position(|&known| known == subject) else { return };
    // A reason has at most 239 bytes, so its length fits.
    inside.send(&[tag as u8, reason.len() as u8]);
    inside.send(reason.as_bytes());
    if let Ok(reply) = result {
        inside.send(&reply.output);
    }
}

/// Returns `None` if the message is missing or makes no sense.
pub(super) fn parse(mut message: Vec<u8>) -> Result<Option<Reply>> {
    let Some((subject, reason)) = parse_start(&message) else { return Ok(None) };
    let fault = match subject {
        Subject::NoFault => None,
        Subject::Fault(verdict) => Some(Fault::new(verdict, reason)),
        Subject::Stopped(error) => return Err(error.into()),
    };
    message.drain(..2 + reason.len());
    Ok(Some(Reply { output: message, fault, ..Reply::default() }))
}

fn parse_start(message: &[u8]) -> Option<(Subject, &str)> {
    let (&[tag, reason_len], rest) = message.split_first_chunk()?;
    let reason = str::from_utf8(rest.get(..reason_len.into())?).ok()?;
    Some((*SUBJECTS.get(usize::from(tag))?, reason))
}
