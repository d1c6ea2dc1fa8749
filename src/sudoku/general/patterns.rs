//! Finds cells that cannot hold a digit, and pairs that cannot both, by going through its patterns:
//! the ways to place it once in every unit.
//!
//! Crooked regions tie distant cells together. A search that works on all digits at once takes very
//! long to learn that of a nearly empty grid.

use super::layout::Layout;
use super::singles::SETTLED;
use super::state::{Fact, Reason, State};
use crate::Error;
use crate::sudoku::Rules;

/// A bit for each cell. Larger grids have too many patterns anyway.
type CellSet = u128;

/// A digit whose patterns take more steps tells nothing.
const MOST_STEPS: u32 = 200_000;

fn each(mut cells: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

struct Walk<'a> {
    /// The rows come first.
    units: &'a [CellSet],
    side: usize,
    peers: &'a [CellSet],
    /// For each cell, those that are in a pattern with it.
    companions: [CellSet; CellSet::BITS as usize],
    steps_left: u32,
}

impl Walk<'_> {
    /// The cells of all patterns that go on from `chosen` in this row. `None` once out of steps.
    fn go_on(&mut self, row: usize, chosen: CellSet, allowed: CellSet) -> Option<CellSet> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        if row == self.side {
            let is_whole = self.units[3 * row..].iter().all(|unit| unit & chosen != 0);
            return Some(if is_whole { chosen } else { 0 });
        }
        let mut reached = 0;
        for cell in each(allowed & self.units[row]) {
            let cells = self.go_on(row + 1, chosen | 1 << cell, allowed & !self.peers[cell])?;
            self.companions[cell] |= cells;
            reached |= cells;
        }
        Some(reached)
    }
}

/// Eliminates the former, and calls `forbid` with the pairs, which hold whatever has been guessed.
#[cold]
pub(super) fn prune(
    layout: &Layout,
    state: &mut State,
    forbid: &mut dyn FnMut([Fact; 2]) -> Result<(), Error>,
) -> Result<(), Error> {
    let (side, cells) = (layout.side, 0..layout.links.len());
    if cells.len() > CellSet::BITS as usize {
        return Ok(());
    }
    let (mut units, mut peers) = ([0; Rules::MOST_UNITS], [0; CellSet::BITS as usize]);
    for cell in cells.clone() {
        layout.for_each_link(cell, |link| units[usize::from(link.unit)] |= 1 << cell);
    }
    for cell in cells.clone() {
        layout.for_each_link(cell, |link| peers[cell] |= units[usize::from(link.unit)]);
    }
    let having = |state: &State, bit: u32| -> CellSet {
        let has_it = |cell: &usize| state.open_at_root[layout.cell_groups + cell] & bit != 0;
        cells.clone().filter(has_it).fold(0, |set, cell| set | 1 << cell)
    };
    let (units, peers) = (&units[..layout.units()], &peers);
    for digit in 0..side {
        let mut walk = Walk { units, side, peers, companions: [0; _], steps_left: MOST_STEPS };
        let allowed = having(state, 1 << digit);
        let Some(reached) = walk.go_on(0, 0, allowed) else { continue };
        let open = allowed & !having(state, SETTLED);
        let placed = |cell: usize| Fact::placed(cell << layout.shift | digit);
        for fact in each(open & !reached).map(placed) {
            if !state.holds(layout, fact) && !state.holds(layout, fact.opposite()) {
                state.add(layout, fact.opposite(), Reason::Assumed);
            }
        }
        for cell in each(open) {
            let strangers = open & !peers[cell] & !walk.companions[cell];
            for other in each(strangers).take_while(|&other| other < cell) {
                forbid([cell, other].map(placed))?;
            }
        }
    }
    Ok(())
}
