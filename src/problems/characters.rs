//! Whether the characters of a caller's matrix are a field or bits, as the programs would take them.
//!
//! The solvers look only for `*`, or at the lowest bit, so on other text they would give an answer that
//! means nothing.

use crate::Error;
use crate::simd::*;
use crate::stream::{Cause, Failure, Position, Result};
use std::fmt::Display;

/// Both count from 0.
#[cold]
pub(super) fn bad_character(
    [row, column]: [usize; 2],
    expected: impl Display,
    found: u8,
) -> Failure {
    let position = Position { line: row as u64 + 1, column: column as u64 + 1 };
    let message = format_args!("expected {expected}, found '{}'", found.escape_ascii());
    Failure::new(Cause::Solver(Error::BadCell), position, message)
}

/// The row, the column and the character of the first cell that `is_sought`.
#[inline(always)]
fn find<'a>(
    rows: impl Iterator<Item = &'a [u8]>,
    is_sought: impl Fn(u8) -> bool,
) -> Option<([usize; 2], u8)> {
    for (row, cells) in rows.enumerate() {
        // Without an early end, this is vector code.
        if cells.iter().fold(false, |any, &cell| any | is_sought(cell)) {
            return cells
                .iter()
                .position(|&cell| is_sought(cell))
                .map(|column| ([row, column], cells[column]));
        }
    }
    None
}

fn expect_all<'a>(
    rows: impl Iterator<Item = &'a [u8]>,
    expected: impl Display,
    is_cell: impl Fn(u8) -> bool,
) -> Result<()> {
    let stranger = dispatch!(_simd => find(rows, |cell| !is_cell(cell)));
    stranger.map_or(Ok(()), |(place, found)| Err(bad_character(place, expected, found)))
}

/// Mines, counts, and one kind of safe cell. Of two kinds, one is most likely meant as the mine.
pub(crate) fn check_field<'a>(rows: impl Iterator<Item = &'a [u8]> + Clone) -> Result<()> {
    let is_mine_or_count = |cell: u8| (cell == b'*') | (cell.wrapping_sub(b'0') <= 8);
    let Some((place, safe)) = find(rows.clone(), |cell| !is_mine_or_count(cell)) else {
        return Ok(());
    };
    // Many judges write mines as #.
    let may_be_mine = safe == b'#' && find(rows.clone(), |cell| cell == b'*').is_none();
    if may_be_mine || !matches!(safe, 0 | b' '..=b'~') {
        return Err(bad_character(place, "'*' for a mine, or a safe cell such as '.'", safe));
    }
    let expected = format_args!("'*' for a mine, or '{}' for a safe cell", safe.escape_ascii());
    expect_all(rows, expected, |cell| is_mine_or_count(cell) | (cell == safe))
}

/// `*` or `1` for a mine. Beside a `*`, a `1` may be a count.
pub(crate) fn check_mines<'a>(rows: impl Iterator<Item = &'a [u8]> + Clone) -> Result<()> {
    let mine = if find(rows.clone(), |cell| cell == b'*').is_some() { b'*' } else { b'1' };
    let expected = format_args!("'{}' for a mine, or '.', '0' or '?'", char::from(mine));
    expect_all(rows, expected, |cell| {
        (cell == mine) | (cell == b'.') | (cell == b'0') | (cell == b'?')
    })
}

pub(crate) fn check_bits<'a>(rows: impl Iterator<Item = &'a [u8]>) -> Result<()> {
    expect_all(rows, "a bit (0 or 1)", |cell| cell | 1 == b'1')
}
