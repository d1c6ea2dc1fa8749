//! The symbols in which a puzzle's digits and blanks are written, such as `1` to `9` or `A` to `P`.
//! All code that reads or prints a puzzle takes its symbols from here.
//!
//! A *digit* is the value of a cell, from 1 up to the grid's side. A *symbol* is the text for a
//! digit.

use crate::sudoku::grid::MAX_SIDE;
use arrayvec::ArrayVec;
use std::fmt::{self, Display};

/// All characters that can be symbols, in ascending order. A range such as `0-F` follows this
/// order.
const SEQUENCE: &[u8; 36] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The characters that mean a blank cell, unless the puzzle uses the character as the symbol of a
/// digit. The readers also accept an empty field, `null` and `-1` as blanks.
pub(crate) const BLANKS: &[u8] = b".0?_-*xX";

/// The entry in a [`DigitTable`] for a character that is neither a symbol nor a blank.
pub(crate) const NO_CELL: u8 = u8::MAX;

/// A table that maps each byte to its digit, to 0 for a blank, or to [`NO_CELL`] for anything else.
pub(crate) type DigitTable = [u8; 256];

/// Returns the digit of `character`, or 0 for a blank. Returns `None` if the character is neither a
/// symbol nor a blank.
#[inline]
pub(crate) fn digit_in(table: &DigitTable, character: char) -> Option<u8> {
    table.get(character as usize).copied().filter(|&digit| digit != NO_CELL)
}

/// Whether a [`DigitTable`] accepts both the upper and the lower case of a letter.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LetterCase {
    /// A letter is accepted only in the case in which it is listed.
    Exact,
    /// A letter is accepted in either case. If both cases are listed as symbols, each case keeps
    /// its own digit.
    Either,
}

/// A way to write the digits of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symbols {
    /// One character for each digit, in ascending order. A puzzle uses only the first `side` of the
    /// characters.
    Characters([u8; MAX_SIDE]),
    /// Decimal numbers with separators between them. `first` is the number for the lowest digit: 0
    /// or 1.
    Numbers { first: u8 },
}

impl Symbols {
    pub const NUMBERS: Self = Self::Numbers { first: 1 };
    pub const FROM_ZERO: Self = Self::counting_from(0);
    pub const FROM_ONE: Self = Self::counting_from(1);
    pub const LETTERS: Self = Self::counting_from(10);

    /// Returns consecutive characters of [`SEQUENCE`], starting at the index `first`.
    const fn counting_from(first: usize) -> Self {
        let mut characters = [0; MAX_SIDE];
        let mut at = 0;
        while at < MAX_SIDE {
            characters[at] = SEQUENCE[first + at];
            at += 1;
        }
        Self::Characters(characters)
    }

    /// Returns the symbols to try for a grid of this side when the user has named none. If several
    /// fit the text equally well, the earliest is preferred. `is_marks` is true if the text holds
    /// pencil marks (a list of possible digits for each cell).
    pub fn guesses(side: usize, is_marks: bool) -> &'static [Self] {
        const ONE: Symbols = Symbols::NUMBERS;
        const ZERO: Symbols = Symbols::Numbers { first: 0 };
        match (side, is_marks) {
            (..=9, false) => &[Self::FROM_ONE, Self::LETTERS],
            (..=9, true) => &[Self::FROM_ONE, Self::LETTERS, Self::FROM_ZERO],
            (_, false) => &[ONE, ZERO, Self::FROM_ONE, Self::LETTERS, Self::FROM_ZERO],
            (_, true) => &[Self::FROM_ONE, Self::LETTERS, Self::FROM_ZERO, ONE, ZERO],
        }
    }

    /// Returns true if the `0` characters of a grid, which were read as blanks, might instead be
    /// its lowest digit. `digits` are the cells as they were read. `blanks` is the number of blank
    /// cells, and `zeros` is how many of those were written as `0`.
    ///
    /// All three of these conditions must be true:
    ///
    /// - There is at least one zero, and there are no more zeros than one digit could have cells.
    /// - The grid also has another kind of blank, or it is larger than 9×9 and has exactly as many
    ///   zeros as rows.
    /// - Every other symbol in the grid would also be valid if the symbols started at `0`.
    pub fn may_mistake_zeros(self, digits: &[u8], zeros: usize, blanks: usize) -> bool {
        let side = digits.len().isqrt();
        (1..=side).contains(&zeros)
            && (blanks > zeros || (side > 9 && zeros == side))
            && digits.iter().all(|&digit| {
                digit == 0
                    || self.characters()[usize::from(digit) - 1].to_ascii_uppercase()
                        < SEQUENCE[side]
            })
    }

    pub fn in_lower_case(self) -> Self {
        match self {
            Self::Characters(characters) => {
                Self::Characters(characters.map(|c| c.to_ascii_lowercase()))
            }
            numbers => numbers,
        }
    }

    /// Returns one character for each digit. For `Numbers`, these are the characters that count up
    /// from the same first number, so that 10 becomes `A`.
    pub fn characters(self) -> [u8; MAX_SIDE] {
        match self {
            Self::Characters(characters) => characters,
            Self::Numbers { first } => Self::counting_from(first.into()).characters(),
        }
    }

    /// Returns the table for text that people have typed. It accepts all the usual [`BLANKS`], and
    /// letters in either case.
    pub fn table(self, side: usize) -> DigitTable {
        self.table_with(side, BLANKS, LetterCase::Either)
    }

    /// Returns the table for the first `side` symbols and these `blanks`. A character that is both
    /// a symbol and a blank is read as the symbol.
    #[inline]
    pub fn table_with(self, side: usize, blanks: &[u8], case: LetterCase) -> DigitTable {
        let mut table = [NO_CELL; 256];
        let characters = self.characters();
        blanks.iter().for_each(|&blank| table[usize::from(blank)] = 0);
        let digits = (1..).zip(&characters[..side]);
        if case == LetterCase::Either {
            for (digit, symbol) in digits.clone() {
                table[usize::from(symbol.to_ascii_lowercase())] = digit;
                table[usize::from(symbol.to_ascii_uppercase())] = digit;
            }
        }
        digits.for_each(|(digit, &symbol)| table[usize::from(symbol)] = digit);
        table
    }

    /// Parses a list of symbols such as `ABCD`, `0-F`, `1-9a-g` or `1-16`. Returns the symbols and
    /// their number, which is the grid's side. Returns `None` if the list is not valid.
    pub fn parse(text: &str) -> Option<(Self, usize)> {
        let (symbols, side) =
            Self::parse_unchecked_side(text).filter(|&(_, side)| (1..=MAX_SIDE).contains(&side))?;
        // The fast readers compare the symbols with `FROM_ONE` and `LETTERS`. If the list is the
        // beginning of one of those constants, return the constant, so that the comparison
        // succeeds.
        let is_listed = |usual: &Self| match symbols {
            Self::Characters(listed) => listed[..side] == usual.characters()[..side],
            Self::Numbers { .. } => false,
        };
        let usual = [Self::FROM_ONE, Self::LETTERS].into_iter().find(is_listed);
        Some((usual.unwrap_or(symbols), side))
    }

    /// Formats the first `side` symbols as a list that [`parse`](Self::parse) accepts.
    pub fn as_list(self, side: usize) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Numbers { first } => write!(f, "{first}-{}", usize::from(first) + side - 1),
            Self::Characters(characters) => characters[..side].escape_ascii().fmt(f),
        })
    }

    /// Parses a list as [`parse`](Self::parse) does, but does not check that the number of symbols
    /// is a supported side.
    fn parse_unchecked_side(text: &str) -> Option<(Self, usize)> {
        if let [first @ (b'0' | b'1'), b'-', tens @ b'1'..=b'9', ones @ b'0'..=b'9'] =
            *text.as_bytes()
        {
            let first = first - b'0';
            let last = 10 * (tens - b'0') + (ones - b'0');
            return Some((Self::Numbers { first }, usize::from(last + 1 - first)));
        }
        let place =
            |symbol: u8| SEQUENCE.iter().position(|&known| known == symbol.to_ascii_uppercase());
        let mut listed = ArrayVec::<u8, MAX_SIDE>::new();
        let mut rest = text.as_bytes();
        while !rest.is_empty() {
            let (first, last);
            (first, last, rest) = match rest {
                [first, b'-', last, later @ ..] => (*first, *last, later),
                _ => (rest[0], rest[0], &rest[1..]),
            };
            let range = SEQUENCE.get(place(first)?..=place(last)?);
            for symbol in range.filter(|range| !range.is_empty())? {
                let symbol =
                    if last.is_ascii_lowercase() { symbol.to_ascii_lowercase() } else { *symbol };
                if listed.contains(&symbol) {
                    return None;
                }
                listed.try_push(symbol).ok()?;
            }
        }
        Some((
            Self::Characters(std::array::from_fn(|at| *listed.get(at).unwrap_or(&0))),
            listed.len(),
        ))
    }

    /// Formats the symbol of `digit`. The lowest digit is 1.
    pub fn spell(self, digit: u8) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Numbers { first } => write!(f, "{}", first + digit - 1),
            Self::Characters(characters) => char::from(characters[usize::from(digit) - 1]).fmt(f),
        })
    }

    /// Formats `digits` on one line, with `.` for a blank. Numbers are separated by spaces.
    pub fn one_line(self, digits: &[u8]) -> impl Display {
        fmt::from_fn(move |f| {
            digits.iter().enumerate().try_for_each(|(at, &digit)| {
                f.write_str(if at > 0 && matches!(self, Self::Numbers { .. }) { " " } else { "" })?;
                if digit == 0 { f.write_str(".") } else { self.spell(digit).fmt(f) }
            })
        })
    }

    /// Describes the first `side` symbols for a message, as in `1 to G` or `one of ACEG`.
    pub fn range(self, side: usize) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Numbers { first } => write!(f, "{first} to {}", usize::from(first) + side - 1),
            Self::Characters(characters) => {
                let listed = &characters[..side];
                if SEQUENCE.windows(side).any(|run| run.eq_ignore_ascii_case(listed)) {
                    write!(f, "{} to {}", char::from(listed[0]), char::from(listed[side - 1]))
                } else {
                    write!(f, "one of {}", listed.escape_ascii())
                }
            }
        })
    }
}
