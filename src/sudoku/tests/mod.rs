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

const PLAIN: &Options = &Options { smallest: false, threads: 0, budget: None, cancel: None };
const SMALLEST: &Options = &Options { smallest: true, ..*PLAIN };

fn boxed(box_size: usize) -> Rules<'static> {
    Rules::boxes(box_size, box_size).unwrap()
}

/// The plain rules for a grid with square boxes.
fn rules_of(grid: &Grid) -> Rules<'static> {
    boxed(grid.side().isqrt())
}

fn random_solution(box_size: usize, random: &mut Random) -> Grid {
    boxed(box_size).solve(&thin_puzzle(box_size, random), 1, PLAIN).solution.unwrap()
}

fn thin_puzzle(box_size: usize, random: &mut Random) -> Grid {
    // The last few givens of a 16×16 puzzle would take most of the tests' time.
    let demand = Demand { givens: (box_size == 4).then_some(108), ..Demand::default() };
    demand.generate(&boxed(box_size), random.bits(), PLAIN).unwrap()
}

/// Unique, ambiguous, impossible and clashing puzzles alike.
fn any_puzzle(box_size: usize, random: &mut Random) -> Grid {
    let mut puzzle = thin_puzzle(box_size, random);
    let (solution, cells) =
        (rules_of(&puzzle).solve(&puzzle, 1, PLAIN).solution.unwrap(), puzzle.cells().len());
    // The reference needs many givens at 16×16.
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

fn shuffled(len: usize, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::from_iter(0..len);
    random.shuffle(&mut order);
    order
}
