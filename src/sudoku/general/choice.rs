//! Chooses the next guess for the search in `search.rs`.
//!
//! A *candidate* is one digit in one cell, and a *group* is a set of candidates of which exactly
//! one is true (see `layout.rs`). Each group has a *weight*, which grows when the group is involved
//! in a contradiction. The search guesses in a group that has few candidates and a high weight.
//!
//! Within that group, it prefers a candidate that agrees with the *target*: the digits that the
//! cells had when the search was closest to a solution. SAT solvers call these the target phases.

use super::layout::Layout;
use super::singles::SETTLED;
use super::state::{Reason, State};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;

/// Each contradiction adds this many times as much weight as the previous one, so that old
/// contradictions matter less and less.
const BUMP_GROWTH: f32 = 1.04;

/// The amount by which each contradiction raises [`Choice::padding`], up to `MOST_PADDING`.
///
/// The padding makes the size of a group matter less as the weights become more informative. With
/// irregular regions, the cause of the contradictions can be in large groups, which a choice by
/// size alone would never pick.
const PADDING_GROWTH: f32 = 0.05;
const MOST_PADDING: f32 = 100.0;

/// The weights and the target, from which guesses are chosen.
#[derive(Default)]
pub(super) struct Choice {
    /// The weight of each group.
    weights: Vec<f32>,
    /// The weight that the next contradiction adds to each group that is involved in it.
    bump: f32,
    /// A number that is added to the size of every group before groups are compared.
    padding: f32,
    /// For each cell, a mask with the cell's digit in the target, or 0 if the cell has no target
    /// digit.
    targets: Vec<u32>,
    /// The number of facts that the search must know before its state replaces the target. It
    /// starts from the number that was known when the target was saved.
    furthest: usize,
}

impl Choice {
    /// Prepares for a new puzzle. `targets` is either empty, or has a mask with the digit to try
    /// first for each cell.
    pub fn reset(&mut self, layout: &Layout, targets: &[u32]) -> Result<(), Error> {
        self.bump = 1.0;
        self.furthest = if targets.is_empty() { 0 } else { usize::MAX };
        self.padding = 0.0;
        self.weights.refill(layout.groups(), 1.0)?;
        self.targets.clear();
        self.targets.try_extend(targets)?;
        self.targets.grow_to(layout.links.len(), 0)
    }

    /// Raises the weights of the groups that were involved in a contradiction, and saves a new
    /// target if the search got far enough. `involved` lists the facts that led to the
    /// contradiction, as indices into `state.trail`.
    #[inline(always)]
    pub fn record_contradiction(&mut self, layout: &Layout, state: &State, involved: &[u16]) {
        let weights = &mut self.weights[..];
        let bump = self.bump;
        for entry in involved.iter().map(|&at| state.trail[usize::from(at)]) {
            if entry.fact.is_placement() {
                let (cell, digit) = layout.split(entry.fact.candidate());
                layout.for_each_group(cell, digit, |group, _| weights[group] += bump);
            }
            if let Reason::Group(group) = entry.reason
                && usize::from(entry.level) == state.level
            {
                weights[group as usize] += bump;
            }
        }
        if !layout.is_large() {
            self.padding = MOST_PADDING.min(self.padding + PADDING_GROWTH);
        }
        self.bump *= BUMP_GROWTH;
        // Scale everything down before the floats overflow.
        if self.bump > 1e20 {
            self.bump *= 1e-20;
            weights.iter_mut().for_each(|weight| *weight = *weight * 1e-20 + 1e-10);
        }
        if state.trail.len() >= self.furthest {
            self.save_target(layout, state);
        }
    }

    /// Makes the digits of the currently solved cells the target. Unsolved cells keep their earlier
    /// target digits.
    #[inline(always)]
    pub fn save_target(&mut self, layout: &Layout, state: &State) {
        self.furthest = state.trail.len();
        for (target, &digits) in self.targets.iter_mut().zip(state.cells(layout)) {
            *target = if digits >= SETTLED { digits } else { *target };
        }
    }

    /// Resets all weights. A heavy group attracts guesses, and those make it heavier still. Without
    /// a reset, that can trap the search in a part of the grid where no short proof exists.
    pub fn forget_weights(&mut self) {
        self.weights.fill(1.0);
        self.bump = 1.0;
    }

    /// Lowers `furthest` by a tenth, so that a search that gets a little less far can save a new
    /// target.
    pub fn relax_target(&mut self) {
        self.furthest -= self.furthest / 10;
    }

    /// Clears the target. A target can be a nearly full grid that leads to no solution, and proving
    /// that can take very long.
    pub fn forget_target(&mut self) {
        self.targets.fill(0);
        self.furthest = 0;
    }

    /// Returns the candidate to guess next, or `None` if the grid is full.
    #[inline(always)]
    pub fn pick(&self, layout: &Layout, state: &State) -> Option<usize> {
        const GROUP_MASK: u32 = (1 << 13) - 1;

        let mut best = 0;
        for ((&open, weight), group) in state.open.iter().zip(&self.weights).zip(0..) {
            let size = open.count_ones() as i32 as f32 + self.padding;
            // Positive floats compare in the same order as their bit patterns. The lowest bits are
            // replaced by the group's number, so that the maximum key also identifies its group.
            let key = (weight / (size * size)).to_bits() & !GROUP_MASK | group;
            best = best.max(if open < SETTLED { key } else { 0 });
        }
        let group = (best != 0).then_some(best & GROUP_MASK)? as usize;
        // Within the group, prefer a candidate that is in the target, and then the candidate whose
        // groups have the highest total weight.
        let mut best = (0, 0);
        for position in bits(state.open[group]) {
            let candidate = layout.candidate(group, position);
            let mut weight = 0.0;
            let (cell, digit) = layout.split(candidate);
            layout.for_each_group(cell, digit, |group, _| weight += self.weights[group]);
            best = best.max((self.targets[cell] >> digit << 31 | f32::to_bits(weight), candidate));
        }
        Some(best.1)
    }
}
