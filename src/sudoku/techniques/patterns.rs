//! The basic techniques: singles, locked candidates, subsets and fish. `basic.rs` and `all/` use
//! them to rate and explain puzzles.
//!
//! Each technique returns the first step that it finds on the [`Sheet`], and does not apply the
//! step. A *unit* is a row, a column, a box or another set of cells that must differ. A digit's
//! *places* in a unit are the cells there that can still take the digit. `bit` is a digit minus 1.

use super::memo::{DigitSearch, UnitSearch};
use super::premise::Premise;
use super::subsets::find_closed_subset;
use super::{Difficulty, Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::grid::MAX_SIDE;
use std::ops::RangeInclusive;

/// The sizes of the subsets and fish to look for. A 9×9 grid never needs a larger one.
const PATTERN_SIZES: RangeInclusive<u32> = 2..=4;

impl Sheet {
    /// Returns a step of the easiest technique that applies and is no harder than `limit`.
    pub(super) fn easiest_step(&self, limit: Difficulty) -> Found {
        type Finder = fn(&Sheet) -> Found;
        const FINDERS: [(Difficulty, Finder); 5] = [
            (Difficulty::Singles, Sheet::naked_single),
            (Difficulty::Singles, |sheet| sheet.hidden_single(sheet.units.all())),
            (Difficulty::LockedCandidates, Sheet::locked_candidates),
            (Difficulty::Subsets, Sheet::subset),
            (Difficulty::Fish, Sheet::fish),
        ];
        FINDERS.iter().filter(|(level, _)| *level <= limit).find_map(|(_, find)| find(self))
    }

    /// Finds a cell that has only one candidate.
    pub(super) fn naked_single(&self) -> Found {
        let cell = first_single(&self.marks)?;
        let step = self.step(Technique::NakedSingle, self.marks[cell]);
        let step = step.placing(cell, self.marks[cell].trailing_zeros() as usize);
        Some(step.with_premises([self.cell_premise(cell)]))
    }

    /// Finds a digit that has only one place in one of these `units`.
    pub(super) fn hidden_single(&self, units: impl Iterator<Item = usize>) -> Found {
        let find = |unit| Some((unit, first_single(self.places_in(unit))?));
        let (unit, bit) = self.memo.first_in_units(UnitSearch::HiddenSingle, units, find)?;
        let step = self.step(Technique::HiddenSingle, 1 << bit).in_units([unit]);
        let step = step.placing(self.cells_with(unit, bit).next()?, bit);
        Some(step.with_premises([self.digit_premise(unit, bit)]))
    }

    /// Looks for a second unit that contains all the digit's places in `unit`, and also has other
    /// places for the digit. Calls `find` on each such unit, and returns the first result that is
    /// not `None`.
    #[inline]
    pub(super) fn find_covering<T>(
        &self,
        unit: usize,
        bit: usize,
        find: impl Fn(usize) -> Option<T>,
    ) -> Option<T> {
        let units = &self.units;
        let places = self.places(unit, bit);
        let covering = units.units_of(self.cells_with(unit, bit).next()?).filter(|&(other, _)| {
            let outside = self.places(other, bit) & !units.overlap(other, unit);
            (places & !units.overlap(unit, other) == 0) & (outside != 0)
        });
        covering.map(|(other, _)| other).find_map(find)
    }

    /// Finds a digit whose places in one unit are all in a second unit, and removes the digit from
    /// the rest of the second unit. This is called claiming if the first unit is a row or a column,
    /// and pointing otherwise.
    pub(super) fn locked_candidates(&self) -> Found {
        let units = &self.units;
        let (unit, bit, other) =
            self.memo.among_digits(DigitSearch::LockedCandidates, self.side(), |digits| {
                units.regions().chain(units.further()).chain(units.lines()).find_map(|unit| {
                    bits(digits).find_map(|bit| {
                        self.find_covering(unit, bit, |other| Some((unit, bit, other)))
                    })
                })
            })?;
        let is_line = units.lines().contains(&unit);
        let technique = if is_line { Technique::Claiming } else { Technique::Pointing };
        let outside = units.cells_at(other, !units.overlap(other, unit));
        self.removal(outside.map(|cell| (cell, 1 << bit)), || {
            let premise = Premise::digits(unit, units.overlap(unit, other), 1 << bit);
            self.step(technique, 1 << bit).in_units([unit]).with_premises([premise])
        })
    }

    /// Finds the smallest naked or hidden subset that removes a candidate.
    pub(super) fn subset(&self) -> Found {
        let of_size = |size| self.naked_subset(size).or_else(|| self.hidden_subset(size));
        PATTERN_SIZES.into_iter().find_map(of_size)
    }

    /// Returns the units that have more than `size` blank cells: enough for a subset of that size
    /// and at least one other cell.
    pub(super) fn open_units(&self, size: u32) -> impl DoubleEndedIterator<Item = usize> {
        self.units.all().filter(move |&unit| self.blanks_in(unit) > size)
    }

    /// Finds `size` cells of a unit that have only `size` digits in total, and removes those digits
    /// from the unit's other cells.
    pub(super) fn naked_subset(&self, size: u32) -> Found {
        let (unit, (positions, digits)) = self.memo.first_in_units(
            UnitSearch::NakedSubset(size),
            self.open_units(size),
            |unit| Some((unit, find_closed_subset(&self.marks_in(unit)[..self.side()], size)?)),
        )?;
        self.removal(self.units.cells_at(unit, !positions).map(|cell| (cell, digits)), || {
            let step = self.step(Technique::NakedSubset, digits).in_units([unit]);
            step.with_premises([Premise::cells(unit, positions, digits)])
        })
    }

    /// Finds `size` digits that have only `size` places in a unit, and removes the other digits
    /// from those cells.
    pub(super) fn hidden_subset(&self, size: u32) -> Found {
        let (unit, (digits, positions)) = self.memo.first_in_units(
            UnitSearch::HiddenSubset(size),
            self.open_units(size),
            |unit| Some((unit, find_closed_subset(self.places_in(unit), size)?)),
        )?;
        self.removal(self.units.cells_at(unit, positions).map(|cell| (cell, !digits)), || {
            let step = self.step(Technique::HiddenSubset, digits).in_units([unit]);
            step.with_premises([Premise::digits(unit, positions, digits)])
        })
    }

    pub(super) fn fish(&self) -> Found {
        PATTERN_SIZES.into_iter().find_map(|size| self.fish_of_size(size))
    }

    /// Finds `size` rows (the base) in which a digit can go in only `size` columns (the cover), and
    /// removes the digit from the rest of those columns. Also tries columns as the base.
    pub(super) fn fish_of_size(&self, size: u32) -> Found {
        let side = self.side();
        // `first` is the index of the first unit that may be in the base: 0 for the rows, or `side`
        // for the columns.
        let find = |bit, first| {
            let places = &mut [0; MAX_SIDE][..side];
            (first..).zip(&mut *places).for_each(|(line, places)| *places = self.places(line, bit));
            Some((bit, first, find_closed_subset(places, size)?))
        };
        let (bit, first, (base, cover)) =
            self.memo.among_digits(DigitSearch::Fish(size), side, |digits| {
                bits(digits).find_map(|bit| find(bit, 0).or_else(|| find(bit, side)))
            })?;
        let lines =
            |chosen: u32| bits(chosen & self.units.full_mask()).map(move |line| first + line);
        let targets = lines(!base).flat_map(|line| self.units.cells_at(line, cover));
        self.removal(targets.map(|cell| (cell, 1 << bit)), || {
            let step = self.step(Technique::Fish, 1 << bit).in_units(lines(base));
            step.with_premises(lines(base).map(|line| Premise::digits(line, cover, 1 << bit)))
        })
    }
}

/// Returns the index of the first mask that has exactly one bit set.
#[inline]
fn first_single(sets: &[u32]) -> Option<usize> {
    // `has_none` tests all eight masks of a chunk without stopping early, so that it compiles to a
    // few vector instructions.
    let is_single = |&set: &u32| set ^ set.wrapping_sub(1) > set.wrapping_sub(1);
    let has_none = |chunk: &&[u32; 8]| !chunk.iter().fold(false, |any, set| any | is_single(set));
    let start = 8 * sets.as_chunks().0.iter().take_while(has_none).count();
    Some(start + sets[start..].iter().position(is_single)?)
}
