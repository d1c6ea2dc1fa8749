//! Wings: the xy-wing and the xyz-wing, and their larger forms with four and five cells.
//!
//! A wing is N cells that have N different candidates in total. All but one of the cells are in the
//! same unit (such as a row or a box). The last cell, the *pincer*, is outside that unit and has
//! exactly two candidates. Two cells *see* each other if they share a unit.
//!
//! A digit can appear twice in the wing only if the pincer has it, and does not see some other cell
//! of the wing that has it. If just one digit can appear twice, that digit must appear at least
//! once, because the other N - 1 digits cannot fill N cells. If no digit can appear twice, every
//! digit must appear. A digit that must appear is removed from each cell that sees all the wing's
//! cells that have the digit.

use super::{Found, Sheet, Technique};
use crate::simd::bits;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::techniques::subsets::{find_subset, set_size};
use arrayvec::ArrayVec;

/// A cell with two candidates that may be the pincer of a wing in a certain unit.
#[derive(Clone, Copy)]
struct Pincer {
    cell: usize,
    marks: u32,
    /// For the cell's lower and its higher digit, a mask of the positions in the unit that have
    /// that digit as a candidate and that the cell does not see.
    unseen: [u32; 2],
}

/// The cells at `positions` of `unit`, plus the pincer. `digits` is the mask of all their
/// candidates.
#[derive(Clone, Copy)]
struct Wing {
    unit: usize,
    positions: u32,
    digits: u32,
    pincer: Pincer,
}

/// Finds a wing of `size` cells, from 3 to 5, that removes a candidate.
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
        // An xy-wing (all three cells have two candidates) scores less than an xyz-wing. So after
        // finding a wing of three cells, go on looking for an xy-wing, in this unit and in later
        // ones.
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
    /// Returns `cell` as a pincer for `unit`, or `None` if the cell cannot form a wing with cells
    /// of that unit. The cell must have exactly two candidates.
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
    /// Returns the first wing in `unit` that removes a candidate. `marks` has the candidates of the
    /// unit's cells, with zero for any cell that must not be used.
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

    /// Returns the mask of the digits that must appear at least once in the wing.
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

    /// Returns the cells from which a digit can be removed. `bit` is the digit minus 1, and the
    /// digit must be one of [`Self::certain_digits`].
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
