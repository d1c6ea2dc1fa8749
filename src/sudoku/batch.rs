//! Many 9×9 puzzles at once, on the lanes and on several threads.

use super::board::{ascending, first_in_order};
use super::nine::scheduler::{self, Feed};
use super::nine::{Cells, NineBoard};
use super::options::{Meter, Options, Outcome};
use super::{explain_failure, solve};
use crate::Error;
use std::sync::{Mutex, PoisonError};

/// Fewer puzzles than this leave so many lanes idle that one at a time is faster.
const FEWEST_FOR_LANES: usize = 8;

/// Twice what a call needs, and far less than the default, which counts against memory limits.
pub(crate) const HELPER_STACK: usize = 256 << 10;

/// A puzzle of a batch, and the place for its result.
pub(crate) trait Task {
    fn puzzle(&self) -> &[u8; 81];
    fn finish(self, outcome: &Outcome<[u8; 81]>);
}

impl Task for (&[u8; 81], &mut Outcome<[u8; 81]>) {
    fn puzzle(&self) -> &[u8; 81] {
        self.0
    }

    fn finish(self, outcome: &Outcome<[u8; 81]>) {
        *self.1 = *outcome;
    }
}

/// Runs `work` on the calling thread and on up to `helpers` more, and waits for them all.
pub(crate) type Spawner = fn(helpers: usize, work: &(dyn Fn() + Sync));

pub(crate) fn scoped_threads(helpers: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 0..helpers {
            if std::thread::Builder::new()
                .stack_size(HELPER_STACK)
                .spawn_scoped(scope, work)
                .is_err()
            {
                break;
            }
        }
        work();
    });
}

/// Solves every puzzle like [`solve`], several times faster, into the outcome at its index.
///
/// # Errors
/// [`Error::BadArgument`] if `limit` is 0 or the slices differ in length.
pub fn solve_batch(
    puzzles: &[[u8; 81]],
    limit: u64,
    outcomes: &mut [Outcome<[u8; 81]>],
    options: &Options,
) -> Result<(), Error> {
    solve_slices(puzzles, limit, outcomes, options, scoped_threads)
}

pub(crate) fn solve_slices(
    puzzles: &[[u8; 81]],
    limit: u64,
    outcomes: &mut [Outcome<[u8; 81]>],
    options: &Options,
    spawner: Spawner,
) -> Result<(), Error> {
    if puzzles.len() != outcomes.len() {
        return Err(Error::BadArgument);
    }
    solve_tasks(puzzles.len(), limit, options, spawner, |len| {
        let chunks = puzzles.chunks(len).zip(outcomes.chunks_mut(len));
        chunks.map(|(puzzles, outcomes)| puzzles.iter().zip(outcomes))
    })
}

/// Solves `total` tasks, which `in_chunks` hands out in runs of a given length.
pub(crate) fn solve_tasks<Chunks>(
    total: usize,
    limit: u64,
    options: &Options,
    spawner: Spawner,
    in_chunks: impl FnOnce(usize) -> Chunks,
) -> Result<(), Error>
where
    Chunks: Iterator<Item: Iterator<Item: Task>> + Send,
{
    if limit == 0 {
        return Err(Error::BadArgument);
    }
    let threads = options.threads.min(total / FEWEST_FOR_LANES).max(1);
    // Short chunks keep the threads level when the hard puzzles lie together.
    let chunks = Mutex::new(in_chunks((total / threads / 64).clamp(1, 128)));
    let work = || {
        let next_chunk = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let mut feed = TaskFeed { tasks: std::iter::from_fn(next_chunk).flatten(), limit, options };
        let search_limit = if options.smallest { limit.max(2) } else { limit };
        if total < FEWEST_FOR_LANES || scheduler::run(&mut feed, search_limit).is_err() {
            for task in feed.tasks {
                let outcome = solve(task.puzzle(), limit, options);
                task.finish(&outcome);
            }
        }
    };
    match threads {
        1 => work(),
        _ => spawner(threads - 1, &work),
    }
    Ok(())
}

struct TaskFeed<'o, 'a, I> {
    tasks: I,
    limit: u64,
    options: &'o Options<'a>,
}

impl<'a, I: Iterator<Item: Task>> Feed<'a> for TaskFeed<'_, 'a, I> {
    type Ticket = I::Item;

    #[inline]
    fn start(&mut self, cells: &mut Cells) -> Option<(I::Item, Meter<'a>)> {
        let meter = Meter::new(self.options);
        loop {
            let task = self.tasks.next()?;
            if let Err(error) = meter.check_cancel() {
                task.finish(&Outcome::failed(error));
                continue;
            }
            cells.read_text(task.puzzle());
            return Some((task, meter));
        }
    }

    #[inline]
    fn finish(&mut self, task: I::Item, outcome: &Outcome<[u8; 81]>, meter: &mut Meter<'a>) {
        let solution = match outcome.solution {
            Err(error) => Err(explain_failure(task.puzzle(), error)),
            Ok(_) if self.options.smallest && outcome.count > 1 => {
                let board = NineBoard::from_text(task.puzzle());
                first_in_order(&board, meter, ascending).map(NineBoard::to_text)
            }
            Ok(_) => return task.finish(outcome),
        };
        task.finish(&Outcome { count: outcome.count.min(self.limit), solution });
    }
}
