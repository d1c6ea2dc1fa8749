//! Passes a table's header and records on, to be written with one more column.

use super::{Fields, Table};
use crate::problems::sudoku::read::names;
use crate::problems::sudoku::read::record::{Entry, Records};
use crate::problems::sudoku::read::text::Text;
use crate::stream::Result;
use crate::stream::message::harmless;
use std::fmt;

impl Table {
    pub fn keep_record(&self, text: &Text, fields: &Fields, records: &mut Records) -> Result<()> {
        fields.keep_record(text, (self.delimiter, self.width), records)
    }

    pub fn take_header(&self, text: &Text, fields: &Fields, records: &mut Records) -> Result<()> {
        if let Some((column, field)) =
            self.rival_column.and_then(|at| Some((at + 1, fields.ranges.get(at)?)))
        {
            let message =
                format_args!("column {column} has puzzles too, which get no answer; see --column");
            records.warnings.pass_on(text.position(field.start), &message);
        }
        fields.keep_header(text, (self.delimiter, self.width), records)
    }
}

/// A table's delimiter, and its number of fields.
type Shape = (u8, usize);

impl Fields {
    /// Has a record written as it came, with room for one more field.
    pub fn keep_record(
        &self,
        text: &Text,
        (delimiter, width): Shape,
        records: &mut Records,
    ) -> Result<()> {
        let (record, delimiter) = (harmless(&text.written), char::from(delimiter));
        if self.has_closing_bar {
            return records.keep(format_args!("{record} "), " |");
        }
        let missing = width.saturating_sub(self.len().max(1));
        let delimiters = fmt::from_fn(|f| (0..=missing).try_for_each(|_| write!(f, "{delimiter}")));
        records.keep(format_args!("{record}{delimiters}"), "")
    }

    pub fn keep_header(&self, text: &Text, shape: Shape, records: &mut Records) -> Result<()> {
        let Some(name) = records.options.keep else { return Ok(()) };
        self.keep_record(text, shape, records)?;
        let namesakes = self.all(text).filter(|field| field.starts_with(name.as_bytes())).count();
        let rule = fmt::from_fn(|f| match self.has_closing_bar {
            true => f.write_str(" |\n|").and((0..=shape.1).try_for_each(|_| f.write_str(" --- |"))),
            false => Ok(()),
        });
        records.keep(format_args!("{}{rule}", names::unused(name, namesakes)), "")?;
        records.pass_on(Entry::Heading, text.start)
    }
}
