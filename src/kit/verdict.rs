//! The ways in which a solution can fail a stress test.

use crate::stream::message::Message;
use std::fmt::{self, Display};
use std::process::ExitStatus;

/// Shrinking keeps only the smaller inputs that get an equal verdict.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only a command has an output limit"))]
pub(crate) enum Verdict {
    WrongAnswer,
    Presentation,
    /// A function has written outside the cells that it was given.
    StrayWrite,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Crashed(ExitStatus),
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongAnswer => "wrong answer",
            Self::Presentation => "presentation error",
            Self::StrayWrite => "stray write",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
            Self::Crashed(_) => "crashed",
        })
    }
}

/// A verdict, with the words that explain it.
pub(crate) struct Fault {
    pub verdict: Verdict,
    pub reason: Message,
}

impl Fault {
    pub fn new(verdict: Verdict, reason: impl Display) -> Self {
        Self { verdict, reason: Message::new(reason) }
    }

    /// Makes the fault of a process that has ended with this `status` before it was done.
    #[cfg(any(unix, feature = "cli"))]
    pub fn crash(status: ExitStatus) -> Self {
        Self::new(Verdict::Crashed(status), status)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.verdict, &*self.reason)
    }
}
