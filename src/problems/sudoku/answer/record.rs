//! Chooses how each record of the input is answered.
//!
//! A puzzle goes to the method for the run's task. Other records, such as a table's header or a
//! line `no solution` from an earlier run, are printed again. This file also applies `--keep` and
//! `--keep-going`.

use super::reporter::RemarkKind;
use super::{Answers, Question};
use crate::Error;
use crate::collections::{Record, RecordContent, StatusLine};
use crate::problems::sudoku::Task;
use crate::stream::{Cause, Failure, Result};
use crate::sudoku::{Grid, Outcome};

impl Answers<'_, '_> {
    /// Answers one record directly, without putting it in a batch.
    pub fn answer_record(&mut self, record: &Record) -> Result<()> {
        let is_verifying = self.assignment.settings.task == Task::Verify;
        if let (RecordContent::Puzzle(puzzle), false) = (record.entry, is_verifying) {
            let task = self.next_task();
            return self.answer(Question::new(puzzle, record), task);
        }
        self.write_in_record(record.around, |answers| match record.entry {
            RecordContent::Puzzle(puzzle) => {
                let verified = answers.verify(puzzle, record);
                answers.recover_if_keep_going(verified)
            }
            RecordContent::Heading => answers.printer.writer.put(b"\n"),
            RecordContent::StatusLine(verdict) => {
                answers.count_puzzle();
                if is_verifying {
                    answers.remark(record.position, RemarkKind::NotRight)?;
                }
                answers.printer.line(verdict.words())
            }
            RecordContent::Bad(fault) => {
                answers.count_puzzle();
                answers.write_error(fault.try_clone()?)
            }
        })
    }

    /// Returns the task for the next puzzle of the input. For `minimize` with a seed, each call
    /// draws a new seed, so that each puzzle gets its own random order.
    pub(super) fn next_task(&mut self) -> Task {
        match self.assignment.settings.task {
            Task::Minimize(symmetry, Some(_)) => Task::Minimize(symmetry, Some(self.random.bits())),
            task => task,
        }
    }

    /// Answers one puzzle. `task` must be the value that [`next_task`](Self::next_task) returned
    /// for this puzzle.
    pub(super) fn answer(&mut self, question: Question, task: Task) -> Result<()> {
        if !task.is_search() {
            return self.answer_with(question, |answers| answers.study(question, task));
        }
        let outcome = self.solve(question, u64::MAX);
        self.answer_solved(question, &outcome)
    }

    /// Answers a puzzle that has already been solved or counted, with the result `outcome`.
    pub(super) fn answer_solved(
        &mut self,
        question: Question,
        outcome: &Outcome<Grid>,
    ) -> Result<()> {
        self.answer_with(question, |answers| answers.write_solved(question, outcome))
    }

    /// Calls `write` to print the answer, and applies `--keep` and `--keep-going` to it.
    pub(super) fn answer_with(
        &mut self,
        question: Question,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.write_in_record(question.kept, |answers| {
            let written = write(answers);
            answers.recover_if_keep_going(written)
        })
    }

    /// With `--keep-going`, turns a failure that affects only the current record into the answer
    /// `error`. Any other result is returned unchanged.
    fn recover_if_keep_going(&mut self, answered: Result<()>) -> Result<()> {
        let is_of_one_record = |cause| {
            matches!(cause, Cause::Text | Cause::CountTooLarge | Cause::Solver(Error::BudgetSpent))
        };
        let keeps_going = self.assignment.settings.keep_going;
        match answered {
            Err(failure) if keeps_going && is_of_one_record(failure.cause) => {
                self.write_error(failure)
            }
            answered => answered,
        }
    }

    /// Reports `failure`, and prints the line `error` as the record's answer.
    fn write_error(&mut self, failure: Failure) -> Result<()> {
        self.remark(failure.position(), RemarkKind::Error(failure))?;
        self.printer.line(StatusLine::Error.words())
    }
}
