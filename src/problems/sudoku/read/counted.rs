//! Detects and reads *counted* input, which starts with the number of puzzles. The default judge,
//! `original`, has such input.
//!
//! The first number of a file could also be a grid's first cell, a record's id or a column's
//! heading. [`find`] decides whether it is a count. It reads characters and not whole lines,
//! because all of a counted file may be on one very long line.

use crate::kit::cases::{Cases, Remaining};
use crate::problems::sudoku::dialect::WORDS;
use crate::stream::Result;
use crate::stream::reader::{Reader, is_padding, is_separator, is_space, is_whitespace};

/// Whether an input starts with a count, and what follows the count.
pub(super) enum Count {
    /// The input does not start with a count.
    None,
    /// The count is followed by cells written as numbers. This is the format of the judge
    /// `original`.
    AboveNumbers,
    /// The count is followed by puzzles that are written in another way, or by damaged text.
    AboveOtherText,
}

/// The most puzzles that [`has_all_cells`] reads before it decides.
const SAMPLE_PUZZLES: usize = 64;

/// Reads the count at the cursor, and then calls `read_puzzle` that many times. Returns the phrase
/// that messages use for the end of these puzzles.
pub(super) fn read(
    reader: &mut Reader,
    mut read_puzzle: impl FnMut(&mut Reader) -> Result<()>,
) -> Result<Option<&'static str>> {
    let remaining = Remaining::start(Cases::Counted, &WORDS, reader)?;
    for _ in 0..remaining.count {
        read_puzzle(reader)?;
    }
    Ok(Some(remaining.name_of_all()))
}

/// Reads up to 12 decimal digits. Returns their value and the number of digits read.
fn read_digits(reader: &mut Reader) -> Result<(usize, usize)> {
    let (mut value, mut len) = (0_usize, 0);
    while len < 12
        && let Some(digit) = reader.take_if(|next| next.is_ascii_digit())?
    {
        value = value.saturating_mul(10).saturating_add(digit as usize - '0' as usize);
        len += 1;
    }
    Ok((value, len))
}

/// Decides whether the input starts with a count of puzzles whose grids have the given `side`. It
/// only looks ahead, and consumes no input.
pub(super) fn find(reader: &mut Reader, side: usize) -> Result<Count> {
    reader.look_ahead(|reader| {
        reader.skip(is_space)?;
        let is_signed = reader.take_if(|next| next == '+' || next == '-')?.is_some();
        let has_leading_zero = reader.peek()? == Some('0');
        let (count, len) = read_digits(reader)?;
        if !(1..=10).contains(&len) || (has_leading_zero && len >= 4) {
            return Ok(Count::None);
        }
        let has_separator = reader.skip(is_space)?.is_some_and(is_separator);
        // If more text follows on the same line, the number of cells decides.
        if reader.skip(is_padding)?.is_some_and(|next| next != '\n') {
            let is_counted =
                count > 0 && !is_signed && has_all_cells(reader, count, side, has_separator)?;
            return Ok(if is_counted { Count::AboveNumbers } else { Count::None });
        }
        if count == 0 && !has_separator {
            // The Python library pandas writes `0` as the heading of a single unnamed column. But a
            // real count of 0 must end the run at once, without waiting for more input. So `0`
            // counts as a heading only if a long word below it has already arrived.
            reader.take_if(|_| true)?;
            let is_header = reader.has_arrived() && next_word_len(reader)? >= 16;
            return Ok(if is_header { Count::None } else { Count::AboveNumbers });
        }
        // The number is alone on its line, but it may still be the first row of the data. One sign
        // of that is a word of about the same length on the next line.
        let is_first_row = match has_separator {
            true => !reader.look_ahead(|reader| is_row_of_numbers(reader, side))?,
            false => len >= 4 && reader.look_ahead(next_word_len)?.abs_diff(len) <= 1,
        };
        Ok(match is_first_row {
            true => Count::None,
            false if count == 0 || is_signed || has_only_numbers(reader, side * side)? => {
                Count::AboveNumbers
            }
            false => Count::AboveOtherText,
        })
    })
}

/// Skips whitespace, and returns the length of the next word, counting at most 16 characters.
fn next_word_len(reader: &mut Reader) -> Result<usize> {
    reader.skip(is_whitespace)?;
    let mut len = 0;
    while len < 16 && reader.take_if(|next| !is_whitespace(next) && !is_separator(next))?.is_some()
    {
        len += 1;
    }
    Ok(len)
}

/// Returns true if the next line could follow a count in a file that a spreadsheet wrote. Lines
/// with only separators are skipped.
///
/// The line must have no separators, or else exactly the cells of one row or one grid. If it has
/// neither, the first number was a grid's first cell or a record's id.
fn is_row_of_numbers(reader: &mut Reader, side: usize) -> Result<bool> {
    let mut filled = 0;
    let mut separators = 0;
    let mut is_field_empty = true;
    while let Some(next) = reader.take_if(|next| next != '\n' || filled == 0)? {
        separators = if next == '\n' { 0 } else { separators + usize::from(is_separator(next)) };
        filled += usize::from(is_field_empty && !is_padding(next) && next != '\n');
        is_field_empty = next == '\n' || is_separator(next) || (is_field_empty && is_space(next));
    }
    Ok(separators == 0 || filled == side || filled == side * side)
}

/// Returns true if the next `cells` characters are all digits, not counting whitespace, separators
/// and `+`. Also returns true if the input ends first.
fn has_only_numbers(reader: &mut Reader, cells: usize) -> Result<bool> {
    for _ in 0..cells {
        match reader.skip(|next| is_padding(next) || next == '\n' || next == '+')? {
            Some('0'..='9') => reader.advance(),
            next => return Ok(next.is_none()),
        }
    }
    Ok(true)
}

/// Decides whether a number that has more text on its line is a count.
///
/// It is a count if the rest of its line holds whole puzzles, or if the input holds exactly the
/// cells of `count` puzzles, wrapped at any width. `has_separator` says whether a comma or a
/// semicolon follows the number. If one does, whole puzzles on the first line are not enough.
fn has_all_cells(
    reader: &mut Reader,
    count: usize,
    side: usize,
    has_separator: bool,
) -> Result<bool> {
    let cells = side * side;
    let mut found = 0;
    // These three are lengths of lines, measured in numbers. The first line includes the count.
    let mut first_line = None;
    let mut in_line = 1;
    let mut longest = 0;
    while found < SAMPLE_PUZZLES * cells
        && (first_line.is_none() || found <= count.saturating_mul(cells))
    {
        match reader.skip(is_padding)? {
            None if first_line.is_none() && !has_separator => {
                return Ok(found.is_multiple_of(cells));
            }
            None => return Ok(found == count.saturating_mul(cells)),
            Some('\n') => {
                // A first line with exactly the cells of one row or one grid has no count.
                if first_line.is_none() && (in_line == side || in_line == cells) {
                    return Ok(false);
                } else if first_line.is_none() && found.is_multiple_of(cells) && !has_separator {
                    return Ok(true);
                }
                first_line.get_or_insert(in_line);
                longest = longest.max(in_line);
                in_line = 0;
                reader.advance();
            }
            Some(_) => match read_digits(reader)? {
                (value, 1 | 2) if value <= side => {
                    found += 1;
                    in_line += 1;
                }
                _ => return Ok(false),
            },
        }
    }
    // We stopped before the end of the input. The first line has no count if it is much shorter
    // than the other lines (a heading that gives sizes), or has a separator (a row of a table).
    Ok(first_line.is_none_or(|first| {
        found >= SAMPLE_PUZZLES * cells && 2 * first >= longest && !has_separator
    }))
}
