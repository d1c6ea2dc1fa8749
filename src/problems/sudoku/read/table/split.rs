//! What the fields of one line hold.

use super::{Fields, cell_in, puzzle_in};
use crate::problems::sudoku::read::cells::{Notation, is_missing_value};
use crate::problems::sudoku::read::text::Text;
use crate::stream::Result;

/// What a field of the first record holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FieldContent {
    Open,
    Damaged,
    Full,
    Nothing,
    Other,
}

/// A record or a header, split.
#[derive(Clone, Copy)]
pub(super) struct Split<'a> {
    pub text: &'a Text,
    pub fields: &'a Fields,
    pub notation: Notation,
}

impl<'a> Split<'a> {
    pub fn field(self, index: usize) -> &'a [u8] {
        self.fields.get(self.text, index)
    }

    pub fn held(self, column: usize) -> Result<FieldContent> {
        let field = self.fields.ranges.get(column).cloned().unwrap_or_default();
        Ok(match puzzle_in(self.text, field, self.notation) {
            Ok(Some(cells)) if self.notation.has_blanks(&cells) => FieldContent::Open,
            Ok(Some(_)) => FieldContent::Full,
            Ok(None) if self.field(column).is_empty() || is_missing_value(self.field(column)) => {
                FieldContent::Nothing
            }
            Ok(None) => FieldContent::Other,
            Err(fault) if fault.is_about_text() => FieldContent::Damaged,
            Err(failure) => return Err(failure),
        })
    }

    /// The first column from `from` on that holds one of `wanted`.
    pub fn find(self, from: usize, wanted: &[FieldContent]) -> Result<Option<usize>> {
        for column in from..self.fields.len() {
            if wanted.contains(&self.held(column)?) {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    pub fn first_grid(self) -> Result<Option<usize>> {
        // Beside a column for each cell, a full grid is the solution.
        let has_cell_columns = self.cell_runs().next().is_some() && self.filled() > 9;
        self.find(
            0,
            &[FieldContent::Open, FieldContent::Damaged, FieldContent::Full]
                [..3 - usize::from(has_cell_columns)],
        )
    }

    /// The fields at which 81 cells start.
    pub fn cell_runs(self) -> impl Iterator<Item = usize> + Clone {
        let run_lengths = self.fields.all(self.text).scan(0, move |run, field| {
            *run = if cell_in(field, self.notation).is_some() { *run + 1 } else { 0 };
            Some(*run)
        });
        run_lengths.enumerate().filter(|&(_, run)| run >= 81).map(|(last, _)| last - 80)
    }

    pub fn filled(self) -> usize {
        self.fields.all(self.text).filter(|field| !field.is_empty()).count()
    }
}
