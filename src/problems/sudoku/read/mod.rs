//! Reading puzzles. [`Plan::choose`] looks at the start of the input and names its form, and then
//! the reader for that form runs to the end.
//!
//! ```text
//!     form ─┬→ judged                            counted input, and every judge's
//!           ├→ syntax → assembly                 lines, grids and table: each line, then records
//!           ├→ json
//!           └→ sized                             any other side, or other symbols
//! ```

mod ahead;
mod assembly;
mod cells;
mod counted;
mod form;
mod grids;
mod json;
mod judged;
mod lines;
mod names;
mod parse;
mod record;
mod sized;
mod syntax;
mod table;
mod text;
mod titles;

pub(crate) use parse::parse_first;
pub(super) use record::{Entry, OnRecord, Puzzle, Record, Verdict};

use super::judges::{COLLECTION, Dialect, JUDGES};
use super::symbols::Symbols;
use super::{Form, GridFormat, Reading, RunSettings, Task, Variant};
use crate::problems::{Common, judge};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Result};
use crate::sudoku::Rules;
use cells::Notation;
use form::Start;
use record::Records;

/// What the readers are asked for.
#[derive(Clone, Copy)]
pub(crate) struct ReadOptions<'a> {
    reading: Reading<'a>,
    notation: Notation,
    /// What to call the answer, if records are to be written beside it.
    keep: Option<&'static str>,
    keeps_going: bool,
    prints_grids: bool,
    /// The text may start in the middle of a JSON document.
    is_fragment: bool,
}

/// How an input is to be read and answered.
pub(super) struct Plan<'a> {
    pub dialect: Dialect,
    rules: Rules<'a>,
    start: Start,
    options: ReadOptions<'a>,
}

impl<'a> Plan<'a> {
    pub fn choose(reader: &mut Reader, common: Common, settings: &RunSettings<'a>) -> Result<Self> {
        refuse_contradictions(common, settings)?;
        let options = ReadOptions {
            reading: settings.reading,
            notation: if settings.reading.pencil_marks {
                Notation::Marks
            } else {
                Notation::Digits
            },
            keep: settings.keep.then(|| settings.task.answer_name()),
            keeps_going: settings.keep_going,
            prints_grids: settings.task.prints_grids(),
            is_fragment: false,
        };
        let variant = &settings.reading.variant;
        let given = variant.given_size()?;
        if settings.reading.pencil_marks && given.is_other_than_classic() {
            return Err(Failure::usage(
                "pencil marks are read only as 9×9, with the digits 1 to 9",
            ));
        }
        let start = match common.judge {
            Some(_) => Start::Judged,
            None => match sized::detect(reader, &options, given)? {
                Some(start) => start,
                None => form::detect(reader, &options)?,
            },
        };
        let mut dialect = match &start {
            Start::Judged => judge::dialect(JUDGES, common.judge)?,
            _ => COLLECTION,
        };
        let side = match &start {
            Start::Sized(size) => {
                dialect.style.symbols = size.symbols;
                size.side
            }
            _ => given.side.unwrap_or(dialect.box_size.pow(2)),
        };
        if matches!(start, Start::Judged) && given.side.is_some_and(|side| side > 9) {
            dialect.style.symbols = Symbols::Numbers { first: 1 };
        }
        if matches!(start, Start::Judged) && settings.keep && reader.peek()?.is_some() {
            return Err(Failure::usage(
                "--keep is for collections: a judge's format has no field for it",
            ));
        }
        Ok(Self { dialect, rules: variant.rules(side)?, start, options })
    }

    /// Passes on every record. Returns what ended the input, unless that was its end.
    pub fn read(
        &self,
        reader: &mut Reader,
        warnings: &Warnings,
        on_record: &mut OnRecord,
    ) -> Result<Option<&'static str>> {
        let records = &mut Records::new(&self.options, self.rules, warnings, on_record);
        let end = match &self.start {
            Start::Judged => return judged::read(reader, &self.dialect, records),
            Start::Json { line } => json::read(reader, *line, records).map(|()| None),
            Start::Text(syntax) => assembly::read(reader, syntax.clone(), records),
            Start::Sized(size) => sized::read(reader, size, records),
        }?;
        if records.is_empty() && self.options.notation == Notation::Digits {
            return Err(reader.expected(if matches!(self.start, Start::Json { .. }) {
                "a puzzle (in JSON, only 9×9)"
            } else {
                "a puzzle"
            }));
        }
        Ok(end)
    }
}

fn refuse_contradictions(common: Common, settings: &RunSettings) -> Result<()> {
    let (reading, task) = (settings.reading, settings.task);
    let is_judged = common.judge.is_some() || reading.form == Some(Form::Counted);
    let takes_lines = matches!(task, Task::Explain(_))
        || (task.prints_grids()
            && settings.format.is_some_and(|format| format != GridFormat::Line));
    let contradiction =
        if reading.pencil_marks && (is_judged || !(task.is_search() || task == Task::Hint)) {
            "pencil marks can only be solved, counted or given a hint, and have no judge"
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
        } else if reading.column.is_some()
            && (is_judged || matches!(reading.form, Some(Form::Lines | Form::Grids)))
        {
            "--column is for tables and JSON"
        } else if settings.keep && takes_lines {
            "--keep needs answers of one line, so not explain or --format grid or pretty"
        } else {
            return Ok(());
        };
    Err(Failure::usage(contradiction))
}
