//! Where a table's records start, and which row above them names the columns.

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

/// Fills in the layout's heading. The header is the row that names the puzzles, or else the first of
/// the fullest. All below it are records, and so is all from a row that is like one.
pub(super) fn find(
    reader: &mut Reader,
    request: &Request,
    candidate: &LayoutCandidate,
    layout: &mut Layout,
) -> Result<NameHint> {
    let splitter = &mut Splitter::new(layout.container, false, usize::MAX);
    let item = &mut Item::default();
    let speller = Speller::new(layout.spelling);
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
            // It is a record unless a header follows, which would make it a title.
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

/// Whether a row that has all the fields is a spoilt record, although it has nothing like a puzzle. A
/// header has a short word above the puzzles, and no bare number beside it.
fn has_values_for_names(row: &Item, place: PuzzlePlace) -> bool {
    /// A field with more characters is no name of a column.
    const LONGEST_NAME: usize = 48;

    let PuzzlePlace::Field(index) = place else { return false };
    let fields = (0..row.fields.len()).map(|index| row.field_text(index));
    let is_number =
        |field: &[u8]| str::from_utf8(field).is_ok_and(|text| text.parse::<f64>().is_ok());
    // A spreadsheet pads a title with empty fields, and a title may be long.
    let filled = fields.clone().filter(|field| !field.is_empty()).count();
    let puzzle = row.field_text(index);
    let has_letter = puzzle.iter().any(|&byte| byte.is_ascii_alphabetic() || byte == OTHER_LETTER);
    let is_title = filled == 1 && index == 0 && puzzle.contains(&b' ');
    (puzzle.len() > LONGEST_NAME && !is_title)
        || (2 * filled > row.fields.len() && (!has_letter || fields.clone().any(is_number)))
}

fn name_place(header: &Item, layout: &mut Layout) -> NameHint {
    match layout.place {
        PuzzlePlace::Field(index) => {
            layout.set_name(header.as_written(header.fields[index].range.clone()));
            NameHint::of(header.field_text(index))
        }
        // The cells' names are alike, as `c0` to `c80` are.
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
