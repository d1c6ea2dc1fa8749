//! The form `table`: CSV, TSV and Markdown. [`layout`] decides once where the cells are.

mod fields;
mod header;
mod keep;
mod layout;
mod plain;
pub(super) mod spacers;
mod split;
mod start;

pub(super) use fields::Fields;
pub(super) use header::is_numbered_header;
pub(super) use start::{DELIMITERS, close_quote, is_first_record, may_have_fields};

use super::cells::{CellValues, Notation, is_missing_value};
use super::record::{Content, Verdict};
use super::syntax::{Line, Row, Syntax, any_form};
use super::text::Text;
use super::titles::Stem;
use super::{grids, lines};
use crate::stream::message::quote;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// Where a record's cells are. Each holds the index of the first field.
#[derive(Clone, Copy, PartialEq)]
enum Shape {
    OneColumn(usize),
    ColumnForEachCell(usize),
    NineRows(usize),
}

#[derive(Clone)]
pub(crate) struct Table {
    delimiter: u8,
    shape: Shape,
    /// The fields of the header, or else of the first record.
    width: usize,
    /// Its line, and its fingerprint, by which it is known when files are joined.
    header: Option<(u64, u64)>,
    /// Lines before this one are titles.
    first_record_line: u64,
    /// What the first record's first field looks like.
    id: Stem,
    /// `--column` chose it, so no other field may stand in.
    is_column_given: bool,
    /// Another column has puzzles too, which only the order of the columns has ruled out.
    rival_column: Option<usize>,
}

fn fingerprint(text: &Text) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text.bytes.trim_ascii())
}

/// A comment that cannot be a record whose id starts with `#` or `//`.
fn is_spaced_comment(line: &[u8]) -> bool {
    ["# ", "##", "// ", "sep="].iter().any(|start| line.starts_with(start.as_bytes()))
}

/// The puzzle in one field or string: a run of cells, or cells in any layout.
pub(super) fn puzzle_in(
    text: &Text,
    range: Range<usize>,
    notation: Notation,
) -> Result<Option<CellValues>> {
    if let Some(found) = lines::find(text, range.clone(), notation)? {
        return Ok(Some(found.cells));
    }
    if range.len() < 81 { Ok(None) } else { grids::loose_puzzle(text, range, notation) }
}

/// A field as one cell. A remark may follow it, after a space.
#[inline]
fn cell_in(field: &[u8], notation: Notation) -> Option<u16> {
    if field.len() <= 1 {
        return notation.cell(field);
    }
    let remark =
        (1..field.len()).find(|&at| field[at - 1] == b' ' && grids::starts_comment(&field[at..]));
    notation.cell(field[..remark.unwrap_or(field.len())].trim_ascii_end())
}

fn bad_field(text: &Text, fields: &Fields, index: usize, what: impl fmt::Display) -> Failure {
    match fields.ranges.get(index) {
        Some(field) if field.is_empty() => {
            text.fault(field.start, format_args!("expected {what}, found an empty field"))
        }
        Some(field) => {
            let found = quote(text.slice(field.clone()));
            text.fault(field.start, format_args!("expected {what}, found {found}"))
        }
        None => text.expected(text.bytes.len(), what),
    }
}

/// A spreadsheet pads a title with empty fields, but it starts in the first. Words elsewhere among
/// few others are a spoilt row.
fn is_title(text: &Text, fields: &Fields, notation: Notation) -> bool {
    let filled = fields.all(text).filter(|field| !field.is_empty());
    let cells = filled.clone().filter(|field| cell_in(field, notation).is_some()).count();
    let first = fields.get(text, 0);
    let starts_with_words = cell_in(first, notation).is_none() && !is_missing_value(first);
    cells < 2 && (starts_with_words || filled.count() >= cells + 3) && grids::is_words(&text.bytes)
}

impl Table {
    pub fn has_whole_records(&self) -> bool {
        !matches!(self.shape, Shape::NineRows(_))
    }

    /// What the line in `text` is. `None` for one without the table's fields, which is then read
    /// as in any other form.
    pub fn line(
        &self,
        reader: &mut Reader,
        text: &mut Text,
        fields: &mut Fields,
        syntax: &Syntax,
    ) -> Result<Option<Line>> {
        let notation = syntax.notation;
        fields.ranges.clear();
        fields.has_closing_bar = false;
        if self.header.is_some_and(|(line, _)| line == text.start.line) {
            fields.split(text, self.delimiter, Some(reader))?;
            return Ok(Some(if self.has_whole_records() { Line::Header } else { Line::Words }));
        }
        if text.start.line < self.first_record_line
            || self.header.is_some_and(|(_, header)| header == fingerprint(text))
        {
            return Ok(Some(if self.has_whole_records() { Line::Remark } else { Line::Words }));
        }
        let line = text.bytes.trim_ascii();
        let is_known = any_form(line, notation, text).is_some();
        if text.bytes.is_empty() || (is_known && !text.bytes.contains(&self.delimiter)) {
            return Ok(None);
        }
        let is_comment = is_known && !line.is_empty();
        if !fields.split(text, self.delimiter, (!is_comment).then_some(reader))? && !is_comment {
            return Err(text.fault(0, "a quote in this record is never closed"));
        }
        let filled = fields.all(text).filter(|field| !field.is_empty()).count();
        Ok(match self.shape {
            Shape::OneColumn(column) if is_comment => {
                self.record_that_starts_with_hash(text, fields, column, notation)
            }
            _ if is_comment && (fields.len() != self.width || !self.has_whole_records()) => None,
            Shape::NineRows(first) => self.row(text, fields, first, notation),
            _ if filled == 0 && fields.len() > 1 => Some(Line::Rule),
            _ if grids::is_rule(&text.bytes) && (self.delimiter == b'|' || filled == 1) => {
                Some(Line::Rule)
            }
            _ if fields.len() == 1 && self.width > 1 && self.is_heading(&text.bytes) => {
                Some(Line::Words)
            }
            Shape::OneColumn(column) => self.one_column(text, fields, column, syntax),
            Shape::ColumnForEachCell(first) => {
                self.column_for_each_cell(text, fields, first, notation)
            }
        })
    }

    /// Whether a line without delimiters heads a part of the table, rather than being a record that
    /// is cut off after its id.
    fn is_heading(&self, line: &[u8]) -> bool {
        line.trim_ascii().contains(&b' ')
            && grids::is_words(line)
            && !Stem::of(line).starts_like(&self.id)
    }

    /// An id may start with `#` or `//`. A comment has a space after that, or fewer fields.
    fn record_that_starts_with_hash(
        &self,
        text: &Text,
        fields: &Fields,
        column: usize,
        notation: Notation,
    ) -> Option<Line> {
        let content = self.content_of(text, fields, column, notation);
        let is_spaced = is_spaced_comment(text.bytes.trim_ascii());
        match content {
            _ if column == 0 => None,
            Content::Puzzle(_) if is_spaced => Some(Line::CommentedOut),
            Content::Broken(fault)
                if fault.is_about_text() && (is_spaced || fields.len() != self.width) =>
            {
                None
            }
            content => Some(Line::Record(content)),
        }
    }

    fn content_of(
        &self,
        text: &Text,
        fields: &Fields,
        column: usize,
        notation: Notation,
    ) -> Content {
        if let Some(verdict) = Verdict::of(fields.get(text, column)) {
            return Content::Verdict(verdict);
        }
        let field = fields.ranges.get(column).cloned().unwrap_or_default();
        let missing =
            || bad_field(text, fields, column, format_args!("a puzzle in column {}", column + 1));
        let puzzle = puzzle_in(text, field, notation).and_then(|puzzle| puzzle.ok_or_else(missing));
        puzzle.map_or_else(Content::Broken, Content::Puzzle)
    }

    fn one_column(
        &self,
        text: &Text,
        fields: &Fields,
        column: usize,
        syntax: &Syntax,
    ) -> Option<Line> {
        let content = self.content_of(text, fields, column, syntax.notation);
        let is_open =
            matches!(&content, Content::Puzzle(cells) if syntax.notation.has_blanks(cells));
        if is_open || fields.len() == self.width || self.is_column_given {
            return Some(Line::Record(content));
        }
        // The fields have shifted, so only a puzzle that is alone in its row can be trusted.
        match lines::find(text, text.whole(), syntax.notation) {
            Ok(Some(found)) => Some(Line::Record(syntax.unless_only_a_solution(text, found))),
            Ok(None) if self.header.is_none() && fields.len() == 1 => None,
            Ok(None) => Some(Line::Record(content)),
            Err(failure) => Some(Line::broken(failure)),
        }
    }

    fn column_for_each_cell(
        &self,
        text: &Text,
        fields: &Fields,
        first: usize,
        notation: Notation,
    ) -> Option<Line> {
        if fields.len() == 1 && self.header.is_none() {
            return None;
        }
        let mut cells = [0; 81];
        for (index, cell) in (first..fields.len()).zip(&mut cells) {
            match cell_in(fields.get(text, index), notation) {
                Some(value) => *cell = value,
                None => {
                    return Some(Line::broken(bad_field(text, fields, index, notation.alphabet())));
                }
            }
        }
        // A row may end in a delimiter.
        let (len, width) = (fields.len(), self.width);
        let is_padded = len == width + 1 && fields.get(text, width).is_empty();
        if len < first + 81 || (len != width && !is_padded && len != 81) {
            let message = format_args!("expected {width} fields, found {len}");
            return Some(Line::broken(text.fault(text.bytes.len(), message)));
        }
        Some(Line::Record(Content::Puzzle(cells)))
    }

    fn row(&self, text: &Text, fields: &Fields, first: usize, notation: Notation) -> Option<Line> {
        let len = fields.len().saturating_sub(first);
        // Tabs also indent and bars also rule, so they make fields only when there are just enough.
        if (b"\t|".contains(&self.delimiter) && len != 9) || len < 2 {
            return None;
        }
        let (mut cells, mut filled, mut filled_padding, mut bad) = ([0; 9], 0, 0, None);
        for (index, field) in fields.all(text).skip(first).enumerate() {
            match (cell_in(field, notation), cells.get_mut(index)) {
                (None, _) => bad = bad.or(Some(index)),
                (Some(value), Some(cell)) => {
                    (*cell, filled) = (value, filled + usize::from(!field.is_empty()))
                }
                (_, None) => filled_padding += usize::from(!field.is_empty()),
            }
        }
        if let Some(bad) = bad {
            return match grids::line(text, notation) {
                Line::Row(_) | Line::Rule | Line::Record(Content::Puzzle(_)) => None,
                _ if !(9..=10).contains(&len) => None,
                _ if is_title(text, fields, notation) => Some(Line::Words),
                _ => Some(Line::broken(bad_field(text, fields, first + bad, notation.alphabet()))),
            };
        }
        Some(match (len, filled, filled_padding) {
            (..9, 0, _) => Line::Rule,
            (_, 0, 0) if first == 0 || fields.get(text, 0).is_empty() => Line::EmptyRow,
            // A row may end in a delimiter. More padding is allowed only where it cannot be a blank.
            (9 | 10, _, 0) | (11.., 9, 0) => Line::Row(Row::new(cells, &text.bytes)),
            (81.., ..) => return None,
            _ => Line::broken(notation.wrong_length(text, text.bytes.len(), len)),
        })
    }
}
