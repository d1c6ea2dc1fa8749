//! What the readers pass on: one record for each answer that is due.

use super::other_fields::OtherFields;
use crate::Error;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::{Game, Grid, Rules};

#[derive(Clone, Copy)]
pub(crate) enum Puzzle<'a> {
    /// 9×9, as the characters that the batch engine takes.
    Text(&'a [u8; 81]),
    Grid(&'a Grid),
    /// For each cell, a bit for each digit that it may take.
    Marks(&'a [u32]),
}

impl Puzzle<'_> {
    pub fn to_grid(self) -> std::result::Result<Grid, Error> {
        match self {
            Self::Text(cells) => Grid::from_text(cells),
            Self::Grid(square) => Ok(*square),
            Self::Marks(_) => Err(Error::BadArgument),
        }
    }

    /// Lends it as a game. Only pencil marks take the `entries`.
    pub fn as_game<T>(
        self,
        entries: Option<&Grid>,
        study: impl FnOnce(Game) -> std::result::Result<T, Error>,
    ) -> std::result::Result<T, Error> {
        let grid;
        study(match (self, entries) {
            (Self::Marks(marks), Some(entries)) => Game::GridAndMarks(entries, marks),
            (Self::Marks(marks), None) => Game::Marks(marks),
            _ => {
                grid = self.to_grid()?;
                Game::Grid(&grid)
            }
        })
    }
}

/// A line that we print in place of a grid. Read back, it is printed again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Verdict {
    NoSolution,
    SeveralSolutions,
    Error,
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::NoSolution => "no solution",
            Self::SeveralSolutions => "several solutions",
            Self::Error => "error",
        }
    }

    /// UVa 989's output has capitals.
    pub(super) fn of(text: &[u8]) -> Option<Self> {
        let is_meant = |status: &Self| text.eq_ignore_ascii_case(status.words().as_bytes());
        [Self::NoSolution, Self::SeveralSolutions, Self::Error].into_iter().find(is_meant)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Entry<'a> {
    Puzzle(Puzzle<'a>),
    Verdict(Verdict),
    /// A record that cannot be read, in a run that keeps going.
    Bad(&'a Failure),
    /// A table's header, which is kept and gets no answer.
    Heading,
}

#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub entry: Entry<'a>,
    pub rules: &'a Rules<'a>,
    pub position: Position,
    /// What to print before and after the answer. Both are empty unless records are kept.
    pub around: (&'a [u8], &'static str),
    /// What else the record holds. It is always there if the request has [`Reserved`](super::Reserved) fields.
    pub other_fields: Option<&'a OtherFields<'a>>,
}

pub(crate) type OnRecord<'a> = dyn FnMut(&Record) -> Result<()> + 'a;

/// Takes the records that a reader finds, and passes each on to be answered.
pub(crate) struct Records<'a, 'r> {
    /// The rules of the next puzzle.
    pub rules: Rules<'a>,
    pub on_record: &'a mut OnRecord<'r>,
}

impl Records<'_, '_> {
    #[inline]
    pub fn pass_on(&mut self, entry: Entry, position: Position) -> Result<()> {
        (self.on_record)(&Record {
            entry,
            rules: &self.rules,
            position,
            around: (&[], ""),
            other_fields: None,
        })
    }
}
