//! Where and why a stream could not be answered.

use crate::Error;
use std::io;

/// A place in a text. Both count from 1; zeros mean no particular place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    pub line: u64,
    pub column: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub position: Position,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The settings make no sense.
    Usage,
    /// The input cannot be read as cases.
    Text,
    Read,
    Write(io::ErrorKind),
    Solver(Error),
    /// The verdicts of `validate` and `check`.
    InvalidInput,
    InvalidAnswer,
    WrongAnswer,
    Presentation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub cause: Cause,
    /// Boxed to keep results small on the hot paths. None takes no memory, which may have run out.
    diagnostic: Option<Box<Diagnostic>>,
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(cause: Cause, position: Position, message: impl Into<String>) -> Self {
        Self { cause, diagnostic: Some(Box::new(Diagnostic { position, message: message.into() })) }
    }

    pub fn text(position: Position, message: impl Into<String>) -> Self {
        Self::new(Cause::Text, position, message)
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Cause::Usage, Position::default(), message)
    }

    pub fn read(error: io::Error) -> Self {
        Self::new(Cause::Read, Position::default(), format!("cannot read: {error}"))
    }

    pub fn write(error: io::Error) -> Self {
        let message = format!("cannot write the output: {error}");
        Self::new(Cause::Write(error.kind()), Position::default(), message)
    }

    pub fn position(&self) -> Position {
        self.diagnostic.as_ref().map_or(Position::default(), |diagnostic| diagnostic.position)
    }

    pub fn message(&self) -> &str {
        self.diagnostic.as_ref().map_or("out of memory", |diagnostic| &diagnostic.message)
    }

    /// To `validate` and `check`, unreadable input is a verdict.
    pub(crate) fn blame_input(self) -> Self {
        if self.cause == Cause::Text { Self { cause: Cause::InvalidInput, ..self } } else { self }
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        match error {
            Error::NoMemory => Self { cause: Cause::Solver(error), diagnostic: None },
            _ => Self::new(Cause::Solver(error), Position::default(), error.to_string()),
        }
    }
}

/// Names a character, or the end of the input, for a message.
pub(crate) fn describe(found: Option<char>) -> String {
    match found {
        None => "the end of the input".into(),
        Some('\n') => "the end of the line".into(),
        Some('\r') => "a carriage return".into(),
        Some(' ') => "a space".into(),
        Some('\t') => "a tab".into(),
        Some('\0') => "a NUL byte (is this binary, or UTF-16 without a byte order mark?)".into(),
        Some(char::REPLACEMENT_CHARACTER) => "bytes that are not text".into(),
        Some(other) => format!("{other:?}"),
    }
}
