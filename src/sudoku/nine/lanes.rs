//! Many boards at a time, one in each lane.
//!
//! A round transposes the boards in, sweeps the rules over the nine boxes, and transposes them
//! out again. In between, vector `t` holds triad `t` of every board, so there is no shuffle:
//!
//! ```text
//!                 lane 0    lane 1         lane 15
//!     vector 0    A[0]      B[0]     …     P[0]
//!     vector 1    A[1]      B[1]     …     P[1]
//!        …
//!     vector 53   A[53]     B[53]    …     P[53]
//! ```

use super::rules::*;
use super::shelf::{LANES, SITES, Shelf};
use super::waiting::{Marks, TRIADS};
use super::{ALL, WaitingBoard};
use crate::simd::*;
use crate::sudoku::sets::*;

/// The first lanes. Without vectors that hold all, these and the others are advanced apart, to the same
/// result.
pub(super) const FIRST_HALF: u32 = 0xffff;

/// What to do in a round.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub sweeps: u32,
    /// The lanes to report on.
    pub busy: u32,
    /// The lanes that guess after every round, rather than spend another to see nothing change.
    pub hasty: u32,
    /// Whether to look for two cells to guess in, rather than for the best one.
    pub is_bold: bool,
    /// They hold for every lane.
    pub marks: Option<&'a Marks>,
}

/// How a round left each lane. A lane in none of the masks is still making progress.
#[derive(Default)]
pub(super) struct Report {
    pub dead: u32,
    pub solved: u32,
    pub stuck: u32,
    /// Stuck lanes where every open cell has two digits and every open digit two places in each
    /// unit. Taking the other digit in every cell turns one solution into another, so both
    /// branches of a guess have equally many.
    pub mirrored: u32,
    /// For a stuck lane, the cell to guess in, as [`cell_of_key`] reads it.
    pub keys: [u16; LANES],
    /// The stuck lanes that have a second one, and its key.
    pub stuck_twice: u32,
    pub second_keys: [u16; LANES],
}

/// The transposed boards. Kept between rounds only to be initialised once.
pub(super) struct Workbench {
    triads: Shelf,
    /// In the order of the sweep, as the last one left them.
    cells: Shelf,
    /// The [counts](count_solved) of the triads, and then the [keys](line_keys) of the rows and columns.
    solved: Shelf,
}

/// What a round's last sweep shows.
struct Swept<V> {
    /// By how much the sum of the triads fell. Sets only shrink, so zero means that none did.
    lost: V,
    /// The digits that still have a place in every box. Two that must share a cell have none.
    seated: V,
    /// The digits that are placed in every box.
    placed: V,
}

/// What the cells of each lane's board show.
struct Findings<V> {
    keys: [V; 2],
    /// Zero if a cell has no digit.
    least: V,
    /// Zero if no cell has three or more.
    wide: V,
}

impl Workbench {
    pub const EMPTY: Self =
        Self { triads: Shelf::EMPTY, cells: Shelf::EMPTY, solved: Shelf::EMPTY };

    /// Advances the boards `pool[at[lane]]`.
    #[inline(never)]
    pub fn round(&mut self, pool: &mut [WaitingBoard], at: &[usize; LANES], plan: Plan) -> Report {
        let mut report = Report::default();
        dispatch!(simd => if plan.busy > FIRST_HALF && simd.has_wide_lanes() {
            self.advance::<u16x32<_>>(simd, pool, at, 0, plan, &mut report);
        } else {
            let halves = u32::from(plan.busy & FIRST_HALF != 0) | u32::from(plan.busy > FIRST_HALF) << 16;
            for first in bits(halves) {
                self.advance::<u16x16<_>>(simd, pool, at, first, plan, &mut report);
            }
        });
        report
    }

    /// A round for as many lanes as a vector has, from the `first` on.
    #[inline(always)]
    fn advance<V: Lanes>(
        &mut self,
        simd: V::Backend,
        pool: &mut [WaitingBoard],
        at: &[usize; LANES],
        first: usize,
        plan: Plan,
        report: &mut Report,
    ) {
        let (at, zero) = (&at[first..][..V::COUNT], V::read(simd, &[0; LANES]));
        self.transpose_in::<V>(simd, pool, at);
        for _ in 1..plan.sweeps {
            self.sweep::<V>(simd);
        }
        let Swept { lost, seated, placed } = self.last_sweep::<V>(simd, plan.marks);
        self.transpose_out::<V>(simd, pool, at);
        let busy = plan.busy & zero.zero_lanes() << first;
        let alive = busy & (seated ^ ALL).zero_lanes() << first;
        let solved = alive & (placed ^ ALL).zero_lanes() << first;
        let (open, unchanged) = (alive & !solved, lost.zero_lanes() << first);
        report.dead |= busy & !alive;
        report.solved |= solved;
        if open & (unchanged | plan.hasty) == 0 {
            return;
        }
        let Findings { keys: [keys, second_keys], least, wide } = if plan.is_bold {
            self.unrelated_pairs(simd, zero)
        } else {
            self.best_pairs(simd, zero)
        };
        keys.write(&mut report.keys[first..]);
        second_keys.write(&mut report.second_keys[first..]);
        let (has_empty_cell, only_pairs) =
            (least.zero_lanes() << first, wide.zero_lanes() << first);
        // A board of pairs is left to settle, since that may show it to be mirrored.
        let stuck = open & !has_empty_cell & (unchanged | plan.hasty & !only_pairs);
        report.dead |= open & has_empty_cell;
        report.stuck |= stuck;
        report.mirrored |= stuck & only_pairs;
        report.stuck_twice |=
            stuck & !only_pairs & !((second_keys >> SCORE_SHIFT).zero_lanes() << first);
    }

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

    #[inline(always)]
    fn transpose_out<V: Lanes>(&self, simd: V::Backend, pool: &mut [WaitingBoard], at: &[usize]) {
        // Checked here, the indices need no check in the loop.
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

    /// Applies the rules to each box in turn, so that later boxes see what earlier ones found.
    #[inline(always)]
    fn sweep<V: Lanes>(&mut self, simd: V::Backend) {
        for site in &SITES {
            let triads = keep_matchable::<V>(&self.triads.around(simd, site));
            let mut cells = [triads.down[0].filled(u16::MAX); 9];
            restrict(&mut cells, &triads);
            self.triads.set_triads(site, &summarise(&cells).0);
        }
    }

    /// A sweep that also heeds the `marks`, and keeps the cells.
    #[inline(always)]
    fn last_sweep<V: Lanes>(&mut self, simd: V::Backend, marks: Option<&Marks>) -> Swept<V> {
        let zero = V::read(simd, &[0; LANES]);
        let mut swept = Swept { lost: zero, seated: zero.filled(ALL), placed: zero.filled(ALL) };
        for (index, site) in SITES.iter().enumerate() {
            let around = self.triads.around::<V>(simd, site);
            swept.lost += around[0].sum();
            let (triads, mut cells) = (keep_matchable(&around), [zero.filled(u16::MAX); 9]);
            restrict(&mut cells, &triads);
            if let Some(marks) = marks {
                for (at, cell) in cells.iter_mut().enumerate() {
                    *cell = *cell & marks[site.cell(at)];
                }
            }
            self.cells.put(9 * index, &cells);
            let (after, placed) = summarise(&cells);
            self.triads.set_triads(site, &after);
            swept.lost = swept.lost - after.sum();
            swept.placed &= placed;
            swept.seated &= (loose_digits(&triads) | placed) & union(after.across);
        }
        swept
    }

    /// The first key is that of the [best pair](best_pair), and there is no second.
    #[inline(always)]
    fn best_pairs<V: Lanes>(&mut self, simd: V::Backend, zero: V) -> Findings<V> {
        let (mut least, mut wide, mut best) = (zero.filled(ALL), zero, zero);
        for (index, site) in SITES.iter().enumerate() {
            let mut is_solved = [zero; 9];
            for (at, is_solved) in is_solved.iter_mut().enumerate() {
                let [cell] = self.cells.get::<V, 1>(simd, 9 * index + at);
                let own = survey(cell);
                self.cells.put(9 * index + at, &[own.is_pair]);
                (*is_solved, least, wide) =
                    (own.is_solved, least.smaller(cell), wide | own.beyond_two);
            }
            self.solved.set_triads(site, &count_solved(&is_solved));
        }
        // The first three boxes lie on the diagonal, and so have every line between them.
        for (third, site) in SITES[..3].iter().enumerate() {
            let corner = [zero.filled(27 * third as u16), zero.filled(3 * third as u16)];
            let keys = line_keys(&self.solved.around(simd, site), corner);
            self.solved.put(TRIADS + 3 * third, &keys.across);
            self.solved.put(TRIADS + 9 + 3 * third, &keys.down);
        }
        for (index, site) in SITES.iter().enumerate() {
            let across = self.solved.get(simd, TRIADS + 3 * usize::from(site.band % 4));
            let down = self.solved.get(simd, TRIADS + 9 + 3 * usize::from(site.stack % 4));
            let (pairs, solved) =
                (self.cells.get(simd, 9 * index), self.solved.triads(simd, site, 0));
            best = best.larger(best_pair(&pairs, &solved, &Triads { across, down }));
        }
        Findings { keys: [finish_key(best), zero], least, wide }
    }

    /// The keys are those of two two-digit cells that have no digit in common, so that a guess in one says
    /// little about the other. Their digits serve as their scores.
    #[inline(always)]
    fn unrelated_pairs<V: Lanes>(&self, simd: V::Backend, zero: V) -> Findings<V> {
        let (mut least, mut wide) = (zero.filled(ALL), zero);
        let (mut keys, mut first, mut second) = ([zero; 9], zero, zero);
        for ((index, site), key) in SITES.iter().enumerate().zip(&mut keys) {
            for at in 0..9 {
                let [cell] = self.cells.get::<V, 1>(simd, 9 * index + at);
                let own = survey(cell);
                *key = key.larger_unsigned(
                    (cell << SCORE_SHIFT | SITES[0].cell(at) as u16) & own.is_pair,
                );
                (least, wide) = (least.smaller(cell), wide | own.beyond_two);
            }
            *key = *key + site.cell(0) as u16;
            first = first.larger_unsigned(*key);
        }
        for key in keys {
            second = second.larger_unsigned(key & where_empty(key & first & ALL << SCORE_SHIFT));
        }
        Findings { keys: [first, second], least, wide }
    }
}
