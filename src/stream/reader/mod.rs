//! Reads text as characters with line and column numbers, whatever its encoding and line ends.
//!
//! There are two ways to read. The general path, [`Reader::peek`] and [`Reader::advance`], handles
//! any text one character at a time. The fast paths use [`plain`] to take whole lines of ASCII at
//! once. A fast path takes only lines that the general path would read in the same way, and leaves
//! all other text to the general path.
//!
//! A source is *shared* if its owner goes on reading it after our input ends, as a C caller may do
//! with its `FILE`. The reader tries to leave all later text in such a source.

mod buffer;
mod decoding;
pub(crate) mod plain;
mod utf16;

use super::message::describe;
use super::warnings::{Warning, Warnings};
use super::{Failure, Position, Result, Source};
use crate::memory::TryGrow;
use buffer::{Buffer, LookAheadStart};
use std::fmt::Display;
use std::sync::atomic::AtomicI32;

static EXTRA_DATA: Warning = Warning { plural: "pieces of extra data" };

/// The character with which DOS programs mark the end of a file.
const CTRL_Z: char = '\x1a';

/// The limit in bytes for a line that must be held in memory as a whole, such as a comment, a title
/// or a puzzle.
pub(crate) const MAX_LINE: usize = 1 << 20;

#[derive(Clone, Copy)]
struct Cursor {
    position: Position,
    /// True if the current line has only spaces and tabs before the cursor.
    follows_only_spaces: bool,
    /// True if the last character was a CR. An LF that comes next belongs to the same line end.
    after_cr: bool,
}

pub(crate) struct Reader<'a> {
    buffer: Buffer<'a>,
    cursor: Cursor,
    /// The character that `peek` returned last, and its length in bytes.
    peeked: (char, usize),
    /// True if characters are returned exactly as they are written, without [`normalise`].
    is_verbatim: bool,
}

pub(crate) fn is_space(character: char) -> bool {
    character == ' ' || character == '\t'
}

pub(crate) fn is_whitespace(character: char) -> bool {
    is_space(character) || character == '\n'
}

pub(crate) fn is_separator(character: char) -> bool {
    character == ',' || character == ';'
}

/// Returns true for a space, a tab, a comma or a semicolon. Spreadsheets and editors may leave
/// these beside a value on its line.
pub(crate) fn is_padding(character: char) -> bool {
    is_space(character) || is_separator(character)
}

/// Maps a character that often appears in pasted text to the ASCII character that it means. This
/// covers line ends, Unicode spaces, full-width forms and box-drawing characters. Returns `None`
/// for a byte order mark or a zero-width space, which should be skipped.
pub(crate) fn normalise(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}' => None,
        '\r' | '\n' => Some('\n'),
        '\t' => Some('\t'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '\u{2500}' | '\u{2501}' | '\u{2550}' => Some('-'),
        '\u{2502}'..='\u{257f}' => Some('|'),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a mut dyn Source, cancel: Option<&'a AtomicI32>) -> Self {
        let cursor = Cursor {
            position: Position { line: 1, column: 1 },
            follows_only_spaces: true,
            after_cr: false,
        };
        Self { buffer: Buffer::new(source, cancel), cursor, peeked: ('\0', 0), is_verbatim: false }
    }

    /// Makes the reader call `flush` before any read that may block.
    pub fn before_waiting(mut self, flush: &'a dyn Fn() -> Result<()>) -> Self {
        self.buffer.before_waiting = Some(flush);
        self
    }

    /// Makes the reader return every character exactly as it is written. It then does not skip a
    /// byte order mark, turn CR into LF, or replace Unicode look-alikes with ASCII.
    pub fn verbatim(mut self) -> Self {
        self.is_verbatim = true;
        self
    }

    pub fn position(&self) -> Position {
        self.cursor.position
    }

    /// Returns true if the current line has only spaces and tabs before the cursor.
    pub fn follows_only_spaces(&self) -> bool {
        self.cursor.follows_only_spaces
    }

    /// Returns the next character without moving past it, or `None` at the end of the input.
    ///
    /// Any line end is returned as `\n`, and other whitespace as a space or a tab. Zero-width
    /// spaces and byte order marks are skipped.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<char>> {
        self.peek_ascii().map_or_else(|| self.peek_slowly(false), |next| Ok(Some(next)))
    }

    /// Works like [`Reader::peek`], but does not skip zero-width spaces and byte order marks.
    #[inline]
    pub fn peek_as_written(&mut self) -> Result<Option<char>> {
        self.peek_ascii().map_or_else(|| self.peek_slowly(true), |next| Ok(Some(next)))
    }

    #[inline]
    fn peek_ascii(&mut self) -> Option<char> {
        match self.buffer.unread().first() {
            Some(&byte @ (b' '..=b'~' | b'\n' | b'\t')) if !self.cursor.after_cr => {
                self.peeked = (byte.into(), 1);
                Some(byte.into())
            }
            _ => None,
        }
    }

    fn peek_slowly(&mut self, shows_invisible: bool) -> Result<Option<char>> {
        self.finish_line_end()?;
        while let Some((character, len)) = self.buffer.character(self.is_verbatim)? {
            let meant = if self.is_verbatim { Some(character) } else { normalise(character) };
            match meant.or(shows_invisible.then_some(character)) {
                None => self.buffer.at += len,
                Some(CTRL_Z) if !self.is_verbatim && self.only_filler_is_left(len)? => break,
                Some(meant) => {
                    self.peeked = (meant, len);
                    return Ok(Some(meant));
                }
            }
        }
        Ok(None)
    }

    /// Moves past the LF of a CRLF, if the cursor is between the CR and the LF.
    #[inline]
    pub fn finish_line_end(&mut self) -> Result<()> {
        if std::mem::take(&mut self.cursor.after_cr) && self.buffer.byte(0)? == Some(b'\n') {
            self.buffer.at += 1;
        }
        Ok(())
    }

    /// Returns true if the Ctrl-Z at the cursor, which is `len` bytes long, should end the input.
    /// That is so if fewer than 256 bytes follow it, and all of them are whitespace or Ctrl-Z.
    fn only_filler_is_left(&mut self, len: usize) -> Result<bool> {
        for offset in len..len + 256 {
            match self.buffer.byte(offset)?.map(char::from) {
                None => return Ok(true),
                Some(filler) if filler == CTRL_Z || filler.is_ascii_whitespace() => {}
                Some(_) => break,
            }
        }
        Ok(false)
    }

    /// Moves past the character that [`Reader::peek`] has just returned.
    #[inline]
    pub fn advance(&mut self) {
        let (character, len) = self.peeked;
        let cursor = &mut self.cursor;
        if character == '\n' {
            cursor.after_cr = self.buffer.bytes[self.buffer.at + len - 1] == b'\r';
            cursor.position = Position { line: cursor.position.line + 1, column: 1 };
            cursor.follows_only_spaces = true;
        } else {
            cursor.position.column += 1;
            cursor.follows_only_spaces &= is_space(character);
        }
        self.buffer.at += len;
    }

    /// Moves past the next character and returns it, if `wanted` accepts that character.
    #[inline]
    pub fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Result<Option<char>> {
        Ok(self.peek()?.filter(|&character| wanted(character)).inspect(|_| self.advance()))
    }

    /// Moves past characters for as long as `unwanted` returns true. Returns the next character
    /// without moving past it.
    #[inline]
    pub fn skip(&mut self, unwanted: impl Fn(char) -> bool) -> Result<Option<char>> {
        loop {
            match self.peek()? {
                Some(character) if unwanted(character) => self.advance(),
                next => return Ok(next),
            }
        }
    }

    /// Returns the bytes of the character that [`Reader::peek`] has just returned, as they are in
    /// the buffer before normalisation.
    #[inline]
    pub fn peeked_bytes(&self) -> &[u8] {
        &self.buffer.unread()[..self.peeked.1]
    }

    /// Appends bytes to `text` until the next line end or `stop` byte. Returns the character at
    /// which it stopped without moving past it, or `None` at the end of the input.
    #[inline]
    pub fn read_up_to(&mut self, stop: Option<u8>, text: &mut Vec<u8>) -> Result<Option<char>> {
        loop {
            let next = self.peek_as_written()?;
            if next.is_none_or(|next| next == '\n' || Some(next) == stop.map(char::from)) {
                return Ok(next);
            }
            if text.len() >= MAX_LINE {
                return Err(Failure::text(
                    self.position(),
                    "the line is longer than the limit of 1 MiB",
                ));
            }
            let mut run = self.printable_run(MAX_LINE - text.len());
            if let Some(stop) = stop {
                run = run.split(|&byte| byte == stop).next().unwrap_or_default();
            }
            text.try_extend(if run.is_empty() { self.peeked_bytes() } else { run })?;
            match run.len() {
                0 => self.advance(),
                len => self.skip_run(len),
            }
        }
    }

    /// Returns the number of bytes between the start of the outermost
    /// [look-ahead](Self::look_ahead) and the cursor.
    #[inline]
    pub fn looked_through(&self) -> usize {
        self.buffer.mark.map_or(0, |mark| self.buffer.at - mark.at)
    }

    /// Returns true if more input can be examined without waiting, and without reading more from a
    /// shared source.
    pub fn has_arrived(&mut self) -> bool {
        let is_buffered = self.buffer.unread().len() > usize::from(self.cursor.after_cr);
        is_buffered || (!self.buffer.source.is_shared() && self.buffer.source.is_ready())
    }

    /// Runs `look`, and then moves the cursor back to where it was. Look-aheads may be nested.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        // Peeking skips any zero-width characters, so that the look-ahead need not keep them.
        self.peek()?;
        let cursor = self.cursor;
        let outer = self.buffer.mark;
        let start = LookAheadStart { at: self.buffer.at, position: cursor.position };
        let offset = start.at - self.buffer.mark.get_or_insert(start).at;
        let seen = look(self).and_then(|seen| self.buffer.check_look_ahead().map(|()| seen));
        let mark = self.buffer.mark.expect("only the outermost look-ahead removes the mark");
        self.buffer.at = mark.at + offset;
        self.buffer.mark = outer.and(Some(mark));
        self.cursor = cursor;
        seen
    }

    /// Returns true if the next text is `word`, followed by whitespace or by the end of the input.
    /// The cursor does not move.
    pub fn is_at_word(&mut self, word: &str) -> Result<bool> {
        self.look_ahead(|reader| {
            for letter in word.chars() {
                if reader.take_if(|found| found == letter)?.is_none() {
                    return Ok(false);
                }
            }
            Ok(reader.peek()?.is_none_or(|next| next == '\r' || is_whitespace(next)))
        })
    }

    /// Returns a failure that says "expected `what`, found" and describes the next character.
    #[cold]
    pub fn expected(&mut self, what: impl Display) -> Failure {
        match self.peek() {
            Ok(found) => Failure::text(
                self.position(),
                format_args!("expected {what}, found {}", describe(found)),
            ),
            Err(failure) => failure,
        }
    }

    /// Returns the position of any extra text after the end of the test cases. Call this after the
    /// last case, or after a terminator such as `0 0`.
    ///
    /// Returns `None` if there is no extra text, or if the text can be put back into a shared
    /// source. If `waits` is false, this call and all later reads see only the input that is
    /// available without waiting.
    pub fn start_of_rest(&mut self, waits: bool) -> Result<Option<Position>> {
        if self.buffer.source.is_shared() {
            if self.position().column > 1 && self.skip(is_padding)? == Some('\n') {
                self.advance();
            }
            self.finish_line_end()?;
            if self.buffer.source.can_take_back() {
                return Ok(None);
            }
            self.buffer.stop_reading();
        }
        self.buffer.may_wait = waits;
        for _ in 0..MAX_LINE {
            if self.take_if(|character| character == '\n' || is_padding(character))?.is_none() {
                break;
            }
        }
        let next = self.peek()?;
        Ok(next.filter(|&next| waits || !is_whitespace(next)).map(|_| self.position()))
    }

    /// Ends the input after the last case or the terminator, and warns if extra text follows. This
    /// does not wait for more text. `after` names what ended the input, for the warning.
    pub fn finish(&mut self, warnings: &Warnings, after: &str) -> Result<()> {
        if let Some(rest) = self.start_of_rest(false)? {
            self.warn_of_rest(warnings, rest, after);
        }
        Ok(())
    }

    /// Warns that the extra text at `position` gets no answer. `after` names what ended the input,
    /// such as "the terminating 0".
    pub fn warn_of_rest(&self, warnings: &Warnings, position: Position, after: &str) {
        let fate = match self.buffer.source.is_shared() {
            true => "has already been read, and cannot be put back",
            false => "is ignored",
        };
        warnings.warn(&EXTRA_DATA, position, format_args!("data after {after} {fate}"));
    }

    /// Puts the unread bytes back into a shared source. Returns false if the source has no room for
    /// them, so that text other than whitespace is lost.
    pub fn give_back(&mut self) -> Result<bool> {
        Ok(self.buffer.give_back()? || self.buffer.unread().trim_ascii().is_empty())
    }

    /// Puts the unread bytes back into a shared source at the end of a job, and returns the job's
    /// `result`. If the job succeeded but some text could not be put back, this gives a warning.
    pub fn leave(&mut self, result: Result<()>, warnings: &Warnings) -> Result<()> {
        let is_whole = self.give_back();
        if result.is_ok() && is_whole == Ok(false) {
            self.warn_of_rest(warnings, self.position(), "the end");
        }
        result.and(is_whole.map(drop))
    }

    /// Tells the source that the current case has at least `cells` more cells. Each cell takes at
    /// least one byte, so a shared source can safely read that many bytes at once.
    #[inline]
    pub fn expect_cells(&mut self, cells: usize) {
        if let Some(unseen @ 1..) = cells.checked_sub(self.buffer.unread().len()) {
            self.buffer.source.expect(unseen);
        }
    }
}

/// A source that supplies a reader's text as UTF-8 with LF line ends. Characters outside ASCII are
/// not normalised.
pub(crate) struct AsWritten<'a>(pub Reader<'a>);

impl Source for AsWritten<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let mut len = 0;
        while let Some(meant) = self.0.peek_as_written()? {
            let written = self.0.peeked_bytes();
            let bytes = if written.is_ascii() { &[meant as u8] } else { written };
            let Some(place) = buffer.get_mut(len..len + bytes.len()) else { break };
            place.copy_from_slice(bytes);
            len += bytes.len();
            self.0.advance();
        }
        Ok(len)
    }

    fn is_ready(&mut self) -> bool {
        false
    }
}

/// Supplies the normalised text as ASCII, with LF line ends and plain spaces. A character that has
/// no ASCII equivalent becomes `?`.
impl Source for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let mut len = 0;
        while len < buffer.len()
            && let Some(character) = self.take_if(|_| true)?
        {
            buffer[len] = if character.is_ascii() { character as u8 } else { b'?' };
            len += 1;
            // Copy a run of printable ASCII at once. This is not done after a CR, because the next
            // peek must first check for the LF of a CRLF.
            if !self.cursor.after_cr {
                let run = self.printable_run(buffer.len() - len);
                let run_len = run.len();
                buffer[len..len + run_len].copy_from_slice(run);
                self.skip_run(run_len);
                len += run_len;
            }
        }
        Ok(len)
    }

    fn is_ready(&mut self) -> bool {
        false
    }
}
