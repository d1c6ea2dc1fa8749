//! Where the shortest chains without forks start. It follows many suppositions at once, one in each
//! bit, so that [`chains`](super::chains) need follow only a few.

use super::places::{Places, each, units_of};
use crate::simd::bits;
use arrayvec::ArrayVec;

const CANDIDATES: usize = 81 * 9;
const GROUPS: usize = 27 * 9 + 81;

/// By cell: the digits that are to be supposed false, and those to be supposed true.
pub(super) type Starts = [[u16; 2]; 81];

pub(super) const ANYWHERE: Starts = [[u16::MAX; 2]; 81];

/// One bit for each of the suppositions that are followed together.
type Suppositions = u128;

struct Candidate {
    /// `9 * cell + digit`.
    number: u16,
    /// Its digit in its row, column and box, and its cell, numbered together.
    groups: [u16; 4],
}

struct Graph {
    candidates: ArrayVec<Candidate, CANDIDATES>,
    /// The candidates of the groups that have two.
    pairs: ArrayVec<[u16; 2], GROUPS>,
    /// How many of a candidate's groups a chain may use.
    groups_each: usize,
}

impl Graph {
    fn new(at: &Places, changes_digit: bool) -> Self {
        let groups_each = 3 + usize::from(changes_digit);
        let mut graph = Self { candidates: ArrayVec::new(), pairs: ArrayVec::new(), groups_each };
        let (mut sizes, mut members) = ([0_u8; GROUPS], [[0; 2]; GROUPS]);
        for cell in 0..81 {
            for digit in bits(at.marks(cell)) {
                let [row, column, square] = units_of(cell).map(|unit| 9 * unit + digit);
                let groups = [row, column, square, 27 * 9 + cell];
                for &group in &groups[..groups_each] {
                    members[group][usize::from(sizes[group] % 2)] = graph.candidates.len() as u16;
                    sizes[group] += 1;
                }
                let (number, groups) =
                    ((9 * cell + digit) as u16, groups.map(|group| group as u16));
                graph.candidates.push(Candidate { number, groups });
            }
        }
        graph
            .pairs
            .extend((0..GROUPS).filter(|&group| sizes[group] == 2).map(|group| members[group]));
        graph
    }

    /// Supposes each of some candidates to be true, or each to be false. Returns the least depth, up
    /// to the `deepest`, at which a group has two true ones or a pair has none, and for which.
    fn follow(
        &self,
        supposed: &[u16],
        is_true: bool,
        deepest: usize,
    ) -> Option<(usize, Suppositions)> {
        // For each candidate: under which it is false, and under which true.
        let mut states = ArrayVec::<[Suppositions; 2], CANDIDATES>::new();
        states.extend(self.candidates.iter().map(|_| [0; 2]));
        for (bit, &candidate) in supposed.iter().enumerate() {
            states[usize::from(candidate)][usize::from(is_true)] = 1 << bit;
        }
        for depth in 1..=deepest {
            let (mut refuted, mut has_grown) = (0, true);
            if (depth % 2 == 1) == is_true {
                let mut taken: [Suppositions; GROUPS] = [0; GROUPS];
                for (candidate, &[_, truths]) in self.candidates.iter().zip(&states) {
                    for &group in &candidate.groups[..self.groups_each] {
                        refuted |= taken[usize::from(group)] & truths;
                        taken[usize::from(group)] |= truths;
                    }
                }
                for (candidate, [denials, truths]) in self.candidates.iter().zip(&mut states) {
                    let rivals = candidate
                        .groups
                        .iter()
                        .fold(0, |rivals, &group| rivals | taken[usize::from(group)]);
                    *denials |= rivals & !*truths;
                }
            } else {
                let mut news = 0;
                for pair in &self.pairs {
                    let [first, second] = pair.map(usize::from);
                    refuted |= states[first][0] & states[second][0];
                    for (denied, other) in [(first, second), (second, first)] {
                        news |= states[denied][0] & !states[other][1];
                        states[other][1] |= states[denied][0];
                    }
                }
                has_grown = news != 0;
            }
            if refuted != 0 || !has_grown {
                return (refuted != 0).then_some((depth, refuted));
            }
        }
        None
    }
}

/// The starts of all the shortest chains, if there is one.
pub(super) fn starts(at: &Places, changes_digit: bool) -> Option<Starts> {
    let graph = Graph::new(at, changes_digit);
    let mut is_paired = [false; CANDIDATES];
    graph.pairs.iter().flatten().for_each(|&candidate| is_paired[usize::from(candidate)] = true);
    let (mut starts, mut least) = (None, usize::MAX);
    for is_true in [true, false] {
        // Nothing follows from a false candidate that is in no pair.
        let all =
            (0..graph.candidates.len() as u16).filter(|&at| is_true || is_paired[usize::from(at)]);
        for supposed in
            all.collect::<ArrayVec<u16, CANDIDATES>>().chunks(Suppositions::BITS as usize)
        {
            let Some((depth, refuted)) = graph.follow(supposed, is_true, least) else { continue };
            if depth < least {
                (starts, least) = (None, depth);
            }
            for bit in each(refuted) {
                let number = usize::from(graph.candidates[usize::from(supposed[bit])].number);
                starts.get_or_insert([[0; 2]; 81])[number / 9][usize::from(is_true)] |=
                    1 << (number % 9);
            }
        }
    }
    starts
}
