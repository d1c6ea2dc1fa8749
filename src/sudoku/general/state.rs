//! The state of the general engine's search: which candidates are still possible, and why the
//! others are not. This file also makes the two basic inferences, singles and locked candidates.
//!
//! A *candidate* is one digit in one cell, and a *group* is a set of candidates of which exactly
//! one is true (see `layout.rs`). A candidate is *placed* when it is known to be true, and
//! *eliminated* when it is known to be false. The *trail* lists these facts in the order in which
//! they were found.
//!
//! Most candidates are eliminated because another candidate of one of their groups is placed. Such
//! eliminations are not put on the trail: the placement is recorded as their cause instead. That
//! keeps the trail short. It also shortens the *nogoods*, the learnt sets of facts that cannot all
//! be true.

use super::layout::{Crossing, Layout};
use super::segments;
use super::singles::{AfterSingles, SETTLED, fill_singles};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;

/// The statement that a candidate is placed, or that it is eliminated. A SAT solver calls this a
/// literal. The value is twice the candidate's number, plus 1 for an elimination.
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

/// The reason why a fact is true, or why the known facts contradict each other.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u8)]
pub(super) enum Reason {
    /// The fact is a guess, or its reason was not recorded.
    #[default]
    Assumed,
    /// Every other candidate of this group is eliminated. For a contradiction, all its candidates
    /// are eliminated.
    Group(u32),
    /// One unit of a [`Crossing`] can have the digit only in the cells that it shares with the
    /// other unit. The value is twice the index of the crossing, plus 0 or 1 to say which unit that
    /// is.
    Locked(u32),
    /// The fact or the contradiction follows from a nogood. The value is the offset of the nogood
    /// in `Nogoods`.
    Nogood(u32),
}

#[derive(Clone, Copy, Default)]
pub(super) struct TrailEntry {
    pub fact: Fact,
    /// The decision level: the number of guesses that were active when the fact was found.
    pub level: u16,
    pub reason: Reason,
}

#[derive(Default)]
pub(super) struct State {
    /// For each group, a mask of the candidates that are not eliminated. The mask also has the bit
    /// [`SETTLED`] if one of the group's candidates is placed.
    pub open: Vec<u32>,
    /// A copy of `open` from when the puzzle was loaded. A candidate that is missing here is false
    /// whatever is guessed, so its elimination needs no explanation.
    pub open_at_root: Vec<u32>,
    /// For each candidate that is placed or eliminated, the index on the trail of the fact that
    /// caused this.
    pub causes: Vec<u16>,
    /// The facts in the order in which they were found. Room for one fact per candidate is
    /// reserved, so pushing a fact never allocates.
    pub trail: Vec<TrailEntry>,
    /// The current decision level: the number of active guesses.
    pub level: usize,
    /// A queue of the groups that are down to one candidate or none, for [`State::place_singles`].
    /// Only the first `forced_len` entries are valid.
    forced: Vec<u16>,
    forced_len: usize,
}

/// The parts of a [`State`] that an elimination changes. They are borrowed as separate slices so
/// that the compiler can keep the pointers in registers.
struct Eliminator<'a> {
    open: &'a mut [u32],
    causes: &'a mut [u16],
    forced: &'a mut [u16],
    forced_len: usize,
    /// The index on the trail of the fact that is being applied.
    cause: u16,
}

impl Eliminator<'_> {
    /// Removes a candidate from all its groups, and queues each group that is left with one
    /// candidate or none.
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
                self.forced[self.forced_len] = group as u16;
                self.forced_len += usize::from(left & left.wrapping_sub(1) == 0);
            },
        );
    }

    /// Marks all groups of a candidate as settled, and eliminates the other candidates of those
    /// groups.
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
    /// Loads a puzzle, given as a mask of possible digits for each cell, and fills in its singles.
    ///
    /// The whole state is set up only if the result is [`AfterSingles::Stuck`]. Otherwise no search
    /// follows, and only the groups of the cells are valid.
    #[inline(always)]
    pub fn load(&mut self, layout: &Layout, sets: &[u32]) -> Result<AfterSingles, Error> {
        self.open.grow_to(layout.groups(), 0)?;
        self.open.truncate(layout.groups());
        self.trail.clear();
        self.level = 0;
        self.forced_len = 0;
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
        // Some groups may still have only one candidate. For example, `fill_singles` does not
        // notice when two digits both have the same cell as their last place. Queue such groups, so
        // that `place_singles` finds the contradiction.
        for (group, &open) in self.open.iter().enumerate() {
            self.forced[self.forced_len] = group as u16;
            self.forced_len += usize::from(open & open.wrapping_sub(1) == 0);
        }
        Ok(progress)
    }

    /// Puts `fact` on the trail and applies it to the groups. The fact's candidate must not be
    /// placed or eliminated yet.
    #[inline(always)]
    pub fn add(&mut self, layout: &Layout, fact: Fact, reason: Reason) {
        let cause = self.trail.len() as u16;
        let (cell, digit) = layout.split(fact.candidate());
        self.trail.push(TrailEntry { fact, level: self.level as u16, reason });
        let mut eliminator = Eliminator {
            open: &mut self.open,
            causes: &mut self.causes,
            forced: &mut self.forced,
            forced_len: self.forced_len,
            cause,
        };
        if fact.is_placement() {
            eliminator.place(layout, cell, digit);
        } else {
            eliminator.eliminate(layout, cell, digit);
        }
        self.forced_len = eliminator.forced_len;
    }

    /// Does the same as [`State::add`], but is not inlined. It is used for the first fact after a
    /// guess or a contradiction, where a call costs less than another copy of that large function.
    #[inline(never)]
    pub fn add_first(&mut self, layout: &Layout, fact: Fact, reason: Reason) {
        self.add(layout, fact, reason);
    }

    /// Returns true if `fact` is known to be true.
    #[inline(always)]
    pub fn holds(&self, layout: &Layout, fact: Fact) -> bool {
        let (cell, digit) = layout.split(fact.candidate());
        // Only the lowest bit of this value is used.
        let is_elimination = u32::from(fact.0);
        let digits = self.open[layout.cell_groups + cell];
        // A placement is true if the cell has the digit and is settled (bit 31). An elimination is
        // true if the cell lacks the digit. This expression tests either case without a branch.
        (digits >> digit & (digits >> 31 | is_elimination) ^ is_elimination) & 1 != 0
    }

    /// Places the last candidate of each group that has only one left. Fails if a group has no
    /// candidate left.
    #[inline(always)]
    pub fn place_singles(&mut self, layout: &Layout) -> Result<(), Reason> {
        let mut next = 0;
        while next < self.forced_len {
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
        self.forced_len = 0;
        Ok(())
    }

    /// Applies the rule of locked candidates. If one unit can have a digit only in the cells that
    /// it shares with a second unit, the digit is eliminated from the rest of the second unit.
    #[inline(always)]
    pub fn eliminate_locked<S: Simd>(&mut self, simd: S, layout: &Layout) {
        for (index, crossing) in layout.crossings.iter().enumerate() {
            let mut confined = self.confined_in_one(simd, crossing, 0);
            if layout.side > 16 {
                confined |= self.confined_in_one(simd, crossing, 16);
            }
            for digit in bits(confined & layout.all()) {
                let places = |unit: usize| self.open[usize::from(crossing.groups[unit]) + digit];
                // `unit` is the one of the two that still has the digit outside the shared cells.
                let unit = usize::from(places(0) & crossing.outside[0] == 0);
                // If the digit is already placed in `unit`, the other unit has just lost its last
                // place for the digit. `place_singles` will report that contradiction.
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

    /// Returns a mask of the digits that exactly one of the two units of `crossing` can have only
    /// in the shared cells. It looks at the sixteen digits that start at `first_digit`.
    #[inline(always)]
    fn confined_in_one<S: Simd>(&self, simd: S, crossing: &Crossing, first_digit: usize) -> u32 {
        let Crossing { groups, outside } = *crossing;
        let first = &self.open[usize::from(groups[0]) + first_digit..][..16];
        let second = &self.open[usize::from(groups[1]) + first_digit..][..16];
        let confined = (u32x16::from_slice(simd, first) & outside[0]).simd_eq(0)
            ^ (u32x16::from_slice(simd, second) & outside[1]).simd_eq(0);
        (confined.to_bitmask() as u32) << first_digit
    }

    /// Returns to an earlier state. `open` is a saved copy of `self.open`, and `known` is the
    /// length that the trail had when the copy was made.
    #[inline(always)]
    pub fn restore(&mut self, open: &[u32], known: usize) {
        self.open.copy_from_slice(open);
        self.trail.truncate(known);
        self.forced_len = 0;
    }

    /// Returns, for each cell, the mask of its possible digits. The mask of a solved cell also has
    /// the bit [`SETTLED`].
    #[inline(always)]
    pub fn cells(&self, layout: &Layout) -> &[u32] {
        &self.open[layout.cell_groups..]
    }

    /// Returns the index of the trail entry that made `fact` true.
    #[inline(always)]
    pub fn cause_of(&self, fact: Fact) -> usize {
        self.causes[fact.candidate()].into()
    }
}
