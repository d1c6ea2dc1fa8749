//! Reads a collection's records in the layout that was chosen, and passes each on to be answered.
//!
//! The steps find the records. This file adds the checks that only the real run needs: that a record
//! holds nothing else that wants an answer, and that no record has been lost between two others.

use super::collection::Collection;
use super::container::Splitter;
use super::extra_puzzles::{refuse_second_puzzle, refuse_swallowed_rows};
use super::item::Item;
use super::keep::keep;
use super::layout::Container;
use super::likeness::is_border;
use super::line::{LineKind, classify};
use super::named_rules::{RuleColumns, refuse_rules_in_json};
use super::other_fields::{ColumnNames, OtherFields};
use super::plain::PlainRecords;
use super::record::{Entry, Puzzle, Record, Records};
use super::steps::{Found, Steps};
use super::titles::StrayWords;
use crate::memory::TryGrow;
use crate::stream::reader::Reader;
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Position, Result};
use crate::sudoku::symbols::Symbols;

static HEADINGS: Warning = Warning { plural: "headings between the records" };

/// What `--keep` and `--keep-going` ask of the reader.
#[derive(Clone, Copy)]
pub(crate) struct Keeping {
    /// The name of the new column or key, if each record is to be written beside its answer.
    pub answer_name: Option<&'static str>,
    pub keeps_going: bool,
}

/// What has ended a collection.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Input,
    /// A line with the word `end`.
    Word,
}

impl End {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Input => "the end of the input",
            Self::Word => "the word end",
        }
    }
}

/// What the steps found last.
#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Nothing,
    Puzzle,
    Solution,
    Other,
}

pub(crate) struct RecordReader<'c, 'w> {
    collection: &'c Collection<'c>,
    keeping: Keeping,
    warnings: &'c Warnings<'w>,
    steps: Steps<'c>,
    column_names: ColumnNames,
    rule_columns: RuleColumns,
    previous: Previous,
    /// The digits of the last puzzle, against which a solution below it is checked.
    last_puzzle: Vec<u8>,
    /// The text that `--keep` writes before the answer to the record at hand.
    kept: Vec<u8>,
}

impl<'c, 'w> RecordReader<'c, 'w> {
    /// Inside a look-ahead, it reads no record that starts after `sample_len` bytes.
    pub(super) fn new(
        collection: &'c Collection<'c>,
        keeping: Keeping,
        sample_len: usize,
        warnings: &'c Warnings<'w>,
    ) -> Self {
        let layout = &collection.layout;
        let splitter = Splitter::new(layout.container, keeping.answer_name.is_some(), sample_len);
        Self {
            collection,
            keeping,
            warnings,
            steps: Steps::new(layout, splitter),
            column_names: ColumnNames::default(),
            rule_columns: RuleColumns::default(),
            previous: Previous::Nothing,
            last_puzzle: Vec::new(),
            kept: Vec::new(),
        }
    }

    /// Passes on every record. An input without any is a failure.
    #[inline(never)]
    pub fn read_all(&mut self, reader: &mut Reader, records: &mut Records) -> Result<End> {
        let needs_items = self.keeping.answer_name.is_some() || self.collection.hands_over_fields;
        let mut plain = PlainRecords::of(self.steps.layout).filter(|_| !needs_items);
        loop {
            // After anything but a whole puzzle, the steps may be in the middle of a grid.
            if let Some(plain) = &mut plain
                && self.previous == Previous::Puzzle
                && self.steps.is_item_the_record()
            {
                self.take_plain_records(reader, plain, records)?;
            }
            match self.read_one(reader, records)? {
                None => {}
                Some(end) if self.steps.titles.has_passed_record() => return Ok(end),
                Some(end) => {
                    let message = format_args!("expected a puzzle, found {}", end.describe());
                    return Err(self.explain(Failure::text(reader.position(), message)));
                }
            }
        }
    }

    /// Passes on the next record and returns `None`, or else returns what has ended the collection.
    pub fn read_one(&mut self, reader: &mut Reader, records: &mut Records) -> Result<Option<End>> {
        loop {
            let found = self.steps.next(reader).map_err(|failure| self.explain(failure))?;
            self.report_stray_words(reader, records)?;
            let found = match found {
                Found::End(end) => return Ok(Some(end)),
                Found::Header => {
                    self.take_header(records)?;
                    continue;
                }
                Found::OtherValue => {
                    self.refuse_named_rules().map_err(|failure| self.explain(failure))?;
                    continue;
                }
                Found::Solution => match self.check_solution() {
                    Ok(()) => continue,
                    Err(fault) => Found::Fault(fault),
                },
                Found::Puzzle => self.check_puzzle().map_or_else(Found::Fault, |()| Found::Puzzle),
                other => other,
            };
            let found = match found {
                Found::Fault(fault) => Found::Fault(self.go_on_after(fault)?),
                other => other,
            };
            self.previous = match found {
                Found::Puzzle => Previous::Puzzle,
                _ => Previous::Other,
            };
            return self.pass_on(&found, records).map(|()| None);
        }
    }

    #[inline(never)]
    fn take_plain_records(
        &mut self,
        reader: &mut Reader,
        plain: &mut PlainRecords,
        records: &mut Records,
    ) -> Result<()> {
        /// After so many records in a row, there is nothing more to learn about titles.
        const RECORDS_FOR_TITLES: usize = 2;

        let cells = &mut [0; 81];
        reader.finish_line_end()?;
        for taken in 0.. {
            let speller = &self.steps.cell_reader.speller;
            let Some(start) = plain.take(reader, speller, &self.rule_columns, cells)? else {
                if taken > 0 {
                    self.last_puzzle.clear();
                    self.last_puzzle.try_extend(&cells.map(|cell| cell.saturating_sub(b'0')))?;
                }
                break;
            };
            if taken < RECORDS_FOR_TITLES {
                self.steps.titles.pass_record();
                self.report_stray_words(reader, records)?;
            }
            records.pass_on(Entry::Puzzle(Puzzle::Text(cells)), start)?;
        }
        Ok(())
    }

    fn take_header(&mut self, records: &mut Records) -> Result<()> {
        self.column_names = ColumnNames::of(&self.steps.item)?;
        if !self.collection.ignores_named_rules {
            self.rule_columns = RuleColumns::of(&self.column_names)?;
        }
        if self.keeping.answer_name.is_none() {
            return Ok(());
        }
        self.pass_on(&Found::Header, records)
    }

    /// Refuses a record that holds more than its puzzle's answer would account for.
    fn check_puzzle(&mut self) -> Result<()> {
        let steps = &mut self.steps;
        let is_unlabelled =
            || steps.titles.of_last_record().is_empty() && steps.cell_reader.span.start == 0;
        if self.previous == Previous::Solution
            && steps.cell_reader.cells.is_full()
            && is_unlabelled()
        {
            return Err(solution_without_puzzle(steps.start));
        }
        self.last_puzzle.clear();
        self.last_puzzle.try_extend(&steps.cell_reader.cells.digits)?;
        if steps.layout.is_rows() {
            return Ok(());
        }
        refuse_swallowed_rows(steps.layout, &steps.item, &mut steps.cell_reader)?;
        if !self.collection.hands_over_fields {
            refuse_second_puzzle(steps.layout, &steps.item, &mut steps.cell_reader)?;
        }
        self.refuse_named_rules()
    }

    fn refuse_named_rules(&self) -> Result<()> {
        match self.steps.layout.container {
            _ if self.collection.ignores_named_rules => Ok(()),
            Container::Json(_) => refuse_rules_in_json(&self.steps.item),
            _ => self.rule_columns.refuse_rules_in_row(&self.steps.item, &self.column_names),
        }
    }

    /// A grid under a label such as `Solution:` gets no answer, so it must belong to the puzzle above it.
    fn check_solution(&mut self) -> Result<()> {
        let mut cells = self.last_puzzle.iter().zip(&self.steps.cell_reader.cells.digits);
        let has_puzzle = match std::mem::replace(&mut self.previous, Previous::Solution) {
            Previous::Nothing => self.collection.may_start_midway,
            Previous::Puzzle => cells.all(|(&given, &digit)| given == 0 || given == digit),
            Previous::Solution => false,
            // The record above is spoilt, and has had its own error.
            Previous::Other => true,
        };
        if has_puzzle { Ok(()) } else { Err(solution_without_puzzle(self.steps.start)) }
    }

    /// Deals with irregular words between the records, if the last step has shown any.
    #[inline]
    fn report_stray_words(&mut self, reader: &mut Reader, records: &mut Records) -> Result<()> {
        let Some(stray) = self.steps.titles.take_stray_words() else { return Ok(()) };
        let position = match stray {
            StrayWords::Heading(position) => {
                let message = "this text was read as a heading or a footer, so it gets no answer";
                self.warnings.warn(&HEADINGS, position, message);
                return Ok(());
            }
            StrayWords::MayBeCaption(_) if self.words_come_next(reader)? => {
                return Ok(());
            }
            StrayWords::MayBeCaption(position) => {
                self.steps.titles.forget_captions();
                position
            }
            StrayWords::InPlaceOfRecord(position) => position,
        };
        let message = "expected a puzzle, found words; put # before a title or a note, or give \
                       --keep-going";
        let fault = self.go_on_after(Failure::text(position, message))?;
        // With `--keep`, the line of output for these words has only the word `error`.
        records.pass_on(Entry::Bad(&fault), position)
    }

    /// Whether the next line that has any text is a line of words.
    #[cold]
    fn words_come_next(&self, reader: &mut Reader) -> Result<bool> {
        let speller = &self.steps.cell_reader.speller;
        let lines = &mut Splitter::new(Container::Lines, false, usize::MAX);
        let item = &mut Item::default();
        reader.look_ahead(|reader| {
            while Failure::in_text(lines.read(reader, item))? == Ok(true) {
                let text = item.text();
                match classify(item, Container::Lines) {
                    LineKind::Empty | LineKind::Comment => {}
                    LineKind::Other if is_border(text) => {}
                    LineKind::Other => {
                        return Ok(!speller.is_like_puzzle(text) && !speller.is_like_row(text));
                    }
                    LineKind::EndWord | LineKind::Verdict(_) => break,
                }
            }
            Ok(false)
        })
    }

    /// Returns the fault as a value if the run goes on after it, and otherwise as the failure.
    #[cold]
    fn go_on_after(&self, fault: Failure) -> Result<Failure> {
        match self.explain(fault) {
            fault if self.keeping.keeps_going && fault.is_about_text() => Ok(fault),
            failure => Err(failure),
        }
    }

    /// Adds to a fault in the text how the input was understood.
    #[cold]
    fn explain(&self, failure: Failure) -> Failure {
        failure.with_remark(self.steps.layout)
    }

    fn pass_on(&mut self, found: &Found, records: &mut Records) -> Result<()> {
        let steps = &self.steps;
        self.kept.clear();
        let after = match self.keeping.answer_name {
            Some(name) => keep(steps, found, name, &mut self.kept)?,
            None => "",
        };
        let cells = &steps.cell_reader.cells;
        let spelling = steps.layout.spelling;
        let mut text = [0; 81];
        let grid = &mut None;
        let entry = match found {
            Found::Puzzle if spelling.is_marks => Entry::Puzzle(Puzzle::Marks(&cells.masks)),
            Found::Puzzle
                if cells.digits.len() == text.len() && spelling.symbols == Symbols::FROM_ONE =>
            {
                text.iter_mut().zip(&cells.digits).for_each(|(cell, digit)| *cell = b'0' + digit);
                Entry::Puzzle(Puzzle::Text(&text))
            }
            Found::Puzzle => Entry::Puzzle(Puzzle::Grid(grid.insert(cells.to_grid(spelling.side)))),
            Found::Verdict(status) => Entry::Verdict(*status),
            Found::Fault(fault) => Entry::Bad(fault),
            Found::Header | Found::OtherValue | Found::Solution | Found::End(_) => Entry::Heading,
        };
        let other_fields = OtherFields::new(steps, &self.column_names);
        (records.on_record)(&Record {
            entry,
            rules: &records.rules,
            position: steps.start,
            around: (&self.kept, after),
            other_fields: Some(&other_fields),
        })
    }
}

fn solution_without_puzzle(position: Position) -> Failure {
    Failure::text(
        position,
        "this grid is labelled as a solution, but its puzzle is not just above it; remove the \
         label to get an answer for it",
    )
}
