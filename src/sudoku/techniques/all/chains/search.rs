//! Follows one supposition to the simplest contradiction.

use super::graph::{Fact, Graph, GroupKind};
use super::links::Links;
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::techniques::units::UnitKind;

/// The facts of a single-digit chain through two units.
const TURBOT_LENGTH: usize = 6;

/// The scores of such a chain: through two rows or two columns, through one of each, and any other.
pub(super) const SKYSCRAPER: u8 = 40;
pub(super) const KITE: u8 = 41;
pub(super) const TURBOT_FISH: u8 = 42;

/// Supposing a fact leaves a group no candidate.
#[derive(Clone, Copy)]
pub(super) struct Refutation {
    pub supposed: Fact,
    pub emptied: u16,
    pub score: u8,
    length: usize,
}

impl Refutation {
    /// The simpler of the two, and of equals the `earlier`.
    fn or_simpler(self, earlier: Option<Self>) -> Self {
        earlier
            .filter(|earlier| (earlier.score, earlier.length) <= (self.score, self.length))
            .unwrap_or(self)
    }
}

/// Why a fact holds.
#[derive(Clone, Copy)]
struct Reason {
    /// The facts from the supposed one to this, or 0 if it is not known to hold.
    depth: u16,
    cause: Fact,
    /// For a true candidate, the group of which it is the last.
    last_of: u16,
    is_needed: bool,
    /// It follows from a fact that has no refutation, and so has none either.
    is_irrefutable: bool,
}

pub(super) struct Search<'a> {
    pub graph: &'a Graph<'a>,
    pub links: Links,
    /// For each group, the candidates that are not yet false.
    left: Vec<u8>,
    reasons: Vec<Reason>,
    /// In the order in which they were found. It has room for every fact, so it never allocates.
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

    /// The first of these suppositions that has the simplest refutation.
    pub fn simplest(&mut self, starts: &mut dyn Iterator<Item = Fact>) -> Option<Fact> {
        let mut best = None::<Refutation>;
        for supposed in starts {
            let found = self.refute(supposed, best.map_or(usize::MAX, |best| best.length));
            best = found.map(|found| found.or_simpler(best)).or(best);
        }
        best.map(|best| best.supposed)
    }

    /// The simplest refutation of a fact, among those of at most `longest` facts.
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
        // A chain without forks is met from both its ends.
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
                    // The others in the group that made it true are false already.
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

    /// The facts that lead to `fact`, from it back to the supposed one.
    pub fn path_from(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        let cause =
            |fact: &Fact| Some(self.reasons[fact.index()].cause).filter(|cause| cause != fact);
        std::iter::successors(Some(fact), cause)
    }

    /// The group whose other candidates are false, if that is why a fact holds.
    pub fn last_of(&self, fact: Fact) -> Option<u16> {
        (fact.is_true() && self.depth(fact) > 1).then(|| self.reasons[fact.index()].last_of)
    }

    /// Finds the facts that it takes to empty a group, for [`Self::needed`].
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

    /// In the order in which they were found.
    pub fn needed(&self) -> impl Iterator<Item = Fact> + Clone {
        self.known.iter().copied().filter(|fact| self.reasons[fact.index()].is_needed)
    }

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
