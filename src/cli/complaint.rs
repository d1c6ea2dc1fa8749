//! Turns a failure into a line on standard error and an exit status. Every subcommand ends here.

use super::files::name_of;
use super::protocol::{JUDGE_FAILED, Protocol, TestlibVerdict};
use super::terminal::Terminal;
use crate::Error;
use crate::stream::{Cause, Failure, Position};
use std::io::ErrorKind;
use std::path::Path;

/// A failure, and the file that it is about. `None` stands for standard input.
pub(super) type Blamed<'a> = (Option<&'a Path>, Failure);

/// The exit status for bad input or bad arguments.
pub(super) const BAD_USAGE: u8 = 2;

/// Returns `subject:line:column`, or only the subject if there is no position.
pub(super) fn place(subject: &str, Position { line, column }: Position) -> String {
    if line > 0 { format!("{subject}:{line}:{column}") } else { subject.into() }
}

pub(super) struct Complainer<'a> {
    pub program: &'static str,
    pub terminal: &'a Terminal,
}

impl Complainer<'_> {
    /// Prints what has failed on standard error.
    pub fn complain(&self, blamed: &Blamed) {
        self.terminal.say(format_args!("{}\n", self.line_with_verdict(blamed)));
    }

    /// Reports a result, and returns the exit status. With a `protocol`, both follow that protocol.
    pub fn conclude(&self, result: Result<(), Blamed>, protocol: Option<Protocol>) -> u8 {
        if let Some(protocol) = protocol {
            return self.conclude_for_contest_system(result.err(), protocol);
        }
        let Err(blamed) = result else { return 0 };
        let status = match blamed.1.cause {
            // `verify` has already printed which answers are not right.
            Cause::WrongAnswer => return 1,
            // The program that reads the output, such as `head`, has all that it wants.
            Cause::Write(ErrorKind::BrokenPipe) => return 0,
            Cause::InvalidInput => 3,
            Cause::Read | Cause::Write(_) | Cause::Solver(Error::NoMemory) => 1,
            _ => BAD_USAGE,
        };
        self.complain(&blamed);
        status
    }

    /// The report is written first, because a failure to write it changes the verdict.
    fn conclude_for_contest_system(&self, blamed: Option<Blamed>, protocol: Protocol) -> u8 {
        let line = blamed.as_ref().map(|blamed| self.line_with_verdict(blamed));
        let failure = blamed.as_ref().map(|(_, failure)| failure);
        let (status, blamed) = match protocol.deliver(failure.zip(line.as_deref())) {
            Ok(status) => (status, blamed),
            Err(cannot_report) => (JUDGE_FAILED, Some((None, cannot_report))),
        };
        if let Protocol::Testlib { .. } = protocol {
            let verdict = TestlibVerdict::of(blamed.as_ref().map(|(_, failure)| failure.cause));
            let rest = blamed.map_or("the output is right".into(), |blamed| self.line(&blamed, ""));
            self.terminal.say(format_args!("{} {rest}\n", verdict.first_words));
        } else if let Some(blamed) = blamed {
            self.complain(&blamed);
        }
        status
    }

    fn line_with_verdict(&self, blamed: &Blamed) -> String {
        let verdict = match blamed.1.cause {
            Cause::WrongAnswer => "wrong answer: ",
            Cause::Presentation => "presentation error: ",
            _ => "",
        };
        self.line(blamed, verdict)
    }

    /// Returns the place of a failure, then the `verdict`, and then the failure's message.
    fn line(&self, (path, failure): &Blamed, verdict: &str) -> String {
        let is_about_file = matches!(failure.cause, Cause::Read | Cause::InvalidInput)
            || failure.position().line > 0;
        let subject = if is_about_file { name_of(*path) } else { self.program.into() };
        let blame =
            if failure.cause == Cause::InvalidAnswer { "the answer file is wrong: " } else { "" };
        format!("{}: {verdict}{blame}{}", place(&subject, failure.position()), failure.message())
    }
}
