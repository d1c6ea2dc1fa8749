//! The form `grids`: cells with spaces, borders or brackets among them, and the lines around them.

use super::cells::{
    CellValues, Notation, count_cells, digit_of, is_blank, is_cell, is_missing_value,
};
use super::lines::{LONGER_THAN_A_LABEL, is_in_word};
use super::record::Content;
use super::syntax::{Line, Row};
use super::text::{ByteSet, Text, is_letter, words};
use crate::stream::message::quote;
use crate::stream::{Failure, Result};
use arrayvec::ArrayVec;
use std::ops::Range;

/// The sections of an `.sdk` file that hold a game's progress.
const SAVED_SECTIONS: [&str; 4] = ["[State]", "[PencilMarks]", "[Colours]", "[Colors]"];

/// CellValues in any layout.
#[derive(Default)]
struct Loose {
    /// The first 81.
    cells: ArrayVec<u16, 81>,
    count: usize,
}

impl Loose {
    #[inline]
    fn push(&mut self, cell: u16) {
        self.cells.try_push(cell).ok();
        self.count += 1;
    }

    fn whole_row(&self) -> Option<[u16; 9]> {
        self.cells.first_chunk().copied().filter(|_| self.count == 9)
    }
}

/// The puzzle that the cells in `range` make, if they are 81.
pub(super) fn loose_puzzle(
    text: &Text,
    range: Range<usize>,
    notation: Notation,
) -> Result<Option<CellValues>> {
    match loose_cells(text, range, notation) {
        Ok(loose) => Ok(loose.cells.first_chunk().copied().filter(|_| loose.count == 81)),
        Err(fault) if fault.is_about_text() => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// The nine cells that all of `text` is, if it is that.
pub(super) fn row_in(text: &Text, notation: Notation) -> Result<Option<[u16; 9]>> {
    match loose_cells(text, text.whole(), notation) {
        Err(failure) if !failure.is_about_text() => Err(failure),
        loose => Ok(loose.ok().and_then(|loose| loose.whole_row())),
    }
}

pub(super) fn is_between_cells(byte: u8) -> bool {
    const { &ByteSet::of(&[b" \t\n|!+\"'[](){},;"]) }.has(byte)
}

/// What a line is, if it holds no puzzle as one run.
pub(super) fn line(text: &Text, notation: Notation) -> Line {
    let range = without_code(&text.bytes, without_comment(&text.bytes, text.whole()));
    let bytes = &text.bytes[range.clone()];
    let loose = loose_cells(text, range.clone(), notation);
    let row = loose.as_ref().ok().and_then(Loose::whole_row).map(|cells| Row::new(cells, bytes));
    match (row, loose) {
        (_, Err(failure)) if !failure.is_about_text() => Line::broken(failure),
        (Some(row), _) if !is_rule(bytes) || row.may_be_rule => Line::Row(row),
        _ if is_rule(bytes) => Line::Rule,
        (_, Ok(loose)) if loose.count == 81 => {
            Line::Record(Content::Puzzle(std::array::from_fn(|cell| loose.cells[cell])))
        }
        (_, Ok(loose)) if loose.count > 3 || !is_words(bytes) => {
            Line::broken(miscounted(text, range, loose.count, notation))
        }
        // The symbols of a larger grid are no cells, but its length gives it away.
        (_, Err(_))
            if matches!(bytes.len(), 144 | 256 | 625)
                && !bytes.contains(&b' ')
                && !is_words(bytes) =>
        {
            Line::broken(notation.wrong_length(text, range.start, bytes.len()))
        }
        (_, Err(failure)) if !is_words(bytes) => Line::broken(failure),
        _ => Line::Words,
    }
}

/// The fault of a line with `count` cells, by its likely cause.
fn miscounted(text: &Text, range: Range<usize>, count: usize, notation: Notation) -> Failure {
    let line = &text.bytes[range.clone()];
    let word_count = words(&text.bytes, range.clone(), |byte| !is_between_cells(byte)).count();
    if word_count == 9 && count > 12 && notation == Notation::Digits {
        text.fault(range.start, "a row of candidates needs --pencil-marks")
    } else if count < 8 && line.contains(&b'|') && line.windows(3).any(|gap| gap == b"   ") {
        text.fault(range.start, "a space is a blank only with a bar on each side; write . for one")
    } else {
        notation.wrong_length(text, range.end, count)
    }
}

/// The cells in `range`: a word each, or else a character each.
fn loose_cells(text: &Text, range: Range<usize>, notation: Notation) -> Result<Loose> {
    let is_in_cell =
        |byte| !is_between_cells(byte) | ((byte == b'+') & (notation == Notation::Digits));
    let (mut loose, mut bad) = (Loose::default(), None);
    for word in words(&text.bytes, range.clone(), is_in_cell) {
        let Some(cell) = notation.cell(&text.bytes[word.clone()]) else {
            bad = Some(word);
            break;
        };
        loose.push(cell);
    }
    match (notation, bad) {
        (Notation::Marks, Some(bad)) => {
            let (what, found) = (notation.alphabet(), quote(text.slice(bad.clone())));
            return Err(text.fault(bad.start, format_args!("expected {what}, found {found}")));
        }
        (Notation::Marks, None) => return Ok(loose),
        (_, None) if matches!(loose.count, 9 | 81) => return Ok(loose),
        _ => {}
    }
    let mut loose = Loose::default();
    for offset in range {
        match text.bytes[offset] {
            byte if is_cell(byte) => loose.push(digit_of(byte)),
            // What follows a whole puzzle is a remark, or another column.
            b',' | b';' | b':' if loose.count == 81 => break,
            byte if is_between_cells(byte) => {}
            _ if loose.count == 81 && is_between_cells(text.bytes[offset - 1]) => break,
            _ => return Err(text.expected(offset, notation.alphabet())),
        }
    }
    Ok(loose)
}

pub(super) fn starts_comment(bytes: &[u8]) -> bool {
    let first_word = || bytes.split(|byte| b" \t,;|\"".contains(byte)).next().unwrap_or_default();
    bytes.starts_with(b"//") || (bytes.starts_with(b"#") && !is_missing_value(first_word()))
}

pub(super) fn without_comment(bytes: &[u8], range: Range<usize>) -> Range<usize> {
    let end = range
        .clone()
        .find(|&at| matches!(bytes[at], b'#' | b'/') && starts_comment(&bytes[at..range.end]));
    range.start..end.unwrap_or(range.end)
}

/// Leaves out `board = array(` and `, dtype=int8)` around the brackets of a printed array.
pub(super) fn without_code(bytes: &[u8], range: Range<usize>) -> Range<usize> {
    let line = &bytes[range.clone()];
    let opening = line.windows(2).position(|pair| matches!(pair, b"[[" | b"([" | b"{{"));
    let dtype = line.windows(6).position(|word| word == b"dtype=");
    let start = range.start + opening.unwrap_or(0);
    start..dtype.map_or(range.end, |at| start.max(range.start + at))
}

/// A border, the brackets that open or close an array, or bare commas. Some borders have dots at their corners.
pub(super) fn is_rule(bytes: &[u8]) -> bool {
    const STROKES: &[u8] = b"-=_+|*[](){},;";
    let is_ruled = || bytes.windows(2).any(|pair| pair == b"--" || pair == b"==");
    bytes.iter().all(|&byte| const { &ByteSet::of(&[STROKES, b" \t:'."]) }.has(byte))
        && bytes.iter().any(|byte| STROKES.contains(byte))
        && (!bytes.contains(&b'.') || is_ruled())
}

/// Whether a line reads as a title or a caption, rather than as a damaged row or puzzle.
pub(super) fn is_words(bytes: &[u8]) -> bool {
    let all = || words(bytes, 0..bytes.len(), is_in_word).map(|word| &bytes[word]);
    let letters = |text: &[u8]| text.iter().filter(|byte| is_letter(byte)).count();
    let digits =
        |text: &[u8]| text.iter().filter(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
    let starts_with_word = all().next().is_some_and(|word| letters(word) >= 2 && digits(word) == 0);
    let is_damaged_run = |word: &[u8]| word.is_ascii() && digits(word) >= LONGER_THAN_A_LABEL;
    let lone_cells = all().filter(|word| word.len() == 1 && count_cells(word) == 1).count();
    let without_id = bytes.iter().position(|byte| !b"0123456789 \t,;:.\"".contains(byte));
    let rest = bytes[without_id.unwrap_or(0)..].trim_ascii_end();
    letters(bytes) >= 2
        && (letters(bytes) >= digits(bytes) || starts_with_word)
        && lone_cells < 7
        && !all().any(|word| {
            is_damaged_run(word)
                || (word.is_ascii() && word.len() >= 81 && word.iter().any(|&byte| !is_blank(byte)))
        })
        && !is_missing_value(rest.strip_suffix(b"\"").unwrap_or(rest))
}

pub(super) fn opens_saved_section(line: &[u8]) -> bool {
    SAVED_SECTIONS.iter().any(|name| line.eq_ignore_ascii_case(name.as_bytes()))
}

/// Simple Sudoku saves a game's moves after its grid: `I006` inserts, and `E01003` excludes.
pub(super) fn is_saved_move(line: &[u8]) -> bool {
    matches!(line, [b'I' | b'E', digits @ ..] if (3..=6).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit))
}
