//! A line, or the lines of one record, both as written and as one byte a character.

use super::cells::MIDDLE_DOT;
use crate::memory::TryGrow;
use crate::stream::message::describe;
use crate::stream::reader::{Reader, normalise};
use crate::stream::{Failure, Position, Result};
use std::fmt::Display;
use std::ops::Range;

/// These stand for any other letter or symbol that is not ASCII.
pub(super) const OTHER_LETTER: u8 = 0x80;
const OTHER_SYMBOL: u8 = 0x81;

#[derive(Default)]
pub(crate) struct Text {
    pub written: String,
    /// What each character stands for. An offset here counts columns.
    pub bytes: Vec<u8>,
    pub start: Position,
}

/// A set of bytes that is tested without a branch.
pub(super) struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn of(parts: &[&[u8]]) -> Self {
        let (mut set, mut part) = ([false; 256], 0);
        while part < parts.len() {
            let mut rest = parts[part];
            while let [byte, later @ ..] = rest {
                (set[*byte as usize], rest) = (true, later);
            }
            part += 1;
        }
        Self(set)
    }

    #[inline]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

pub(super) fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || *byte == OTHER_LETTER
}

pub(super) fn narrow(character: char) -> u8 {
    match normalise(character).unwrap_or(' ') {
        ascii @ '\0'..='\x7f' => ascii as u8,
        '·' => MIDDLE_DOT,
        // Undecodable bytes are most often letters in a legacy encoding.
        other if other.is_alphabetic() || other == char::REPLACEMENT_CHARACTER => OTHER_LETTER,
        _ => OTHER_SYMBOL,
    }
}

impl Text {
    /// False at the end of the input.
    pub fn read_line(&mut self, reader: &mut Reader) -> Result<bool> {
        reader.finish_line_end()?;
        self.written.clear();
        self.bytes.clear();
        self.start = reader.position();
        let is_there = reader.read_line(&mut self.written)?;
        self.narrow_from(0).map(|()| is_there)
    }

    /// Adds the next line, for a record that goes on there.
    pub fn read_on(&mut self, reader: &mut Reader) -> Result<bool> {
        let len = self.written.len();
        self.written.try_reserve(1).map_err(crate::Error::from)?;
        self.written.push('\n');
        let is_there = reader.read_line(&mut self.written)?;
        self.narrow_from(len).map(|()| is_there)
    }

    /// Makes the bytes for what is written from `at` on.
    pub fn narrow_from(&mut self, at: usize) -> Result<()> {
        let added = &self.written[at..];
        if added.is_ascii() {
            return Ok(self.bytes.try_extend(added.as_bytes())?);
        }
        Ok(added.chars().try_for_each(|character| self.bytes.try_push(narrow(character)))?)
    }

    /// For a line that is only classified, and so needs no more than its bytes.
    pub fn set_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes.clear();
        Ok(self.bytes.try_extend(bytes)?)
    }

    pub fn whole(&self) -> Range<usize> {
        0..self.bytes.len()
    }

    /// The characters in `range`, as written.
    pub fn slice(&self, range: Range<usize>) -> &str {
        let at = |offset| {
            self.written.char_indices().nth(offset).map_or(self.written.len(), |(at, _)| at)
        };
        &self.written[at(range.start)..at(range.end)]
    }

    pub fn position(&self, offset: usize) -> Position {
        let mut lines = self.bytes[..offset].rsplit(|&byte| byte == b'\n');
        let column = lines.next().map_or(0, <[u8]>::len) as u64;
        match lines.count() as u64 {
            0 => Position { column: self.start.column + column, ..self.start },
            later => Position { line: self.start.line + later, column: column + 1 },
        }
    }

    pub fn fault(&self, offset: usize, message: impl Display) -> Failure {
        Failure::text(self.position(offset), message)
    }

    /// The failure for finding the character at `offset` instead of `what`.
    pub fn expected(&self, offset: usize, what: impl Display) -> Failure {
        let found = describe(self.written.chars().nth(offset).or(Some('\n')));
        self.fault(offset, format_args!("expected {what}, found {found}"))
    }
}

/// The runs of bytes in `range` that are `in_word`.
#[inline]
pub(super) fn words(
    bytes: &[u8],
    range: Range<usize>,
    in_word: impl Fn(u8) -> bool + Clone,
) -> impl Iterator<Item = Range<usize>> + Clone {
    let (bytes, mut at) = (&bytes[..range.end], range.start);
    std::iter::from_fn(move || {
        let start = at + bytes[at..].iter().position(|&byte| in_word(byte))?;
        at = start + bytes[start..].iter().take_while(|&&byte| in_word(byte)).count();
        Some(start..at)
    })
}
