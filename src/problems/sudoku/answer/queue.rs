//! Collects puzzles into batches, sends the batches to the threads of a [`Pipeline`], and prints
//! their answers in the order of the input.
//!
//! A batch holds either plain 9×9 puzzles, each stored as a *text* of 81 characters, or *other*
//! puzzles, each stored with its rules. The constants below give the minimum and the maximum number
//! of puzzles in each kind of batch.

use super::Answers;
use super::batch::{SINGLE_THREAD_BATCH_LEN, text_for_lanes};
use super::shared_batch::SharedBatch;
use crate::collections::{Puzzle, Record, RecordContent};
use crate::pipeline::Pipeline;
use crate::problems::sudoku::Task;
use crate::stream::Result;

/// The batch lengths for solving or counting plain 9×9 puzzles on several threads. Short batches
/// let the threads finish at about the same time.
const SEARCH_BATCH_LENS: [usize; 2] = [16, 512];

/// The batch lengths for plain 9×9 puzzles in a task that takes them one by one, such as `rate`.
const STUDY_BATCH_LENS: [usize; 2] = [4, 128];

/// The batch lengths for small puzzles that are stored with their rules. These batches are short,
/// because each such puzzle takes over 1 KiB of memory.
const OTHER_BATCH_LENS: [usize; 2] = [4, 32];

/// The batch lengths for `explain`. These batches are short, because the text of each puzzle's
/// steps takes several KiB.
const EXPLAIN_BATCH_LENS: [usize; 2] = [2, 8];

/// The most bytes of input records, saved for `--keep`, that may wait in the pipeline.
const MOST_KEPT_TEXT: usize = 2 << 20;

/// The puzzles that have been read but whose answers have not been printed yet.
pub(super) struct Queue<'a, 'w, 'p> {
    /// The state of the calling thread, which prints to the real output.
    pub answers: &'p mut Answers<'a, 'w>,
    pipeline: Pipeline<'p, SharedBatch<'a>>,
    /// The batch that is being filled.
    batch: SharedBatch<'a>,
    /// The number of puzzles at which a batch for the SIMD 9×9 solver is sent.
    texts_wanted: usize,
    /// The number of puzzles sent since the pipeline was last emptied. It is emptied, for example,
    /// whenever the reader has to wait for input.
    current_burst: usize,
    /// The value that `current_burst` had when the pipeline was last emptied.
    previous_burst: usize,
    /// The number of puzzles in the pipeline.
    puzzles_sent: u64,
    /// The bytes of input records, saved for `--keep`, that are in the pipeline.
    kept_len: usize,
}

impl<'a, 'w, 'p> Queue<'a, 'w, 'p> {
    pub fn new(answers: &'p mut Answers<'a, 'w>, pipeline: Pipeline<'p, SharedBatch<'a>>) -> Self {
        let texts_wanted =
            if pipeline.threads() == 1 { SINGLE_THREAD_BATCH_LEN } else { SEARCH_BATCH_LENS[0] };
        let batch = SharedBatch::default();
        Self {
            answers,
            pipeline,
            batch,
            texts_wanted,
            current_burst: 0,
            previous_burst: 0,
            puzzles_sent: 0,
            kept_len: 0,
        }
    }

    /// Adds the next record of the input. Its answer may not be printed until a later call.
    #[inline]
    pub fn push(&mut self, record: &Record) -> Result<()> {
        let settings = self.answers.assignment.settings;
        let Some(cells) = text_for_lanes(record, settings) else { return self.push_other(record) };
        if self.batch.puzzles.has_others() {
            self.send()?;
        }
        self.batch.puzzles.note(record, settings.keep)?;
        self.batch.puzzles.push_text(cells)?;
        self.send_if(self.batch.puzzles.len() >= self.texts_wanted)
    }

    /// Adds a record that the SIMD 9×9 solver cannot take. If threads would not help, the record is
    /// answered at once, after all the records before it.
    #[inline(never)]
    fn push_other(&mut self, record: &Record) -> Result<()> {
        let settings = self.answers.assignment.settings;
        let is_shared = self.pipeline.threads() > 1 && settings.task.gains_by_threads();
        let (RecordContent::Puzzle(puzzle), true) = (record.entry, is_shared) else {
            self.answer_all()?;
            return self.answers.answer_record(record);
        };
        // A plain 9×9 puzzle is stored as its 81 characters, which avoids copying its rules. That
        // is not possible if each puzzle has its own seed, because the seed must be stored too.
        let task = self.answers.next_task();
        let may_be_text = !task.is_search() && !matches!(task, Task::Minimize(_, Some(_)));
        let text = match puzzle {
            Puzzle::Text(cells) if may_be_text && record.rules.is_classic() => Some(cells),
            _ => None,
        };
        // A batch cannot mix texts and other puzzles, so send it if it holds the wrong kind.
        if self.batch.puzzles.has_others() == text.is_some() {
            self.send()?;
        }
        self.batch.puzzles.note(record, settings.keep)?;
        match text {
            Some(cells) => self.batch.puzzles.push_text(cells)?,
            None => {
                let rules = record.rules.with_sound_units(settings.reading.variant.extra_units);
                self.batch.puzzles.push_other(puzzle, rules, task)?;
            }
        }
        let may_take_seconds = record.rules.side() > 12 || matches!(puzzle, Puzzle::Marks(_));
        let wanted = self.batch_len(match task {
            Task::Explain(_) => EXPLAIN_BATCH_LENS,
            _ if text.is_some() => STUDY_BATCH_LENS,
            _ => OTHER_BATCH_LENS,
        });
        self.send_if(may_take_seconds || self.batch.puzzles.len() >= wanted)
    }

    /// Returns the number of puzzles to put in the next batch, from `least` to `most`. Batches get
    /// longer as more puzzles arrive without a pause.
    fn batch_len(&self, [least, most]: [usize; 2]) -> usize {
        self.pipeline.share_of(self.current_burst.max(self.previous_burst)).clamp(least, most)
    }

    /// Sends the current batch if `is_full` is true, or if it holds too much text for `--keep`.
    #[inline]
    fn send_if(&mut self, is_full: bool) -> Result<()> {
        if is_full || self.batch.puzzles.is_full_of_text() { self.send() } else { Ok(()) }
    }

    /// Sends the current batch to the pipeline, and then prints the answers of earlier batches
    /// until the pipeline has room again. With only one thread, it answers the batch at once.
    #[inline(never)]
    fn send(&mut self) -> Result<()> {
        if self.batch.puzzles.len() == 0 {
            return Ok(());
        }
        if self.pipeline.threads() == 1 {
            return self.answer_here();
        }
        let mut batch = std::mem::take(&mut self.batch);
        let is_for_lanes =
            self.answers.assignment.settings.task.is_search() && !batch.puzzles.has_others();
        let batches_per_helper = if is_for_lanes { 8 } else { 64 };
        batch.prepare(&self.answers.assignment, self.answers.printer.case + self.puzzles_sent);
        self.current_burst = self.current_burst.saturating_add(batch.puzzles.len());
        self.puzzles_sent += batch.puzzles.len() as u64;
        self.kept_len += batch.puzzles.kept_len();
        self.texts_wanted = self.batch_len(SEARCH_BATCH_LENS);
        self.pipeline.push(batch)?;
        while (self.pipeline.is_full(batches_per_helper) || self.kept_len > MOST_KEPT_TEXT)
            && self.answer_oldest()?
        {}
        Ok(())
    }

    /// Answers `self.batch` on the calling thread, and prints the answers directly to the output.
    fn answer_here(&mut self) -> Result<()> {
        let batch = &mut self.batch.puzzles;
        batch.solve_texts(&self.answers.assignment);
        let answered = batch
            .answer(self.answers, &mut |answers, index| batch.write_long_answer(answers, index));
        batch.clear();
        answered
    }

    /// Prints the answers of the oldest batch, or returns false if no batch is waiting.
    /// `self.batch` is empty here, so the finished batch takes its place and its buffers are used
    /// again.
    fn answer_oldest(&mut self) -> Result<bool> {
        let Some(batch) = self.pipeline.pop() else { return Ok(false) };
        self.batch = batch;
        self.puzzles_sent -= self.batch.puzzles.len() as u64;
        self.kept_len -= self.batch.puzzles.kept_len();
        let written = self.batch.deliver(self.answers);
        written.inspect_err(|_| self.pipeline.clear()).map(|()| true)
    }

    /// Answers every puzzle that has been pushed, which leaves the pipeline empty.
    fn answer_all(&mut self) -> Result<()> {
        self.send()?;
        while self.answer_oldest()? {}
        if self.current_burst > 0 {
            self.previous_burst = self.current_burst;
            self.current_burst = 0;
        }
        Ok(())
    }

    /// Answers every puzzle that has been pushed, and flushes the output.
    pub fn flush(&mut self) -> Result<()> {
        let answered = self.answer_all();
        self.answers.printer.writer.flush().and(answered)
    }
}
