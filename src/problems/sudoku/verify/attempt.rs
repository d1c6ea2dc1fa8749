//! Reads the answer that `verify` should grade from one record.
//!
//! `place.rs` has already chosen the [`AnswerPlace`], which is the part of every record that holds
//! the answer.

use super::grids_in_text::{GridSearch, last_grid, visit_grids_from_end};
use super::place::{AnswerPlace, ambiguous_answer_field};
use crate::collections::{OtherField, OtherFields, is_missing_value, is_rounded_number};
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Grid;
use std::ops::ControlFlow::Continue;

/// Someone's answer to a puzzle, as it was found in a record.
#[expect(clippy::large_enum_variant, reason = "Box::new would abort if memory ran out")]
pub(crate) enum Attempt {
    Grid(Grid),
    /// The answer is absent or empty, or is a placeholder such as `n/a`.
    Missing,
    /// The answer at this position has some text, but no grid was found in it.
    NoGrid(Position),
}

impl Attempt {
    /// Reads the answer from `fields`, which are the parts of the record other than its `puzzle`.
    ///
    /// If the field was chosen because no other field in the sample had grids, a grid in another
    /// field is an error.
    #[inline(never)]
    pub fn read(place: AnswerPlace, fields: &OtherFields, puzzle: &Grid) -> Result<Self> {
        let (wanted, is_only_grid) = match place {
            AnswerPlace::RestOfLine => return Self::in_rest_of_line(fields, puzzle),
            AnswerPlace::ColumnPerCell(first) => return Self::in_columns(first, fields, puzzle),
            AnswerPlace::NamedField(id) => (id, false),
            AnswerPlace::OnlyGrid(id) => (id, true),
        };
        let mut attempt = Self::Missing;
        fields.for_each(&mut |field| {
            if field.id == wanted {
                attempt = Self::in_field(field, fields, puzzle)?;
            } else if is_only_grid
                && let GridSearch::Grid(_) = last_grid(fields.speller(), field.text, puzzle)?
            {
                return Err(ambiguous_answer_field(field.position));
            }
            Ok(())
        })?;
        Ok(attempt)
    }

    /// Reads the answer from the text of one column or JSON key.
    fn in_field(field: OtherField, fields: &OtherFields, puzzle: &Grid) -> Result<Self> {
        if field.is_cut {
            return Err(Failure::text(
                field.position,
                "the answer is longer than verify's limit of 1 MiB",
            ));
        }
        Ok(match last_grid(fields.speller(), field.text, puzzle)? {
            GridSearch::Grid(grid) => Self::Grid(grid),
            GridSearch::OnlyPuzzle => Self::Grid(*puzzle),
            GridSearch::Nothing if field.text.is_empty() || is_missing_value(field.text) => {
                Self::Missing
            }
            GridSearch::Nothing if is_rounded_number(field.text) && !field.text.contains(&b' ') => {
                let message =
                    "a spreadsheet has rounded the answer to a number; format its column as text";
                return Err(Failure::text(field.position, message));
            }
            GridSearch::Nothing => Self::NoGrid(field.position),
        })
    }

    /// Reads the answer from the text around the puzzle on a plain line.
    ///
    /// A line has no column names that could distinguish an answer from a reference solution. So
    /// the line may have only one grid besides the puzzle, although copies of that grid are
    /// allowed. Other words are ignored as ids or notes, unless they look like a damaged grid.
    fn in_rest_of_line(fields: &OtherFields, puzzle: &Grid) -> Result<Self> {
        let mut found: Option<Grid> = None;
        let mut has_copy = false;
        let mut damaged_grid = None;
        fields.for_each(&mut |field| {
            let mut grids = 0;
            let mut differs = false;
            visit_grids_from_end(fields.speller(), field.text, &mut |grid| {
                grids += 1;
                has_copy |= grid == puzzle;
                differs |= grid != puzzle && found.get_or_insert(*grid) != grid;
                Continue(())
            })?;
            let cells = fields.speller().cells_in_long_words(field.text);
            let has_damaged_grid = match grids {
                0 => fields.speller().is_like_puzzle(field.text),
                // The long words hold over half a grid more than the grids that were found.
                _ => 2 * cells > (2 * grids + 1) * puzzle.cells().len(),
            };
            if has_damaged_grid {
                damaged_grid = Some(field.position);
            }
            if differs || (found.is_some() && damaged_grid.is_some()) {
                let message = "cannot tell which of several grids on this line is the answer; put them in the columns of a table, and give --answer-column";
                return Err(Failure::text(field.position, message));
            }
            Ok(())
        })?;
        Ok(match (found, damaged_grid) {
            (Some(grid), _) => Self::Grid(grid),
            (None, Some(position)) => Self::NoGrid(position),
            (None, None) if has_copy => Self::Grid(*puzzle),
            (None, None) => Self::Missing,
        })
    }

    /// Reads an answer that has one table column for each cell, starting at the column index
    /// `first`.
    fn in_columns(first: u64, fields: &OtherFields, puzzle: &Grid) -> Result<Self> {
        let mut grid = Grid::blank(puzzle.side());
        let mut fault = None;
        fields.for_each(&mut |field| {
            let cell = field.id.wrapping_sub(first) as usize;
            match fields.speller().digit_of_word(field.text) {
                _ if cell >= puzzle.cells().len() => {}
                Some(digit) => grid.set(cell, digit),
                None => fault = fault.or(Some(field.position)),
            }
            Ok(())
        })?;
        Ok(fault.map_or(Self::Grid(grid), Self::NoGrid))
    }
}
