//! Tests of the Sudoku solvers and generators. Most compare the library with the simple reference
//! solvers in `tests/reference/`. This file has the helpers that make random puzzles for them.
//!
//! A `box_size` is the side of a square box, so 3 means a 9×9 grid.

mod arranging;
mod in_matrices;
mod making;
pub(super) mod sample;
mod solving;
mod text;
mod variants;

use super::board::Board;
use super::nine::NineBoard;
use super::options::Meter;
use super::*;
use crate::Error;
use crate::random::Random;
use std::ops::ControlFlow;

/// The default options.
const PLAIN: &Options = &Options { smallest: false, threads: 0, budget: None, cancel: None };
const SMALLEST: &Options = &Options { smallest: true, ..*PLAIN };

/// Returns the plain rules for square boxes of this size.
fn boxed(box_size: usize) -> Rules<'static> {
    Rules::boxes(box_size, box_size).unwrap()
}

/// Returns the plain rules for `grid`, whose boxes must be square.
fn rules_of(grid: &Grid) -> Rules<'static> {
    boxed(grid.side().isqrt())
}

fn random_solution(box_size: usize, random: &mut Random) -> Grid {
    boxed(box_size).solve(&thin_puzzle(box_size, random), 1, PLAIN).solution.unwrap()
}

/// Returns a random puzzle with exactly one solution and few givens (filled cells).
fn thin_puzzle(box_size: usize, random: &mut Random) -> Grid {
    // Stop at 108 givens for 16×16, because removing the last few would take most of the tests'
    // time.
    let demand = Demand { givens: (box_size == 4).then_some(108), ..Demand::default() };
    demand.generate(&boxed(box_size), random.bits(), PLAIN).unwrap()
}

/// Returns a random puzzle that may have one solution, several, or none. It may also have the same
/// digit twice in a row, column or box.
fn any_puzzle(box_size: usize, random: &mut Random) -> Grid {
    let mut puzzle = thin_puzzle(box_size, random);
    let solution = rules_of(&puzzle).solve(&puzzle, 1, PLAIN).solution.unwrap();
    let cells = puzzle.cells().len();
    // At 16×16, the reference solver is fast enough only if many cells are filled.
    for _ in 0..if box_size == 4 { 110 } else { random.below(8) } {
        let cell = random.below(cells);
        puzzle.set(cell, solution.cells()[cell]);
    }
    (0..random.below(3) * 6).for_each(|_| puzzle.set(random.below(cells), 0));
    if random.chance(30) {
        puzzle.set(random.below(cells), random.between(1, puzzle.side()) as u8);
    }
    puzzle
}

fn text_of(digits: &[u8]) -> [u8; 81] {
    std::array::from_fn(|cell| b'0' + digits[cell])
}

/// Returns the numbers from 0 to `len - 1` in a random order.
fn shuffled(len: usize, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    random.shuffle(&mut order);
    order
}
