//! A depth-first search whose stack holds blocks of up to 256 states.

use super::plane::Plane;
use super::round::{Candidates, Places, Round, to_next_word, width_of};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;
use crate::sudoku::nine::ALL;

/// A block with this many states is worth a round.
const FULL_ENOUGH: u32 = 184;

/// How many rotations a merge chooses from.
const TURNS: u32 = 32;

/// What a round did.
pub(super) struct RoundResult {
    pub solutions: u32,
    pub guesses: u32,
}

#[derive(Default)]
pub(super) struct Stack {
    places: Vec<Places>,
    cells_of_width: [usize; 10],
    /// A plane for each value of a place.
    taken: Vec<Plane>,
    places_in_use: usize,
    /// Each block has a plane for each candidate, then one of the states in use.
    blocks: Vec<Plane>,
    depth: usize,
    /// The states of the top block that found no cell of two candidates to guess in.
    without_pair: Plane,
}

impl Stack {
    /// Starts on a settled board.
    pub fn start(&mut self, sets: &[u16; 81]) -> Result<(), Error> {
        let (mut place_of, mut in_use) = ([None; 27 * 9], 0);
        self.places.clear();
        self.blocks.clear();
        self.cells_of_width = [0; 10];
        for width in 2..=9 {
            for cell in (0..81).filter(|&cell| width_of(sets[cell]) == width) {
                self.cells_of_width[width] += 1;
                let units = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
                for digit in bits(if width == 9 { ALL } else { sets[cell] }) {
                    self.places.try_push(units.map(|unit| {
                        *place_of[9 * unit + digit].get_or_insert_with(|| {
                            in_use += 1;
                            in_use - 1
                        })
                    }))?;
                    self.blocks.try_push(Plane([u64::from(sets[cell] >> digit & 1), 0, 0, 0]))?;
                }
            }
        }
        self.blocks.try_push(Plane([1, 0, 0, 0]))?;
        self.places_in_use = in_use.into();
        self.taken.grow_to(256, Plane::default())?;
        self.depth = 1;
        Ok(())
    }

    /// `None` when the search is over.
    pub fn round(&mut self) -> Result<Option<RoundResult>, Error> {
        if self.depth == 0 {
            return Ok(None);
        }
        self.blocks.grow_to((self.depth + 1) * self.block_size(), Plane::default())?;
        Ok(Some(dispatch!(simd => {
            while self.depth > 1 && self.merge(simd) {}
            self.advance(simd)
        })))
    }

    #[inline(always)]
    fn block_size(&self) -> usize {
        self.places.len() + 1
    }

    /// Rotates states of the block below into free bits of the top one, which costs far less than
    /// packing them. False if the top block is as full as it gets.
    #[inline(always)]
    fn merge<S: Simd>(&mut self, simd: S) -> bool {
        let size = self.block_size();
        let (below, top) = self.blocks[(self.depth - 2) * size..][..2 * size].split_at_mut(size);
        let (used_below, used_top) = (below[size - 1], top[size - 1]);
        if used_top.count() >= FULL_ENOUGH {
            return false;
        }
        let (mut turn, mut most) = (0, 0);
        for by in (1..=TURNS).map(|step| 7 * step % 64) {
            let fitting = used_below.rotated(by).without(used_top).count();
            if fitting > most {
                (turn, most) = (by, fitting);
            }
        }
        if most == 0 {
            return false;
        }

        let moved = used_below.rotated(turn).without(used_top);
        let staying = used_below.without(moved.rotated(64 - turn));
        let (moved, is_emptied) = (moved.get(simd), staying.count() == 0);
        for (below, top) in below.iter_mut().zip(top) {
            let rotated = below.get(simd) << turn | below.get(simd) >> (64 - turn);
            let merged = rotated & moved | top.get(simd) & !moved;
            if is_emptied { below } else { top }.set(merged);
        }
        match is_emptied {
            true => self.depth -= 1,
            false => below[size - 1] = staying,
        }
        true
    }

    #[inline(always)]
    fn advance<S: Vectors>(&mut self, simd: S) -> RoundResult {
        let size = self.block_size();
        let (block, above) = self.blocks[(self.depth - 1) * size..][..2 * size].split_at_mut(size);
        self.taken[..self.places_in_use].fill(Plane::default());
        let taken = self.taken.first_chunk_mut().expect("the search has started");
        let mut round = Round::new(simd, taken, self.without_pair);
        let candidates = Candidates { places: &self.places, cells_of_width: &self.cells_of_width };
        round.play(&candidates, block, above);

        let alive = block[size - 1].get(simd) & !round.dead;
        let mut solved = Plane::default();
        solved.set(alive & !round.open);
        self.without_pair.set(alive & round.open & !round.has_guessed);
        block[size - 1].set(to_next_word(alive & round.has_guessed));
        above[size - 1].set(alive & round.open);
        let guesses = block[size - 1].count();
        if guesses > 0 {
            self.depth += 1;
        } else if above[size - 1].count() > 0 {
            block.copy_from_slice(above);
        } else {
            self.depth -= 1;
        }

        RoundResult { solutions: solved.count(), guesses }
    }
}
