//! Patterns in which several places of one digit act as one.

use super::{Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::Rules;
use crate::sudoku::techniques::memo::DigitSearch;
use arrayvec::ArrayVec;

/// A candidate that sees all the places of its digit in a unit, through different units.
pub(super) fn crossover(sheet: &Sheet) -> Found {
    // Under plain rules, that is always a locked candidate.
    if sheet.units.are_plain {
        return None;
    }
    let find = |unit, bit| {
        let targets = sheet.seeing_all(sheet.cells_with(unit, bit), bit);
        sheet.removal(targets.map(|cell| (cell, 1 << bit)), || {
            let step = sheet.step(Technique::SingleDigitChain, 1 << bit).named("crossover");
            step.in_units([unit]).with_premises([sheet.digit_premise(unit, bit)])
        })
    };
    sheet.memo.among_digits(DigitSearch::Crossover, sheet.side(), |digits| {
        bits(digits).find_map(|bit| sheet.units.all().find_map(|unit| find(unit, bit)))
    })
}

/// A candidate that would confine its digit in one unit to cells that, with it, see all the places
/// of another unit. The empty rectangle and the finned x-wing are such.
pub(super) fn grouped_turbot_fish(sheet: &Sheet) -> Found {
    let (bit, target, pair) =
        sheet.memo.among_digits(DigitSearch::GroupedTurbotFish, sheet.side(), |digits| {
            bits(digits).find_map(|bit| {
                let mut places = (0..sheet.side()).flat_map(|row| sheet.cells_with(row, bit));
                places.find_map(|target| Some((bit, target, turbot_units(sheet, target, bit)?)))
            })
        })?;
    sheet.removal([(target, 1 << bit)].into_iter(), || {
        let step = sheet.step(Technique::SingleDigitChain, 1 << bit).named("grouped turbot fish");
        step.with_premises(pair.map(|unit| sheet.digit_premise(unit, bit)))
    })
}

/// The two units of a grouped turbot fish that removes a digit from `victim`.
fn turbot_units(sheet: &Sheet, target: usize, bit: usize) -> Option<[usize; 2]> {
    let units = &sheet.units;
    // The other units that would lose places, each with those that it would keep.
    let mut narrowed = ArrayVec::<(u8, u32), { Rules::MOST_UNITS }>::new();
    let mut is_visited = [false; Rules::MOST_UNITS];
    units.units_of(target).for_each(|(own, _)| is_visited[own] = true);
    for (own, _) in units.units_of(target) {
        for peer in sheet.cells_with(own, bit) {
            for (unit, _) in units.units_of(peer) {
                if !std::mem::replace(&mut is_visited[unit], true) {
                    let kept = sheet.places(unit, bit) & !units.seen_from(target, unit);
                    narrowed.push((unit as u8, kept));
                }
            }
        }
    }
    narrowed.retain(|&mut (_, kept)| kept != 0);
    for (index, &(first, kept)) in narrowed.iter().enumerate() {
        let kept = units.cells_at(first.into(), kept);
        for &(second, left) in &narrowed[index + 1..] {
            if kept.clone().all(|cell| left & !units.seen_from(cell, second.into()) == 0) {
                return Some([first.into(), second.into()]);
            }
        }
    }
    None
}
