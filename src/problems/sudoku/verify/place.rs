//! Chooses the *field* (a table column or a JSON key) that holds the answers for `verify` to grade.
//! The choice is made once, from the *sample*, which is the first records of the input.
//!
//! The first choice is the field that `--answer-column` gives. The second is a field with a name
//! such as `answer`. The third is the only field, apart from the puzzle's, that has grids.
//!
//! A file may also hold reference solutions. Grading those by mistake would report every answer as
//! right, so it is an error if the choice is unclear.

use super::field_names::{means_answer, means_description, means_reference};
use super::grade::Grade;
use super::grids_in_text::{GridSearch, last_grid};
use crate::collections::{
    Collection, Column, OtherField, OtherFields, Record, RecordContent, is_rounded_number,
};
use crate::memory::TryGrow;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Grid;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

/// The part of each record that holds the answer to be graded. The number in a variant is the
/// [`OtherField::id`] of a column or a key.
#[derive(Clone, Copy, Default)]
pub(crate) enum AnswerPlace {
    /// The record is a plain line, and the answer is anywhere before or after the puzzle.
    #[default]
    RestOfLine,
    /// The field was chosen by `--answer-column` or by its name. Grids in other fields are ignored.
    NamedField(u64),
    /// The field was chosen because it is the only one in the sample that has grids, apart from the
    /// puzzle's field.
    OnlyGrid(u64),
    /// The answer has one column for each cell, and this is the first of those columns.
    ColumnPerCell(u64),
}

/// What the records of the sample show about one column or key.
#[derive(Clone, Copy)]
struct SampledField {
    id: u64,
    /// The position of the field's first value in the input.
    position: Position,
    /// True if `--answer-column` selects this field.
    is_given: bool,
    /// True for a name such as `answer` or `response`.
    has_answer_name: bool,
    /// True for a name such as `solution` or `expected`.
    has_reference_name: bool,
    /// True if the field seems only to describe the record. Either it has a name such as `id` or
    /// `rating`, or it has no name and comes before the puzzle.
    is_description: bool,
    has_name: bool,
    /// True if some value is text without a grid, and is not empty, a number, `true` or `false`.
    has_words: bool,
    /// True if some value is a number, `true` or `false`.
    has_numbers: bool,
    /// True if some value has a grid that differs from the record's puzzle.
    has_grid: bool,
    /// True if some value has a grid that is neither the puzzle nor a correct solution of it.
    has_non_solution: bool,
    /// True if some value has a grid with blanks, and that grid is not the puzzle.
    has_unfinished_grid: bool,
    /// True if, in some value, the only grid is a copy of the record's puzzle.
    has_copy_of_puzzle: bool,
}

impl SampledField {
    /// Returns true if the field could hold the answers even though it has no grids, for example
    /// because every answer in the sample is "no idea" or is empty.
    fn may_hold_attempts(&self) -> bool {
        !self.is_description && (self.has_words || (self.has_name && !self.has_numbers))
    }
}

/// The facts collected from the sample about every field other than the puzzle's.
#[derive(Default)]
struct FieldSurvey<'a> {
    /// The value of `--answer-column`.
    answer_column: Option<Column<'a>>,
    fields: Vec<SampledField>,
    /// A map from a field's id to its index in `fields`.
    indexes: HashMap<u64, usize, BuildHasherDefault<DefaultHasher>>,
    has_records: bool,
    /// True if the records are plain lines, which have no columns or keys.
    is_line: bool,
    /// True if the puzzles' field was chosen by `--column` or by its name.
    is_puzzle_named: bool,
    /// The index of the puzzle's first column, if the puzzle has one column for each cell.
    first_puzzle_column: Option<u64>,
}

impl AnswerPlace {
    /// Looks at the sample without consuming it, and decides where the answers are.
    #[inline(never)]
    pub fn choose(
        collection: &Collection,
        reader: &mut Reader,
        answer_column: Option<Column>,
    ) -> Result<Self> {
        let mut survey = FieldSurvey { answer_column, ..FieldSurvey::default() };
        collection.preview(reader, &mut |record| survey.add_record(record))?;
        if !survey.has_records {
            // The sample has no readable puzzle. The error is reported later, when the records are
            // read to be answered.
            return Ok(Self::default());
        }
        survey.choose(collection).map_err(|failure| failure.with_remark(collection.description()))
    }
}

impl FieldSurvey<'_> {
    fn add_record(&mut self, record: &Record) -> Result<()> {
        let (RecordContent::Puzzle(puzzle), Some(fields)) = (record.entry, record.other_fields)
        else {
            return Ok(());
        };
        self.has_records = true;
        self.is_line = fields.is_line();
        self.is_puzzle_named = fields.is_puzzle_named();
        self.first_puzzle_column = fields.columns_of_cells().map(|columns| columns.start as u64);
        let puzzle = &puzzle.to_grid()?;
        fields.for_each(&mut |field| self.add_value(field, fields, record, puzzle))
    }

    /// Updates the facts about a field with its `value` in one record.
    fn add_value(
        &mut self,
        value: OtherField,
        fields: &OtherFields,
        record: &Record,
        puzzle: &Grid,
    ) -> Result<()> {
        let field = self.field_of(value)?;
        match last_grid(fields.speller(), value.text, puzzle)? {
            GridSearch::Grid(grid) => {
                field.has_grid = true;
                field.has_non_solution |=
                    Grade::of_grid(record.rules, puzzle, &grid) != Grade::Right;
                field.has_unfinished_grid |= grid.cells().contains(&0);
            }
            GridSearch::OnlyPuzzle => field.has_copy_of_puzzle = true,
            GridSearch::Nothing if value.text.is_empty() => {}
            GridSearch::Nothing if is_number_or_boolean(value.text) => field.has_numbers = true,
            GridSearch::Nothing => field.has_words = true,
        }
        Ok(())
    }

    /// Returns the facts about the field that `value` belongs to, and adds the field if it is new.
    fn field_of(&mut self, value: OtherField) -> Result<&mut SampledField> {
        self.indexes.try_reserve(1).map_err(crate::Error::from)?;
        let index = *self.indexes.entry(value.id).or_insert(self.fields.len());
        if index == self.fields.len() {
            let OtherField { id, name, number, position, follows_puzzle, .. } = value;
            self.fields.try_push(SampledField {
                id,
                position,
                is_given: self.answer_column.is_some_and(|column| column.is(name, number)),
                has_answer_name: means_answer(name),
                has_reference_name: means_reference(name),
                is_description: means_description(name) || (name.is_empty() && !follows_puzzle),
                has_name: !name.is_empty(),
                has_words: false,
                has_numbers: false,
                has_grid: false,
                has_non_solution: false,
                has_unfinished_grid: false,
                has_copy_of_puzzle: false,
            })?;
        }
        Ok(&mut self.fields[index])
    }

    /// Chooses the place of the answers, in the order that the top of this file describes.
    fn choose(&self, collection: &Collection) -> Result<AnswerPlace> {
        let no_answers = || {
            let message = "found no answers in the puzzles' records; give --answer-column";
            Failure::text(collection.start, message)
        };
        let named = match self.answer_column {
            Some(column) => {
                let Some(field) = self.fields.iter().find(|field| field.is_given) else {
                    let message = format_args!("found no {column} beside the puzzles");
                    return Err(Failure::text(collection.start, message));
                };
                Some(field)
            }
            None => None,
        };
        if let Some(first) = self.first_answer_column(named, collection.rules.cells())? {
            return Ok(AnswerPlace::ColumnPerCell(first));
        }
        if self.is_line {
            let has_grid =
                self.fields.iter().any(|field| field.has_grid || field.has_copy_of_puzzle);
            return has_grid.then_some(AnswerPlace::RestOfLine).ok_or_else(no_answers);
        }
        let named = match named {
            None => self.field_with_answer_name()?,
            given => given,
        };
        if let Some(field) = named {
            self.refuse_ambiguous_puzzle_field(field)?;
            return Ok(AnswerPlace::NamedField(field.id));
        }
        let with_grids = match self.only_field(|field| field.has_grid)? {
            None => self.only_field(|field| field.has_copy_of_puzzle)?,
            found => found,
        };
        let field = with_grids.ok_or_else(no_answers)?;
        let may_be_reference = field.has_reference_name || !field.has_non_solution;
        let mut others = self.fields.iter().filter(|other| other.id != field.id);
        match others.find(|other| other.may_hold_attempts() && !other.has_copy_of_puzzle) {
            Some(other) if may_be_reference => Err(Failure::text(
                other.position,
                "this field may hold the answers, and the record's other grid may be only the reference solution; give --answer-column",
            )),
            _ => Ok(AnswerPlace::OnlyGrid(field.id)),
        }
    }

    /// Returns the field whose name suggests answers, if there is one.
    ///
    /// A field named `attempt` may hold only the number of the attempt. So a field with nothing but
    /// numbers is chosen only if no other field could hold the answers.
    fn field_with_answer_name(&self) -> Result<Option<&SampledField>> {
        let is_numeric =
            |field: &SampledField| field.has_numbers && !field.has_grid && !field.has_words;
        if let Some(field) = self.only_field(|field| field.has_answer_name && !is_numeric(field))? {
            return Ok(Some(field));
        }
        let has_attempts = |field: &SampledField| field.has_grid && !field.has_reference_name;
        if self.fields.iter().any(has_attempts) {
            return Ok(None);
        }
        self.only_field(|field| field.has_answer_name)
    }

    /// Returns the one field that passes `test`, if there is one. Fails if several fields pass.
    fn only_field(&self, test: impl Fn(&SampledField) -> bool) -> Result<Option<&SampledField>> {
        let mut found = self.fields.iter().filter(|field| test(field));
        match (found.next(), found.next()) {
            (_, Some(second)) => Err(ambiguous_answer_field(second.position)),
            (first, None) => Ok(first),
        }
    }

    /// Fails if the reader may have chosen the wrong field for the puzzles.
    ///
    /// Without `--column` or a name such as `puzzle`, the reader chooses the field with the most
    /// blanks. That guess is unsafe if a third field, besides the puzzles and the `answers`, also
    /// has grids with blanks.
    fn refuse_ambiguous_puzzle_field(&self, answers: &SampledField) -> Result<()> {
        let other =
            self.fields.iter().find(|field| field.has_unfinished_grid && field.id != answers.id);
        match other.filter(|_| !self.is_puzzle_named) {
            Some(other) => Err(Failure::text(
                other.position,
                "cannot tell which of several columns or keys holds the puzzles; give --column",
            )),
            None => Ok(()),
        }
    }

    /// Looks for an answer that has one column for each of the grid's `cells`, and returns its
    /// first column. This applies only if the puzzle is written in that way too.
    ///
    /// The answer starts at the column `given` by `--answer-column`. Without that flag, it is
    /// directly after or before the puzzle.
    fn first_answer_column(
        &self,
        given: Option<&SampledField>,
        cells: usize,
    ) -> Result<Option<u64>> {
        let Some(puzzle) = self.first_puzzle_column else { return Ok(None) };
        let is_cell = |id: u64| {
            let field = self.indexes.get(&id).map(|&index| &self.fields[index]);
            field.is_some_and(|field| !field.has_grid)
        };
        let fits = |first: &u64| (*first..*first + cells as u64).all(is_cell);
        if let Some(given) = given {
            return Ok(Some(given.id).filter(fits));
        }
        // If there are enough columns for two such answers, only a name can decide between them.
        if let Some(spare) = self.fields.get(2 * cells - 1) {
            let named = self.fields.iter().find(|field| field.has_answer_name && fits(&field.id));
            return named
                .map(|field| Some(field.id))
                .ok_or_else(|| ambiguous_answer_field(spare.position));
        }
        Ok([Some(puzzle + cells as u64), puzzle.checked_sub(cells as u64)]
            .into_iter()
            .flatten()
            .find(fits))
    }
}

/// Returns the failure for an input in which several fields could hold the answers.
pub(super) fn ambiguous_answer_field(position: Position) -> Failure {
    Failure::text(
        position,
        "cannot tell which of several columns or keys holds the answers; give --answer-column",
    )
}

fn is_number_or_boolean(text: &[u8]) -> bool {
    /// A whole number with more characters than this may be a failed attempt to write a grid, so it
    /// does not count as a number.
    const LONGEST_NUMBER: usize = 12;

    let is_number = str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok());
    (is_number
        && !is_rounded_number(text)
        && (text.len() <= LONGEST_NUMBER || text.contains(&b'.')))
        || [&b"true"[..], b"false"].iter().any(|word| text.eq_ignore_ascii_case(word))
}
