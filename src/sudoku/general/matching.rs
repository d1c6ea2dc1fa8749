//! Finds cells of a unit that share too few digits, and lines that leave a digit too few columns or
//! regions.
//!
//! Guessing needs exponential time to see that, say, twelve cells share eleven digits, and learning
//! does not help.

use super::layout::Layout;
use super::singles::SETTLED;
use super::state::State;
use crate::simd::bits;

/// Groups that each need a position of their own, and which of them holds each position so far.
#[derive(Default)]
struct Matching {
    open: [u32; 32],
    holder: [u8; 32],
    taken: u32,
    /// The positions that the current attempt has tried to free.
    tried: u32,
}

impl Matching {
    /// Gives `group` a position, moving others if need be.
    fn seat(&mut self, group: usize) -> bool {
        let position = bits(self.open[group] & !self.taken).next().or_else(|| {
            let untried = self.open[group] & !self.tried;
            self.tried |= untried;
            bits(untried).find(|&position| self.seat(self.holder[position].into()))
        });
        if let Some(position) = position {
            self.holder[position] = group as u8;
            self.taken |= 1 << position;
        }
        position.is_some()
    }
}

/// Calls `involve` with the trail's facts that cause such a shortage. False if there is none.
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
    // Boxes cross so few lines that locked digits show such a shortage soon enough.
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

/// Looks at as many groups as the side. `needs` says what some positions of one would take up.
#[inline(always)]
fn is_short(
    layout: &Layout,
    state: &State,
    group_at: &dyn Fn(usize) -> usize,
    needs: &dyn Fn(usize, u32) -> u32,
    involve: &mut dyn FnMut(usize),
) -> bool {
    let (mut matching, mut unsettled) = (Matching::default(), 0_u32);
    for index in 0..layout.side {
        let open = state.open[group_at(index)];
        if open < SETTLED {
            (matching.open[index], unsettled) = (needs(index, open), unsettled | 1 << index);
        }
    }
    let is_stuck = |&index: &usize| {
        matching.tried = 0;
        !matching.seat(index)
    };
    let Some(stuck) = bits(unsettled).find(is_stuck) else { return false };
    for index in bits(matching.tried).map(|taken| matching.holder[taken].into()).chain([stuck]) {
        let group = group_at(index);
        let ways_out = bits(state.open_at_root[group])
            .filter(|at| needs(index, 1 << at) & matching.tried == 0);
        ways_out
            .for_each(|position| involve(state.causes[layout.candidate(group, position)].into()));
    }
    true
}
