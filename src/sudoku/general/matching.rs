//! Finds *shortages* by bipartite matching. A shortage is a violation of the condition in Hall's
//! marriage theorem. There are two kinds:
//!
//! - Some cells of a row, column or other unit have fewer possible digits than there are cells.
//! - Some rows must each hold a digit, but can put it in fewer columns than there are rows. The
//!   same can happen between rows and regions, and between columns and regions.
//!
//! The search in `search.rs` calls this from time to time. By guessing alone, it would need
//! exponential time to see that twelve cells cannot share eleven digits, and learning does not
//! help.
//!
//! A *group* is a set of alternatives of which exactly one is true: the digits of a cell, or the
//! places of a digit in a unit (see `layout.rs`).

use super::layout::Layout;
use super::singles::SETTLED;
use super::state::State;
use crate::simd::bits;

/// A partial matching of groups to positions, in which no two groups have the same position. A
/// position is a digit, a column or a region, depending on the kind of shortage.
#[derive(Default)]
struct Matching {
    /// For each group, a mask of the positions that it can take.
    open: [u32; 32],
    /// For each position in `taken`, the group that is matched to it.
    owner: [u8; 32],
    /// A mask of the positions that are matched.
    taken: u32,
    /// A mask of the positions that the current attempt has tried to free.
    tried: u32,
}

impl Matching {
    /// Matches `group` to a position, moving other groups to other positions if necessary (an
    /// augmenting path). Returns false if that is impossible.
    fn assign(&mut self, group: usize) -> bool {
        let position = bits(self.open[group] & !self.taken).next().or_else(|| {
            let untried = self.open[group] & !self.tried;
            self.tried |= untried;
            bits(untried).find(|&position| self.assign(self.owner[position].into()))
        });
        if let Some(position) = position {
            self.owner[position] = group as u8;
            self.taken |= 1 << position;
        }
        position.is_some()
    }
}

/// Returns true if `state` has a shortage. In that case it also calls `involve` for each fact that
/// caused the shortage, passing the fact's index in [`State::trail`].
pub(super) fn find_shortage(
    layout: &Layout,
    state: &State,
    involve: &mut dyn FnMut(usize),
) -> bool {
    let (side, shift) = (layout.side, layout.shift);
    let mut is_short = |group_at: &dyn Fn(usize) -> usize, needs: &dyn Fn(usize, u32) -> u32| {
        is_short(layout, state, group_at, needs, involve)
    };
    let cell_at =
        |unit: usize, position: usize| usize::from(layout.members[unit << shift | position]);
    let regions = |line: usize, positions: u32| {
        bits(positions).fold(0, |regions, at| regions | 1 << layout.region_of(cell_at(line, at)))
    };
    // `first_lines` holds the unit numbers of the first row and the first column, for matching rows
    // and columns to regions. It is empty if the regions are boxes. A box crosses so few lines that
    // the rule of locked candidates finds such a shortage soon enough.
    let first_lines = &[0, side][..if layout.has_boxes { 0 } else { 2 }];
    (0..layout.units())
        .any(|unit| is_short(&|at| layout.cell_groups + cell_at(unit, at), &|_, digits| digits))
        || (0..side).any(|digit| {
            is_short(&|row| row << shift | digit, &|_, columns| columns)
                || first_lines.iter().any(|first| {
                    is_short(&|line| (first + line) << shift | digit, &|line, open| {
                        regions(first + line, open)
                    })
                })
        })
}

/// Looks for a shortage among the groups `group_at(0)` to `group_at(side - 1)`, and reports it as
/// [`find_shortage`] does.
///
/// `needs(index, mask)` converts a mask of alternatives of the group `group_at(index)` to the mask
/// of the digits, columns or regions that those alternatives would use.
#[inline(always)]
fn is_short(
    layout: &Layout,
    state: &State,
    group_at: &dyn Fn(usize) -> usize,
    needs: &dyn Fn(usize, u32) -> u32,
    involve: &mut dyn FnMut(usize),
) -> bool {
    let mut matching = Matching::default();
    let mut unsettled = 0_u32;
    for index in 0..layout.side {
        let open = state.open[group_at(index)];
        if open < SETTLED {
            matching.open[index] = needs(index, open);
            unsettled |= 1 << index;
        }
    }
    let is_stuck = |&index: &usize| {
        matching.tried = 0;
        !matching.assign(index)
    };
    let Some(stuck) = bits(unsettled).find(is_stuck) else { return false };
    // The stuck group and the owners of the tried positions can use only those positions, which are
    // one too few. The causes are the facts that removed all their other alternatives.
    for index in bits(matching.tried).map(|taken| matching.owner[taken].into()).chain([stuck]) {
        let group = group_at(index);
        let eliminated_alternatives = bits(state.open_at_root[group])
            .filter(|at| needs(index, 1 << at) & matching.tried == 0);
        eliminated_alternatives
            .for_each(|position| involve(state.causes[layout.candidate(group, position)].into()));
    }
    true
}
