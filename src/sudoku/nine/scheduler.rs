//! Keeps the lanes busy.
//!
//! Each lane searches depth first on a stack of its own. A lane that runs dry takes the next
//! puzzle or, when there is none, the oldest untried branch of another lane.

use super::doubt::Doubt;
use super::lanes::{FIRST_HALF, Plan, Workbench};
use super::rules::cell_of_key;
use super::shelf::LANES;
use super::waiting::{Marks, WaitingBoard};
use crate::Error;
use crate::memory::try_box;
use crate::simd::*;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::sets::{lowest, narrowest_open_cell};

/// A lane's stack holds its board, and up to two untried branches for each cell that a guess decided.
const MAX_DEPTH: usize = 2 * 81 + 1;

/// Luck grows while fewer than half of the guesses fail, as they do in puzzles with many solutions.
/// The lanes are then bold: they sweep less, and guess sooner and twice. It starts so low that the
/// first way down in a hard puzzle on every lane is not enough.
const MOST_LUCK: i32 = 256;

/// Bold guesses reach a solution sooner, but split the rest of a search less evenly.
const LARGEST_BOLD_LIMIT: u64 = 8;

/// If more lanes than this got on without a guess, as with few givens, the next round is longer.
const MANY_LANES: u32 = LANES as u32 / 3;

/// Where puzzles come from and results go.
pub(in crate::sudoku) trait Feed<'a> {
    /// Names a puzzle while it is being solved.
    type Ticket;

    /// Writes the next puzzle to `board`, and gives its budget.
    fn start(&mut self, board: &mut WaitingBoard) -> Option<(Self::Ticket, Meter<'a>)>;

    fn finish(&mut self, ticket: Self::Ticket, outcome: &Outcome<[u8; 81]>, meter: &mut Meter<'a>);
}

/// A puzzle in progress.
struct PuzzleInProgress<'a, T> {
    owner: Option<(T, Meter<'a>)>,
    outcome: Outcome<[u8; 81]>,
    lanes: u32,
}

struct Scheduler<'a, 'f, F: Feed<'a>> {
    feed: &'f mut F,
    limit: u64,
    marks: Option<&'f Marks>,
    /// The stacks, interleaved: a lane's boards lie `LANES` apart.
    pool: Vec<WaitingBoard>,
    /// In `pool`: each lane's current board, and its oldest untried branch if that is lower.
    top: [usize; LANES],
    bottom: [usize; LANES],
    /// Each lane's guesses since it last found a solution.
    doubts: [Doubt; LANES],
    job_of: [usize; LANES],
    jobs: [PuzzleInProgress<'a, F::Ticket>; LANES],
    idle_lanes: u32,
    /// The lanes whose puzzle has needed a guess.
    guessing_lanes: u32,
    free_jobs: u32,
}

/// Solves all that `feed` gives, each up to `limit`. The `marks` hold for every puzzle.
/// If it `may_adapt`, how one puzzle is searched depends on how the others go.
/// Without memory it takes nothing from `feed`.
pub(in crate::sudoku) fn run<'a, F: Feed<'a>>(
    feed: &mut F,
    limit: u64,
    may_adapt: bool,
    marks: Option<&Marks>,
) -> Result<(), Error> {
    let mut pool = Vec::new();
    pool.try_reserve_exact(MAX_DEPTH * LANES)?;
    pool.resize(LANES, WaitingBoard::EMPTY);
    let [bench] = &mut *try_box(Workbench::EMPTY).ok_or(Error::NoMemory)?;
    let mut scheduler = Scheduler {
        feed,
        limit,
        marks,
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
        idle_lanes: u32::MAX,
        guessing_lanes: 0,
        free_jobs: u32::MAX,
    };
    let (mut luck, mut deducing) = (-MOST_LUCK, 0);
    dispatch!(simd => while scheduler.fill_idle_lanes() {
        let is_bold = luck > 0 && limit <= LARGEST_BOLD_LIMIT && may_adapt;
        // A long count spends its time near the leaves, where a guess has few consequences.
        let sweeps = if is_bold || limit > 100 {
            2
        } else {
            3 + u32::from(may_adapt && deducing > MANY_LANES)
        };
        let busy = !scheduler.idle_lanes;
        let hasty = if is_bold { busy } else { scheduler.guessing_lanes };
        let plan = Plan { sweeps, busy, hasty, is_bold, marks };
        let report = bench.round(&mut scheduler.pool, &scheduler.top, plan);
        luck += report.stuck.count_ones() as i32 - 2 * report.dead.count_ones() as i32;
        luck = luck.clamp(-MOST_LUCK, MOST_LUCK);
        deducing = (busy & !(report.stuck | report.dead | report.solved)).count_ones();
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
                    scheduler.guess(simd, lane, keys[lane], report.mirrored & 1 << lane != 0)
                {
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

    fn assign(&mut self, lane: usize, job: usize) {
        (self.top[lane], self.bottom[lane]) = (lane, lane);
        (self.job_of[lane], self.doubts[lane]) = (job, Doubt::default());
        self.jobs[job].lanes |= 1 << lane;
        self.idle_lanes &= !(1 << lane);
    }

    /// False when no work is left.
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
        // A search that is shared more widely wastes more, and narrow vectors can skip an idle half.
        for thief in bits(self.idle_lanes & FIRST_HALF) {
            let untried = |lane: usize| self.top[lane] - self.bottom[lane];
            let richest = bits(!self.idle_lanes).max_by_key(|&lane| untried(lane));
            let Some(victim) = richest.filter(|&lane| untried(lane) > 0) else { break };
            self.pool[thief] = self.pool[self.bottom[victim]];
            self.bottom[victim] += LANES;
            self.assign(thief, self.job_of[victim]);
            self.guessing_lanes |= 1 << thief;
        }
        self.idle_lanes != u32::MAX
    }

    fn end_job(&mut self, index: usize) {
        let job = &mut self.jobs[index];
        self.idle_lanes |= std::mem::take(&mut job.lanes);
        self.free_jobs |= 1 << index;
        if let Some((ticket, mut meter)) = job.owner.take() {
            self.feed.finish(ticket, &job.outcome, &mut meter);
        }
    }

    #[inline(always)]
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
        if self.doubts[lane].grows() {
            let stack = &mut self.pool[self.bottom[lane]..=top];
            self.top[lane] -=
                LANES * drop_hopeless(stack, self.marks, &mut self.doubts[lane], meter)?;
            return Ok(());
        }
        let Some(cell) = cell_of_key(key) else {
            self.guess_among_many(lane);
            return Ok(());
        };
        let digits = self.pool[top].shared(cell, self.marks);
        let (first, second) = (lowest(digits), digits ^ lowest(digits));
        if mirrored {
            self.pool[top].place(simd, cell, first);
            self.pool[top].double();
            return Ok(());
        }
        self.make_room_above(top);
        let [board, .., next] = &mut self.pool[top..=top + LANES] else { unreachable!() };
        // The round's last step may have left the cell one digit. Then there is no other branch.
        let stays = std::hint::select_unpredictable(second == 0, first, second);
        board.fork(simd, cell, stays, (next, first));
        self.top[lane] = top + LANES * usize::from(second != 0);
        Ok(())
    }

    #[inline(always)]
    fn make_room_above(&mut self, top: usize) {
        if top + LANES >= self.pool.len() {
            self.pool.resize(self.pool.len() + LANES, WaitingBoard::EMPTY);
        }
    }

    /// For a board without a two-digit cell.
    #[inline(never)]
    fn guess_among_many(&mut self, lane: usize) {
        let (mut board, marks) = (self.pool[self.top[lane]], self.marks);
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

/// Empties the boards at the top of a lane's stack that have no solution. Returns how many can be
/// left out: the lowest stays, to fail in the next round.
#[cold]
#[inline(never)]
fn drop_hopeless(
    stack: &mut [WaitingBoard],
    marks: Option<&Marks>,
    doubt: &mut Doubt,
    meter: &mut Meter,
) -> Result<usize, Error> {
    let boards = stack.iter().rev().step_by(LANES);
    let boards = boards.map(|board| std::array::from_fn(|cell| board.get(cell, marks)));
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
    marks: &Marks,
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

        fn start(&mut self, board: &mut WaitingBoard) -> Option<((), Meter<'a>)> {
            *board = self.root.take()?;
            Some(((), self.meter))
        }

        fn finish(&mut self, (): (), outcome: &Outcome<[u8; 81]>, meter: &mut Meter<'a>) {
            (self.outcome, self.meter) = (*outcome, *meter);
        }
    }

    let mut feed = One {
        root: Some(WaitingBoard::from_marks(marks)),
        meter: *meter,
        outcome: Outcome::default(),
    };
    run(&mut feed, limit, false, Some(marks)).ok()?;
    *meter = feed.meter;
    Some(feed.outcome)
}
