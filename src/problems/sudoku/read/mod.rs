//! Reading puzzles. A judge's format has a reader of its own. Any other input is a collection:
//!
//! ```text
//!     sniff(sample, flags) → Layout ─┬ container   splits the input into items
//!                                    ├ place       picks the cells' text out of an item
//!                                    └ spelling    turns that text into cells
//! ```
//!
//! `steps` runs those three, for the sniffer and for `collection` alike. docs/sudoku.md has the
//! four rules that they keep.

mod attempt;
mod collection;
mod container;
mod item;
mod judged;
mod keep;
mod layout;
mod likeness;
mod line;
mod names;
mod outline;
mod pairs;
mod parse;
mod place;
mod plain;
mod record;
mod rows;
mod sightings;
mod sniff;
mod spelling;
mod stencil;
mod steps;
mod titles;
mod words;

pub(super) use parse::parse_cells;
pub(crate) use parse::parse_first;
pub(super) use record::{Entry, OnRecord, Puzzle, Record, Verdict};

use super::judges::{COLLECTION, Dialect, JUDGES};
use super::symbols::Symbols;
use super::{Form, GridFormat, RunSettings, Task, Variant};
use crate::problems::{Common, judge};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Rules;
use collection::Collection;
use record::Records;
use sniff::{Request, Start};

/// How an input is to be read and answered.
pub(super) struct Plan<'a> {
    pub dialect: Dialect,
    pub rules: Rules<'a>,
    /// `None` for a judge's format.
    collection: Option<Collection>,
    /// A puzzle whose symbols were guessed.
    guess: Option<Position>,
}

impl<'a> Plan<'a> {
    pub fn choose(reader: &mut Reader, common: Common, settings: &RunSettings<'a>) -> Result<Self> {
        refuse_contradictions(common, settings)?;
        let request = Request::new(settings.reading, settings.reading.variant.given_size()?);
        Self::for_request(reader, common, settings, &request)
    }

    fn for_request(
        reader: &mut Reader,
        common: Common,
        settings: &RunSettings<'a>,
        request: &Request<'a, '_>,
    ) -> Result<Self> {
        let (start, answer_place) = match common.judge {
            Some(_) => (Start::Judged, None),
            None if settings.task == Task::Verify => pairs::sniff_with_answers(reader, request)?,
            None => (sniff::sniff(reader, request)?, None),
        };
        let is_collection = matches!(start, Start::Collection(_, None));
        if !is_collection && settings.keep && reader.peek()?.is_some() {
            return Err(Failure::usage(
                "--keep is for collections: a judge's format has no field for it",
            ));
        }
        let mut dialect =
            if is_collection { COLLECTION } else { judge::dialect(JUDGES, common.judge)? };
        let (variant, given_side) = (settings.reading.variant, request.given.side);
        let Start::Collection(sniffed, count) = start else {
            if given_side.is_some_and(|side| side > 9) {
                dialect.style.symbols = Symbols::Numbers { first: 1 };
            }
            let rules = variant.rules(given_side.unwrap_or(dialect.box_size.pow(2)))?;
            return Ok(Self { dialect, rules, collection: None, guess: None });
        };
        let (mut layout, rules) = (sniffed.layout.clone(), sniffed.rules(request)?);
        dialect.style.symbols = layout.spelling.symbols;
        layout.usual_boxes = rules.box_shape().filter(|_| variant.box_shape.is_none());
        let answer_place =
            answer_place.map(|place| (place, settings.reading.answer_column.is_some()));
        let keep = settings.keep.then(|| settings.task.answer_name());
        let collection = Some(Collection {
            layout,
            answer_place,
            count,
            keep,
            keeps_going: settings.keep_going,
        });
        let guess =
            (sniffed.may_count_from_zero && settings.task.prints_grids()).then_some(sniffed.start);
        Ok(Self { dialect, rules, collection, guess })
    }

    /// Passes on every record. Returns what ended the input, unless that was its end.
    pub fn read(
        &self,
        reader: &mut Reader,
        warnings: &Warnings,
        on_record: &mut OnRecord,
    ) -> Result<Option<&'static str>> {
        if let Some(position) = self.guess {
            warnings.pass_on(
                position,
                &"with neither 0 nor G, the symbols are taken to be 1 to G; --symbols settles it",
            );
        }
        let records = &mut Records { rules: self.rules, on_record };
        match &self.collection {
            Some(collection) => collection.read(reader, warnings, records),
            None => judged::read(reader, &self.dialect, records),
        }
    }
}

fn refuse_contradictions(common: Common, settings: &RunSettings) -> Result<()> {
    let (reading, task) = (settings.reading, settings.task);
    let is_judged = common.judge.is_some() || reading.form == Some(Form::Counted);
    let takes_lines = matches!(task, Task::Explain(_))
        || (task.prints_grids()
            && settings.format.is_some_and(|format| format != GridFormat::Line));
    let contradiction = if reading.pencil_marks && is_judged {
        "a judge's format has no pencil marks"
    } else if reading.pencil_marks
        && !(task.is_search() || task.takes_steps() || task == Task::Candidates)
    {
        "pencil marks cannot be verified, minimised or rearranged"
    } else if settings.entries.is_some() && !reading.pencil_marks {
        "--entries is for --pencil-marks: a grid shows its own entries"
    } else if task == Task::Verify && is_judged {
        "a judge's format has no answers to verify; use check"
    } else if settings.keep
        && (task == Task::Hint || matches!(task, Task::Shuffle { copies: 2.., .. }))
    {
        "--keep needs one plain field for each record, so not a hint or several copies"
    } else if common.judge.is_some() && reading.form.is_some() {
        "name a judge or an input form, not both"
    } else if common.judge.is_some() && !reading.variant.is_plain() {
        Variant::NOT_FOR_JUDGES
    } else if is_judged && reading.variant.symbols.is_some() {
        "counted input has numbers, and takes no --symbols"
    } else if reading.column.or(reading.answer_column).is_some()
        && (is_judged || matches!(reading.form, Some(Form::Lines | Form::Grids)))
    {
        "--column and --answer-column are for tables and JSON"
    } else if settings.keep && takes_lines {
        "--keep needs answers of one line, so not explain or --format grid or pretty"
    } else {
        return Ok(());
    };
    Err(Failure::usage(contradiction))
}
