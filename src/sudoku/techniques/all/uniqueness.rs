//! Deadly patterns: candidates that could be exchanged for each other, and so would make two
//! solutions. A puzzle has one, so at least one further candidate of their cells is true.
//!
//! A pattern is deadly only if the exchange leaves every unit whole, diagonals and extra units too.

use super::{Found, Sheet, Step, Technique};
use crate::Error;
use crate::simd::bits;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::techniques::premise::Premise;
use crate::sudoku::techniques::subsets::{find_subset, set_size};
use arrayvec::ArrayVec;

/// The candidates that keep a pattern from being deadly.
struct ExtraCandidates<'a> {
    sheet: &'a Sheet,
    cells: &'a [u16],
    digits: u32,
    /// Makes the pattern's step, given by how many tenths it is harder to see than the plainest.
    step: &'a dyn Fn(u8) -> Result<Step, Error>,
}

impl ExtraCandidates<'_> {
    fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().map(|&cell| cell.into())
    }

    /// The units that hold them all, each with their positions there.
    fn shared_units(&self) -> impl Iterator<Item = (usize, u32)> + Clone {
        let units = &self.sheet.units;
        self.cells().take(1).flat_map(|first| units.units_of(first)).filter_map(move |(unit, _)| {
            let position =
                |cell| units.units_of(cell).find(|member| member.0 == unit).map(|member| member.1);
            Some((unit, self.cells().try_fold(0, |all, cell| Some(all | 1 << position(cell)?))?))
        })
    }

    /// What follows from one of them being true.
    fn consequence(&self) -> Found {
        let Self { sheet, digits, step, .. } = *self;
        if self.cells.len() == 1 {
            sheet.removal(self.cells().map(|cell| (cell, !digits)), || step(0))
        } else if digits.is_power_of_two() {
            let targets = sheet.seeing_all(self.cells(), digits.trailing_zeros() as usize);
            sheet.removal(targets.map(|cell| (cell, digits)), || step(1))
        } else {
            (2..=4).find_map(|size| {
                self.shared_units().find_map(|shared| self.naked_subset(shared, size))
            })
        }
    }

    /// Within one unit, the guards act as one cell of a naked subset.
    fn naked_subset(&self, (unit, extra_cells): (usize, u32), size: u32) -> Found {
        let sheet = self.sheet;
        let stand_in = extra_cells.trailing_zeros() as usize;
        let sets = &mut sheet.marks_in(unit)[..sheet.side()];
        bits(extra_cells).for_each(|position| sets[position] = 0);
        sets[stand_in] = self.digits;
        let others = |chosen: u32| sheet.units.cells_at(unit, !chosen & !extra_cells);
        let (chosen, digits) = find_subset(sets, size, size, &|chosen, digits| {
            chosen & extra_cells != 0 && others(chosen).any(|cell| sheet.marks[cell] & digits != 0)
        })?;
        sheet.removal(others(chosen).map(|cell| (cell, digits)), || {
            (self.step)(size as u8)?.with_premises([Premise::cells(
                unit,
                chosen & !extra_cells,
                digits,
            )
            .not_shown()])
        })
    }
}

/// Two digits in four cells of two rows and two columns.
pub(super) fn rectangle(sheet: &Sheet) -> Found {
    let units = &sheet.units;
    let mut best = None::<Step>;
    for corner in (0..sheet.marks.len()).filter(|&cell| set_size(sheet.marks[cell]) == 2) {
        let deadly = sheet.marks[corner];
        let with_both =
            |unit| bits(deadly).fold(u32::MAX, |both, bit| both & sheet.places(unit, bit));
        let [(row, own_column), (column, _)] = [0, 1].map(|index| units.nth_unit_of(corner, index));
        for other_row in bits(with_both(column) & !(1 << row)) {
            for other_column in bits(with_both(row) & with_both(other_row) & !(1 << own_column)) {
                let corners = [
                    (row, own_column),
                    (row, other_column),
                    (other_row, other_column),
                    (other_row, own_column),
                ];
                let corners = corners.map(|(row, column)| units.cell_at(row, column));
                match of_corners(sheet, corners, deadly) {
                    Some(Ok(step)) if best.as_ref().is_none_or(|best| step.score < best.score) => {
                        best = Some(step)
                    }
                    Some(Err(error)) => return Some(Err(error)),
                    _ => {}
                }
            }
        }
    }
    best.map(Ok)
}

/// The `corners` go round the rectangle, and each has both `deadly` digits.
fn of_corners(sheet: &Sheet, corners: [usize; 4], deadly: u32) -> Found {
    let is_in =
        |unit, at: usize| sheet.units.units_of(corners[at % 4]).any(|member| member.0 == unit);
    let can_exchange = (0..4).all(|at| {
        sheet
            .units
            .units_of(corners[at])
            .skip(2)
            .all(|(unit, _)| is_in(unit, at + 1) != is_in(unit, at + 3))
    });
    if !can_exchange {
        return None;
    }
    let extra_cells = corners.into_iter().filter(|&cell| sheet.marks[cell] != deadly);
    let extras = ExtraCandidates {
        sheet,
        cells: &extra_cells.clone().map(|cell| cell as u16).collect::<ArrayVec<_, 4>>(),
        digits: extra_cells.fold(0, |digits, cell| digits | sheet.marks[cell]) & !deadly,
        step: &|harder| {
            let step = sheet.step(Technique::UniqueRectangle, deadly).named("unique rectangle");
            step.scored(45 + harder.saturating_sub(2))
                .with_premises(corners.map(|cell| sheet.cell_premise(cell)))
        },
    };
    // If one digit must stand in the two guarded cells, the other cannot.
    let mut shared = extras.shared_units().filter(|_| extras.cells.len() == 2);
    let confined = shared.find_map(|(unit, positions)| {
        Some((unit, bits(deadly).find(|&bit| sheet.places(unit, bit) == positions)?))
    });
    let Some((unit, bit)) = confined else { return extras.consequence() };
    sheet.removal(extras.cells().map(|cell| (cell, deadly ^ 1 << bit)), || {
        (extras.step)(0)?.with_premises([sheet.digit_premise(unit, bit)])
    })
}

/// The bivalue universal grave: two candidates in every blank, and two places for every digit in
/// every unit that lacks it.
pub(super) fn bivalue_universal_grave(sheet: &Sheet) -> Found {
    let units = &sheet.units;
    let cells = 0..sheet.marks.len();
    let extras_in = |cell: usize| {
        let is_extra = |&bit: &usize| {
            units.units_of(cell).all(|(unit, _)| set_size(sheet.places(unit, bit)) > 2)
        };
        bits(sheet.marks[cell]).filter(is_extra).fold(0, |set, bit| set | 1 << bit)
    };
    let mut extra_cells = ArrayVec::<u16, MAX_CELLS>::new();
    let mut digits = 0;
    for cell in cells.clone().filter(|&cell| !matches!(set_size(sheet.marks[cell]), 0 | 2)) {
        let extras = extras_in(cell);
        if set_size(sheet.marks[cell] & !extras) != 2 {
            return None;
        }
        digits |= extras;
        extra_cells.push(cell as u16);
    }
    let is_extra = |cell: usize, bit: usize| {
        set_size(sheet.marks[cell]) > 2 && extras_in(cell) >> bit & 1 == 1
    };
    let has_two_places = |unit, bit| {
        sheet.places(unit, bit) == 0
            || sheet.cells_with(unit, bit).filter(|&cell| !is_extra(cell, bit)).count() == 2
    };
    if extra_cells.is_empty()
        || !units.all().all(|unit| (0..sheet.side()).all(|bit| has_two_places(unit, bit)))
    {
        return None;
    }
    let premise = |cell: usize| Premise {
        is_shown: set_size(sheet.marks[cell]) > 2,
        ..sheet.cell_premise(cell)
    };
    let step = &|harder| {
        let step = sheet.step(Technique::Bug, digits).named("bivalue universal grave");
        step.scored(56 + harder)
            .with_premises(cells.clone().filter(|&cell| sheet.marks[cell] != 0).map(premise))
    };
    ExtraCandidates { sheet, cells: &extra_cells, digits, step }.consequence()
}
