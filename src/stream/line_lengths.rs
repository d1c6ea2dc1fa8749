//! Checks that the lines of one square test case, such as a parity matrix, have regular lengths.
//!
//! The published solutions that our programs replace ignore line ends when they read numbers. One
//! missing or extra cell then shifts every later cell, and the run may still end normally. An
//! undamaged file has either one row on each line, or the same number of cells on each line. A case
//! that has neither is refused.

use super::reader::{Reader, is_padding};
use super::{Failure, Position, Result};
use std::fmt::Display;

/// What we know about the cells on one line of the input.
#[derive(Clone, Copy, Default)]
struct LineOfCells {
    start: Position,
    cells: usize,
    /// The number of characters in the line's last cell.
    last_width: u64,
}

/// Tracks the line lengths of one case while the case is being read.
pub(crate) struct LineLengths {
    side: usize,
    is_checked: bool,
    /// The number of digits in the largest value that a cell may have.
    widest_cell: u64,
    /// The first line of the case. This is `None` until a second line has begun.
    first: Option<LineOfCells>,
    current: LineOfCells,
    /// The number of cells of the case that have been read so far.
    cells: usize,
}

impl LineLengths {
    /// Starts a case of `side`×`side` cells. If `is_checked` is false, every layout is accepted.
    #[inline]
    pub fn new(side: usize, largest_cell: usize, is_checked: bool) -> Self {
        let widest_cell = u64::from(largest_cell.max(1).ilog10()) + 1;
        Self {
            side,
            is_checked,
            widest_cell,
            first: None,
            current: LineOfCells::default(),
            cells: 0,
        }
    }

    /// Records a cell that starts at `position` and has `width` characters. Fails if the lines so
    /// far are irregular.
    #[inline]
    pub fn add_cell(&mut self, position: Position, width: u64) -> Result<()> {
        if !self.is_checked {
            return Ok(());
        }
        if position.line != self.current.start.line {
            self.end_line()?;
            self.current = LineOfCells { start: position, ..LineOfCells::default() };
        }
        self.cells += 1;
        self.current.cells += 1;
        self.current.last_width = width;
        match self.first {
            Some(first) if self.current.cells > first.cells => Err(self.uneven("more")),
            _ => Ok(()),
        }
    }

    /// Returns true if every line so far holds exactly one row. Code that reads whole rows at once
    /// must check this before it calls [`add_whole_rows`](Self::add_whole_rows).
    #[inline]
    pub fn allows_whole_row(&self) -> bool {
        let is_one_row = |line: LineOfCells| line.cells == self.side;
        self.cells == 0 || (is_one_row(self.current) && self.first.is_none_or(is_one_row))
    }

    /// Records `rows` lines that hold exactly one row each. The first of these lines begins at
    /// `start`.
    #[inline]
    pub fn add_whole_rows(&mut self, start: Position, rows: usize) {
        if !self.is_checked {
            return;
        }
        let line = LineOfCells { start, cells: self.side, last_width: 1 };
        if self.cells > 0 || rows > 1 {
            self.first.get_or_insert(if self.cells > 0 { self.current } else { line });
        }
        self.current =
            LineOfCells { start: Position { line: start.line + rows as u64 - 1, ..start }, ..line };
        self.cells += rows * self.side;
    }

    fn end_line(&mut self) -> Result<()> {
        if self.cells == 0 {
            return Ok(());
        }
        self.refuse_unspaced_row()?;
        let first = *self.first.get_or_insert(self.current);
        // If each row is wrapped over several lines, the last line of a row may be shorter.
        let ends_folded_row = first.cells < self.side && self.cells.is_multiple_of(self.side);
        if self.current.cells < first.cells && !ends_folded_row {
            return Err(self.uneven(self.current.cells));
        }
        Ok(())
    }

    /// Fails if the current line holds a single number that is too long for a cell. Such a line is
    /// probably a row that was typed without spaces and has the wrong length.
    fn refuse_unspaced_row(&self) -> Result<()> {
        let LineOfCells { start, cells, last_width } = self.current;
        if self.side > 1 && cells == 1 && last_width > self.widest_cell {
            let message = format_args!(
                "a row needs {} cells, but this line has one number of {last_width} digits",
                self.side
            );
            return Err(Failure::across_lines(start, message));
        }
        Ok(())
    }

    /// Fails if extra cells follow the last cell of the case on the same line. Call this after the
    /// last cell. `starts_cell` returns true for a character that can begin a cell.
    #[inline]
    pub fn end_case(&self, reader: &mut Reader, starts_cell: impl Fn(char) -> bool) -> Result<()> {
        if !self.is_checked || reader.position().line != self.current.start.line {
            return Ok(());
        }
        self.refuse_unspaced_row()?;
        let usual = self.first.unwrap_or(self.current).cells;
        let all = self.cells;
        // A case must end its line if each line holds one row, or if the first line holds all or
        // nearly all of the case. In a file that is wrapped at any other width, the next case may
        // start in the middle of a line.
        let must_end_line = usual == self.side || usual + self.side >= all;
        if !must_end_line || !reader.skip(is_padding)?.is_some_and(starts_cell) {
            return Ok(());
        }
        let may_be_next_case = |reader: &mut Reader| has_words_on_line(reader, all.clamp(4, 81));
        if self.first.is_none() && reader.look_ahead(may_be_next_case)? {
            return Ok(());
        }
        let side = self.side;
        Err(Failure::across_lines(
            reader.position(),
            format_args!(
                "expected the end of the line after the last of {side}×{side} cells, found another cell"
            ),
        ))
    }

    /// Returns the failure for a line whose number of cells, `found`, differs from the first
    /// line's.
    #[cold]
    fn uneven(&self, found: impl Display) -> Failure {
        let first = self.first.unwrap_or_default();
        let side = self.side;
        let blamed = if first.cells == side { self.current } else { first };
        Failure::across_lines(
            blamed.start,
            format_args!(
                "a row needs {side} cells, but line {} has {} and line {} has {found}",
                first.start.line, first.cells, self.current.start.line
            ),
        )
    }
}

/// Returns true if the rest of the line has at least `count` words.
fn has_words_on_line(reader: &mut Reader, count: usize) -> Result<bool> {
    for _ in 0..count {
        if reader.skip(is_padding)?.is_none_or(|next| next == '\n') {
            return Ok(false);
        }
        reader.skip(|next| !is_padding(next) && next != '\n')?;
    }
    Ok(true)
}
