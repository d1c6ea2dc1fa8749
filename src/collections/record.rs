//! The records that the Sudoku readers pass to the code that answers them. A *record* is the part
//! of the input that gets one answer, such as a line or a table row.

use super::other_fields::OtherFields;
use crate::Error;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::{Game, Grid, Rules};

#[derive(Clone, Copy)]
pub(crate) enum Puzzle<'a> {
    /// A 9×9 puzzle as 81 ASCII characters, which is the form that the batch solver takes.
    Text(&'a [u8; 81]),
    Grid(&'a Grid),
    /// Pencil marks: one mask per cell, with a bit set for each digit that the cell may take.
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

    /// Calls `study` with this puzzle as a [`Game`]. `entries` holds the digits that the player has
    /// filled in, and is used only if the puzzle is pencil marks.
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

/// A line that the program prints instead of a grid, such as `no solution`. If such a line is found
/// in the input, it is printed again, so that the output of one run can be fed to another.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StatusLine {
    NoSolution,
    SeveralSolutions,
    Error,
}

impl StatusLine {
    pub fn words(self) -> &'static str {
        match self {
            Self::NoSolution => "no solution",
            Self::SeveralSolutions => "several solutions",
            Self::Error => "error",
        }
    }

    /// Parses a status line. Letter case is ignored, because the judge UVa 989 prints capitals.
    pub(super) fn of(text: &[u8]) -> Option<Self> {
        let is_meant = |status: &Self| text.eq_ignore_ascii_case(status.words().as_bytes());
        [Self::NoSolution, Self::SeveralSolutions, Self::Error].into_iter().find(is_meant)
    }
}

/// What a record contains.
#[derive(Clone, Copy)]
pub(crate) enum RecordContent<'a> {
    Puzzle(Puzzle<'a>),
    StatusLine(StatusLine),
    /// A record that cannot be read. It is passed on only with `--keep-going`.
    Bad(&'a Failure),
    /// The header row of a table. `--keep` copies it to the output, and it gets no answer.
    Heading,
}

#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub entry: RecordContent<'a>,
    pub rules: &'a Rules<'a>,
    pub position: Position,
    /// The text to print before the answer, and the text to print after it. Both are empty unless
    /// `--keep` asks for each record to be copied to the output.
    pub around: (&'a [u8], &'static str),
    /// The fields of the record other than the puzzle. It is always `Some` if the caller asked for
    /// them by setting [`Reserved`](super::Reserved) in its request.
    pub other_fields: Option<&'a OtherFields<'a>>,
}

/// The callback that receives each record.
pub(crate) type OnRecord<'a> = dyn FnMut(&Record) -> Result<()> + 'a;

/// The destination for the records that a reader finds. It passes each one to `on_record`.
pub(crate) struct Records<'a, 'r> {
    /// The rules of the next puzzle.
    pub rules: Rules<'a>,
    pub on_record: &'a mut OnRecord<'r>,
}

impl Records<'_, '_> {
    #[inline]
    pub fn pass_on(&mut self, entry: RecordContent, position: Position) -> Result<()> {
        (self.on_record)(&Record {
            entry,
            rules: &self.rules,
            position,
            around: (&[], ""),
            other_fields: None,
        })
    }
}
