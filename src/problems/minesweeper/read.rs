//! Reads the header and the rows of a field, however they are laid out.

use super::judges::{Dialect, Symbols};
use super::kernels::flat::MINE;
use super::kernels::window::Window;
use crate::memory::TryGrow;
use crate::stream::numbers::{MAX_WIDTH, read_size};
use crate::stream::reader::{Reader, is_whitespace};
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Position, Result};

static ODD_CELL: Warning = Warning { plural: "cells outside the statement's alphabet" };
static UNEVEN_ROW: Warning = Warning { plural: "uneven rows" };

pub(super) fn read_header(reader: &mut Reader) -> Result<Option<[usize; 2]>> {
    if reader.skip(is_whitespace)?.is_none() {
        return Ok(None);
    }
    let rows = read_size(reader, "the number of rows", i32::MAX as usize)?;
    reader.skip(is_whitespace)?;
    Ok(Some([rows, read_size(reader, "the number of columns", MAX_WIDTH)?]))
}

/// Reads the rows of one field after another.
pub(super) struct RowReader<'a, 'w> {
    dialect: Dialect,
    warnings: &'a Warnings<'w>,
    /// The first safe cell of the field.
    safe_seen: Option<u8>,
    row: Vec<u8>,
}

impl<'a, 'w> RowReader<'a, 'w> {
    pub fn new(dialect: Dialect, warnings: &'a Warnings<'w>) -> Self {
        Self { dialect, warnings, safe_seen: None, row: Vec::new() }
    }

    pub fn start_field(&mut self) {
        self.safe_seen = None;
    }

    /// Adds from 1 to `wanted` rows to the window, and returns how many.
    #[inline]
    pub fn read_rows(
        &mut self,
        reader: &mut Reader,
        window: &mut Window,
        wanted: usize,
    ) -> Result<usize> {
        let (cols, before, safe) = (window.cols(), reader.position(), self.dialect.symbols.safe);
        if cols > 0 {
            if before.column > 1 {
                reader.skip(is_whitespace)?;
            }
            if self.safe_seen.is_none_or(|seen| seen == safe)
                && let Some(lines) = reader.lines(cols)?
            {
                let (taken, stride) = (window.push_plain_rows(lines, wanted)?, lines.stride());
                let has_safe =
                    |row| lines.get(row).is_some_and(|line| line[..cols].contains(&safe));
                // After the last row, there is none to compare with.
                if taken < wanted && self.safe_seen.is_none() && (0..taken).any(has_safe) {
                    self.safe_seen = Some(safe);
                }
                reader.skip_lines(taken, stride);
                if taken > 0 {
                    return Ok(taken);
                }
            }
        }
        let is_glued = !window.is_empty() && before.column > 1 && reader.position() == before;
        window.push_marks(self.read_any_row(reader, cols, is_glued)?)?;
        Ok(1)
    }

    /// Reads `cols` cells however they are laid out, as the original does, and returns their marks.
    /// `is_glued` says that the row follows the one before without even a space.
    pub fn read_any_row(
        &mut self,
        reader: &mut Reader,
        cols: usize,
        is_glued: bool,
    ) -> Result<&[u8]> {
        self.row.clear();
        let (mut start, Symbols { mine, safe }) = (reader.position(), self.dialect.symbols);
        while self.row.len() < cols {
            let Some(cell) = reader.skip(is_whitespace)?.filter(char::is_ascii) else {
                return Err(reader.expected(format_args!(
                    "{:?} or {:?} (cell {} of a row of {cols})",
                    char::from(mine),
                    char::from(safe),
                    self.row.len() + 1
                )));
            };
            if self.row.is_empty() {
                start = reader.position();
            }
            let cell = cell as u8;
            if cell != mine && (cell != safe || self.safe_seen != Some(safe)) {
                self.note_safe_cell(cell, reader.position())?;
            }
            reader.advance();
            self.row.try_push(if cell == mine { MINE } else { 0 })?;
        }
        if cols > 0 && (is_glued || reader.position().line != start.line) {
            let message = format_args!(
                "this line is not one row of {cols} cells; cells are read across line ends"
            );
            self.warnings.warn(&UNEVEN_ROW, start, message);
        }
        Ok(&self.row)
    }

    /// Of two kinds of safe cell, one is most likely meant as the mine.
    fn note_safe_cell(&mut self, cell: u8, position: Position) -> Result<()> {
        let Symbols { mine, safe } = self.dialect.symbols;
        let first = *self.safe_seen.get_or_insert(cell);
        if cell != first && !self.dialect.mixes_safe_cells {
            let [first, cell, mine] = [first, cell, mine].map(char::from);
            return Err(Failure::text(
                position,
                format_args!(
                    "this field has both {first:?} and {cell:?} for a safe cell; if the mine is not {mine:?}, name it with --mine"
                ),
            ));
        }
        if cell != safe {
            let message = format_args!("{:?} is read as a safe cell", char::from(cell));
            self.warnings.warn(&ODD_CELL, position, message);
        }
        Ok(())
    }
}
