//! Stores the nogoods that `analysis.rs` learns, and makes inferences from them.
//!
//! A *fact* says that a digit is placed in a cell, or eliminated from it. A *nogood* is a set of
//! facts that are not all true in any solution. When all its facts except one are true, the
//! remaining fact must be false.
//!
//! This is the two-watched-literals scheme of SAT solvers. Each nogood *watches* its first two
//! facts, and is examined only when one of those two becomes true.

use super::layout::Layout;
use super::state::{Fact, Reason, State};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::*;

/// The number of entries before the facts of a nogood in [`Nogoods::facts`]. The first entry is the
/// number of facts. The second is the nogood's *rank*: nogoods with a high rank are deleted first.
const HEADER: usize = 2;

/// A flag in the rank of a nogood. It is set if the nogood was added or used since the last call of
/// [`Nogoods::forget_half`].
const USED: u16 = 1 << 8;

/// The limits on the stored facts and watches, which bound the engine's memory. When either limit
/// is exceeded, about half of the nogoods are deleted.
const MOST_FACTS: usize = 1 << 20;
const MOST_WATCHES: usize = 1 << 19;

const WORST_RANK: u16 = 63;

/// An entry in the list of the nogoods that watch one fact.
#[derive(Clone, Copy, Default)]
struct NogoodWatch {
    /// The offset of the nogood in [`Nogoods::facts`].
    nogood: u32,
    /// The opposite of one of the nogood's facts. While the blocker is true, nothing can follow
    /// from the nogood, so the nogood need not be read.
    blocker: Fact,
}

/// The range of [`Nogoods::watches`] that holds the watches of one fact.
#[derive(Clone, Copy, Default)]
struct WatchList {
    start: u32,
    len: u16,
    capacity: u16,
}

#[derive(Default)]
pub(super) struct Nogoods {
    /// All nogoods, one after another. Each consists of a [`HEADER`] and then its facts.
    facts: Vec<Fact>,
    /// The number of stored nogoods.
    pub count: usize,
    /// A copy of [`Layout::shift`].
    shift: u32,
    /// The watch list of each fact, indexed by [`Fact::index`]. This is empty until the first
    /// nogood is added.
    lists: Vec<WatchList>,
    /// The storage for all watch lists.
    watches: Vec<NogoodWatch>,
    /// An index into [`State::trail`]. The watches of all placements before this index have been
    /// visited.
    visited: usize,
    /// For each cell, the digits of `watched` whose watches have not been visited yet. Most
    /// eliminations are not recorded on the trail, so new ones are found by comparing these masks
    /// with the digits that the cells still have.
    pending: Vec<u32>,
    /// For each cell, a mask of the digits whose elimination has a watch list.
    watched: Vec<u32>,
}

/// The reason why inference ended early.
pub(super) enum Stop {
    Contradiction(Reason),
    NoMemory,
}

impl Nogoods {
    pub fn clear(&mut self) {
        self.facts.clear();
        self.lists.clear();
        self.watches.clear();
        self.count = 0;
        self.visited = 0;
    }

    pub fn is_full(&self) -> bool {
        self.facts.len() > MOST_FACTS || self.watches.len() > MOST_WATCHES
    }

    /// Returns the facts of the nogood at this offset.
    #[inline(always)]
    pub fn get(&self, nogood: u32) -> &[Fact] {
        let start = nogood as usize;
        &self.facts[start + HEADER..][..self.facts[start].index()]
    }

    /// If `reason` is a nogood, marks the nogood as used, which makes it less likely to be deleted.
    /// Call this for each reason that helped to explain a contradiction.
    #[inline(always)]
    pub fn promote(&mut self, reason: Reason) {
        if let Reason::Nogood(nogood) = reason {
            self.facts[nogood as usize + 1].0 |= USED;
        }
    }

    /// Stores a nogood, and returns its offset. A nogood with a lower `rank` is kept for longer.
    pub fn add(&mut self, layout: &Layout, facts: &[Fact], rank: usize) -> Result<u32, Error> {
        let start = self.facts.len();
        if self.lists.is_empty() {
            self.shift = layout.shift;
            self.lists.grow_to(2 * layout.candidates(), WatchList::default())?;
            self.watched.refill(layout.padded_cells(), 0)?;
            self.pending.refill(layout.padded_cells(), 0)?;
        }
        let header = [Fact(facts.len() as u16), Fact((rank as u16).min(WORST_RANK) | USED)];
        self.facts.try_extend(&header)?;
        self.facts.try_extend(facts)?;
        self.watch_first_two(start).map(|()| start as u32)
    }

    /// Counts the nogood at the offset `start`, and adds it to the watch lists of its first two
    /// facts. A nogood with only one fact gets no watches.
    fn watch_first_two(&mut self, start: usize) -> Result<(), Error> {
        self.count += 1;
        let &[first, second, ..] = self.get(start as u32) else { return Ok(()) };
        self.watch(first, NogoodWatch { nogood: start as u32, blocker: second.opposite() })?;
        self.watch(second, NogoodWatch { nogood: start as u32, blocker: first.opposite() })
    }

    #[inline(always)]
    fn watch(&mut self, fact: Fact, watch: NogoodWatch) -> Result<(), Error> {
        if self.lists[fact.index()].len == self.lists[fact.index()].capacity {
            self.grow_watch_list(fact)?;
        }
        let list = &mut self.lists[fact.index()];
        self.watches[list.start as usize + usize::from(list.len)] = watch;
        list.len += 1;
        Ok(())
    }

    /// Moves the watch list of `fact` to the end of `self.watches`, with twice the capacity. The
    /// first watch of a fact always comes through here, so this also records an elimination in
    /// `self.watched`.
    #[inline(never)]
    fn grow_watch_list(&mut self, fact: Fact) -> Result<(), Error> {
        let list = &mut self.lists[fact.index()];
        let end = self.watches.len();
        let start = list.start as usize;
        let capacity = list.capacity.saturating_mul(2).max(4);
        self.watches.try_reserve(capacity.into())?;
        self.watches.resize(end + usize::from(capacity), NogoodWatch::default());
        self.watches.copy_within(start..start + usize::from(list.len), end);
        list.start = end as u32;
        list.capacity = capacity;
        let (cell, digit) = (fact.candidate() >> self.shift, fact.candidate() % (1 << self.shift));
        let bit = u32::from(!fact.is_placement()) << digit;
        self.pending[cell] |= bit & !self.watched[cell];
        self.watched[cell] |= bit;
        Ok(())
    }

    /// Marks the watches of all facts that are true in `state` as visited. Call this after undoing
    /// guesses, because the restored state has already had all its watches visited.
    #[inline(always)]
    pub fn resume_at(&mut self, layout: &Layout, state: &State) {
        self.visited = state.trail.len();
        for ((pending, watched), digits) in
            self.pending.iter_mut().zip(&self.watched).zip(state.cells(layout))
        {
            *pending = watched & digits;
        }
    }

    /// Adds to `state` the facts that follow from the nogoods. It first visits the watches of new
    /// placements. Only if those give no new fact does it visit the watches of new eliminations.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        state: &mut State,
    ) -> Result<(), Stop> {
        let known = state.trail.len();
        if self.lists.is_empty() {
            return Ok(());
        }
        while self.visited < known {
            let fact = state.trail[self.visited].fact;
            self.visited += 1;
            if fact.is_placement() {
                self.visit_watches(layout, state, fact)?;
            }
        }
        if state.trail.len() > known {
            return Ok(());
        }
        for start in (0..self.pending.len()).step_by(16) {
            let now = u32x16::from_slice(simd, &state.cells(layout)[start..][..16]);
            let pending = u32x16::from_slice(simd, &self.pending[start..][..16]);
            let changed_lanes = !(pending & !now).simd_eq(0).to_bitmask() as u16;
            for cell in bits(changed_lanes).map(|lane| start + lane) {
                let gone = self.pending[cell] & !state.cells(layout)[cell];
                self.pending[cell] ^= gone;
                for digit in bits(gone) {
                    self.visit_watches(
                        layout,
                        state,
                        Fact::eliminated(cell << layout.shift | digit),
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Examines each nogood that watches `fact`, which has just become true.
    ///
    /// If a nogood has an unwatched fact that is not yet true, that fact normally takes over the
    /// watch. If it has none, the nogood's other watched fact must be false. This adds that
    /// conclusion to `state`, or reports a contradiction if the other fact is already true.
    #[inline(always)]
    fn visit_watches(
        &mut self,
        layout: &Layout,
        state: &mut State,
        fact: Fact,
    ) -> Result<(), Stop> {
        let list = self.lists[fact.index()];
        let mut at = list.start as usize;
        let mut end = at + usize::from(list.len);
        let mut result = Ok(());
        while at < end {
            let NogoodWatch { nogood, blocker } = self.watches[at];
            if state.holds(layout, blocker) {
                at += 1;
                continue;
            }
            let len = self.facts[nogood as usize].index();
            let facts = &mut self.facts[nogood as usize + HEADER..][..len];
            // `fact` is one of the first two facts, so the XOR gives the other of the two.
            let other = Fact(facts[0].0 ^ facts[1].0 ^ fact.0);
            let watch = NogoodWatch { nogood, blocker: other.opposite() };
            if state.holds(layout, watch.blocker) {
                self.watches[at] = watch;
                at += 1;
            } else if let Some(found) =
                facts[2..].iter().position(|&next| !state.holds(layout, next))
            {
                let next = facts[found + 2];
                if state.holds(layout, next.opposite()) {
                    self.watches[at].blocker = next.opposite();
                    at += 1;
                    continue;
                }
                (facts[0], facts[1], facts[found + 2]) = (other, next, fact);
                end -= 1;
                self.watches[at] = self.watches[end];
                self.watch(next, watch).map_err(|_| Stop::NoMemory)?;
            } else if state.holds(layout, other) {
                result = Err(Stop::Contradiction(Reason::Nogood(nogood)));
                break;
            } else {
                state.add(layout, other.opposite(), Reason::Nogood(nogood));
                at += 1;
            }
        }
        self.lists[fact.index()].len = (end - list.start as usize) as u16;
        result
    }

    /// Deletes nogoods until at most half of their storage is in use. Those with the highest ranks
    /// go first, but the rank of a recently used nogood counts only half.
    ///
    /// The remaining nogoods get new offsets, so no fact on the trail may have a nogood as its
    /// reason.
    pub fn forget_half(&mut self) -> Result<(), Error> {
        let key = |rank: u16| usize::from(if rank & USED != 0 { (rank ^ USED) / 2 } else { rank });
        // For each rank, the number of entries of `self.facts` that its nogoods take up.
        let mut sizes = [0; WORST_RANK as usize + 1];
        let mut start = 0;
        while let [len, rank, ..] = self.facts[start..] {
            sizes[key(rank.0)] += HEADER + len.index();
            start += HEADER + len.index();
        }
        // Change each size into the number of entries to delete from that rank. Within a rank, the
        // oldest nogoods are deleted first.
        let mut room = self.facts.len() / 2;
        for size in &mut sizes {
            let kept = room.min(*size);
            *size -= kept;
            room -= kept;
        }
        self.lists.fill(WatchList::default());
        self.watches.clear();
        self.watched.fill(0);
        self.count = 0;
        let (mut start, mut end) = (0, 0);
        while let [len, rank, ..] = self.facts[start..] {
            let size = HEADER + len.index();
            let surplus = &mut sizes[key(rank.0)];
            if *surplus == 0 {
                self.facts.copy_within(start..start + size, end);
                self.facts[end + 1].0 &= !USED;
                self.watch_first_two(end)?;
                end += size;
            }
            *surplus = surplus.saturating_sub(size);
            start += size;
        }
        self.facts.truncate(end);
        Ok(())
    }
}
