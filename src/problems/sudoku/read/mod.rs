//! Reading puzzles, in a judge's format or as a collection.

mod collection;
mod judged;
mod line;
mod spacers;

pub(super) use judged::read;

use super::judges::{COLLECTION, Dialect, JUDGES, PENCIL_MARKS};
use super::{RunSettings, Task};
use crate::Error;
use crate::problems::{Common, judge};
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result, Source};
use crate::sudoku::Grid;

/// A puzzle as it was read.
#[derive(Clone, Copy)]
pub(super) enum Puzzle<'a> {
    /// 9×9, as the characters that the batch engine takes.
    Text(&'a [u8; 81]),
    Grid(&'a Grid),
    Marks(&'a [u16; 81]),
}

impl Puzzle<'_> {
    pub fn to_grid(self) -> std::result::Result<Grid, Error> {
        match self {
            Self::Text(cells) => Grid::from_text(cells),
            Self::Grid(grid) => Ok(*grid),
            Self::Marks(_) => Err(Error::BadArgument),
        }
    }

    pub fn side(self) -> usize {
        if let Self::Grid(grid) = self { grid.side() } else { 9 }
    }
}

type OnPuzzle<'a> = dyn FnMut(Puzzle, Position) -> Result<()> + 'a;

/// The judge's dialect or, if none is named, the one that the first line points to.
pub(super) fn choose_dialect(
    reader: &mut Reader,
    common: Common,
    settings: &RunSettings,
) -> Result<Dialect> {
    if settings.pencil_marks {
        return match (common.judge, settings.task) {
            (None, Task::Solve | Task::Count) => Ok(PENCIL_MARKS),
            _ => {
                Err(Failure::usage("pencil marks can only be solved or counted, and have no judge"))
            }
        };
    }
    if common.judge.is_none() && !line::starts_with_count(reader)? {
        return Ok(COLLECTION);
    }
    judge::find(JUDGES, common.judge)
}

/// The first puzzle of a collection, with `.` for a blank, and the bytes up to the end of its
/// last line.
pub(crate) fn parse_first(text: &[u8]) -> Result<([u8; 81], usize)> {
    /// Learns from the reader what it did not use.
    struct Counted<'a>(&'a [u8], usize);

    impl Source for Counted<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
            Source::read(&mut &self.0[self.1..], buffer).inspect(|len| self.1 += len)
        }

        fn is_ready(&mut self) -> bool {
            true
        }

        fn is_shared(&self) -> bool {
            true
        }

        fn take_back(&mut self, bytes: &[u8]) -> Result<()> {
            self.1 -= bytes.len();
            Ok(())
        }
    }

    let mut source = Counted(text, 0);
    let mut reader = Reader::new(&mut source, None);
    let found = collection::Collection::default().next(&mut reader)?;
    let (cells, _) = found.ok_or_else(|| reader.expected("a puzzle"))?;
    reader.finish_line_end()?;
    reader.give_back()?;
    Ok((cells.map(|cell| if cell == b'0' { b'.' } else { cell }), source.1))
}
