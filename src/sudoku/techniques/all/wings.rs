//! Patterns in which several candidates act as one.

use super::places::{CellSet, PEERS, Places, UNITS, each, out_of, seeing_all};
use super::{Basis, Found, Technique};
use crate::simd::bits;
use crate::sudoku::techniques::groups::find_group;
use arrayvec::ArrayVec;

/// So many cells with as many digits: all but one in a unit, and the last with two candidates. If
/// only one digit can stand in them twice, it stands there at least once. If none can, all do.
pub(super) fn of_size(at: &Places, size: u32) -> Option<Found> {
    let search = |only_pairs: bool| {
        (0..27).find_map(|unit| {
            let mut marks = at.sheet.marks_in(unit);
            if only_pairs {
                marks
                    .iter_mut()
                    .filter(|marks| marks.count_ones() != 2)
                    .for_each(|marks| *marks = 0);
            }
            let wing = |positions, digits: u16| {
                let tips = Some(at.pairs_within(digits) & !UNITS[unit]);
                let tips = tips.filter(|&tips| tips != 0 && digits.count_ones() == size)?;
                let body =
                    at.sheet.cells_at(unit, positions).fold(0, |body, cell| body | 1 << cell);
                each(tips).find_map(|tip| wing(at, body, tip, digits))
            };
            let is_wing = |positions, digits| wing(positions, digits).is_some();
            let (positions, digits) = find_group(&marks, size - 1, size, &is_wing)?;
            wing(positions, digits)
        })
    };
    (size == 3).then(|| search(true)).flatten().or_else(|| search(false))
}

fn wing(at: &Places, body: CellSet, tip: usize, digits: u16) -> Option<Found> {
    let can_repeat = |&digit: &usize| body & at.of_digit[digit] & !PEERS[tip] != 0;
    let repeating = bits(at.marks(tip)).filter(can_repeat).fold(0, |set, digit| set | 1 << digit);
    if repeating == at.marks(tip) {
        return None;
    }
    let (cells, certain) = (body | 1 << tip, if repeating == 0 { digits } else { repeating });
    let victims = |digit| at.of_digit[digit] & seeing_all(cells & at.of_digit[digit]);
    bits(certain).find(|&digit| victims(digit) != 0)?;
    let (name, score) = match cells.count_ones() {
        3 if cells & !at.pairs == 0 => ("xy-wing", 42),
        3 => ("xyz-wing", 44),
        4 => ("wxyz-wing", 55),
        _ => ("vwxyz-wing", 63),
    };
    let step = at.removal((Technique::Wing, name), digits, &|digit| {
        out_of(victims(digit), certain)(digit)
    })?;
    Some(Found { step, basis: Basis::Cells(cells, digits) }.scored(score))
}

/// A candidate that would confine its digit in one unit to cells that, with it, see all the places
/// of another unit. The empty rectangle and the finned x-wing are such.
pub(super) fn grouped_turbot_fish(at: &Places) -> Option<Found> {
    (0..9).find_map(|digit| {
        let places = at.of_digit[digit];
        let open_units: ArrayVec<CellSet, 27> =
            UNITS.iter().map(|unit| unit & places).filter(|&unit| unit != 0).collect();
        let (victim, cells) = each(places).find_map(|victim| {
            let units = open_units.iter().filter(|&unit| unit & 1 << victim == 0);
            units.clone().filter(|&first| first & PEERS[victim] != 0).find_map(|first| {
                let cleared = seeing_all(first & !PEERS[victim]) & places & !PEERS[victim];
                let seen = Some(cleared).filter(|&cleared| cleared != 0)? | PEERS[victim];
                let second = units.clone().find(|&second| second & !seen == 0)?;
                Some((victim, first | second))
            })
        })?;
        let kind = (Technique::SingleDigitChain, "grouped turbot fish");
        let step = at.removal(kind, 1 << digit, &out_of(1 << victim, 1 << digit))?;
        Some(Found { step, basis: Basis::Cells(cells, 1 << digit) })
    })
}
