//! Hands over the text that a record holds beside its puzzle. What that text means is the caller's affair.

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

    /// A table without a header has empty names.
    pub fn get(&self, index: usize) -> &[u8] {
        self.ranges.get(index).map_or(&[], |range| &self.text[range.clone()])
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.ranges.len()).map(|index| self.get(index))
    }
}

/// A table's field, a JSON value that is no object, or the text on one side of a puzzle in a line.
#[derive(Clone, Copy)]
pub(crate) struct OtherField<'a> {
    /// The same column or key has the same id in every record. In a table it is the column's index.
    pub id: u64,
    /// The number that `--column` would take for it, or 0 inside a nested object.
    pub number: usize,
    /// It is empty if the field has no name.
    pub name: &'a [u8],
    /// It has one byte for each character. The values of an array are parted by spaces.
    pub text: &'a [u8],
    pub follows_puzzle: bool,
    /// The text has a JSON string past the limit of 1 MiB, of which only the start was read.
    pub is_cut: bool,
    pub position: Position,
}

pub(crate) struct OtherFields<'a> {
    steps: &'a Steps<'a>,
    column_names: &'a ColumnNames,
}

type Visit<'v, 'a> = &'v mut dyn FnMut(OtherField<'a>) -> Result<()>;

impl<'a> OtherFields<'a> {
    pub(super) fn new(steps: &'a Steps<'a>, column_names: &'a ColumnNames) -> Self {
        Self { steps, column_names }
    }

    /// The speller that read the record's puzzle.
    pub fn speller(&self) -> &'a Speller {
        &self.steps.cell_reader.speller
    }

    /// Whether the record is a line of words, which has no columns or keys.
    pub fn is_line(&self) -> bool {
        self.steps.layout.place == PuzzlePlace::Whole
    }

    /// The indexes of the puzzle's columns, if it has a column for each cell.
    pub fn columns_of_cells(&self) -> Option<Range<usize>> {
        let has_columns = matches!(self.steps.layout.place, PuzzlePlace::Columns { .. });
        has_columns.then(|| self.steps.cell_reader.picked.fields.clone())
    }

    /// Whether a flag or a name has shown which field holds the puzzle.
    pub fn is_puzzle_named(&self) -> bool {
        self.steps.layout.is_place_given || means_puzzle(self.steps.layout.name.as_bytes())
    }

    /// Visits the fields in the order in which they were written.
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

    /// Visits what is inside the value at `parent`, whose keys have the fingerprint `keys`.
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
