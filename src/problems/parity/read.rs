//! Reads the side and the rows of a matrix, however they are laid out.

use super::judges::Dialect;
use super::kernels::tally::Tally;
use crate::stream::numbers::{MAX_WIDTH, RowSyntax, is_gap, is_separator, read_row, read_size};
use crate::stream::reader::{Reader, is_space};
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Result};

static ODD_CELL: Warning = Warning { plural: "cells outside the statement's alphabet" };

pub(super) fn read_side(reader: &mut Reader, dialect: Dialect) -> Result<Option<usize>> {
    if reader.skip(is_gap)?.is_none() {
        return Ok(None);
    }
    let (start, side) = (reader.position(), read_size(reader, "the size of a matrix", MAX_WIDTH)?);
    if side > 0
        && !dialect.ignores_lines
        && let Some(columns) = reader.look_ahead(second_size)?
    {
        return Err(Failure::text(
            start,
            format_args!(
                "expected one size, since a matrix is square, found {side} and {columns}; a cell is 0 or 1"
            ),
        ));
    }
    Ok(Some(side))
}

/// A number above 1 that is all the rest of the line. After a cell, this waits for no more input.
fn second_size(reader: &mut Reader) -> Result<Option<u64>> {
    let is_padding = |character| is_space(character) || is_separator(character);
    reader.skip(is_padding)?;
    reader.take_if(|character| character == '+')?;
    let mut number = 0_u64;
    while let Some(digit) = reader.peek()?.and_then(|character| character.to_digit(10)) {
        number = number.saturating_mul(10).saturating_add(digit.into());
        reader.advance();
    }
    Ok((number > 1 && matches!(reader.skip(is_padding)?, None | Some('\n'))).then_some(number))
}

pub(super) fn add_any_row(
    reader: &mut Reader,
    tally: &mut Tally,
    run: &mut Vec<u8>,
    warnings: &Warnings,
) -> Result<()> {
    let mut is_odd = false;
    read_bits(reader, tally.side(), run, warnings, |col, bit| {
        is_odd ^= bit;
        tally.add_cell(col, bit)
    })?;
    tally.end_row(is_odd);
    Ok(())
}

/// Passes on each cell of a row, with its column. `run` is working space.
pub(super) fn read_bits(
    reader: &mut Reader,
    len: usize,
    run: &mut Vec<u8>,
    warnings: &Warnings,
    mut on_bit: impl FnMut(usize, bool) -> Result<()>,
) -> Result<()> {
    let syntax =
        RowSyntax { len, max_digit: 1, whole_len: None, blank: None, what: "a cell (0 or 1)" };
    let on_cell = |col, cell: i32, position| {
        if cell & !1 != 0 {
            let message = format_args!("{cell} is neither 0 nor 1, and counts as {}", cell & 1);
            warnings.warn(&ODD_CELL, position, message);
        }
        on_bit(col, cell & 1 == 1)
    };
    read_row(reader, &syntax, run, on_cell).map(drop)
}
