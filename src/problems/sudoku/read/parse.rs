//! Reads the first 9×9 puzzle from a text in memory, for the C function `gridsolve_sudoku_parse`.
//!
//! A fast path handles the most common layouts. Any other text goes to the *sniffer*, which is the
//! code in `crate::collections` that detects the layout of a file from a sample of it.

use super::Plan;
use super::plain_grid::{copy_plain_grid, row_width};
use crate::Error;
use crate::collections::names::count_up;
use crate::collections::{
    GivenSize, Puzzle, RecordContent, Request, StatusLine, starts_with_plain_cells,
};
use crate::problems::sudoku::RunSettings;
use crate::problems::sudoku::style::GridLayout;
use crate::stream::reader::plain::{Lines, PADDING};
use crate::stream::reader::{Reader, is_space};
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Result, Source};

/// A text in memory that acts as a `Source` and counts the bytes consumed. At the end the reader
/// returns the bytes that it read ahead, so `used` is then the offset just after the record.
struct TrackedText<'a> {
    text: &'a [u8],
    used: usize,
}

impl Source for TrackedText<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        Source::read(&mut &self.text[self.used..], buffer).inspect(|len| self.used += len)
    }

    fn is_ready(&mut self) -> bool {
        true
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn can_take_back(&self) -> bool {
        true
    }

    fn take_back(&mut self, bytes: &[u8]) -> Result<bool> {
        self.used -= bytes.len();
        Ok(true)
    }
}

/// The 81 cells of a puzzle, with `.` for a blank. If the record is the line `no solution` or
/// `several solutions`, this is the matching error.
type FirstRecord = std::result::Result<[u8; 81], Error>;

/// Parses the first record of `text`. Returns the record and the offset at which it ends.
pub(crate) fn parse_first(text: &[u8]) -> Result<(FirstRecord, usize)> {
    match parse_plain(text) {
        Some((cells, used)) => Ok((Ok(with_dots(&cells)), used)),
        None => parse_by_sniffing(text),
    }
}

/// Replaces each `0` with `.`.
fn with_dots(cells: &[u8; 81]) -> [u8; 81] {
    cells.map(|cell| if cell == b'0' { b'.' } else { cell })
}

/// Reads one line of 81 cells, or nine rows with or without spaces, after any empty lines. Returns
/// the cells and the offset at which they end, or `None` for any other text.
///
/// This fast path agrees with the sniffer, which also accepts such a puzzle without looking at the
/// text after it.
fn parse_plain(text: &[u8]) -> Option<([u8; 81], usize)> {
    /// The length of the longest grid read here: nine rows of spaced cells, each followed by a
    /// space and CRLF.
    const LONGEST: usize = 9 * 20;

    let start = text.iter().position(|byte| !b"\r\n".contains(byte))?;
    let text = &text[start..];
    let mut padded = [0; LONGEST + 1 + PADDING];
    let len = text.len().min(LONGEST);
    padded[..len].copy_from_slice(&text[..len]);
    if len == text.len() {
        // The last line of a text needs no line end.
        padded[len] = b'\n';
    }

    if let Some(line) = Lines::of(&padded, 81)
        && starts_with_plain_cells(&padded)
    {
        return Some((*padded.first_chunk()?, start + line.stride().min(len)));
    }
    let layout = if padded[1] == b' ' { GridLayout::Spaced } else { GridLayout::Packed };
    let rows = Lines::of(&padded, row_width(layout))?;
    let grid_len = (9 * rows.stride()).min(len);
    let mut cells = [0; 81];
    let is_plain = copy_plain_grid(rows, layout, b'.', &mut cells)
        // If the grid also has `.` for a blank, `0` may be a digit. The sniffer must decide.
        && !(text[..grid_len].contains(&b'.') && text[..grid_len].contains(&b'0'))
        // A first row such as `123456789` may be a header that numbers the columns.
        && !count_up(cells[..9].chunks(1));
    is_plain.then_some((cells, start + grid_len))
}

/// Does the work of [`parse_first`] for a text in any layout.
fn parse_by_sniffing(text: &[u8]) -> Result<(FirstRecord, usize)> {
    let is_json_fragment = matches!(text.trim_ascii(), [b',' | b']' | b'}', .., b']' | b'}']);
    let settings = &RunSettings::default();
    let given = GivenSize { side: Some(9), symbols: None };
    // Every call detects the layout again, so the sample should be small. Four records are the
    // fewest in which the good records can still outweigh a damaged one.
    let request = &Request {
        may_start_midway: true,
        is_json_fragment,
        sample_records: 4,
        ..Request::new(settings.reading, given)
    };
    let source = &mut TrackedText { text, used: 0 };
    let reader = &mut Reader::new(source, None);
    let mut first = None;
    let ignore = &mut |_: &_| ();
    let read = Plan::for_request(reader, None, settings, request)?.read(
        reader,
        &Warnings::new(ignore),
        &mut |record| {
            first = Some(match record.entry {
                RecordContent::Puzzle(Puzzle::Text(cells)) => Ok(with_dots(cells)),
                RecordContent::StatusLine(StatusLine::NoSolution) => Err(Error::NoSolution),
                RecordContent::StatusLine(StatusLine::SeveralSolutions) => {
                    Err(Error::SeveralSolutions)
                }
                _ => {
                    return Err(Failure::text(
                        record.position,
                        "expected a puzzle, found the word error",
                    ));
                }
            });
            // This stops the reader after the first record.
            Err(Failure::HAS_ENOUGH)
        },
    );
    let Some(first) = first else {
        return Err(read.err().unwrap_or_else(|| reader.expected("a puzzle")));
    };
    if reader.position().column > 1 && reader.skip(is_space)? == Some('\n') {
        reader.advance();
    }
    reader.finish_line_end()?;
    reader.give_back()?;
    Ok((first, source.used))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::for_all;
    use std::cell::Cell;

    /// Returns a random puzzle, written as one line or as nine rows. Its givens may clash, and its
    /// first row may be `123456789`.
    fn random_record(random: &mut Random) -> Vec<u8> {
        let blanks = [&b"."[..], b"0", b".0"][random.below(3)];
        let percent_given = [0, 5, 40, 90, 100][random.below(5)];
        let percent_clashing = [0, 0, 3, 100][random.below(4)];
        let mut digits = *b"123456789";
        if random.chance(70) {
            random.shuffle(&mut digits);
        }
        let (line_cells, gap) = [(81, ""), (9, ""), (9, " ")][random.below(3)];
        let line_end = ["\n", "\r\n", " \n", " \r\n", "\r"][random.below(5)];
        let mut text = Vec::from(["", "", "\n", "\r\n\r"][random.below(4)]);
        for cell in 0..81 {
            let (row, column) = (cell / 9, cell % 9);
            let shift = if random.chance(percent_clashing) { random.below(9) } else { 0 };
            text.push(match random.chance(percent_given) {
                true => digits[(3 * row + row / 3 + column + shift) % 9],
                false => blanks[random.below(blanks.len())],
            });
            text.extend(if (cell + 1) % line_cells == 0 { line_end } else { gap }.bytes());
        }
        text
    }

    #[test]
    fn a_plain_puzzle_is_parsed_as_the_sniffer_parses_it() {
        let plain_texts = Cell::new(0);
        for_all(3000, (1..4_usize, 0..3_usize), |(records, edits), random| {
            let mut text = Vec::from_iter((0..records).flat_map(|_| random_record(random)));
            text.extend(["", "", "a,b\n1,2\n", "[[1]]", "end\n"][random.below(5)].bytes());
            text.truncate(text.len() - random.below(3));
            for _ in 0..edits {
                let (at, strays) = (random.below(text.len()), b"\n\r ,|.01x-\0\x1a\xc2");
                text.splice(at..at + random.below(2), [strays[random.below(strays.len())]]);
            }
            plain_texts.update(|count| count + usize::from(parse_plain(&text).is_some()));
            assert_eq!(parse_first(&text), parse_by_sniffing(&text), "{}", text.escape_ascii());
        });
        assert!(plain_texts.get() > 50);
    }
}
