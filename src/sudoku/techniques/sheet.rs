//! A grid with the pencil marks that a person would keep beside it.

use super::step::{MAX_RATED_CELLS, Step};
use crate::sudoku::sets::{digit_of, set_of};
use crate::sudoku::{Grid, Rules};

/// Units are numbered as in [`Rules::units_of`].
pub(super) struct Sheet {
    pub grid: Grid,
    /// The candidates of each blank cell, and none for a filled one.
    pub marks: [u16; MAX_RATED_CELLS],
    /// The cells of each unit.
    pub units: [[u8; 16]; 48],
    /// The row, column and box of each cell.
    homes: [[u8; 3]; MAX_RATED_CELLS],
}

impl Sheet {
    /// The `rules` [can be rated](Rules::can_be_rated), and the givens of `puzzle` do not clash.
    pub fn new(rules: &Rules, puzzle: &Grid) -> Self {
        let (marks, homes) = ([0; MAX_RATED_CELLS], [[0; 3]; MAX_RATED_CELLS]);
        let mut sheet = Self { grid: *puzzle, marks, units: [[0; 16]; 48], homes };
        let mut filled = [0; 48];
        for cell in 0..puzzle.cells().len() {
            sheet.marks[cell] = sheet.all_digits();
            sheet.homes[cell] = rules.units_of(cell).map(|unit| unit as u8);
            for unit in sheet.units_of(cell) {
                sheet.units[unit][filled[unit]] = cell as u8;
                filled[unit] += 1;
            }
        }
        for (cell, &digit) in puzzle.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            sheet.place(cell, digit);
        }
        sheet
    }

    /// A 9×9 position that has a solution. A cell with one candidate counts as filled.
    pub fn with_marks(marks: &[u16; 81]) -> Self {
        let digits =
            marks.map(|digits| if digits.is_power_of_two() { digit_of(digits) } else { 0 });
        let mut sheet = Self::new(&Rules::CLASSIC, &Grid::from_digits(9, digits));
        sheet.marks.iter_mut().zip(marks).for_each(|(own, marks)| *own &= marks);
        sheet
    }

    pub fn all_digits(&self) -> u16 {
        self.grid.set_of(0) as u16
    }

    pub fn units_of(&self, cell: usize) -> [usize; 3] {
        self.homes[cell].map(usize::from)
    }

    pub fn cells_of(&self, unit: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        self.units[unit].into_iter().take(self.grid.side()).map(usize::from)
    }

    fn place(&mut self, cell: usize, digit: u8) {
        self.grid.set(cell, digit);
        self.marks[cell] = 0;
        for unit in self.units_of(cell) {
            self.cells_of(unit).for_each(|peer| self.marks[peer] &= !set_of(digit));
        }
    }

    pub fn apply(&mut self, step: &Step) {
        match step.placement() {
            Some((cell, digit)) => self.place(cell, digit),
            None => {
                self.marks.iter_mut().zip(step.removed()).for_each(|(marks, gone)| *marks &= !gone)
            }
        }
    }

    /// The blank cell with the fewest candidates.
    pub fn narrowest_blank(&self) -> Option<usize> {
        let blanks = (0..self.grid.cells().len()).filter(|&cell| self.grid.cells()[cell] == 0);
        blanks.min_by_key(|&cell| self.marks[cell].count_ones())
    }
}
