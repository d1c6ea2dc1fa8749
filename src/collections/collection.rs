//! The entry point of this folder. [`Collection::sniff`] guesses the layout of a Sudoku file from a
//! *sample* (the start of the input), and [`Collection::record_reader`] then reads the file.

use super::layout::{Layout, Spelling};
use super::record::{OnRecord, Records};
use super::record_reader::{Keeping, RecordReader};
use super::sniff::{self, Request, Sniffed};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Rules;
use std::fmt::Display;

/// Whether the sample shows which symbols the digits use. A 16×16 puzzle is often written with `0`
/// to `F` and often with `1` to `G`, so a sample with neither `0` nor `G` is ambiguous.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LastSymbol {
    Known,
    /// The sample uses all of `1` to `F`, but neither `0` nor `G`.
    OnlyOneMissing,
    /// The sample lacks `0`, `G` and at least one other symbol, as an empty grid does. Any answer
    /// must then use symbols that the input has not shown.
    OneOfSeveralMissing,
}

/// A Sudoku file whose layout has been chosen, so that its records can be read.
pub(crate) struct Collection<'a> {
    pub(super) layout: Layout,
    pub rules: Rules<'a>,
    /// Where the first record starts.
    pub start: Position,
    pub last_symbol: LastSymbol,
    /// The number of bytes from which the layout was chosen.
    sample_len: usize,
    /// True if flags gave the rules or the puzzle's column. A field that names rules, such as
    /// `"diagonal": true`, is then ignored instead of being an error.
    pub(super) ignores_named_rules: bool,
    /// True if the caller reads the other fields of each record itself. A second grid in those
    /// fields is then not an error.
    pub(super) hands_over_fields: bool,
    /// True if the input may start in the middle of a file, after a record that an earlier call has
    /// read.
    pub(super) may_start_midway: bool,
}

impl<'a> Collection<'a> {
    /// Chooses the layout of the input at the reader's cursor. The cursor does not move, except to
    /// skip heading lines above a JSON text.
    pub fn sniff(reader: &mut Reader, request: &Request<'a, '_>) -> Result<Self> {
        Self::new(sniff::sniff(reader, request)?, request)
    }

    /// Works like [`Self::sniff`], but does not try JSON. Returns `None` if the sample has no
    /// puzzle.
    pub fn sniff_text(reader: &mut Reader, request: &Request<'a, '_>) -> Result<Option<Self>> {
        let sniffed = sniff::sniff_text(reader, request)?.filter(|sniffed| sniffed.has_puzzles);
        sniffed.map(|sniffed| Self::new(sniffed, request)).transpose()
    }

    fn new(sniffed: Sniffed, request: &Request<'a, '_>) -> Result<Self> {
        let rules = sniffed.rules(request)?;
        let reading = request.reading;
        let usual_boxes = rules.box_shape().filter(|_| reading.variant.box_shape.is_none());
        Ok(Self {
            layout: Layout { usual_boxes, ..sniffed.layout },
            rules,
            start: sniffed.start,
            last_symbol: sniffed.last_symbol,
            sample_len: sniffed.sample_len,
            ignores_named_rules: reading.column.is_some() || reading.variant.gives_rules(),
            hands_over_fields: request.reserved.is_some(),
            may_start_midway: request.may_start_midway,
        })
    }

    pub fn spelling(&self) -> Spelling {
        self.layout.spelling
    }

    /// Returns text for error messages that says how the input was understood, and which flags
    /// change that.
    pub fn description(&self) -> impl Display {
        &self.layout
    }

    pub fn record_reader<'c, 'w>(
        &'c self,
        keeping: Keeping,
        warnings: &'c Warnings<'w>,
    ) -> RecordReader<'c, 'w> {
        RecordReader::new(self, keeping, usize::MAX, warnings)
    }

    /// Calls `on_record` for each record of the sample. The reader's cursor does not move, so the
    /// same records can be read again.
    #[inline(never)]
    pub fn preview(&self, reader: &mut Reader, on_record: &mut OnRecord) -> Result<()> {
        let ignore = &mut |_: &_| ();
        let warnings = &Warnings::new(ignore);
        let keeping = Keeping { answer_name: None, keeps_going: true };
        let records = &mut Records { rules: self.rules, on_record };
        reader.look_ahead(|reader| {
            let record_reader = &mut RecordReader::new(self, keeping, self.sample_len, warnings);
            // An error in the text is ignored here. The real run reports it later, after it has
            // answered the records that come before the error.
            Failure::in_text(record_reader.read_all(reader, records)).map(drop)
        })
    }
}
