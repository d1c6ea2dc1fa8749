//! Keeps the sixteen lanes busy.
//!
//! Each lane searches depth first on a stack of its own. A lane that runs dry takes the next
//! puzzle or, when there is none, the oldest untried branch of another lane.

use super::WaitingBoard;
use super::doubt::Doubt;
use super::lanes::{LANES, Plan, Workbench};
use super::rules::{cell_of_key, narrowest_open_cell};
use crate::Error;
use crate::simd::bits;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::sets::lowest;

/// A lane's stack holds its board and one untried branch for each cell that a guess decided.
const MAX_DEPTH: usize = 82;

/// Luck grows while fewer than half of the guesses fail, as they do in puzzles with many solutions.
/// The lanes are then bold: they sweep less, and guess sooner and twice. It starts so low that the
/// first way down in sixteen hard puzzles is not enough.
const MOST_LUCK: i32 = 128;

/// Bold guesses reach a solution sooner, but split the rest of a search less evenly.
const LARGEST_BOLD_LIMIT: u64 = 8;

/// Where puzzles come from and results go.
pub(in crate::sudoku) trait Feed<'a> {
    /// Names a puzzle while it is being solved.
    type Ticket;

    /// Writes the next puzzle into `cells`, and gives its budget.
    fn start(&mut self, cells: &mut WaitingBoard) -> Option<(Self::Ticket, Meter<'a>)>;

    fn finish(&mut self, ticket: Self::Ticket, outcome: &Outcome<[u8; 81]>, meter: &mut Meter<'a>);
}

/// A puzzle in progress.
struct PuzzleInProgress<'a, T> {
    owner: Option<(T, Meter<'a>)>,
    outcome: Outcome<[u8; 81]>,
    lanes: u16,
}

struct Scheduler<'a, 'f, F: Feed<'a>> {
    feed: &'f mut F,
    limit: u64,
    /// The stacks, interleaved: a lane's boards lie `LANES` apart.
    pool: Vec<WaitingBoard>,
    /// In `pool`: each lane's current board, and its oldest untried branch if that is lower.
    top: [usize; LANES],
    bottom: [usize; LANES],
    /// Each lane's guesses since it last found a solution.
    doubts: [Doubt; LANES],
    job_of: [usize; LANES],
    jobs: [PuzzleInProgress<'a, F::Ticket>; LANES],
    idle_lanes: u16,
    /// The lanes whose puzzle has needed a guess.
    guessing_lanes: u16,
    free_jobs: u16,
}

/// Solves all that `feed` gives, each up to `limit`. Without memory it takes nothing from `feed`.
pub(in crate::sudoku) fn run<'a, F: Feed<'a>>(
    feed: &mut F,
    limit: u64,
    may_be_bold: bool,
) -> Result<(), Error> {
    let mut pool = Vec::new();
    pool.try_reserve_exact(MAX_DEPTH * LANES)?;
    pool.resize(LANES, WaitingBoard::EMPTY);
    let mut scheduler = Scheduler {
        feed,
        limit,
        pool,
        top: std::array::from_fn(|lane| lane),
        bottom: [0; LANES],
        doubts: [Doubt::default(); LANES],
        job_of: [0; LANES],
        jobs: std::array::from_fn(|_| PuzzleInProgress {
            owner: None,
            outcome: Outcome::default(),
            lanes: 0,
        }),
        idle_lanes: u16::MAX,
        guessing_lanes: 0,
        free_jobs: u16::MAX,
    };
    let mut bench = Workbench::EMPTY;
    let mut luck = -MOST_LUCK;
    while scheduler.fill_idle_lanes() {
        let is_bold = luck > 0 && limit <= LARGEST_BOLD_LIMIT && may_be_bold;
        // A long count spends its time near the leaves, where a guess has few consequences.
        let sweeps = if is_bold || limit > 100 { 2 } else { 3 };
        let busy = !scheduler.idle_lanes;
        let hasty = if is_bold { busy } else { scheduler.guessing_lanes };
        let plan = Plan { sweeps, busy, hasty, is_bold };
        let report = bench.round(&mut scheduler.pool, &scheduler.top, plan);
        luck += report.stuck.count_ones() as i32 - 2 * report.dead.count_ones() as i32;
        luck = luck.clamp(-MOST_LUCK, MOST_LUCK);
        // A job that ends takes all its lanes with it, so each step skips the idle ones anew.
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
                if let Err(error) =
                    scheduler.guess(lane, keys[lane], report.mirrored & 1 << lane != 0)
                {
                    let job = scheduler.job_of[lane];
                    scheduler.jobs[job].outcome.solution = Err(error);
                    scheduler.end_job(job);
                }
            }
        }
    }
    Ok(())
}

impl<'a, F: Feed<'a>> Scheduler<'a, '_, F> {
    fn is_idle(&self, lane: usize) -> bool {
        self.idle_lanes & 1 << lane != 0
    }

    fn assign(&mut self, lane: usize, job: usize) {
        (self.top[lane], self.bottom[lane]) = (lane, lane);
        (self.job_of[lane], self.doubts[lane]) = (job, Doubt::default());
        self.jobs[job].lanes |= 1 << lane;
        self.idle_lanes &= !(1 << lane);
    }

    /// False when no work is left.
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
        for thief in bits(self.idle_lanes) {
            let untried = |lane: usize| self.top[lane] - self.bottom[lane];
            let richest = bits(!self.idle_lanes).max_by_key(|&lane| untried(lane));
            let Some(victim) = richest.filter(|&lane| untried(lane) > 0) else { break };
            self.pool[thief] = self.pool[self.bottom[victim]];
            self.bottom[victim] += LANES;
            self.assign(thief, self.job_of[victim]);
            self.guessing_lanes |= 1 << thief;
        }
        self.idle_lanes != u16::MAX
    }

    fn end_job(&mut self, index: usize) {
        let job = &mut self.jobs[index];
        self.idle_lanes |= std::mem::take(&mut job.lanes);
        self.free_jobs |= 1 << index;
        if let Some((ticket, mut meter)) = job.owner.take() {
            self.feed.finish(ticket, &job.outcome, &mut meter);
        }
    }

    fn record_solution(&mut self, lane: usize) {
        if self.is_idle(lane) {
            return;
        }
        let outcome = &mut self.jobs[self.job_of[lane]].outcome;
        let board = &self.pool[self.top[lane]];
        if outcome.count == 0 {
            // Written in place: a copy would wait for the overlapping stores.
            outcome.solution = Ok([0; 81]);
            outcome.solution.iter_mut().for_each(|text| board.write_digits(text));
        }
        outcome.count = outcome.count.saturating_add(board.weight()).min(self.limit);
        self.doubts[lane] = Doubt::default();
        if outcome.count == self.limit {
            self.end_job(self.job_of[lane]);
        }
    }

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

    fn guess(&mut self, lane: usize, key: u16, mirrored: bool) -> Result<(), Error> {
        let is_idle = self.is_idle(lane);
        let (Some((_, meter)), false) = (&mut self.jobs[self.job_of[lane]].owner, is_idle) else {
            return Ok(());
        };
        meter.spend()?;
        let top = self.top[lane];
        self.guessing_lanes |= 1 << lane;
        if self.doubts[lane].grows() {
            let stack = &mut self.pool[self.bottom[lane]..=top];
            self.top[lane] -= LANES * drop_hopeless(stack, &mut self.doubts[lane], meter)?;
            return Ok(());
        }
        let cell = cell_of_key(key).or_else(|| narrowest_open_cell(self.pool[top].sets()));
        let cell = cell.expect("a stuck board has an open cell");
        let digits = self.pool[top].0[cell];
        if mirrored {
            self.pool[top].0[cell] = lowest(digits);
            self.pool[top].double();
            return Ok(());
        }
        if top + LANES >= self.pool.len() {
            self.pool.resize(self.pool.len() + LANES, WaitingBoard::EMPTY);
        }
        let [board, .., next] = &mut self.pool[top..=top + LANES] else { unreachable!() };
        next.copy_from(board);
        (board.0[cell], next.0[cell]) = (digits ^ lowest(digits), lowest(digits));
        self.top[lane] = top + LANES;
        Ok(())
    }
}

/// Empties the boards at the top of a lane's stack that have no solution. Returns how many can be
/// left out: the lowest stays, to fail in the next round.
#[cold]
#[inline(never)]
fn drop_hopeless(
    stack: &mut [WaitingBoard],
    doubt: &mut Doubt,
    meter: &mut Meter,
) -> Result<usize, Error> {
    let boards = stack.iter().rev().step_by(LANES);
    let boards = boards.map(|board| std::array::from_fn(|cell| board.0[cell]));
    let hopeless = doubt.count_hopeless(&mut { boards }, meter)?;
    stack
        .iter_mut()
        .rev()
        .step_by(LANES)
        .take(hopeless)
        .for_each(|board| *board = WaitingBoard::EMPTY);
    Ok(hopeless.saturating_sub(1))
}

/// Counts the solutions of one board, shared out over the lanes. `None` without memory for them.
pub(super) fn count_on_all_lanes(
    root: WaitingBoard,
    limit: u64,
    meter: &mut Meter,
) -> Option<Outcome<[u8; 81]>> {
    struct One<'a> {
        root: Option<WaitingBoard>,
        meter: Meter<'a>,
        outcome: Outcome<[u8; 81]>,
    }

    impl<'a> Feed<'a> for One<'a> {
        type Ticket = ();

        fn start(&mut self, cells: &mut WaitingBoard) -> Option<((), Meter<'a>)> {
            *cells = self.root.take()?;
            Some(((), self.meter))
        }

        fn finish(&mut self, (): (), outcome: &Outcome<[u8; 81]>, meter: &mut Meter<'a>) {
            (self.outcome, self.meter) = (*outcome, *meter);
        }
    }

    let mut feed = One { root: Some(root), meter: *meter, outcome: Outcome::default() };
    run(&mut feed, limit, false).ok()?;
    *meter = feed.meter;
    Some(feed.outcome)
}
