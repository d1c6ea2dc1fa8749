//! So many cells with as many digits: all but one in a unit, and the last, the tip, with two. If only
//! one digit can stand in them twice, it stands there at least once. If none can, all do.

use super::{Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::techniques::subsets::{find_subset, size_of};
use arrayvec::ArrayVec;

/// A cell with two candidates, as seen from a unit that it does not lie in.
#[derive(Clone, Copy)]
struct Tip {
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
    tip: Tip,
}

pub(super) fn of_size(sheet: &Sheet, size: u32) -> Found {
    let mut pairs = ArrayVec::<u16, MAX_CELLS>::new();
    pairs.extend(
        (0..).zip(&sheet.marks).filter(|&(_, &marks)| size_of(marks) == 2).map(|(cell, _)| cell),
    );
    let (mut plainest, mut tips) = (None, ArrayVec::<Tip, MAX_CELLS>::new());
    for unit in sheet.open_units(size - 1) {
        tips.clear();
        tips.extend(pairs.iter().filter_map(|&cell| Tip::new(sheet, cell.into(), unit)));
        if tips.is_empty() {
            continue;
        }
        let marks = &mut sheet.marks_in(unit)[..sheet.side()];
        plainest = plainest.or_else(|| Wing::find(sheet, unit, marks, &tips, size));
        // Of three cells, an xy-wing in a later unit is easier than an xyz-wing.
        if plainest.is_some() && size == 3 {
            marks.iter_mut().filter(|marks| size_of(**marks) != 2).for_each(|marks| *marks = 0);
            if let Some(wing) = Wing::find(sheet, unit, marks, &tips, size) {
                return wing.step(sheet, "xy-wing", 42);
            }
        } else if plainest.is_some() {
            break;
        }
    }
    match size {
        3 => plainest?.step(sheet, "xyz-wing", 44),
        4 => plainest?.step(sheet, "wxyz-wing", 55),
        _ => plainest?.step(sheet, "vwxyz-wing", 63),
    }
}

impl Tip {
    /// `None` if the cell can be in no wing with the unit.
    #[inline]
    fn new(sheet: &Sheet, cell: usize, unit: usize) -> Option<Self> {
        let marks = sheet.marks[cell];
        let [low, high] =
            [marks.trailing_zeros(), marks.ilog2()].map(|bit| sheet.places(unit, bit as usize));
        let seen = ((low != 0) & (high != 0)).then(|| sheet.units.seen_from(cell, unit))?;
        ((low | high) & seen != 0 && sheet.units.homes(cell).all(|home| home.0 != unit))
            .then_some(Self { cell, marks, unseen: [low & !seen, high & !seen] })
    }
}

impl Wing {
    /// The first that removes anything, among the cells of `unit` that have these `marks`.
    fn find(sheet: &Sheet, unit: usize, marks: &[u32], tips: &[Tip], size: u32) -> Option<Self> {
        let with_tip = |positions, digits: u32| {
            (size_of(digits) == size).then_some(())?;
            let fitting = tips.iter().filter(|tip| tip.marks & !digits == 0);
            let mut wings = fitting.map(|&tip| Self { unit, positions, digits, tip });
            wings.find(|wing| {
                bits(wing.certain_digits()).any(|bit| wing.victims(sheet, bit).any(|_| true))
            })
        };
        let (positions, digits) = find_subset(marks, size - 1, size, &|positions, digits| {
            with_tip(positions, digits).is_some()
        })?;
        with_tip(positions, digits)
    }

    /// The digits that stand in it at least once.
    #[inline]
    fn certain_digits(&self) -> u32 {
        let lower = self.tip.marks & self.tip.marks.wrapping_neg();
        match self.tip.unseen.map(|unseen| unseen & self.positions != 0) {
            [false, false] => self.digits,
            [true, false] => lower,
            [false, true] => self.tip.marks ^ lower,
            [true, true] => 0,
        }
    }

    /// The cells that lose a certain digit.
    #[inline]
    fn victims(self, sheet: &Sheet, bit: usize) -> impl Iterator<Item = usize> {
        let tip = Some(self.tip.cell).filter(|_| self.tip.marks >> bit & 1 == 1);
        let body = sheet.units.cells_at(self.unit, self.positions & sheet.places(self.unit, bit));
        sheet.seeing_all(body.chain(tip), bit)
    }

    fn step(self, sheet: &Sheet, name: &'static str, score: u8) -> Found {
        let victims = bits(self.certain_digits())
            .flat_map(|bit| self.victims(sheet, bit).map(move |cell| (cell, 1 << bit)));
        sheet.removal(victims, || {
            let cells = sheet.units.cells_at(self.unit, self.positions).chain([self.tip.cell]);
            let step = sheet.step(Technique::Wing, self.digits).named(name).scored(score);
            step.resting_on(cells.map(|cell| sheet.cell_ground(cell)))
        })
    }
}
