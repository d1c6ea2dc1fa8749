//! A grid with the pencil marks that a person would keep beside it.

use super::ground::Ground;
use super::memo::Memo;
use super::subsets::size_of;
use super::units::Units;
use super::{Found, Game, Mark, Role, Step, Technique};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::{Grid, Rules};

/// A digit is named by its `bit`, which counts from 0, and `digits` is a mask of them.
pub(in crate::sudoku) struct Sheet {
    pub(super) units: Units,
    pub(super) grid: Grid,
    /// The candidates of each blank cell, and none for a filled one. Only [`remove`](Self::remove)
    /// and [`apply`](Self::apply) change them.
    pub(super) marks: Vec<u32>,
    /// The same by unit and digit, as positions.
    places: Vec<[u32; MAX_SIDE]>,
    /// How many each unit has.
    blanks: Vec<u8>,
    pub(super) memo: Memo,
}

impl Sheet {
    /// A game must be loaded next.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let (units, memo) = (Units::new(rules)?, Memo::new(rules.unit_count())?);
        let (marks, places, blanks) = Default::default();
        let mut sheet =
            Self { units, grid: Grid::blank(rules.side()), marks, places, blanks, memo };
        sheet.marks.refill(rules.cells(), 0)?;
        sheet.places.refill(rules.unit_count(), [0; MAX_SIDE])?;
        sheet.blanks.refill(rules.unit_count(), 0)?;
        Ok(sheet)
    }

    /// The game has a solution.
    pub fn load(&mut self, game: Game) -> &mut Self {
        self.grid = game.entries();
        self.places.fill([0; MAX_SIDE]);
        self.memo.forget_all();
        let (cells, mut filled) = (self.grid.cells(), [0_u32; Rules::MOST_UNITS]);
        for (cell, &digit) in cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            self.units.homes(cell).for_each(|(unit, _)| filled[unit] |= 1 << (digit - 1));
        }
        let side = self.side() as u32;
        self.blanks
            .iter_mut()
            .zip(filled)
            .for_each(|(blanks, digits)| *blanks = (side - size_of(digits)) as u8);
        for (cell, marks) in self.marks.iter_mut().enumerate() {
            *marks = if cells[cell] == 0 { game.set_at(cell) } else { 0 };
            self.units.for_each_home(cell, |unit, _| *marks &= !filled[unit]);
            for bit in bits(*marks) {
                self.units
                    .for_each_home(cell, |unit, position| self.places[unit][bit] |= 1 << position);
            }
        }
        self
    }

    pub(super) fn side(&self) -> usize {
        self.units.side()
    }

    /// The positions that a digit can take in a unit.
    #[inline]
    pub(super) fn places(&self, unit: usize, bit: usize) -> u32 {
        self.places[unit][bit]
    }

    /// [`Self::places`] for every digit.
    #[inline]
    pub(super) fn places_in(&self, unit: usize) -> &[u32] {
        &self.places[unit][..self.side()]
    }

    /// The marks of a unit's cells, and then zeros.
    pub(super) fn marks_in(&self, unit: usize) -> [u32; MAX_SIDE] {
        let mut marks = [0; MAX_SIDE];
        (0..self.side())
            .for_each(|position| marks[position] = self.marks[self.units.cell_at(unit, position)]);
        marks
    }

    /// The cells that a digit can take in a unit.
    #[inline]
    pub(super) fn cells_with(
        &self,
        unit: usize,
        bit: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        self.units.cells_at(unit, self.places(unit, bit))
    }

    /// The cells that can take a digit and are peers of all the `cells`, some of them more than once.
    #[inline]
    pub(super) fn seeing_all(
        &self,
        cells: impl Iterator<Item = usize> + Clone,
        bit: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        let (mut homes, mut left) =
            (cells.clone().next().map(|first| self.units.homes(first)), (0, 0));
        // Written out, since nested adaptors took a fifth of the time of a score.
        std::iter::from_fn(move || {
            while left.1 == 0 {
                let (unit, _) = homes.as_mut()?.next()?;
                let seen_by_all = |seen, cell| seen & self.units.seen_from(cell, unit);
                left = (unit, cells.clone().fold(self.places(unit, bit), seen_by_all));
            }
            let position = left.1.trailing_zeros() as usize;
            left.1 &= left.1 - 1;
            Some(self.units.cell_at(left.0, position))
        })
    }

    /// The blank cell with the fewest candidates.
    fn narrowest_blank(&self) -> Option<usize> {
        let blanks = (0..self.marks.len()).filter(|&cell| self.marks[cell] != 0);
        blanks.min_by_key(|&cell| self.marks[cell].count_ones())
    }

    #[inline]
    pub(super) fn blanks_in(&self, unit: usize) -> u32 {
        self.blanks[unit].into()
    }

    pub(super) fn is_full(&self) -> bool {
        !self.grid.cells().contains(&0)
    }

    /// That a cell has no more than its marks.
    pub(super) fn cell_ground(&self, cell: usize) -> Ground {
        let (row, column) = self.units.home(cell, 0);
        Ground::cells(row, 1 << column, self.marks[cell])
    }

    /// That a digit has no more than its places in a unit.
    pub(super) fn digit_ground(&self, unit: usize, bit: usize) -> Ground {
        Ground::digits(unit, self.places(unit, bit), 1 << bit)
    }

    /// A step that does nothing yet.
    pub(super) fn step(&self, technique: Technique, digits: u32) -> Step {
        Step::new(self.units.names, technique, digits)
    }

    /// Makes `step` take digits out of cells, if any of those `victims` has one of its digits.
    #[inline]
    pub(super) fn removal(
        &self,
        victims: impl Iterator<Item = (usize, u32)>,
        step: impl FnOnce() -> Result<Step, Error>,
    ) -> Found {
        let present = victims.map(|(cell, digits)| (cell, digits & self.marks[cell]));
        let mut present = present.filter(|&(_, digits)| digits != 0);
        let first = present.next()?;
        Some(step().and_then(|step| step.removing(&mut [first].into_iter().chain(present))))
    }

    /// For when no technique applies: the digit of the `solution` in the narrowest blank.
    pub(super) fn guess(&self, solution: &Grid) -> Found {
        let cell = self.narrowest_blank()?;
        let bit = usize::from(solution.cells()[cell] - 1);
        Some(Ok(self.step(Technique::Search, 1 << bit).placing(cell, bit)))
    }

    /// Gives a step that is no chain its pattern. It is not yet applied.
    pub(super) fn draw_pattern(&self, step: &mut Step) -> Result<(), Error> {
        if let (Technique::Search, Some((cell, digit))) = (step.technique(), step.placement()) {
            return step.pattern.try_push(Mark::new(
                cell,
                usize::from(digit - 1),
                Role::Part,
                None,
            ));
        }
        for ground in step.grounds.iter().filter(|ground| ground.is_shown) {
            for cell in self.units.cells_at(ground.unit, ground.positions) {
                for bit in bits(self.marks[cell] & ground.digits) {
                    step.pattern.try_push(Mark::new(cell, bit, Role::Part, None))?;
                }
            }
        }
        step.sort_parts();
        Ok(())
    }

    #[inline]
    pub(super) fn remove(&mut self, cell: usize, digits: u32) {
        let gone = self.marks[cell] & digits;
        self.marks[cell] ^= gone;
        for bit in bits(gone) {
            self.memo.forget_digit(bit);
            self.units.for_each_home(cell, |unit, position| {
                self.places[unit][bit] ^= 1 << position;
                self.memo.forget_unit(unit);
            });
        }
    }

    pub(super) fn apply(&mut self, step: &Step) {
        let Some((cell, digit)) = step.placement() else {
            let affected = step.removed().iter().enumerate().filter(|&(_, &gone)| gone != 0);
            return affected.for_each(|(cell, &gone)| self.remove(cell, gone));
        };
        self.grid.set(cell, digit);
        self.remove(cell, u32::MAX);
        for index in 0..self.units.homes(cell).count() {
            let (unit, _) = self.units.home(cell, index);
            self.blanks[unit] -= 1;
            for position in bits(self.places(unit, usize::from(digit - 1))) {
                self.remove(self.units.cell_at(unit, position), 1 << (digit - 1));
            }
        }
    }
}
