//! Follows both branches of a guess at once, in the two halves of a 512-bit vector.
//!
//! On a CPU with fast 512-bit vectors, a second board costs little more time than the first. The
//! search visits the same boards in the same order as in [`super::single`], and makes the same
//! number of guesses. The only difference is that the second branch is *settled* sooner, which
//! means that the rules are applied until nothing changes. A branch with a contradiction is dropped
//! at once.

use super::NineBoard;
use super::rules::{BoxCells, cell_of_key, summarise};
use super::single::{CELL_NUMBERS, Untried, apply_rules, rank_pairs};
use super::stall::StallCounter;
use crate::Error;
use crate::simd::*;
use crate::sudoku::options::Meter;
use crate::sudoku::sets::{Sets, splat};

/// The masks of the vector lanes that hold the branch searched first and the branch searched
/// second.
const BRANCH_LANES: [u32; 2] = [0x0000_ffff, 0xffff_0000];

/// Guesses in `cell` of the settled board `cells`, and pushes the branches that have no
/// contradiction on `untried`. Then it pops the top board and repeats, as long as that board was
/// pushed by this call and has a cell with two candidates.
///
/// Returns true if it stopped because the search has made many guesses without a solution. The
/// caller should then check `untried` for unsolvable boards.
#[inline(always)]
pub(super) fn guess_side_by_side<S: Vectors>(
    simd: S,
    mut cells: BoxCells<Sets<S>>,
    mut cell: usize,
    untried: &mut Untried,
    stall_counter: &mut StallCounter,
    meter: &mut Meter,
) -> Result<bool, Error> {
    // For each board that this call has pushed on `untried`, the encoded cell to guess in next.
    // Older boards have the key 0, which names no cell.
    let mut keys = [0; 128];
    loop {
        meter.spend()?;
        let mut branches = fork(simd, &cells, cell);
        let live_lanes = propagate_both(simd, &mut branches);
        if live_lanes != 0 {
            let (first_keys, second_keys) = rank_pairs(simd, &branches).0.split();
            let mut first = cells;
            let mut second = cells;
            for at in 0..9 {
                (first[at], second[at]) = branches[at].split();
            }
            for (board, board_keys, lanes) in
                [(second, second_keys, BRANCH_LANES[1]), (first, first_keys, BRANCH_LANES[0])]
            {
                // A board with a contradiction is pushed too and then removed again, because the
                // CPU would often mispredict an `if` here.
                let place = untried.len();
                keys[place % keys.len()] = board_keys.reduce_max();
                untried.push(NineBoard::store(&board));
                untried.truncate(place + usize::from(live_lanes & lanes != 0));
            }
        }
        if stall_counter.count_guess() {
            return Ok(true);
        }
        let Some(top) = untried.len().checked_sub(1) else { return Ok(false) };
        let Some(next_cell) = cell_of_key(keys[top % keys.len()]) else { return Ok(false) };
        cells = untried[top].load(simd);
        cell = next_cell;
        untried.truncate(top);
    }
}

/// Returns both branches of a guess, side by side. In the first, `cell` has only its lowest
/// candidate. In the second, it has only its other candidates.
#[inline(always)]
fn fork<S: Vectors>(simd: S, cells: &BoxCells<Sets<S>>, cell: usize) -> BoxCells<u16x32<S>> {
    let in_first = splat(simd, u16::MAX).combine(splat(simd, 0));
    let mut branches = [in_first; 9];
    for (at, numbers) in CELL_NUMBERS.load(simd).into_iter().enumerate() {
        let sets = cells[at].combine(cells[at]);
        let chosen = numbers.combine(numbers).where_equal(sets.filled(cell as u16));
        // In the chosen lane, `sets + chosen` is `sets - 1`. ANDing with that removes the lowest
        // digit, and ANDing with its complement keeps only that digit.
        branches[at] = sets & ((sets + chosen) ^ (chosen & in_first));
    }
    branches
}

/// Applies the rules until each of the two boards has a contradiction or no longer changes. Returns
/// the mask of the lanes of the boards that have no contradiction.
#[inline(always)]
fn propagate_both<S: Vectors>(simd: S, cells: &mut BoxCells<u16x32<S>>) -> u32 {
    let mut own = summarise(cells).0;
    let mut live_lanes = u32::MAX;
    loop {
        let pass = apply_rules(simd, cells, &own);
        let contradicted = !pass.contradictions.zero_lanes();
        for lanes in BRANCH_LANES {
            live_lanes &=
                std::hint::select_unpredictable(contradicted & lanes == 0, u32::MAX, !lanes);
        }
        if live_lanes == 0 {
            return 0;
        }
        own = summarise(cells).0;
        if live_lanes & !(own.sum() ^ pass.triad_sum).zero_lanes() == 0 {
            return live_lanes;
        }
    }
}
