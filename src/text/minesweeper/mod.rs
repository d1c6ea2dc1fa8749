//! Minesweeper as text: `n m`, then the rows, until `0 0`.

mod direct;
pub(super) mod setter;
mod title;
mod window;

use super::judge::{self, Judge};
use super::numbers::{MAX_WIDTH, read_size};
use super::reader::{Reader, is_whitespace};
use super::warnings::{Warning, Warnings};
use super::writer::Writer;
use super::{Result, Settings};
use crate::memory::TryGrow;
use std::cell::RefCell;
use title::Title;
use window::Window;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlankLine {
    AfterEveryField,
    BetweenFields,
}

pub(super) const JUDGES: &[Judge<BlankLine>] = &[
    Judge {
        names: &["lanqiao", "original"],
        about: "a blank line after every field",
        format: BlankLine::AfterEveryField,
    },
    Judge {
        names: &["uva10189"],
        about: "a blank line between fields",
        format: BlankLine::BetweenFields,
    },
];

pub(super) fn run(
    reader: &mut Reader,
    writer: &RefCell<Writer>,
    settings: &Settings,
    warnings: &Warnings,
) -> Result<()> {
    let blank_line = judge::find(JUDGES, settings.judge)?;
    let (mut title, mut window, mut row) =
        (Title::first(blank_line), Window::default(), Vec::new());
    while let Some([rows, cols]) = match direct::answer_fields(reader, writer, &mut title)? {
        None => read_header(reader)?,
        header => header,
    } {
        if rows == 0 && cols == 0 {
            return reader.finish(warnings, "the terminating 0 0");
        }
        window.start_field(cols);
        let (mut rows_left, mut is_streaming) = (rows, false);
        loop {
            if rows_left > 0 {
                rows_left -= read_rows(reader, &mut window, rows_left, &mut row, warnings)?;
            }
            if rows_left > 0 && !window.is_full(is_streaming) {
                continue;
            }
            let writer = &mut *writer.borrow_mut();
            if !std::mem::replace(&mut is_streaming, true) {
                let len = title.write(writer.reserve(Title::ROOM)?);
                writer.commit(len);
                title.count_up();
            }
            if rows_left > 0 {
                window.write_all_but_last_row(writer)?;
                continue;
            }
            window.write_rest(writer)?;
            if blank_line == BlankLine::AfterEveryField {
                writer.put(b"\n")?;
            }
            break;
        }
        reader.skip_empty_line();
    }
    Ok(())
}

fn read_header(reader: &mut Reader) -> Result<Option<[usize; 2]>> {
    if reader.skip(is_whitespace)?.is_none() {
        return Ok(None);
    }
    let rows = read_size(reader, "the number of rows", i32::MAX as usize)?;
    reader.skip(is_whitespace)?;
    Ok(Some([rows, read_size(reader, "the number of columns", MAX_WIDTH)?]))
}

/// Adds from 1 to `wanted` rows to the window, and returns how many.
#[inline]
fn read_rows(
    reader: &mut Reader,
    window: &mut Window,
    wanted: usize,
    row: &mut Vec<u8>,
    warnings: &Warnings,
) -> Result<usize> {
    let cols = window.cols();
    let before = reader.position();
    if cols > 0 {
        if before.column > 1 {
            reader.skip(is_whitespace)?;
        }
        if let Some(lines) = reader.lines(cols)? {
            let (taken, stride) = (window.push_plain_rows(lines, wanted)?, lines.stride());
            reader.skip_lines(taken, stride);
            if taken > 0 {
                return Ok(taken);
            }
        }
    }
    let is_glued = !window.is_empty() && before.column > 1 && reader.position() == before;
    read_any_row(reader, cols, is_glued, row, warnings)?;
    window.push_marks(row)?;
    Ok(1)
}

/// Reads `cols` cells however they are laid out, as the original does. `is_glued` says that the
/// row follows the one before without even a space.
fn read_any_row(
    reader: &mut Reader,
    cols: usize,
    is_glued: bool,
    row: &mut Vec<u8>,
    warnings: &Warnings,
) -> Result<()> {
    row.clear();
    let mut start = reader.position();
    while row.len() < cols {
        let Some(cell) = reader.skip(is_whitespace)?.filter(char::is_ascii) else {
            return Err(reader
                .expected(format_args!("'*' or '.' (cell {} of a row of {cols})", row.len() + 1)));
        };
        if row.is_empty() {
            start = reader.position();
        }
        if cell != '*' && cell != '.' {
            warnings.warn(Warning::OddCell, reader.position(), || {
                format!("{cell:?} is read as a safe cell")
            });
        }
        reader.advance();
        row.try_push(if cell == '*' { crate::minesweeper::flat::MINE } else { 0 })?;
    }
    if cols > 0 && (is_glued || reader.position().line != start.line) {
        warnings.warn(Warning::UnevenRow, start, || {
            format!("this line is not one row of {cols} cells; cells are read across line ends")
        });
    }
    Ok(())
}
