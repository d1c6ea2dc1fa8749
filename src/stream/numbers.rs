//! Reads integers, and matrix rows made of integers, one character at a time.
//!
//! This is part of the general path, which accepts every layout and reports exact positions.
//! Problems use it for the text that their vectorised fast paths do not accept.

use super::line_lengths::LineLengths;
use super::reader::{Reader, is_separator, is_space, is_whitespace};
use super::{Failure, Position, Result};
use crate::memory::TryGrow;
use std::fmt::Display;

/// The largest number of digits that one number may have.
const MAX_NUMBER: usize = 4 << 10;

/// The largest number of columns in a Minesweeper field, and the largest side of a parity matrix.
pub(crate) const MAX_WIDTH: usize = 1 << 24;

/// Returns true if `character` may separate two numbers of a matrix.
pub(crate) fn is_gap(character: char) -> bool {
    is_whitespace(character) || is_separator(character)
}

/// A number that is being read, one digit at a time.
struct Digits {
    start: Position,
    len: usize,
    magnitude: u64,
}

impl Digits {
    #[inline]
    fn push(&mut self, digit: u8) -> Result<()> {
        self.magnitude = self.magnitude.saturating_mul(10).saturating_add(digit.into());
        self.len += 1;
        if self.len > MAX_NUMBER {
            return Err(Failure::text(
                self.start,
                "the number is longer than the limit of 4 KiB (4096 digits)",
            ));
        }
        Ok(())
    }

    /// Returns the number, or fails if it does not fit in an `i32`. `what` describes the expected
    /// value in the message.
    #[inline]
    fn value(&self, is_negative: bool, what: impl Display) -> Result<i32> {
        let value = i128::from(self.magnitude) * if is_negative { -1 } else { 1 };
        i32::try_from(value).map_err(|_| {
            let found = format_args!("a number of {} digits, which does not fit 32 bits", self.len);
            Failure::text(self.start, format_args!("expected {what}, found {found}"))
        })
    }
}

#[inline]
fn take_digit(reader: &mut Reader) -> Result<Option<u8>> {
    Ok(reader.take_if(|character| character.is_ascii_digit())?.map(|digit| digit as u8 - b'0'))
}

/// Reads the integer at the cursor, which may have a sign. `what` describes the expected value in
/// an error message.
#[inline]
fn read_number(reader: &mut Reader, what: impl Display) -> Result<i32> {
    let mut digits = Digits { start: reader.position(), len: 0, magnitude: 0 };
    let sign = reader.take_if(|character| character == '+' || character == '-')?;
    while let Some(digit) = take_digit(reader)? {
        digits.push(digit)?;
    }
    if digits.len == 0 {
        return Err(reader.expected(what));
    }
    digits.value(sign == Some('-'), what)
}

/// Reads the integer at the cursor, and fails unless it is from 0 to `limit`. `what` describes the
/// expected value in an error message.
pub(crate) fn read_size(reader: &mut Reader, what: &str, limit: usize) -> Result<usize> {
    let start = reader.position();
    let what = format_args!("{what} (from 0 to the limit of {limit})");
    let size = read_number(reader, what)?;
    let in_range = usize::try_from(size).ok().filter(|&size| size <= limit);
    in_range.ok_or_else(|| Failure::text(start, format_args!("expected {what}, found {size}")))
}

/// Describes how the rows of a matrix of numbers may be written.
///
/// A row is either separate numbers, such as `0 1 1`, or one run of digits without spaces, such as
/// `011`.
pub(crate) struct RowSyntax {
    /// The number of cells in a row.
    pub len: usize,
    /// The largest digit that a run of digits may contain and still be read as one cell per digit.
    pub max_digit: u8,
    /// The number of cells in the whole grid, if the whole grid may be written here as one run of
    /// digits.
    pub whole_len: Option<usize>,
    /// A character that may be written in place of a number, and the value that it is read as.
    pub blank: Option<(char, i32)>,
    /// The description of a cell for error messages, such as "a cell (0 or 1)".
    pub what: &'static str,
}

/// Reads one row, or a whole grid that is written as one run of digits. Returns the number of cells
/// read.
///
/// `on_cell` receives the index, the value and the position of each cell. `lines` checks that the
/// lines have regular lengths. `run` is a scratch buffer.
pub(crate) fn read_row(
    reader: &mut Reader,
    syntax: &RowSyntax,
    lines: &mut LineLengths,
    run: &mut Vec<u8>,
    mut on_cell: impl FnMut(usize, i32, Position) -> Result<()>,
) -> Result<usize> {
    reader.skip(is_gap)?;
    let start = reader.position();
    let starts_line = reader.follows_only_spaces();
    run.clear();
    while run.len() <= syntax.len.max(MAX_NUMBER)
        && let Some(digit) = take_digit(reader)?
    {
        run.try_push(digit)?;
    }
    let has_row_length =
        run.len() > 1 && (run.len() == syntax.len || Some(run.len()) == syntax.whole_len);
    if starts_line
        && has_row_length
        && run.iter().all(|&digit| digit <= syntax.max_digit)
        && matches!(reader.skip(is_space)?, None | Some('\n'))
    {
        for (index, &digit) in run.iter().enumerate() {
            let position = Position { column: start.column + index as u64, ..start };
            lines.add_cell(position, 1)?;
            on_cell(index, digit.into(), position)?;
        }
        return Ok(run.len());
    }
    // The digits that were read above are not a whole row, so they are the row's first number.
    if !run.is_empty() {
        let mut digits = Digits { start, len: 0, magnitude: 0 };
        run.iter().try_for_each(|&digit| digits.push(digit))?;
        lines.add_cell(start, run.len() as u64)?;
        on_cell(0, digits.value(false, syntax.what)?, start)?;
    }
    let mut has_separators = false;
    for index in usize::from(!run.is_empty())..syntax.len {
        skip_gap_in_row(reader, &mut has_separators, syntax.what)?;
        let position = reader.position();
        let cell = match syntax.blank {
            Some((blank, number)) if reader.take_if(|next| next == blank)?.is_some() => number,
            _ => read_number(reader, syntax.what)?,
        };
        lines.add_cell(position, reader.position().column - position.column)?;
        on_cell(index, cell, position)?;
    }
    Ok(syntax.len)
}

/// Moves past the whitespace between two cells of a row, and past at most one comma or semicolon.
///
/// Once a row has had such a separator, the row must not continue on the next line. Skipping an
/// empty field, or accepting a CSV row that ends early, would shift all later cells.
#[inline]
fn skip_gap_in_row(reader: &mut Reader, has_separators: &mut bool, what: &str) -> Result<()> {
    if reader.skip(is_space)?.is_some_and(is_separator) {
        reader.advance();
        *has_separators = true;
    }
    if *has_separators && reader.skip(is_space)? == Some('\n') {
        return Err(reader.expected(what));
    }
    reader.skip(is_whitespace).map(drop)
}
