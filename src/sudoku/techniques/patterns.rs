//! The techniques up to fish.

use super::memo::{DigitSearch, UnitSearch};
use super::premise::Premise;
use super::subsets::find_closed_subset;
use super::{Difficulty, Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::grid::MAX_SIDE;
use std::ops::RangeInclusive;

/// Pairs to quads, which is every subset and fish that a 9×9 grid can need.
const PATTERN_SIZES: RangeInclusive<u32> = 2..=4;

impl Sheet {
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

    pub(super) fn naked_single(&self) -> Found {
        let cell = first_single(&self.marks)?;
        let step = self.step(Technique::NakedSingle, self.marks[cell]);
        let step = step.placing(cell, self.marks[cell].trailing_zeros() as usize);
        Some(step.with_premises([self.cell_premise(cell)]))
    }

    pub(super) fn hidden_single(&self, units: impl Iterator<Item = usize>) -> Found {
        let find = |unit| Some((unit, first_single(self.places_in(unit))?));
        let (unit, bit) = self.memo.first_in_units(UnitSearch::HiddenSingle, units, find)?;
        let step = self.step(Technique::HiddenSingle, 1 << bit).in_units([unit]);
        let step = step.placing(self.cells_with(unit, bit).next()?, bit);
        Some(step.with_premises([self.digit_premise(unit, bit)]))
    }

    /// The first other unit that holds all the places of a digit in `unit` and more, for which `find`
    /// gives anything.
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

    /// A digit that lies in the cells that two units share. From a row or a column that is claiming.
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

    pub(super) fn subset(&self) -> Found {
        let of_size = |size| self.naked_subset(size).or_else(|| self.hidden_subset(size));
        PATTERN_SIZES.into_iter().find_map(of_size)
    }

    /// Those with room for a subset of this size, and for a cell outside it.
    pub(super) fn open_units(&self, size: u32) -> impl DoubleEndedIterator<Item = usize> {
        self.units.all().filter(move |&unit| self.blanks_in(unit) > size)
    }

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

    pub(super) fn fish_of_size(&self, size: u32) -> Found {
        let side = self.side();
        // The base lines are the rows or the columns: the units from `first` on.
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

/// The index of the first set with one member.
#[inline]
fn first_single(sets: &[u32]) -> Option<usize> {
    // Without an early end, a chunk takes a few vector instructions.
    let is_single = |&set: &u32| set ^ set.wrapping_sub(1) > set.wrapping_sub(1);
    let has_none = |chunk: &&[u32; 8]| !chunk.iter().fold(false, |any, set| any | is_single(set));
    let start = 8 * sets.as_chunks().0.iter().take_while(has_none).count();
    Some(start + sets[start..].iter().position(is_single)?)
}
