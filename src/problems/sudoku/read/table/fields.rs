//! Splits a record into fields, with `csv-core`.

use crate::memory::TryGrow;
use crate::problems::sudoku::read::text::Text;
use crate::stream::Result;
use crate::stream::reader::Reader;
use csv_core::{ReadFieldResult, ReaderBuilder};
use std::ops::Range;

pub(super) const MOST_FIELDS: usize = 4096;

#[derive(Default)]
pub(crate) struct Fields {
    /// Where each field lies in the text's bytes, without the spaces and quotes around it.
    pub ranges: Vec<Range<usize>>,
    pub delimiter: u8,
    /// A Markdown row that ends in a bar.
    pub has_closing_bar: bool,
    splitter: Option<csv_core::Reader>,
    /// The bytes that the splitter sees.
    input: Vec<u8>,
}

impl Fields {
    pub fn len(&self) -> usize {
        self.ranges.len()
    }

    /// Empty past the last field.
    pub fn get<'t>(&self, text: &'t Text, index: usize) -> &'t [u8] {
        self.ranges.get(index).map_or(&[], |range| &text.bytes[range.clone()])
    }

    pub fn all<'t>(&self, text: &'t Text) -> impl Iterator<Item = &'t [u8]> + Clone {
        self.ranges.iter().map(|range| &text.bytes[range.clone()])
    }

    /// A field as it is written, to compare with a name.
    pub fn name<'t>(&self, text: &'t Text, index: usize) -> &'t str {
        let name = self.ranges.get(index).map_or("", |range| text.slice(range.clone()));
        name.trim_start_matches(['#', ' '])
    }

    /// Splits `text`. While a quote is open it reads on from `reader`, if there is one. False if
    /// the quote stays open.
    pub fn split(
        &mut self,
        text: &mut Text,
        delimiter: u8,
        mut reader: Option<&mut Reader>,
    ) -> Result<bool> {
        if std::mem::replace(&mut self.delimiter, delimiter) != delimiter {
            self.splitter = None;
        }
        let build = || ReaderBuilder::new().delimiter(delimiter).quoting(delimiter != b'|').build();
        let splitter = self.splitter.get_or_insert_with(build);
        splitter.reset();
        self.ranges.clear();
        self.input.clear();
        let (mut start, mut at) = (0, 0);
        loop {
            if at == self.input.len() {
                let has_more = at == 0
                    || reader.as_deref_mut().map_or(Ok(false), |reader| text.read_on(reader))?;
                if !has_more {
                    return Ok(false);
                }
                add_line(&mut self.input, text, delimiter)?;
            }
            // Only the ends of the fields matter: quotes inside one are no cells.
            let (result, read, _) = splitter.read_field(&self.input[at..], &mut [0; 256]);
            at += read;
            if let ReadFieldResult::Field { record_end } = result {
                if self.ranges.len() == MOST_FIELDS {
                    let message =
                        format_args!("the row has more fields than the limit of {MOST_FIELDS}");
                    return Err(text.fault(start, message));
                }
                self.ranges.try_push(trim(&text.bytes, start..at - 1))?;
                start = at;
                if record_end {
                    break;
                }
            }
        }
        if delimiter == b'|' {
            self.drop_outer_bars(text.bytes.trim_ascii());
        }
        Ok(true)
    }

    fn drop_outer_bars(&mut self, line: &[u8]) {
        self.has_closing_bar = line.len() > 1 && line.starts_with(b"|") && line.ends_with(b"|");
        self.ranges.truncate(self.len() - usize::from(self.has_closing_bar));
        self.ranges.drain(..usize::from(line.starts_with(b"|")));
    }
}

/// Adds the rest of `text`, and a newline. Where the delimiter itself is used, a full-width comma
/// or quote is only text.
fn add_line(input: &mut Vec<u8>, text: &Text, delimiter: u8) -> Result<()> {
    let from = input.len();
    input.try_extend(&text.bytes[from..])?;
    let added =
        if from == 0 { &text.written } else { text.written.rsplit('\n').next().unwrap_or("") };
    if !added.is_ascii() && added.contains(char::from(delimiter)) {
        let characters = input[from..].iter_mut().zip(added.chars());
        characters.filter(|(_, written)| !written.is_ascii()).for_each(|(byte, _)| *byte = b' ');
    }
    Ok(input.try_push(b'\n')?)
}

fn trim(bytes: &[u8], field: Range<usize>) -> Range<usize> {
    let is_content = |at: &usize| !b" \t\n\"".contains(&bytes[*at]);
    match (field.clone().find(is_content), field.clone().rfind(is_content)) {
        (Some(first), Some(last)) => first..last + 1,
        _ => field.start..field.start,
    }
}
