//! Parses and prints a [`Grid`] as text, with one character for each cell. The other formats of
//! puzzle files are read in `collections/`.

use super::Grid;
use super::grid::{MAX_CELLS, MAX_SIDE};
use super::symbols::{DigitTable, LetterCase, Symbols, digit_in};
use crate::Error;
use std::fmt::{self, Write};
use std::str::FromStr;

/// Returns the table that maps characters to digits for a [`Grid`] of any side: `1` to `9`, then
/// `A` to `P` in either case, and `.` or `0` for a blank.
pub(crate) fn usual_digits() -> DigitTable {
    Symbols::FROM_ONE.table_with(MAX_SIDE, b".0", LetterCase::Either)
}

/// Parses a grid from the text that [`Display`](fmt::Display) writes. Lower-case letters, and `0`
/// for a blank, are accepted too. Whitespace may split the text into pieces, such as rows or cells,
/// but all pieces must have the same length.
///
/// The errors are those of [`Grid::new`].
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut digits = arrayvec::ArrayVec::<u8, MAX_CELLS>::new();
        let table = &usual_digits();
        let piece_len = text.split_whitespace().next().map(str::len);
        for piece in text.split_whitespace() {
            for symbol in piece.chars() {
                let digit = digit_in(table, symbol).ok_or(Error::BadCell)?;
                digits.try_push(digit).map_err(|_| Error::BadArgument)?;
            }
            // Pieces of different lengths are refused, so that the three numbers in `9 10 11` are
            // not read as five cells.
            if Some(piece.len()) != piece_len {
                return Err(Error::BadArgument);
            }
        }
        Self::new(&digits)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, &digit) in self.cells().iter().enumerate() {
            if f.alternate() && cell > 0 && cell % self.side() == 0 {
                f.write_char('\n')?;
            }
            let symbol = char::from_digit(digit.into(), 36).filter(|_| digit > 0);
            f.write_char(symbol.unwrap_or('.').to_ascii_uppercase())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
