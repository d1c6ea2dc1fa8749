//! So many cells with as many digits: all but one in a unit, and the last, the tip, with two. If only
//! one digit can stand in them twice, it stands there at least once. If none can, all do.

use super::{Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::techniques::subsets::{find_subset, size_of};
use arrayvec::ArrayVec;

/// The cells of a wing but its tip.
#[derive(Clone, Copy)]
struct Body {
    unit: usize,
    positions: u32,
    digits: u32,
}

pub(super) fn of_size(sheet: &Sheet, size: u32) -> Found {
    let mut pairs = ArrayVec::<(u16, u32), MAX_CELLS>::new();
    pairs.extend((0..).zip(sheet.marks.iter().copied()).filter(|&(_, marks)| size_of(marks) == 2));
    let search = |only_pairs: bool| {
        sheet.units.all().filter(|&unit| sheet.blanks_in(unit) >= size).find_map(|unit| {
            let marks = &mut sheet.marks_in(unit)[..sheet.side()];
            marks
                .iter_mut()
                .filter(|marks| only_pairs && size_of(**marks) != 2)
                .for_each(|marks| *marks = 0);
            let find_tip = |body: Body| {
                let fitting = pairs.iter().filter(|&(_, marks)| marks & !body.digits == 0);
                (size_of(body.digits) == size).then_some(())?;
                fitting
                    .map(|&(tip, _)| usize::from(tip))
                    .find(|&tip| body.victims(sheet, tip).next().is_some())
            };
            let is_wing = |positions, digits| find_tip(Body { unit, positions, digits }).is_some();
            let (positions, digits) = find_subset(marks, size - 1, size, &is_wing)?;
            let body = Body { unit, positions, digits };
            Some((body, find_tip(body)?))
        })
    };
    let (body, tip) = (size == 3).then(|| search(true)).flatten().or_else(|| search(false))?;
    let (name, score) = match size {
        3 if body.with(sheet, tip).all(|cell| size_of(sheet.marks[cell]) == 2) => ("xy-wing", 42),
        3 => ("xyz-wing", 44),
        4 => ("wxyz-wing", 55),
        _ => ("vwxyz-wing", 63),
    };
    sheet.removal(body.victims(sheet, tip), || {
        let step = sheet.step(Technique::Wing, body.digits).named(name).scored(score);
        step.resting_on(body.with(sheet, tip).map(|cell| sheet.cell_ground(cell)))
    })
}

impl Body {
    fn with(self, sheet: &Sheet, tip: usize) -> impl Iterator<Item = usize> + Clone {
        sheet.units.cells_at(self.unit, self.positions).chain([tip])
    }

    /// The digits that stand in the wing at least once.
    #[inline]
    fn certain_digits(self, sheet: &Sheet, tip: usize) -> u32 {
        let unseen = self.positions & !sheet.units.seen_from(tip, self.unit);
        let can_repeat = |&bit: &usize| sheet.places(self.unit, bit) & unseen != 0;
        match bits(sheet.marks[tip]).filter(can_repeat).fold(0, |set, bit| set | 1 << bit) {
            repeating if repeating == sheet.marks[tip] => 0,
            _ if sheet.units.homes(tip).any(|(unit, _)| unit == self.unit) => 0,
            0 => self.digits,
            repeating => repeating,
        }
    }

    #[inline]
    fn victims(self, sheet: &Sheet, tip: usize) -> impl Iterator<Item = (usize, u32)> {
        bits(self.certain_digits(sheet, tip)).flat_map(move |bit| {
            let holders =
                self.with(sheet, tip).filter(move |&cell| sheet.marks[cell] >> bit & 1 == 1);
            sheet.seeing_all(holders, bit).map(move |cell| (cell, 1 << bit))
        })
    }
}
