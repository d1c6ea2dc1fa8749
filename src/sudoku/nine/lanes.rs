//! Sixteen boards at a time, one in each lane.
//!
//! A round transposes the boards in, sweeps the rules over the nine boxes, and transposes them
//! out again. In between, vector `c` holds cell `c` of every board, so there is no shuffle:
//!
//! ```text
//!                 lane 0    lane 1         lane 15
//!     vector 0    A[0]      B[0]     …     P[0]
//!     vector 1    A[1]      B[1]     …     P[1]
//!        …
//!     vector 80   A[80]     B[80]    …     P[80]
//! ```

use super::rules::*;
use super::{ALL, WaitingBoard};
use crate::simd::*;
use crate::sudoku::sets::*;

pub(super) const LANES: usize = 16;

/// The sum of the digit sets of a solved board.
const SOLVED_SUM: u16 = 9 * ALL;

/// The other two boxes of each box's band, and of its stack.
const BAND_MATES: [[usize; 2]; 9] =
    [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4], [7, 8], [6, 8], [6, 7]];
const STACK_MATES: [[usize; 2]; 9] =
    [[3, 6], [4, 7], [5, 8], [0, 6], [1, 7], [2, 8], [0, 3], [1, 4], [2, 5]];

/// The top left cell of each box, and each cell's distance from it.
const CORNERS: [usize; 9] = [0, 3, 6, 27, 30, 33, 54, 57, 60];
const IN_BOX: [usize; 9] = [0, 1, 2, 9, 10, 11, 18, 19, 20];

/// Each box comes soon after a box in line with it, but never so soon that it waits for it.
const SWEEP_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

/// What to do in a round.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// At least 2.
    pub sweeps: u32,
    /// The lanes to report on.
    pub busy: u16,
    /// The lanes that guess after every round, rather than spend another to see nothing change.
    pub hasty: u16,
    /// Whether to look for two cells to guess in, rather than for the best one.
    pub is_bold: bool,
}

/// How a round left each lane. A lane in none of the masks is still making progress.
#[derive(Default)]
pub(super) struct Report {
    pub dead: u16,
    pub solved: u16,
    pub stuck: u16,
    /// Stuck lanes where every open cell has two digits and every open digit two places in each
    /// unit. Taking the other digit in every cell turns one solution into another, so both
    /// branches of a guess have equally many.
    pub mirrored: u16,
    /// For a stuck lane, the cell to guess in, as [`cell_of_key`] reads it.
    pub keys: [u16; LANES],
    /// The stuck lanes that have a second one, and its key.
    pub stuck_twice: u16,
    pub second_keys: [u16; LANES],
}

/// The transposed boards and their triads. Kept between rounds only to be initialised once.
#[repr(align(64))]
pub(super) struct Workbench {
    cells: [[u16; LANES]; 88],
    triads: [[[u16; LANES]; 6]; 9],
    pairs: [[[u16; LANES]; 9]; 9],
}

impl Workbench {
    pub const EMPTY: Self =
        Self { cells: [[0; LANES]; 88], triads: [[[0; LANES]; 6]; 9], pairs: [[[0; LANES]; 9]; 9] };

    /// Advances the boards `pool[at[lane]]`.
    pub fn round(&mut self, pool: &mut [WaitingBoard], at: &[usize; LANES], plan: Plan) -> Report {
        dispatch!(simd => {
            self.transpose_in(simd, pool, at);
            let report = self.advance(simd, plan);
            self.transpose_out(simd, pool, at);
            report
        })
    }

    #[inline(always)]
    fn transpose_in<S: Vectors>(&mut self, simd: S, pool: &[WaitingBoard], at: &[usize; LANES]) {
        let mut boards = [&pool[0]; LANES];
        for lane in 0..LANES {
            boards[lane] = &pool[at[lane]];
        }
        for (block, cells) in self.cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let mut rows = [splat(simd, 0); 8];
            for (lane, row) in rows.iter_mut().enumerate() {
                let low = u16x8::from_slice(simd, &boards[lane].0[8 * block..][..8]);
                *row = low.combine(u16x8::from_slice(simd, &boards[lane + 8].0[8 * block..][..8]));
            }
            store_all(&simd.transpose_halves(rows), cells);
        }
    }

    #[inline(always)]
    fn transpose_out<S: Vectors>(&self, simd: S, pool: &mut [WaitingBoard], at: &[usize; LANES]) {
        let at = *at;
        // Checked here, the indices need no check in the loop.
        for index in at {
            assert!(index < pool.len());
        }
        for (block, cells) in self.cells.as_chunks::<8>().0.iter().enumerate() {
            let rows = simd.transpose_halves(load_all(simd, cells));
            for (lane, row) in rows.iter().enumerate() {
                let (low, high) = row.split();
                low.store_slice(&mut pool[at[lane]].0[8 * block..][..8]);
                high.store_slice(&mut pool[at[lane + 8]].0[8 * block..][..8]);
            }
        }
    }

    #[inline(always)]
    fn box_cells<S: Simd>(&self, simd: S, index: usize) -> BoxCells<S> {
        let from = &self.cells[CORNERS[index]..][..21];
        let mut cells = [splat(simd, 0); 9];
        for (cell, offset) in cells.iter_mut().zip(IN_BOX) {
            *cell = Sets::load_array_ref(simd, &from[offset]);
        }
        cells
    }

    #[inline(always)]
    fn triads<S: Simd>(&self, simd: S, index: usize) -> Triads<S> {
        let [a, b, c, d, e, f] = load_all(simd, &self.triads[index]);
        Triads { across: [a, b, c], down: [d, e, f] }
    }

    #[inline(always)]
    fn set_triads<S: Simd>(&mut self, index: usize, triads: &Triads<S>) {
        let ([a, b, c], [d, e, f]) = (triads.across, triads.down);
        store_all(&[a, b, c, d, e, f], &mut self.triads[index]);
    }

    /// The triads of the two other boxes in line with box `index`.
    #[inline(always)]
    fn neighbours<S: Simd>(&self, simd: S, index: usize) -> [Triads<S>; 2] {
        let (band, stack) = (BAND_MATES[index], STACK_MATES[index]);
        [
            Triads {
                across: self.triads(simd, band[0]).across,
                down: self.triads(simd, stack[0]).down,
            },
            Triads {
                across: self.triads(simd, band[1]).across,
                down: self.triads(simd, stack[1]).down,
            },
        ]
    }

    /// Applies the rules to each box in turn, so that later boxes see what earlier ones found.
    /// Returns the sum of all sets.
    #[inline(always)]
    fn sweep<S: Vectors>(&mut self, simd: S) -> Sets<S> {
        let mut sum = splat(simd, 0);
        for index in SWEEP_ORDER {
            let (own, [a, b]) = (self.triads(simd, index), self.neighbours(simd, index));
            let triads = Triads {
                across: keep_matchable(own.across, a.across, b.across),
                down: keep_matchable(own.down, a.down, b.down),
            };
            let mut cells = self.box_cells(simd, index);
            restrict(&mut cells, &triads);
            let to = &mut self.cells[CORNERS[index]..][..21];
            for (cell, offset) in cells.iter().zip(IN_BOX) {
                cell.store_array(&mut to[offset]);
                sum += *cell;
            }
            self.set_triads(index, &summarise(&cells));
        }
        sum
    }

    /// Zero in the lanes that have a cell without digits.
    #[inline(always)]
    fn least<S: Simd>(&self, simd: S) -> Sets<S> {
        let mut least = splat(simd, ALL);
        for triad in self.cells[..81].as_chunks::<3>().0 {
            let [a, b, c] = load_all(simd, triad);
            least = smaller(least, smaller(a, smaller(b, c)));
        }
        least
    }

    /// The digits that have a place in every row, column and box.
    #[inline(always)]
    fn digits_everywhere<S: Simd>(&self, simd: S) -> Sets<S> {
        let mut digits = splat(simd, ALL);
        for index in 0..9 {
            digits &= union(self.triads(simd, index).across);
        }
        for index in [0, 4, 8] {
            let (own, [a, b]) = (self.triads(simd, index), self.neighbours(simd, index));
            for line in 0..3 {
                digits &= own.across[line] | a.across[line] | b.across[line];
                digits &= own.down[line] | a.down[line] | b.down[line];
            }
        }
        digits
    }

    /// Each lane's key from [`best_pair`], and the lanes with no cell of three or more digits.
    #[inline(always)]
    fn best_pairs<S: Vectors>(&mut self, simd: S) -> (Sets<S>, u16) {
        let mut wide = splat(simd, 0);
        for index in 0..9 {
            let own = survey(&self.box_cells(simd, index));
            store_all(&own.pairs, &mut self.pairs[index]);
            self.set_triads(index, &own.solved);
            wide |= own.wide;
        }
        let mut best = splat(simd, 0);
        for (index, corner) in CORNERS.into_iter().enumerate() {
            let (pairs, solved) = (load_all(simd, &self.pairs[index]), self.triads(simd, index));
            let [a, b] = self.neighbours(simd, index);
            let outside = Triads { across: add(a.across, b.across), down: add(a.down, b.down) };
            let key = best_pair(&Survey { pairs, solved, wide }, &outside);
            best = larger(best, key + corner as u16);
        }
        (best, empty_lanes(wide))
    }

    /// The keys of two two-digit cells that have no digit in common, so that a guess in one says
    /// little about the other. Also the lanes with no cell of three or more digits.
    #[inline(always)]
    fn unrelated_pairs<S: Vectors>(&self, simd: S) -> ([Sets<S>; 2], u16) {
        let zero = splat(simd, 0);
        let (mut keys, mut first, mut second, mut wide) = ([zero; 9], zero, zero, zero);
        for (index, key) in keys.iter_mut().enumerate() {
            let cells = self.box_cells(simd, index);
            let own = survey(&cells);
            for at in 0..9 {
                *key = simd
                    .where_positive(own.pairs[at], cells[at] << 7 | IN_BOX[at] as u16)
                    .max(*key);
            }
            *key += CORNERS[index] as u16;
            (first, wide) = (first.max(*key), wide | own.wide);
        }
        for key in keys {
            second = second.max(key & where_empty(key & first & ALL << 7));
        }
        ([first, second], empty_lanes(wide))
    }

    #[inline(always)]
    fn advance<S: Vectors>(&mut self, simd: S, plan: Plan) -> Report {
        for index in 0..9 {
            self.set_triads(index, &summarise(&self.box_cells(simd, index)));
        }
        let (mut previous_sum, mut sum) = (splat(simd, 0), splat(simd, 0));
        for _ in 0..plan.sweeps {
            (previous_sum, sum) = (sum, self.sweep(simd));
        }
        let complete = empty_lanes(self.digits_everywhere(simd) ^ ALL);
        let alive = plan.busy & complete & !empty_lanes(self.least(simd));
        // With every digit in every box, a sum this low leaves one digit a cell.
        let solved = alive & empty_lanes(sum ^ SOLVED_SUM);
        // Sets only shrink, so an equal sum means that none did.
        let settled = alive & !solved & empty_lanes(sum ^ previous_sum);
        let hasty = alive & !solved & plan.hasty;
        let mut report = Report { dead: plan.busy & !alive, solved, ..Report::default() };
        if settled | hasty != 0 {
            let ([keys, second_keys], only_pairs) = if plan.is_bold {
                self.unrelated_pairs(simd)
            } else {
                let (keys, only_pairs) = self.best_pairs(simd);
                ([keys, splat(simd, 0)], only_pairs)
            };
            (report.keys, report.second_keys) = (keys.to_array(), second_keys.to_array());
            // A board of pairs is left to settle, since that may show it to be mirrored.
            report.stuck = settled | (hasty & !only_pairs);
            report.mirrored = settled & only_pairs;
            report.stuck_twice = report.stuck & !only_pairs & !empty_lanes(second_keys >> 7);
        }
        report
    }
}

#[inline(always)]
fn load_all<S: Simd, const N: usize>(simd: S, from: &[[u16; LANES]; N]) -> [Sets<S>; N] {
    let mut vectors = [splat(simd, 0); N];
    for (vector, sets) in vectors.iter_mut().zip(from) {
        *vector = Sets::load_array_ref(simd, sets);
    }
    vectors
}

#[inline(always)]
fn store_all<S: Simd, const N: usize>(vectors: &[Sets<S>; N], to: &mut [[u16; LANES]; N]) {
    for (vector, sets) in vectors.iter().zip(to) {
        vector.store_array(sets);
    }
}
