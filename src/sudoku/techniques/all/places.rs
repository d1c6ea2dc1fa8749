//! Sets of cells of a 9×9 grid, and where each digit can go.

use super::{Sheet, Step, Technique};
use crate::simd::bits;

/// Bit `cell` for each cell.
pub(super) type CellSet = u128;

/// A cell's row, column and box, numbered as in [`Rules::units_of`](crate::sudoku::Rules::units_of).
pub(super) const fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

pub(super) static UNITS: [CellSet; 27] = {
    let (mut units, mut at) = ([0; 27], 0);
    while at < 3 * 81 {
        units[units_of(at / 3)[at % 3]] |= 1 << (at / 3);
        at += 1;
    }
    units
};

/// The other cells that share a unit with each cell.
pub(super) static PEERS: [CellSet; 81] = {
    let (mut peers, mut cell) = ([0; 81], 0);
    while cell < 81 {
        let [row, column, square] = units_of(cell);
        peers[cell] = (UNITS[row] | UNITS[column] | UNITS[square]) ^ 1 << cell;
        cell += 1;
    }
    peers
};

pub(super) fn each(mut cells: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

pub(super) fn seeing_all(cells: CellSet) -> CellSet {
    each(cells).fold(CellSet::MAX, |seeing, cell| seeing & PEERS[cell])
}

/// Pencil marks, also by digit. Digits count from 0 here.
pub(super) struct Places<'a> {
    pub sheet: &'a Sheet,
    pub of_digit: [CellSet; 9],
    /// The cells with two candidates.
    pub pairs: CellSet,
}

impl<'a> Places<'a> {
    pub fn of(sheet: &'a Sheet) -> Self {
        let of_digit: [CellSet; 9] = std::array::from_fn(|digit| {
            (0..9)
                .fold(0, |cells, row| cells | CellSet::from(sheet.places[row][digit]) << (9 * row))
        });
        let [_, twice, more] = of_digit.iter().fold([0; 3], |[once, twice, more], cells| {
            [once | cells, twice | once & cells, more | twice & cells]
        });
        Self { sheet, of_digit, pairs: twice & !more }
    }

    pub fn marks(&self, cell: usize) -> u16 {
        self.sheet.marks[cell]
    }

    /// The cells with two candidates, both among the `digits`.
    pub fn pairs_within(&self, digits: u16) -> CellSet {
        bits(0x1ff & !digits).fold(self.pairs, |pairs, other| pairs & !self.of_digit[other])
    }

    pub fn digits_in(&self, cells: CellSet) -> u16 {
        each(cells).fold(0, |digits, cell| digits | self.marks(cell))
    }

    /// A step that takes each digit out of the cells `of` it, if any of them has it.
    #[inline(never)]
    pub fn removal(
        &self,
        (technique, name): (Technique, &'static str),
        digits: u16,
        of: &dyn Fn(usize) -> CellSet,
    ) -> Option<Step> {
        let victims: [CellSet; 9] = std::array::from_fn(|digit| of(digit) & self.of_digit[digit]);
        victims.iter().find(|&&cells| cells != 0)?;
        let mut step = Step::removal(&self.sheet.grid, technique, digits, 0).named(name);
        for (digit, cells) in victims.into_iter().enumerate() {
            each(cells).for_each(|cell| step.remove(cell, 1 << digit));
        }
        Some(step)
    }
}

/// For [`Places::removal`]: the `digits` leave the `cells`.
pub(super) fn out_of(cells: CellSet, digits: u16) -> impl Fn(usize) -> CellSet {
    move |digit| if digits & 1 << digit != 0 { cells } else { 0 }
}
