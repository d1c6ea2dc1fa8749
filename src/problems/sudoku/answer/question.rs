//! Defines [`Question`], which holds everything that the tasks need to know about one puzzle.

use crate::Error;
use crate::collections::{Puzzle, Record};
use crate::stream::Position;
use crate::sudoku::Rules;

/// The parts of an input record that `--keep` prints before and after the answer. Without `--keep`,
/// both are empty.
pub(super) type KeptText<'a> = (&'a [u8], &'static str);

/// A puzzle to be answered, with its rules and its position in the input.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub puzzle: Puzzle<'a>,
    pub rules: &'a Rules<'a>,
    pub position: Position,
    pub(super) kept: KeptText<'a>,
}

impl<'a> Question<'a> {
    pub fn new(puzzle: Puzzle<'a>, record: &Record<'a>) -> Self {
        Self { puzzle, rules: record.rules, position: record.position, kept: record.around }
    }

    /// Returns the cells of two equal givens that share a row, column or other unit, if there are
    /// any.
    pub(super) fn clashing_givens(self) -> Option<[u16; 2]> {
        match self.rules.check_givens(&self.puzzle.to_grid().ok()?) {
            Err(Error::Conflict(first, second)) => Some([first, second]),
            _ => None,
        }
    }
}
