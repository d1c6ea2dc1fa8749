//! Streams: where and why a call failed
//!
//! A function with a parameter `error` fills in that struct, unless you pass NULL.

use super::status::*;
use crate::stream::{Cause, Failure, Position};
use std::ffi::c_char;

/// The position and the text of an error or a warning. When a call returns GRIDSOLVE_OK, it sets
/// every field of its `error` to zero.
#[repr(C)]
pub struct gridsolve_diagnostic {
    /// The line number. Line 1 is where the call started to read. It is 0 if the message is not
    /// about a position in the text.
    line: u64,
    /// The column, counted in characters from 1.
    column: u64,
    /// The message, as NUL-terminated UTF-8.
    message: [c_char; 240],
}

impl gridsolve_diagnostic {
    /// Builds a diagnostic. A `text` of more than 239 bytes is cut at a character boundary.
    pub(super) fn new(position: Position, text: &str) -> Self {
        let mut message = [0; 240];
        let text = &text[..text.floor_char_boundary(message.len() - 1)];
        message.iter_mut().zip(text.bytes()).for_each(|(to, byte)| *to = byte as c_char);
        Self { line: position.line, column: position.column, message }
    }
}

/// Returns the status that C callers get for a failure with this `cause`.
pub(super) fn refusal(cause: Cause) -> Refusal {
    Refusal(match cause {
        Cause::Solver(error) => return error.into(),
        Cause::HasEnough => GRIDSOLVE_INTERNAL_ERROR,
        Cause::Usage => GRIDSOLVE_BAD_ARGUMENT,
        Cause::Rules => GRIDSOLVE_BAD_RULES,
        Cause::Text | Cause::CountTooLarge => GRIDSOLVE_BAD_TEXT,
        Cause::Read | Cause::Write(_) => GRIDSOLVE_IO_ERROR,
        Cause::InvalidInput => GRIDSOLVE_INVALID_INPUT,
        Cause::InvalidAnswer => GRIDSOLVE_INVALID_ANSWER,
        Cause::WrongAnswer => GRIDSOLVE_WRONG_ANSWER,
        Cause::Presentation => GRIDSOLVE_PRESENTATION_ERROR,
    })
}

/// Runs `body` inside the panic guard, as [`guard`] does, and then fills in `error` whatever the
/// status is.
///
/// `body` can fail in two ways. The outer error is a bare status, which gets that status's standard
/// message. The inner error is a [`Failure`], which has its own position and message.
///
/// # Safety
/// `error` must be null or writable.
#[inline]
pub(super) unsafe fn reporting(
    error: *mut gridsolve_diagnostic,
    body: impl FnOnce() -> Checked<Result<(), Failure>>,
) -> gridsolve_status {
    let mut failed = None;
    let status = guard(|| body()?.map_err(|failure| refusal(failed.insert(failure).cause)));
    if !error.is_null() {
        // SAFETY: `error` is not null, so this function requires it to be writable.
        unsafe { write_diagnostic(error, status, failed.as_ref()) };
    }
    status
}

/// Writes the `failure` to `error`. Without a failure, writes the standard message of the `status`,
/// or an empty message for `GRIDSOLVE_OK`.
///
/// # Safety
/// `error` must be writable.
#[inline(never)]
unsafe fn write_diagnostic(
    error: *mut gridsolve_diagnostic,
    status: gridsolve_status,
    failure: Option<&Failure>,
) {
    let (position, text) = match failure {
        Some(failure) => (failure.position(), failure.message()),
        None if status == GRIDSOLVE_OK => (Position::default(), ""),
        None => (Position::default(), message(status).to_str().unwrap_or_default()),
    };
    // SAFETY: this function requires `error` to be writable, and the write needs no alignment.
    unsafe { error.write_unaligned(gridsolve_diagnostic::new(position, text)) };
}
