//! One line of the right output, and the words in which a message describes a mistake in that line.

use crate::stream::message::{describe, excerpt};
use std::fmt::{self, Display};
use std::ops::Range;

/// Whether a byte of the right output separates two symbols.
pub(super) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// Says where a line's cells lie in their grid, if each symbol of the line's answer is one cell.
#[derive(Clone, Copy)]
pub(super) struct CellSpan {
    /// The index of the line's first cell in the grid.
    pub first: usize,
    /// The number of columns in the grid.
    pub width: usize,
}

/// A line of the right output, without its line end. Every byte other than a space or a tab is called
/// a symbol.
#[derive(Clone, Copy)]
pub(super) struct RightLine<'a> {
    pub text: &'a [u8],
    /// The number of the line's case, from 1.
    pub case: u64,
    /// The bytes before this offset are the judge's own text, such as a title.
    pub answer_start: usize,
    pub cells: Option<CellSpan>,
    /// Whether the line shows only the layout of an answer that may be filled in many ways. Its cells
    /// are then those of the puzzle, blanks included, so a message must not call them expected.
    pub is_pattern: bool,
}

/// What is wrong with an output at some place in a line.
#[derive(Clone, Copy)]
pub(crate) enum Objection {
    /// The output has another symbol than the right output.
    Differs,
    LineTooShort,
    LineTooLong,
    NotADigit,
    ChangesGiven,
    NotAPencilMark,
    /// The cell in this row and column, which both count from 1, has the same digit.
    Repeats([usize; 2]),
}

impl Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Differs => "the layout is wrong",
            Self::LineTooShort => "the row has too few cells",
            Self::LineTooLong => "the row has too many cells",
            Self::NotADigit => "the cell is blank or is not a valid digit",
            Self::ChangesGiven => "the cell differs from the puzzle's given",
            Self::NotAPencilMark => "the digit is not among the cell's pencil marks",
            Self::Repeats([row, col]) => {
                return write!(f, "the digit repeats row {row}, column {col}");
            }
        })
    }
}

impl RightLine<'_> {
    /// Returns the offsets from the first symbol to just past the last, or `0..0` without symbols.
    pub fn body(self) -> Range<usize> {
        let end = self.text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1);
        self.text[..end].iter().take_while(|&&byte| is_blank(byte)).count()..end
    }

    /// Names the character that starts at the offset `at`, for a message.
    pub fn describe_character(self, at: usize) -> impl Display {
        let chunk = self.text[at..].utf8_chunks().next();
        let character = chunk.and_then(|chunk| chunk.valid().chars().next()).unwrap_or('?');
        let is_any_cell = self.is_pattern && at >= self.answer_start && !is_blank(self.text[at]);
        fmt::from_fn(move |f| match is_any_cell {
            true => f.write_str("a cell"),
            false => describe(Some(character)).fmt(f),
        })
    }

    /// Returns the message for an output whose line, `found`, goes wrong at this line's offset `at`.
    pub fn complaint(self, at: usize, objection: Objection, found: impl Display) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "case {}", self.case)?;
            if let Some(CellSpan { first, width }) = self.cells
                && let Some(earlier) = self.text.get(self.answer_start..at)
            {
                let cell = first + earlier.iter().filter(|&&byte| !is_blank(byte)).count();
                write!(f, ", row {}, column {}", cell / width + 1, cell % width + 1)?;
            }
            if self.is_pattern && at >= self.answer_start {
                return write!(f, ": {objection}; found {found}");
            }
            let expected =
                if self.is_pattern { &self.text[..self.answer_start] } else { self.text };
            write!(f, ": expected {}, found {found}", excerpt(expected, at))
        })
    }
}
