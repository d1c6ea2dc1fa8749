//! Answers every puzzle of an input.

mod batch;
mod printer;
mod queue;
mod reporter;
mod solve;
mod solver;
mod study;

pub(super) use reporter::describe_conflict;

use super::judges::{COLLECTION, Dialect};
use super::read::{Entry, Plan, Puzzle, Record, Verdict};
use super::{GridFormat, RunSettings, Task, search_options};
use crate::Error;
use crate::pipeline::{MOST_THREADS, with_pipeline};
use crate::problems::Common;
use crate::random::Random;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Cause, Position, Result, Sink, Source};
use crate::sudoku::{Grid, Options, Outcome, Rules, Square};
use printer::Printer;
use queue::Queue;
use reporter::Reporter;
use solver::Solver;
use std::cell::RefCell;

pub(crate) fn answer(
    settings: &RunSettings,
    common: Common,
    input: &mut dyn Source,
    output: &mut dyn Sink,
    warnings: &Warnings,
) -> Result<()> {
    let mut answers = Answers::new(settings, common, output, warnings);
    answers.givens = settings.givens.map(study::parse_givens).transpose()?;
    with_pipeline(settings.threads, |pipeline| {
        let queue = RefCell::new(Queue::new(&mut answers, pipeline));
        let flush = || queue.borrow_mut().flush();
        let reader = &mut Reader::new(input, common.cancel).before_waiting(&flush);
        let read = Plan::choose(reader, common, settings).and_then(|plan| {
            queue.borrow_mut().answers.adopt(plan.dialect);
            plan.read(reader, warnings, &mut |record| queue.borrow_mut().push(record))
        });
        let finish = |end: Option<_>| end.map_or(Ok(()), |end| reader.finish(warnings, end));
        let result = flush().and(read).and_then(finish);
        reader.leave(result, warnings).and_then(|()| queue.borrow().answers.reporter.verdict())
    })
}

/// The work on a puzzle that some thread has done already.
#[derive(Clone)]
enum Done {
    Nothing,
    Search(Outcome<Square>),
    Study(std::result::Result<study::Finding, Error>),
}

/// A puzzle that is due an answer.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    puzzle: Puzzle<'a>,
    rules: &'a Rules<'a>,
    position: Position,
}

impl<'a> Question<'a> {
    pub fn new(puzzle: Puzzle<'a>, record: &Record<'a>) -> Self {
        Self { puzzle, rules: record.rules, position: record.position }
    }
}

/// Does a run's task for one puzzle after another.
pub(super) struct Answers<'a, 'w> {
    pub printer: Printer<'a>,
    reporter: Reporter<'a, 'w>,
    settings: &'a RunSettings<'a>,
    options: Options<'a>,
    dialect: Dialect,
    solver: Solver,
    random: Random,
    givens: Option<Grid>,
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
            options: Options {
                threads: settings.threads.min(MOST_THREADS),
                ..search_options(common, settings.budget)
            },
            dialect: COLLECTION,
            solver: Solver::default(),
            random: Random::new(match settings.task {
                Task::Minimize(_, Some(seed)) | Task::Shuffle { seed, .. } => seed,
                _ => 0,
            }),
            givens: None,
            is_wanted: &|| true,
        }
    }

    /// Answers as `dialect` does, which is known only once the input has begun.
    pub fn adopt(&mut self, dialect: Dialect) {
        let by_default = (!self.settings.task.is_search()).then_some(GridFormat::Line);
        self.printer.style = dialect.style.in_format(self.settings.format.or(by_default));
        self.dialect = dialect;
    }

    /// Answers a record that no batch has.
    pub fn answer_record(&mut self, record: &Record) -> Result<()> {
        self.write_around(record.around, |answers| match record.entry {
            Entry::Puzzle(puzzle) => answers.answer(Question::new(puzzle, record), &Done::Nothing),
            Entry::Heading => answers.printer.writer.put(b"\n"),
            Entry::Verdict(verdict) => {
                answers.reporter.count_puzzle();
                answers.write_verdict(verdict)
            }
            Entry::Bad(fault) => {
                answers.reporter.count_puzzle();
                answers.reporter.note_error(fault);
                answers.write_verdict(Verdict::Error)
            }
        })
    }

    /// Puts the line that `answer` writes between the two texts. If it fails, nothing is written.
    #[inline]
    fn write_around(
        &mut self,
        (before, after): (&[u8], &str),
        answer: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if before.is_empty() {
            return answer(self);
        }
        self.printer.open_kept_line(before)?;
        let answered = answer(self);
        self.printer.close_kept_line(answered.is_ok().then_some(after)).and(answered)
    }

    /// Writes a line in the place of an answer.
    fn write_verdict(&mut self, verdict: Verdict) -> Result<()> {
        match self.settings.task {
            Task::Explain(_) => self.printer.start_block(true)?,
            task if task.prints_grids() => self.printer.start_grid()?,
            _ => {}
        }
        self.printer.writer.put_line(verdict.words())
    }

    fn answer(&mut self, question: Question, done: &Done) -> Result<()> {
        let answered = match done {
            Done::Search(outcome) => self.write_solved(question, outcome),
            Done::Study(found) => self.study(question, Some(found)),
            Done::Nothing if self.settings.task.is_search() => {
                let outcome = self.solve(question);
                self.write_solved(question, &outcome)
            }
            Done::Nothing => self.study(question, None),
        };
        match answered {
            Err(spent)
                if self.settings.keep_going && spent.cause == Cause::Solver(Error::BudgetSpent) =>
            {
                self.reporter.note_error(&spent);
                self.write_verdict(Verdict::Error)
            }
            answered => answered,
        }
    }
}
