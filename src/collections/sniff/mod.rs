//! The *sniffer*, which guesses the layout of a Sudoku file once, from a *sample* at its start.
//!
//! - `text`, `table` and `json` collect *candidates*: the layouts that can read some part of the
//!   sample.
//! - `trial` reads the whole sample with one candidate, using the real reader, and scores the
//!   result.
//! - `choice` compares the scores and picks the best layout.

mod candidates;
mod choice;
mod heading;
mod json;
mod request;
mod table;
mod text;
mod trial;

use super::container::Splitter;
use super::item::Item;
use super::layout::{Container, Extent, PuzzlePlace};
use super::words::{names, runs};
use crate::collections::Form;
use crate::stream::reader::{Reader, is_space};
use crate::stream::{Failure, Result};
pub(crate) use request::{Request, Reserved};
pub(super) use text::sniff as sniff_text;
pub(super) use trial::Sniffed;

/// Chooses the layout of the input. The reader's cursor does not move, except to skip heading lines
/// above a JSON text.
pub(super) fn sniff(reader: &mut Reader, request: &Request) -> Result<Sniffed> {
    let form = request.reading.form;
    if matches!(form, None | Some(Form::Json))
        && let Some(sniffed) = sniff_json(reader, request)?
    {
        return Ok(sniffed);
    }
    let sniffed = match text::sniff(reader, request)? {
        Some(sniffed) => sniffed,
        None if request.reading.column.is_some() => {
            return Err(request.no_such_column(reader.position()));
        }
        None => {
            let extent = if form == Some(Form::Grids) {
                Extent::Row(Default::default())
            } else {
                Extent::Puzzle
            };
            Sniffed::by_default(request.layout(
                Container::Lines,
                PuzzlePlace::Whole,
                extent,
                request.default_spelling(),
            ))
        }
    };
    Ok(sniffed)
}

/// Skips empty lines, and returns false if the input ends. A line with three or more tabs is not
/// skipped, because it may be a spreadsheet row of blank cells.
pub(crate) fn skip_empty_lines(reader: &mut Reader) -> Result<bool> {
    loop {
        let is_row = |reader: &mut Reader| {
            let start = reader.position().column;
            reader.skip(|next| next == '\t')?;
            Ok(reader.position().column - start >= 3
                || reader.skip(is_space)?.is_some_and(|next| next != '\n'))
        };
        match reader.skip(|next| next == ' ' || next == '\n')? {
            Some('\t') if !reader.look_ahead(is_row)? => drop(reader.skip(is_space)?),
            next => return Ok(next.is_some()),
        }
    }
}

pub(crate) fn skip_lines(reader: &mut Reader, count: usize) -> Result<()> {
    for _ in 0..count {
        reader.skip(|next| next != '\n')?;
        reader.take_if(|_| true)?;
    }
    Ok(())
}

/// Looks for a line that starts with `[` or `{`, and so may start JSON. Returns the number of lines
/// above it. Returns `None` if those lines are anything other than empty lines, comments and a few
/// short titles.
fn lines_above_bracket(reader: &mut Reader) -> Result<Option<usize>> {
    /// The limit on title lines. It is less than the four rows of the smallest grid, so this search
    /// never waits for more input than reading one grid would.
    const MOST_LINES: usize = 3;

    let lines = &mut Splitter::new(Container::Lines, false, usize::MAX);
    let item = &mut Item::default();
    let mut count = 0;
    let mut titles = 0;
    while titles <= MOST_LINES {
        if reader.skip(is_space)?.is_some_and(|next| "[{".contains(next)) {
            return Ok(Some(count));
        }
        if !Failure::in_text(lines.read(reader, item))?.unwrap_or(false) {
            break;
        }
        let text = item.text();
        let mut words = runs(&item.bytes, 0..item.bytes.len());
        let is_comment = text.is_empty() || text.starts_with(b"#") || text.starts_with(b"```");
        let has_name = names(text).next().is_some();
        if !(is_comment || has_name)
            || words.clone().count() >= 16
            || words.any(|word| word.len() >= 16)
        {
            break;
        }
        count += 1;
        titles += usize::from(!is_comment);
    }
    Ok(None)
}

/// Chooses a JSON layout, and skips any heading above the JSON. Returns `None` if the input is not
/// JSON.
fn sniff_json(reader: &mut Reader, request: &Request) -> Result<Option<Sniffed>> {
    let is_certain = request.reading.form.is_some() || request.is_json_fragment;
    let above = if is_certain { Some(0) } else { reader.look_ahead(lines_above_bracket)? };
    let Some(above) = above else { return Ok(None) };
    let sniffed = reader.look_ahead(|reader| {
        skip_lines(reader, above).and_then(|()| json::sniff(reader, request, is_certain))
    })?;
    if sniffed.is_some() {
        skip_lines(reader, above)?;
    }
    Ok(sniffed)
}
