//! Where to guess: in a small group that has had much to do with recent contradictions.

use super::layout::Layout;
use super::singles::SETTLED;
use super::state::{Reason, State};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;

/// Each contradiction weighs this much more than the one before, so that old ones fade.
const RECENCY: f32 = 1.04;

/// A group's size counts for less with each contradiction, as the weights come to show where the
/// trouble lies. Crooked regions can hide it among large groups, which size alone never reaches.
const PADDING_GROWTH: f32 = 0.05;
const MOST_PADDING: f32 = 100.0;

#[derive(Default)]
pub(super) struct Choice {
    /// By group.
    weights: Vec<f32>,
    /// What the next contradiction adds.
    bump: f32,
    /// What is added to each group's size.
    padding: f32,
    /// By cell: its digit when the search last got furthest. Guesses lead back there.
    targets: Vec<u32>,
    /// How many facts were known then.
    furthest: usize,
}

impl Choice {
    pub fn reset(&mut self, layout: &Layout, targets: &[u32]) -> Result<(), Error> {
        (self.bump, self.furthest) = (1.0, if targets.is_empty() { 0 } else { usize::MAX });
        self.padding = 0.0;
        self.weights.refill(layout.groups(), 1.0)?;
        self.targets.clear();
        self.targets.try_extend(targets)?;
        self.targets.grow_to(layout.links.len(), 0)
    }

    /// Notes the places on the trail of the facts that led to a contradiction.
    #[inline(always)]
    pub fn blame(&mut self, layout: &Layout, state: &State, involved: &[u16]) {
        let (weights, bump) = (&mut self.weights[..], self.bump);
        for entry in involved.iter().map(|&at| state.trail[usize::from(at)]) {
            if entry.fact.is_placement() {
                let (cell, digit) = layout.split(entry.fact.candidate());
                layout.for_each_group(cell, digit, |group, _| weights[group] += bump);
            }
            if let (Reason::Group(group), true) =
                (entry.reason, usize::from(entry.level) == state.level)
            {
                weights[group as usize] += bump;
            }
        }
        if !layout.is_large() {
            self.padding = MOST_PADDING.min(self.padding + PADDING_GROWTH);
        }
        self.bump *= RECENCY;
        if self.bump > 1e20 {
            self.bump *= 1e-20;
            weights.iter_mut().for_each(|weight| *weight = *weight * 1e-20 + 1e-10);
        }
        if state.trail.len() >= self.furthest {
            self.aim_at(layout, state);
        }
    }

    #[inline(always)]
    pub fn aim_at(&mut self, layout: &Layout, state: &State) {
        self.furthest = state.trail.len();
        for (target, &digits) in self.targets.iter_mut().zip(state.cells(layout)) {
            *target = if digits >= SETTLED { digits } else { *target };
        }
    }

    /// Weights feed on themselves, and can hold a search in a part of the grid where no proof is short.
    pub fn forget_weights(&mut self) {
        self.weights.fill(1.0);
        self.bump = 1.0;
    }

    /// Lets a search that gets less far set a new target.
    pub fn lower_sights(&mut self) {
        self.furthest -= self.furthest / 10;
    }

    /// A target can be a dead end that is nearly full, and that takes very long to refute.
    pub fn forget_target(&mut self) {
        self.targets.fill(0);
        self.furthest = 0;
    }

    /// `None` if every group is settled.
    #[inline(always)]
    pub fn pick(&self, layout: &Layout, state: &State) -> Option<usize> {
        const GROUP_BITS: u32 = (1 << 13) - 1;

        let mut best = 0;
        for ((&open, weight), group) in state.open.iter().zip(&self.weights).zip(0..) {
            let size = open.count_ones() as i32 as f32 + self.padding;
            // Positive floats order like their bits, whose low end can carry the group.
            let key = (weight / (size * size)).to_bits() & !GROUP_BITS | group;
            best = best.max(if open < SETTLED { key } else { 0 });
        }
        let group = (best != 0).then_some(best & GROUP_BITS)? as usize;
        let mut best = (0, 0);
        for position in bits(state.open[group]) {
            let (candidate, mut weight) = (layout.candidate(group, position), 0.0);
            let (cell, digit) = layout.split(candidate);
            layout.for_each_group(cell, digit, |group, _| weight += self.weights[group]);
            best = best.max((self.targets[cell] >> digit << 31 | f32::to_bits(weight), candidate));
        }
        Some(best.1)
    }
}
