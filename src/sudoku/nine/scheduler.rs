//! Runs the searches of many 9×9 boards at once, one in each of 32 vector lanes.
//!
//! [`super::lanes`] applies the deductions to all lanes together, in steps called rounds. Between
//! rounds, this module records solutions, guesses and backtracks for each lane.
//!
//! Each lane searches depth first on a stack of its own. A lane that has no work left takes the
//! next puzzle. When there are no more puzzles, it steals the oldest untried branch of another
//! lane.

use super::lanes::{FIRST_HALF, RoundBuffers, RoundPlan};
use super::rules::cell_of_key;
use super::stall::StallCounter;
use super::vector_buffer::LANES;
use super::waiting::{Marks, WaitingBoard};
use crate::Error;
use crate::memory::try_box;
use crate::simd::*;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::sets::{lowest, narrowest_open_cell};

/// The most boards on a lane's stack: the current board, and up to two untried branches for each of
/// the 81 cells that a guess can decide.
const MAX_DEPTH: usize = 2 * 81 + 1;

/// The bound, in both directions, of the guess balance. The balance gains 1 for each lane that
/// needs a guess and loses 2 for each contradiction. It therefore rises while fewer than half of
/// the guesses fail, which is typical of puzzles with many solutions.
///
/// While the balance is positive, the search is *optimistic*: rounds are shorter, and each lane
/// guesses after every round and in two cells at once. The balance starts at its minimum, so that
/// the first guesses in hard puzzles, which come before any contradiction, cannot make it positive.
const MAX_GUESS_BALANCE: i32 = 256;

/// The search is optimistic only if it wants at most this many solutions of each puzzle. Optimistic
/// guesses reach a solution sooner, but they split the rest of the search less evenly.
const LARGEST_OPTIMISTIC_LIMIT: u64 = 8;

/// If more lanes than this made progress without a guess, the next round gets one more sweep (pass
/// over the boxes). That is common in puzzles with few givens.
const MANY_LANES: u32 = LANES as u32 / 3;

/// The source of the scheduler's puzzles, which also receives their results.
pub(in crate::sudoku) trait Feed<'a> {
    /// A value that identifies a puzzle. `start` returns it, and `finish` gets it back.
    type Ticket;

    /// Writes the next puzzle to `board`, and returns its ticket and its budget of guesses. Returns
    /// `None` if there are no more puzzles.
    fn start(&mut self, board: &mut WaitingBoard) -> Option<(Self::Ticket, Meter<'a>)>;

    /// Receives the result of a puzzle, and what is left of its budget. Puzzles can finish in any
    /// order.
    fn finish(&mut self, ticket: Self::Ticket, outcome: &Outcome<[u8; 81]>, meter: &mut Meter<'a>);
}

/// The state of one puzzle that is being solved, also called a job.
struct PuzzleInProgress<'a, T> {
    /// The puzzle's ticket and budget, or `None` if this entry is unused.
    owner: Option<(T, Meter<'a>)>,
    outcome: Outcome<[u8; 81]>,
    /// The mask of the lanes that are working on this puzzle.
    lanes: u32,
}

struct Scheduler<'a, 'f, F: Feed<'a>> {
    feed: &'f mut F,
    limit: u64,
    marks: Option<&'f Marks>,
    /// The stacks of all lanes, interleaved: the board of `lane` at depth `d` has the index
    /// `d * LANES + lane`.
    pool: Vec<WaitingBoard>,
    /// For each lane, the index in `pool` of its current board.
    top: [usize; LANES],
    /// For each lane, the index in `pool` of its oldest untried branch. This equals `top` if the
    /// lane has no untried branch.
    bottom: [usize; LANES],
    /// For each lane, the number of guesses since it last found a solution.
    stall_counters: [StallCounter; LANES],
    /// For each lane, the index of its puzzle in `jobs`.
    job_of: [usize; LANES],
    jobs: [PuzzleInProgress<'a, F::Ticket>; LANES],
    idle_lanes: u32,
    /// The mask of the lanes whose puzzle has needed a guess.
    guessing_lanes: u32,
    /// The mask of the unused entries of `jobs`.
    free_jobs: u32,
}

/// Solves every puzzle from `feed`, and counts up to `limit` solutions of each. The pencil marks in
/// `marks` apply to every puzzle.
///
/// If `may_adapt` is true, the strategy follows how the search has gone so far. The number of
/// guesses that one puzzle takes then depends on the other puzzles.
///
/// # Errors
/// Returns [`Error::NoMemory`] if the working memory cannot be allocated. In that case no puzzle
/// has been taken from `feed`.
pub(in crate::sudoku) fn run<'a, F: Feed<'a>>(
    feed: &mut F,
    limit: u64,
    may_adapt: bool,
    marks: Option<&Marks>,
) -> Result<(), Error> {
    let mut pool = Vec::new();
    pool.try_reserve_exact(MAX_DEPTH * LANES)?;
    pool.resize(LANES, WaitingBoard::EMPTY);
    let [buffers] = &mut *try_box(RoundBuffers::EMPTY).ok_or(Error::NoMemory)?;
    let mut scheduler = Scheduler {
        feed,
        limit,
        marks,
        pool,
        top: std::array::from_fn(|lane| lane),
        bottom: [0; LANES],
        stall_counters: [StallCounter::default(); LANES],
        job_of: [0; LANES],
        jobs: std::array::from_fn(|_| PuzzleInProgress {
            owner: None,
            outcome: Outcome::default(),
            lanes: 0,
        }),
        idle_lanes: u32::MAX,
        guessing_lanes: 0,
        free_jobs: u32::MAX,
    };
    let mut guess_balance = -MAX_GUESS_BALANCE;
    let mut deducing = 0;
    dispatch!(simd => while scheduler.fill_idle_lanes() {
        let is_optimistic = guess_balance > 0 && limit <= LARGEST_OPTIMISTIC_LIMIT && may_adapt;
        // A long count spends its time near the leaves of the search tree. A guess has few
        // consequences there, so two sweeps are enough.
        let sweeps = if is_optimistic || limit > 100 {
            2
        } else {
            3 + u32::from(may_adapt && deducing > MANY_LANES)
        };
        let busy = !scheduler.idle_lanes;
        let eager = if is_optimistic { busy } else { scheduler.guessing_lanes };
        let plan = RoundPlan { sweeps, busy, eager, is_optimistic, marks };
        let report = buffers.round(&mut scheduler.pool, &scheduler.top, plan);
        guess_balance += report.stuck.count_ones() as i32 - 2 * report.dead.count_ones() as i32;
        guess_balance = guess_balance.clamp(-MAX_GUESS_BALANCE, MAX_GUESS_BALANCE);
        deducing = (busy & !(report.stuck | report.dead | report.solved)).count_ones();
        // When a puzzle ends, all of its lanes become idle. Each of the steps below must therefore
        // check again which lanes are idle.
        for lane in bits(report.solved) {
            scheduler.record_solution(lane);
        }
        for lane in bits((report.dead | report.solved) & !scheduler.idle_lanes) {
            scheduler.backtrack(lane);
        }
        for (lanes, keys) in
            [(report.stuck, &report.keys), (report.stuck_twice, &report.second_keys)]
        {
            for lane in bits(lanes) {
                let is_mirrored = report.mirrored & 1 << lane != 0;
                if let Err(error) = scheduler.guess(simd, lane, keys[lane], is_mirrored) {
                    let job = scheduler.job_of[lane];
                    scheduler.jobs[job].outcome.solution = Err(error);
                    scheduler.end_job(job);
                }
            }
        }
    });
    Ok(())
}

impl<'a, F: Feed<'a>> Scheduler<'a, '_, F> {
    fn is_idle(&self, lane: usize) -> bool {
        self.idle_lanes & 1 << lane != 0
    }

    /// Makes `lane` work on `job`. The board must already be in `pool[lane]`.
    fn assign(&mut self, lane: usize, job: usize) {
        self.top[lane] = lane;
        self.bottom[lane] = lane;
        self.job_of[lane] = job;
        self.stall_counters[lane] = StallCounter::default();
        self.jobs[job].lanes |= 1 << lane;
        self.idle_lanes &= !(1 << lane);
    }

    /// Gives idle lanes new puzzles, or else branches stolen from busy lanes. Returns false if no
    /// work is left.
    #[inline(always)]
    fn fill_idle_lanes(&mut self) -> bool {
        for lane in bits(self.idle_lanes) {
            let Some(owner) = self.feed.start(&mut self.pool[lane]) else { break };
            let job = self.free_jobs.trailing_zeros() as usize;
            self.free_jobs &= !(1 << job);
            self.jobs[job].owner = Some(owner);
            self.jobs[job].outcome.count = 0;
            self.jobs[job].outcome.solution = Err(Error::NoSolution);
            self.assign(lane, job);
            self.guessing_lanes &= !(1 << lane);
        }
        // Only the first 16 lanes steal. Sharing a search among more lanes wastes more work, and a
        // CPU with 16-lane vectors can skip the second half of the lanes while it is idle.
        for thief in bits(self.idle_lanes & FIRST_HALF) {
            let untried = |lane: usize| self.top[lane] - self.bottom[lane];
            let deepest = bits(!self.idle_lanes).max_by_key(|&lane| untried(lane));
            let Some(victim) = deepest.filter(|&lane| untried(lane) > 0) else { break };
            self.pool[thief] = self.pool[self.bottom[victim]];
            self.bottom[victim] += LANES;
            self.assign(thief, self.job_of[victim]);
            self.guessing_lanes |= 1 << thief;
        }
        self.idle_lanes != u32::MAX
    }

    /// Frees the lanes of the puzzle `jobs[index]`, and passes its result to the feed.
    fn end_job(&mut self, index: usize) {
        let job = &mut self.jobs[index];
        self.idle_lanes |= std::mem::take(&mut job.lanes);
        self.free_jobs |= 1 << index;
        if let Some((ticket, mut meter)) = job.owner.take() {
            self.feed.finish(ticket, &job.outcome, &mut meter);
        }
    }

    /// Counts the solved board of `lane`, and ends its puzzle if that reaches the limit.
    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        if self.is_idle(lane) {
            return;
        }
        let outcome = &mut self.jobs[self.job_of[lane]].outcome;
        let board = &self.pool[self.top[lane]];
        if outcome.count == 0 {
            // The digits are written directly into `outcome`. `write_digits` uses overlapping
            // stores, and copying its result from a temporary would have to wait for them to
            // finish.
            outcome.solution = Ok([0; 81]);
            outcome.solution.iter_mut().for_each(|text| board.write_digits(text));
        }
        outcome.count = outcome.count.saturating_add(board.weight()).min(self.limit);
        self.stall_counters[lane] = StallCounter::default();
        if outcome.count == self.limit {
            self.end_job(self.job_of[lane]);
        }
    }

    /// Moves `lane` to its newest untried branch. A lane without one becomes idle, and its puzzle
    /// ends if no other lane is working on it.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        if self.top[lane] > self.bottom[lane] {
            self.top[lane] -= LANES;
            return;
        }
        let job = self.job_of[lane];
        self.idle_lanes |= 1 << lane;
        self.jobs[job].lanes &= !(1 << lane);
        if self.jobs[job].lanes == 0 {
            self.end_job(job);
        }
    }

    /// Guesses in the cell that `key` names, and leaves the other branch on the lane's stack. If
    /// the search has stalled, this checks the stack for unsolvable boards instead.
    ///
    /// `mirrored` means that both branches have the same number of solutions. Then only one branch
    /// is searched, and its solutions count twice.
    #[inline(always)]
    fn guess(
        &mut self,
        simd: impl Vectors,
        lane: usize,
        key: u16,
        mirrored: bool,
    ) -> Result<(), Error> {
        let is_idle = self.is_idle(lane);
        let (Some((_, meter)), false) = (&mut self.jobs[self.job_of[lane]].owner, is_idle) else {
            return Ok(());
        };
        meter.spend()?;
        let top = self.top[lane];
        self.guessing_lanes |= 1 << lane;
        if self.stall_counters[lane].count_guess() {
            let stack = &mut self.pool[self.bottom[lane]..=top];
            self.top[lane] -=
                LANES * drop_unsolvable(stack, self.marks, &mut self.stall_counters[lane], meter)?;
            return Ok(());
        }
        let Some(cell) = cell_of_key(key) else {
            self.guess_among_many(lane);
            return Ok(());
        };
        let digits = self.pool[top].shared(cell, self.marks);
        let first = lowest(digits);
        let second = digits ^ lowest(digits);
        if mirrored {
            self.pool[top].place(simd, cell, first);
            self.pool[top].double();
            return Ok(());
        }
        self.make_room_above(top);
        let [board, .., next] = &mut self.pool[top..=top + LANES] else { unreachable!() };
        // The last deductions of the round may have left the cell with only one candidate. Then
        // `second` is empty: the current board gets that candidate, and the stack does not grow.
        let stays = std::hint::select_unpredictable(second == 0, first, second);
        board.fork(simd, cell, stays, (next, first));
        self.top[lane] = top + LANES * usize::from(second != 0);
        Ok(())
    }

    /// Makes sure that `pool[top + LANES]` exists. This never allocates, because [`run`] has
    /// reserved room for the deepest possible stacks.
    #[inline(always)]
    fn make_room_above(&mut self, top: usize) {
        if top + LANES >= self.pool.len() {
            self.pool.resize(self.pool.len() + LANES, WaitingBoard::EMPTY);
        }
    }

    /// Guesses on a board where no cell has exactly two candidates. It tries the lowest digit of a
    /// cell with the fewest candidates, and leaves the alternatives on the lane's stack.
    #[inline(never)]
    fn guess_among_many(&mut self, lane: usize) {
        let mut board = self.pool[self.top[lane]];
        let marks = self.marks;
        let Some(cell) = narrowest_open_cell((0..81).map(|cell| board.get(cell, marks))) else {
            return;
        };
        let digit = lowest(board.get(cell, marks));
        for other in board.without(cell, digit).into_iter().flatten() {
            self.make_room_above(self.top[lane]);
            self.pool[self.top[lane]] = other;
            self.top[lane] += LANES;
        }
        dispatch!(simd => board.place(simd, cell, digit));
        self.pool[self.top[lane]] = board;
    }
}

/// Asks the general engine which boards at the top of a lane's stack have no solution, and empties
/// them. `stack` is the part of the pool from the lane's bottom to its top.
///
/// Returns how many boards the caller should pop. That is one fewer than were emptied: the last
/// empty board stays, so that the next round finds a contradiction and backtracks as usual.
#[cold]
#[inline(never)]
fn drop_unsolvable(
    stack: &mut [WaitingBoard],
    marks: Option<&Marks>,
    stall_counter: &mut StallCounter,
    meter: &mut Meter,
) -> Result<usize, Error> {
    let boards = stack.iter().rev().step_by(LANES);
    let mut boards = boards.map(|board| std::array::from_fn(|cell| board.get(cell, marks)));
    let unsolvable = stall_counter.count_unsolvable(&mut boards, meter)?;
    for board in stack.iter_mut().rev().step_by(LANES).take(unsolvable) {
        *board = WaitingBoard::EMPTY;
    }
    Ok(unsolvable.saturating_sub(1))
}

/// Counts up to `limit` solutions of one board, whose cells have the candidates in `marks`. The
/// lanes share the search. Returns `None` if their memory cannot be allocated.
pub(super) fn count_on_all_lanes(
    marks: &Marks,
    limit: u64,
    meter: &mut Meter,
) -> Option<Outcome<[u8; 81]>> {
    struct SingleBoardFeed<'a> {
        root: Option<WaitingBoard>,
        meter: Meter<'a>,
        outcome: Outcome<[u8; 81]>,
    }

    impl<'a> Feed<'a> for SingleBoardFeed<'a> {
        type Ticket = ();

        fn start(&mut self, board: &mut WaitingBoard) -> Option<((), Meter<'a>)> {
            *board = self.root.take()?;
            Some(((), self.meter))
        }

        fn finish(&mut self, (): (), outcome: &Outcome<[u8; 81]>, meter: &mut Meter<'a>) {
            self.outcome = *outcome;
            self.meter = *meter;
        }
    }

    let mut feed = SingleBoardFeed {
        root: Some(WaitingBoard::from_marks(marks)),
        meter: *meter,
        outcome: Outcome::default(),
    };
    run(&mut feed, limit, false, Some(marks)).ok()?;
    *meter = feed.meter;
    Some(feed.outcome)
}
