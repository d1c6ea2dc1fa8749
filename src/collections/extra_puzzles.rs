//! Checks that a record (a line, a table row or a JSON value) holds only one puzzle. Each record
//! gets one answer, so a second puzzle would be lost. `record_reader` calls these checks after it
//! has read the record's own puzzle.

use super::item::{FieldKind, Item};
use super::layout::{Container, Layout, PuzzlePlace};
use super::likeness::is_border;
use super::steps::CellReader;
use super::words::runs;
use crate::stream::Result;
use crate::sudoku::grid::MAX_CELLS;
use arrayvec::ArrayVec;
use std::ops::Range;

/// Fails if other text in the record may be a puzzle too. If `--column` chose the puzzle's field,
/// only that field is checked.
pub(super) fn refuse_second_puzzle(
    layout: &Layout,
    item: &Item,
    reader: &mut CellReader,
) -> Result<()> {
    const ON_ONE_LINE: &str =
        "found a second puzzle in this record; put each puzzle on its own line";

    let fields = reader.picked.fields.clone();
    if let Some(offset) = reader.second_puzzle {
        return Err(item.fault(offset, ON_ONE_LINE));
    }
    for text in reader.text_around_cells(item) {
        if may_be_other_puzzle(item, text.clone(), reader)? {
            return Err(item.fault(text.start, ON_ONE_LINE));
        }
    }
    let mut index = if layout.is_place_given { item.fields.len() } else { 0 };
    while let Some(field) = item.fields.get(index) {
        let holds_cells =
            field.kind != FieldKind::Text && (index..field.next).contains(&fields.start);
        if index == fields.start {
            index = fields.end;
        } else if holds_cells {
            index += 1;
        } else if may_be_other_puzzle(item, field.range.clone(), reader)? {
            let message = "this may be a second puzzle, which would get no answer; give --column";
            return Err(item.fault(field.range.start, message));
        } else {
            index = field.next;
        }
    }
    Ok(())
}

/// Returns true if the text in `range` may be a different puzzle from the record's own. If the
/// record's own grid is full (it has no blanks), that grid is probably the solution and this text
/// is the real puzzle. The function then fails if this text cannot be read.
#[inline]
fn may_be_other_puzzle(item: &Item, range: Range<usize>, reader: &mut CellReader) -> Result<bool> {
    let text = &item.bytes[range.clone()];
    let is_full = reader.cells.is_full();
    if text.is_empty() || !reader.speller.may_be_second_puzzle(text, is_full) {
        return Ok(false);
    }
    if is_full {
        // Report the error in the other text, since it best explains why no puzzle was found.
        reader.read_other_grid(item, range)??;
        return Ok(true);
    }
    Ok(!holds_only_copy(text, reader))
}

/// Returns true if `text` contains a copy of the record's own puzzle, and too few other cells for a
/// second puzzle. For example, a prompt for a language model may repeat the puzzle.
fn holds_only_copy(text: &[u8], reader: &CellReader) -> bool {
    let speller = &reader.speller;
    let puzzle = &reader.cells.digits;
    let words = runs(text, 0..text.len()).map(|word| &text[word]);
    let is_drawn = |word: &[u8]| word.len() > 2 && is_border(word);
    let mut digits = ArrayVec::<u8, { 2 * MAX_CELLS }>::new();
    for word in words.filter(|word| speller.cells_in(word).is_some() && !is_drawn(word)) {
        let cell = speller.digit_of_word(word);
        let run = word.iter().filter(|_| cell.is_none()).filter_map(|&byte| speller.digit(byte));
        if cell.into_iter().chain(run).any(|digit| digits.try_push(digit).is_err()) {
            return false;
        }
    }
    3 * digits.len() < 5 * puzzle.len() && digits.windows(puzzle.len()).any(|cells| cells == puzzle)
}

/// Fails if a quoted field of several lines contains what looks like another row of the table. A
/// stray `"` causes this, because all the text up to the next `"` becomes one field.
pub(super) fn refuse_swallowed_rows(
    layout: &Layout,
    item: &Item,
    reader: &mut CellReader,
) -> Result<()> {
    let Container::Table { delimiter, width } = layout.container else { return Ok(()) };
    if !item.has_several_lines() {
        return Ok(());
    }
    for field in &item.fields {
        let text = &item.bytes[field.range.clone()];
        let delimiters = text.iter().filter(|&&byte| byte == delimiter).count();
        if delimiters + 1 < width || !is_at_line_break(item, field.range.clone()) {
            continue;
        }
        if matches!(layout.place, PuzzlePlace::Columns { .. })
            || has_puzzle_among_delimiters(item, field.range.clone(), delimiter, reader)?
        {
            let message = "this quoted field runs into another row, whose puzzle would get no \
                           answer; remove the stray quote, or give --input lines";
            return Err(item.fault(field.range.start, message));
        }
    }
    Ok(())
}

/// Returns true if the field contains a line break. Line breaks at its start or end were trimmed
/// from its range, so the whitespace on both sides is checked too.
fn is_at_line_break(item: &Item, field: Range<usize>) -> bool {
    let before =
        item.bytes[..field.start].iter().rev().take_while(|byte| byte.is_ascii_whitespace());
    let after = item.bytes[field.end..].iter().take_while(|byte| byte.is_ascii_whitespace());
    before.chain(&item.bytes[field]).chain(after).any(|&byte| byte == b'\n')
}

/// Returns true if some line of `text` looks like a table row with a puzzle: the line has a
/// delimiter, and one of its fields is a puzzle that differs from the record's own.
fn has_puzzle_among_delimiters(
    item: &Item,
    text: Range<usize>,
    delimiter: u8,
    reader: &mut CellReader,
) -> Result<bool> {
    let mut start = text.start;
    for line in item.bytes[text].split(|&byte| byte == b'\n') {
        let is_like_row = line.contains(&delimiter);
        for piece in line.split(|&byte| byte == delimiter) {
            let range = start..start + piece.len();
            start = range.end + 1;
            if is_like_row
                && reader.speller.is_like_open_puzzle(piece)
                && reader.read_other_grid(item, range)? == Ok(false)
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
