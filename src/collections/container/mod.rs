//! The first of the three reading steps: splits the input into *items*, which are lines, XML
//! elements, table rows or JSON values. It knows nothing about Sudoku. `place` and `spelling` then
//! find and read the cells in each item.

mod json;
mod json_scalar;
mod table;

use super::item::Item;
use super::layout::Container;
use crate::stream::Result;
use crate::stream::reader::Reader;
pub(super) use json::Json;
use table::Table;
pub(super) use table::ends_with_bar;

pub(super) struct Splitter {
    kind: Kind,
    /// During a look-ahead, the size in bytes of the sample from which the layout is guessed. The
    /// splitter stops there, because reading further could block while it waits for input.
    sample_len: usize,
}

#[expect(clippy::large_enum_variant, reason = "only one value exists for each reader")]
enum Kind {
    Lines,
    Elements,
    Table(Table),
    Json(Json),
}

impl Splitter {
    pub fn new(container: Container, keeps_records: bool, sample_len: usize) -> Self {
        let kind = match container {
            Container::Lines => Kind::Lines,
            Container::Elements => Kind::Elements,
            Container::Table { delimiter, .. } => Kind::Table(Table::new(delimiter)),
            Container::Json(records) => Kind::Json(Json::new(records, keeps_records)),
        };
        Self { kind, sample_len }
    }

    /// Replaces `item` with the next item. Returns false at the end of the input or of the sample.
    pub fn read(&mut self, reader: &mut Reader, item: &mut Item) -> Result<bool> {
        item.clear();
        let sample_len = self.sample_len;
        let read_line = |reader: &mut Reader, item: &mut Item| {
            Ok(reader.looked_through() < sample_len && add_line(reader, item, None)?)
        };
        match &mut self.kind {
            Kind::Lines => read_line(reader, item),
            Kind::Elements => {
                Ok(reader.looked_through() < sample_len && add_element(reader, item)?)
            }
            Kind::Table(table) => table.read_row(item, &mut |item| read_line(reader, item)),
            Kind::Json(json) => json.read_record(reader, item, sample_len),
        }
    }

    /// Tries to move to the next item after a syntax error. Returns false if the next item cannot
    /// be found reliably, which is the case for everything but JSON Lines.
    pub fn recover(&mut self, reader: &mut Reader) -> Result<bool> {
        match &mut self.kind {
            Kind::Json(json) => json.skip_broken_line(reader),
            _ => Ok(false),
        }
    }
}

/// Appends text to `item` up to the byte `stop` or the end of the line. A line break is consumed,
/// but `stop` is not. Returns false if the input had already ended.
fn add_line(reader: &mut Reader, item: &mut Item, stop: Option<u8>) -> Result<bool> {
    let is_there = reader.peek_as_written()?.is_some();
    let next = item.add(reader.position(), |text| reader.read_up_to(stop, text))?;
    if next == Some('\n') {
        reader.advance();
    }
    Ok(is_there)
}

/// Appends an XML tag without its `<`, and the text after it up to the next tag. Stops earlier at a
/// line that ends with `>`. Returns false if the input had already ended.
fn add_element(reader: &mut Reader, item: &mut Item) -> Result<bool> {
    let is_there =
        reader.take_if(|next| next == '<')?.is_some() | add_line(reader, item, Some(b'<'))?;
    while !item.text().ends_with(b">") && reader.peek()?.is_some_and(|next| next != '<') {
        item.add_separator(b' ')?;
        add_line(reader, item, Some(b'<'))?;
    }
    Ok(is_there)
}
