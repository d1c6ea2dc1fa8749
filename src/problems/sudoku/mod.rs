//! Sudoku as text: the judges' formats, and puzzle collections.

mod answer;
mod generate;
mod judges;
mod read;
mod style;
mod validate;

pub(super) use generate::generate;
pub(super) use judges::JUDGES;
pub(super) use validate::validate;

use super::checker::Checker;
use super::{Settings, Task, judge};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Failure, Position, Result, Source};
use crate::sudoku::Grid;
use answer::Answers;
use answer::queue::Queue;
use judges::{COLLECTION, Dialect, PENCIL_MARKS};
use read::{collection, judged, line};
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

/// The judge's dialect or, if none is named, the one that the first line points to.
fn choose_dialect(reader: &mut Reader, settings: &Settings) -> Result<Dialect> {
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
    let read = choose_dialect(reader, settings).and_then(|dialect| {
        queue.borrow_mut().answers.dialect = dialect;
        judged::read(reader, &dialect, &mut |puzzle, position| {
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
    let dialect = choose_dialect(reader, settings)?;
    let is_undecided = || checker.is_undecided();
    (answers.dialect, answers.is_wanted) = (dialect, &is_undecided);
    judged::read(reader, &dialect, &mut |puzzle, position| {
        let outcome = answers.solve(puzzle)?;
        let side = outcome.solution.ok().map(|solution| solution.side());
        checker.start_case(
            side,
            if dialect.takes_any_solution { Some(answer::to_grid(puzzle)?) } else { None },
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
