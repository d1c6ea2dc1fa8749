//! The message in which a child sends its reply, or its failure, to the parent.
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
use crate::stream::{Cause, Failure, Position, Result};
use std::process::ExitStatus;

/// What a message reports. Its tag is an index into [`SUBJECTS`].
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    NoFault,
    Fault(Verdict),
    /// The harness itself could not go on.
    Failure(Cause),
}

/// Any other cause of a failure is sent as the first entry, and keeps its own words.
const SUBJECTS: [Subject; 10] = [
    Subject::Failure(Cause::Usage),
    Subject::Failure(Cause::Rules),
    Subject::Failure(Cause::Solver(Error::NoSolution)),
    Subject::Failure(Cause::Solver(Error::NoMemory)),
    Subject::Failure(Cause::Solver(Error::BudgetSpent)),
    Subject::Failure(Cause::Solver(Error::Cancelled)),
    Subject::NoFault,
    Subject::Fault(Verdict::WrongAnswer),
    Subject::Fault(Verdict::Presentation),
    Subject::Fault(Verdict::StrayWrite),
];

pub(super) fn send(inside: &Inside, result: &Result<Reply>) {
    let (subject, reason) = match result {
        Ok(Reply { fault: None, .. }) => (Subject::NoFault, ""),
        Ok(Reply { fault: Some(fault), .. }) => (Subject::Fault(fault.verdict), &*fault.reason),
        Err(failure) => (Subject::Failure(failure.cause), failure.message()),
    };
    let tag = SUBJECTS.iter().position(|&known| known == subject).unwrap_or(0);
    // A reason has at most 239 bytes, so its length fits.
    inside.send(&[tag as u8, reason.len() as u8]);
    inside.send(reason.as_bytes());
    if let Ok(reply) = result {
        inside.send(&reply.output);
    }
}

pub(super) fn parse(mut message: Vec<u8>) -> Result<Reply> {
    let Some((subject, reason)) = parse_start(&message) else {
        let reason = "the function damaged the memory or the files of the harness";
        let fault = Fault::new(Verdict::Crashed(ExitStatus::default()), reason);
        return Ok(Reply { fault: Some(fault), ..Reply::default() });
    };
    let fault = match subject {
        Subject::NoFault => None,
        Subject::Fault(verdict) => Some(Fault::new(verdict, reason)),
        Subject::Failure(cause) => return Err(Failure::new(cause, Position::default(), reason)),
    };
    message.drain(..2 + reason.len());
    Ok(Reply { output: message, fault, ..Reply::default() })
}

fn parse_start(message: &[u8]) -> Option<(Subject, &str)> {
    let (&[tag, reason_len], rest) = message.split_first_chunk()?;
    let reason = str::from_utf8(rest.get(..reason_len.into())?).ok()?;
    Some((*SUBJECTS.get(usize::from(tag))?, reason))
}
