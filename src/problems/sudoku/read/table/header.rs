//! Finds a table's header among the lines before its first record.

use super::split::{FieldContent, Split};
use super::start::{DELIMITERS, close_quote};
use super::{Fields, cell_in};
use crate::problems::sudoku::Column;
use crate::problems::sudoku::read::cells::is_missing_value;
use crate::problems::sudoku::read::syntax::{Line, Syntax};
use crate::problems::sudoku::read::text::{Text, is_letter};
use crate::problems::sudoku::read::{grids, names};
use crate::stream::Result;
use crate::stream::reader::Reader;

/// What stands before the first whole record.
#[derive(Default)]
pub(super) struct Preamble {
    pub header: Option<(Text, Fields)>,
    /// The first line that is no title, and so a record that lacks its puzzle.
    pub broken_record: Option<u64>,
}

/// The header is the first line that could be one, unless a later one names the puzzle's column.
pub(super) fn read_preamble(
    reader: &mut Reader,
    record: Split,
    wanted: Option<Column>,
) -> Result<Preamble> {
    let (mut preamble, mut is_named) = (Preamble::default(), false);
    let (mut text, mut fields) = (Text::default(), Fields::default());
    let puzzle_column = record.first_grid()?;
    while text.read_line(reader)? && text.start.line < record.text.start.line {
        let is_comment = grids::starts_comment(text.bytes.trim_ascii());
        if !is_comment {
            close_quote(reader, &mut text)?;
        }
        if text.bytes.is_empty() || !fields.split(&mut text, record.fields.delimiter, None)? {
            continue;
        }
        let line = Split { text: &text, fields: &fields, ..record };
        let has_same_width = fields.len() == record.fields.len();
        if line.could_head(record, puzzle_column)? && !text.bytes.starts_with(b"sep=") {
            let names_column = match wanted {
                Some(Column::Named(name)) => line.column_named(name).is_some(),
                _ => line.named_column(record)?.is_some(),
            };
            let is_first =
                preamble.header.is_none() && (has_same_width || fields.len() >= 81) && !is_comment;
            if is_first || (names_column && !is_named) {
                is_named = names_column;
                preamble.header = Some((std::mem::take(&mut text), std::mem::take(&mut fields)));
            }
        } else if preamble.broken_record.is_none() {
            let looks_like_record = number_in(line.field(0)).is_some()
                || fields.all(&text).any(is_missing_value)
                || line.first_grid()?.is_some();
            let is_record = match Syntax::new(record.notation).plain_line(&text).checked()? {
                Line::Record(_) => true,
                _ => has_same_width && looks_like_record,
            };
            preamble.broken_record = is_record.then_some(text.start.line);
        }
    }
    Ok(preamble)
}

impl Split<'_> {
    /// An empty corner, and then a name or number for each column.
    pub fn heads_labelled_rows(self) -> bool {
        let is_named = (1..10).all(|index| cell_in(self.field(index), self.notation).is_none());
        self.fields.len() == 10
            && self.field(0).is_empty()
            && (is_named || is_numbered_header(&self.text.bytes))
    }

    /// Whether these fields could name those of `record`.
    fn could_head(self, record: Split, puzzle_column: Option<usize>) -> Result<bool> {
        let len = self.fields.len();
        if len < record.fields.len().min(2) || len <= puzzle_column.unwrap_or(8) {
            return Ok(false);
        }
        // The first column may be an index without a name.
        let names_column = |index| match self.field(index) {
            [] => index == 0 || record.field(index).is_empty(),
            name => {
                name.iter().any(|byte| is_letter(byte) || *byte == b'#') && !is_missing_value(name)
            }
        };
        let is_named = (0..len).all(names_column)
            && self.filled() > usize::from(len > 2)
            && self.first_grid()?.is_none();
        Ok(is_named || is_numbered_header(&self.text.bytes))
    }

    /// The column whose name most surely means a puzzle, unless `record` has something else there.
    pub fn named_column(self, record: Split) -> Result<Option<usize>> {
        let mut best = None;
        for column in 0..self.fields.len() {
            if let Some(rank) = names::puzzle_rank(self.fields.name(self.text, column))
                && best.is_none_or(|(surest, _)| rank < surest)
                && record.held(column)? != FieldContent::Other
            {
                best = Some((rank, column));
            }
        }
        Ok(best.map(|(_, column)| column))
    }

    pub fn column_named(self, name: &str) -> Option<usize> {
        let name_of = |column: &usize| self.fields.name(self.text, *column);
        let mut columns = 0..self.fields.len();
        let exact = columns.clone().find(|column| name_of(column) == name);
        exact.or_else(|| columns.find(|column| name_of(column).eq_ignore_ascii_case(name)))
    }
}

fn number_in(field: &[u8]) -> Option<usize> {
    str::from_utf8(field.trim_ascii()).ok()?.trim_matches('"').parse().ok()
}

/// Columns that are headed by their numbers, as pandas does without names.
pub(crate) fn is_numbered_header(line: &[u8]) -> bool {
    let fields =
        line.split(|byte| DELIMITERS.contains(byte)).filter(|field| !field.trim_ascii().is_empty());
    let numbers = fields.clone().filter_map(number_in);
    let (count, counts_from) = (numbers.clone().count(), |first| {
        numbers.clone().eq(first..first + numbers.clone().count())
    });
    (counts_from(0) && count >= fields.count().clamp(1, 2))
        || (count >= 9 && (counts_from(0) || counts_from(1)))
}
