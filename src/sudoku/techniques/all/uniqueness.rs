//! Deadly patterns: candidates that could be exchanged for each other, and so would make two
//! solutions. A puzzle has one, so at least one further candidate of their cells is true.

use super::places::{CellSet, Places, UNITS, each, out_of, seeing_all, units_of};
use super::{Basis, Found, Step, Technique};
use crate::simd::bits;
use crate::sudoku::techniques::groups::find_group;

/// The candidates that keep a pattern from being deadly.
struct Guards {
    cells: CellSet,
    digits: u16,
}

type Kind = (Technique, &'static str);

impl Guards {
    /// What follows from one of them being true, and by how many tenths that is harder to see.
    fn consequence(&self, at: &Places, kind: Kind, deadly: u16) -> Option<(Step, u8)> {
        let removal = |cells, digits| at.removal(kind, deadly, &out_of(cells, digits));
        if self.cells.is_power_of_two() {
            return removal(self.cells, !self.digits).map(|step| (step, 0));
        }
        if self.digits.is_power_of_two() {
            return removal(seeing_all(self.cells), self.digits).map(|step| (step, 1));
        }
        // Within one unit, the guards act as one cell of a naked subset.
        let units = (0..27).filter(|&unit| self.cells & !UNITS[unit] == 0);
        (2..=4).flat_map(|size| units.clone().map(move |unit| (unit, size))).find_map(
            |(unit, size)| {
                let others = each(UNITS[unit] & !self.cells);
                let mut sets = [0; 16];
                sets.iter_mut().zip(others.clone()).for_each(|(set, cell)| *set = at.marks(cell));
                sets[8] = self.digits;
                let step = |chosen: u16, digits| {
                    let outside =
                        others.clone().enumerate().filter(|(index, _)| chosen & 1 << index == 0);
                    let cells = outside.fold(0, |cells, (_, cell)| cells | 1 << cell);
                    if chosen & 1 << 8 != 0 { removal(cells, digits) } else { None }
                };
                let (chosen, digits) = find_group(&sets, size, size, &|chosen, digits| {
                    step(chosen, digits).is_some()
                })?;
                step(chosen, digits).map(|step| (step, size as u8))
            },
        )
    }
}

/// Two digits in four cells of two rows, two columns and two boxes.
pub(super) fn rectangle(at: &Places) -> Option<Found> {
    const KIND: Kind = (Technique::UniqueRectangle, "unique rectangle");
    let rectangles = each(at.pairs).flat_map(|corner| {
        let deadly = at.marks(corner);
        let both = bits(deadly).fold(CellSet::MAX, |both, digit| both & at.of_digit[digit]);
        let [row, column, square] = units_of(corner);
        each(both & !UNITS[row] & !UNITS[column] & !UNITS[square]).filter_map(move |opposite| {
            let others: CellSet =
                1 << (corner / 9 * 9 + opposite % 9) | 1 << (opposite / 9 * 9 + corner % 9);
            let is_deadly = others & !both == 0 && others & UNITS[square] != 0;
            is_deadly.then_some((others | 1 << corner | 1 << opposite, deadly))
        })
    });
    let found = rectangles.filter_map(|(cells, deadly)| {
        let guards = Guards { cells: cells & !at.pairs, digits: at.digits_in(cells) & !deadly };
        // If one digit must stand in the two guarded cells, the other cannot.
        let is_confined = |&digit: &usize| {
            guards.cells.count_ones() == 2
                && UNITS.iter().any(|unit| unit & at.of_digit[digit] == guards.cells)
        };
        let confined = bits(deadly).find(is_confined);
        let (step, harder) = confined
            .and_then(|digit| at.removal(KIND, deadly, &out_of(guards.cells, deadly ^ 1 << digit)))
            .map(|step| (step, 0))
            .or_else(|| guards.consequence(at, KIND, deadly))?;
        let basis = Basis::Cells(cells, u16::MAX);
        Some(Found { step, basis }.scored(45 + harder.saturating_sub(2)))
    });
    found.min_by_key(Found::score)
}

/// The bivalue universal grave: two candidates in every blank, and two places for every digit in
/// every unit that lacks it.
pub(super) fn grave(at: &Places) -> Option<Found> {
    let blanks = at.of_digit.iter().fold(0, |blanks, cells| blanks | cells);
    let (mut guards, mut left) = (Guards { cells: blanks & !at.pairs, digits: 0 }, at.of_digit);
    for cell in each(guards.cells) {
        let is_spare = |&digit: &usize| {
            units_of(cell).iter().all(|&unit| (at.of_digit[digit] & UNITS[unit]).count_ones() > 2)
        };
        let spare = bits(at.marks(cell)).filter(is_spare).fold(0, |set, digit| set | 1 << digit);
        if (at.marks(cell) & !spare).count_ones() != 2 {
            return None;
        }
        guards.digits |= spare;
        bits(spare).for_each(|digit| left[digit] ^= 1 << cell);
    }
    let has_two_places =
        |unit: &CellSet| left.iter().all(|cells| matches!((cells & unit).count_ones(), 0 | 2));
    if guards.cells == 0 || !UNITS.iter().all(has_two_places) {
        return None;
    }
    let kind = (Technique::Bug, "bivalue universal grave");
    let (step, harder) = guards.consequence(at, kind, guards.digits)?;
    Some(Found { step, basis: Basis::Cells(guards.cells, u16::MAX) }.scored(56 + harder))
}
