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
    pub sought: Sought<'l>,
}

/// What the place that is sought holds. In all cases but the first, records have an answer too.
#[derive(Clone, Copy)]
pub(crate) enum Sought<'l> {
    Puzzles,
    /// The puzzles, unless the answers look more like them.
    EitherGrid,
    /// In the records of the grid that was found first.
    Answers {
        first: &'l Layout,
    },
    PuzzlesBeside {
        answers: &'l Layout,
    },
}

impl<'a> Request<'a, '_> {
    pub fn new(reading: Reading<'a>, given: GivenSize) -> Self {
        let (sample_records, sought) = (SAMPLE_RECORDS, Sought::Puzzles);
        Self { reading, given, is_fragment: false, sample_records, sought }
    }

    pub(super) fn has_answers(&self) -> bool {
        !matches!(self.sought, Sought::Puzzles)
    }

    pub(super) fn seeks_answers(&self) -> bool {
        matches!(self.sought, Sought::Answers { .. })
    }

    /// Whether the layout leaves room in a record for what else is there.
    pub fn admits(&self, layout: &Layout) -> bool {
        let are_answers_named = self.reading.answer_column.is_some();
        let needs_fields = are_answers_named || matches!(layout.container, Container::Json(_));
        match self.sought {
            Sought::Puzzles => true,
            Sought::EitherGrid => {
                !layout.is_rows() && (layout.place != Place::Whole || !needs_fields)
            }
            Sought::Answers { first } if are_answers_named => {
                layout.is_part_of_record() && layout.container == first.container
            }
            Sought::Answers { first: other } | Sought::PuzzlesBeside { answers: other } => {
                layout.is_beside(other)
            }
        }
    }

    /// Where nothing shows another.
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
        place: Place,
        extent: Extent,
        spelling: Spelling,
    ) -> Layout {
        let (is_place_given, are_symbols_given) =
            (self.reading.column.is_some(), self.given.symbols.is_some());
        Layout {
            is_place_given,
            are_symbols_given,
            has_answers: self.has_answers(),
            is_of_answers: self.seeks_answers(),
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
            && !self.has_answers()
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
