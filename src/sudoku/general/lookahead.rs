//! Chooses a guess in a plain 16×16 by trying a few.
//!
//! A *fork* is a candidate that has one rival: in its cell, or for its digit in its box. A *probe*
//! narrows the board both ways. If one way fails, the other is certain. Otherwise the best guess is
//! the fork whose two ways both remove many candidates.

use super::segments::{Boxes, branches, narrow_boxes};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;
use crate::sudoku::options::Meter;
use crate::sudoku::sets::*;
use arrayvec::ArrayVec;

/// The probes for one guess.
const BREADTH: usize = 6;

/// A candidate is `16 * cell + digit`, with the cells in the order of [`Boxes`].
const CANDIDATE_BITS: u32 = 12;

/// The promise of a fork that was never probed, or that settled something the last time.
const HIGHEST_PROMISE: u32 = u32::MAX >> CANDIDATE_BITS;

/// Added to what each way removes, so that a way that removes little does not hide the other.
const BASE_GAIN: u32 = 5;

#[derive(Default)]
pub(super) struct Lookahead {
    /// By candidate: what its last probe gained. The forks of the most promise are probed next.
    promises: Vec<u32>,
}

impl Lookahead {
    /// With too few forks, as in a nearly empty grid, probes show nothing.
    pub fn suits(boxes: &Boxes) -> bool {
        candidate_count(&forks(boxes)) as usize >= BREADTH
    }

    pub fn forget(&mut self) {
        self.promises.clear();
    }

    /// Puts on the stack the two ways of the best fork, or a narrower board, or nothing at a dead end.
    pub fn split(
        &mut self,
        mut boxes: Boxes,
        untried: &mut Vec<Boxes>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        self.promises.grow_to(1 << CANDIDATE_BITS, HIGHEST_PROMISE)?;
        let (mut best, mut best_gain, mut left) = ([boxes; 2], 0, candidate_count(&boxes));
        for candidate in self.most_promising(&boxes) {
            let (cell, digit) = (candidate / 16, 1 << (candidate % 16));
            let digits = boxes.as_flattened()[cell];
            if digits & digit == 0 || digits == digit {
                continue;
            }
            meter.spend()?;
            let mut ways = branches(&boxes, cell, digit);
            self.promises[candidate] = HIGHEST_PROMISE;
            match ways.each_mut().map(narrow_boxes) {
                [false, false] => return Ok(()),
                [true, true] => {
                    let gains = ways.each_ref().map(|way| BASE_GAIN + left - candidate_count(way));
                    let gain = HIGHEST_PROMISE.min(gains[0] * gains[1]);
                    self.promises[candidate] = gain;
                    if gain > best_gain {
                        // The way that leaves more is likelier to have a solution, so it comes first.
                        let first = usize::from(gains[1] < gains[0]);
                        (best, best_gain) = ([ways[1 - first], ways[first]], gain);
                    }
                }
                [_, is_placed] => {
                    boxes = ways[usize::from(is_placed)];
                    (best_gain, left) = (0, candidate_count(&boxes));
                }
            }
        }
        if best_gain > 0 { untried.try_extend(&best) } else { untried.try_push(boxes) }
    }

    /// The forks to probe, or without any, a candidate of a cell that has the fewest.
    fn most_promising(&self, boxes: &Boxes) -> impl Iterator<Item = usize> + use<> {
        let mut best = [0; BREADTH];
        for (row, forks) in forks(boxes).iter().enumerate() {
            let filled = (0..16).fold(0, |filled, at| filled | u16::from(forks[at] != 0) << at);
            for (cell, digits) in bits(filled).map(|at| (16 * row + at, forks[at])) {
                for candidate in bits(digits).map(|digit| 16 * cell + digit) {
                    let mut key = self.promises[candidate] << CANDIDATE_BITS | candidate as u32;
                    for held in &mut best {
                        (*held, key) = (key.max(*held), key.min(*held));
                    }
                }
            }
        }
        let keys = best.into_iter().take_while(|&key| key != 0);
        let mut chosen: ArrayVec<usize, BREADTH> =
            keys.map(|key| key as usize % (1 << CANDIDATE_BITS)).collect();
        if chosen.is_empty() {
            let cells = boxes.as_flattened();
            let narrowest = narrowest_open_cell(cells.iter().copied());
            chosen.extend(narrowest.map(|cell| 16 * cell + cells[cell].trailing_zeros() as usize));
        }
        chosen.into_iter()
    }
}

/// One of the two candidates of each fork.
#[inline(never)]
fn forks(boxes: &Boxes) -> Boxes {
    dispatch!(simd => {
        let (mut forks, [mut once, mut twice, mut more]) = (*boxes, [splat(simd, 0); 3]);
        for cells in boxes {
            let cells = Sets::load_array_ref(simd, cells);
            [once, twice, more] = [once | cells, twice | once & cells, more | twice & cells];
        }
        let mut with_two_places = twice & !more;
        for sets in &mut forks {
            let cells = Sets::load_array_ref(simd, sets);
            let is_pair = cells.count_ones().where_equal(splat(simd, 2));
            (without_lowest(cells) & is_pair | cells & with_two_places & !is_pair).store_array(sets);
            with_two_places &= !cells;
        }
        forks
    })
}

#[inline(never)]
fn candidate_count(boxes: &Boxes) -> u32 {
    dispatch!(simd => {
        let mut counts = splat(simd, 0);
        for cells in boxes {
            counts += Sets::load_array_ref(simd, cells).count_ones();
        }
        counts.as_slice().iter().sum::<u16>().into()
    })
}
