//! Patterns in which several places of one digit act as one.

use super::{Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::Rules;
use crate::sudoku::techniques::memo::OfDigit;
use arrayvec::ArrayVec;

/// A candidate that sees all the places of its digit in a unit, through different units.
pub(super) fn crossover(sheet: &Sheet) -> Found {
    // Under plain rules, that is always a locked candidate.
    (!sheet.units.are_plain).then_some(())?;
    let find = |unit, bit| {
        let victims = sheet.seeing_all(sheet.cells_with(unit, bit), bit);
        sheet.removal(victims.map(|cell| (cell, 1 << bit)), || {
            let step = sheet.step(Technique::SingleDigitChain, 1 << bit).named("crossover");
            step.in_units([unit]).resting_on([sheet.digit_ground(unit, bit)])
        })
    };
    sheet.memo.among_digits(OfDigit::Crossover, sheet.side(), |digits| {
        bits(digits).find_map(|bit| sheet.units.all().find_map(|unit| find(unit, bit)))
    })
}

/// A candidate that would confine its digit in one unit to cells that, with it, see all the places
/// of another unit. The empty rectangle and the finned x-wing are such.
pub(super) fn grouped_turbot_fish(sheet: &Sheet) -> Found {
    let (bit, victim, pair) =
        sheet.memo.among_digits(OfDigit::GroupedTurbotFish, sheet.side(), |digits| {
            bits(digits).find_map(|bit| {
                let mut places = (0..sheet.side()).flat_map(|row| sheet.cells_with(row, bit));
                places.find_map(|victim| Some((bit, victim, units_against(sheet, victim, bit)?)))
            })
        })?;
    sheet.removal([(victim, 1 << bit)].into_iter(), || {
        let step = sheet.step(Technique::SingleDigitChain, 1 << bit).named("grouped turbot fish");
        step.resting_on(pair.map(|unit| sheet.digit_ground(unit, bit)))
    })
}

/// The two units of a grouped turbot fish that removes a digit from `victim`.
fn units_against(sheet: &Sheet, victim: usize, bit: usize) -> Option<[usize; 2]> {
    let units = &sheet.units;
    // For each unit that loses places to the victim and keeps some, those that it keeps.
    let mut narrowed = ArrayVec::<(u8, u32), { Rules::MOST_UNITS }>::new();
    for unit in units.all().filter(|&unit| sheet.places(unit, bit) != 0) {
        let (places, seen) = (sheet.places(unit, bit), units.seen_from(victim, unit));
        if places & seen != 0
            && places & !seen != 0
            && units.homes(victim).all(|home| home.0 != unit)
        {
            narrowed.push((unit as u8, places & !seen));
        }
    }
    narrowed.iter().enumerate().find_map(|(index, &(first, kept))| {
        let kept = units.cells_at(first.into(), kept);
        let (second, _) = narrowed[index + 1..].iter().find(|&&(second, left)| {
            kept.clone().all(|cell| left & !units.seen_from(cell, second.into()) == 0)
        })?;
        Some([first.into(), usize::from(*second)])
    })
}
