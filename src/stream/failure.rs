//! The error type for all work on text. A [`Failure`] has a cause, a position and a message.
//!
//! The programs turn the cause into an exit status, and the C API turns it into a status code.

use super::message::Message;
use crate::memory::try_box;
use crate::{Error, os};
use std::fmt::Display;
use std::io;

/// A place in a text. Lines and columns count from 1. The default, line 0 and column 0, means that
/// there is no particular place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: u64,
    pub column: u64,
}

/// The message of an error or a warning, and the position that the message is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub position: Position,
    pub message: Message,
}

impl Diagnostic {
    pub fn new(position: Position, message: impl Display) -> Self {
        Self { position, message: Message::new(message) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The flags or options are invalid, or contradict each other.
    Usage,
    /// The options do not describe a valid set of Sudoku rules.
    Rules,
    /// The input text is malformed, so its test cases cannot be read.
    Text,
    /// The number of solutions of a puzzle does not fit in 64 bits.
    CountTooLarge,
    Read,
    Write(io::ErrorKind),
    Solver(Error),
    /// This is not a real error. The code that receives the records needs no more of them, and uses
    /// this cause to stop the reader.
    HasEnough,
    /// `validate` or `check` found that the input file breaks the problem statement.
    InvalidInput,
    /// `check` found that the problem setter's answer file is wrong.
    InvalidAnswer,
    /// `check` found that the solution's output is wrong.
    WrongAnswer,
    /// `check` found that the solution's output differs from the right one only in whitespace.
    Presentation,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub cause: Cause,
    /// The position and the message, boxed so that a `Result` stays small on the hot paths. This is
    /// `None` if memory has run out, and in [`Failure::HAS_ENOUGH`].
    diagnostic: Option<Box<[Diagnostic; 1]>>,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    /// The value that a callback returns to stop a reader early. The code that supplied the
    /// callback must catch this value, so that no user sees it.
    pub const HAS_ENOUGH: Self = Self { cause: Cause::HasEnough, diagnostic: None };
    const NO_MEMORY: Self = Self { cause: Cause::Solver(Error::NoMemory), diagnostic: None };

    #[inline]
    pub fn new(cause: Cause, position: Position, message: impl Display) -> Self {
        Self::boxed(cause, position, &message)
    }

    #[cold]
    fn boxed(cause: Cause, position: Position, message: &dyn Display) -> Self {
        let diagnostic = try_box(Diagnostic::new(position, message));
        diagnostic.map_or(Self::NO_MEMORY, |boxed| Self { cause, diagnostic: Some(boxed) })
    }

    /// Returns a failure for malformed input text.
    pub fn text(position: Position, message: impl Display) -> Self {
        Self::new(Cause::Text, position, message)
    }

    /// Returns a failure for input whose lines have the wrong lengths. The message adds that
    /// `--judge original` accepts such input. That judge imitates the published solutions, which
    /// treat line ends as spaces.
    pub fn across_lines(position: Position, fault: impl Display) -> Self {
        Self::text(position, format_args!("{fault} (--judge original ignores line ends)"))
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Cause::Usage, Position::default(), message)
    }

    pub fn rules(message: impl Display) -> Self {
        Self::new(Cause::Rules, Position::default(), message)
    }

    pub fn read(error: io::Error) -> Self {
        let message = format_args!("cannot read: {}", os::describe_error(&error));
        Self::new(Cause::Read, Position::default(), message)
    }

    pub fn write(error: io::Error) -> Self {
        let message = format_args!("cannot write the output: {}", os::describe_error(&error));
        Self::new(Cause::Write(error.kind()), Position::default(), message)
    }

    pub fn position(&self) -> Position {
        self.diagnostic.as_deref().map_or(Position::default(), |[diagnostic]| diagnostic.position)
    }

    pub fn message(&self) -> &str {
        self.diagnostic.as_deref().map_or("out of memory", |[diagnostic]| &diagnostic.message)
    }

    /// Appends `remark` in parentheses to the message, if this failure is about malformed input
    /// text. Returns any other failure unchanged.
    #[cold]
    pub fn with_remark(self, remark: impl Display) -> Self {
        if !self.is_about_text() {
            return self;
        }
        Self::text(self.position(), format_args!("{} ({remark})", self.message()))
    }

    /// Puts `preface` and a colon before the message, if this failure is a usage error. Returns any
    /// other failure unchanged.
    #[cold]
    pub fn with_preface(self, preface: &str) -> Self {
        if self.cause != Cause::Usage {
            return self;
        }
        Self::new(self.cause, self.position(), format_args!("{preface}: {}", self.message()))
    }

    /// Returns a copy of this failure, or an error if there is no memory for the copy's message.
    pub fn try_clone(&self) -> Result<Self> {
        match Self::new(self.cause, self.position(), self.message()) {
            copy if copy.diagnostic.is_some() => Ok(copy),
            no_memory => Err(no_memory),
        }
    }

    /// Returns the same failure at another position.
    pub fn at(mut self, position: Position) -> Self {
        if let Some([diagnostic]) = self.diagnostic.as_deref_mut() {
            diagnostic.position = position;
        }
        self
    }

    /// Returns true if the cause is malformed input text, and not the system or the caller's
    /// options.
    pub fn is_about_text(&self) -> bool {
        self.cause == Cause::Text
    }

    /// Separates malformed input, from which the caller may recover, from all other failures.
    /// Malformed input becomes `Ok(Err(_))`, and any other failure stays `Err(_)`.
    #[inline]
    pub fn in_text<T>(result: Result<T>) -> Result<Result<T>> {
        match result {
            Err(failure) if !failure.is_about_text() => Err(failure),
            result => Ok(result),
        }
    }

    /// Changes the cause `Text` to `InvalidInput`. For `validate` and `check`, malformed input is a
    /// verdict to report, and does not mean that the job itself failed.
    pub(crate) fn blame_input(self) -> Self {
        if self.cause == Cause::Text { Self { cause: Cause::InvalidInput, ..self } } else { self }
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        match error {
            Error::NoMemory => Self::NO_MEMORY,
            _ => Self::new(Cause::Solver(error), Position::default(), error),
        }
    }
}
