//! How long plain backtracking takes, which tries each digit in each blank in reading order.

use crate::random::Random;
use crate::sudoku::{Grid, Rules};
use arrayvec::ArrayVec;

/// A few milliseconds in C, and well under a second in Python.
const QUICK_STEPS: u32 = 100_000;

/// The partial grids that stand for all those of one depth.
const SAMPLE: usize = 48;

/// A blank's row, column and box.
type Units = [usize; 3];

/// A partial grid of up to 9×9, as the digits that each unit still lacks.
#[derive(Clone, Copy)]
struct Lacking([u16; 27]);

impl Lacking {
    fn of(rules: &Rules, puzzle: &Grid) -> Self {
        let givens = puzzle.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0);
        givens.fold(Self([(1 << puzzle.side()) - 1; 27]), |lacking, (cell, digit)| {
            lacking.with(rules.units_of(cell), 1 << (digit - 1))
        })
    }

    fn with(mut self, blank: Units, digit: u16) -> Self {
        blank.iter().for_each(|&unit| self.0[unit] &= !digit);
        self
    }

    fn choices(&self, [row, col, boxed]: Units) -> impl Iterator<Item = u16> {
        let mut left = self.0[row] & self.0[col] & self.0[boxed];
        std::iter::from_fn(move || {
            let lowest = left & left.wrapping_neg();
            left ^= lowest;
            (lowest != 0).then_some(lowest)
        })
    }

    /// True when the grid is full or no steps are left.
    fn fill(&self, blanks: &[Units], steps_left: &mut u32) -> bool {
        let (&[blank, ref rest @ ..], 1..) = (blanks, *steps_left) else { return true };
        *steps_left -= 1;
        self.choices(blank).any(|digit| self.with(blank, digit).fill(rest, steps_left))
    }
}

fn blanks(rules: &Rules, puzzle: &Grid) -> ArrayVec<Units, 81> {
    let cells = (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] == 0);
    cells.map(|cell| rules.units_of(cell)).collect()
}

/// Nobody backtracks through a 16×16 grid, so any of those will do.
pub(in crate::problems::sudoku) fn is_quick(rules: &Rules, puzzle: &Grid) -> bool {
    let mut steps_left = QUICK_STEPS;
    if puzzle.side() <= 9 {
        Lacking::of(rules, puzzle).fill(&blanks(rules, puzzle), &mut steps_left);
    }
    steps_left > 0
}

/// Estimates the steps to search a whole 9×9 grid. At each depth, the choices in a sample of the
/// partial grids say by how much their number grows.
fn slowness(puzzle: &Grid, random: &mut Random) -> u64 {
    let mut sample = [Lacking::of(&Rules::CLASSIC, puzzle); SAMPLE];
    let (mut partial_grids, mut steps) = (1 << 10, 0_u64);
    for blank in blanks(&Rules::CLASSIC, puzzle) {
        let mut choices = ArrayVec::<_, { 9 * SAMPLE }>::new();
        for (index, grid) in sample.iter().enumerate() {
            choices.extend(grid.choices(blank).map(|digit| (index as u8, digit)));
        }
        partial_grids = (choices.len() as u64).saturating_mul(partial_grids) / SAMPLE as u64;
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

/// The slowness of `puzzle`, if that beats `record`. One estimate may be far too high by luck.
pub(super) fn slower_than(record: u64, puzzle: &Grid, random: &mut Random) -> Option<u64> {
    (0..3).try_fold(u64::MAX, |least, _| {
        Some(least.min(slowness(puzzle, random))).filter(|&least| least > record)
    })
}
