//! A grid together with its pencil marks. The solving techniques look for their patterns in it.
//!
//! A cell's *pencil marks*, or *candidates*, are the digits that it can still take. A *unit* is a
//! row, a column, a box or another set of cells that must differ, and cells that share a unit are
//! *peers*. A digit's *places* in a unit are the positions there that have the digit as a
//! candidate.

use super::memo::Memo;
use super::premise::Premise;
use super::subsets::set_size;
use super::units::UnitTable;
use super::{Found, Game, Mark, Role, Step, Technique};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::{Grid, Rules};

/// A game in progress, with its candidates indexed both by cell and by unit.
///
/// In its methods, `bit` is a digit minus 1, and `digits` is a mask with that bit set for each
/// digit.
pub(in crate::sudoku) struct Sheet {
    pub(super) units: UnitTable,
    pub(super) grid: Grid,
    /// For each cell, the mask of its candidates, which is 0 for a filled cell. After loading,
    /// change these only through [`Self::remove`] and [`Self::apply`], which also update the other
    /// fields.
    pub(super) marks: Vec<u32>,
    /// For each unit and digit, the mask of the digit's places in the unit.
    places: Vec<[u32; MAX_SIDE]>,
    /// The number of blank cells in each unit.
    blanks: Vec<u8>,
    /// The searches that have found nothing, and need not be repeated yet.
    pub(super) memo: Memo,
}

impl Sheet {
    /// Allocates a sheet for these rules. Call [`Self::load`] before using it.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let units = UnitTable::new(rules)?;
        let memo = Memo::new(rules.unit_count())?;
        let mut sheet = Self {
            units,
            grid: Grid::blank(rules.side()),
            marks: Vec::new(),
            places: Vec::new(),
            blanks: Vec::new(),
            memo,
        };
        sheet.marks.refill(rules.cells(), 0)?;
        sheet.places.refill(rules.unit_count(), [0; MAX_SIDE])?;
        sheet.blanks.refill(rules.unit_count(), 0)?;
        Ok(sheet)
    }

    /// Replaces the contents of the sheet with `game`, which must have a solution.
    pub fn load(&mut self, game: Game) -> &mut Self {
        self.grid = game.entries();
        self.places.fill([0; MAX_SIDE]);
        self.memo.forget_all();
        let cells = self.grid.cells();
        let mut filled = [0_u32; Rules::MOST_UNITS];
        for (cell, &digit) in cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            self.units.units_of(cell).for_each(|(unit, _)| filled[unit] |= 1 << (digit - 1));
        }
        let side = self.side() as u32;
        for (blanks, digits) in self.blanks.iter_mut().zip(filled) {
            *blanks = (side - set_size(digits)) as u8;
        }
        for (cell, marks) in self.marks.iter_mut().enumerate() {
            *marks = if cells[cell] == 0 { game.set_at(cell) } else { 0 };
            self.units.for_each_unit_of(cell, |unit, _| *marks &= !filled[unit]);
            for bit in bits(*marks) {
                self.units.for_each_unit_of(cell, |unit, position| {
                    self.places[unit][bit] |= 1 << position
                });
            }
        }
        self
    }

    pub(super) fn side(&self) -> usize {
        self.units.side()
    }

    /// Returns the mask of the positions in `unit` at which the digit is a candidate.
    #[inline]
    pub(super) fn places(&self, unit: usize, bit: usize) -> u32 {
        self.places[unit][bit]
    }

    /// Returns the mask of each digit's places in `unit`, indexed by `bit`.
    #[inline]
    pub(super) fn places_in(&self, unit: usize) -> &[u32] {
        &self.places[unit][..self.side()]
    }

    /// Returns the candidates of each cell of `unit`, indexed by position. The rest of the array is
    /// zeros.
    pub(super) fn marks_in(&self, unit: usize) -> [u32; MAX_SIDE] {
        let mut marks = [0; MAX_SIDE];
        (0..self.side())
            .for_each(|position| marks[position] = self.marks[self.units.cell_at(unit, position)]);
        marks
    }

    /// Returns the cells of `unit` that have the digit as a candidate.
    #[inline]
    pub(super) fn cells_with(
        &self,
        unit: usize,
        bit: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        self.units.cells_at(unit, self.places(unit, bit))
    }

    /// Returns the cells that have the digit as a candidate and are peers of all the given `cells`.
    /// A cell may be returned more than once.
    #[inline]
    pub(super) fn seeing_all(
        &self,
        cells: impl Iterator<Item = usize> + Clone,
        bit: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        let mut units_left = cells.clone().next().map(|first| self.units.units_of(first));
        let mut current_unit = 0;
        let mut positions_left = 0_u32;
        // This iterator is written by hand, because nested iterator adaptors took a fifth of the
        // time needed to score a puzzle.
        std::iter::from_fn(move || {
            while positions_left == 0 {
                let (unit, _) = units_left.as_mut()?.next()?;
                let seen_by_all = |seen, cell| seen & self.units.seen_from(cell, unit);
                current_unit = unit;
                positions_left = cells.clone().fold(self.places(unit, bit), seen_by_all);
            }
            let position = positions_left.trailing_zeros() as usize;
            positions_left &= positions_left - 1;
            Some(self.units.cell_at(current_unit, position))
        })
    }

    fn blank_with_fewest_candidates(&self) -> Option<usize> {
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

    /// Returns the premise "`cell` has no candidates other than its current ones". A premise is a
    /// condition that a step depends on.
    pub(super) fn cell_premise(&self, cell: usize) -> Premise {
        let (row, column) = self.units.nth_unit_of(cell, 0);
        Premise::cells(row, 1 << column, self.marks[cell])
    }

    /// Returns the premise "the digit has no places in `unit` other than its current ones".
    pub(super) fn digit_premise(&self, unit: usize, bit: usize) -> Premise {
        Premise::digits(unit, self.places(unit, bit), 1 << bit)
    }

    /// Returns a new step, which does not yet place or remove anything.
    pub(super) fn step(&self, technique: Technique, digits: u32) -> Step {
        Step::new(self.units.names, technique, digits)
    }

    /// Returns a step that removes candidates. Each target is a cell and a mask of the digits to
    /// remove from that cell.
    ///
    /// Returns `None` if none of those digits is still a candidate. Otherwise calls `step` to build
    /// the step, and adds the removals to it.
    #[inline]
    pub(super) fn removal(
        &self,
        targets: impl Iterator<Item = (usize, u32)>,
        step: impl FnOnce() -> Result<Step, Error>,
    ) -> Found {
        let present = targets.map(|(cell, digits)| (cell, digits & self.marks[cell]));
        let mut present = present.filter(|&(_, digits)| digits != 0);
        let first = present.next()?;
        Some(step().and_then(|step| step.removing(&mut [first].into_iter().chain(present))))
    }

    /// Returns a step that copies the digit from `solution` into the blank cell with the fewest
    /// candidates. This is used when no technique applies.
    pub(super) fn guess(&self, solution: &Grid) -> Found {
        let cell = self.blank_with_fewest_candidates()?;
        let bit = usize::from(solution.cells()[cell] - 1);
        Some(Ok(self.step(Technique::Search, 1 << bit).placing(cell, bit)))
    }

    /// Fills in the pattern of `step`, which is the list of candidates shown to the player, from
    /// the step's premises. A chain keeps the pattern that it already has. Call this before
    /// applying the step, because it reads the current candidates.
    pub(super) fn draw_pattern(&self, step: &mut Step) -> Result<(), Error> {
        if let (Technique::Search, Some((cell, digit))) = (step.technique(), step.placement()) {
            let mark = Mark::new(cell, usize::from(digit - 1), Role::Part, None);
            return step.pattern.try_push(mark);
        }
        for premise in step.premises.iter().filter(|premise| premise.is_shown) {
            for cell in self.units.cells_at(premise.unit, premise.positions) {
                for bit in bits(self.marks[cell] & premise.digits) {
                    step.pattern.try_push(Mark::new(cell, bit, Role::Part, None))?;
                }
            }
        }
        step.sort_parts();
        Ok(())
    }

    /// Removes `digits` from the candidates of `cell`.
    #[inline]
    pub(super) fn remove(&mut self, cell: usize, digits: u32) {
        let gone = self.marks[cell] & digits;
        self.marks[cell] ^= gone;
        for bit in bits(gone) {
            self.memo.forget_digit(bit);
            self.units.for_each_unit_of(cell, |unit, position| {
                self.places[unit][bit] ^= 1 << position;
                self.memo.forget_unit(unit);
            });
        }
    }

    /// Carries out `step`. A placed digit is also removed from the candidates of the cell's peers.
    pub(super) fn apply(&mut self, step: &Step) {
        let Some((cell, digit)) = step.placement() else {
            let affected = step.removed().iter().enumerate().filter(|&(_, &gone)| gone != 0);
            affected.for_each(|(cell, &gone)| self.remove(cell, gone));
            return;
        };
        self.grid.set(cell, digit);
        self.remove(cell, u32::MAX);
        for index in 0..self.units.units_of(cell).count() {
            let (unit, _) = self.units.nth_unit_of(cell, index);
            self.blanks[unit] -= 1;
            for position in bits(self.places(unit, usize::from(digit - 1))) {
                self.remove(self.units.cell_at(unit, position), 1 << (digit - 1));
            }
        }
    }
}
