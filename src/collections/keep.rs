//! Implements `--keep`, which copies each input record to the output and adds the answer as one
//! more field. This file builds the text that goes before and after the answer.

use super::container::ends_with_bar;
use super::item::{FieldKind, Item};
use super::layout::Container;
use super::names::unused;
use super::steps::{Found, Steps};
use crate::memory::{TryGrow, try_append};
use crate::stream::Result;

/// Appends `text` to `kept`. Control characters are escaped, since they could control a terminal.
/// Tabs, line breaks and invalid UTF-8 are copied unchanged.
fn add_text(kept: &mut Vec<u8>, text: &[u8], is_json: bool) -> Result<()> {
    let is_escaped = |character: char| character.is_control() && !"\t\n".contains(character);
    if text.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte)) {
        return Ok(kept.try_extend(text)?);
    }
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            match is_escaped(character) {
                true if is_json => {
                    try_append(kept, format_args!("\\u{:04x}", u32::from(character)))
                }
                true => try_append(kept, character.escape_debug()),
                false => kept.try_extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }?;
        }
        kept.try_extend(chunk.invalid())?;
    }
    Ok(())
}

/// Appends to `kept` the text that goes before the answer to the record that was `found`, and
/// returns the text that goes after the answer. `name` is the name for the new column or key.
pub(super) fn keep(
    steps: &Steps,
    found: &Found,
    name: &str,
    kept: &mut Vec<u8>,
) -> Result<&'static str> {
    let nothing = Item::default();
    let item = if steps.is_item_the_record() { &steps.item } else { &nothing };
    match steps.layout.container {
        _ if steps.layout.is_rows() => keep_grid(steps, found, kept)?,
        Container::Json(_) => return keep_value(item, name, kept),
        Container::Table { delimiter, width } => {
            let header_name = matches!(found, Found::Header).then_some(name);
            return keep_row(item, delimiter, width, header_name, kept);
        }
        Container::Elements => {
            kept.try_push(b'<')?;
            add_text(kept, item.written.trim_ascii(), false)?;
        }
        Container::Lines => add_text(kept, &item.written, false)?,
    }
    kept.try_push(b'\t')?;
    Ok("")
}

/// Appends a grid that was read from several lines as one line: its title, if it has one, and then
/// its cells.
fn keep_grid(steps: &Steps, found: &Found, kept: &mut Vec<u8>) -> Result<()> {
    let title = steps.titles.of_last_record().trim_ascii_start();
    let len = title.iter().rposition(|byte| !b" \t,;".contains(byte)).map_or(0, |last| last + 1);
    if len > 0 {
        add_text(kept, &title[..len], false)?;
        kept.try_push(b'\t')?;
    }
    let cells = &steps.cell_reader.cells;
    let spelling = steps.layout.spelling;
    match found {
        Found::Puzzle if spelling.is_marks => {
            let symbols = &spelling.symbols.characters()[..spelling.side];
            let marks = |mask: u32| {
                symbols
                    .iter()
                    .enumerate()
                    .map(move |(bit, &symbol)| if mask >> bit & 1 == 1 { symbol } else { b'.' })
            };
            cells.masks.iter().copied().flat_map(marks).try_for_each(|mark| kept.try_push(mark))?;
        }
        Found::Puzzle => try_append(kept, spelling.symbols.one_line(&cells.digits))?,
        Found::StatusLine(status) => kept.try_extend(status.words().as_bytes())?,
        _ => {}
    }
    Ok(())
}

/// Appends a table row and opens one more field for the answer. A short row is padded with empty
/// fields, so that the word `error` lands in the answer column. `header_name` is the new column's
/// name if this row is the header.
fn keep_row(
    item: &Item,
    delimiter: u8,
    width: usize,
    header_name: Option<&str>,
    kept: &mut Vec<u8>,
) -> Result<&'static str> {
    let is_markdown = delimiter == b'|' && ends_with_bar(item.text());
    add_text(kept, if is_markdown { item.written.trim_ascii_end() } else { &item.written }, false)?;
    for _ in item.fields.len().max(1)..width {
        kept.try_push(delimiter)?;
    }
    kept.try_push(if is_markdown { b' ' } else { delimiter })?;
    let Some(name) = header_name else { return Ok(if is_markdown { " |" } else { "" }) };
    try_append(kept, unused(name, (0..item.fields.len()).map(|index| item.field_text(index))))?;
    if is_markdown {
        kept.try_extend(b" |\n|")?;
        for _ in 0..=width {
            kept.try_extend(b" --- |")?;
        }
    }
    Ok("")
}

/// Appends a JSON record as an object on one line, and opens one more member for the answer. A
/// record that is not an object is wrapped in one.
fn keep_value(item: &Item, name: &str, kept: &mut Vec<u8>) -> Result<&'static str> {
    let value = item.fields.first();
    let is_object = value.is_some_and(|value| value.kind == FieldKind::Object);
    let has_key = value.is_some() && item.json.starts_with(b"\"") && !item.key(0).is_empty();
    kept.try_extend(match (is_object, has_key) {
        (true, false) => b"",
        (false, false) if value.is_some() => b"{\"puzzle\":",
        _ => b"{",
    })?;
    add_text(kept, &item.json[..item.json.len() - usize::from(is_object)], true)?;
    let comma = if kept.ends_with(b"{") { "" } else { "," };
    let members =
        item.siblings(usize::from(is_object), item.fields.len()).map(|member| item.key(member));
    try_append(kept, format_args!("{comma}\"{}\":\"", unused(name, members)))?;
    Ok(if is_object && has_key { "\"}}" } else { "\"}" })
}
