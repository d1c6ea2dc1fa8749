//! Decides which format a Sudoku input has, and reads its puzzles.
//!
//! If the user chose a judge, `judged.rs` reads that judge's format. Otherwise the input is one of
//! two kinds. *Counted* input starts with the number of puzzles, like the input of the default
//! judge, `original`; `counted.rs` detects it. Any other input is a *collection*, such as a list of
//! lines, a CSV table or JSON, and `crate::collections` reads it.

mod counted;
mod judged;
mod parse;
mod plain_grid;

pub(crate) use parse::parse_first;

use super::dialect::Dialect;
use super::judges::{COLLECTION, JUDGES};
use super::style::Style;
use super::verify::is_answer_field;
use super::{GridFormat, RunSettings, Task};
use crate::collections::{
    Collection, End, Form, Keeping, LastSymbol, OnRecord, Records, Request, Reserved, Spelling,
    find_cells_in_rest, skip_empty_lines, skip_lines,
};
use crate::kit::judge::Judge;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Result};
use crate::sudoku::Rules;
use crate::sudoku::symbols::Symbols;
use counted::Count;

/// How the puzzles of an input are written.
enum Puzzles<'a> {
    /// The input is in the judge's format, as the problem statement defines it.
    AsStated,
    /// The first line holds the number of puzzles, and a collection follows it.
    Counted(Collection<'a>),
    /// The input is a collection with no count.
    Collection(Collection<'a>),
}

/// The decisions about one input: its format, its rules, and the style of its answers.
pub(super) struct Plan<'a> {
    /// The judge whose format the input has. For a collection, this is [`COLLECTION`].
    pub judge: &'a Judge<Dialect>,
    /// The judge's style for grids, but with the symbols that the input uses.
    pub style: Style,
    /// True if printing nothing is the right answer to a puzzle without a solution.
    pub may_skip_unsolvable: bool,
    pub rules: Rules<'a>,
    puzzles: Puzzles<'a>,
    /// True if the user chose the judge.
    has_judge: bool,
    /// True if we only guessed that the first number of the input is the number of puzzles, because
    /// neither `--judge` nor `--input` was given.
    is_count_guessed: bool,
    keeping: Keeping,
    /// True if the task's output shows the symbols of the digits. A count or a rating does not.
    depends_on_symbols: bool,
}

impl<'a> Plan<'a> {
    /// Makes the plan for an input. If the user has not `chosen` a judge, the format is detected
    /// from the start of the input.
    pub fn choose(
        reader: &mut Reader,
        chosen: Option<&'a Judge<Dialect>>,
        settings: &RunSettings<'a>,
    ) -> Result<Self> {
        refuse_contradictions(chosen.is_some(), settings)?;
        let includes = &|name: &[u8], number| is_answer_field(settings.answer_column, name, number);
        let reserved = (settings.task == Task::Verify)
            .then_some(Reserved { includes, needs_fields: settings.answer_column.is_some() });
        let given = settings.reading.variant.given_size()?;
        let request = Request { reserved, ..Request::new(settings.reading, given) };
        Self::for_request(reader, chosen, settings, &request)
    }

    /// Like [`choose`](Self::choose), but the caller supplies the `request`, which guides the
    /// detection of a collection's layout.
    fn for_request(
        reader: &mut Reader,
        chosen: Option<&'a Judge<Dialect>>,
        settings: &RunSettings<'a>,
        request: &Request<'a, '_>,
    ) -> Result<Self> {
        let has_judge = chosen.is_some();
        let puzzles = if has_judge { Puzzles::AsStated } else { Puzzles::sniff(reader, request)? };
        let is_collection = matches!(puzzles, Puzzles::Collection(_));
        if !is_collection && settings.keep && reader.peek()?.is_some() {
            return Err(Failure::usage(
                "--keep does not work with a judge's format, which has no field to put the answer in",
            ));
        }
        let judge = chosen.unwrap_or(if is_collection { &COLLECTION } else { &JUDGES.built_in[0] });
        let mut style = judge.dialect.style;
        let rules = match &puzzles {
            Puzzles::AsStated if has_judge => Rules::with_boxes(judge.dialect.box_shape),
            Puzzles::AsStated => {
                let side = request.given.side.unwrap_or(judge.dialect.side());
                if side > 9 {
                    style.symbols = Symbols::NUMBERS;
                }
                settings.reading.variant.rules(side)?
            }
            Puzzles::Counted(collection) | Puzzles::Collection(collection) => {
                style.symbols = collection.spelling().symbols;
                collection.rules
            }
        };
        Ok(Self {
            judge,
            style,
            // The judge `original` prints nothing for an unsolvable puzzle. We copy that only if
            // the user named this judge, or if the input is in exactly its format.
            may_skip_unsolvable: judge.dialect.may_skip_unsolvable
                && matches!(puzzles, Puzzles::AsStated),
            rules,
            puzzles,
            has_judge,
            is_count_guessed: !has_judge && !is_collection && settings.reading.form.is_none(),
            keeping: Keeping {
                answer_name: settings.keep.then(|| settings.task.answer_name()),
                keeps_going: settings.keep_going,
            },
            depends_on_symbols: !matches!(settings.task, Task::Count | Task::Rate(_) | Task::Score),
        })
    }

    /// Returns the collection that was detected, or `None` if the input is in a judge's format.
    pub fn collection(&self) -> Option<&Collection<'a>> {
        match &self.puzzles {
            Puzzles::AsStated => None,
            Puzzles::Counted(collection) | Puzzles::Collection(collection) => Some(collection),
        }
    }

    /// Returns true if the input is a collection that does not start with a count.
    #[cfg(any(test, feature = "cli"))]
    pub fn is_plain_collection(&self) -> bool {
        matches!(self.puzzles, Puzzles::Collection(_))
    }

    /// Reads the input, and calls `on_record` for each record.
    ///
    /// Returns `None` if it read to the end of the input. If it stopped earlier, it returns a
    /// phrase for messages that says where, such as "the word 'end'".
    pub fn read(
        &self,
        reader: &mut Reader,
        warnings: &Warnings,
        on_record: &mut OnRecord,
    ) -> Result<Option<&'static str>> {
        if let Some(collection) = self.collection().filter(|_| self.depends_on_symbols) {
            report_unknown_last_symbol(collection, warnings)?;
        }
        let records = &mut Records { rules: self.rules, on_record };
        let read = match &self.puzzles {
            Puzzles::AsStated => judged::read(reader, self, records),
            Puzzles::Counted(collection) => {
                let puzzles = &mut collection.record_reader(self.keeping, warnings);
                counted::read(reader, |reader| {
                    let Some(end) = puzzles.read_one(reader, records)? else { return Ok(()) };
                    let message = format_args!("expected a puzzle, found {}", end.describe());
                    Err(Failure::text(reader.position(), message))
                })
            }
            Puzzles::Collection(collection) => {
                let end =
                    collection.record_reader(self.keeping, warnings).read_all(reader, records)?;
                Ok((end == End::Word).then_some(end.describe()))
            }
        };
        read.map_err(|failure| self.add_count_hint(failure))
    }

    /// Checks any text that remains after [`Self::read`] has stopped. `end` is the phrase that
    /// `read` returned.
    ///
    /// If the user chose a judge, remaining text gets at most a warning, since the judge would not
    /// read it either. Without a judge, a remaining puzzle is an error, because it would get no
    /// answer.
    pub fn finish(&self, reader: &mut Reader, warnings: &Warnings, end: &str) -> Result<()> {
        if self.has_judge {
            return reader.finish(warnings, end);
        }
        // The original contest program stops right after its last puzzle. So for input in its
        // format, we look only at text that has already arrived, and do not wait for more.
        let waits = self.collection().is_some();
        let Some(rest) = reader.start_of_rest(waits)? else { return Ok(()) };
        let as_stated =
            Spelling { side: self.rules.side(), symbols: self.style.symbols, is_marks: false };
        let spelling = self.collection().map_or(as_stated, Collection::spelling);
        let Some(cells) = find_cells_in_rest(reader, spelling)? else {
            reader.warn_of_rest(warnings, rest, end);
            return Ok(());
        };
        let remedy = match self.puzzles {
            Puzzles::Collection(_) => "remove that word, or give --judge poj3074 to stop there",
            _ => "correct the count, or give --judge original to stop there",
        };
        let message =
            format_args!("these cells stand after {end}, and would get no answer; {remedy}");
        Err(self.add_count_hint(Failure::text(cells, message)))
    }

    /// Adds a hint to an error in the input if we only guessed that the first number is a count.
    /// That number may really be a title, or the side of the grids.
    fn add_count_hint(&self, failure: Failure) -> Failure {
        match self.is_count_guessed {
            true => failure.with_remark(
                "if the first number is not a count, give --input grids or --input lines",
            ),
            false => failure,
        }
    }
}

impl<'a> Puzzles<'a> {
    /// Detects the format from the start of the input.
    ///
    /// `--input counted` only matters if no count is detected. It then forces the format of the
    /// judge `original`.
    fn sniff(reader: &mut Reader, request: &Request<'a, '_>) -> Result<Self> {
        if !skip_empty_lines(reader)? {
            return Ok(Self::AsStated);
        }
        let count = if may_be_counted(request) {
            counted::find(reader, request.side())?
        } else {
            Count::None
        };
        match count {
            Count::None if request.reading.form != Some(Form::Counted) => {
                Collection::sniff(reader, request).map(Self::Collection)
            }
            Count::None | Count::AboveNumbers => Ok(Self::AsStated),
            Count::AboveOtherText => {
                let mut below = *request;
                below.reading.form = None;
                let collection = reader.look_ahead(|reader| {
                    skip_lines(reader, 1)?;
                    Collection::sniff_text(reader, &below)
                })?;
                Ok(collection.map_or(Self::AsStated, Self::Counted))
            }
        }
    }
}

/// Handles 16×16 puzzles that have neither `0` nor `G`, and so could use either `0` to `F` or `1`
/// to `G`. This is an error if they have all of `1` to `F`, and otherwise a warning.
fn report_unknown_last_symbol(collection: &Collection, warnings: &Warnings) -> Result<()> {
    match collection.last_symbol {
        LastSymbol::Known => {}
        LastSymbol::OnlyOneMissing => {
            let message = "cannot tell whether the sixteenth symbol is 0 or G, since neither is given; give --symbols 0-F or 1-G";
            return Err(Failure::text(collection.start, message));
        }
        LastSymbol::OneOfSeveralMissing => {
            let message = "the input has neither 0 nor G, so the symbols are assumed to be 1 to G; give --symbols to choose";
            warnings.pass_on(collection.start, &message);
        }
    }
    Ok(())
}

/// Returns true if nothing in the `request` rules out an input that starts with a count.
fn may_be_counted(request: &Request) -> bool {
    let reading = request.reading;
    matches!(reading.form, None | Some(Form::Counted))
        && matches!(request.given.symbols, None | Some(Symbols::FROM_ONE))
        && reading.column.is_none()
        && !reading.pencil_marks
        && !request.is_json_fragment
        && request.reserved.is_none()
}

/// Fails with a usage error if the settings cannot be used together.
fn refuse_contradictions(has_judge: bool, settings: &RunSettings) -> Result<()> {
    let (reading, task) = (settings.reading, settings.task);
    let is_judged = has_judge || reading.form == Some(Form::Counted);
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
        "--entries needs --pencil-marks, since a plain grid already shows its entries"
    } else if task == Task::Verify && is_judged {
        "a judge's format has no answers to verify; use check"
    } else if settings.keep
        && (task == Task::Hint || matches!(task, Task::Shuffle { copies: 2.., .. }))
    {
        "--keep adds one field to each record, so it does not work with hint or with several copies"
    } else if has_judge && reading.form.is_some() {
        "name a judge or an input form, not both"
    } else if is_judged
        && reading.variant.given_size()?.symbols.is_some_and(|symbols| symbols != Symbols::FROM_ONE)
    {
        "input with a judge or a count uses digits from 1, so it takes no other --symbols"
    } else if reading.column.or(settings.answer_column).is_some()
        && (is_judged || matches!(reading.form, Some(Form::Lines | Form::Grids)))
    {
        "--column and --answer-column are for tables and JSON"
    } else if settings.keep && takes_lines {
        "--keep needs answers of one line, so it does not work with explain, --format grid or --format pretty"
    } else {
        return Ok(());
    };
    Err(Failure::usage(contradiction))
}
