//! Gathers 9×9 puzzles for the batch engine, and answers them in the order of the input.

use super::Answers;
use crate::memory::TryGrow;
use crate::problems::sudoku::read::Puzzle;
use crate::stream::Position;
use crate::stream::Result;
use crate::sudoku::{Grid, Outcome, solve_batch};

/// Enough to make up for starting a thread and for the idle lanes at the end of a batch.
const PUZZLES_A_THREAD: usize = 4096;
const MOST_PUZZLES: usize = 1 << 16;

/// The stacks of more threads, with the queue, could pass 32 MiB.
const MOST_THREADS: usize = 48;

/// A count that gets this far is done again alone, after the answers before it are printed.
const LARGEST_BATCH_LIMIT: u64 = 1 << 18;

pub(super) struct Queue<'a, 'w> {
    pub answers: Answers<'a, 'w>,
    puzzles: Vec<[u8; 81]>,
    positions: Vec<Position>,
    outcomes: Vec<Outcome<[u8; 81]>>,
}

impl<'a, 'w> Queue<'a, 'w> {
    pub fn new(answers: Answers<'a, 'w>) -> Self {
        Self { answers, puzzles: Vec::new(), positions: Vec::new(), outcomes: Vec::new() }
    }

    pub fn push(&mut self, puzzle: Puzzle, position: Position) -> Result<()> {
        let settings = self.answers.settings;
        let (Puzzle::Text(cells), true) = (puzzle, settings.task.is_search()) else {
            self.answer_waiting()?;
            return self.answers.answer(puzzle, position);
        };
        self.positions.try_push(position)?;
        self.puzzles.try_push(*cells)?;
        if self.puzzles.len()
            >= PUZZLES_A_THREAD.saturating_mul(settings.threads.max(1)).min(MOST_PUZZLES)
        {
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
        answered
    }

    fn answer_batch(&mut self) -> Result<()> {
        let (limit, mut options) = self.answers.search();
        options.threads = self.answers.settings.threads.min(MOST_THREADS);
        // The lanes guess differently from batch to batch, and the output must not show it.
        if options.budget.is_some() {
            let mut waiting = self.puzzles.iter().zip(&self.positions);
            return waiting.try_for_each(|(cells, &position)| {
                self.answers.answer(Puzzle::Text(cells), position)
            });
        }
        self.outcomes.grow_to(self.puzzles.len(), Outcome::default())?;
        let outcomes = &mut self.outcomes[..self.puzzles.len()];
        let batch_limit = limit.min(LARGEST_BATCH_LIMIT);
        solve_batch(&self.puzzles, batch_limit, outcomes, &options)?;
        for ((cells, &position), outcome) in
            self.puzzles.iter().zip(&self.positions).zip(&*outcomes)
        {
            match &outcome.solution {
                Ok(_) if outcome.count == batch_limit && batch_limit < limit => {
                    self.answers.printer.writer.flush()?;
                    self.answers.answer(Puzzle::Text(cells), position)?;
                }
                Ok(solution) if outcome.count == 1 => self.answers.write_only_solution(solution)?,
                solution => {
                    let solution = solution.and_then(|text| Grid::from_text(&text));
                    self.answers.write_solved(
                        Puzzle::Text(cells),
                        position,
                        &Outcome { count: outcome.count, solution },
                    )?;
                }
            }
        }
        Ok(())
    }
}
