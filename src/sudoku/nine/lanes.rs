//! Applies the deductions of [`super::rules`] to many boards at once, with one board in each lane
//! (16-bit element) of the vectors. [`super::scheduler`] supplies the boards and makes the guesses.
//!
//! A board is stored as the candidates of its 54 triads. A triad is three cells of a box that share
//! a row or a column. A *sweep* applies the deductions once to each of the nine boxes. A *round*
//! transposes the boards into vectors, makes a few sweeps, and transposes the boards back. During a
//! round, vector `t` holds triad `t` of every board, so no data has to move between lanes:
//!
//! ```text
//!                 lane 0    lane 1         lane 15
//!     vector 0    A[0]      B[0]     …     P[0]
//!     vector 1    A[1]      B[1]     …     P[1]
//!        …
//!     vector 53   A[53]     B[53]    …     P[53]
//! ```

use super::rules::*;
use super::vector_buffer::{LANES, SWEEP_ORDER, VectorBuffer};
use super::waiting::{Marks, TRIADS};
use super::{ALL, WaitingBoard};
use crate::simd::*;
use crate::sudoku::sets::*;

/// The bit mask of lanes 0 to 15. Unless the CPU has fast vectors of 32 lanes, a round handles
/// these lanes and lanes 16 to 31 separately. The result is the same either way.
pub(super) const FIRST_HALF: u32 = 0xffff;

/// The scheduler's instructions for one round. Each mask has one bit for each lane.
#[derive(Clone, Copy)]
pub(super) struct RoundPlan<'a> {
    pub sweeps: u32,
    /// The mask of the lanes that hold a board. The report covers only these lanes.
    pub busy: u32,
    /// The mask of the lanes that guess after this round even if their board is still changing.
    /// That saves the extra round that would only show that nothing changes any more.
    pub eager: u32,
    /// Whether to look for two cells to guess in, instead of the single best cell.
    pub is_optimistic: bool,
    /// Extra limits on each cell's candidates (pencil marks). The same marks apply to every lane.
    pub marks: Option<&'a Marks>,
}

/// The state of each lane after a round. Each mask has one bit for each lane. A busy lane that is
/// in none of the masks is still making progress without a guess.
#[derive(Default)]
pub(super) struct RoundReport {
    /// The lanes whose board has a contradiction.
    pub dead: u32,
    pub solved: u32,
    /// The lanes whose board needs a guess.
    pub stuck: u32,
    /// The stuck lanes in which every unsolved cell has two candidates, and every unplaced digit
    /// has two possible cells in each row, column and box. Switching every such cell to its other
    /// candidate turns one solution into another, so both branches of a guess have the same number
    /// of solutions.
    pub mirrored: u32,
    /// For each stuck lane, the cell to guess in. [`cell_of_key`] decodes the value.
    pub keys: [u16; LANES],
    /// The stuck lanes for which a second cell to guess in was found.
    pub stuck_twice: u32,
    /// For each lane in `stuck_twice`, that second cell, encoded as in `keys`.
    pub second_keys: [u16; LANES],
}

/// The working memory of a round. No round reads what an earlier round left here. The buffers are
/// kept between rounds only so that they need not be initialised again.
pub(super) struct RoundBuffers {
    /// The 54 triads of the transposed boards.
    triads: VectorBuffer,
    /// The candidates of the 81 cells after the last sweep, box by box in [`SWEEP_ORDER`].
    cells: VectorBuffer,
    /// The [counts of solved cells](count_solved) for the 54 triads, followed by the [partial
    /// keys](line_keys) of the 9 rows and the 9 columns.
    solved: VectorBuffer,
}

/// What the last sweep of a round found out about each lane's board.
struct SweepResult<V> {
    /// The amount by which the sum of the triads fell. Sets of candidates only shrink, so zero
    /// means that no triad changed.
    lost: V,
    /// The digits that can still be placed in every box. If two digits are forced into the same
    /// cell, neither of them is in this set.
    placeable: V,
    /// The digits that are placed in every box.
    placed: V,
}

/// The result of searching each lane's board for cells to guess in.
struct GuessChoice<V> {
    /// The first and the second cell to guess in, encoded for [`cell_of_key`].
    keys: [V; 2],
    /// The smallest of the cells' candidate sets. It is zero if some cell has no candidate.
    least: V,
    /// Zero if no cell has more than two candidates.
    wide: V,
}

impl RoundBuffers {
    pub const EMPTY: Self = Self {
        triads: VectorBuffer::EMPTY,
        cells: VectorBuffer::EMPTY,
        solved: VectorBuffer::EMPTY,
    };

    /// Runs one round and updates the boards in place. Each lane works on the board
    /// `pool[at[lane]]`.
    #[inline(never)]
    pub fn round(
        &mut self,
        pool: &mut [WaitingBoard],
        at: &[usize; LANES],
        plan: RoundPlan,
    ) -> RoundReport {
        let mut report = RoundReport::default();
        dispatch!(simd => if plan.busy > FIRST_HALF && simd.has_wide_lanes() {
            self.advance::<u16x32<_>>(simd, pool, at, 0, plan, &mut report);
        } else {
            let is_first_busy = plan.busy & FIRST_HALF != 0;
            let is_second_busy = plan.busy > FIRST_HALF;
            // Bits 0 and 16 mark the busy halves, so each set bit is at the first lane of its half.
            let halves = u32::from(is_first_busy) | u32::from(is_second_busy) << 16;
            for first in bits(halves) {
                self.advance::<u16x16<_>>(simd, pool, at, first, plan, &mut report);
            }
        });
        report
    }

    /// Runs a round for the `V::COUNT` lanes that start at lane `first`, and adds their results to
    /// `report`.
    #[inline(always)]
    fn advance<V: Lanes>(
        &mut self,
        simd: V::Backend,
        pool: &mut [WaitingBoard],
        at: &[usize; LANES],
        first: usize,
        plan: RoundPlan,
        report: &mut RoundReport,
    ) {
        let at = &at[first..][..V::COUNT];
        let zero = V::read(simd, &[0; LANES]);
        self.transpose_in::<V>(simd, pool, at);
        for _ in 1..plan.sweeps {
            self.sweep::<V>(simd);
        }
        let SweepResult { lost, placeable, placed } = self.last_sweep::<V>(simd, plan.marks);
        self.transpose_out::<V>(simd, pool, at);
        let busy = plan.busy & zero.zero_lanes() << first;
        let alive = busy & (placeable ^ ALL).zero_lanes() << first;
        let solved = alive & (placed ^ ALL).zero_lanes() << first;
        let open = alive & !solved;
        let unchanged = lost.zero_lanes() << first;
        report.dead |= busy & !alive;
        report.solved |= solved;
        if open & (unchanged | plan.eager) == 0 {
            return;
        }
        let GuessChoice { keys: [keys, second_keys], least, wide } = if plan.is_optimistic {
            self.unrelated_pairs(simd, zero)
        } else {
            self.best_pairs(simd, zero)
        };
        keys.write(&mut report.keys[first..]);
        second_keys.write(&mut report.second_keys[first..]);
        let has_empty_cell = least.zero_lanes() << first;
        let only_pairs = wide.zero_lanes() << first;
        // If no cell has more than two candidates, even an eager lane waits until its board stops
        // changing. Only then is the board known to be mirrored, which halves its search.
        let stuck = open & !has_empty_cell & (unchanged | plan.eager & !only_pairs);
        report.dead |= open & has_empty_cell;
        report.stuck |= stuck;
        report.mirrored |= stuck & only_pairs;
        report.stuck_twice |=
            stuck & !only_pairs & !((second_keys >> SCORE_SHIFT).zero_lanes() << first);
    }

    /// Copies the boards `pool[at[lane]]` into `self.triads`, eight triads at a time.
    #[inline(always)]
    fn transpose_in<V: Lanes>(&mut self, simd: V::Backend, pool: &[WaitingBoard], at: &[usize]) {
        let mut boards = [&pool[0]; LANES];
        for lane in 0..V::COUNT {
            boards[lane] = &pool[at[lane]];
        }
        for start in (0..TRIADS).step_by(8) {
            let mut rows = [V::read(simd, &[0; LANES]); 8];
            for (lane, row) in rows.iter_mut().enumerate() {
                let mut blocks = [u16x8::splat(simd, 0); 4];
                for block in 0..V::COUNT / 8 {
                    blocks[block] =
                        u16x8::from_slice(simd, &boards[8 * block + lane].0[start..][..8]);
                }
                *row = V::from_blocks(blocks);
            }
            self.triads.put(start, &transpose_blocks(rows));
        }
    }

    /// Copies `self.triads` back into the boards `pool[at[lane]]`.
    #[inline(always)]
    fn transpose_out<V: Lanes>(&self, simd: V::Backend, pool: &mut [WaitingBoard], at: &[usize]) {
        // Checking the indices once here lets the compiler drop the bounds checks in the main loop.
        let mut places = [0; LANES];
        for lane in 0..V::COUNT {
            places[lane] = at[lane];
            assert!(places[lane] < pool.len());
        }
        for start in (0..TRIADS).step_by(8) {
            let rows = transpose_blocks::<V>(self.triads.get(simd, start));
            for (lane, row) in rows.iter().enumerate() {
                let blocks = row.to_blocks();
                for block in 0..V::COUNT / 8 {
                    blocks[block].store_slice(&mut pool[places[8 * block + lane]].0[start..][..8]);
                }
            }
        }
    }

    /// Applies the deductions to each box in turn, so that later boxes use what earlier ones found.
    #[inline(always)]
    fn sweep<V: Lanes>(&mut self, simd: V::Backend) {
        for position in &SWEEP_ORDER {
            let triads = keep_matchable::<V>(&self.triads.around(simd, position));
            let mut cells = [triads.down[0].filled(u16::MAX); 9];
            restrict(&mut cells, &triads);
            self.triads.set_triads(position, &summarise(&cells).0);
        }
    }

    /// Makes a sweep that also applies the pencil marks, saves the cells' candidates in
    /// `self.cells`, and finds out how far each board has got.
    #[inline(always)]
    fn last_sweep<V: Lanes>(&mut self, simd: V::Backend, marks: Option<&Marks>) -> SweepResult<V> {
        let zero = V::read(simd, &[0; LANES]);
        let mut swept =
            SweepResult { lost: zero, placeable: zero.filled(ALL), placed: zero.filled(ALL) };
        for (index, position) in SWEEP_ORDER.iter().enumerate() {
            let around = self.triads.around::<V>(simd, position);
            swept.lost += around[0].sum();
            let triads = keep_matchable(&around);
            let mut cells = [zero.filled(u16::MAX); 9];
            restrict(&mut cells, &triads);
            if let Some(marks) = marks {
                for (at, cell) in cells.iter_mut().enumerate() {
                    *cell = *cell & marks[position.cell(at)];
                }
            }
            self.cells.put(9 * index, &cells);
            let (after, placed) = summarise(&cells);
            self.triads.set_triads(position, &after);
            swept.lost = swept.lost - after.sum();
            swept.placed &= placed;
            swept.placeable &= (loose_digits(&triads) | placed) & union(after.across);
        }
        swept
    }

    /// Chooses each board's [best cell with two candidates](best_pair) as its first guess, and
    /// chooses no second guess. This overwrites `self.cells` with masks of the cells that have two
    /// candidates.
    #[inline(always)]
    fn best_pairs<V: Lanes>(&mut self, simd: V::Backend, zero: V) -> GuessChoice<V> {
        let mut least = zero.filled(ALL);
        let mut wide = zero;
        let mut best = zero;
        for (index, position) in SWEEP_ORDER.iter().enumerate() {
            let mut is_solved = [zero; 9];
            for (at, is_solved) in is_solved.iter_mut().enumerate() {
                let [cell] = self.cells.get::<V, 1>(simd, 9 * index + at);
                let own = count_candidates(cell);
                self.cells.put(9 * index + at, &[own.is_pair]);
                *is_solved = own.is_solved;
                least = least.smaller(cell);
                wide |= own.beyond_two;
            }
            self.solved.set_triads(position, &count_solved(&is_solved));
        }
        // The first three boxes of the sweep are on the diagonal, so together they touch every row
        // and every column.
        for (third, position) in SWEEP_ORDER[..3].iter().enumerate() {
            let corner = [zero.filled(27 * third as u16), zero.filled(3 * third as u16)];
            let keys = line_keys(&self.solved.around(simd, position), corner);
            self.solved.put(TRIADS + 3 * third, &keys.across);
            self.solved.put(TRIADS + 9 + 3 * third, &keys.down);
        }
        for (index, position) in SWEEP_ORDER.iter().enumerate() {
            let across = self.solved.get(simd, TRIADS + 3 * usize::from(position.band % 4));
            let down = self.solved.get(simd, TRIADS + 9 + 3 * usize::from(position.stack % 4));
            let pairs = self.cells.get(simd, 9 * index);
            let solved = self.solved.triads(simd, position, 0);
            best = best.larger(best_pair(&pairs, &solved, &Triads { across, down }));
        }
        GuessChoice { keys: [finish_key(best), zero], least, wide }
    }

    /// Chooses two cells of each board that have two candidates each and no candidate in common, so
    /// that a guess in one cell has little effect on the other. In the keys, a cell's set of
    /// candidates takes the place of its score.
    #[inline(always)]
    fn unrelated_pairs<V: Lanes>(&self, simd: V::Backend, zero: V) -> GuessChoice<V> {
        let mut least = zero.filled(ALL);
        let mut wide = zero;
        let mut keys = [zero; 9];
        let mut first = zero;
        let mut second = zero;
        for ((index, position), key) in SWEEP_ORDER.iter().enumerate().zip(&mut keys) {
            for at in 0..9 {
                let [cell] = self.cells.get::<V, 1>(simd, 9 * index + at);
                let own = count_candidates(cell);
                *key = key.larger_unsigned(
                    (cell << SCORE_SHIFT | SWEEP_ORDER[0].cell(at) as u16) & own.is_pair,
                );
                least = least.smaller(cell);
                wide |= own.beyond_two;
            }
            *key = *key + position.cell(0) as u16;
            first = first.larger_unsigned(*key);
        }
        for key in keys {
            second = second.larger_unsigned(key & where_empty(key & first & ALL << SCORE_SHIFT));
        }
        GuessChoice { keys: [first, second], least, wide }
    }
}
