//! Techniques that rely on the puzzle having only one solution: the unique rectangle and the
//! bivalue universal grave.
//!
//! A *deadly pattern* is a set of candidates whose digits could be swapped, which would turn one
//! solution into a second one. The puzzle has only one solution, so at least one *extra candidate*
//! must be true: a candidate that is in one of the pattern's cells but is not part of the pattern.
//!
//! A pattern is deadly only if every unit still has all its digits after the swap. The units are
//! the rows, columns and boxes, and also any diagonals and extra units.

use super::{Found, Sheet, Step, Technique};
use crate::Error;
use crate::simd::bits;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::techniques::premise::Premise;
use crate::sudoku::techniques::subsets::{find_subset, set_size};
use arrayvec::ArrayVec;

/// The extra candidates of a deadly pattern. At least one of them must be true.
struct ExtraCandidates<'a> {
    sheet: &'a Sheet,
    /// The cells that have extra candidates.
    cells: &'a [u16],
    /// The mask of the digits of all the extra candidates.
    digits: u32,
    /// Builds the step for the pattern. The argument says how hard the deduction is, and may raise
    /// the score: 0 for one cell, 1 for one digit, or the size of the naked subset that is used.
    step: &'a dyn Fn(u8) -> Result<Step, Error>,
}

impl ExtraCandidates<'_> {
    fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells.iter().map(|&cell| cell.into())
    }

    /// Returns each unit that contains all the cells with extra candidates, together with the mask
    /// of those cells' positions in the unit.
    fn shared_units(&self) -> impl Iterator<Item = (usize, u32)> + Clone {
        let units = &self.sheet.units;
        self.cells().take(1).flat_map(|first| units.units_of(first)).filter_map(move |(unit, _)| {
            let position =
                |cell| units.units_of(cell).find(|member| member.0 == unit).map(|member| member.1);
            Some((unit, self.cells().try_fold(0, |all, cell| Some(all | 1 << position(cell)?))?))
        })
    }

    /// Returns a step that removes the candidates which are false whichever extra candidate is
    /// true.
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

    /// Finds a naked subset in `unit`, in which the cells with extra candidates together count as
    /// one cell that has only the extra digits. `extra_cells` is the mask of those cells'
    /// positions.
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
            let premise = Premise::cells(unit, chosen & !extra_cells, digits).not_shown();
            (self.step)(size as u8)?.with_premises([premise])
        })
    }
}

/// Finds the unique rectangle with the lowest score. Its deadly pattern is the same two candidates
/// in four cells that are in two rows and two columns.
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

/// Returns the step that one rectangle allows, if any. `corners` lists the cells in order around
/// the rectangle, and each must have both digits of the mask `deadly`.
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
    // Suppose that just two corners have extra candidates, and that they are a unit's only places
    // for one of the deadly digits. The other deadly digit can then be removed from both corners.
    let mut shared = extras.shared_units().filter(|_| extras.cells.len() == 2);
    let confined = shared.find_map(|(unit, positions)| {
        Some((unit, bits(deadly).find(|&bit| sheet.places(unit, bit) == positions)?))
    });
    let Some((unit, bit)) = confined else { return extras.consequence() };
    sheet.removal(extras.cells().map(|cell| (cell, deadly ^ 1 << bit)), || {
        (extras.step)(0)?.with_premises([sheet.digit_premise(unit, bit)])
    })
}

/// Finds a step from the bivalue universal grave. In that deadly pattern, every blank cell has
/// exactly two candidates, and every digit has exactly two places in each unit that still needs it.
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
