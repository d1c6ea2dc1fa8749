//! Sudoku as text: the judges' formats, and puzzle collections.

mod answers;
mod cases;
mod collection;
mod judges;
mod line;
mod queue;
pub(super) mod setter;
mod spacers;
mod style;

pub(super) use judges::JUDGES;

use super::compare::Checker;
use super::failure::Position;
use super::reader::Reader;
use super::warnings::Warnings;
use super::writer::Writer;
use super::{Failure, Result, Settings, Source, Task, judge};
use crate::sudoku::Grid;
use answers::Answers;
use judges::{COLLECTION, Format, PENCIL_MARKS};
use queue::Queue;
use std::cell::RefCell;

/// A puzzle as it was read.
#[derive(Clone, Copy)]
enum Puzzle<'a> {
    /// 9×9, as the characters that the batch engine takes.
    Text(&'a [u8; 81]),
    Grid(&'a Grid),
    Marks(&'a [u16; 81]),
}

type OnPuzzle<'a> = dyn FnMut(Puzzle, Position) -> Result<()> + 'a;

/// The judge's format or, if none is named, the one that the first line points to.
fn choose_format(reader: &mut Reader, settings: &Settings) -> Result<Format> {
    if settings.pencil_marks {
        return match (settings.judge, settings.task) {
            (None, Task::Solve | Task::Count) => Ok(PENCIL_MARKS),
            _ => {
                Err(Failure::usage("pencil marks can only be solved or counted, and have no judge"))
            }
        };
    }
    if settings.judge.is_none() && !line::starts_with_count(reader)? {
        return Ok(COLLECTION);
    }
    judge::find(JUDGES, settings.judge)
}

pub(super) fn run(
    input: &mut dyn Source,
    output: &mut dyn std::io::Write,
    settings: &Settings,
    warnings: &Warnings,
) -> Result<()> {
    let queue = RefCell::new(Queue::new(Answers::new(Writer::new(output), settings, warnings)));
    let flush = || queue.borrow_mut().flush();
    let reader = &mut Reader::new(input).before_waiting(&flush).cancelled_by(settings.cancel);
    let read = choose_format(reader, settings).and_then(|format| {
        queue.borrow_mut().answers.format = format;
        cases::read(reader, &format, &mut |puzzle, position| {
            queue.borrow_mut().push(puzzle, position)
        })
    });
    let result =
        flush().and(read).and_then(|end| end.map_or(Ok(()), |end| reader.finish(warnings, end)));
    result.and(reader.give_back())
}

pub(super) fn check(input: &mut dyn Source, checker: &Checker, settings: &Settings) -> Result<()> {
    let (mut sink, ignore) = (checker, &mut |_: &_| ());
    let warnings = Warnings::new(ignore);
    let settings = &Settings { task: Task::Solve, format: None, ..*settings };
    let mut answers = Answers::new(Writer::new(&mut sink), settings, &warnings);
    let reader = &mut Reader::new(input).cancelled_by(settings.cancel);
    let format = choose_format(reader, settings)?;
    let is_undecided = || checker.is_undecided();
    (answers.format, answers.is_wanted) = (format, &is_undecided);
    cases::read(reader, &format, &mut |puzzle, position| {
        let outcome = answers.solve(puzzle)?;
        let side = outcome.solution.ok().map(|solution| solution.side());
        checker.start_case(
            side,
            if format.takes_any_solution { Some(answers::to_grid(puzzle)?) } else { None },
        );
        answers.write_solved(puzzle, position, &outcome)?;
        answers.writer.flush()
    })
    .map(drop)
}

/// The first puzzle of a collection, with `.` for a blank, and the bytes up to the end of its
/// last line.
pub(crate) fn parse_first(text: &[u8]) -> Result<([u8; 81], usize)> {
    /// Learns from the reader what it did not use.
    struct Counted<'a>(&'a [u8], usize);

    impl Source for Counted<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            Source::read(&mut &self.0[self.1..], buffer).inspect(|len| self.1 += len)
        }

        fn is_ready(&mut self) -> bool {
            true
        }

        fn is_shared(&self) -> bool {
            true
        }

        fn take_back(&mut self, bytes: &[u8]) -> std::io::Result<()> {
            self.1 -= bytes.len().min(self.1);
            Ok(())
        }
    }

    let mut source = Counted(text, 0);
    let mut reader = Reader::new(&mut source);
    let found = collection::Collection::default().next(&mut reader)?;
    let (cells, _) = found.ok_or_else(|| reader.expected("a puzzle"))?;
    reader.finish_line_end()?;
    reader.give_back()?;
    Ok((cells.map(|cell| if cell == b'0' { b'.' } else { cell }), source.1))
}
