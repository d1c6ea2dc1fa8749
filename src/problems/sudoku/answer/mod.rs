//! Answers every puzzle of an input.
//!
//! [`Answers`] runs the chosen task (solve, count, rate and so on) on one puzzle after another, and
//! prints the results. The calling thread has an `Answers` that prints to the real output.
//!
//! The [`Queue`] collects the puzzles into [`Batch`]es. A helper thread that takes a batch makes
//! its own `Answers`, which prints into a buffer in that batch. The queue then copies these buffers
//! to the output, in the order of the input.

mod answers;
mod assignment;
mod batch;
mod printer;
mod question;
mod queue;
mod record;
mod reporter;
mod shared_batch;
mod solve;
mod solver;
mod study;
mod verify;

pub(super) use answers::Answers;
pub(super) use assignment::Assignment;
pub(super) use batch::{Batch, SINGLE_THREAD_BATCH_LEN, text_for_lanes, with_grid};
pub(super) use printer::Printer;
pub(super) use question::Question;
pub(super) use reporter::{Remark, describe_conflict};

use super::Task;
use super::problem::Sudoku;
use super::read::Plan;
use super::verify::AnswerPlace;
use crate::kit::Run;
use crate::pipeline::with_pipeline;
use crate::stream::Result;
use crate::stream::reader::Reader;
use crate::stream::writer::Writer;
use queue::Queue;
use reporter::Reporter;
use std::cell::RefCell;

impl Sudoku<'_> {
    /// Reads the whole input, and prints the answer to each puzzle.
    pub(super) fn answer_puzzles(
        &self,
        Run { input, output, warnings, cancel }: Run,
    ) -> Result<()> {
        let settings = &self.settings.run;
        let mut reporter = Reporter::new(warnings);
        let report = &mut |remark| {
            reporter.report(remark);
            Ok(())
        };
        let assignment = Assignment::new(settings, cancel);
        let answers = &mut Answers::new(assignment, Writer::new(output, cancel), report);
        answers.progress = settings.progress;
        let records = with_pipeline(settings.threads, |pipeline| {
            let queue = RefCell::new(Queue::new(answers, pipeline));
            // Print all pending answers before the reader waits for more input.
            let flush = || queue.borrow_mut().flush();
            let reader = &mut Reader::new(input, cancel).before_waiting(&flush);
            let read = Plan::choose(reader, self.chosen_judge(), settings).and_then(|plan| {
                queue.borrow_mut().answers.follow(&plan)?;
                if let (Task::Verify, Some(collection)) = (settings.task, plan.collection()) {
                    let place = AnswerPlace::choose(collection, reader, settings.answer_column)?;
                    queue.borrow_mut().answers.answer_place = place;
                }
                let end =
                    plan.read(reader, warnings, &mut |record| queue.borrow_mut().push(record))?;
                // Print the answers before any warning or error about the text after the last
                // puzzle.
                flush()?;
                end.map_or(Ok(()), |end| plan.finish(reader, warnings, end))
            });
            let result = flush().and(read);
            reader.leave(result, warnings).map(|()| queue.borrow().answers.printer.case)
        })?;
        reporter.final_result(records)
    }
}
