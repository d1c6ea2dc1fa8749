//! One round of the bit-sliced search. It advances a block of 256 search states, one in each bit
//! position: it fills in their naked singles (cells with one candidate), and then makes one guess
//! in each state. A block has one [`Plane`] of 256 bits for each candidate. [`super::stack`]
//! decides which block is next.
//!
//! No stronger deduction is used. This search runs where nearly every guess leads to a solution,
//! and there stronger deductions cost more time than they save.

use super::plane::Plane;
use crate::simd::*;

/// The number of times that a round goes over the cells to fill in singles before it guesses.
const PASSES: usize = 2;

type Bits<S> = u64x4<S>;

/// For one candidate, three indices into `Round::taken`. The planes there record whether the
/// candidate's digit has been placed in its row, its column and its box.
pub(super) type TakenSlots = [u8; 3];

/// Returns the width of a cell with the candidates `digits`: the number of planes that it gets. The
/// code is compiled once for each width. Cells with 7 to 9 candidates are rare, so they all get
/// width 9 and share one copy of the code.
pub(super) fn width_of(digits: u16) -> usize {
    if digits.count_ones() > 6 { 9 } else { digits.count_ones() as usize }
}

/// Which candidate each plane of a block belongs to. The planes of one cell are consecutive, and
/// the cells are sorted by [width](width_of), smallest first.
pub(super) struct CandidateLayout<'a> {
    /// One entry for each candidate, in the order of the planes.
    pub slots: &'a [TakenSlots],
    /// For each width, the number of cells that have it.
    pub cells_of_width: &'a [usize; 10],
}

/// The working state and the results of a round. Each mask has one bit for each search state.
pub(super) struct Round<'a, S: Simd> {
    simd: S,
    /// For each combination of a digit and a row, column or box: the states that have placed that
    /// digit there during this round.
    taken: &'a mut [Plane; 256],
    /// The states that may guess in a cell with three or more candidates. All other states guess
    /// only in a cell with two.
    without_pair: Bits<S>,
    /// The states in which an unfilled cell has lost all its candidates.
    pub dead: Bits<S>,
    /// The states that still have an unfilled cell.
    pub open: Bits<S>,
    pub has_guessed: Bits<S>,
}

/// Rotates the four 64-bit words of a plane by one position. Merging blocks only moves states
/// within a word, so this is what spreads a search that starts with one state over all 256 bits.
#[inline(always)]
pub(super) fn to_next_word<S: Vectors>(bits: Bits<S>) -> Bits<S> {
    bits.simd.shuffle_quads::<{ order([1, 2, 3, 0]) }>(bits.bitcast()).bitcast()
}

impl<'a, S: Vectors> Round<'a, S> {
    /// Prepares a round. Every plane of `taken` that the candidates use must be zero.
    #[inline(always)]
    pub fn new(simd: S, taken: &'a mut [Plane; 256], without_pair: Plane) -> Self {
        let none = Bits::splat(simd, 0);
        let without_pair = without_pair.get(simd);
        Self { simd, taken, without_pair, dead: none, open: none, has_guessed: none }
    }

    /// Runs the round on the states of `block`, and writes the advanced states to `above`, the next
    /// block on the stack. A state that guesses leaves its other branch in `block`, at the bit
    /// position that [`to_next_word`] gives.
    #[inline(always)]
    pub fn run(&mut self, candidates: &CandidateLayout, block: &mut [Plane], above: &mut [Plane]) {
        macro_rules! for_each_cell {
            ($step:ident) => { for_each_cell!($step, 2 3 4 5 6 9) };
            ($step:ident, $($width:literal)*) => {{
                let mut span = 0..0;
                $(
                    span = span.end..span.end + $width * candidates.cells_of_width[$width];
                    let slots = candidates.slots[span.clone()].as_chunks::<$width>().0;
                    let cells = block[span.clone()].as_chunks_mut().0.iter_mut();
                    let cells_above = above[span.clone()].as_chunks_mut().0;
                    for ((cell, above), slots) in cells.zip(cells_above).zip(slots) {
                        self.$step(slots, cell, above);
                    }
                )*
            }};
        }
        for _ in 0..PASSES {
            for_each_cell!(place_single);
        }
        for_each_cell!(guess);
    }

    /// Returns the planes of `cell` without the digits that are taken in its row, column or box.
    /// Also returns three masks: the states in which the cell has at least one, at least two and at
    /// least three candidates left. States in which it has just lost its last candidate are marked
    /// as dead.
    #[inline(always)]
    fn remaining_candidates<const W: usize>(
        &mut self,
        slots: &[TakenSlots; W],
        cell: &[Plane; W],
    ) -> ([Bits<S>; W], [Bits<S>; 3]) {
        let none = Bits::splat(self.simd, 0);
        let mut left = [none; W];
        let mut was_open = none;
        let [mut one, mut two, mut three] = [none; 3];
        for at in 0..W {
            let mut taken = none;
            for slot in slots[at] {
                taken |= self.taken[usize::from(slot)].get(self.simd);
            }
            was_open |= cell[at].get(self.simd);
            left[at] = cell[at].get(self.simd) & !taken;
            three |= two & left[at];
            two |= one & left[at];
            one |= left[at];
        }
        self.dead |= was_open & !one;
        (left, [one, two, three])
    }

    /// Fills in `cell` in the states where it has one candidate left: the digit is marked as taken,
    /// and the cell's bits are cleared.
    #[inline(always)]
    fn place_single<const W: usize>(
        &mut self,
        slots: &[TakenSlots; W],
        cell: &mut [Plane; W],
        _above: &mut [Plane; W],
    ) {
        let (left, [_, several, _]) = self.remaining_candidates(slots, cell);
        for at in 0..W {
            cell[at].set(left[at] & several);
            for slot in slots[at] {
                let taken = &mut self.taken[usize::from(slot)];
                taken.set(taken.get(self.simd) | left[at] & !several);
            }
        }
    }

    /// Guesses the lowest candidate of `cell`, in each state that has not guessed yet and may guess
    /// here. `above` gets the guessed candidate, and `cell` keeps the other candidates. In all
    /// other states, both get every remaining candidate.
    #[inline(always)]
    fn guess<const W: usize>(
        &mut self,
        slots: &[TakenSlots; W],
        cell: &mut [Plane; W],
        above: &mut [Plane; W],
    ) {
        let (left, [one, two, three]) = self.remaining_candidates(slots, cell);
        let chosen = two & (!three | self.without_pair) & !self.has_guessed;
        self.open |= one;
        self.has_guessed |= chosen;
        let mut past_first = Bits::splat(self.simd, 0);
        for at in 0..W {
            let kept = left[at] & !past_first;
            above[at].set(kept);
            cell[at].set(to_next_word(left[at] & !(kept & chosen)));
            past_first |= left[at] & chosen;
        }
    }
}
