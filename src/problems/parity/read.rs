//! Reads the size and the rows of each parity matrix, and reports all errors and warnings.
//!
//! This reader accepts any layout whose lines have regular lengths. It handles the matrices that
//! the fast path in `kernels/direct.rs` does not accept.

use super::judges::{Dialect, WORDS};
use super::kernels::parities::Parities;
use crate::kit::cases::{Cases, Remaining};
use crate::stream::line_lengths::LineLengths;
use crate::stream::numbers::{MAX_WIDTH, RowSyntax, is_gap, read_row, read_size};
use crate::stream::reader::{Reader, is_padding};
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Position, Result};

static UNEXPECTED_CELL: Warning = Warning { plural: "cells other than 0 and 1" };

/// Where the sizes of the matrices have appeared in the input so far. The reader uses this to
/// notice when a number that it reads as a size is really a cell.
#[derive(Clone, Copy, PartialEq)]
enum SizeLayout {
    NoneYet,
    /// The last size was alone on its line.
    OnOwnLines,
    /// Every size so far was a 1 on the first line. That line may really be the first row of a
    /// matrix whose size is missing.
    OnlyOnes {
        first: Position,
        are_several: bool,
    },
    /// Sizes share their lines with cells.
    AmongCells,
}

pub(super) struct MatrixReader<'a, 'w> {
    pub remaining: Remaining,
    dialect: &'a Dialect,
    warnings: &'a Warnings<'w>,
    sizes: SizeLayout,
    side: usize,
    lines: LineLengths,
    /// A scratch buffer for a row that is typed without spaces.
    run: Vec<u8>,
}

impl<'a, 'w> MatrixReader<'a, 'w> {
    /// Creates the reader, and reads the number of matrices if the judge's input starts with one.
    pub fn start(
        cases: Cases,
        dialect: &'a Dialect,
        reader: &mut Reader,
        warnings: &'a Warnings<'w>,
    ) -> Result<Self> {
        let cases = if dialect.answers_first_only { Cases::One } else { cases };
        let remaining = Remaining::start(cases, &WORDS, reader)?;
        // If the count is alone on its line, expect each size to be alone on its line too. This
        // detects an input that lacks the count, whose first size we have just read as the count.
        let is_below_count = cases == Cases::Counted && reader.position().column == 1;
        let sizes = if is_below_count { SizeLayout::OnOwnLines } else { SizeLayout::NoneYet };
        let lines = LineLengths::new(0, 1, false);
        Ok(Self { remaining, dialect, warnings, sizes, side: 0, lines, run: Vec::new() })
    }

    /// Records that the fast path has read a size. The fast path reads only sizes that are alone on
    /// their lines.
    #[inline]
    pub fn note_size_on_own_line(&mut self) {
        self.sizes = SizeLayout::OnOwnLines;
    }

    /// Starts the next matrix, and returns its side. If no matrix is left, this finishes the input
    /// and returns `None`. `known_side` is the side, if the fast path has already read it.
    #[inline]
    pub fn start_matrix(
        &mut self,
        reader: &mut Reader,
        known_side: Option<usize>,
    ) -> Result<Option<usize>> {
        if self.remaining.count == 0 {
            return self.finish(reader, self.remaining.name_of_all()).map(|()| None);
        }
        let side = if known_side.is_some() { known_side } else { self.read_side(reader)? };
        let Some(side) = side else {
            return self.remaining.allow_end_of_input(reader).map(|()| None);
        };
        if side == 0 && !self.dialect.answers_first_only {
            let line = reader.position().line - u64::from(known_side.is_some());
            self.remaining.allow_terminator(line)?;
            return self.finish(reader, "the terminating 0").map(|()| None);
        }
        self.remaining.count -= 1;
        let is_checked = self.sizes == SizeLayout::OnOwnLines && !self.dialect.ignores_lines;
        self.side = side;
        self.lines = LineLengths::new(side, 1, is_checked);
        Ok(Some(side))
    }

    /// Reads the size of the next matrix. Returns `None` if the input ends before it.
    fn read_side(&mut self, reader: &mut Reader) -> Result<Option<usize>> {
        if reader.skip(is_gap)?.is_none() {
            return Ok(None);
        }
        let start = reader.position();
        let starts_line = reader.follows_only_spaces();
        let side = read_size(reader, "the size of a matrix", MAX_WIDTH)?;
        if self.dialect.ignores_lines {
            return Ok(Some(side));
        }
        let next = reader.look_ahead(|reader| reader.skip(is_padding))?;
        let is_before_number = next.is_some_and(|next| next.is_ascii_digit());
        if side == 0 && is_before_number {
            return Err(row_for_size(start, side));
        }
        if let Some(columns) = reader.look_ahead(second_size)? {
            let found = format_args!("found {side} and {columns}");
            return Err(Failure::across_lines(
                start,
                format_args!("expected one size, since a matrix is square, but {found}"),
            ));
        }
        self.sizes = match self.sizes {
            _ if starts_line && next.is_none_or(|next| next == '\n') => SizeLayout::OnOwnLines,
            sizes if side == 0 => sizes,
            _ if side > 1 => SizeLayout::AmongCells,
            SizeLayout::NoneYet => SizeLayout::OnlyOnes { first: start, are_several: false },
            SizeLayout::OnOwnLines => return Err(row_for_size(start, side)),
            SizeLayout::OnlyOnes { first, .. } if first.line == start.line => {
                SizeLayout::OnlyOnes { first, are_several: true }
            }
            SizeLayout::OnlyOnes { first, are_several: true } => {
                return Err(row_for_size(first, 1));
            }
            SizeLayout::OnlyOnes { .. } | SizeLayout::AmongCells => SizeLayout::AmongCells,
        };
        Ok(Some(side))
    }

    /// Finishes the input without waiting for more text. `end` names what ended the input, such as
    /// "the terminating 0", for the warning about extra text.
    fn finish(&self, reader: &mut Reader, end: &str) -> Result<()> {
        if let SizeLayout::OnlyOnes { first, .. } = self.sizes
            && reader.start_of_rest(false)?.is_some()
        {
            return Err(row_for_size(first, 1));
        }
        reader.finish(self.warnings, end)
    }

    #[inline]
    pub fn end_matrix(&self, reader: &mut Reader) -> Result<()> {
        self.lines.end_case(reader, |next| next.is_ascii_digit())
    }

    /// Reads one or more rows, and adds them to `parities`.
    #[inline]
    pub fn add_rows(&mut self, reader: &mut Reader, parities: &mut Parities) -> Result<()> {
        if reader.position().column > 1 {
            reader.skip(is_gap)?;
        }
        let start = reader.position();
        let rows_left = parities.rows_left();
        if self.lines.allows_whole_row() && parities.add_plain_rows(reader)? {
            self.lines.add_whole_rows(start, rows_left - parities.rows_left());
            return Ok(());
        }
        let mut is_odd = false;
        self.read_bits(reader, |col, bit| {
            is_odd ^= bit;
            parities.add_cell(col, bit)
        })?;
        parities.end_row(is_odd);
        Ok(())
    }

    /// Reads one row, and calls `on_bit` with the column and the bit of each cell.
    pub fn read_bits(
        &mut self,
        reader: &mut Reader,
        mut on_bit: impl FnMut(usize, bool) -> Result<()>,
    ) -> Result<()> {
        let syntax = RowSyntax {
            len: self.side,
            max_digit: 1,
            whole_len: None,
            blank: None,
            what: "a cell (0 or 1)",
        };
        let on_cell = |col, cell: i32, position| {
            if cell & !1 != 0 {
                let message = format_args!("{cell} is neither 0 nor 1, and counts as {}", cell & 1);
                self.warnings.warn(&UNEXPECTED_CELL, position, message);
            }
            on_bit(col, cell & 1 == 1)
        };
        read_row(reader, &syntax, &mut self.lines, &mut self.run, on_cell).map(drop)
    }
}

/// Returns the failure for finding a row of cells where a size was expected. `first_cell` is the
/// first number of that row.
fn row_for_size(position: Position, first_cell: usize) -> Failure {
    Failure::across_lines(
        position,
        format_args!("expected the size of a matrix, found a row that starts with {first_cell}"),
    )
}

/// Returns the next number if it is greater than 1 and ends the line, like the 3 in `2 3`. Such a
/// number looks like a second size. If the number is 0 or 1, it is a cell, and this function
/// returns without waiting for the rest of the line.
fn second_size(reader: &mut Reader) -> Result<Option<u64>> {
    reader.skip(is_padding)?;
    reader.take_if(|character| character == '+')?;
    let mut number = 0_u64;
    while let Some(digit) = reader.peek()?.and_then(|character| character.to_digit(10)) {
        number = number.saturating_mul(10).saturating_add(digit.into());
        reader.advance();
    }
    Ok((number > 1 && matches!(reader.skip(is_padding)?, None | Some('\n'))).then_some(number))
}
