//! So many cells with as many digits: all but one in a unit, and the last, the tip, with two. If only
//! one digit can stand in them twice, it stands there at least once. If none can, all do.

use super::{Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::techniques::subsets::{find_subset, set_size};
use arrayvec::ArrayVec;

/// A cell with two candidates, as seen from a unit that it does not lie in.
#[derive(Clone, Copy)]
struct Pincer {
    cell: usize,
    marks: u32,
    /// For its lower and its higher digit, the places in the unit that it does not see.
    unseen: [u32; 2],
}

#[derive(Clone, Copy)]
struct Wing {
    unit: usize,
    positions: u32,
    digits: u32,
    pincer: Pincer,
}

pub(super) fn of_size(sheet: &Sheet, size: u32) -> Found {
    let mut pairs = ArrayVec::<u16, MAX_CELLS>::new();
    pairs.extend(
        (0..).zip(&sheet.marks).filter(|&(_, &marks)| set_size(marks) == 2).map(|(cell, _)| cell),
    );
    let mut first_found = None;
    let mut pincers = ArrayVec::<Pincer, MAX_CELLS>::new();
    for unit in sheet.open_units(size - 1) {
        pincers.clear();
        pincers.extend(pairs.iter().filter_map(|&cell| Pincer::new(sheet, cell.into(), unit)));
        if pincers.is_empty() {
            continue;
        }
        let marks = &mut sheet.marks_in(unit)[..sheet.side()];
        first_found = first_found.or_else(|| Wing::find(sheet, unit, marks, &pincers, size));
        // Of three cells, an xy-wing in a later unit is easier than an xyz-wing.
        if first_found.is_some() && size == 3 {
            marks.iter_mut().filter(|marks| set_size(**marks) != 2).for_each(|marks| *marks = 0);
            if let Some(wing) = Wing::find(sheet, unit, marks, &pincers, size) {
                return wing.step(sheet, "xy-wing", 42);
            }
        } else if first_found.is_some() {
            break;
        }
    }
    match size {
        3 => first_found?.step(sheet, "xyz-wing", 44),
        4 => first_found?.step(sheet, "wxyz-wing", 55),
        _ => first_found?.step(sheet, "vwxyz-wing", 63),
    }
}

impl Pincer {
    /// `None` if the cell can be in no wing with the unit.
    #[inline]
    fn new(sheet: &Sheet, cell: usize, unit: usize) -> Option<Self> {
        let marks = sheet.marks[cell];
        let [low, high] =
            [marks.trailing_zeros(), marks.ilog2()].map(|bit| sheet.places(unit, bit as usize));
        if (low == 0) | (high == 0) {
            return None;
        }
        let seen = sheet.units.seen_from(cell, unit);
        let can_join =
            (low | high) & seen != 0 && sheet.units.units_of(cell).all(|(own, _)| own != unit);
        can_join.then_some(Self { cell, marks, unseen: [low & !seen, high & !seen] })
    }
}

impl Wing {
    /// The first that removes anything, among the cells of `unit` that have these `marks`.
    fn find(
        sheet: &Sheet,
        unit: usize,
        marks: &[u32],
        pincers: &[Pincer],
        size: u32,
    ) -> Option<Self> {
        let with_pincer = |positions, digits: u32| {
            if set_size(digits) != size {
                return None;
            }
            let fitting = pincers.iter().filter(|pincer| pincer.marks & !digits == 0);
            let mut wings = fitting.map(|&pincer| Self { unit, positions, digits, pincer });
            wings.find(|wing| {
                bits(wing.certain_digits()).any(|bit| wing.targets(sheet, bit).any(|_| true))
            })
        };
        let (positions, digits) = find_subset(marks, size - 1, size, &|positions, digits| {
            with_pincer(positions, digits).is_some()
        })?;
        with_pincer(positions, digits)
    }

    /// The digits that stand in it at least once.
    #[inline]
    fn certain_digits(&self) -> u32 {
        let lower = self.pincer.marks & self.pincer.marks.wrapping_neg();
        match self.pincer.unseen.map(|unseen| unseen & self.positions != 0) {
            [false, false] => self.digits,
            [true, false] => lower,
            [false, true] => self.pincer.marks ^ lower,
            [true, true] => 0,
        }
    }

    /// The cells that lose a certain digit.
    #[inline]
    fn targets(self, sheet: &Sheet, bit: usize) -> impl Iterator<Item = usize> {
        let pincer = Some(self.pincer.cell).filter(|_| self.pincer.marks >> bit & 1 == 1);
        let body = sheet.units.cells_at(self.unit, self.positions & sheet.places(self.unit, bit));
        sheet.seeing_all(body.chain(pincer), bit)
    }

    fn step(self, sheet: &Sheet, name: &'static str, score: u8) -> Found {
        let targets = bits(self.certain_digits())
            .flat_map(|bit| self.targets(sheet, bit).map(move |cell| (cell, 1 << bit)));
        sheet.removal(targets, || {
            let cells = sheet.units.cells_at(self.unit, self.positions).chain([self.pincer.cell]);
            let step = sheet.step(Technique::Wing, self.digits).named(name).scored(score);
            step.with_premises(cells.map(|cell| sheet.cell_premise(cell)))
        })
    }
}
