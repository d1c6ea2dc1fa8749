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

/// The characters that a cell may be: these three, and the numerals from `0` to the highest.
#[derive(Clone, Copy)]
struct Allowed {
    characters: [u8; 3],
    highest: u8,
}

impl Allowed {
    fn has(self, cell: u8) -> bool {
        let [a, b, c] = self.characters;
        (cell == a) | (cell == b) | (cell == c) | (cell.wrapping_sub(b'0') <= self.highest)
    }

    /// For at least 32 cells. The last vector overlaps the one before.
    #[inline(always)]
    fn has_all<S: Simd>(self, simd: S, cells: &[u8]) -> bool {
        let ([a, b, c], mut start) = (self.characters, 0);
        while start < cells.len() {
            let vector = load32(simd, &cells[start.min(cells.len() - 32)..]);
            let is_listed = vector.simd_eq(a) | vector.simd_eq(b) | vector.simd_eq(c);
            if !(is_listed | (vector - b'0').simd_le(self.highest)).all_true() {
                return false;
            }
            start += 32;
        }
        true
    }

    /// The row, the column and the character of the first cell that is none of them.
    fn find_other<'a>(self, rows: impl Iterator<Item = &'a [u8]>) -> Option<([usize; 2], u8)> {
        dispatch!(simd => self.find_other_with(simd, rows))
    }

    #[inline(always)]
    fn find_other_with<'a, S: Simd>(
        self,
        simd: S,
        rows: impl Iterator<Item = &'a [u8]>,
    ) -> Option<([usize; 2], u8)> {
        for (row, cells) in rows.enumerate() {
            if !(cells.len() >= 32 && self.has_all(simd, cells))
                && let Some(column) = cells.iter().position(|&cell| !self.has(cell))
            {
                return Some(([row, column], cells[column]));
            }
        }
        None
    }

    fn expect<'a>(
        self,
        rows: impl Iterator<Item = &'a [u8]>,
        expected: impl Display,
    ) -> Result<()> {
        self.find_other(rows)
            .map_or(Ok(()), |(place, found)| Err(bad_character(place, expected, found)))
    }
}

fn has_star<'a>(mut rows: impl Iterator<Item = &'a [u8]>) -> bool {
    rows.any(|cells| cells.contains(&b'*'))
}

/// Mines, counts, and one kind of safe cell. Of two kinds, one is most likely meant as the mine.
pub(crate) fn check_field<'a>(rows: impl Iterator<Item = &'a [u8]> + Clone) -> Result<()> {
    let with_safe = |safe| Allowed { characters: [b'*', safe, safe], highest: 8 };
    let Some((place, safe)) = with_safe(b'*').find_other(rows.clone()) else { return Ok(()) };
    // Many judges write mines as #.
    if (safe == b'#' && !has_star(rows.clone())) || !matches!(safe, 0 | b' '..=b'~') {
        return Err(bad_character(place, "'*' for a mine, or a safe cell such as '.'", safe));
    }
    with_safe(safe)
        .expect(rows, format_args!("'*' for a mine, or '{}' for a safe cell", safe.escape_ascii()))
}

/// `*` or `1` for a mine. Beside a `*`, a `1` may be a count.
pub(crate) fn check_mines<'a>(rows: impl Iterator<Item = &'a [u8]> + Clone) -> Result<()> {
    let mine = if has_star(rows.clone()) { b'*' } else { b'1' };
    let expected = format_args!("'{}' for a mine, or '.', '0' or '?'", char::from(mine));
    Allowed { characters: [mine, b'.', b'?'], highest: 0 }.expect(rows, expected)
}

pub(crate) fn check_bits<'a>(rows: impl Iterator<Item = &'a [u8]>) -> Result<()> {
    Allowed { characters: [b'0'; 3], highest: 1 }.expect(rows, "a bit (0 or 1)")
}

#[test]
fn the_first_other_character_is_found_at_any_width() {
    crate::testing::for_all(300, (1..4_usize, 1..100_usize), |(rows, columns), random| {
        let mut cells = Vec::from_iter((0..rows * columns).map(|_| b"*.?08"[random.below(5)]));
        (0..random.below(3))
            .for_each(|_| cells[random.below(rows * columns)] = b"9/#\0\xb0"[random.below(5)]);
        let first = cells.iter().position(|cell| !b"*.?08".contains(cell));
        let found = Allowed { characters: *b"*.?", highest: 8 }.find_other(cells.chunks(columns));
        assert_eq!(found, first.map(|at| ([at / columns, at % columns], cells[at])));
    });
}
