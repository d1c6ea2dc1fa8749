//! Reads the records of a Sudoku file in the layout that was chosen, and passes each one on to be
//! answered. A *record* is the part of the input that gets one answer.
//!
//! [`Steps`] finds the records. This file adds the checks that are not needed while a layout is
//! only being tried: a record must not hold a second puzzle or name its own rules, and text between
//! two records must not be the remains of a lost record.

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
use super::record::{Puzzle, Record, RecordContent, Records};
use super::steps::{Found, Steps};
use super::titles::StrayWords;
use crate::memory::TryGrow;
use crate::stream::reader::Reader;
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Position, Result};
use crate::sudoku::symbols::Symbols;

static HEADINGS: Warning = Warning { plural: "headings between the records" };

/// The settings of `--keep` and `--keep-going`.
#[derive(Clone, Copy)]
pub(crate) struct Keeping {
    /// With `--keep`, the name of the new column or key that holds the answer. `None` if records
    /// are not copied to the output.
    pub answer_name: Option<&'static str>,
    /// True if reading continues after a record that cannot be read.
    pub keeps_going: bool,
}

/// The reason why there are no more records.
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
            Self::Word => "the word 'end'",
        }
    }
}

/// The kind of the last record that was found.
#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Nothing,
    Puzzle,
    /// A full grid with a label such as `Solution:`.
    Solution,
    /// A damaged record, or a status line such as `no solution`.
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
    /// The digits of the last puzzle. A labelled solution that follows must agree with them.
    last_puzzle: Vec<u8>,
    /// The text that `--keep` writes before the answer to the current record.
    kept: Vec<u8>,
}

impl<'c, 'w> RecordReader<'c, 'w> {
    /// Creates a reader. During a look-ahead, it reads no record that starts after the first
    /// `sample_len` bytes. Pass `usize::MAX` for no limit.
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

    /// Passes every record to `records`. Fails if the input has no record at all.
    #[inline(never)]
    pub fn read_all(&mut self, reader: &mut Reader, records: &mut Records) -> Result<End> {
        let needs_items = self.keeping.answer_name.is_some() || self.collection.hands_over_fields;
        let mut plain = PlainRecords::of(self.steps.layout).filter(|_| !needs_items);
        loop {
            // The fast path is safe only directly after a whole puzzle. After anything else,
            // `self.steps` may be in the middle of a grid.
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

    /// Passes the next record to `records` and returns `None`. If there are no more records,
    /// returns the reason instead.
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

    /// Reads 9×9 records with the fast path, until one comes that the fast path cannot take.
    #[inline(never)]
    fn take_plain_records(
        &mut self,
        reader: &mut Reader,
        plain: &mut PlainRecords,
        records: &mut Records,
    ) -> Result<()> {
        /// The number of consecutive records that are reported to the tracker of titles. After two
        /// records with no words between them, more such records do not change its state.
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
            records.pass_on(RecordContent::Puzzle(Puzzle::Text(cells)), start)?;
        }
        Ok(())
    }

    /// Stores the column names from a table's header row. With `--keep`, passes the header on too.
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

    /// Fails if the current record holds something that its answer would leave out: a second
    /// puzzle, or rules of its own. Also fails for an unlabelled full grid directly after a
    /// labelled solution, since that grid is probably another solution.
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

    /// Checks that a grid with a label such as `Solution:` matches the puzzle above it. Such a grid
    /// gets no answer, so skipping an unrelated one could lose a puzzle.
    fn check_solution(&mut self) -> Result<()> {
        let mut cells = self.last_puzzle.iter().zip(&self.steps.cell_reader.cells.digits);
        let has_puzzle = match std::mem::replace(&mut self.previous, Previous::Solution) {
            Previous::Nothing => self.collection.may_start_midway,
            Previous::Puzzle => cells.all(|(&given, &digit)| given == 0 || given == digit),
            Previous::Solution => false,
            // The record above is damaged or is a status line, so there is no puzzle to compare
            // with. That record has already had its own error or output.
            Previous::Other => true,
        };
        if has_puzzle { Ok(()) } else { Err(solution_without_puzzle(self.steps.start)) }
    }

    /// Gives a warning or an error if the last step found words between the records that are not a
    /// regular title or caption.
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
        // `--keep` does not copy the stray words. Their line of output is just `error`.
        records.pass_on(RecordContent::Bad(&fault), position)
    }

    /// Returns true if the next line is ordinary words rather than cells. Empty lines, comments and
    /// borders are skipped. The reader's cursor does not move.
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
                    LineKind::EndWord | LineKind::StatusLine(_) => break,
                }
            }
            Ok(false)
        })
    }

    /// Returns `Ok(fault)` if `--keep-going` lets the run continue after `fault`, and otherwise
    /// `Err(fault)`. In both cases the message gains a description of the layout.
    #[cold]
    fn go_on_after(&self, fault: Failure) -> Result<Failure> {
        match self.explain(fault) {
            fault if self.keeping.keeps_going && fault.is_about_text() => Ok(fault),
            failure => Err(failure),
        }
    }

    /// Appends a description of the chosen layout to an error about the input text.
    #[cold]
    fn explain(&self, failure: Failure) -> Failure {
        failure.with_remark(self.steps.layout)
    }

    /// Builds a [`Record`] from what was `found`, and passes it to `records`.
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
            Found::Puzzle if spelling.is_marks => {
                RecordContent::Puzzle(Puzzle::Marks(&cells.masks))
            }
            Found::Puzzle
                if cells.digits.len() == text.len() && spelling.symbols == Symbols::FROM_ONE =>
            {
                text.iter_mut().zip(&cells.digits).for_each(|(cell, digit)| *cell = b'0' + digit);
                RecordContent::Puzzle(Puzzle::Text(&text))
            }
            Found::Puzzle => {
                RecordContent::Puzzle(Puzzle::Grid(grid.insert(cells.to_grid(spelling.side))))
            }
            Found::StatusLine(status) => RecordContent::StatusLine(*status),
            Found::Fault(fault) => RecordContent::Bad(fault),
            Found::Header | Found::OtherValue | Found::Solution | Found::End(_) => {
                RecordContent::Heading
            }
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
