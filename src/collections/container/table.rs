//! Splits the rows of CSV, TSV and Markdown tables into fields. A row with quotes goes through the
//! `csv-core` parser, and any other row is simply split at its delimiters.

use crate::Error;
use crate::collections::item::{FieldKind, Item, ItemField, trimmed};
use crate::memory::{TryGrow, try_box};
use crate::stream::Result;
use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use std::ops::Range;

const MOST_FIELDS: usize = 4096;

pub(super) struct Table {
    delimiter: u8,
    /// The CSV parser. It is slow to build, so it is built only when the first row with a quote
    /// appears.
    csv: Option<Box<[csv_core::Reader; 1]>>,
}

impl Table {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, csv: None }
    }

    /// Reads one row into `item` and splits it into fields. Returns false if no row is left.
    /// `add_line` must append the next line to the item, or return false at the end of the input.
    pub fn read_row(
        &mut self,
        item: &mut Item,
        add_line: &mut dyn FnMut(&mut Item) -> Result<bool>,
    ) -> Result<bool> {
        if !add_line(item)? {
            return Ok(false);
        }
        let mut rest = 0..item.bytes.len();
        if self.delimiter == b'|' {
            rest = trimmed(&item.bytes, rest);
            rest.start += usize::from(item.text().starts_with(b"|"));
            rest.end -= usize::from(ends_with_bar(&item.bytes[rest.clone()]));
        } else if item.bytes.contains(&b'"') {
            return self.split_quoted(item, add_line).map(|()| true);
        }
        while let Some(len) = self.find_delimiter(&item.bytes[rest.clone()]) {
            add_field(item, rest.start..rest.start + len)?;
            rest.start += len + 1;
        }
        add_field(item, rest).map(|()| true)
    }

    /// Returns the offset of the first delimiter in `text`. In Markdown, `\|` is not a delimiter
    /// but a bar inside a field.
    #[inline]
    fn find_delimiter(&self, text: &[u8]) -> Option<usize> {
        match self.delimiter {
            b'|' => (0..text.len()).find(|&at| ends_with_bar(&text[..=at])),
            delimiter => text.iter().position(|&byte| byte == delimiter),
        }
    }

    /// Splits a row that contains quotes. Reads more lines if a quoted field continues past the end
    /// of the line.
    fn split_quoted(
        &mut self,
        item: &mut Item,
        add_line: &mut dyn FnMut(&mut Item) -> Result<bool>,
    ) -> Result<()> {
        let [csv] = &mut **match &mut self.csv {
            Some(csv) => csv,
            none => {
                let built = ReaderBuilder::new()
                    .delimiter(self.delimiter)
                    .terminator(Terminator::Any(b'\n'))
                    .build();
                none.insert(try_box(built).ok_or(Error::NoMemory)?)
            }
        };
        let mut start = 0;
        let mut at = 0;
        // Only the offsets of the fields are needed, so the parser's output in this buffer is
        // ignored.
        let unquoted = &mut [0; 256];
        loop {
            let is_at_line_end = at == item.bytes.len();
            let (result, len, _) =
                csv.read_field(if is_at_line_end { b"\n" } else { &item.bytes[at..] }, unquoted);
            at += len;
            match result {
                ReadFieldResult::Field { record_end } => {
                    let field = trimmed(&item.bytes, start..at - 1);
                    let quotes = usize::from(matches!(item.bytes[field.clone()], [b'"', .., b'"']));
                    add_field(item, field.start + quotes..field.end - quotes)?;
                    if record_end {
                        return Ok(());
                    }
                    start = at;
                }
                _ if is_at_line_end => {
                    item.add_separator(b'\n')?;
                    if !add_line(item)? {
                        return Err(item.fault(start, "this quote is never closed"));
                    }
                }
                _ => {}
            }
        }
    }
}

/// Returns true if `text` ends with a `|` that is not escaped, which ends a field in Markdown.
pub(in crate::collections) fn ends_with_bar(text: &[u8]) -> bool {
    text.ends_with(b"|") && !text.ends_with(b"\\|")
}

#[inline]
fn add_field(item: &mut Item, range: Range<usize>) -> Result<()> {
    if item.fields.len() == MOST_FIELDS {
        return Err(item.fault(
            range.start,
            format_args!("the row is past the limit of {MOST_FIELDS} fields"),
        ));
    }
    let range = trimmed(&item.bytes, range);
    let next = item.fields.len() + 1;
    Ok(item.fields.try_push(ItemField { kind: FieldKind::Text, range, key: 0..0, next })?)
}
