//! Learns from the *patterns* of each digit: the ways to place the digit exactly once in every row,
//! column, region and other unit. Sudoku solvers also call these templates.
//!
//! A cell that is in no pattern cannot hold the digit. Two cells that are never in the same pattern
//! cannot both hold it. Irregular regions create such connections between distant cells. In a
//! nearly empty grid, the search in `search.rs` takes very long to learn them, because it works on
//! all digits at once.

use super::layout::Layout;
use super::singles::SETTLED;
use super::state::{Fact, Reason, State};
use crate::Error;
use crate::sudoku::Rules;

/// A set of cells, with one bit for each cell. This limits the method to grids of up to 11×11, but
/// larger grids have too many patterns anyway.
type CellSet = u128;

/// The limit on the steps spent listing the patterns of one digit. A digit that needs more steps is
/// skipped.
const MOST_STEPS: u32 = 200_000;

fn cells_in(mut cells: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// A depth-first search that lists the patterns of one digit, choosing one cell in each row.
struct PatternSearch<'a> {
    /// The cells of each unit, in this order: rows, columns, regions, and any other units.
    units: &'a [CellSet],
    side: usize,
    /// For each cell, the cells that share a unit with it.
    peers: &'a [CellSet],
    /// For each cell, the cells that have been found in a pattern together with it.
    compatible: [CellSet; CellSet::BITS as usize],
    steps_left: u32,
}

impl PatternSearch<'_> {
    /// Returns the union of all patterns that contain `chosen`, which has one cell in each row
    /// above `row`. The remaining cells are taken from `allowed`. Returns `None` if the steps run
    /// out.
    fn extend(&mut self, row: usize, chosen: CellSet, allowed: CellSet) -> Option<CellSet> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        if row == self.side {
            let is_complete = self.units[3 * row..].iter().all(|unit| unit & chosen != 0);
            return Some(if is_complete { chosen } else { 0 });
        }
        let mut reached = 0;
        for cell in cells_in(allowed & self.units[row]) {
            let cells = self.extend(row + 1, chosen | 1 << cell, allowed & !self.peers[cell])?;
            self.compatible[cell] |= cells;
            reached |= cells;
        }
        Some(reached)
    }
}

/// Eliminates each digit from the cells that are in none of its patterns. Also calls `forbid` with
/// each pair of placements that no pattern contains together.
///
/// The patterns are computed from the state before the first guess, so the results are true
/// whatever has been guessed.
#[cold]
pub(super) fn prune(
    layout: &Layout,
    state: &mut State,
    forbid: &mut dyn FnMut([Fact; 2]) -> Result<(), Error>,
) -> Result<(), Error> {
    let side = layout.side;
    let cells = 0..layout.links.len();
    if cells.len() > CellSet::BITS as usize {
        return Ok(());
    }
    let mut units = [0; Rules::MOST_UNITS];
    let mut peers = [0; CellSet::BITS as usize];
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
        let mut search =
            PatternSearch { units, side, peers, compatible: [0; _], steps_left: MOST_STEPS };
        let allowed = having(state, 1 << digit);
        let Some(reached) = search.extend(0, 0, allowed) else { continue };
        let open = allowed & !having(state, SETTLED);
        let placed = |cell: usize| Fact::placed(cell << layout.shift | digit);
        for fact in cells_in(open & !reached).map(placed) {
            if !state.holds(layout, fact) && !state.holds(layout, fact.opposite()) {
                state.add(layout, fact.opposite(), Reason::Assumed);
            }
        }
        for cell in cells_in(open) {
            let incompatible = open & !peers[cell] & !search.compatible[cell];
            for other in cells_in(incompatible).take_while(|&other| other < cell) {
                forbid([cell, other].map(placed))?;
            }
        }
    }
    Ok(())
}
