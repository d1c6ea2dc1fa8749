//! Finding the next step in the pencil marks.

use super::groups::find_closed_group;
use super::{Difficulty, Sheet, Step, Technique};
use crate::simd::bits;
use crate::sudoku::sets::digit_of;
use std::ops::RangeInclusive;

/// Pairs to quads, which is every subset and fish that a 9×9 grid can need.
const PATTERN_SIZES: RangeInclusive<u32> = 2..=4;

impl Sheet {
    pub(super) fn easiest_step(&self, ceiling: Difficulty) -> Option<Step> {
        type Finder = fn(&Sheet) -> Option<Step>;
        const FINDERS: [(Difficulty, Finder); 5] = [
            (Difficulty::Singles, Sheet::naked_single),
            (Difficulty::Singles, Sheet::hidden_single),
            (Difficulty::LockedCandidates, Sheet::locked_candidates),
            (Difficulty::Subsets, Sheet::subset),
            (Difficulty::Fish, Sheet::fish),
        ];
        FINDERS.iter().filter(|(level, _)| *level <= ceiling).find_map(|(_, find)| find(self))
    }

    fn unit_count(&self) -> usize {
        3 * self.grid.side()
    }

    /// A step that takes `gone` out of `cells`, if any of them has it.
    fn removal(
        &self,
        (technique, digits, units): (Technique, u16, u64),
        cells: impl Iterator<Item = usize>,
        gone: u16,
    ) -> Option<Step> {
        let mut affected = cells.filter(|&cell| self.marks[cell] & gone != 0).peekable();
        affected.peek()?;
        let mut step = Step::removal(&self.grid, technique, digits, units);
        affected.for_each(|cell| step.remove(cell, self.marks[cell] & gone));
        Some(step)
    }

    pub(super) fn naked_single(&self) -> Option<Step> {
        let cell = self.marks[..self.grid.cells().len()]
            .iter()
            .position(|marks| marks.is_power_of_two())?;
        Some(Step::place(
            &self.grid,
            Technique::NakedSingle,
            cell,
            digit_of(self.marks[cell]),
            None,
        ))
    }

    fn hidden_single(&self) -> Option<Step> {
        (0..self.unit_count()).find_map(|unit| self.hidden_single_in(unit))
    }

    pub(super) fn hidden_single_in(&self, unit: usize) -> Option<Step> {
        let places = &self.places[unit];
        // Without an early end, this is a few vector instructions.
        let is_single = |places: &u16| places ^ places.wrapping_sub(1) > places.wrapping_sub(1);
        places.iter().fold(false, |any, places| any | is_single(places)).then_some(())?;
        let bit = places.iter().position(is_single)?;
        let cell = self.cells_at(unit, places[bit]).next()?;
        Some(Step::place(&self.grid, Technique::HiddenSingle, cell, bit as u8 + 1, Some(unit)))
    }

    pub(super) fn locked_candidates(&self) -> Option<Step> {
        let side = self.grid.side();
        for unit in (2 * side..3 * side).chain(0..2 * side) {
            for (bit, &places) in self.places[unit][..side].iter().enumerate() {
                let Some(first) = self.cells_at(unit, places).next() else { continue };
                for other in self.units_of(first) {
                    let outside = self.places[other][bit] & !self.overlaps[other][unit];
                    if (places & !self.overlaps[unit][other] == 0) & (outside != 0) {
                        let technique = if unit >= 2 * side {
                            Technique::Pointing
                        } else {
                            Technique::Claiming
                        };
                        let cells = self.cells_at(other, outside);
                        return self.removal((technique, 1 << bit, 1 << unit), cells, 1 << bit);
                    }
                }
            }
        }
        None
    }

    pub(super) fn subset(&self) -> Option<Step> {
        let units = 0..self.unit_count();
        PATTERN_SIZES.into_iter().find_map(|size| {
            let naked = units.clone().find_map(|unit| self.naked_subset(unit, size));
            naked.or_else(|| units.clone().find_map(|unit| self.hidden_subset(unit, size)))
        })
    }

    pub(super) fn naked_subset(&self, unit: usize, size: u32) -> Option<Step> {
        let (positions, digits) = find_closed_group(&self.marks_in(unit), size)?;
        self.removal(
            (Technique::NakedSubset, digits, 1 << unit),
            self.cells_at(unit, !positions),
            digits,
        )
    }

    pub(super) fn hidden_subset(&self, unit: usize, size: u32) -> Option<Step> {
        let (digits, positions) = find_closed_group(&self.places[unit], size)?;
        self.removal(
            (Technique::HiddenSubset, digits, 1 << unit),
            self.cells_at(unit, positions),
            !digits,
        )
    }

    pub(super) fn fish(&self) -> Option<Step> {
        PATTERN_SIZES.into_iter().find_map(|size| self.fish_of_size(size))
    }

    pub(super) fn fish_of_size(&self, size: u32) -> Option<Step> {
        let side = self.grid.side();
        (0..side)
            .find_map(|bit| [0, side].into_iter().find_map(|first| self.fish_on(first, bit, size)))
    }

    /// A fish whose base lines are the rows or the columns: the units from `first` on.
    fn fish_on(&self, first: usize, bit: usize, size: u32) -> Option<Step> {
        let (mut places, digit) = ([0; 16], 1 << bit);
        (0..self.grid.side()).for_each(|line| places[line] = self.places[first + line][bit]);
        let (base, cover) = find_closed_group(&places, size)?;
        let other_lines = bits(!base & self.all_digits());
        let cells = other_lines.flat_map(|line| self.cells_at(first + line, cover));
        self.removal((Technique::Fish, digit, u64::from(base) << first), cells, digit)
    }
}
