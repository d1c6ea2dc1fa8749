//! The second step: picks the text of the cells out of an item. It does not read that text.

use super::item::{FieldKind, Item, trimmed};
use super::layout::{Container, Layout, PuzzlePlace};
use super::text_pattern::fingerprint;
use crate::memory::TryGrow;
use crate::stream::Result;
use std::ops::Range;

/// Pieces of an item's text, each with the number of cells that it must spell.
#[derive(Default)]
pub(super) struct Picked {
    pub pieces: Vec<(Range<usize>, usize)>,
    /// The item's fields that they come from.
    pub fields: Range<usize>,
}

impl Picked {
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

    /// Beside a grid's row there may be only empty fields, or under a header a label.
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

    /// A text, an array of cells, or an array of rows. Only a cell's pencil marks may be an array too.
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

/// The fingerprint of `key`, in a member whose own keys have the fingerprint `above`.
pub(super) fn keys_below(above: u64, key: &[u8]) -> u64 {
    fingerprint(above, key.iter().copied())
}

fn find_member(item: &Item, object: usize, above: u64, wanted: u64) -> Option<usize> {
    let mut members =
        item.children(object).filter(|_| item.fields[object].kind == FieldKind::Object);
    members.find_map(|member| match keys_below(above, item.key(member)) {
        keys if keys == wanted => Some(member),
        keys => find_member(item, member, keys, wanted),
    })
}

/// A line without a comment at its end, and without the source code around an array.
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
    // As in `board = [[`, `array([[` and `]], dtype=int)`.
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
