//! Where the shortest chains without forks start. It follows many suppositions at once, one in each
//! bit, so that the search need follow only a few.

use super::graph::{Fact, Graph};
use crate::Error;
use crate::memory::TryGrow;

/// One bit for each of the suppositions that are followed together.
type Suppositions = u128;

struct Sieve<'a> {
    graph: &'a Graph<'a>,
    /// The candidates of the groups that have two.
    pairs: Vec<[u16; 2]>,
    /// For each candidate: under which it is false, and under which true.
    states: Vec<[Suppositions; 2]>,
    /// For each group, under which it has a true candidate.
    taken: Vec<Suppositions>,
}

impl Sieve<'_> {
    /// Supposes each of some candidates to be true, or each to be false. Returns the least depth, up
    /// to the `deepest`, at which a group has two true ones or a pair has none, and for which.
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

    /// Returns the suppositions under which a group has two true candidates.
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

    /// Returns the suppositions under which a pair has no candidate, and whether any truth is new.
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

/// The suppositions of all the shortest chains, in order.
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
        // Nothing follows from a false candidate that is in no pair.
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
