//! Conflict analysis: traces a contradiction back to a short *nogood*, a set of facts that cannot
//! all be true. `search.rs` runs the analysis, and stores the result in `nogoods.rs`.
//!
//! The *trail* lists the known facts in the order in which they were found, and this file refers to
//! a fact by its index on the trail. A fact's *level* is the number of guesses that were active
//! when it was found. Its *premises* are the facts from which it was inferred.
//!
//! The analysis replaces facts of the current level by their premises, until only one fact of that
//! level remains. SAT solvers call that fact the first unique implication point.

use super::layout::Layout;
use super::nogoods::Nogoods;
use super::state::{Fact, Reason, State};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;

/// The limit on the depth of recursion when checking whether a fact follows from the other facts of
/// the nogood.
const DEEPEST_PROOF: usize = 24;

/// What the analysis knows about one fact on the trail.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// The fact is involved in the contradiction, or follows from the facts of the nogood.
    Covered,
    /// An attempt to derive the fact from the facts of the nogood has failed.
    NotImplied,
}

/// The data that is needed to look up the premises of a fact.
#[derive(Clone, Copy)]
pub(super) struct ImplicationGraph<'a> {
    pub layout: &'a Layout,
    pub state: &'a State,
    pub nogoods: &'a Nogoods,
}

impl ImplicationGraph<'_> {
    /// Calls `accept` with each premise that `reason` used to place or eliminate `candidate`.
    /// Returns true if every call returns true. Returns false for [`Reason::Assumed`], whose
    /// premises are not known.
    ///
    /// If `reason` is the reason for a contradiction, pass `usize::MAX` as the candidate.
    #[inline(always)]
    pub fn all_premises(
        self,
        candidate: usize,
        reason: Reason,
        mut accept: impl FnMut(usize) -> bool,
    ) -> bool {
        let (layout, state) = (self.layout, self.state);
        let (group, positions) = match reason {
            Reason::Assumed => return false,
            Reason::Nogood(nogood) => {
                for &fact in self.nogoods.get(nogood) {
                    if fact.candidate() != candidate && !accept(state.cause_of(fact)) {
                        return false;
                    }
                }
                return true;
            }
            Reason::Group(group) => (group as usize, !state.open[group as usize]),
            Reason::Locked(half) => {
                let crossing = &layout.crossings[half as usize / 2];
                let unit = half as usize % 2;
                let digit = layout.split(candidate).1;
                (usize::from(crossing.groups[unit]) + digit, crossing.outside[unit])
            }
        };
        // This is a plain loop because `Iterator::all` is not inlined here. It would therefore be
        // compiled without the CPU features that `dispatch!` enables for the caller.
        for position in bits(state.open_at_root[group] & positions) {
            if !accept(state.causes[layout.candidate(group, position)].into()) {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn level(self, at: usize) -> usize {
        self.state.trail[at].level.into()
    }
}

/// The working memory and the result of the analysis of one contradiction.
#[derive(Default)]
pub(super) struct Analysis {
    /// The trail indices of the facts that helped to cause the contradiction.
    pub involved: Vec<u16>,
    /// The learnt nogood. Its first fact is the one from the current level. Its second fact has the
    /// highest level among the rest.
    pub nogood: Vec<Fact>,
    /// The level of the nogood's second fact, or 0 if the nogood has only one fact.
    pub second_level: usize,
    /// One mark for each fact on the trail.
    marks: Vec<Mark>,
    /// The set of earlier levels that have an involved fact, with bit `level % 64` for each level.
    levels: u64,
}

impl Analysis {
    /// Prepares for a new contradiction. It reserves enough memory that the other methods never
    /// allocate.
    #[inline(always)]
    pub fn start(&mut self, state: &State) -> Result<(), Error> {
        self.involved.clear();
        self.nogood.clear();
        self.involved.try_reserve(state.trail.len())?;
        self.nogood.try_reserve(state.trail.len())?;
        self.marks.refill(state.trail.len(), Mark::Unseen)
    }

    /// Records that the fact at index `at` of the trail helped to cause the contradiction.
    #[inline(always)]
    pub fn involve(&mut self, at: usize) {
        if self.marks[at] == Mark::Unseen {
            self.marks[at] = Mark::Covered;
            self.involved.push(at as u16);
        }
    }

    /// Builds `self.nogood`, and returns the number of different levels in it.
    ///
    /// Before this, call [`Analysis::involve`] for each of the facts that contradict each other. At
    /// least one of those facts must be from the current level, which starts at index `level_start`
    /// of the trail.
    #[inline(always)]
    pub fn learn(&mut self, graph: ImplicationGraph, level_start: usize) -> usize {
        let trail = &graph.state.trail;
        // The number of entries of `self.involved` that the loop has looked at.
        let mut counted = 0;
        // The number of involved facts of the current level that are not yet replaced by premises.
        let mut unexplained = 0;
        let mut at = trail.len();
        loop {
            unexplained += self.involved[counted..]
                .iter()
                .filter(|&&at| usize::from(at) >= level_start)
                .count();
            counted = self.involved.len();
            at = self.marks[..at].iter().rposition(|&mark| mark == Mark::Covered).unwrap_or(0);
            unexplained -= 1;
            if unexplained == 0 {
                break;
            }
            graph.all_premises(trail[at].fact.candidate(), trail[at].reason, |premise| {
                self.involve(premise);
                true
            });
        }
        self.nogood.push(trail[at].fact);
        self.add_earlier_facts(graph, level_start)
    }

    /// Adds the involved facts of earlier levels to the nogood, and returns the number of different
    /// levels in the nogood. It omits a fact that follows from the nogood's other facts, and a fact
    /// of level 0, which is true whatever is guessed.
    #[inline(always)]
    fn add_earlier_facts(&mut self, graph: ImplicationGraph, level_start: usize) -> usize {
        let earlier =
            |&at: &u16| Some(usize::from(at)).filter(|&at| at < level_start && graph.level(at) > 0);
        let level_bit = |at: usize| 1_u64 << (graph.level(at) % 64);
        self.levels =
            self.involved.iter().filter_map(earlier).fold(0, |levels, at| levels | level_bit(at));
        let mut kept_levels = 0;
        self.second_level = 0;
        for index in 0..self.involved.len() {
            let Some(at) = earlier(&self.involved[index]) else { continue };
            if self.is_implied(&graph, at, DEEPEST_PROOF) {
                continue;
            }
            kept_levels |= level_bit(at);
            let last = self.nogood.len();
            self.nogood.push(graph.state.trail[at].fact);
            if graph.level(at) > self.second_level {
                self.second_level = graph.level(at);
                self.nogood.swap(1, last);
            }
        }
        kept_levels.count_ones() as usize + 1
    }

    /// Returns true if the fact at index `at` of the trail follows from the facts of the nogood. It
    /// follows premises at most `depth` steps further back.
    fn is_implied(&mut self, graph: &ImplicationGraph, at: usize, depth: usize) -> bool {
        let entry = graph.state.trail[at];
        graph.all_premises(entry.fact.candidate(), entry.reason, |premise| {
            let level = graph.level(premise);
            match self.marks[premise] {
                Mark::Unseen if level == 0 => true,
                Mark::Unseen if depth > 0 && self.levels & 1 << (level % 64) != 0 => {
                    let is_implied = self.is_implied(graph, premise, depth - 1);
                    self.marks[premise] = if is_implied { Mark::Covered } else { Mark::NotImplied };
                    is_implied
                }
                mark => mark == Mark::Covered,
            }
        })
    }
}
