//! Two techniques that reason about whole groups of candidates of one digit. `chains/` has the
//! single-digit patterns that link single candidates.
//!
//! A *unit* is a row, a column, a box or another set of cells that must differ. Two cells *see*
//! each other if they share a unit. A digit's *places* in a unit are the cells there that can still
//! take the digit. `bit` is a digit minus 1.

use super::{Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::Rules;
use crate::sudoku::techniques::memo::DigitSearch;
use arrayvec::ArrayVec;

/// Removes a candidate whose cell sees all the places of the same digit in some unit. The cell may
/// see each place through a different unit.
pub(super) fn crossover(sheet: &Sheet) -> Found {
    // With only rows, columns and boxes, every crossover is already found as locked candidates.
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

/// Removes a candidate that would cause a conflict between two units. If the candidate were true,
/// both units would lose places for its digit, and every place left in one unit would see every
/// place left in the other. The empty rectangle and the finned x-wing are special cases.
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

/// Returns the two units of a grouped turbot fish that removes the digit from the cell `target`, if
/// there is such a pattern.
fn turbot_units(sheet: &Sheet, target: usize, bit: usize) -> Option<[usize; 2]> {
    let units = &sheet.units;
    // `narrowed` lists the units that do not contain `target` but would lose places if `target`
    // held the digit. Each unit comes with the mask of the places that it would keep.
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
