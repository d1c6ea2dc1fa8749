//! Fills in the singles of a puzzle before the general engine starts to search. A *single* is a
//! cell with only one possible digit, or a digit with only one possible cell in a unit (a row,
//! column, region or other set of cells that must hold every digit once).
//!
//! Unlike `state.rs`, this code records no reasons, and its inner loop has no branch that the CPU
//! could mispredict. It solves most puzzles, and leaves less for the search to set up for the rest.

use super::layout::{Layout, MOST_UNITS};
use crate::sudoku::grid::MAX_CELLS;

/// A flag in a mask of candidates, such as the digits of a cell. It means that the one remaining
/// candidate has been placed. The flag and that candidate's bit make two bits, so a settled mask is
/// never mistaken for a new single.
pub(super) const SETTLED: u32 = 1 << 31;

/// The state of a puzzle after its singles have been filled in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AfterSingles {
    Impossible,
    Solved,
    /// Some cells are still unsolved. None of them has a digit that is already placed in one of its
    /// units.
    Stuck,
}

/// Fills in singles until no more are found. `cells` has a mask of possible digits for each cell.
/// This removes impossible digits from the masks, and marks each cell that has one digit left as
/// [`SETTLED`].
#[inline(always)]
pub(super) fn fill_singles(layout: &Layout, cells: &mut [u32]) -> AfterSingles {
    // Each array has a mask of digits for each unit:
    // - `settled`: the digits that are placed.
    // - `lone`: the digits that had exactly one possible cell in the previous round.
    // - `once` and `twice`: the digits seen in at least one, and at least two, cells in this round.
    //
    // They are separate arrays because the fields of a struct would be loaded together, and such a
    // wide load stalls the CPU after a write to one field.
    let [settled, lone, once, twice] = &mut [[0_u32; MOST_UNITS]; 4];
    // The first `len` entries of `open` are the unsolved cells.
    let mut open = [0_u16; MAX_CELLS];
    let mut len = 0;
    let mut clashes = 0;
    for (cell, digits) in cells.iter_mut().enumerate() {
        let given = if digits.is_power_of_two() { *digits } else { 0 };
        layout.for_each_link(cell, |link| {
            let settled = &mut settled[usize::from(link.unit)];
            clashes |= *settled & given;
            *settled |= given;
        });
        *digits |= u32::from(given != 0) * SETTLED;
        open[len] = cell as u16;
        len += usize::from(given == 0);
    }
    // A round that solves no cell may still find `lone` digits for the next round. The loop
    // therefore stops only after two such rounds in a row.
    let mut idle_rounds = 0;
    let mut is_impossible = clashes != 0;
    while len > 0 && idle_rounds < 2 && !is_impossible {
        let before = std::mem::take(&mut len);
        for at in 0..before {
            let cell = usize::from(open[at]);
            let mut taken = 0;
            let mut forced = 0;
            layout.for_each_link(cell, |link| {
                taken |= settled[usize::from(link.unit)];
                forced |= lone[usize::from(link.unit)];
            });
            let left = cells[cell] & !taken;
            let digits = std::hint::select_unpredictable(left & forced == 0, left, left & forced);
            let is_single = digits & digits.wrapping_sub(1) == 0;
            let if_single = u32::from(is_single).wrapping_neg();
            layout.for_each_link(cell, |link| {
                let unit = usize::from(link.unit);
                settled[unit] |= digits & if_single;
                twice[unit] |= once[unit] & digits;
                once[unit] |= digits;
            });
            is_impossible |= digits == 0;
            cells[cell] = digits | SETTLED & if_single;
            open[len] = cell as u16;
            len += usize::from(!is_single);
        }
        for unit in 0..layout.units().min(MOST_UNITS) {
            is_impossible |= settled[unit] | once[unit] != layout.all();
            lone[unit] = once[unit] & !twice[unit];
            once[unit] = 0;
            twice[unit] = 0;
        }
        idle_rounds = if len == before { idle_rounds + 1 } else { 0 };
    }
    match len {
        _ if is_impossible => AfterSingles::Impossible,
        0 => AfterSingles::Solved,
        _ => AfterSingles::Stuck,
    }
}
