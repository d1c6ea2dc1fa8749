//! How a program says what went wrong, and which exit status that gives.

use super::files::name_of;
use super::protocol::{JUDGE_FAILED, Protocol};
use super::terminal::Terminal;
use crate::Error;
use crate::stream::{Cause, Failure, Position};
use std::io::ErrorKind;
use std::path::Path;

/// A failure, and the file that it is about. `None` is standard input.
pub(super) type Blamed<'a> = (Option<&'a Path>, Failure);

/// The status for bad input or arguments.
pub(super) const BAD_USAGE: u8 = 2;

pub(super) fn place(subject: &str, Position { line, column }: Position) -> String {
    if line > 0 { format!("{subject}:{line}:{column}") } else { subject.into() }
}

pub(super) struct Complainer<'a> {
    pub program: &'static str,
    pub terminal: &'a Terminal,
}

impl Complainer<'_> {
    /// Says what failed, and returns that line.
    pub fn complain(&self, (path, failure): &Blamed) -> String {
        let label = match failure.cause {
            Cause::WrongAnswer => "wrong answer: ",
            Cause::Presentation => "presentation error: ",
            Cause::InvalidAnswer => "the answer file is wrong: ",
            _ => "",
        };
        let is_about_file = matches!(failure.cause, Cause::Read | Cause::InvalidInput)
            || failure.position().line > 0;
        let subject = if is_about_file { name_of(*path) } else { self.program.into() };
        let line = format!("{}: {label}{}", place(&subject, failure.position()), failure.message());
        self.terminal.say(format_args!("{line}\n"));
        line
    }

    /// Reports a result, and returns the exit status: the `protocol`'s, or else the program's own.
    pub fn conclude(&self, result: Result<(), Blamed>, protocol: Option<Protocol>) -> u8 {
        // `verify` has printed which answers are not right.
        if let (None, Err((_, Failure { cause: Cause::WrongAnswer, .. }))) = (protocol, &result) {
            return 1;
        }
        // Whoever closed the pipe has all that they want.
        let blamed = result
            .err()
            .filter(|(_, failure)| failure.cause != Cause::Write(ErrorKind::BrokenPipe));
        let line = blamed.as_ref().map(|blamed| self.complain(blamed));
        let failure = blamed.as_ref().map(|(_, failure)| failure);
        match (protocol, failure.map(|failure| failure.cause)) {
            (Some(protocol), _) => {
                protocol.deliver(failure.zip(line.as_deref())).unwrap_or_else(|failure| {
                    self.complain(&(None, failure));
                    JUDGE_FAILED
                })
            }
            (None, None) => 0,
            (None, Some(Cause::InvalidInput)) => 3,
            (None, Some(Cause::Read | Cause::Write(_) | Cause::Solver(Error::NoMemory))) => 1,
            (None, Some(_)) => BAD_USAGE,
        }
    }
}
