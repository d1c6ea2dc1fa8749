mod arranging;
mod making;
mod solving;
mod variants;

use super::*;
use crate::random::Random;

const PLAIN: &Options = &Options { smallest: false, threads: 0, budget: None, cancel: None };
const SMALLEST: &Options = &Options { smallest: true, ..*PLAIN };

fn thin_puzzle(box_size: usize, random: &mut Random) -> Grid {
    // The last few givens of a 16×16 puzzle would take most of the tests' time.
    let (rules, givens) = (Rules::with_boxes([box_size; 2]), if box_size == 4 { 108 } else { 0 });
    rules.generate_with_givens(random.bits(), givens, Symmetry::None, PLAIN).unwrap().to_grid()
}

/// Unique, ambiguous, impossible and clashing puzzles alike.
fn any_puzzle(box_size: usize, random: &mut Random) -> Grid {
    let mut puzzle = thin_puzzle(box_size, random);
    let (solution, cells) = (puzzle.solve(1, PLAIN).solution.unwrap(), puzzle.cells().len());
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
