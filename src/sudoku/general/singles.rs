//! Fills in singles without keeping their reasons, and without a branch to mispredict.
//!
//! That solves most puzzles, and leaves less to set up for the others.

use super::layout::{Layout, MOST_UNITS};
use crate::sudoku::grid::MAX_CELLS;

/// Marks a group whose true candidate is placed. With that one's bit it never looks forced.
pub(super) const SETTLED: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AfterSingles {
    Impossible,
    Solved,
    /// No cell that is left has a digit that a peer has settled.
    Stuck,
}

/// Narrows the digits of `cells`, and marks those that have one left as [`SETTLED`].
#[inline(always)]
pub(super) fn fill_singles(layout: &Layout, cells: &mut [u32]) -> AfterSingles {
    // By unit: the digits that are settled, that had one place in the last round, and that have one
    // or two so far in this one. In a struct they would be read together, which stalls after a write.
    let [settled, lone, once, twice] = &mut [[0_u32; MOST_UNITS]; 4];
    let (mut open, mut len) = ([0_u16; MAX_CELLS], 0);
    let mut clashes = 0;
    for (cell, digits) in cells.iter_mut().enumerate() {
        let given = if digits.is_power_of_two() { *digits } else { 0 };
        layout.for_each_link(cell, |link| {
            let settled = &mut settled[usize::from(link.unit)];
            (clashes, *settled) = (clashes | *settled & given, *settled | given);
        });
        *digits |= u32::from(given != 0) * SETTLED;
        open[len] = cell as u16;
        len += usize::from(given == 0);
    }
    // A round finds the lone digits that the next one uses, so it takes two idle ones to stop.
    let (mut idle_rounds, mut is_impossible) = (0, clashes != 0);
    while len > 0 && idle_rounds < 2 && !is_impossible {
        let before = std::mem::take(&mut len);
        for at in 0..before {
            let (cell, mut taken, mut forced) = (usize::from(open[at]), 0, 0);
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
            (lone[unit], once[unit], twice[unit]) = (once[unit] & !twice[unit], 0, 0);
        }
        idle_rounds = if len == before { idle_rounds + 1 } else { 0 };
    }
    match len {
        _ if is_impossible => AfterSingles::Impossible,
        0 => AfterSingles::Solved,
        _ => AfterSingles::Stuck,
    }
}
