//! Finds where the records of a table start, and which row above them is the *header* that names
//! the columns. `choice` calls this before it tries a table layout.

use super::candidates::LayoutCandidate;
use super::request::Request;
use super::trial::NameHint;
use crate::collections::container::Splitter;
use crate::collections::item::{Item, OTHER_LETTER};
use crate::collections::layout::{Container, Header, Layout, PuzzlePlace};
use crate::collections::likeness::{is_border, is_missing_value};
use crate::collections::line::{LineKind, classify};
use crate::collections::names::{count_up, means_puzzle};
use crate::collections::spelling::Speller;
use crate::collections::text_pattern::TextPattern;
use crate::stream::Result;
use crate::stream::reader::Reader;

/// Examines the rows above the candidate's first puzzle, and sets `first_line`, `header` and `name`
/// in `layout`. Returns what the name of the puzzles' column suggests.
///
/// The header is a row with a name such as `puzzle`, or else the first of the rows that have the
/// most non-empty fields. All rows below the header are records. The search also stops at a row
/// that looks like a damaged record, and that row and all later rows are records.
pub(super) fn find(
    reader: &mut Reader,
    request: &Request,
    candidate: &LayoutCandidate,
    layout: &mut Layout,
) -> Result<NameHint> {
    let splitter = &mut Splitter::new(layout.container, false, usize::MAX);
    let item = &mut Item::default();
    let speller = Speller::new(layout.spelling);
    // The rank of the best header so far: whether it names the puzzles, and its non-empty fields.
    let mut best = (false, 0);
    let mut name_hint = NameHint::Nothing;
    layout.first_line = candidate.first_line;
    while reader.position().line < candidate.first_line && splitter.read(reader, item)? {
        if classify(item, layout.container) != LineKind::Other || is_border(item.text()) {
            continue;
        }
        let width = item.fields.len();
        let line = item.start().line;
        let fields = (0..width).map(|index| item.field_text(index));
        let is_wide =
            matches!(layout.container, Container::Table { width: usual, .. } if usual == width);
        let has_name = fields.clone().any(means_puzzle) || request.named_column(item).is_some();
        let is_numbering = count_up(fields.clone());
        let is_like_record = speller.is_like_puzzle(item.text())
            || (is_wide && fields.clone().any(is_missing_value))
            || (is_wide
                && candidate.id.has_number()
                && TextPattern::of(item.field_text(0)) == candidate.id);
        if is_like_record && !has_name && !is_numbering {
            layout.first_line = layout.first_line.min(line);
            break;
        }
        if is_wide && !has_name && !is_numbering && has_values_for_names(item, layout.place) {
            // Treat this row as a record for the moment. If a header follows, it is a title.
            layout.first_line = layout.first_line.min(line);
            continue;
        }
        let filled = fields.filter(|field| !field.is_empty()).count();
        if is_wide && (has_name || is_numbering || 2 * filled > width) && (has_name, filled) > best
        {
            best = (has_name, filled);
            layout.header = Some(Header::of(item));
            layout.first_line = line + 1;
            name_hint = name_place(item, layout);
        }
    }
    Ok(name_hint)
}

/// Returns true if a row with the full number of fields looks like data rather than a header,
/// although nothing in it looks like a puzzle. A header has a short word in the puzzles' column,
/// and no field that is just a number.
fn has_values_for_names(row: &Item, place: PuzzlePlace) -> bool {
    /// A field with more characters than this is too long to be the name of a column.
    const LONGEST_NAME: usize = 48;

    let PuzzlePlace::Field(index) = place else { return false };
    let fields = (0..row.fields.len()).map(|index| row.field_text(index));
    let is_number =
        |field: &[u8]| str::from_utf8(field).is_ok_and(|text| text.parse::<f64>().is_ok());
    // A long field may still be a title. A spreadsheet saves a title in the first field and leaves
    // the other fields empty.
    let filled = fields.clone().filter(|field| !field.is_empty()).count();
    let puzzle = row.field_text(index);
    let has_letter = puzzle.iter().any(|&byte| byte.is_ascii_alphabetic() || byte == OTHER_LETTER);
    let is_title = filled == 1 && index == 0 && puzzle.contains(&b' ');
    (puzzle.len() > LONGEST_NAME && !is_title)
        || (2 * filled > row.fields.len() && (!has_letter || fields.clone().any(is_number)))
}

/// Copies the name of the puzzles' column from `header` into `layout`, and returns what that name
/// suggests.
fn name_place(header: &Item, layout: &mut Layout) -> NameHint {
    match layout.place {
        PuzzlePlace::Field(index) => {
            layout.set_name(header.as_written(header.fields[index].range.clone()));
            NameHint::of(header.field_text(index))
        }
        // With one column per cell, names that differ only in a number, such as `c0` to `c80`,
        // suggest that these columns hold the puzzle.
        PuzzlePlace::Columns { first } => {
            layout.set_name(header.as_written(header.fields[first].range.clone()));
            let patterns = (first..first + layout.cells_per_item())
                .map(|index| TextPattern::of(header.field_text(index)));
            let mut pairs = patterns.clone().zip(patterns.skip(1));
            if pairs.all(|(one, next)| one == next) { NameHint::Puzzles } else { NameHint::Nothing }
        }
        _ => NameHint::Nothing,
    }
}
