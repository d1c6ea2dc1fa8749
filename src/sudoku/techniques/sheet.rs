//! A grid with the pencil marks that a person would keep beside it.

use super::step::{MAX_RATED_CELLS, Step};
use crate::simd::bits;
use crate::sudoku::sets::{digit_of, set_of};
use crate::sudoku::{Grid, Rules};

const MAX_UNITS: usize = 48;

/// Units are numbered as in [`Rules::units_of`]. A position counts the cells of a unit, and a digit's
/// bit counts from 0.
pub(super) struct Sheet {
    pub grid: Grid,
    /// The candidates of each blank cell, and none for a filled one. Only [`remove`](Self::remove)
    /// changes them.
    pub marks: [u16; MAX_RATED_CELLS],
    /// The same by unit and digit, as positions.
    pub places: [[u16; 16]; MAX_UNITS],
    /// The cells of each unit.
    pub units: [[u8; 16]; MAX_UNITS],
    /// For a unit and another, the positions of the cells that they share.
    pub overlaps: [[u16; MAX_UNITS]; MAX_UNITS],
    /// The row, column and box of each cell, each with the cell's position there.
    homes: [[(u8, u8); 3]; MAX_RATED_CELLS],
}

impl Sheet {
    /// The `rules` [can be rated](Rules::can_be_rated), and the givens of `puzzle` do not clash.
    pub fn new(rules: &Rules, puzzle: &Grid) -> Self {
        let mut sheet = Self {
            grid: *puzzle,
            marks: [0; MAX_RATED_CELLS],
            places: [[0; 16]; MAX_UNITS],
            units: [[0; 16]; MAX_UNITS],
            overlaps: [[0; MAX_UNITS]; MAX_UNITS],
            homes: [[(0, 0); 3]; MAX_RATED_CELLS],
        };
        let (mut lengths, mut given) = ([0; MAX_UNITS], [0; MAX_UNITS]);
        for (cell, &digit) in puzzle.cells().iter().enumerate() {
            let units = rules.units_of(cell);
            sheet.homes[cell] = units.map(|unit| (unit as u8, lengths[unit]));
            for unit in units {
                sheet.units[unit][usize::from(lengths[unit])] = cell as u8;
                units.iter().for_each(|&other| sheet.overlaps[unit][other] |= 1 << lengths[unit]);
                given[unit] |= if digit == 0 { 0 } else { set_of(digit) };
                lengths[unit] += 1;
            }
        }
        for cell in (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] == 0) {
            let [row, column, square] = sheet.units_of(cell).map(|unit| given[unit]);
            sheet.toggle(cell, sheet.all_digits() & !(row | column | square));
        }
        sheet
    }

    /// A 9×9 position that has a solution. A cell with one candidate counts as filled.
    pub fn with_marks(marks: &[u16; 81]) -> Self {
        let digits =
            marks.map(|digits| if digits.is_power_of_two() { digit_of(digits) } else { 0 });
        let mut sheet = Self::new(&Rules::CLASSIC, &Grid::from_digits(9, digits));
        marks.iter().enumerate().for_each(|(cell, marks)| sheet.remove(cell, !marks));
        sheet
    }

    pub fn all_digits(&self) -> u16 {
        self.grid.set_of(0) as u16
    }

    pub fn units_of(&self, cell: usize) -> [usize; 3] {
        self.homes[cell].map(|(unit, _)| unit.into())
    }

    pub fn cells_of(&self, unit: usize) -> impl Iterator<Item = usize> + Clone {
        self.units[unit][..self.grid.side()].iter().map(|&cell| cell.into())
    }

    pub fn cells_at(&self, unit: usize, positions: u16) -> impl Iterator<Item = usize> {
        bits(positions & self.all_digits()).map(move |position| self.units[unit][position].into())
    }

    /// The marks of a unit's cells, and then zeros.
    pub fn marks_in(&self, unit: usize) -> [u16; 16] {
        let mut marks = [0; 16];
        marks.iter_mut().zip(self.cells_of(unit)).for_each(|(own, cell)| *own = self.marks[cell]);
        marks
    }

    fn toggle(&mut self, cell: usize, digits: u16) {
        self.marks[cell] ^= digits;
        for bit in bits(digits) {
            for (unit, position) in self.homes[cell] {
                self.places[usize::from(unit)][bit] ^= 1 << position;
            }
        }
    }

    pub fn remove(&mut self, cell: usize, digits: u16) {
        self.toggle(cell, self.marks[cell] & digits);
    }

    fn place(&mut self, cell: usize, digit: u8) {
        self.grid.set(cell, digit);
        self.remove(cell, u16::MAX);
        for unit in self.units_of(cell) {
            for position in bits(self.places[unit][usize::from(digit - 1)]) {
                self.toggle(self.units[unit][position].into(), set_of(digit));
            }
        }
    }

    pub fn apply(&mut self, step: &Step) {
        match step.placement() {
            Some((cell, digit)) => self.place(cell, digit),
            None => {
                let affected = step.removed().iter().enumerate().filter(|&(_, &gone)| gone != 0);
                affected.for_each(|(cell, &gone)| self.remove(cell, gone));
            }
        }
    }

    /// The blank cell with the fewest candidates.
    pub fn narrowest_blank(&self) -> Option<usize> {
        let blanks = (0..self.grid.cells().len()).filter(|&cell| self.grid.cells()[cell] == 0);
        blanks.min_by_key(|&cell| self.marks[cell].count_ones())
    }
}
