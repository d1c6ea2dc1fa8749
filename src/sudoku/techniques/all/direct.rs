//! The "direct" techniques, which a player can see without pencil marks. Each places a digit, and
//! `by_score.rs` gives them low scores.
//!
//! A *unit* is a row, a column, a region (such as a box) or another set of cells that must differ.
//! A digit's *places* in a unit are the cells there that can still take the digit.

use super::{Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::techniques::memo::{DigitSearch, UnitSearch};
use crate::sudoku::techniques::premise::Premise;
use crate::sudoku::techniques::subsets::find_subset;

/// Finds a unit that has only one blank cell, and fills that cell.
pub(super) fn full_house(sheet: &Sheet) -> Found {
    let units = sheet.units.all().filter(|&unit| sheet.blanks_in(unit) == 1);
    Some(sheet.hidden_single(units)?.map(|step| step.named("full house")))
}

/// Finds a digit whose places in one region are all on one line. If removing the digit from the
/// rest of that line would leave it only one place in another region, places the digit there.
pub(super) fn pointing(sheet: &Sheet) -> Found {
    let units = &sheet.units;
    let find = |region, bit, line| {
        let mut targets =
            units.cells_at(line, sheet.places(line, bit) & !units.overlap(line, region));
        let (other_region, left) = targets.find_map(|target| {
            let (other_region, _) = units.nth_unit_of(target, 2);
            let left = sheet.places(other_region, bit) & !units.overlap(other_region, line);
            left.is_power_of_two().then_some((other_region, left))
        })?;
        let step = sheet.step(Technique::Pointing, 1 << bit).named("direct pointing");
        let cell = units.cells_at(other_region, left).next()?;
        Some(
            step.in_units([region]).placing(cell, bit).with_premises([
                Premise::digits(region, units.overlap(region, line), 1 << bit),
                Premise::digits(other_region, units.overlap(other_region, line) | left, 1 << bit)
                    .not_shown(),
            ]),
        )
    };
    sheet.memo.among_digits(DigitSearch::DirectPointing, sheet.side(), |digits| {
        units.regions().find_map(|region| {
            bits(digits)
                .find_map(|bit| sheet.find_covering(region, bit, |line| find(region, bit, line)))
        })
    })
}

/// Finds `size` digits that have only `size` places in a unit. If another digit has only one place
/// in the unit outside those cells, places that digit there.
pub(super) fn hidden_subset(sheet: &Sheet, size: u32) -> Found {
    sheet.memo.first_in_units(
        UnitSearch::DirectHiddenSubset(size),
        sheet.open_units(size).rev(),
        |unit| {
            let places = sheet.places_in(unit);
            let single =
                |taken: u32| places.iter().position(|all| (all & !taken).is_power_of_two());
            let (digits, taken) =
                find_subset(places, size, size, &|_, taken| single(taken).is_some())?;
            let bit = single(taken)?;
            let cell = sheet.units.cells_at(unit, places[bit] & !taken).next()?;
            let name = if size == 2 { "direct hidden pair" } else { "direct hidden triple" };
            let step = sheet.step(Technique::HiddenSubset, digits).named(name).in_units([unit]);
            Some(step.placing(cell, bit).with_premises([
                Premise::digits(unit, taken, digits),
                Premise::digits(unit, places[bit] | taken, 1 << bit).not_shown(),
            ]))
        },
    )
}
