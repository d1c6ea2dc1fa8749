//! One step of 256 search states: place their naked singles, then guess in each.
//!
//! Where nearly every guess leads to a solution, stronger rules cost more than they spare.

use super::plane::Plane;
use crate::simd::*;

/// How often a round looks for singles before it guesses.
const PASSES: usize = 2;

type Bits<S> = u64x4<S>;

/// Where a candidate's digit is in `taken`, for its row, column and box.
pub(super) type Places = [u8; 3];

/// How many planes a cell gets. The widest cells are rare, and share one copy of the code.
pub(super) fn width_of(digits: u16) -> usize {
    if digits.count_ones() > 6 { 9 } else { digits.count_ones() as usize }
}

/// The candidates of a board. Those of a cell lie together, and the narrowest cells come first.
pub(super) struct Candidates<'a> {
    pub places: &'a [Places],
    pub cells_of_width: &'a [usize; 10],
}

/// What a round has found out, as masks of states.
pub(super) struct Round<'a, S: Simd> {
    simd: S,
    /// The states in which a unit has got a digit in this round.
    taken: &'a mut [Plane; 256],
    /// The states that may guess in a cell of three or more candidates.
    without_pair: Bits<S>,
    pub dead: Bits<S>,
    pub open: Bits<S>,
    pub has_guessed: Bits<S>,
}

/// Moves every state to the next word, which spreads a young search over the whole plane.
#[inline(always)]
pub(super) fn to_next_word<S: Vectors>(bits: Bits<S>) -> Bits<S> {
    bits.simd.shuffle_quads::<{ order([1, 2, 3, 0]) }>(bits.bitcast()).bitcast()
}

impl<'a, S: Vectors> Round<'a, S> {
    /// `taken` is empty.
    #[inline(always)]
    pub fn new(simd: S, taken: &'a mut [Plane; 256], without_pair: Plane) -> Self {
        let none = Bits::splat(simd, 0);
        let without_pair = without_pair.get(simd);
        Self { simd, taken, without_pair, dead: none, open: none, has_guessed: none }
    }

    /// Advances the states of `block` into `above`. Those that guess leave their other branch in
    /// `block`, moved [`to_next_word`].
    #[inline(always)]
    pub fn play(&mut self, candidates: &Candidates, block: &mut [Plane], above: &mut [Plane]) {
        macro_rules! for_each_cell {
            ($step:ident) => { for_each_cell!($step, 2 3 4 5 6 9) };
            ($step:ident, $($width:literal)*) => {{
                let mut span = 0..0;
                $(
                    span = span.end..span.end + $width * candidates.cells_of_width[$width];
                    let places = candidates.places[span.clone()].as_chunks::<$width>().0;
                    let cells = block[span.clone()].as_chunks_mut().0.iter_mut();
                    let cells_above = above[span.clone()].as_chunks_mut().0;
                    for ((cell, above), places) in cells.zip(cells_above).zip(places) {
                        self.$step(places, cell, above);
                    }
                )*
            }};
        }
        for _ in 0..PASSES {
            for_each_cell!(place_single);
        }
        for_each_cell!(guess);
    }

    /// The candidates that a cell has left, and the states in which those are at least one, two
    /// and three.
    #[inline(always)]
    fn look<const W: usize>(
        &mut self,
        places: &[Places; W],
        cell: &[Plane; W],
    ) -> ([Bits<S>; W], [Bits<S>; 3]) {
        let none = Bits::splat(self.simd, 0);
        let (mut left, mut was_open, [mut one, mut two, mut three]) = ([none; W], none, [none; 3]);
        for at in 0..W {
            let mut taken = none;
            for place in places[at] {
                taken |= self.taken[usize::from(place)].get(self.simd);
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

    #[inline(always)]
    fn place_single<const W: usize>(
        &mut self,
        places: &[Places; W],
        cell: &mut [Plane; W],
        _above: &mut [Plane; W],
    ) {
        let (left, [_, several, _]) = self.look(places, cell);
        for at in 0..W {
            cell[at].set(left[at] & several);
            for place in places[at] {
                let taken = &mut self.taken[usize::from(place)];
                taken.set(taken.get(self.simd) | left[at] & !several);
            }
        }
    }

    #[inline(always)]
    fn guess<const W: usize>(
        &mut self,
        places: &[Places; W],
        cell: &mut [Plane; W],
        above: &mut [Plane; W],
    ) {
        let (left, [one, two, three]) = self.look(places, cell);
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
