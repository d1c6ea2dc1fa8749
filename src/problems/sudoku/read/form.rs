//! Looks at the start of the input, up to its first puzzle, and names its form.

use super::record::Content;
use super::syntax::{Line, Syntax};
use super::table::{self, Fields, Table};
use super::text::Text;
use super::{ReadOptions, counted, json};
use crate::problems::sudoku::Form;
use crate::stream::reader::{Reader, is_space};
use crate::stream::{Failure, Result};

/// How many broken lines may come before the one that shows the form.
const MOST_BROKEN_LINES: usize = 100;

pub(super) enum Start {
    /// Counted, or a judge's format.
    Judged,
    /// Any lines before this one are a heading.
    Json { line: u64 },
    /// Lines, grids or a table.
    Text(Syntax),
    /// The same, with another side or other symbols.
    Sized(super::sized::Size),
}

pub(super) fn detect(reader: &mut Reader, options: &ReadOptions) -> Result<Start> {
    let (form, text) = (options.reading.form, &mut Text::default());
    let is_empty = skip_blank_lines(reader)?;
    if form.is_none() && !options.reading.pencil_marks && options.reading.column.is_none() {
        counted::skip_column_number(reader)?;
        if is_empty || counted::starts_here(reader)? {
            return Ok(Start::Judged);
        }
    }
    if form == Some(Form::Counted) || is_empty {
        return Ok(Start::Judged);
    }
    while skip_comment(reader, text)? && !skip_blank_lines(reader)? {}
    let mut syntax = Syntax::new(options.notation);
    syntax.refuses_rows = form == Some(Form::Lines);
    if matches!(form, Some(Form::Lines | Form::Grids)) {
        return Ok(Start::Text(syntax));
    }
    let fields = &mut Fields::default();
    match reader.look_ahead(|reader| first_record(reader, text, fields, options))? {
        First::Json { line } => return Ok(Start::Json { line }),
        _ if form == Some(Form::Json) => return Ok(Start::Json { line: 0 }),
        First::Table => {
            let (table, has_solutions) = Table::new(reader, text, fields, options)?;
            (syntax.table, syntax.has_solutions) = (Some(table), has_solutions);
        }
        First::Other if options.reading.column.is_some() || form == Some(Form::Table) => {
            return Err(Failure::text(text.start, "expected a table's row with a puzzle in it"));
        }
        First::Other => {}
    }
    Ok(Start::Text(syntax))
}

enum First {
    Json { line: u64 },
    Table,
    Other,
}

/// Reads through the first line that holds cells, and leaves it in `text` and `fields`.
fn first_record(
    reader: &mut Reader,
    text: &mut Text,
    fields: &mut Fields,
    options: &ReadOptions,
) -> Result<First> {
    let mut syntax = Syntax::new(options.notation);
    let (mut broken_lines, mut follows_fields, mut follows_words) = (0, false, false);
    loop {
        reader.finish_line_end()?;
        let may_be_json = broken_lines == 0 && options.reading.form != Some(Form::Table);
        if may_be_json && json::starts_here(reader, follows_words)? {
            return Ok(First::Json { line: reader.position().line });
        }
        if !text.read_line(reader)? {
            return Ok(First::Other);
        }
        if table::is_first_record(reader, text, fields, options, follows_fields)? {
            return Ok(First::Table);
        }
        let has_fields = table::may_have_fields(&text.bytes);
        match syntax.plain_line(text).checked()? {
            // A title or header of numbers, or a record without its puzzle.
            Line::Record(Content::Broken(_))
                if broken_lines < MOST_BROKEN_LINES && (has_fields || follows_fields) =>
            {
                broken_lines += 1;
            }
            Line::Record(_) | Line::EndWord => return Ok(First::Other),
            Line::Row(row) if !row.may_be_rule => return Ok(First::Other),
            Line::Words => follows_words = options.reading.form != Some(Form::Json),
            _ => {}
        }
        follows_fields |= has_fields;
    }
}

/// True if nothing else is left. A line of eight tabs stays, since it may be a row of blanks.
fn skip_blank_lines(reader: &mut Reader) -> Result<bool> {
    const WIDEST_INDENT: usize = 4096;

    loop {
        let (width, tabs, next) = reader.look_ahead(|reader| {
            let (mut width, mut tabs) = (0, 0);
            while width < WIDEST_INDENT
                && let Some(space) = reader.take_if(is_space)?
            {
                (width, tabs) = (width + 1, tabs + usize::from(space == '\t'));
            }
            Ok((width, tabs, reader.peek()?))
        })?;
        if tabs == 8 || (width < WIDEST_INDENT && next.is_some_and(|next| next != '\n')) {
            return Ok(false);
        }
        if reader.skip(is_space)?.is_none() {
            return Ok(true);
        }
        reader.take_if(|next| next == '\n')?;
    }
}

/// Moves past a comment for good, so that any number of them fit in memory. One with fields stays,
/// since it may be a table's header.
fn skip_comment(reader: &mut Reader, text: &mut Text) -> Result<bool> {
    let is_comment = matches!(reader.peek()?, Some('#' | '/'))
        && reader.look_ahead(|reader| text.read_line(reader))?
        && !table::may_have_fields(&text.bytes)
        && matches!(Syntax::new(super::Notation::Digits).plain_line(text), Line::Remark);
    Ok(is_comment && text.read_line(reader)?)
}
