//! Makes random Sudoku variants for tests, with irregular regions, diagonals and extra units. A
//! *unit* is a set of cells that must hold every digit once.

use super::*;
use crate::testing::reference::dancing_links as plain;

/// A random set of rules, together with a full grid that obeys them. The diagonals are the
/// exception: the grid ignores them, so rules with diagonals may have no solution.
pub(in crate::sudoku) struct Sample {
    pub full: Grid,
    /// The region of each cell, as [`Rules::regions`] takes it.
    pub names: Vec<u8>,
    /// The cells of the extra units, as [`Rules::with_units`] takes them.
    pub extra: Vec<u16>,
    pub has_diagonals: bool,
}

impl Sample {
    /// Makes a full grid with boxes of this shape, and then random rules that the grid still obeys.
    ///
    /// Two cells with the same digit can swap their regions without breaking the grid. Likewise,
    /// any set of cells that holds every digit once can become an extra unit.
    pub fn new([rows, columns]: [usize; 2], random: &mut Random) -> Self {
        let boxes = Rules::boxes(rows, columns).unwrap();
        let side = boxes.side();
        let blank = Grid::blank(side);
        // Making a random grid above 16×16 takes long, and any full grid is good enough here.
        let full = if side > 16 {
            boxes.solve(&blank, 1, PLAIN).solution
        } else {
            boxes.full_grid(random, PLAIN)
        }
        .unwrap();
        let with_digit = |digit, random: &mut Random| {
            let cells = (0..side * side).filter(|&cell| usize::from(full.cells()[cell]) == digit);
            { cells }.nth(random.below(side)).unwrap()
        };
        let mut names = boxes.region_numbers().to_vec();
        for _ in 0..[0, 3, side * side][random.below(3)] {
            let digit = random.between(1, side);
            names.swap(with_digit(digit, random), with_digit(digit, random));
        }
        let digits = (0..[0, 0, 1, 4, 100][random.below(5)]).flat_map(|_| 1..=side);
        let extra = digits.map(|digit| with_digit(digit, random) as u16).collect();
        Self { full, names, extra, has_diagonals: side < 9 && random.chance(25) }
    }

    pub fn rules(&self) -> Rules<'_> {
        let rules = Rules::regions(&self.names).unwrap().with_units(&self.extra).unwrap();
        if self.has_diagonals { rules.with_diagonals() } else { rules }
    }

    /// Returns up to `limit` solutions from the reference solver, sorted. `masks` has the possible
    /// digits of each cell.
    pub fn solutions(&self, masks: &[u32], limit: usize) -> Vec<Vec<u8>> {
        let side = self.full.side();
        let mut units = plain::units(&self.names);
        units.extend(
            self.extra.chunks(side).map(|unit| unit.iter().map(|&cell| cell.into()).collect()),
        );
        if self.has_diagonals {
            units.push((0..side).map(|row| row * side + row).collect());
            units.push((0..side).map(|row| row * side + side - 1 - row).collect());
        }
        let mut found = plain::solutions(&units, masks, limit);
        found.sort();
        found
    }

    /// Returns a puzzle made from the full grid, with about as many blanks as the reference solver
    /// can handle quickly. Sometimes one cell gets a random digit, which may be wrong.
    pub fn puzzle(&self, random: &mut Random) -> Grid {
        let mut puzzle = self.full;
        let side = puzzle.side();
        let blanks = side * side * random.between(85, 100) * (84 - 3 * side / 2) / 10_000;
        shuffled(side * side, random)[..blanks].iter().for_each(|&cell| puzzle.set(cell, 0));
        if random.chance(30) {
            puzzle.set(random.below(side * side), random.between(1, side) as u8);
        }
        puzzle
    }
}
