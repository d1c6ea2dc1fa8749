//! Finding the next step in the pencil marks.

use super::{Difficulty, Sheet, Step, Technique};
use crate::simd::bits;
use crate::sudoku::sets::{digit_of, lowest};
use std::ops::RangeInclusive;

/// Pairs to quads, which is every subset and fish that a 9×9 grid can need.
const PATTERN_SIZES: RangeInclusive<u32> = 2..=4;

/// Looks for `size` of `sets` that have at most `width` members between them, and that `will_do`.
/// Returns the chosen sets and the members.
pub(super) fn find_group(
    sets: &[u16],
    size: u32,
    width: u32,
    will_do: &dyn Fn(u16, u16) -> bool,
) -> Option<(u16, u16)> {
    fn extend(
        search @ &(sets, width, will_do): &(&[u16], u32, &dyn Fn(u16, u16) -> bool),
        missing: u32,
        from: usize,
        (chosen, members): (u16, u16),
    ) -> Option<(u16, u16)> {
        if missing == 0 {
            return will_do(chosen, members).then_some((chosen, members));
        }
        (from..sets.len())
            .filter(|&i| sets[i] != 0 && (members | sets[i]).count_ones() <= width)
            .find_map(|i| extend(search, missing - 1, i + 1, (chosen | 1 << i, members | sets[i])))
    }
    extend(&(sets, width, will_do), size, 0, (0, 0))
}

/// As many sets as members, which share one with another set. Subsets and fish are all this.
fn find_closed_group(sets: &[u16], size: u32) -> Option<(u16, u16)> {
    // The other sets form the opposite pattern, which has the same effect. If smaller, it came first.
    let others = (sets.iter().filter(|&&set| set != 0).count() as u32).checked_sub(size)?;
    if (2..size).contains(&others) {
        return None;
    }
    find_group(sets, size, size, &|chosen, members| {
        sets.iter().enumerate().any(|(i, set)| chosen & 1 << i == 0 && set & members != 0)
    })
}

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

    /// The positions within `unit` that have `digit` as a candidate.
    fn places(&self, unit: usize, digit: u16) -> u16 {
        let marked = self.cells_of(unit).map(|cell| u16::from(self.marks[cell] & digit != 0));
        marked.enumerate().fold(0, |places, (position, bit)| places | bit << position)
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
        let (seen, again) = self.cells_of(unit).fold((0, 0), |(seen, again), cell| {
            (seen | self.marks[cell], again | (seen & self.marks[cell]))
        });
        let digit = Some(lowest(seen & !again)).filter(|&digit| digit != 0)?;
        let cell = self.cells_of(unit).find(|&cell| self.marks[cell] & digit != 0)?;
        Some(Step::place(&self.grid, Technique::HiddenSingle, cell, digit_of(digit), Some(unit)))
    }

    pub(super) fn locked_candidates(&self) -> Option<Step> {
        let side = self.grid.side();
        let boxes_first = (2 * side..3 * side).chain(0..2 * side);
        let digits_in = |unit: usize| {
            let open = self.cells_of(unit).fold(0, |open, cell| open | self.marks[cell]);
            bits(open).map(move |bit| (unit, 1 << bit))
        };
        boxes_first.flat_map(digits_in).find_map(|(unit, digit)| {
            let mut homes = self.cells_of(unit).filter(|&cell| self.marks[cell] & digit != 0);
            let crossing = self.units_of(homes.next()?);
            let lies_in = |cell: usize, unit: usize| self.units_of(cell).contains(&unit);
            let technique =
                if unit >= 2 * side { Technique::Pointing } else { Technique::Claiming };
            crossing
                .into_iter()
                .filter(|&other| other != unit && homes.clone().all(|cell| lies_in(cell, other)))
                .find_map(|other| {
                    let outside = self.cells_of(other).filter(|&cell| !lies_in(cell, unit));
                    self.removal((technique, digit, 1 << unit), outside, digit)
                })
        })
    }

    pub(super) fn subset(&self) -> Option<Step> {
        let units = 0..self.unit_count();
        PATTERN_SIZES.into_iter().find_map(|size| {
            let naked = units.clone().find_map(|unit| self.naked_subset(unit, size));
            naked.or_else(|| units.clone().find_map(|unit| self.hidden_subset(unit, size)))
        })
    }

    pub(super) fn cells_at(&self, unit: usize, positions: u16) -> impl Iterator<Item = usize> {
        bits(positions & self.all_digits())
            .map(move |position| usize::from(self.units[unit][position]))
    }

    pub(super) fn naked_subset(&self, unit: usize, size: u32) -> Option<Step> {
        let marks = self.units[unit].map(|cell| self.marks[usize::from(cell)]);
        let (positions, digits) = find_closed_group(&marks[..self.grid.side()], size)?;
        self.removal(
            (Technique::NakedSubset, digits, 1 << unit),
            self.cells_at(unit, !positions),
            digits,
        )
    }

    /// For each digit, its positions within `unit`.
    pub(super) fn places_in(&self, unit: usize) -> [u16; 16] {
        let mut places = [0; 16];
        for (position, cell) in self.cells_of(unit).enumerate() {
            bits(self.marks[cell]).for_each(|bit| places[bit] |= 1 << position);
        }
        places
    }

    pub(super) fn hidden_subset(&self, unit: usize, size: u32) -> Option<Step> {
        let (digits, positions) =
            find_closed_group(&self.places_in(unit)[..self.grid.side()], size)?;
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
        bits(self.marks.iter().fold(0, |open, marks| open | marks)).find_map(|bit| {
            [0, side].into_iter().find_map(|first| self.fish_on(first, 1 << bit, size))
        })
    }

    /// A fish whose base lines are the rows or the columns: the units from `first` on.
    fn fish_on(&self, first: usize, digit: u16, size: u32) -> Option<Step> {
        let mut places = [0; 16];
        (0..self.grid.side()).for_each(|line| places[line] = self.places(first + line, digit));
        let (base, cover) = find_closed_group(&places, size)?;
        let other_lines = bits(!base & self.all_digits());
        let cells = other_lines.flat_map(|line| self.cells_at(first + line, cover));
        self.removal((Technique::Fish, digit, u64::from(base) << first), cells, digit)
    }
}
