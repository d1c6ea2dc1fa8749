//! Measures how long a puzzle takes for *plain backtracking*: the simple solver that visits the
//! blanks in reading order and tries each digit in turn.
//!
//! The generator uses this both to avoid slow puzzles and to build slow puzzles on purpose.

use crate::random::Random;
use crate::sudoku::{Grid, Rules};
use arrayvec::ArrayVec;

/// A puzzle counts as quick if backtracking needs fewer steps than this. That many steps take a few
/// milliseconds in C, and well under a second in Python.
const QUICK_STEPS: u32 = 100_000;

/// The number of partly filled grids that [`slowness`] samples at each depth of the search tree.
const SAMPLE_SIZE: usize = 48;

/// The indexes of a cell's three units: its row, its column and its box.
type CellUnits = [usize; 3];

/// A partly filled grid of up to 9×9. For each row, column and box, it stores a bit mask of the
/// digits that are still missing there.
#[derive(Clone, Copy)]
struct PartialGrid([u16; 27]);

impl PartialGrid {
    fn of(rules: &Rules, puzzle: &Grid) -> Self {
        let givens = puzzle.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0);
        givens.fold(Self([(1 << puzzle.side()) - 1; 27]), |grid, (cell, digit)| {
            grid.with(rules.units_of(cell), 1 << (digit - 1))
        })
    }

    /// Returns the grid with a digit placed in the cell `blank`. `digit` is a mask with one bit
    /// set.
    fn with(mut self, blank: CellUnits, digit: u16) -> Self {
        blank.iter().for_each(|&unit| self.0[unit] &= !digit);
        self
    }

    /// Returns the digits that a cell can take, from the lowest up, each as a mask with one bit
    /// set.
    fn choices(&self, [row, col, boxed]: CellUnits) -> impl Iterator<Item = u16> {
        let mut left = self.0[row] & self.0[col] & self.0[boxed];
        std::iter::from_fn(move || {
            let lowest = left & left.wrapping_neg();
            left ^= lowest;
            (lowest != 0).then_some(lowest)
        })
    }

    /// Fills the `blanks` by backtracking. Returns true if the search should stop, because it has
    /// filled the grid or has used up `steps_left`.
    fn fill(&self, blanks: &[CellUnits], steps_left: &mut u32) -> bool {
        let (&[blank, ref rest @ ..], 1..) = (blanks, *steps_left) else { return true };
        *steps_left -= 1;
        self.choices(blank).any(|digit| self.with(blank, digit).fill(rest, steps_left))
    }
}

/// Returns the units of each blank cell, in reading order.
fn blanks(rules: &Rules, puzzle: &Grid) -> ArrayVec<CellUnits, 81> {
    let cells = (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] == 0);
    cells.map(|cell| rules.units_of(cell)).collect()
}

/// Returns true if plain backtracking finishes in fewer than [`QUICK_STEPS`] steps. It always
/// returns true for a grid larger than 9×9, since nobody solves those by plain backtracking.
pub(in crate::problems::sudoku) fn is_quick(rules: &Rules, puzzle: &Grid) -> bool {
    let mut steps_left = QUICK_STEPS;
    if puzzle.side() <= 9 {
        PartialGrid::of(rules, puzzle).fill(&blanks(rules, puzzle), &mut steps_left);
    }
    steps_left > 0
}

/// Estimates the number of steps in a complete backtracking search of a 9×9 puzzle.
///
/// It keeps a random sample of the partial grids at each depth. Their average number of choices for
/// the next blank is the factor by which the search tree grows at that depth.
fn slowness(puzzle: &Grid, random: &mut Random) -> u64 {
    let mut sample = [PartialGrid::of(&Rules::CLASSIC, puzzle); SAMPLE_SIZE];
    // Both counts are fixed-point numbers, with 10 bits after the point.
    let mut partial_grids = 1 << 10;
    let mut steps = 0_u64;
    for blank in blanks(&Rules::CLASSIC, puzzle) {
        let mut choices = ArrayVec::<_, { 9 * SAMPLE_SIZE }>::new();
        for (index, grid) in sample.iter().enumerate() {
            choices.extend(grid.choices(blank).map(|digit| (index as u8, digit)));
        }
        partial_grids = (choices.len() as u64).saturating_mul(partial_grids) / SAMPLE_SIZE as u64;
        if partial_grids == 0 {
            break;
        }
        steps = steps.saturating_add(partial_grids);
        sample = std::array::from_fn(|_| {
            let (index, digit) = choices[random.below(choices.len())];
            sample[usize::from(index)].with(blank, digit)
        });
    }
    steps >> 10
}

/// Returns the estimated slowness of `puzzle` if it is greater than `record`, and otherwise `None`.
/// A single random estimate can be far too high, so this uses the lowest of three.
pub(super) fn slower_than(record: u64, puzzle: &Grid, random: &mut Random) -> Option<u64> {
    (0..3).try_fold(u64::MAX, |least, _| {
        Some(least.min(slowness(puzzle, random))).filter(|&least| least > record)
    })
}
