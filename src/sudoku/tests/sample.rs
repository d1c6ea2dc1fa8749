//! Random rules.

use super::*;
use crate::testing::reference::dancing_links as plain;

/// Rules that some grid obeys, unless they have diagonals.
pub(in crate::sudoku) struct Sample {
    pub full: Grid,
    pub names: Vec<u8>,
    pub extra: Vec<u16>,
    pub has_diagonals: bool,
}

impl Sample {
    /// Cells with one digit can change regions, and any cells with all the digits can be a unit.
    pub fn new([rows, columns]: [usize; 2], random: &mut Random) -> Self {
        let boxes = Rules::boxes(rows, columns).unwrap();
        let (side, blank) = (boxes.side(), Grid::blank(boxes.side()));
        // A random large grid takes long, and any will do.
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

    pub fn solutions(&self, masks: &[u32], limit: usize) -> Vec<Vec<u8>> {
        let (side, mut units) = (self.full.side(), plain::units(&self.names));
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

    /// About as thin as the reference can bear, and sometimes with a wrong given.
    pub fn puzzle(&self, random: &mut Random) -> Grid {
        let (mut puzzle, side) = (self.full, self.full.side());
        let blanks = side * side * random.between(85, 100) * (84 - 3 * side / 2) / 10_000;
        shuffled(side * side, random)[..blanks].iter().for_each(|&cell| puzzle.set(cell, 0));
        if random.chance(30) {
            puzzle.set(random.below(side * side), random.between(1, side) as u8);
        }
        puzzle
    }
}
