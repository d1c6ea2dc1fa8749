//! Answers every puzzle of an input.

mod printer;
mod queue;
mod reporter;
mod solve;
mod study;

pub(super) use reporter::describe_conflict;

use super::judges::{COLLECTION, Dialect};
use super::read::{self, Puzzle};
use super::{GridFormat, RunSettings, search_options};
use crate::problems::Common;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Position, Result, Sink, Source};
use crate::sudoku::Options;
use printer::Printer;
use queue::Queue;
use reporter::Reporter;
use std::cell::RefCell;

pub(crate) fn answer(
    settings: &RunSettings,
    common: Common,
    input: &mut dyn Source,
    output: &mut dyn Sink,
    warnings: &Warnings,
) -> Result<()> {
    let queue = RefCell::new(Queue::new(Answers::new(settings, common, output, warnings)));
    let flush = || queue.borrow_mut().flush();
    let reader = &mut Reader::new(input, common.cancel).before_waiting(&flush);
    let read = read::choose_dialect(reader, common, settings).and_then(|dialect| {
        queue.borrow_mut().answers.adopt(dialect);
        read::read(reader, &dialect, &mut |puzzle, position| {
            queue.borrow_mut().push(puzzle, position)
        })
    });
    let result =
        flush().and(read).and_then(|end| end.map_or(Ok(()), |end| reader.finish(warnings, end)));
    result.and(reader.give_back())
}

/// Does a run's task for one puzzle after another.
pub(super) struct Answers<'a, 'w> {
    pub printer: Printer<'a>,
    reporter: Reporter<'a, 'w>,
    settings: &'a RunSettings<'a>,
    options: Options<'a>,
    dialect: Dialect,
    /// Says whether to go on listing one puzzle's solutions.
    pub is_wanted: &'a dyn Fn() -> bool,
}

impl<'a, 'w> Answers<'a, 'w> {
    pub fn new(
        settings: &'a RunSettings<'a>,
        common: Common<'a>,
        output: &'a mut dyn Sink,
        warnings: &'a Warnings<'w>,
    ) -> Self {
        Self {
            printer: Printer::new(Writer::new(output, common.cancel), COLLECTION.style),
            reporter: Reporter::new(warnings, settings.progress),
            settings,
            options: search_options(common, settings.budget),
            dialect: COLLECTION,
            is_wanted: &|| true,
        }
    }

    /// Answers as `dialect` does, which is known only once the input has begun.
    pub fn adopt(&mut self, dialect: Dialect) {
        let by_default = (!self.settings.task.is_search()).then_some(GridFormat::Line);
        self.printer.style = dialect.style.in_format(self.settings.format.or(by_default));
        self.dialect = dialect;
    }

    fn answer(&mut self, puzzle: Puzzle, position: Position) -> Result<()> {
        if self.settings.task.is_search() {
            let outcome = self.solve(puzzle)?;
            self.write_solved(puzzle, position, &outcome)
        } else {
            self.study(&puzzle.to_grid()?, position)
        }
    }
}
