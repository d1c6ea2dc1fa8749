//! Reads raw bytes and keeps track of their line and column.
//!
//! The checker reads a solution's output with this. Unlike `Reader`, it decodes and normalises
//! nothing, because the checker must see every byte as the solution printed it.

use super::message::excerpt;
use super::{Position, Result, Source};
use crate::error::check_cancel;
use crate::memory::TryGrow;
use std::fmt::Display;
use std::sync::atomic::AtomicI32;

/// The number of bytes that the buffer has room for in each read from the source.
const READ_SIZE: usize = 16 << 10;

/// The number of bytes before and after the cursor that can be looked at, so that a message can
/// quote the line around the cursor. This is more than `excerpt` shows.
const CONTEXT: usize = 128;

/// A buffered reader of raw bytes. Its columns count bytes, not characters.
pub(crate) struct Bytes<'a> {
    source: &'a mut dyn Source,
    cancel: Option<&'a AtomicI32>,
    buffer: Vec<u8>,
    /// The cursor: the index in `buffer` of the next unread byte.
    at: usize,
    /// The index in `buffer` at which the bytes from the source end.
    end: usize,
    is_exhausted: bool,
    position: Position,
}

impl<'a> Bytes<'a> {
    pub fn new(source: &'a mut dyn Source, cancel: Option<&'a AtomicI32>) -> Self {
        let position = Position { line: 1, column: 1 };
        Self { source, cancel, buffer: Vec::new(), at: 0, end: 0, is_exhausted: false, position }
    }

    pub fn position(&self) -> Position {
        self.position
    }

    /// Returns the byte that is `offset` bytes past the cursor, or `None` if the input ends before
    /// that byte. `offset` must be at most [`CONTEXT`].
    #[inline]
    pub fn peek(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.at + offset >= self.end && !self.is_exhausted {
            self.read_more()?;
        }
        Ok(self.buffer[..self.end].get(self.at + offset).copied())
    }

    #[cold]
    fn read_more(&mut self) -> Result<()> {
        check_cancel(self.cancel)?;
        let dropped = self.at.saturating_sub(CONTEXT);
        self.buffer.grow_to(2 * CONTEXT + READ_SIZE, 0)?;
        self.buffer.copy_within(dropped..self.end, 0);
        self.at -= dropped;
        self.end -= dropped;
        let len = self.source.read(&mut self.buffer[self.end..])?;
        self.end += len;
        self.is_exhausted = len == 0;
        Ok(())
    }

    /// Moves past the next byte if `wanted` accepts that byte. Returns true if the cursor moved.
    #[inline]
    pub fn take_if(&mut self, wanted: impl FnOnce(u8) -> bool) -> Result<bool> {
        let Some(byte) = self.peek(0)?.filter(|&byte| wanted(byte)) else { return Ok(false) };
        let Position { line, column } = self.position;
        self.position = match byte {
            b'\n' => Position { line: line + 1, column: 1 },
            _ => Position { line, column: column + 1 },
        };
        self.at += 1;
        Ok(true)
    }

    /// Moves past bytes for as long as `unwanted` returns true. Returns the next byte without
    /// moving past it.
    pub fn skip(&mut self, unwanted: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        while self.take_if(&unwanted)? {}
        self.peek(0)
    }

    /// Moves past `text` and returns true, if the unread bytes in the buffer start with `text`.
    /// This never reads from the source. `text` must not contain a line end.
    pub fn take_arrived(&mut self, text: &[u8]) -> bool {
        let is_next = self.arrived().starts_with(text);
        if is_next {
            self.at += text.len();
            self.position.column += text.len() as u64;
        }
        is_next
    }

    /// Returns the unread bytes that are already in the buffer. This never reads from the source.
    pub fn arrived(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// Moves past the first `len` bytes of [`arrived`](Self::arrived). These bytes may include line
    /// ends.
    pub fn skip_arrived(&mut self, len: usize) {
        let text = &self.buffer[self.at..self.at + len];
        match text.iter().rposition(|&byte| byte == b'\n') {
            Some(last_line_end) => {
                // The count for a chunk of 128 bytes fits in a `u8`. The compiler can therefore
                // vectorise the count with 8-bit lanes.
                let line_ends_in =
                    |chunk: &[u8]| chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
                let line_ends = text.chunks(128).map(|chunk| u64::from(line_ends_in(chunk)));
                self.position.line += line_ends.sum::<u64>();
                self.position.column = (len - last_line_end) as u64;
            }
            None => self.position.column += len as u64,
        }
        self.at += len;
    }

    /// Moves past `line_ends` LF bytes, and then past `len` bytes that contain no LF. The caller
    /// must have checked that the buffer holds such bytes.
    #[inline]
    pub fn skip_line_ends_and_text(&mut self, line_ends: usize, len: usize) {
        if line_ends > 0 {
            self.position = Position { line: self.position.line + line_ends as u64, column: 1 };
        }
        self.position.column += len as u64;
        self.at += line_ends + len;
    }

    /// Moves past a UTF-8 byte order mark, if there is one, without counting it as a column. Call
    /// this only at the start of the input.
    pub fn skip_byte_order_mark(&mut self) -> Result<()> {
        let mark = "\u{feff}".as_bytes();
        self.peek(mark.len() - 1)?;
        if self.take_arrived(mark) {
            self.position.column = 1;
        }
        Ok(())
    }

    /// Returns the part of the current line around the cursor, quoted for use in a message.
    pub fn line(&mut self) -> Result<impl Display> {
        let is_line_end = |byte| byte == b'\n' || byte == b'\r';
        let mut after = 0;
        while after < CONTEXT && self.peek(after)?.is_some_and(|byte| !is_line_end(byte)) {
            after += 1;
        }
        let before = (self.position.column - 1).min(CONTEXT as u64) as usize;
        Ok(excerpt(&self.buffer[self.at - before..self.at + after], before))
    }
}
