//! Quickly finds where the shortest chains without branches start, so that the slower search in
//! `search.rs` has to try only those starts.
//!
//! A chain starts with a *supposition*: that one candidate is true, or that it is false. The sieve
//! follows 128 suppositions at once, one in each bit of an integer, until one of them leads to a
//! contradiction. A *group* is a set of candidates of which exactly one is true, such as the
//! candidates of one cell. A *pair* is a group of two.

use super::graph::{Fact, Graph};
use crate::Error;
use crate::memory::TryGrow;

/// A set of suppositions, with one bit for each of those that are being followed together.
type Suppositions = u128;

struct Sieve<'a> {
    graph: &'a Graph<'a>,
    /// The two candidates of each pair.
    pairs: Vec<[u16; 2]>,
    /// For each candidate, the suppositions that make it false (index 0) and the suppositions that
    /// make it true (index 1).
    states: Vec<[Suppositions; 2]>,
    /// For each group, the suppositions that make one of its candidates true.
    taken: Vec<Suppositions>,
}

impl Sieve<'_> {
    /// Follows one supposition for each candidate in `supposed`: that the candidate is true if
    /// `is_true`, and otherwise that it is false.
    ///
    /// Returns the smallest depth at which a contradiction appears, and the suppositions that reach
    /// one at that depth. A contradiction is a group with two true candidates, or a pair with two
    /// false ones. Returns `None` if there is no contradiction up to the depth `deepest`.
    fn follow(
        &mut self,
        supposed: &[u16],
        is_true: bool,
        deepest: usize,
    ) -> Option<(usize, Suppositions)> {
        self.states.fill([0; 2]);
        for (bit, &candidate) in supposed.iter().enumerate() {
            self.states[usize::from(candidate)][usize::from(is_true)] = 1 << bit;
        }
        for depth in 1..=deepest {
            let (refuted, has_grown) = if (depth % 2 == 1) == is_true {
                (self.eliminate_conflicts(), true)
            } else {
                self.complete_pairs()
            };
            if refuted != 0 || !has_grown {
                return (refuted != 0).then_some((depth, refuted));
            }
        }
        None
    }

    /// Makes false every candidate that shares a group with a true candidate. Returns the
    /// suppositions under which some group has two true candidates.
    fn eliminate_conflicts(&mut self) -> Suppositions {
        let graph = self.graph;
        let taken = &mut self.taken[..];
        let mut refuted = 0;
        taken.fill(0);
        for (candidate, &[_, truths]) in (0..).zip(&self.states) {
            for &group in graph.groups_of(candidate) {
                refuted |= taken[usize::from(group)] & truths;
                taken[usize::from(group)] |= truths;
            }
        }
        for (candidate, [falsehoods, truths]) in (0..).zip(&mut self.states) {
            let groups = graph.groups_of(candidate).iter();
            *falsehoods |= groups
                .fold(0, |conflicting, &group| conflicting | taken[usize::from(group)])
                & !*truths;
        }
        refuted
    }

    /// Makes one candidate of a pair true wherever the other is false. Returns the suppositions
    /// under which both candidates of some pair are false, and whether any candidate newly became
    /// true.
    fn complete_pairs(&mut self) -> (Suppositions, bool) {
        let states = &mut self.states[..];
        let mut refuted = 0;
        let mut new_truths = 0;
        for pair in &self.pairs {
            let [first, second] = pair.map(usize::from);
            refuted |= states[first][0] & states[second][0];
            for (false_one, other) in [(first, second), (second, first)] {
                new_truths |= states[false_one][0] & !states[other][1];
                states[other][1] |= states[false_one][0];
            }
        }
        (refuted, new_truths != 0)
    }
}

/// Returns the suppositions that start the shortest chains, in sorted order.
pub(super) fn starts(graph: &Graph) -> Result<Vec<Fact>, Error> {
    let mut sieve = Sieve { graph, pairs: Vec::new(), states: Vec::new(), taken: Vec::new() };
    sieve.states.refill(graph.candidate_count().into(), [0; 2])?;
    sieve.taken.refill(graph.sizes.len(), 0)?;
    sieve.pairs.try_reserve_exact(graph.sizes.len())?;
    for (group, _) in (0..).zip(&graph.sizes).filter(|&(_, &size)| size == 2) {
        sieve.pairs.try_push([0, 1].map(|at| graph.members(group)[at]))?;
    }
    let is_paired = |&candidate: &u16| {
        graph.groups_of(candidate).iter().any(|&group| graph.sizes[usize::from(group)] == 2)
    };
    let mut starts = Vec::new();
    let mut least = usize::MAX;
    for is_true in [true, false] {
        // Supposing that a candidate is false implies nothing unless the candidate is in a pair, so
        // skip the other candidates.
        let mut all = (0..graph.candidate_count()).filter(|at| is_true || is_paired(at)).peekable();
        while all.peek().is_some() {
            const AT_ONCE: usize = Suppositions::BITS as usize;
            let supposed: arrayvec::ArrayVec<u16, AT_ONCE> = all.by_ref().take(AT_ONCE).collect();
            let Some((depth, refuted)) = sieve.follow(&supposed, is_true, least) else { continue };
            if depth < least {
                starts.clear();
                least = depth;
            }
            for (_, &candidate) in
                supposed.iter().enumerate().filter(|(bit, _)| refuted >> bit & 1 == 1)
            {
                starts.try_push(Fact::new(candidate, is_true))?;
            }
        }
    }
    starts.sort_unstable();
    Ok(starts)
}
