//! How a collection holds its puzzles. The sniffer makes one such value, and the steps obey it.

use super::item::Item;
use super::text_pattern::{TextPattern, fingerprint};
use crate::stream::message::quote;
use crate::sudoku::symbols::Symbols;
use arrayvec::ArrayString;
use std::fmt::{self, Display};

#[derive(Clone)]
pub(super) struct Layout {
    pub container: Container,
    pub place: PuzzlePlace,
    pub extent: Extent,
    pub spelling: Spelling,
    /// The lines before this one are a heading.
    pub first_line: u64,
    pub header: Option<Header>,
    /// The name of the puzzles' column or key, if they have one.
    pub name: ArrayString<48>,
    /// What stands before the puzzle on a line. A line that begins like that is a record.
    pub label: TextPattern,
    /// Lines have a solution beside the puzzle, so a full grid by itself has lost its puzzle.
    pub has_solutions: bool,
    /// Blanks are dashes, underscores or empty fields, so a line of only those is no border.
    pub has_border_like_blanks: bool,
    /// True if `--column` chose the place. The other columns and keys are then not looked at.
    pub is_place_given: bool,
    /// True if the user named the digits' symbols with `--symbols`, and false if the sniffer guessed them.
    pub are_symbols_given: bool,
    /// The rows and columns of a box, unless a flag has given the rules. A grid may draw no others.
    pub usual_boxes: Option<[usize; 2]>,
}

/// How the input is split into items.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Lines,
    /// XML: each tag with the text after it.
    Elements,
    /// Every record has `width` fields.
    Table {
        delimiter: u8,
        width: usize,
    },
    Json(JsonRecords),
}

/// Which values of a JSON text are its records.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct JsonRecords {
    /// Inside how many arrays and objects they lie.
    pub depth: usize,
    /// Their [`path`](super::item::Item::path), unless the sample has not reached them. Any other list
    /// that begins with a puzzle holds records too.
    pub path: Option<u64>,
    /// JSON Lines: a record ends with its line, so reading can go on after a broken one.
    pub is_json_lines: bool,
    /// The text may start in the middle of a document.
    pub is_fragment: bool,
}

/// Where in an item the cells are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PuzzlePlace {
    Whole,
    /// One column of a table, or one element of a JSON array, from 0.
    Field(usize),
    /// A column for each cell, from this one on.
    Columns {
        first: usize,
    },
    /// The JSON value under the keys that have this fingerprint.
    Keys(u64),
}

/// How much of a puzzle one item is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Puzzle,
    Row(Spacing),
}

/// The empty rows that are no part of a grid, where a row of blanks looks the same.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Spacing {
    pub above_first: usize,
    /// `usize::MAX` for any number.
    pub between: usize,
    /// A gap after half the rows parts two bands. Otherwise it ends a grid that has lost rows.
    pub has_middle_gap: bool,
    /// Empty lines may stand anywhere in a grid.
    pub has_stray_gaps: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spelling {
    pub side: usize,
    pub symbols: Symbols,
    /// A cell is the digits that it may take.
    pub is_marks: bool,
}

/// The row that names or numbers the columns. It may be repeated.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Header {
    pub line: u64,
    pub fingerprint: u64,
}

impl Header {
    pub fn of(item: &Item) -> Self {
        Self { line: item.start().line, fingerprint: fingerprint(0, item.text().iter().copied()) }
    }
}

impl Layout {
    pub fn new(
        container: Container,
        place: PuzzlePlace,
        extent: Extent,
        spelling: Spelling,
    ) -> Self {
        Self {
            container,
            place,
            extent,
            spelling,
            first_line: 0,
            header: None,
            name: ArrayString::new(),
            label: TextPattern::default(),
            has_solutions: false,
            has_border_like_blanks: false,
            is_place_given: false,
            are_symbols_given: false,
            usual_boxes: None,
        }
    }

    pub fn is_rows(&self) -> bool {
        self.extent != Extent::Puzzle
    }

    pub fn spacing(&self) -> Spacing {
        if let Extent::Row(spacing) = self.extent { spacing } else { Spacing::default() }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.container, Container::Table { .. })
    }

    /// The cells that one item holds.
    pub fn cells_per_item(&self) -> usize {
        self.spelling.side * if self.is_rows() { 1 } else { self.spelling.side }
    }

    pub fn set_name(&mut self, name: impl Iterator<Item = char>) {
        self.name.clear();
        for character in name {
            if self.name.try_push(character).is_err() {
                break;
            }
        }
    }
}

/// How the input was understood, and the flags that change that.
impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Spelling { side, is_marks, .. } = self.spelling;
        let (form, field) = match self.container {
            Container::Lines if self.is_rows() => ("grids", ""),
            Container::Lines => ("lines", ""),
            Container::Elements => ("XML", ""),
            Container::Table { .. } => ("a table", "in column"),
            Container::Json(_) => ("JSON", "under the key"),
        };
        let content = if is_marks { "pencil marks" } else { "puzzles" };
        write!(f, "read as {form}, with {side}×{side} {content}")?;
        match self.place {
            PuzzlePlace::Columns { first } => {
                write!(f, " from column {} on; see --column and --box", first + 1)
            }
            _ if !self.name.is_empty() => write!(f, " {field} {}; see --column", quote(&self.name)),
            PuzzlePlace::Field(index) => write!(f, " in column {}; see --column", index + 1),
            _ => f.write_str("; see --input, --box, --symbols and --pencil-marks"),
        }
    }
}
