//! [`Layout`] describes how a Sudoku file is written. The sniffer (`sniff`) guesses one layout from
//! the start of the file, and `steps` reads the whole file by it.
//!
//! An *item* is a line, a table row, an XML element or a JSON value. A *record* is the part of the
//! input that gets one answer. A *blank* is an empty cell.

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
    /// In a table, the number of the first line that may hold a record. Earlier lines are titles or
    /// the header.
    pub first_line: u64,
    pub header: Option<Header>,
    /// The name of the column or key that holds the puzzles. It is empty if there is no name.
    pub name: ArrayString<48>,
    /// The pattern of the text before the first puzzle on its line, such as `day1`. A line that
    /// begins in the same way is a record, even if its puzzle is missing.
    pub label: TextPattern,
    /// True if lines hold a solution next to the puzzle. A line with only a full grid is then an
    /// error, because its puzzle is missing.
    pub has_solutions: bool,
    /// True if blanks are written as dashes, underscores, stars or empty fields. A line that has
    /// only such blanks is then read as cells, not as a border.
    pub has_border_like_blanks: bool,
    /// True if `--column` chose the place. The other columns and keys are then not checked for
    /// puzzles.
    pub is_place_given: bool,
    /// True if the user named the digits' symbols with `--symbols`, and false if the sniffer
    /// guessed them.
    pub are_symbols_given: bool,
    /// The height and width of the standard box for this grid size. A grid that is drawn with other
    /// boxes is an error. `None` if `--box` or `--regions` was given.
    pub usual_boxes: Option<[usize; 2]>,
}

/// How the input is split into items.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Lines,
    /// XML. An item is one tag with the text that follows it.
    Elements,
    /// CSV, TSV or Markdown. An item is one row, and each record must have `width` fields.
    Table {
        delimiter: u8,
        width: usize,
    },
    Json(JsonRecords),
}

/// Describes which values of a JSON text are its records.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct JsonRecords {
    /// The number of arrays and objects that enclose each record.
    pub depth: usize,
    /// The [`path`](super::item::Item::path) of the records, or `None` if the sample ended before
    /// the first record. Values with another path are records too if their list begins with a
    /// puzzle.
    pub path: Option<u64>,
    /// True for JSON Lines. Each record then ends with its line, so reading can continue after a
    /// record with broken syntax.
    pub is_json_lines: bool,
    /// True if the text may start in the middle of a JSON document.
    pub is_fragment: bool,
}

/// The part of an item that holds the cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PuzzlePlace {
    Whole,
    /// One column of a table, or one element of a JSON array. The index counts from 0.
    Field(usize),
    /// One table column for each cell, starting at the index `first`.
    Columns {
        first: usize,
    },
    /// A member of a JSON object, which may be nested. The number is a hash of the keys that lead
    /// to it from the record.
    Keys(u64),
}

/// Whether one item holds a whole puzzle or one row of a puzzle.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Puzzle,
    Row(Spacing),
}

/// Describes the empty rows and lines around and inside grids. In a spreadsheet, an empty row that
/// separates two grids looks the same as a row of blanks, so the reader must know how many to skip.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Spacing {
    /// The number of empty rows to skip above the first grid.
    pub above_first: usize,
    /// The number of empty rows to skip between two grids. `usize::MAX` means any number.
    pub between: usize,
    /// True if an empty line after half the rows separates the two halves of one grid. If false,
    /// such a line ends a grid that has too few rows.
    pub has_middle_gap: bool,
    /// True if empty lines may appear anywhere inside a grid.
    pub has_stray_gaps: bool,
}

/// How the cells of a puzzle are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spelling {
    /// The number of cells in a row.
    pub side: usize,
    pub symbols: Symbols,
    /// True for pencil marks, where each cell is written as the list of digits that it may take.
    pub is_marks: bool,
}

/// The row that names or numbers the columns. The same row may appear again later in the file.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Header {
    pub line: u64,
    /// A hash of the row's text, by which a repeated header is recognised.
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

    /// Returns true if each item holds one row of a grid, and false if it holds a whole puzzle.
    pub fn is_rows(&self) -> bool {
        self.extent != Extent::Puzzle
    }

    pub fn spacing(&self) -> Spacing {
        if let Extent::Row(spacing) = self.extent { spacing } else { Spacing::default() }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.container, Container::Table { .. })
    }

    pub fn cells_per_item(&self) -> usize {
        self.spelling.side * if self.is_rows() { 1 } else { self.spelling.side }
    }

    /// Sets the name of the puzzles' column or key. A name that is too long is cut short.
    pub fn set_name(&mut self, name: impl Iterator<Item = char>) {
        self.name.clear();
        for character in name {
            if self.name.try_push(character).is_err() {
                break;
            }
        }
    }
}

/// Says how the input was understood, and which flags change that. Error messages end with this
/// text.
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
