//! The second of the three reading steps: finds where the cells are in an *item* (a line, a table
//! row, an XML element or a JSON value). `container` has made the item, and `spelling` will turn
//! the text that is picked here into cells.

use super::item::{FieldKind, Item, trimmed};
use super::layout::{Container, Layout, PuzzlePlace};
use super::text_pattern::fingerprint;
use crate::memory::TryGrow;
use crate::stream::Result;
use std::ops::Range;

/// The parts of an item that hold its cells.
#[derive(Default)]
pub(super) struct Picked {
    /// Ranges of the item's bytes, each with the number of cells that it must contain.
    pub pieces: Vec<(Range<usize>, usize)>,
    /// The indexes of the item's fields that contain the pieces.
    pub fields: Range<usize>,
}

impl Picked {
    /// Finds the cells' text in `item`, at the place that `layout` gives. Replaces what was picked
    /// before.
    pub fn pick(&mut self, layout: &Layout, item: &Item) -> Result<()> {
        self.pieces.clear();
        self.fields = 0..0;
        let cells = layout.cells_per_item();
        if let Container::Table { width, .. } = layout.container
            && item.fields.len() != width
        {
            let found = item.fields.len();
            let at = item.fields.get(width).map_or(item.bytes.len(), |field| field.range.start);
            return Err(item.fault(
                at,
                format_args!("expected {width} fields, as in the other rows, found {found}"),
            ));
        }
        let index = match (layout.place, layout.container) {
            (PuzzlePlace::Columns { first }, _) => {
                return self.pick_columns(first..first + cells, layout, item);
            }
            (PuzzlePlace::Whole, Container::Json(_)) => Some(0),
            (PuzzlePlace::Whole, _) => {
                return Ok(self.pieces.try_push((without_remarks(&item.bytes), cells))?);
            }
            (PuzzlePlace::Field(index), Container::Json(_)) => item.children(0).nth(index),
            (PuzzlePlace::Field(index), _) => Some(index),
            (PuzzlePlace::Keys(keys), _) => find_member(item, 0, 0, keys),
        };
        let index = index
            .ok_or_else(|| item.fault(0, "this record has no puzzle in the expected place"))?;
        self.fields = index..item.fields[index].next;
        self.pick_value(layout, item, index, cells)
    }

    /// Picks one cell from each of the `columns`. If the item is one row of a grid, its other
    /// fields must be empty. The exception is a row label just before the cells, which is allowed
    /// if the table has a header.
    fn pick_columns(&mut self, columns: Range<usize>, layout: &Layout, item: &Item) -> Result<()> {
        let is_label = |index| layout.header.is_some() && index + 1 == columns.start;
        for (index, field) in item.fields.iter().enumerate() {
            if columns.contains(&index) {
                self.pieces.try_push((field.range.clone(), 1))?;
            } else if layout.is_rows() && !field.range.is_empty() && !is_label(index) {
                return Err(item.expected("nothing beside the grid", field.range.clone()));
            }
        }
        self.fields = columns;
        Ok(())
    }

    /// Picks `cells` cells from the field at `index`. The field may be a text, an array of cells,
    /// or an array of rows. A single cell may be an array only if it lists pencil marks.
    pub fn pick_value(
        &mut self,
        layout: &Layout,
        item: &Item,
        index: usize,
        cells: usize,
    ) -> Result<()> {
        let field = &item.fields[index];
        let side = layout.spelling.side;
        let count = item.children(index).count();
        match field.kind {
            FieldKind::Text => Ok(self.pieces.try_push((field.range.clone(), cells))?),
            FieldKind::Array if cells == 1 && layout.spelling.is_marks => {
                Ok(self.pieces.try_push((trimmed(&item.bytes, field.range.clone()), 1))?)
            }
            FieldKind::Array if cells > 1 && (count == cells || count == side) => item
                .children(index)
                .try_for_each(|child| self.pick_value(layout, item, child, cells / count)),
            FieldKind::Array if cells > side => Err(item.fault(
                field.range.start,
                format_args!("expected {side} rows or {cells} cells, found {count}"),
            )),
            FieldKind::Array if cells > 1 => Err(item
                .fault(field.range.start, format_args!("expected {cells} cells, found {count}"))),
            FieldKind::Array => {
                Err(item.fault(field.range.start, "expected a cell, found an array"))
            }
            FieldKind::Object => {
                Err(item.fault(field.range.start, "expected cells, found an object"))
            }
        }
    }
}

/// Returns the hash that identifies a nested JSON member. `key` is the member's own key, and
/// `above` is the hash of the keys that lead to the enclosing object (0 at the top of a record).
pub(super) fn keys_below(above: u64, key: &[u8]) -> u64 {
    fingerprint(above, key.iter().copied())
}

/// Searches the field `object` and the objects nested in it for the member whose [`keys_below`]
/// hash is `wanted`. Returns that member's field index.
fn find_member(item: &Item, object: usize, above: u64, wanted: u64) -> Option<usize> {
    let mut members =
        item.children(object).filter(|_| item.fields[object].kind == FieldKind::Object);
    members.find_map(|member| match keys_below(above, item.key(member)) {
        keys if keys == wanted => Some(member),
        keys => find_member(item, member, keys, wanted),
    })
}

/// Returns the part of `line` that is left after removing a trailing comment and any source code
/// around an array.
pub(super) fn without_remarks(line: &[u8]) -> Range<usize> {
    let mut range = trimmed(line, 0..line.len());
    if !line
        .iter()
        .fold(false, |found, byte| found | matches!(byte, b'#' | b'/' | b'[' | b']' | b'{'))
    {
        return range;
    }
    let starts_comment = |three: &[u8]| match three {
        [b' ' | b'\t', b'#', next] => !next.is_ascii_digit(),
        [before, b'/', b'/'] => *before != b':',
        _ => false,
    };
    if let Some(at) = line[range.clone()].windows(3).position(starts_comment) {
        range.end = range.start + at + 1;
    }
    // Remove the source code from lines such as `board = [[`, `array([[` and `]], dtype=int)`.
    let text = &line[range.clone()];
    let is_opening = |at: usize| {
        b"[{".contains(&text[at]) && matches!(text[..at].trim_ascii_end(), [.., b'=' | b'('])
    };
    let start = (0..text.len()).find(|&at| is_opening(at)).unwrap_or(0);
    let end = text
        .windows(3)
        .rposition(|three| three == b"]],")
        .filter(|&at| at > start && text[at..].contains(&b'='));
    range.start + start..range.start + end.unwrap_or(text.len())
}
