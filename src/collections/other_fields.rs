//! Gives the caller the text that a record (a line, a table row or a JSON value) holds besides its
//! puzzle. The `verify` command uses this to find the answer that it must grade. This file does not
//! interpret that text.

use super::item::{FieldKind, Item};
use super::layout::{Container, PuzzlePlace};
use super::names::means_puzzle;
use super::place::keys_below;
use super::spelling::Speller;
use super::steps::Steps;
use crate::memory::TryGrow;
use crate::stream::{Position, Result};
use std::ops::Range;

/// The names in a table's header, as they were written.
#[derive(Default)]
pub(super) struct ColumnNames {
    text: Vec<u8>,
    ranges: Vec<Range<usize>>,
}

impl ColumnNames {
    pub fn of(header: &Item) -> Result<Self> {
        let mut names = Self::default();
        for name in header.fields_as_written() {
            names.ranges.try_push(names.text.len()..names.text.len() + name.len())?;
            names.text.try_extend(name)?;
        }
        Ok(names)
    }

    /// Returns the name of the column at `index`. The name is empty if the table has no header.
    pub fn get(&self, index: usize) -> &[u8] {
        self.ranges.get(index).map_or(&[], |range| &self.text[range.clone()])
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.ranges.len()).map(|index| self.get(index))
    }
}

/// One part of a record other than its puzzle: a table field, a JSON value that is not an object,
/// or the text before or after the puzzle on a line.
#[derive(Clone, Copy)]
pub(crate) struct OtherField<'a> {
    /// An id that is the same for this column or key in every record. In a table, it is the
    /// column's index.
    pub id: u64,
    /// The field's number as `--column` counts, from 1. It is 0 for a member of a nested object and
    /// for text on a line.
    pub number: usize,
    /// The column's name or the JSON key. It is empty if the field has no name.
    pub name: &'a [u8],
    /// The field's text, with one byte for each character. The values of an array are separated by
    /// spaces.
    pub text: &'a [u8],
    pub follows_puzzle: bool,
    /// True if the field has a JSON string longer than the limit of 1 MiB, so that only the start
    /// of that string was read.
    pub is_cut: bool,
    pub position: Position,
}

/// A view of all the [`OtherField`]s of the current record.
pub(crate) struct OtherFields<'a> {
    steps: &'a Steps<'a>,
    column_names: &'a ColumnNames,
}

type Visit<'v, 'a> = &'v mut dyn FnMut(OtherField<'a>) -> Result<()>;

impl<'a> OtherFields<'a> {
    pub(super) fn new(steps: &'a Steps<'a>, column_names: &'a ColumnNames) -> Self {
        Self { steps, column_names }
    }

    /// Returns the parser of cells that read the record's puzzle.
    pub fn speller(&self) -> &'a Speller {
        &self.steps.cell_reader.speller
    }

    /// Returns true if the record has no columns or keys, as on a plain line of text.
    pub fn is_line(&self) -> bool {
        self.steps.layout.place == PuzzlePlace::Whole
    }

    /// Returns the indexes of the puzzle's columns, if the table has one column for each cell.
    pub fn columns_of_cells(&self) -> Option<Range<usize>> {
        let has_columns = matches!(self.steps.layout.place, PuzzlePlace::Columns { .. });
        has_columns.then(|| self.steps.cell_reader.picked.fields.clone())
    }

    /// Returns true if the puzzle's field was chosen with `--column`, or has a name such as
    /// `puzzle`.
    pub fn is_puzzle_named(&self) -> bool {
        self.steps.layout.is_place_given || means_puzzle(self.steps.layout.name.as_bytes())
    }

    /// Calls `visit` for each field, in the order of the input.
    pub fn for_each(&self, visit: Visit<'_, 'a>) -> Result<()> {
        let item = &self.steps.item;
        let reader = &self.steps.cell_reader;
        match self.steps.layout.container {
            Container::Lines | Container::Elements => (0..)
                .zip(reader.text_around_cells(item))
                .try_for_each(|(id, text)| visit(self.field(id, 0, &[], text))),
            Container::Table { .. } => (0..item.fields.len())
                .filter(|index| !reader.picked.fields.contains(index))
                .try_for_each(|index| {
                    let name = self.column_names.get(index);
                    let text = item.fields[index].range.clone();
                    visit(self.field(index as u64, index + 1, name, text))
                }),
            Container::Json(_) => self.for_each_member(0, 0, visit),
        }
    }

    /// Visits the values inside the JSON array or object at index `parent`, and descends into
    /// nested objects. `keys` is the hash of the keys that lead to `parent`.
    fn for_each_member(&self, parent: usize, keys: u64, visit: Visit<'_, 'a>) -> Result<()> {
        let item = &self.steps.item;
        let picked = &self.steps.cell_reader.picked;
        for (number, index) in (1..).zip(item.children(parent)) {
            let name = item.key(index);
            let id = if name.is_empty() { number as u64 } else { keys_below(keys, name) };
            if item.fields[index].kind == FieldKind::Object {
                self.for_each_member(index, id, visit)?;
            } else if !picked.fields.contains(&index) {
                let number = if parent == 0 { number } else { 0 };
                visit(self.field(id, number, name, item.fields[index].range.clone()))?;
            }
        }
        Ok(())
    }

    fn field(&self, id: u64, number: usize, name: &'a [u8], text: Range<usize>) -> OtherField<'a> {
        let item = &self.steps.item;
        let picked = &self.steps.cell_reader.picked;
        let puzzle_start = item.fields.get(picked.fields.start).map(|field| field.range.start);
        OtherField {
            id,
            number,
            name,
            text: item.bytes[text.clone()].trim_ascii(),
            follows_puzzle: text.start > puzzle_start.unwrap_or(self.steps.cell_reader.span.start),
            is_cut: item.cut_strings.iter().any(|start| text.contains(start)),
            position: item.position(text.start),
        }
    }
}
