//! Defines [`Batch`], a group of consecutive puzzles that one thread answers together.
//!
//! Batches make plain 9×9 puzzles faster even on one thread, because the *batch engine*
//! ([`solve_batch`]) solves many puzzles at once, one in each SIMD lane. It takes each puzzle as a
//! *text* of 81 characters.
//!
//! The *kept text* of a record is the input record itself, which `--keep` prints again beside the
//! answer.

use super::question::KeptText;
use super::{Answers, Assignment, Question};
use crate::collections::{Puzzle, Record, RecordContent};
use crate::memory::TryGrow;
use crate::problems::sudoku::{RunSettings, Task};
use crate::stream::{Position, Result};
use crate::sudoku::{Grid, Options, Outcome, Rules, solve_batch};

/// The number of solutions at which a batch stops counting. A puzzle that reaches it is counted
/// again with all threads, after the answers before it have been printed.
const LARGEST_LIMIT: u64 = 1 << 18;

/// The number of plain 9×9 puzzles in a batch when there is only one thread. Some SIMD lanes are
/// idle at the end of each batch, and a batch of this length makes that cost small.
pub(crate) const SINGLE_THREAD_BATCH_LEN: usize = 4096;

/// A batch is full once it holds more than this many bytes of kept text.
const MOST_KEPT_TEXT: usize = 32 << 10;

/// Returns the 81 characters of the record's puzzle if the batch engine can be used for it, and
/// otherwise `None`.
#[inline]
pub(crate) fn text_for_lanes<'r>(
    record: &Record<'r>,
    settings: &RunSettings,
) -> Option<&'r [u8; 81]> {
    // A budget limits the number of guesses. In the batch engine that number depends on the other
    // puzzles in the batch, so a run with a budget would not give repeatable results.
    let is_for_lanes =
        settings.task.is_search() && settings.budget.is_none() && record.rules.is_classic();
    match record.entry {
        RecordContent::Puzzle(Puzzle::Text(cells)) if is_for_lanes => Some(cells),
        _ => None,
    }
}

/// Converts an outcome of the batch engine, whose solution is 81 characters, to one with a
/// [`Grid`].
pub(crate) fn with_grid(outcome: &Outcome<[u8; 81]>) -> Outcome<Grid> {
    outcome.map(|text| Grid::from_digits(9, text.map(|cell| cell - b'0')))
}

/// A copy of a [`Puzzle`] that does not borrow from the reader.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly all are grids")]
enum OwnedPuzzle {
    Grid(Grid),
    Marks(Vec<u32>),
}

/// A puzzle that cannot be stored as a text of 81 characters, for example because it has another
/// size, other rules or pencil marks.
#[derive(Clone)]
struct OtherPuzzle<'a> {
    puzzle: OwnedPuzzle,
    rules: Rules<'a>,
    task: Task,
}

/// A callback that receives the index of a puzzle with a *long answer*: either a list of all its
/// solutions, or a count that reaches [`LARGEST_LIMIT`].
pub(super) type OnLongAnswer<'a> = dyn FnMut(&mut Answers, usize) -> Result<()> + 'a;

#[derive(Default)]
pub(crate) struct Batch<'a> {
    /// The plain 9×9 puzzles. A batch holds either `texts` or `others`, but never both.
    texts: Vec<[u8; 81]>,
    others: Vec<OtherPuzzle<'a>>,
    /// The batch engine's result for each of the `texts`. This vector is not cleared between
    /// batches, so it may be longer than `texts`.
    outcomes: Vec<Outcome<[u8; 81]>>,
    /// The position of each puzzle in the input.
    positions: Vec<Position>,
    /// For each record, the offset in `kept_text` at which its text ends, and the text to print
    /// after its answer. This is empty without `--keep`.
    kept: Vec<(usize, &'static str)>,
    kept_text: Vec<u8>,
}

impl<'a> Batch<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        self.texts.len() + self.others.len()
    }

    #[inline]
    pub fn has_others(&self) -> bool {
        !self.others.is_empty()
    }

    /// Returns the number of bytes of kept text.
    pub fn kept_len(&self) -> usize {
        self.kept_text.len()
    }

    /// Returns true if the batch holds so much kept text that it should take no more puzzles.
    #[inline]
    pub fn is_full_of_text(&self) -> bool {
        self.kept_text.len() > MOST_KEPT_TEXT
    }

    /// Stores the record's position, and also its kept text if `keeps` is true. Call this before
    /// each `push_text` or `push_other`.
    #[inline]
    pub fn note(&mut self, record: &Record, keeps: bool) -> Result<()> {
        if keeps {
            self.kept_text.try_extend(record.around.0)?;
            self.kept.try_push((self.kept_text.len(), record.around.1))?;
        }
        Ok(self.positions.try_push(record.position)?)
    }

    #[inline]
    pub fn push_text(&mut self, cells: &[u8; 81]) -> Result<()> {
        self.outcomes.grow_to(self.texts.len() + 1, Outcome::default())?;
        Ok(self.texts.try_push(*cells)?)
    }

    pub fn push_other(&mut self, puzzle: Puzzle, rules: Rules<'a>, task: Task) -> Result<()> {
        let puzzle = match puzzle {
            Puzzle::Marks(masks) => {
                let mut owned = Vec::new();
                owned.try_extend(masks)?;
                OwnedPuzzle::Marks(owned)
            }
            puzzle => OwnedPuzzle::Grid(puzzle.to_grid()?),
        };
        Ok(self.others.try_push(OtherPuzzle { puzzle, rules, task })?)
    }

    /// Empties the batch. Its buffers stay allocated for reuse, except that the buffer of kept text
    /// is freed if a long record has made it very large.
    pub fn clear(&mut self) {
        self.texts.clear();
        self.others.clear();
        self.positions.clear();
        self.kept.clear();
        self.kept_text.clear();
        if self.kept_text.capacity() > 4 * MOST_KEPT_TEXT {
            self.kept_text = Vec::new();
        }
    }

    #[inline]
    fn kept(&self, index: usize) -> KeptText<'_> {
        let Some(&(end, after)) = self.kept.get(index) else { return (&[], "") };
        let start = index.checked_sub(1).map_or(0, |before| self.kept[before].0);
        (&self.kept_text[start..end], after)
    }

    #[inline]
    fn question(&self, index: usize) -> Question<'_> {
        let (puzzle, rules) = match self.others.get(index) {
            None => (Puzzle::Text(&self.texts[index]), &Rules::CLASSIC),
            Some(other) => match &other.puzzle {
                OwnedPuzzle::Grid(grid) => (Puzzle::Grid(grid), &other.rules),
                OwnedPuzzle::Marks(masks) => (Puzzle::Marks(masks), &other.rules),
            },
        };
        Question { puzzle, rules, position: self.positions[index], kept: self.kept(index) }
    }

    /// Runs the batch engine on the plain 9×9 puzzles. Does nothing unless the task is to solve or
    /// to count.
    pub fn solve_texts(&mut self, assignment: &Assignment) {
        if !assignment.settings.task.is_search() {
            return;
        }
        let (limit, options) = assignment.search();
        let limit = limit.min(LARGEST_LIMIT);
        let options = &Options { threads: 1, ..options };
        let outcomes = &mut self.outcomes[..self.texts.len()];
        if let Err(error) = solve_batch(&self.texts, limit, outcomes, options) {
            outcomes.fill(Outcome::failed(error));
        }
    }

    /// Returns each plain 9×9 puzzle with its outcome. Call [`solve_texts`](Self::solve_texts)
    /// first.
    #[inline]
    pub fn solved_texts(&self) -> impl Iterator<Item = (Question<'_>, &Outcome<[u8; 81]>)> {
        (0..self.texts.len()).map(|index| self.question(index)).zip(&self.outcomes)
    }

    /// Prints the answer to each puzzle in order. Call [`solve_texts`](Self::solve_texts) first.
    ///
    /// A puzzle with a long answer is passed to `on_long_answer` instead. This may be a helper
    /// thread, and only the main thread may print an unlimited amount of text or use more threads.
    pub(super) fn answer(
        &self,
        answers: &mut Answers,
        on_long_answer: &mut OnLongAnswer,
    ) -> Result<()> {
        let mut answer_solved = |answers: &mut Answers, index, outcome: &Outcome<Grid>| {
            let is_cut =
                outcome.count == LARGEST_LIMIT && answers.assignment.search().0 > LARGEST_LIMIT;
            match is_cut || answers.is_listing(outcome) {
                true => on_long_answer(answers, index),
                false => answers.answer_solved(self.question(index), outcome),
            }
        };
        for (index, other) in self.others.iter().enumerate() {
            if other.task.is_search() {
                let outcome = answers.solve(self.question(index), LARGEST_LIMIT);
                answer_solved(answers, index, &outcome)?;
            } else {
                answers.answer(self.question(index), other.task)?;
            }
        }
        let task = answers.assignment.settings.task;
        if !task.is_search() {
            return (0..self.texts.len())
                .try_for_each(|index| answers.answer(self.question(index), task));
        }
        for (index, outcome) in self.outcomes[..self.texts.len()].iter().enumerate() {
            match &outcome.solution {
                Ok(solution)
                    if outcome.count < LARGEST_LIMIT && answers.is_brief(outcome.count) =>
                {
                    answers.write_in_record(self.kept(index), |answers| {
                        answers.write_briefly(outcome.count, solution, self.positions[index])
                    })?;
                }
                _ => answer_solved(answers, index, &with_grid(outcome))?,
            }
        }
        Ok(())
    }

    /// Lists or counts all the solutions of the puzzle at `index`. Call this only on the main
    /// thread, with the `answers` that print to the real output.
    pub(super) fn write_long_answer(&self, answers: &mut Answers, index: usize) -> Result<()> {
        let question = self.question(index);
        if answers.assignment.settings.task != Task::Count {
            return answers.answer_with(question, |answers| answers.write_every_solution(question));
        }
        answers.printer.writer.flush()?;
        answers.answer(question, Task::Count)
    }
}
