//! The way into this folder: a collection whose layout has been chosen, and whose records can be read.

use super::layout::{Layout, Spelling};
use super::record::{OnRecord, Records};
use super::record_reader::{Keeping, RecordReader};
use super::sniff::{self, Request, Sniffed};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Rules;
use std::fmt::Display;

/// At 16×16 both `0` to `F` and `1` to `G` are common, so a sample may not show which is meant.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LastSymbol {
    Known,
    /// The sample has all of `1` to `F`, and neither `0` nor `G`.
    OnlyOneMissing,
    /// The sample lacks other symbols too, as an empty grid does, so any answer must make some up.
    OneOfSeveralMissing,
}

pub(crate) struct Collection<'a> {
    pub(super) layout: Layout,
    pub rules: Rules<'a>,
    /// Where the first record starts.
    pub start: Position,
    pub last_symbol: LastSymbol,
    /// The number of bytes from which the layout was chosen.
    sample_len: usize,
    /// Flags have given the rules or the column, so a record's own words about rules do not count.
    pub(super) ignores_named_rules: bool,
    /// The caller reads what else a record holds, so a second grid there is no fault.
    pub(super) hands_over_fields: bool,
    /// The text may follow a record that an earlier call has read.
    pub(super) may_start_midway: bool,
}

impl<'a> Collection<'a> {
    /// Chooses the layout of the input at the cursor. Only a heading above JSON is taken from the reader.
    pub fn sniff(reader: &mut Reader, request: &Request<'a, '_>) -> Result<Self> {
        Self::new(sniff::sniff(reader, request)?, request)
    }

    /// Like [`Self::sniff`] for text that is not JSON. Returns `None` if the sample has no puzzle.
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

    /// Says how the input was understood, and which flags change that.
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

    /// Shows the records of the sample to `on_record`, and leaves them all to be read again.
    #[inline(never)]
    pub fn preview(&self, reader: &mut Reader, on_record: &mut OnRecord) -> Result<()> {
        let ignore = &mut |_: &_| ();
        let warnings = &Warnings::new(ignore);
        let keeping = Keeping { answer_name: None, keeps_going: true };
        let records = &mut Records { rules: self.rules, on_record };
        reader.look_ahead(|reader| {
            let record_reader = &mut RecordReader::new(self, keeping, self.sample_len, warnings);
            // A fault in the text is left for the real run, which gives the answers before it first.
            Failure::in_text(record_reader.read_all(reader, records)).map(drop)
        })
    }
}
