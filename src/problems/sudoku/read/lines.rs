//! The form `lines`: a puzzle as one run of cells, with an id before it or anything after it.

use super::cells::{BLANKS, CellValues, DIGITS, Notation, count_cells, is_blank, is_cell};
use super::grids;
use super::text::{ByteSet, OTHER_LETTER, Text, is_letter, words};
use crate::simd::*;
use crate::stream::Result;
use crate::stream::reader::Reader;
use std::ops::Range;

/// Two bands may be written as one word. A longer word of cells is meant as a whole puzzle.
const TWO_BANDS: usize = 54;

/// A run of this many cells is no label, date or rating.
pub(super) const LONGER_THAN_A_LABEL: usize = 20;

pub(crate) struct Found {
    pub cells: CellValues,
    /// Where its run starts.
    pub offset: usize,
    /// A full grid stands beside it.
    pub has_solution: bool,
}

#[inline]
pub(super) fn is_in_word(byte: u8) -> bool {
    const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const { &ByteSet::of(&[BLANKS, DIGITS, LETTERS, &[OTHER_LETTER, b'+']]) }.has(byte)
}

/// Whether 81 cells start `text`, which has at least that many bytes, in their usual spelling.
#[inline(always)]
pub(super) fn starts_with_plain_cells<S: Simd>(simd: S, text: &[u8]) -> bool {
    let mut is_plain = true;
    for at in [0, 32, 49] {
        let cells = load32(simd, &text[at..]);
        is_plain &= (cells.simd_eq(b'.') | (cells - b'0').simd_le(9)).all_true();
    }
    is_plain
}

/// Takes a line of exactly 81 cells, if that is next.
#[inline]
pub(super) fn take_plain_line(reader: &mut Reader, cells: &mut [u8; 81]) -> Result<bool> {
    let Some(lines) = reader.lines(81)? else { return Ok(false) };
    let (Some(line), stride) = (lines.get(0), lines.stride()) else { return Ok(false) };
    let is_plain = dispatch!(simd => starts_with_plain_cells(simd, line));
    cells.copy_from_slice(&line[..81]);
    reader.skip_lines(is_plain.into(), stride);
    Ok(is_plain)
}

/// The puzzle among the words in `range`: the one run with blanks, or else the first full grid.
/// `None` if no word is meant as a puzzle.
pub(super) fn find(text: &Text, range: Range<usize>, notation: Notation) -> Result<Option<Found>> {
    if range.len() <= TWO_BANDS && !text.bytes[range.clone()].contains(&b'+') {
        return Ok(None);
    }
    let (mut open, mut full, mut cut_puzzle) = (None, None, None);
    let (first, mut searched) = (range.start, range.start);
    for word in words(&text.bytes, range, is_in_word) {
        let before = &text.bytes[std::mem::replace(&mut searched, word.end)..word.start];
        let is_comment =
            before.contains(&b'#') || before.ends_with(b"//") || before.ends_with(b"// ");
        if is_comment && (open.is_some() || full.is_some()) {
            break;
        }
        let word = without_glued_id(&text.bytes, word, notation.run_length());
        let bytes = &text.bytes[word.clone()];
        if !is_meant_as_puzzle(bytes) {
            let is_cut_puzzle = is_rounded_puzzle(bytes)
                || (bytes.len() >= LONGER_THAN_A_LABEL && count_cells(bytes) == bytes.len());
            cut_puzzle = cut_puzzle.or(is_cut_puzzle.then_some(word));
            continue;
        }
        refuse_hodoku_moves(text, &word)?;
        // Our own answer in the other notation, or a solution with a typo, does the puzzle no harm.
        if open.is_some() && !looks_like_another(bytes, notation) && !is_whole_run(bytes, notation)
        {
            continue;
        }
        match notation.run(text, word.clone()) {
            Ok(cells) if !notation.has_blanks(&cells) => full = full.or(Some((cells, word.start))),
            Ok(cells) if open.is_none() => open = Some((cells, word.start)),
            Err(failure) if open.is_none() => return Err(failure),
            _ => {
                let advice = "put each on a line of its own, or choose one with --column";
                return Err(
                    text.fault(word.start, format_args!("a second puzzle on this line; {advice}"))
                );
            }
        }
    }
    // A puzzle in some other layout may stand before its solution.
    if let (None, Some((_, offset))) = (open, full)
        && offset - first > 81
    {
        open = grids::loose_puzzle(text, first..offset, notation)?.map(|cells| (cells, first));
    }
    match cut_puzzle {
        Some(word) if open.is_none() && is_rounded_puzzle(&text.bytes[word.clone()]) => {
            let cause =
                "a spreadsheet has rounded the puzzle to a number; format its column as text";
            Err(text.fault(word.start, cause))
        }
        // The solution must not stand in for a puzzle that is cut short.
        Some(word) if open.is_none() && full.is_some_and(|(_, offset)| word.start < offset) => {
            Err(notation.wrong_length(text, word.end, word.len()))
        }
        _ => {
            let has_solution = open.is_some() && full.is_some();
            Ok(open.or(full).map(|(cells, offset)| Found { cells, offset, has_solution }))
        }
    }
}

/// Long, and nearly all cells. A line of dashes is not, unless it has just a puzzle's length.
fn is_meant_as_puzzle(word: &[u8]) -> bool {
    word.len() > TWO_BANDS
        && 10 * count_cells(word) >= 9 * word.len()
        && (word.len() == 81 || word.iter().any(|&byte| byte.is_ascii_digit() || byte == b'.'))
}

fn is_whole_run(word: &[u8], notation: Notation) -> bool {
    word.len() == notation.run_length() && count_cells(word) == word.len()
}

fn looks_like_another(word: &[u8], notation: Notation) -> bool {
    let blanks = word.iter().filter(|&&byte| is_blank(byte)).count();
    blanks > 9 && word.len().abs_diff(notation.run_length()) < TWO_BANDS
}

/// `2.01E+77`.
fn is_rounded_puzzle(word: &[u8]) -> bool {
    matches!(word, [b'1'..=b'9', .., b'e' | b'E', b'+', b'5'..=b'8', b'0'..=b'9'])
}

/// `play?…` and `id-…` join a name to the puzzle with what could be a blank.
fn without_glued_id(bytes: &[u8], word: Range<usize>, run_length: usize) -> Range<usize> {
    let id = &bytes[word.start..word.end.saturating_sub(run_length).max(word.start)];
    let has_name = id.iter().any(|byte| is_letter(byte) && !is_cell(*byte));
    match id.last() {
        Some(b'?' | b'-' | b'_') if has_name => word.start + id.len()..word.end,
        _ => word,
    }
}

/// `:code:digits:grid:deleted candidates:…` is a position, not a puzzle, once moves were made.
fn refuse_hodoku_moves(text: &Text, grid: &Range<usize>) -> Result<()> {
    let (before, after) = (text.bytes[..grid.start].trim_ascii_start(), &text.bytes[grid.end..]);
    let is_library_line = matches!(before, [b':', b'0'..=b'9', .., b':']);
    let has_moves =
        text.bytes[grid.clone()].contains(&b'+') || matches!(after, [b':', b'1'..=b'9', ..]);
    if is_library_line && has_moves {
        let cause = "a HoDoKu library line with placed digits or deleted candidates is not read";
        return Err(text
            .fault(grid.start, format_args!("{cause}; export its givens or its candidate grid")));
    }
    Ok(())
}
