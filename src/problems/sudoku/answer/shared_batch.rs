//! Defines [`SharedBatch`], a batch of puzzles that can be sent to another thread.
//!
//! The thread that takes the batch prints the answers into a buffer in the batch, and stores its
//! remarks (the future warnings) there too. The main thread, which reads the input, later copies
//! both to the real output.

use super::reporter::Remark;
use super::solver::Solver;
use super::{Answers, Assignment, Batch};
use crate::Error;
use crate::memory::TryGrow;
use crate::pipeline::Work;
use crate::stream::writer::Writer;
use crate::stream::{Failure, Result};

/// After a batch has been delivered, its output buffer is freed if it has more bytes than this.
const MOST_IDLE_OUTPUT: usize = 256 << 10;

/// A puzzle that the main thread must answer itself, because the answer is a list of all solutions
/// or a very large count.
#[derive(Clone, Copy)]
struct LongAnswer {
    /// The puzzle's index in the batch.
    index: usize,
    /// The offset in the batch's `output` at which the puzzle's answer must be inserted.
    offset: usize,
}

#[derive(Default)]
pub(super) struct SharedBatch<'a> {
    pub puzzles: Batch<'a>,
    /// The task and the output format. This is `None` until `prepare` is called.
    assignment: Option<Assignment<'a>>,
    /// The number of puzzles in the input before this batch.
    puzzles_before: u64,
    /// The buffer for the printed answers. Only its first `output_len` bytes are in use.
    output: Vec<u8>,
    output_len: usize,
    remarks: Vec<Remark>,
    long_answers: Vec<LongAnswer>,
    /// The failure that stopped the batch, if any. It is reported after the answers in `output`.
    failure: Option<Failure>,
}

impl<'a> SharedBatch<'a> {
    /// Gives the batch what another thread needs in order to answer it. Call this before sending
    /// it.
    pub fn prepare(&mut self, assignment: &Assignment<'a>, puzzles_before: u64) {
        let own_copy = self.assignment.insert(*assignment);
        own_copy.options.threads = 1;
        self.puzzles_before = puzzles_before;
    }

    /// Passes the batch's answers and remarks to `answers`, which belongs to the main thread, and
    /// empties the batch. Returns the batch's failure if it had one.
    pub fn deliver(&mut self, answers: &mut Answers) -> Result<()> {
        let delivered = self.deliver_in_order(answers);
        self.puzzles.clear();
        self.long_answers.clear();
        if self.output.len() > MOST_IDLE_OUTPUT {
            self.output = Vec::new();
        }
        delivered.and(self.failure.take().map_or(Ok(()), Err))
    }

    /// Copies the stored answers and remarks, and computes each long answer at its place among
    /// them.
    fn deliver_in_order(&mut self, answers: &mut Answers) -> Result<()> {
        let mut remarks = self.remarks.drain(..).peekable();
        let mut delivered = 0;
        let mut deliver_up_to = |answers: &mut Answers, LongAnswer { index, offset }| {
            let puzzles = self.puzzles_before + index as u64;
            while let Some(remark) = remarks.next_if(|remark| remark.puzzle <= puzzles) {
                (answers.on_remark)(remark)?;
            }
            answers.continue_after(puzzles);
            let start = std::mem::replace(&mut delivered, offset);
            answers.printer.append_answers(&self.output[start..offset])
        };
        for &long_answer in &self.long_answers {
            deliver_up_to(answers, long_answer)?;
            self.puzzles.write_long_answer(answers, long_answer.index)?;
        }
        deliver_up_to(answers, LongAnswer { index: self.puzzles.len(), offset: self.output_len })
    }
}

impl Work for SharedBatch<'_> {
    type ThreadState = Solver;

    /// Answers the puzzles into `self.output`. `solver` belongs to the current thread, and is
    /// reused from one batch to the next.
    fn run(&mut self, solver: &mut Solver) {
        let assignment = self.assignment.as_ref().expect("a batch is prepared before it is sent");
        self.puzzles.solve_texts(assignment);

        let keep_remark = &mut |remark| {
            self.remarks.try_reserve(1).map_err(Error::from)?;
            self.remarks.push(remark);
            Ok(())
        };
        let writer = Writer::in_memory(std::mem::take(&mut self.output));
        let mut answers = Answers::new(*assignment, writer, keep_remark);
        answers.printer.prepare_for_appending();
        answers.continue_after(self.puzzles_before);
        std::mem::swap(&mut answers.solver, solver);
        let answered = self.puzzles.answer(&mut answers, &mut |answers, index| {
            answers.count_puzzle();
            let offset = answers.printer.writer.held().len();
            Ok(self.long_answers.try_push(LongAnswer { index, offset })?)
        });
        std::mem::swap(&mut answers.solver, solver);
        self.failure = answered.err();
        self.output_len = answers.printer.writer.held().len();
        self.output = answers.printer.writer.into_memory();
    }
}
