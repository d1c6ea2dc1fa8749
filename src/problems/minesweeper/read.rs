//! Reads the size and the rows of each Minesweeper field, and checks that the rows match the size.
//!
//! This reader accepts every layout and reports all errors and warnings. It handles the fields that
//! the fast path in `kernels/direct.rs` does not accept. It stores each cell as a *mark*, which is
//! [`MINE`] for a mine and 0 for a safe cell.

use super::judges::{Dialect, Symbols, WORDS};
use super::kernels::flat::MINE;
use super::kernels::window::Window;
use crate::kit::cases::Remaining;
use crate::kit::judge::Judge;
use crate::memory::TryGrow;
use crate::stream::numbers::{MAX_WIDTH, read_size};
use crate::stream::reader::{Reader, is_space, is_whitespace};
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Position, Result};
use std::fmt::Display;

static UNEXPECTED_CELL: Warning = Warning { plural: "cells with an unexpected character" };
static UNEVEN_ROW: Warning = Warning { plural: "uneven rows" };

/// Characters that nobody uses for a mine. If any other visible character fills a whole field, the
/// user may have meant that character as the mine.
const SURELY_SAFE: &[u8] = b".?-_0";

/// The size `n m` at the start of a field.
#[derive(Clone, Copy)]
struct Header {
    /// The numbers of rows and of columns.
    size: [usize; 2],
    /// True if nothing else is on the line or lines that hold the size.
    has_own_line: bool,
}

/// Reads the size of the next field. Returns `None` if the input ends before it.
fn read_header(reader: &mut Reader) -> Result<Option<Header>> {
    if reader.skip(is_whitespace)?.is_none() {
        return Ok(None);
    }
    let starts_line = reader.follows_only_spaces();
    let rows = read_size(reader, "the number of rows", i32::MAX as usize)?;
    reader.skip(is_whitespace)?;
    let cols = read_size(reader, "the number of columns", MAX_WIDTH)?;
    // If the field has no cells, as with the final `0 0`, do not look past its size. Looking
    // further could block while waiting for input that never comes.
    let has_own_line = starts_line && rows > 0 && cols > 0 && ends_line(reader)?;
    Ok(Some(Header { size: [rows, cols], has_own_line }))
}

/// Moves past any spaces, and returns true if the line or the input ends there.
fn ends_line(reader: &mut Reader) -> Result<bool> {
    Ok(reader.skip(is_space)?.is_none_or(|next| next == '\n'))
}

/// The state for reading the fields of one input, one after another.
pub(super) struct FieldReader<'a, 'w> {
    pub remaining: Remaining,
    dialect: Dialect,
    warnings: &'a Warnings<'w>,
    header: Header,
    /// The character of the first safe cell in the current field.
    first_safe: Option<u8>,
    /// The position of the field's first safe cell that is not written with the judge's safe
    /// character.
    unusual_safe_position: Option<Position>,
    /// True if the current field has a mine. The value is reliable only when
    /// `unusual_safe_position` is set, which is the only time it is used.
    has_mine: bool,
    row: Vec<u8>,
}

impl<'a, 'w> FieldReader<'a, 'w> {
    /// Creates the reader, and reads the number of fields if the judge's input starts with one.
    pub fn start(
        judge: &Judge<Dialect>,
        reader: &mut Reader,
        warnings: &'a Warnings<'w>,
    ) -> Result<Self> {
        Ok(Self {
            remaining: Remaining::start(judge.terms.cases, &WORDS, reader)?,
            dialect: judge.dialect,
            warnings,
            header: Header { size: [0, 0], has_own_line: false },
            first_safe: None,
            unusual_safe_position: None,
            has_mine: false,
            row: Vec::new(),
        })
    }

    /// Starts the next field, and returns its numbers of rows and columns. If no field is left,
    /// this finishes the input and returns `None`.
    ///
    /// `known_size` is the field's size, if the fast path has already read the line that holds the
    /// size.
    pub fn start_field(
        &mut self,
        reader: &mut Reader,
        known_size: Option<[usize; 2]>,
    ) -> Result<Option<[usize; 2]>> {
        if self.remaining.count == 0 {
            return self.finish_after_last_field(reader).map(|()| None);
        }
        let header = match known_size {
            Some(size) => Some(Header { size, has_own_line: true }),
            None => read_header(reader)?,
        };
        let Some(header) = header else {
            return self.remaining.allow_end_of_input(reader).map(|()| None);
        };
        if header.size == [0, 0] {
            let line = reader.position().line - u64::from(known_size.is_some());
            self.remaining.allow_terminator(line)?;
            return reader.finish(self.warnings, "the terminating 0 0").map(|()| None);
        }
        self.remaining.count -= 1;
        self.header = header;
        self.first_safe = None;
        self.unusual_safe_position = None;
        self.has_mine = false;
        Ok(Some(header.size))
    }

    /// Refuses a field that has no mine and is filled with a character such as `#`, since the user may
    /// have meant that character as the mine.
    pub fn end_field(&self) -> Result<()> {
        let (Some(cell), Some(position)) = (self.first_safe, self.unusual_safe_position) else {
            return Ok(());
        };
        let may_be_mine = cell.is_ascii_graphic() && !SURELY_SAFE.contains(&cell);
        if self.has_mine || !may_be_mine || self.dialect.reads_like_original {
            return Ok(());
        }
        let [cell, mine] = [cell, self.dialect.symbols.mine].map(char::from);
        Err(Failure::text(
            position,
            format_args!(
                "this field has only {cell:?} and no {mine:?}; if {cell:?} is the mine, name it with --mine, or else give --judge original"
            ),
        ))
    }

    /// Finishes an input that does not end with `0 0`. Fails if more cells follow the last field,
    /// because the size of that field then probably gives too few rows.
    fn finish_after_last_field(&self, reader: &mut Reader) -> Result<()> {
        let Symbols { mine, safe } = self.dialect.symbols;
        let cells = [mine, self.first_safe.unwrap_or(safe)].map(char::from);
        if let Some(rest) = reader.start_of_rest(false)?
            && reader.peek()?.is_some_and(|next| cells.contains(&next))
            && self.header.size[0] > 0
        {
            let rows = self.header.size[0];
            let message = format_args!(
                "the field's size says {rows} rows, but more follow; correct the size"
            );
            return Err(Failure::text(rest, message));
        }
        reader.finish(self.warnings, self.remaining.name_of_all())
    }

    /// Reads at least 1 and at most `wanted` rows into the window, and returns how many it read.
    #[inline]
    pub fn read_rows(
        &mut self,
        reader: &mut Reader,
        window: &mut Window,
        wanted: usize,
    ) -> Result<usize> {
        let cols = window.cols();
        let before = reader.position();
        let safe = self.dialect.symbols.safe;
        if cols > 0 {
            if before.column > 1 {
                reader.skip(is_whitespace)?;
            }
            if self.first_safe.is_none_or(|seen| seen == safe)
                && let Some(lines) = reader.lines(cols)?
            {
                let taken = window.push_plain_rows(lines, wanted)?;
                let stride = lines.stride();
                let has_safe =
                    |row| lines.get(row).is_some_and(|line| line[..cols].contains(&safe));
                // `first_safe` is only needed to check later rows, so skip the search if these rows
                // end the field.
                if taken < wanted && self.first_safe.is_none() && (0..taken).any(has_safe) {
                    self.first_safe = Some(safe);
                }
                reader.skip_lines(taken, stride);
                if taken > 0 {
                    // `has_mine` matters only if a later row has an unusual safe character. That is
                    // allowed only if these rows have no safe cell, and so are all mines.
                    self.has_mine = true;
                    return Ok(taken);
                }
            }
        }
        let touches_previous_row =
            !window.is_empty() && before.column > 1 && reader.position() == before;
        window.push_marks(self.read_any_row(reader, touches_previous_row)?)?;
        Ok(1)
    }

    /// Reads one row, one character at a time, and returns its marks. `touches_previous_row` is
    /// true if no whitespace separates this row from the previous row.
    pub fn read_any_row(
        &mut self,
        reader: &mut Reader,
        touches_previous_row: bool,
    ) -> Result<&[u8]> {
        self.row.clear();
        let cols = self.header.size[1];
        let Symbols { mine, safe } = self.dialect.symbols;
        let mut start = reader.position();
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
            } else if reader.position().line != start.line && !self.dialect.reads_like_original {
                return Err(self.wrong_length(start, self.row.len()));
            }
            let cell = cell as u8;
            self.has_mine |= cell == mine;
            if cell != mine && (cell != safe || self.first_safe != Some(safe)) {
                self.note_safe_cell(cell, reader.position())?;
            }
            reader.advance();
            self.row.try_push(if cell == mine { MINE } else { 0 })?;
        }
        if cols > 0 && !self.dialect.reads_like_original {
            self.check_row_boundaries(reader, start, touches_previous_row)?;
        } else if cols > 0 && (touches_previous_row || reader.position().line != start.line) {
            let message = format_args!(
                "this line is not one row of {cols} cells; cells are read across line ends"
            );
            self.warnings.warn(&UNEVEN_ROW, start, message);
        }
        Ok(&self.row)
    }

    /// Checks the row that began at `start` and has just been read. The row must not touch the
    /// previous row. If the size is on a line of its own, the row must also end its line or be one
    /// whole word. A row that breaks these rules suggests that the size is wrong.
    fn check_row_boundaries(
        &self,
        reader: &mut Reader,
        start: Position,
        touches_previous_row: bool,
    ) -> Result<()> {
        let cols = self.header.size[1];
        if touches_previous_row {
            return Err(self.wrong_length(start, "more"));
        }
        if !self.header.has_own_line {
            return Ok(());
        }
        let is_unspaced = reader.position().column - start.column == cols as u64;
        if cols == 2 && !is_unspaced && self.first_safe == Some(b'0') && self.row == [0, 0] {
            return Err(Failure::across_lines(start, "expected a row, found the terminating 0 0"));
        }
        let is_word = cols > 1 && is_unspaced && reader.peek()?.is_some_and(is_space);
        if is_word || ends_line(reader)? { Ok(()) } else { Err(self.wrong_length(start, "more")) }
    }

    #[cold]
    fn wrong_length(&self, row: Position, found: impl Display) -> Failure {
        let [rows, cols] = self.header.size;
        Failure::across_lines(
            row,
            format_args!(
                "the size {rows} {cols} means {rows} rows of {cols} cells, but this row has {found}"
            ),
        )
    }

    /// Records a safe cell, and warns if it is not the judge's safe character. Fails if the field
    /// has two different safe characters, because one of them is probably meant as the mine.
    fn note_safe_cell(&mut self, cell: u8, position: Position) -> Result<()> {
        let Symbols { mine, safe } = self.dialect.symbols;
        let first = *self.first_safe.get_or_insert(cell);
        if cell != first && !self.dialect.reads_like_original {
            let [first, cell, mine] = [first, cell, mine].map(char::from);
            return Err(Failure::text(
                position,
                format_args!(
                    "this field has both {first:?} and {cell:?} for a safe cell; if the mine is not {mine:?}, name it with --mine"
                ),
            ));
        }
        if cell != safe {
            self.unusual_safe_position.get_or_insert(position);
            let message = format_args!("{:?} is read as a safe cell", char::from(cell));
            self.warnings.warn(&UNEXPECTED_CELL, position, message);
        }
        Ok(())
    }
}
