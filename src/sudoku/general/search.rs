//! The general engine's search: it guesses where contradictions have been, and restarts often.

use super::rules::{self, Blame};
use super::{GeneralBoard, matching};
use crate::Error;
use crate::memory::TryGrow;
use crate::random::Random;
use crate::simd::*;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::sets::*;

/// Dead ends before the first restart. Each later one waits for as many as all before it.
const FIRST_RESTART: u64 = 64;

/// Each contradiction weighs this much more than the one before, so that old ones fade.
const RECENCY: f32 = 1.03;

struct Search {
    /// How much each slot has had to do with contradictions.
    weights: [f32; 256],
    bump: f32,
    untried: Vec<GeneralBoard>,
    random: Random,
}

impl Search {
    fn blame(&mut self, blame: &Blame) {
        for (vector, &lanes) in blame.iter().enumerate() {
            bits(lanes).for_each(|lane| self.weights[16 * vector + lane] += self.bump);
        }
        self.bump *= RECENCY;
        if self.bump > 1e20 {
            self.bump *= 1e-20;
            self.weights.iter_mut().for_each(|weight| *weight = *weight * 1e-20 + 1e-10);
        }
    }

    /// The open slot with the most weight for its number of digits.
    fn pick_slot(&self, board: &GeneralBoard) -> Option<usize> {
        let best = dispatch!(simd => {
            let mut sizes = [[0; 16]; 16];
            for (sizes, sets) in sizes.iter_mut().zip(&board.vectors) {
                Sets::load_array_ref(simd, sets).count_ones().store_array(sizes);
            }
            let mut best = 0;
            for (slot, (&size, weight)) in sizes.as_flattened().iter().zip(&self.weights).enumerate() {
                // Positive floats order like their bits, whose low end can carry the slot.
                let key = (weight / f32::from(size * size)).to_bits() & !0xff | slot as u32;
                best = best.max(if size > 1 { key } else { 0 });
            }
            best
        });
        (best != 0).then_some(best as usize & 0xff)
    }

    fn any_solution(
        &mut self,
        root: &GeneralBoard,
        meter: &mut Meter,
    ) -> Result<Option<GeneralBoard>, Error> {
        let mut board = *root;
        let (mut dead_ends, mut restart_at) = (0, FIRST_RESTART);
        self.untried.clear();
        loop {
            let mut verdict = rules::settle(&mut board);
            if verdict.is_ok() && restart_at > FIRST_RESTART {
                verdict = matching::check_units(&board);
            }
            if let Err(blame) = verdict {
                self.blame(&blame);
                dead_ends += 1;
                let Some(sibling) = self.untried.pop() else { return Ok(None) };
                board = sibling;
                if dead_ends == restart_at {
                    restart_at *= 2;
                    board = *root;
                    self.untried.clear();
                }
                continue;
            }
            let Some(slot) = self.pick_slot(&board) else { return Ok(Some(board)) };
            meter.spend()?;
            let digits = board.slots()[slot];
            let turn = self.random.bits() as u32 % 16;
            let guess = lowest(digits.rotate_right(turn)).rotate_left(turn);
            self.untried.try_push(board.with_slot(slot, digits ^ guess))?;
            board = board.with_slot(slot, guess);
        }
    }
}

/// Restarts would count a solution twice. So each solution is found by a search of its own, and
/// the branches that leave the path to it are searched next.
pub(super) fn count(
    root: &GeneralBoard,
    limit: u64,
    meter: &mut Meter,
    outcome: &mut Outcome<GeneralBoard>,
) -> Result<(), Error> {
    let mut search =
        Search { weights: [1.0; 256], bump: 1.0, untried: Vec::new(), random: Random::new(0) };
    let mut branches = Vec::new();
    let mut next = Some(*root);
    while let Some(mut board) = next.take().or_else(|| branches.pop()) {
        let Some(solution) = search.any_solution(&board, meter)? else { continue };
        outcome.record(|| solution);
        if outcome.count == limit {
            break;
        }
        while rules::settle(&mut board).is_ok()
            && let Some(slot) = search.pick_slot(&board)
        {
            meter.spend()?;
            let digit = solution.slots()[slot];
            branches.try_push(board.with_slot(slot, board.slots()[slot] ^ digit))?;
            board = board.with_slot(slot, digit);
        }
    }
    Ok(())
}
