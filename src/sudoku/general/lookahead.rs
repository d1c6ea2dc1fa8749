//! Chooses a guess for the 16×16 search in `depth_first.rs`, by trying several guesses and
//! comparing their effects.
//!
//! A *candidate* is one digit in one cell. A *fork* is a candidate with exactly one alternative:
//! its cell has two possible digits, or its digit has two possible cells in its box. To *probe* a
//! fork is to make all inferences on both of its *sides*: once with the candidate removed, and once
//! with it placed.
//!
//! If one side leads to a contradiction, the other side is certain. Otherwise the best guess is the
//! fork whose two sides both remove many candidates.

use super::segments::{Boxes, branches, narrow_boxes};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;
use crate::sudoku::options::Meter;
use crate::sudoku::sets::*;
use arrayvec::ArrayVec;

const PROBES_PER_GUESS: usize = 6;

/// The number of bits in the number of a candidate. That number is `16 * cell + digit`, where cells
/// are counted in the order in which [`Boxes`] stores them.
const CANDIDATE_BITS: u32 = 12;

/// The priority of a fork that has never been probed, or whose last probe found a contradiction.
const HIGHEST_PRIORITY: u32 = u32::MAX >> CANDIDATE_BITS;

/// The *gain* of a probe is the product of the numbers of candidates that its two sides remove.
/// This constant is first added to both numbers, so that a side that removes very few does not
/// cancel the effect of the other side.
const BASE_GAIN: u32 = 5;

#[derive(Default)]
pub(super) struct Lookahead {
    /// For each candidate, the gain of its last probe, or [`HIGHEST_PRIORITY`]. The forks with the
    /// highest priorities are probed next.
    priorities: Vec<u32>,
}

impl Lookahead {
    /// Returns true if the board has enough forks for probing to be useful. A nearly empty grid,
    /// for example, has too few.
    pub fn suits(boxes: &Boxes) -> bool {
        candidate_count(&forks(boxes)) as usize >= PROBES_PER_GUESS
    }

    /// Clears the priorities, for a new puzzle.
    pub fn forget(&mut self) {
        self.priorities.clear();
    }

    /// Probes some forks of `boxes`, and pushes the boards to search next onto the stack `untried`.
    ///
    /// Normally it pushes the two sides of the best fork. If a probe makes one side certain and no
    /// later probe gives a fork to guess at, it pushes only the reduced board. If both sides of a
    /// fork fail, the board has no solution and nothing is pushed.
    pub fn split(
        &mut self,
        mut boxes: Boxes,
        untried: &mut Vec<Boxes>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        self.priorities.grow_to(1 << CANDIDATE_BITS, HIGHEST_PRIORITY)?;
        let mut best = [boxes; 2];
        let mut best_gain = 0;
        let mut left = candidate_count(&boxes);
        for candidate in self.most_promising(&boxes) {
            let (cell, digit) = (candidate / 16, 1 << (candidate % 16));
            let digits = boxes.as_flattened()[cell];
            if digits & digit == 0 || digits == digit {
                continue;
            }
            meter.spend()?;
            let mut sides = branches(&boxes, cell, digit);
            self.priorities[candidate] = HIGHEST_PRIORITY;
            match sides.each_mut().map(narrow_boxes) {
                [false, false] => return Ok(()),
                [true, true] => {
                    let gains =
                        sides.each_ref().map(|side| BASE_GAIN + left - candidate_count(side));
                    let gain = HIGHEST_PRIORITY.min(gains[0] * gains[1]);
                    self.priorities[candidate] = gain;
                    if gain > best_gain {
                        // The side that keeps more candidates is more likely to have a solution. It
                        // goes on top of the stack, so that it is searched first.
                        let first = usize::from(gains[1] < gains[0]);
                        best = [sides[1 - first], sides[first]];
                        best_gain = gain;
                    }
                }
                [_, is_placed] => {
                    boxes = sides[usize::from(is_placed)];
                    best_gain = 0;
                    left = candidate_count(&boxes);
                }
            }
        }
        if best_gain > 0 { untried.try_extend(&best) } else { untried.try_push(boxes) }
    }

    /// Returns the forks with the highest priorities. If the board has no fork, returns one
    /// candidate of an unsolved cell with the fewest digits.
    fn most_promising(&self, boxes: &Boxes) -> impl Iterator<Item = usize> + use<> {
        let mut best = [0; PROBES_PER_GUESS];
        for (row, forks) in forks(boxes).iter().enumerate() {
            let filled = (0..16).fold(0, |filled, at| filled | u16::from(forks[at] != 0) << at);
            for (cell, digits) in bits(filled).map(|at| (16 * row + at, forks[at])) {
                for candidate in bits(digits).map(|digit| 16 * cell + digit) {
                    let mut key = self.priorities[candidate] << CANDIDATE_BITS | candidate as u32;
                    // Insert the key into `best`, which is sorted in descending order.
                    for held in &mut best {
                        (*held, key) = (key.max(*held), key.min(*held));
                    }
                }
            }
        }
        let keys = best.into_iter().take_while(|&key| key != 0);
        let mut chosen: ArrayVec<usize, PROBES_PER_GUESS> =
            keys.map(|key| key as usize % (1 << CANDIDATE_BITS)).collect();
        if chosen.is_empty() {
            let cells = boxes.as_flattened();
            let narrowest = narrowest_open_cell(cells.iter().copied());
            chosen.extend(narrowest.map(|cell| 16 * cell + cells[cell].trailing_zeros() as usize));
        }
        chosen.into_iter()
    }
}

/// Returns the forks of a board, as a mask of digits for each cell. Of two candidates that are each
/// other's alternative, only one is included.
#[inline(never)]
fn forks(boxes: &Boxes) -> Boxes {
    dispatch!(simd => {
        let mut forks = *boxes;
        // For each box, the digits that have at least one, two and three possible cells.
        let [mut once, mut twice, mut more] = [splat(simd, 0); 3];
        for cells in boxes {
            let cells = Sets::load_array_ref(simd, cells);
            [once, twice, more] = [once | cells, twice | once & cells, more | twice & cells];
        }
        let mut with_two_places = twice & !more;
        for sets in &mut forks {
            let cells = Sets::load_array_ref(simd, sets);
            let is_pair = cells.count_ones().where_equal(splat(simd, 2));
            let found = without_lowest(cells) & is_pair | cells & with_two_places & !is_pair;
            found.store_array(sets);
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
