//! Solves many plain 9×9 puzzles in one call.
//!
//! [`scheduler`] solves up to 32 puzzles at once, one in each lane of a SIMD vector. This module
//! feeds it the puzzles, shares them among threads, and completes the results that need more work:
//! very large counts, smallest solutions, and the reason why a puzzle has no solution.

use super::classic::{Puzzle, Solution};
use super::nine::scheduler::{self, Feed};
use super::nine::{WaitingBoard, limit_for_lanes};
use super::options::{Meter, Options, Outcome};
use super::solve::solve;
use crate::{Error, os};
use std::sync::Mutex;

/// A batch with fewer puzzles than this is solved one puzzle at a time. It would leave so many
/// vector lanes idle that solving the puzzles together would be slower.
const FEWEST_FOR_LANES: usize = 8;

/// One puzzle of a batch, together with the place where its result is stored.
pub(crate) trait BatchEntry {
    fn puzzle(&self) -> &[u8; 81];
    fn finish(self, outcome: &Outcome<[u8; 81]>);
}

impl BatchEntry for (&[u8; 81], &mut Outcome<[u8; 81]>) {
    fn puzzle(&self) -> &[u8; 81] {
        self.0
    }

    fn finish(self, outcome: &Outcome<[u8; 81]>) {
        *self.1 = *outcome;
    }
}

/// Solves every puzzle as [`solve`] does, but several times faster. The result for `puzzles[i]` is
/// written to `outcomes[i]`.
///
/// # Errors
/// Returns [`Error::BadArgument`] if `limit` is 0 or the slices differ in length.
pub fn solve_batch(
    puzzles: &[[u8; 81]],
    limit: u64,
    outcomes: &mut [Outcome<[u8; 81]>],
    options: &Options,
) -> Result<(), Error> {
    if puzzles.len() != outcomes.len() {
        return Err(Error::BadArgument);
    }
    solve_entries(puzzles.len(), limit, options, |len| {
        let chunks = puzzles.chunks(len).zip(outcomes.chunks_mut(len));
        chunks.map(|(puzzles, outcomes)| puzzles.iter().zip(outcomes))
    })
}

/// Solves a batch of `total` entries. `in_chunks(len)` must return those entries in chunks of
/// `len`. Each thread takes one chunk at a time.
pub(crate) fn solve_entries<Chunks>(
    total: usize,
    limit: u64,
    options: &Options,
    in_chunks: impl FnOnce(usize) -> Chunks,
) -> Result<(), Error>
where
    Chunks: Iterator<Item: Iterator<Item: BatchEntry>> + Send,
{
    if limit == 0 {
        return Err(Error::BadArgument);
    }
    let threads = options.threads.min(total / FEWEST_FOR_LANES).max(1);
    // Short chunks share the work evenly among the threads, even if the hard puzzles are next to
    // each other.
    let chunks = Mutex::new(in_chunks((total / threads / 64).clamp(1, 128)));
    // A single puzzle's count may use several threads only if the batch itself runs on one.
    let options = &Options { threads: if threads == 1 { options.threads } else { 1 }, ..*options };
    let work = || {
        let next_chunk = || os::lock(&chunks).next();
        let mut feed =
            EntryFeed { entries: std::iter::from_fn(next_chunk).flatten(), limit, options };
        let search_limit = if options.smallest { limit.max(2) } else { limit };
        let search_limit = limit_for_lanes(search_limit);
        // An adaptive search changes its strategy according to the other puzzles. With a budget
        // that is turned off, so that other puzzles cannot make this one spend more guesses.
        let may_adapt = options.budget.is_none();
        if total < FEWEST_FOR_LANES
            || scheduler::run(&mut feed, search_limit, may_adapt, None).is_err()
        {
            for entry in feed.entries {
                let outcome = solve(entry.puzzle(), limit, options);
                entry.finish(&outcome);
            }
        }
    };
    match threads {
        1 => work(),
        _ => os::with_helpers(threads - 1, &work),
    }
    Ok(())
}

/// Passes the entries of a batch to the scheduler, and stores their results.
struct EntryFeed<'o, 'a, I> {
    entries: I,
    limit: u64,
    options: &'o Options<'a>,
}

impl<'a, I: Iterator<Item: BatchEntry>> Feed<'a> for EntryFeed<'_, 'a, I> {
    type Ticket = I::Item;

    #[inline]
    fn start(&mut self, cells: &mut WaitingBoard) -> Option<(I::Item, Meter<'a>)> {
        let meter = Meter::new(self.options);
        loop {
            let entry = self.entries.next()?;
            if let Err(error) = meter.check_cancel() {
                entry.finish(&Outcome::failed(error));
                continue;
            }
            cells.read_text(entry.puzzle());
            return Some((entry, meter));
        }
    }

    #[inline]
    fn finish(&mut self, entry: I::Item, outcome: &Outcome<[u8; 81]>, meter: &mut Meter<'a>) {
        let counted;
        let mut outcome = outcome;
        if outcome.count < self.limit && outcome.count == limit_for_lanes(self.limit) {
            counted = Puzzle::of_text(entry.puzzle()).0.count_many(*outcome, self.limit, meter);
            outcome = &counted;
        }
        let solution = match outcome.solution {
            Err(error) => Err(Puzzle::of_text(entry.puzzle()).explain_failure(error)),
            Ok(_) if self.options.smallest && outcome.count > 1 => {
                let smallest = Puzzle::of_text(entry.puzzle()).0.smallest(meter);
                smallest.map(|board| Solution::of(&board).to_text())
            }
            Ok(_) => return entry.finish(outcome),
        };
        entry.finish(&Outcome { count: outcome.count.min(self.limit), solution });
    }
}
