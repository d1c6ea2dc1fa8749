//! Gathers 9×9 puzzles for the batch engine, and answers them in the order of the input.

use super::Answers;
use crate::memory::TryGrow;
use crate::problems::sudoku::read::{Entry, Puzzle, Record};
use crate::stream::Position;
use crate::stream::Result;
use crate::sudoku::{Grid, Outcome, solve_batch};

/// Enough to make up for starting a thread and for the idle lanes at the end of a batch.
const PUZZLES_A_THREAD: usize = 4096;
const MOST_PUZZLES: usize = 1 << 16;

const MOST_KEPT_TEXT: usize = 2 << 20;

/// The stacks of more threads, with the queue, could pass 32 MiB.
const MOST_THREADS: usize = 48;

/// A count that gets this far is done again alone, after the answers before it are printed.
const LARGEST_BATCH_LIMIT: u64 = 1 << 18;

pub(super) struct Queue<'a, 'w> {
    pub answers: Answers<'a, 'w>,
    puzzles: Vec<[u8; 81]>,
    positions: Vec<Position>,
    outcomes: Vec<Outcome<[u8; 81]>>,
    /// For each kept record, where it ends in `kept_text` and what follows its answer.
    kept: Vec<(usize, &'static str)>,
    kept_text: Vec<u8>,
}

impl<'a, 'w> Queue<'a, 'w> {
    pub fn new(answers: Answers<'a, 'w>) -> Self {
        let (puzzles, positions, outcomes, kept, kept_text) = Default::default();
        Self { answers, puzzles, positions, outcomes, kept, kept_text }
    }

    #[inline]
    pub fn push(&mut self, record: &Record) -> Result<()> {
        let settings = self.answers.settings;
        // The lanes guess differently from batch to batch, and a budget must not show it.
        let is_for_batch = settings.task.is_search() && settings.budget.is_none();
        let (Entry::Puzzle(Puzzle::Text(cells)), true) = (record.entry, is_for_batch) else {
            self.answer_waiting()?;
            return self.answers.answer_record(record);
        };
        if settings.keep {
            self.kept_text.try_extend(record.around.0)?;
            self.kept.try_push((self.kept_text.len(), record.around.1))?;
        }
        self.positions.try_push(record.position)?;
        self.puzzles.try_push(*cells)?;
        let is_full = self.puzzles.len()
            >= PUZZLES_A_THREAD.saturating_mul(settings.threads.max(1)).min(MOST_PUZZLES);
        if is_full || self.kept_text.len() > MOST_KEPT_TEXT {
            self.answer_waiting()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        let answered = self.answer_waiting();
        self.answers.printer.writer.flush().and(answered)
    }

    fn answer_waiting(&mut self) -> Result<()> {
        let answered = self.answer_batch();
        self.puzzles.clear();
        self.positions.clear();
        self.kept.clear();
        self.kept_text.clear();
        answered
    }

    fn answer_batch(&mut self) -> Result<()> {
        let (limit, mut options) = self.answers.search();
        options.threads = self.answers.settings.threads.min(MOST_THREADS);
        self.outcomes.grow_to(self.puzzles.len(), Outcome::default())?;
        let outcomes = &mut self.outcomes[..self.puzzles.len()];
        let batch_limit = limit.min(LARGEST_BATCH_LIMIT);
        solve_batch(&self.puzzles, batch_limit, outcomes, &options)?;
        let (mut kept, mut kept_from) = (self.kept.iter(), 0);
        for ((cells, &position), outcome) in
            self.puzzles.iter().zip(&self.positions).zip(&*outcomes)
        {
            let around = kept.next().map_or((&[][..], ""), |&(end, after)| {
                (&self.kept_text[std::mem::replace(&mut kept_from, end)..end], after)
            });
            let is_cut_short = outcome.count == batch_limit && batch_limit < limit;
            if is_cut_short {
                self.answers.printer.writer.flush()?;
            }
            self.answers.write_around(around, |answers| match &outcome.solution {
                Ok(_) if is_cut_short => answers.answer(Puzzle::Text(cells), position),
                Ok(solution) if outcome.count == 1 => answers.write_only_solution(solution),
                solution => {
                    let solution = solution.and_then(|text| Grid::from_text(&text));
                    let outcome = &Outcome { count: outcome.count, solution };
                    answers.write_solved(Puzzle::Text(cells), position, outcome)
                }
            })?;
        }
        Ok(())
    }
}
