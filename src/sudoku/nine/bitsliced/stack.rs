//! The depth-first search of the bit-sliced counter.
//!
//! Each entry of the stack is a block of up to 256 search states, one in each bit position. A block
//! has one [`Plane`] of 256 bits for each candidate of the starting board. A round
//! ([`super::round`]) advances all the states of the top block at once. It costs the same however
//! few they are, so the top block is first filled up with states from the block below.

use super::plane::Plane;
use super::round::{CandidateLayout, Round, TakenSlots, to_next_word, width_of};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;
use crate::sudoku::nine::ALL;

/// A block with at least this many states is not filled up further before its round.
const FULL_ENOUGH: u32 = 184;

/// The number of different rotations that [`Stack::merge`] tries, to find the one that moves the
/// most states.
const ROTATIONS: u32 = 32;

/// The numbers of solutions found and of guesses made in one round, over all its states.
pub(super) struct RoundResult {
    pub solutions: u32,
    pub guesses: u32,
}

#[derive(Default)]
pub(super) struct Stack {
    /// For each candidate, the indices in `taken` for its digit in its row, column and box.
    slots: Vec<TakenSlots>,
    /// For each width (number of planes), the number of cells that have it.
    cells_of_width: [usize; 10],
    /// Working memory for a round: one plane for each combination of a digit and a row, column or
    /// box. Only the first `slots_in_use` planes are used.
    taken: Vec<Plane>,
    slots_in_use: usize,
    /// The blocks of the stack, bottom first. Each block has one plane for each candidate, followed
    /// by a plane that marks the bit positions that hold a state.
    blocks: Vec<Plane>,
    /// The number of blocks on the stack.
    depth: usize,
    /// Marks each state of the top block in which the last round found no cell with exactly two
    /// candidates. The search prefers such a cell for its guesses.
    without_pair: Plane,
}

impl Stack {
    /// Starts a new search on the board whose cells have the candidates in `sets`. The board must
    /// be settled (see `NineBoard::settle`): solved cells get no planes, so their digits must
    /// already be gone from the other cells of their row, column and box.
    pub fn start(&mut self, sets: &[u16; 81]) -> Result<(), Error> {
        let mut slot_of = [None; 27 * 9];
        let mut in_use = 0;
        self.slots.clear();
        self.blocks.clear();
        self.cells_of_width = [0; 10];
        for width in 2..=9 {
            for cell in (0..81).filter(|&cell| width_of(sets[cell]) == width) {
                self.cells_of_width[width] += 1;
                let units = [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
                for digit in bits(if width == 9 { ALL } else { sets[cell] }) {
                    self.slots.try_push(units.map(|unit| {
                        *slot_of[9 * unit + digit].get_or_insert_with(|| {
                            in_use += 1;
                            in_use - 1
                        })
                    }))?;
                    self.blocks.try_push(Plane([u64::from(sets[cell] >> digit & 1), 0, 0, 0]))?;
                }
            }
        }
        self.blocks.try_push(Plane([1, 0, 0, 0]))?;
        self.slots_in_use = in_use.into();
        self.taken.grow_to(256, Plane::default())?;
        self.depth = 1;
        Ok(())
    }

    /// Runs one round on the top block. Returns `None` if the search is over.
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
        self.slots.len() + 1
    }

    /// Moves states from the second block of the stack into free bit positions of the top block.
    /// All the states move by the same rotation, which costs far less than packing them one by one.
    /// Returns false if the top block is full enough, or if no state could be moved.
    #[inline(always)]
    fn merge<S: Simd>(&mut self, simd: S) -> bool {
        let size = self.block_size();
        let (below, top) = self.blocks[(self.depth - 2) * size..][..2 * size].split_at_mut(size);
        let used_below = below[size - 1];
        let used_top = top[size - 1];
        if used_top.count() >= FULL_ENOUGH {
            return false;
        }
        let mut rotation = 0;
        let mut most = 0;
        for by in (1..=ROTATIONS).map(|step| 7 * step % 64) {
            let fitting = used_below.rotated(by).without(used_top).count();
            if fitting > most {
                rotation = by;
                most = fitting;
            }
        }
        if most == 0 {
            return false;
        }

        let moved = used_below.rotated(rotation).without(used_top);
        let staying = used_below.without(moved.rotated(64 - rotation));
        let moved = moved.get(simd);
        let is_emptied = staying.count() == 0;
        // If the lower block gives up all its states, the merged block takes its place on the
        // stack.
        for (below, top) in below.iter_mut().zip(top) {
            let rotated = below.get(simd) << rotation | below.get(simd) >> (64 - rotation);
            let merged = rotated & moved | top.get(simd) & !moved;
            let target = if is_emptied { below } else { top };
            target.set(merged);
        }
        if is_emptied {
            self.depth -= 1;
        } else {
            below[size - 1] = staying;
        }
        true
    }

    /// Runs a round on the top block, and replaces that block with the states that result.
    #[inline(always)]
    fn advance<S: Vectors>(&mut self, simd: S) -> RoundResult {
        let size = self.block_size();
        let (block, above) = self.blocks[(self.depth - 1) * size..][..2 * size].split_at_mut(size);
        self.taken[..self.slots_in_use].fill(Plane::default());
        let taken = self.taken.first_chunk_mut().expect("the search has started");
        let mut round = Round::new(simd, taken, self.without_pair);
        let candidates =
            CandidateLayout { slots: &self.slots, cells_of_width: &self.cells_of_width };
        round.run(&candidates, block, above);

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
