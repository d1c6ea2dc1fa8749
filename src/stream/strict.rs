//! The reader for `validate`, which requires every byte to be exactly as the problem statement
//! says.
//!
//! Unlike the ordinary [`Reader`], it does not accept extra whitespace, CRLF or a byte order mark.

use super::message::describe;
use super::reader::Reader;
use super::{Failure, Position, Result, Source};
use crate::simd::*;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicI32;

pub(crate) struct Strict<'a>(Reader<'a>);

/// The format of a row in which each cell is one of two ASCII characters.
#[derive(Clone, Copy)]
pub(crate) struct BinaryRow {
    /// The number of cells, which is at least 1.
    pub cells: usize,
    pub symbols: [u8; 2],
    /// True if one space stands between each cell and the next.
    pub is_spaced: bool,
}

impl BinaryRow {
    /// Returns the number of bytes in a row, including its line end.
    fn stride(self) -> usize {
        if self.is_spaced { 2 * self.cells } else { self.cells + 1 }
    }

    /// Returns the number of well-formed rows at the start of `text`, up to `most`. `text` must be
    /// at least 32 bytes longer than `most` rows, because whole vectors are loaded.
    #[inline(always)]
    fn count_well_formed<S: Simd>(self, simd: S, text: &[u8], most: usize) -> usize {
        // There is one vector for each symbol, which holds a row made only of that symbol. Each
        // byte of the text must match one of the two vectors at the same offset.
        let mut allowed = [u8x32::splat(simd, 0); 2];
        for (vector, symbol) in allowed.iter_mut().zip(self.symbols) {
            let pair = [symbol, if self.is_spaced { b' ' } else { symbol }];
            *vector = u16x16::splat(simd, u16::from_ne_bytes(pair)).bitcast();
        }
        let width = self.stride() - 1;
        for row in 0..most {
            let line = &text[row * self.stride()..];
            // Find the first byte that matches neither vector. In a well-formed row, that byte is
            // the line end.
            let mut allowed_len = 0;
            loop {
                let bytes = load32(simd, &line[allowed_len..]);
                let is_allowed = bytes.simd_eq(allowed[0]) | bytes.simd_eq(allowed[1]);
                let run = (is_allowed.to_bitmask() as u32).trailing_ones() as usize;
                if run < 32 || allowed_len + 32 > width {
                    allowed_len += run;
                    break;
                }
                allowed_len += 32;
            }
            if allowed_len != width || line[width] != b'\n' {
                return row;
            }
        }
        most
    }
}

impl<'a> Strict<'a> {
    pub fn new(source: &'a mut dyn Source, cancel: Option<&'a AtomicI32>) -> Self {
        Self(Reader::new(source, cancel).verbatim())
    }

    pub fn position(&self) -> Position {
        self.0.position()
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<char>> {
        self.0.peek()
    }

    /// Returns true if the next text is `word`, followed by whitespace or by the end of the input.
    /// The cursor does not move.
    pub fn is_at_word(&mut self, word: &str) -> Result<bool> {
        self.0.is_at_word(word)
    }

    /// Returns a failure that says "expected `what`, found" and describes the next character.
    pub fn expected(&mut self, what: impl Display) -> Failure {
        self.0.expected(what)
    }

    /// Reads one character, and fails unless `wanted` accepts it. `what` describes the expected
    /// character in the error message.
    pub fn one(&mut self, what: impl Display, wanted: impl FnOnce(char) -> bool) -> Result<char> {
        self.0.take_if(wanted)?.ok_or_else(|| self.0.expected(what))
    }

    /// Moves past the next character if it is `wanted`.
    pub fn optional(&mut self, wanted: char) -> Result<()> {
        self.0.take_if(|character| character == wanted).map(drop)
    }

    /// Moves past `text`, and fails if the input has anything else there.
    #[inline(always)]
    pub fn literal(&mut self, text: &str) -> Result<()> {
        for wanted in text.chars() {
            if self.0.take_if(|character| character == wanted)?.is_none() {
                return Err(self.0.expected(describe(Some(wanted))));
            }
        }
        Ok(())
    }

    /// Reads a number in `range`, and then the exact text `then`. The number must not have a sign
    /// or a leading zero. `what` names the number in error messages.
    #[inline(always)]
    pub fn number(
        &mut self,
        what: &str,
        range: RangeInclusive<usize>,
        then: &str,
    ) -> Result<usize> {
        let start = self.position();
        let digit = |character: char| character as usize - '0' as usize;
        let mut number = digit(self.one(what, |character| character.is_ascii_digit())?);
        while let Some(next) = self.0.take_if(|character| character.is_ascii_digit())? {
            if number == 0 {
                return Err(Failure::text(start, format_args!("{what} has a leading zero")));
            }
            number = number.saturating_mul(10).saturating_add(digit(next));
        }
        if !range.contains(&number) {
            return Err(Failure::text(
                start,
                format_args!("{what} must be from {} to {}", range.start(), range.end()),
            ));
        }
        self.literal(then)?;
        Ok(number)
    }

    /// Reads `count` rows, each with its line end. `what` describes a cell in a message.
    pub fn binary_rows(&mut self, count: usize, row: BinaryRow, what: &dyn Display) -> Result<()> {
        let mut rows_left = count - self.skip_well_formed_rows(count, row);
        while rows_left > 0 {
            // The vector code stopped at this row, because the row is malformed or is not yet
            // completely in the buffer. Read the row one character at a time.
            for cell in 0..row.cells {
                if cell > 0 && row.is_spaced {
                    self.literal(" ")?;
                }
                self.one(what, |found| row.symbols.map(char::from).contains(&found))?;
            }
            self.literal("\n")?;
            rows_left -= 1;
            rows_left -= self.skip_well_formed_rows(rows_left, row);
        }
        Ok(())
    }

    /// Moves past up to `most` well-formed rows that are already in the buffer, and returns how
    /// many rows it passed.
    fn skip_well_formed_rows(&mut self, most: usize, row: BinaryRow) -> usize {
        let Some((text, len)) = self.0.arrived() else { return 0 };
        let most = most.min(len / row.stride());
        let count = dispatch!(simd => row.count_well_formed(simd, text, most));
        self.0.skip_lines(count, row.stride());
        count
    }

    /// Moves past `count` lines of `stride` bytes each and returns true, if the lines are already
    /// in the buffer and `accept` returns true for their text. `accept` must check every byte,
    /// including the line ends.
    #[inline]
    pub fn take_lines_if(
        &mut self,
        count: usize,
        stride: usize,
        accept: impl FnOnce(&[u8]) -> bool,
    ) -> bool {
        let lines = self.0.arrived().and_then(|(text, len)| text[..len].get(..count * stride));
        let is_accepted = lines.is_some_and(accept);
        if is_accepted {
            self.0.skip_lines(count, stride);
        }
        is_accepted
    }

    /// Fails unless the input ends at the cursor.
    pub fn end(&mut self) -> Result<()> {
        match self.peek()? {
            None => Ok(()),
            Some(_) => Err(self.0.expected("the end of the input")),
        }
    }
}
