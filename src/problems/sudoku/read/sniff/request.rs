//! What the flags have settled before any sniffing.

use crate::problems::sudoku::read::layout::{Container, Extent, Layout, Place, Spelling};
use crate::problems::sudoku::symbols::Symbols;
use crate::problems::sudoku::variant::GivenSize;
use crate::problems::sudoku::{Column, Reading};
use crate::stream::message::quote;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Rules;
use crate::sudoku::grid::MAX_SIDE;
use std::ops::RangeInclusive;

/// The lines or JSON values of a sample, as a rule.
pub(super) const SAMPLE_RECORDS: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Request<'a, 'l> {
    pub reading: Reading<'a>,
    pub given: GivenSize,
    /// The text may start in the middle of a JSON document.
    pub is_fragment: bool,
    /// Of the first sample that is tried.
    pub sample_records: usize,
    /// Each record holds an answer too.
    pub has_answers: bool,
    /// One of its two places is known, and the other is sought.
    pub beside: Option<&'l Layout>,
}

impl<'a> Request<'a, '_> {
    pub fn new(reading: Reading<'a>, given: GivenSize) -> Self {
        let (is_fragment, has_answers, beside) = Default::default();
        Self { reading, given, is_fragment, sample_records: SAMPLE_RECORDS, has_answers, beside }
    }

    /// Whether the layout leaves room in a record for what else is there.
    pub fn admits(&self, layout: &Layout) -> bool {
        let is_whole_value =
            matches!((layout.container, layout.place), (Container::Json(_), Place::Whole));
        !(self.has_answers && is_whole_value)
            && self.beside.is_none_or(|known| layout.is_beside(known))
    }

    /// Where nothing shows another.
    pub fn side(&self) -> usize {
        self.given.side.unwrap_or(Rules::CLASSIC.side())
    }

    /// `None` for a side that needs a flag.
    pub fn rules(&self, side: usize) -> Result<Option<Rules<'a>>> {
        let has_rules = self.given.side.is_some() || Rules::usual_boxes(side).is_some();
        has_rules.then(|| self.reading.variant.rules(side)).transpose()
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
        place: Place,
        extent: Extent,
        spelling: Spelling,
    ) -> Layout {
        let (is_place_given, are_symbols_given) =
            (self.reading.column.is_some(), self.given.symbols.is_some());
        Layout {
            is_place_given,
            are_symbols_given,
            has_answers: self.has_answers,
            ..Layout::new(container, place, extent, spelling)
        }
    }

    pub(super) fn may_be_counted(&self) -> bool {
        let Reading { form, column, pencil_marks, .. } = self.reading;
        let has_numbers = matches!(self.given.symbols, None | Some(Symbols::FROM_ONE));
        form.is_none()
            && column.is_none()
            && !pencil_marks
            && has_numbers
            && !self.is_fragment
            && !self.has_answers
    }

    /// Whether `--column` names a column or key that is written so.
    pub(super) fn names(&self, written: impl Iterator<Item = char>) -> bool {
        let Some(Column::Named(name)) = self.reading.column else { return false };
        written.flat_map(char::to_lowercase).eq(name.chars().flat_map(char::to_lowercase))
    }

    pub(super) fn no_such_column(&self, position: Position) -> Failure {
        match self.reading.column {
            Some(Column::Named(name)) => Failure::text(
                position,
                format_args!("found no column or key named {} that holds puzzles", quote(name)),
            ),
            Some(Column::Numbered(number)) => {
                Failure::text(position, format_args!("found no column {number} that holds puzzles"))
            }
            None => Failure::text(position, "found no puzzle"),
        }
    }
}
