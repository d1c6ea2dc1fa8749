//! Checks that a matrix of characters from a C or C++ caller holds only valid cells.
//!
//! The Minesweeper solver only looks for `*`, and the parity solver only looks at the lowest bit of
//! each cell. Without this check, they would give a meaningless answer for text that the programs
//! refuse.

use crate::Error;
use crate::character_set::CharacterSet;
use crate::matrix::{Matrix, RowStarts};
use crate::stream::{Cause, Failure, Position, Result};
use std::fmt::Display;

/// Returns the failure for the invalid character `found`. `row` and `column` count from 0.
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

/// The kind of data in a matrix of characters, which decides what characters are allowed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TextKind {
    /// A Minesweeper field: `*` for mines, the counts 0 to 8, and one other character for safe
    /// cells. Two different safe characters are refused, because one of them is probably meant as
    /// the mine. The safe character may be NUL, as in a zeroed array into which the caller has
    /// written the mines.
    Field,
    /// Like `Field`, but each row is a C string. A NUL is refused, because it would end the row
    /// early.
    FieldOfStrings,
    /// A map of mines, with either `*` or `1` for a mine. If the matrix has a `*`, then `1` is
    /// refused, because it might be a count.
    Mines,
    /// A parity matrix of the characters `0` and `1`.
    Bits,
    /// A 9×9 Sudoku: the digits 1 to 9, and either `.` or `0` for all blanks.
    Numerals,
}

const BITS: CharacterSet = CharacterSet { listed: [b'0'; 3], numerals: *b"01" };

const fn field_with(safe: u8) -> CharacterSet {
    CharacterSet { listed: [b'*', safe, safe], numerals: *b"08" }
}

const fn mines_with(mine: u8) -> CharacterSet {
    CharacterSet { listed: [mine, b'.', b'?'], numerals: *b"00" }
}

const fn numerals_with(blank: u8) -> CharacterSet {
    CharacterSet { listed: [blank; 3], numerals: *b"19" }
}

/// Returns the character that a matrix of the kind [`TextKind::Numerals`] uses for blanks, or `.`
/// if the matrix has no blanks. Returns `None` if the matrix is not of that kind.
#[inline]
pub(super) fn blank_of_numerals(cells: &Matrix<impl RowStarts>) -> Option<u8> {
    [b'.', b'0'].into_iter().find(|&blank| numerals_with(blank).contains_all(cells))
}

impl TextKind {
    /// Checks every cell, and fails at the first character that this kind of text does not allow.
    #[inline(always)]
    pub fn check(self, cells: Matrix<impl RowStarts>) -> Result<()> {
        let usual_spelling = match self {
            Self::Field | Self::FieldOfStrings => &const { field_with(b'.') },
            Self::Mines => &const { mines_with(b'*') },
            Self::Bits => &BITS,
            Self::Numerals => &const { numerals_with(b'.') },
        };
        if usual_spelling.contains_all(&cells) {
            return Ok(());
        }
        self.check_any_spelling(&cells)
    }

    /// Works out which characters the matrix uses for safe cells, mines or blanks, and then checks
    /// every cell against that choice.
    #[inline(never)]
    fn check_any_spelling(self, &cells: &Matrix<impl RowStarts>) -> Result<()> {
        let has_star = || cells.rows().any(|row| row.contains(&b'*'));
        let expect = |allowed: CharacterSet, expected: &dyn Display| match allowed.find_other(cells)
        {
            None => Ok(()),
            Some((place, found)) => Err(bad_character(place, expected, found)),
        };
        match self {
            Self::Field | Self::FieldOfStrings => {
                let first_safe = field_with(b'*').find_other_one_by_one(cells);
                let Some((place, safe)) = first_safe else { return Ok(()) };
                let may_be_safe = match safe {
                    // Many judges write a mine as `#`, so `#` counts as safe only if the field also
                    // has a `*`.
                    b'#' => has_star(),
                    0 => self == Self::Field,
                    _ => (b' '..=b'~').contains(&safe),
                };
                if !may_be_safe {
                    let expected = "'*' for a mine, or a safe cell such as '.'";
                    return Err(bad_character(place, expected, safe));
                }
                let shown = safe.escape_ascii();
                expect(
                    field_with(safe),
                    &format_args!("'*' for a mine, or '{shown}' for a safe cell"),
                )
            }
            Self::Mines => {
                let mine = if has_star() { b'*' } else { b'1' };
                let shown = char::from(mine);
                expect(mines_with(mine), &format_args!("'{shown}' for a mine, or '.', '0' or '?'"))
            }
            Self::Bits => expect(BITS, &"a bit (0 or 1)"),
            Self::Numerals => {
                let blank = match numerals_with(b'1').find_other_one_by_one(cells) {
                    Some((_, b'0')) => b'0',
                    _ => b'.',
                };
                let shown = char::from(blank);
                expect(
                    numerals_with(blank),
                    &format_args!("a digit from 1 to 9, or '{shown}' for a blank"),
                )
            }
        }
    }
}
