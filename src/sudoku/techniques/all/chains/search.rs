//! Supposes one fact, and follows its implications breadth first to the simplest contradiction.
//! `proof.rs` turns the result into a step.
//!
//! A *fact* says that a candidate is true or that it is false. A *group* is a set of candidates of
//! which exactly one is true: those of one cell, or those of one digit in one unit (such as a row).
//! The search uses two rules. A true candidate makes the other candidates of its groups false. When
//! a group has only one candidate that is not false, that candidate is true.

use super::graph::{Fact, Graph, GroupKind};
use super::links::Links;
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::techniques::units::UnitKind;

/// The number of facts in a turbot fish, which is a single-digit chain through two units.
const TURBOT_LENGTH: usize = 6;

/// The score, in tenths, of a turbot fish whose units are two rows or two columns.
pub(super) const SKYSCRAPER: u8 = 40;
/// The score, in tenths, of a turbot fish whose units are a row and a column.
pub(super) const KITE: u8 = 41;
/// The score, in tenths, of a turbot fish with any other two units.
pub(super) const TURBOT_FISH: u8 = 42;

/// A proof that the fact `supposed` is wrong: it would make every candidate of the group `emptied`
/// false.
#[derive(Clone, Copy)]
pub(super) struct Refutation {
    pub supposed: Fact,
    pub emptied: u16,
    pub score: u8,
    /// The number of facts in the proof.
    length: usize,
}

impl Refutation {
    /// Returns the simpler of `self` and `earlier`: the one with the lower score, or else the
    /// shorter one. Returns `earlier` if they are equally simple.
    fn or_simpler(self, earlier: Option<Self>) -> Self {
        earlier
            .filter(|earlier| (earlier.score, earlier.length) <= (self.score, self.length))
            .unwrap_or(self)
    }
}

/// How the search deduced a fact.
#[derive(Clone, Copy)]
struct Reason {
    /// The number of facts on the path from the supposed fact to this one, including both. It is 0
    /// if this fact has not been deduced.
    depth: u16,
    /// The previous fact on that path. The supposed fact is its own cause.
    cause: Fact,
    /// If this fact says that a candidate is true: the group in which all the other candidates are
    /// false.
    last_of: u16,
    /// True if the refutation that [`Search::trace_back`] last traced uses this fact.
    is_needed: bool,
    /// True if this fact follows from an earlier supposition that led to no contradiction.
    /// Supposing this fact cannot lead to one either, so the search skips it.
    is_irrefutable: bool,
}

pub(super) struct Search<'a> {
    pub graph: &'a Graph<'a>,
    pub links: Links,
    /// For each group, the number of its candidates that are not yet false.
    left: Vec<u8>,
    /// The reason for each fact, indexed by [`Fact::index`].
    reasons: Vec<Reason>,
    /// The facts deduced so far, in order. This is also the queue of the breadth-first search. It
    /// has capacity for every fact, so pushing never allocates.
    known: Vec<Fact>,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a Graph, links: Links) -> Result<Self, Error> {
        let mut search =
            Self { graph, links, left: Vec::new(), reasons: Vec::new(), known: Vec::new() };
        let cause = Fact::new(0, true);
        let unknown =
            Reason { depth: 0, cause, last_of: 0, is_needed: false, is_irrefutable: false };
        search.left.try_extend(&graph.sizes)?;
        search.reasons.refill(graph.facts().count(), unknown)?;
        search.known.try_reserve_exact(search.reasons.len())?;
        Ok(search)
    }

    pub fn depth(&self, fact: Fact) -> usize {
        self.reasons[fact.index()].depth.into()
    }

    /// Records `fact` with its reason, unless the fact is already known.
    #[inline]
    fn learn(&mut self, fact: Fact, depth: usize, cause: Fact, last_of: u16) {
        let reason = &mut self.reasons[fact.index()];
        if reason.depth == 0 {
            reason.depth = depth as u16;
            reason.cause = cause;
            reason.last_of = last_of;
            self.known.push(fact);
        }
    }

    /// Tries to refute each fact in `starts`, and returns the fact that has the simplest
    /// refutation. If several are equally simple, returns the first of them.
    pub fn simplest(&mut self, starts: &mut dyn Iterator<Item = Fact>) -> Option<Fact> {
        let mut best = None::<Refutation>;
        for supposed in starts {
            let found = self.refute(supposed, best.map_or(usize::MAX, |best| best.length));
            best = found.map(|found| found.or_simpler(best)).or(best);
        }
        best.map(|best| best.supposed)
    }

    /// Returns the simplest refutation of `supposed`, if there is one. To save time, the search
    /// stops at the depth beyond which a refutation would have more than `longest` facts.
    pub fn refute(&mut self, supposed: Fact, longest: usize) -> Option<Refutation> {
        if self.reasons[supposed.index()].is_irrefutable {
            return None;
        }
        let graph = self.graph;
        let links = self.links;
        self.known.drain(..).for_each(|fact| self.reasons[fact.index()].depth = 0);
        self.left.copy_from_slice(&graph.sizes);
        self.learn(supposed, 1, supposed, 0);
        let mut best = None::<Refutation>;
        let mut next = 0;
        // A chain that ends in a group of two consists of two paths from the supposed fact, one to
        // each candidate of the group. Each path needs to reach only about half of the chain's
        // length.
        let deepest =
            |longest: usize| if links.ends_in_large_group { longest } else { longest / 2 + 1 };
        while let Some(&fact) = self.known.get(next)
            && self.depth(fact) <= deepest(best.map_or(longest, |best| best.length))
        {
            next += 1;
            let groups = graph.groups_of(fact.candidate());
            let depth = self.depth(fact) + 1;
            if fact.is_true() {
                for &group in groups {
                    // Skip the group that made this candidate true, because the other candidates of
                    // that group are already false.
                    if self.last_of(fact) != Some(group) {
                        let conflicting = graph
                            .false_facts(group)
                            .filter(|&false_fact| false_fact != fact.opposite());
                        conflicting.for_each(|false_fact| self.learn(false_fact, depth, fact, 0));
                    }
                }
                continue;
            }
            for &group in groups {
                let left = &mut self.left[usize::from(group)];
                let is_pair = graph.sizes[usize::from(group)] == 2;
                *left -= 1;
                if *left == 1 && (is_pair || links.passes_large_groups) {
                    let last =
                        graph.false_facts(group).find(|&false_fact| self.depth(false_fact) == 0);
                    if let Some(last) = last {
                        self.learn(last.opposite(), depth, fact, group);
                    }
                } else if *left == 0 && (is_pair || links.ends_in_large_group) {
                    let found = self.measure(supposed, group);
                    if links.passes_large_groups {
                        return Some(found);
                    }
                    best = Some(found.or_simpler(best));
                }
            }
        }
        if best.is_none() && next == self.known.len() {
            self.known.iter().for_each(|fact| self.reasons[fact.index()].is_irrefutable = true);
        }
        best
    }

    /// Returns `fact`, then its cause, then the cause of that, and so on back to the supposed fact.
    pub fn path_from(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        let cause =
            |fact: &Fact| Some(self.reasons[fact.index()].cause).filter(|cause| cause != fact);
        std::iter::successors(Some(fact), cause)
    }

    /// Returns the group in which the candidate of `fact` was the last one left. Returns `None` if
    /// `fact` is the supposed fact, or says that a candidate is false.
    pub fn last_of(&self, fact: Fact) -> Option<u16> {
        (fact.is_true() && self.depth(fact) > 1).then(|| self.reasons[fact.index()].last_of)
    }

    /// Marks the facts that were used to make every candidate of the group `emptied` false.
    /// [`Self::needed`] then returns those facts.
    pub fn trace_back(&mut self, emptied: u16) {
        let graph = self.graph;
        self.known.iter().for_each(|fact| self.reasons[fact.index()].is_needed = false);
        graph
            .false_facts(emptied)
            .for_each(|false_fact| self.reasons[false_fact.index()].is_needed = true);
        for &fact in self.known.iter().rev() {
            let Reason { cause, is_needed: true, .. } = self.reasons[fact.index()] else {
                continue;
            };
            self.reasons[cause.index()].is_needed = true;
            if let Some(group) = self.last_of(fact) {
                let conflicting =
                    graph.false_facts(group).filter(|&false_fact| false_fact != fact.opposite());
                conflicting
                    .for_each(|false_fact| self.reasons[false_fact.index()].is_needed = true);
            }
        }
    }

    /// Returns the facts that [`Self::trace_back`] marked, in the order in which they were deduced.
    pub fn needed(&self) -> impl Iterator<Item = Fact> + Clone {
        self.known.iter().copied().filter(|fact| self.reasons[fact.index()].is_needed)
    }

    /// Computes the length and the score of the refutation that has just emptied a group.
    fn measure(&mut self, supposed: Fact, emptied: u16) -> Refutation {
        let length = if self.links.passes_large_groups {
            self.trace_back(emptied);
            self.needed().count() + 1
        } else {
            self.graph.false_facts(emptied).map(|false_fact| self.depth(false_fact)).sum()
        };
        let is_turbot =
            self.links == Links::SINGLE_DIGIT && length == TURBOT_LENGTH && supposed.is_true();
        let score = if is_turbot { self.turbot_score(emptied) } else { self.links.score(length) };
        Refutation { supposed, emptied, score, length }
    }

    /// Returns the score of a turbot fish, which depends on the kinds of its two units.
    fn turbot_score(&self, emptied: u16) -> u8 {
        use UnitKind::{Column, Row};

        let kind = |group| match self.graph.kind_of(group) {
            GroupKind::Digit { unit, .. } => Some(self.graph.sheet.units.names.name(unit).0),
            GroupKind::Cell(_) => None,
        };
        let mut passed =
            self.graph.false_facts(emptied).flat_map(|false_fact| self.path_from(false_fact));
        match passed.find_map(|fact| self.last_of(fact)).and_then(kind).zip(kind(emptied)) {
            Some((Row, Row) | (Column, Column)) => SKYSCRAPER,
            Some((Row, Column) | (Column, Row)) => KITE,
            _ => TURBOT_FISH,
        }
    }
}
