//! The steps that a player sees without pencil marks. Each places a digit.

use super::places::{Places, UNITS, each, seeing_all, units_of};
use super::{Basis, Found, Sheet, Step, Technique};
use crate::simd::bits;
use crate::sudoku::techniques::groups::find_group;

/// The last blank of a unit, or else a hidden single in a box, or else in a line.
pub(super) fn hidden_single(sheet: &Sheet) -> Option<Found> {
    let is_nearly_full = |&unit: &usize| {
        sheet.places[unit].iter().fold(0, |open, places| open | places).is_power_of_two()
    };
    let single = |unit| sheet.hidden_single_in(unit);
    let (step, score) = (0..27)
        .filter(is_nearly_full)
        .find_map(|unit| Some((single(unit)?.named("full house"), 10)))
        .or_else(|| (18..27).find_map(|unit| Some((single(unit)?, 12))))
        .or_else(|| (0..18).find_map(|unit| Some((single(unit)?, 15))))?;
    Some(Found::in_units(step).scored(score))
}

/// A digit that lies on one line in a box, which leaves it one place in another box.
pub(super) fn pointing(at: &Places) -> Option<Found> {
    (0..9 * 9).find_map(|index| {
        let (square, digit) = (18 + index / 9, index % 9);
        let pointers = Some(at.of_digit[digit] & UNITS[square]).filter(|&cells| cells != 0)?;
        let victims = at.of_digit[digit] & seeing_all(pointers) & !UNITS[square];
        let mut left =
            each(victims).map(|cell| at.of_digit[digit] & UNITS[units_of(cell)[2]] & !victims);
        let cell = left.find(|cells| cells.is_power_of_two())?.trailing_zeros() as usize;
        let step = Step::removal(&at.sheet.grid, Technique::Pointing, 1 << digit, 1 << square);
        let step = step.named("direct pointing").placing(cell, digit as u8 + 1);
        Some(Found { step, basis: Basis::Cells(pointers, 1 << digit) })
    })
}

/// A hidden subset that leaves another digit one place in its unit.
pub(super) fn hidden_subset(at: &Places, size: u32) -> Option<Found> {
    (0..27).rev().find_map(|unit| {
        let places = &at.sheet.places[unit];
        let single =
            |taken: u16| places[..9].iter().position(|all| (all & !taken).is_power_of_two());
        let (digits, taken) = find_group(places, size, size, &|_, taken| single(taken).is_some())?;
        let digit = single(taken)?;
        let cell = at.sheet.cells_at(unit, places[digit] & !taken).next()?;
        let name = if size == 2 { "direct hidden pair" } else { "direct hidden triple" };
        let step = Step::removal(&at.sheet.grid, Technique::HiddenSubset, digits, 1 << unit);
        let cells = bits(digits).fold(0, |cells, digit| cells | at.of_digit[digit] & UNITS[unit]);
        Some(Found {
            step: step.named(name).placing(cell, digit as u8 + 1),
            basis: Basis::Cells(cells, digits),
        })
    })
}
