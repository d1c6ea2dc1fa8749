//! Bytes as they are, with positions, for judging an output.

use super::message::excerpt;
use super::{Position, Result, Source};
use crate::error::check_cancel;
use crate::memory::TryGrow;
use std::fmt::Display;
use std::sync::atomic::AtomicI32;

const READ: usize = 16 << 10;

/// How much of a line is at hand on each side of the cursor. It is more than an excerpt shows.
const CONTEXT: usize = 128;

pub(crate) struct Bytes<'a> {
    source: &'a mut dyn Source,
    cancel: Option<&'a AtomicI32>,
    buffer: Vec<u8>,
    at: usize,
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

    /// The byte `offset` past the cursor, which is at most [`CONTEXT`].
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
        self.buffer.grow_to(2 * CONTEXT + READ, 0)?;
        self.buffer.copy_within(dropped..self.end, 0);
        (self.at, self.end) = (self.at - dropped, self.end - dropped);
        let len = self.source.read(&mut self.buffer[self.end..])?;
        (self.end, self.is_exhausted) = (self.end + len, len == 0);
        Ok(())
    }

    /// Moves past the next byte if it is wanted.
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

    /// Moves past what is `unwanted`, and peeks at what follows.
    pub fn skip(&mut self, unwanted: impl Fn(u8) -> bool) -> Result<Option<u8>> {
        while self.take_if(&unwanted)? {}
        self.peek(0)
    }

    /// Moves past `text`, which has no line end, if that is next and has all arrived.
    pub fn take_arrived(&mut self, text: &[u8]) -> bool {
        let is_next = self.buffer[self.at..self.end].starts_with(text);
        if is_next {
            self.at += text.len();
            self.position.column += text.len() as u64;
        }
        is_next
    }

    /// For the start of the input. The mark takes no column.
    pub fn skip_byte_order_mark(&mut self) -> Result<()> {
        let mark = "\u{feff}".as_bytes();
        self.peek(mark.len() - 1)?;
        if self.take_arrived(mark) {
            self.position.column = 1;
        }
        Ok(())
    }

    /// The line around the cursor, for a message.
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
