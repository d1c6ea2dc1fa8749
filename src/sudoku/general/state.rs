//! What is known of the candidates, why it is known, and the rules that add to it.
//!
//! Most candidates fall to a rival that is placed. Those are not on the trail: the rival stands for
//! them, which keeps the trail short, and the nogoods too.

use super::layout::{Crossing, Layout};
use super::segments;
use super::singles::{AfterSingles, SETTLED, fill_singles};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;

/// That a candidate is placed, or that it is eliminated.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Fact(pub u16);

impl Fact {
    #[inline(always)]
    pub fn placed(candidate: usize) -> Self {
        Self(2 * candidate as u16)
    }

    #[inline(always)]
    pub fn eliminated(candidate: usize) -> Self {
        Self(2 * candidate as u16 + 1)
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline(always)]
    pub fn is_placement(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Why a fact holds, or why the facts contradict each other.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u8)]
pub(super) enum Reason {
    /// A guess, or a fact whose reason is not kept.
    #[default]
    Assumed,
    /// This group has no other candidate.
    Group(u32),
    /// One unit of a crossing has a digit only in the shared cells: `2 * crossing + unit`.
    Locked(u32),
    /// The nogood that starts here.
    Nogood(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct TrailEntry {
    pub fact: Fact,
    /// The number of guesses that were in force.
    pub level: u16,
    pub reason: Reason,
}

#[derive(Default)]
pub(super) struct State {
    /// For each group, the positions of the candidates that are not eliminated.
    pub open: Vec<u32>,
    /// The same before any guess. What is missing here needs no explanation.
    pub open_at_root: Vec<u32>,
    /// For a candidate that is placed or eliminated, the place on the trail of the fact that did it.
    pub causes: Vec<u16>,
    /// The facts in the order in which they were found. It has room for every candidate.
    pub trail: Vec<TrailEntry>,
    /// The number of guesses in force.
    pub level: usize,
    /// Groups with one candidate left, or none. The first `waiting` are valid.
    forced: Vec<u16>,
    waiting: usize,
}

/// The parts of a [`State`] that eliminations write, borrowed so that they stay in registers.
struct Eraser<'a> {
    open: &'a mut [u32],
    causes: &'a mut [u16],
    forced: &'a mut [u16],
    waiting: usize,
    cause: u16,
}

impl Eraser<'_> {
    #[inline(always)]
    fn eliminate(&mut self, layout: &Layout, cell: usize, digit: usize) {
        self.causes[cell << layout.shift | digit] = self.cause;
        layout.for_each_group(
            cell,
            digit,
            #[inline(always)]
            |group, bit| {
                let left = self.open[group] & !bit;
                self.open[group] = left;
                self.forced[self.waiting] = group as u16;
                self.waiting += usize::from(left & left.wrapping_sub(1) == 0);
            },
        );
    }

    #[inline(always)]
    fn place(&mut self, layout: &Layout, cell: usize, digit: usize) {
        self.causes[cell << layout.shift | digit] = self.cause;
        layout.for_each_group(cell, digit, |group, _| self.open[group] |= SETTLED);
        for other in bits(self.open[layout.cell_groups + cell] & !(SETTLED | 1 << digit)) {
            self.eliminate(layout, cell, other);
        }
        layout.for_each_link(
            cell,
            #[inline(always)]
            |link| {
                let groups = usize::from(link.groups);
                for position in bits(self.open[groups + digit] & !(SETTLED | 1 << link.position)) {
                    self.eliminate(layout, layout.members[groups + position].into(), digit);
                }
            },
        );
    }
}

impl State {
    /// Starts from the digits that each cell may take. Unless singles get stuck, it sets only the cells.
    #[inline(always)]
    pub fn load(&mut self, layout: &Layout, sets: &[u32]) -> Result<AfterSingles, Error> {
        self.open.grow_to(layout.groups(), 0)?;
        self.open.truncate(layout.groups());
        self.trail.clear();
        (self.level, self.waiting) = (0, 0);
        let (places, cells) = self.open.split_at_mut(layout.cell_groups);
        let (cells, padding) = cells.split_at_mut(sets.len());
        cells.copy_from_slice(sets);
        padding.fill(SETTLED | 1);
        if layout.has_4x4_boxes && !segments::narrow(cells) {
            return Ok(AfterSingles::Impossible);
        }
        let progress = fill_singles(layout, cells);
        if progress != AfterSingles::Stuck {
            return Ok(progress);
        }
        places.fill(SETTLED | 1);
        for unit in places.chunks_mut(1 << layout.shift) {
            unit[..layout.side].fill(0);
        }
        for (cell, &digits) in cells.iter().enumerate() {
            for digit in bits(digits & !SETTLED) {
                layout.for_each_link(cell, |link| {
                    places[usize::from(link.groups) + digit] |=
                        1 << link.position | digits & SETTLED;
                });
            }
        }
        self.causes.grow_to(layout.candidates(), 0)?;
        self.forced.grow_to(2 * layout.groups() + 1, 0)?;
        self.trail.try_reserve(layout.candidates())?;
        self.open_at_root.clear();
        self.open_at_root.try_extend(&self.open)?;
        // Two digits that have only the same cell left are a contradiction that is still to be found.
        for (group, &open) in self.open.iter().enumerate() {
            self.forced[self.waiting] = group as u16;
            self.waiting += usize::from(open & open.wrapping_sub(1) == 0);
        }
        Ok(progress)
    }

    /// The candidate must be neither placed nor eliminated yet.
    #[inline(always)]
    pub fn add(&mut self, layout: &Layout, fact: Fact, reason: Reason) {
        let (cause, (cell, digit)) = (self.trail.len() as u16, layout.split(fact.candidate()));
        self.trail.push(TrailEntry { fact, level: self.level as u16, reason });
        let (open, causes, forced) = (&mut self.open, &mut self.causes, &mut self.forced);
        let mut eraser = Eraser { open, causes, forced, waiting: self.waiting, cause };
        if fact.is_placement() {
            eraser.place(layout, cell, digit);
        } else {
            eraser.eliminate(layout, cell, digit);
        }
        self.waiting = eraser.waiting;
    }

    /// The same for the first fact of a level, where a call costs less than a copy of all that code.
    #[inline(never)]
    pub fn add_first(&mut self, layout: &Layout, fact: Fact, reason: Reason) {
        self.add(layout, fact, reason);
    }

    #[inline(always)]
    pub fn holds(&self, layout: &Layout, fact: Fact) -> bool {
        let ((cell, digit), is_elimination) = (layout.split(fact.candidate()), u32::from(fact.0));
        let digits = self.open[layout.cell_groups + cell];
        (digits >> digit & (digits >> 31 | is_elimination) ^ is_elimination) & 1 != 0
    }

    /// Places the last candidate of each group that has only one. Fails at a group with none.
    #[inline(always)]
    pub fn place_singles(&mut self, layout: &Layout) -> Result<(), Reason> {
        let mut next = 0;
        while next < self.waiting {
            let group = usize::from(self.forced[next]);
            next += 1;
            match self.open[group] {
                0 => return Err(Reason::Group(group as u32)),
                SETTLED.. => {}
                open => {
                    let candidate = layout.candidate(group, open.trailing_zeros() as usize);
                    self.add(layout, Fact::placed(candidate), Reason::Group(group as u32));
                }
            }
        }
        self.waiting = 0;
        Ok(())
    }

    /// A digit that one unit has only in the cells it shares with another is nowhere else in that one.
    #[inline(always)]
    pub fn eliminate_locked<S: Simd>(&mut self, simd: S, layout: &Layout) {
        for (index, crossing) in layout.crossings.iter().enumerate() {
            let mut lopsided = self.confined_in_one(simd, crossing, 0);
            if layout.side > 16 {
                lopsided |= self.confined_in_one(simd, crossing, 16);
            }
            for digit in bits(lopsided & layout.all()) {
                let places = |unit: usize| self.open[usize::from(crossing.groups[unit]) + digit];
                let unit = usize::from(places(0) & crossing.outside[0] == 0);
                // The other unit has just lost its last place, which the singles will notice.
                if places(unit) >= SETTLED {
                    continue;
                }
                let reason = Reason::Locked((2 * index + 1 - unit) as u32);
                for position in bits(places(unit) & crossing.outside[unit]) {
                    let cell = layout.members[usize::from(crossing.groups[unit]) + position];
                    let candidate = usize::from(cell) << layout.shift | digit;
                    self.add(layout, Fact::eliminated(candidate), reason);
                }
            }
        }
    }

    /// Of sixteen digits, those that just one of the units has only in the shared cells.
    #[inline(always)]
    fn confined_in_one<S: Simd>(&self, simd: S, crossing: &Crossing, first_digit: usize) -> u32 {
        let Crossing { groups, outside } = *crossing;
        let first = &self.open[usize::from(groups[0]) + first_digit..][..16];
        let second = &self.open[usize::from(groups[1]) + first_digit..][..16];
        let lopsided = (u32x16::from_slice(simd, first) & outside[0]).simd_eq(0)
            ^ (u32x16::from_slice(simd, second) & outside[1]).simd_eq(0);
        (lopsided.to_bitmask() as u32) << first_digit
    }

    /// Goes back to when the groups were `open` and the trail had `known` facts.
    #[inline(always)]
    pub fn restore(&mut self, open: &[u32], known: usize) {
        self.open.copy_from_slice(open);
        self.trail.truncate(known);
        self.waiting = 0;
    }

    /// The digits that each cell may still take, and [`SETTLED`].
    #[inline(always)]
    pub fn cells(&self, layout: &Layout) -> &[u32] {
        &self.open[layout.cell_groups..]
    }

    /// The fact on the trail that made `fact` hold.
    #[inline(always)]
    pub fn cause_of(&self, fact: Fact) -> usize {
        self.causes[fact.candidate()].into()
    }
}
