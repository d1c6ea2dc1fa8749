//! What the flags have settled before any sniffing.

use crate::collections::item::Item;
use crate::collections::layout::{Container, Extent, Layout, PuzzlePlace, Spelling};
use crate::collections::variant::GivenSize;
use crate::collections::{Column, Reading};
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Rules;
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::symbols::Symbols;
use std::ops::RangeInclusive;

/// The lines or JSON values of a sample, as a rule.
pub(super) const SAMPLE_RECORDS: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Request<'a, 'l> {
    pub reading: Reading<'a>,
    pub given: GivenSize,
    /// The text may follow a record that an earlier call has read.
    pub may_start_midway: bool,
    /// The text does start in the middle of a JSON document.
    pub is_json_fragment: bool,
    /// The number of records in the first sample that is tried.
    pub sample_records: usize,
    /// It is set if the caller reads the other fields of each record, which may hold grids too.
    pub reserved: Option<Reserved<'l>>,
}

/// The fields that the caller reads for itself.
#[derive(Clone, Copy)]
pub(crate) struct Reserved<'l> {
    /// Takes the name and the number of a column or key, and says that it does not hold the puzzles.
    pub includes: &'l dyn Fn(&[u8], usize) -> bool,
    /// The caller wants a column or key, so the records cannot be plain lines.
    pub needs_fields: bool,
}

impl<'a> Request<'a, '_> {
    pub fn new(reading: Reading<'a>, given: GivenSize) -> Self {
        Self {
            reading,
            given,
            may_start_midway: false,
            is_json_fragment: false,
            sample_records: SAMPLE_RECORDS,
            reserved: None,
        }
    }

    /// Whether the layout leaves room in a record for the fields that the caller reads.
    pub(super) fn admits(&self, layout: &Layout) -> bool {
        self.reserved.is_none_or(|reserved| {
            let needs_fields =
                reserved.needs_fields || matches!(layout.container, Container::Json(_));
            !layout.is_rows() && (layout.place != PuzzlePlace::Whole || !needs_fields)
        })
    }

    /// Whether the column or key with this name and number may hold the puzzles.
    pub(super) fn may_hold_puzzles(&self, name: &[u8], number: usize) -> bool {
        match (self.reading.column, self.reserved) {
            (Some(column), _) => column.is(name, number),
            (None, Some(reserved)) => !(reserved.includes)(name, number),
            (None, None) => true,
        }
    }

    /// The side to assume where the input shows none.
    pub fn side(&self) -> usize {
        self.given.side.unwrap_or(Rules::CLASSIC.side())
    }

    /// False for a side that needs a flag.
    pub(super) fn has_rules(&self, side: usize) -> bool {
        self.given.side.is_some() || Rules::usual_boxes(side).is_some()
    }

    pub(super) fn rules(&self, side: usize) -> Result<Option<Rules<'a>>> {
        self.has_rules(side).then(|| self.reading.variant.rules(side)).transpose()
    }

    pub(super) fn sides(&self) -> RangeInclusive<usize> {
        self.given.side.map_or(4..=MAX_SIDE, |side| side..=side)
    }

    /// In the order in which they win a tie.
    pub(super) fn spellings(&self, side: usize) -> impl Iterator<Item = Spelling> {
        let is_marks = self.reading.pencil_marks;
        let guesses =
            if self.given.symbols.is_some() { &[] } else { Symbols::guesses(side, is_marks) };
        let symbols = self.given.symbols.into_iter().chain(guesses.iter().copied());
        symbols.map(move |symbols| Spelling { side, symbols, is_marks })
    }

    pub(super) fn default_spelling(&self) -> Spelling {
        Spelling {
            side: self.side(),
            symbols: self.given.symbols.unwrap_or(Symbols::FROM_ONE),
            is_marks: self.reading.pencil_marks,
        }
    }

    pub(super) fn layout(
        &self,
        container: Container,
        place: PuzzlePlace,
        extent: Extent,
        spelling: Spelling,
    ) -> Layout {
        let is_place_given = self.reading.column.is_some();
        let are_symbols_given = self.given.symbols.is_some();
        Layout {
            is_place_given,
            are_symbols_given,
            ..Layout::new(container, place, extent, spelling)
        }
    }

    /// The index of the field in a table's `row` that has the name which `--column` gives.
    pub(super) fn named_column(&self, row: &Item) -> Option<usize> {
        let column @ Column::Named(_) = self.reading.column? else { return None };
        row.fields_as_written().position(|name| column.is(name, 0))
    }

    pub(super) fn no_such_column(&self, position: Position) -> Failure {
        match self.reading.column {
            Some(column) => {
                Failure::text(position, format_args!("found no {column} that holds puzzles"))
            }
            None => Failure::text(position, "found no puzzle"),
        }
    }
}
