//! The options with which a user describes an input, so that its layout need not be guessed.

use super::item::characters;
use super::variant::Variant;
use crate::stream::message::quote;
use std::fmt::{self, Display};

/// The general form of an input file, as `--input` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// The number of puzzles is written above them. Code outside this folder reads that number.
    Counted,
    /// Each puzzle is on one line.
    Lines,
    /// Each row of a puzzle is on its own line.
    Grids,
    /// CSV, TSV or a Markdown table.
    Table,
    Json,
}

/// A column of a table, or a member of a JSON object.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Named(&'a str),
    /// The first column has the number 1.
    Numbered(usize),
}

impl<'a> Column<'a> {
    pub fn parse(text: &'a str) -> Self {
        text.parse().map_or(Self::Named(text), Self::Numbered)
    }

    /// Returns true if `self` selects the column that has this `name` and `number`. Names are
    /// compared without regard to letter case.
    pub fn is(self, name: &[u8], number: usize) -> bool {
        match self {
            Self::Named(wanted) => characters(name)
                .flat_map(char::to_lowercase)
                .eq(wanted.chars().flat_map(char::to_lowercase)),
            Self::Numbered(wanted) => wanted == number,
        }
    }
}

impl Display for Column<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => write!(f, "column or key named {}", quote(name)),
            Self::Numbered(number) => write!(f, "column {number}"),
        }
    }
}

/// Everything that the user has said about how to read the input.
#[derive(Clone, Copy, Default)]
pub(crate) struct Reading<'a> {
    /// The form of the input. If it is `None`, the form is guessed from the start of the input.
    pub form: Option<Form>,
    /// The table column or JSON key that holds the puzzles.
    pub column: Option<Column<'a>>,
    /// True if each cell is written as the list of digits that it may take.
    pub pencil_marks: bool,
    pub variant: Variant<'a>,
}
