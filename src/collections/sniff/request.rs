//! A [`Request`] holds what is known before the layout of a Sudoku file is guessed: the user's
//! flags and the caller's needs. It limits which layouts are tried on the *sample*, which is the
//! start of the input. A grid's *side* is the number of cells in a row.

use crate::collections::item::Item;
use crate::collections::layout::{Container, Extent, Layout, PuzzlePlace, Spelling};
use crate::collections::variant::GivenSize;
use crate::collections::{Column, Reading};
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Rules;
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::symbols::Symbols;
use std::ops::RangeInclusive;

/// The usual number of lines or JSON values in a sample.
pub(super) const SAMPLE_RECORDS: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Request<'a, 'l> {
    pub reading: Reading<'a>,
    pub given: GivenSize,
    /// True if the input may start in the middle of a file, after a record that an earlier call has
    /// read.
    pub may_start_midway: bool,
    /// True if the input is known to start in the middle of a JSON document.
    pub is_json_fragment: bool,
    /// The number of records in the first sample. A larger sample is taken if that has too few
    /// puzzles.
    pub sample_records: usize,
    /// Set if the caller reads the other fields of each record, as `verify` does. Those fields may
    /// hold grids too.
    pub reserved: Option<Reserved<'l>>,
}

/// Describes the fields that the caller reads itself, such as a column of answers to grade.
#[derive(Clone, Copy)]
pub(crate) struct Reserved<'l> {
    /// Returns true if the column or key with this name and number (from 1) is one of those fields,
    /// and so cannot hold the puzzles.
    pub includes: &'l dyn Fn(&[u8], usize) -> bool,
    /// True if the caller wants a particular column or key, so that the records cannot be plain
    /// lines.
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

    /// Returns true if records in this `layout` can hold the other fields that the caller wants to
    /// read.
    pub(super) fn admits(&self, layout: &Layout) -> bool {
        self.reserved.is_none_or(|reserved| {
            let needs_fields =
                reserved.needs_fields || matches!(layout.container, Container::Json(_));
            !layout.is_rows() && (layout.place != PuzzlePlace::Whole || !needs_fields)
        })
    }

    /// Returns true if the column or key with this `name` and `number` may hold the puzzles.
    pub(super) fn may_hold_puzzles(&self, name: &[u8], number: usize) -> bool {
        match (self.reading.column, self.reserved) {
            (Some(column), _) => column.is(name, number),
            (None, Some(reserved)) => !(reserved.includes)(name, number),
            (None, None) => true,
        }
    }

    /// Returns the side to assume if the input does not show one: the side from the flags, or else
    /// 9.
    pub fn side(&self) -> usize {
        self.given.side.unwrap_or(Rules::CLASSIC.side())
    }

    /// Returns true if the rules for this `side` are known, either from flags or because the side
    /// has a standard box shape.
    pub(super) fn has_rules(&self, side: usize) -> bool {
        self.given.side.is_some() || Rules::usual_boxes(side).is_some()
    }

    pub(super) fn rules(&self, side: usize) -> Result<Option<Rules<'a>>> {
        self.has_rules(side).then(|| self.reading.variant.rules(side)).transpose()
    }

    /// Returns the sides to try.
    pub(super) fn sides(&self) -> RangeInclusive<usize> {
        self.given.side.map_or(4..=MAX_SIDE, |side| side..=side)
    }

    /// Returns the ways of writing cells to try for this `side`. If two fit equally well, the
    /// earlier one wins.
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

    /// Returns the index of the field in `row` whose text is the name that was given with
    /// `--column`.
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
