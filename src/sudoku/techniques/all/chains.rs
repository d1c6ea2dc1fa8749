//! One search for every chain: suppose a candidate true or false, follow what that implies, breadth
//! first, and stop where a cell has no digit left, or a digit no place in a unit.
//!
//! The kinds of chain differ only in the [`Links`] that they may follow. [`proof`](super::proof)
//! turns the result round into the form that players know.

use super::places::{CellSet, PEERS, Places, UNITS, each, units_of};
use super::{Score, Step, Technique, sieve};
use crate::simd::bits;
use arrayvec::ArrayVec;

const FACTS: usize = 2 * 81 * 9;
const GROUPS: usize = 81 + 27 * 9;

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Fact(u16);

impl Fact {
    fn new(cell: usize, digit: usize, is_true: bool) -> Self {
        Self((2 * (9 * cell + digit) + usize::from(is_true)) as u16)
    }

    pub fn cell(self) -> usize {
        self.index() / 18
    }

    pub fn digit(self) -> usize {
        self.index() / 2 % 9
    }

    pub fn is_true(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

/// Candidates of which exactly one is true: those of a cell, or from 81 on, of a digit in a unit.
#[derive(Clone, Copy)]
pub(super) struct Group(u16);

impl Group {
    fn of_unit(unit: usize, digit: usize) -> Self {
        Self((81 + 9 * unit + digit) as u16)
    }

    /// Its unit and digit, or else its cell.
    pub fn place(self) -> Result<(usize, usize), usize> {
        let index = usize::from(self.0);
        index.checked_sub(81).map(|at| (at / 9, at % 9)).ok_or(index)
    }

    /// For each member, the fact that it is false.
    pub fn denials(self, at: &Places) -> impl Iterator<Item = Fact> + use<> {
        let (cells, digits) = match self.place() {
            Ok((unit, digit)) => (UNITS[unit] & at.of_digit[digit], 1 << digit),
            Err(cell) => (1 << cell, at.marks(cell)),
        };
        each(cells)
            .flat_map(move |cell| bits(digits).map(move |digit| Fact::new(cell, digit, false)))
    }
}

/// What a chain may use.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Links {
    /// It may go from one digit to another within a cell.
    changes_digit: bool,
    /// It may end in a group of three or more candidates.
    pub ends_wide: bool,
    /// It may pass through such a group too, once all but one are false.
    pub branches: bool,
    /// In tenths, before its length counts.
    score: u8,
}

impl Links {
    pub const SINGLE_DIGIT: Self =
        Self { changes_digit: false, ends_wide: false, branches: false, score: 66 };
    pub const ALTERNATING: Self = Self { changes_digit: true, score: 70, ..Self::SINGLE_DIGIT };
    pub const NISHIO: Self = Self { changes_digit: false, score: 75, ..Self::NET };
    pub const FORCING: Self = Self { branches: false, score: 80, ..Self::NET };
    pub const NET: Self = Self { changes_digit: true, ends_wide: true, branches: true, score: 85 };
}

/// A chain gains a tenth for each of these that its facts outnumber.
const LENGTHS: [usize; 9] = [6, 8, 10, 14, 18, 26, 34, 50, 66];

/// The facts of a single-digit chain through two units.
const TURBOT_LENGTH: usize = 6;

/// Supposing a fact leaves a group no candidate.
#[derive(Clone, Copy)]
pub(super) struct Refutation {
    pub links: Links,
    pub supposed: Fact,
    pub emptied: Group,
    score: u8,
    length: usize,
}

/// Why a fact holds.
#[derive(Clone, Copy)]
struct Reason {
    /// The facts from the supposed one to this, or 0 if it is not known to hold.
    depth: u16,
    cause: Fact,
    /// For a true candidate, the group of which it is the last.
    last_of: Group,
}

pub(super) struct Search<'a> {
    at: &'a Places<'a>,
    links: Links,
    sizes: [u8; GROUPS],
    reasons: [Reason; FACTS],
    /// In the order in which they were found.
    known: ArrayVec<Fact, FACTS>,
    /// The facts that follow from one that has no refutation, and so have none either.
    is_irrefutable: [bool; FACTS],
}

impl<'a> Search<'a> {
    pub fn new(at: &'a Places, links: Links) -> Self {
        let sizes = std::array::from_fn(|group| match Group(group as u16).place() {
            Ok((unit, digit)) => at.sheet.places[unit][digit].count_ones() as u8,
            Err(cell) => at.marks(cell).count_ones() as u8,
        });
        let unknown = Reason { depth: 0, cause: Fact(0), last_of: Group(0) };
        let (reasons, is_irrefutable) = ([unknown; FACTS], [false; FACTS]);
        Self { at, links, sizes, reasons, known: ArrayVec::new(), is_irrefutable }
    }

    fn depth(&self, fact: Fact) -> usize {
        self.reasons[fact.index()].depth.into()
    }

    fn learn(&mut self, fact: Fact, cause: Fact, last_of: Group) {
        if self.depth(fact) == 0 {
            let depth = self.reasons[cause.index()].depth + 1;
            self.reasons[fact.index()] = Reason { depth, cause, last_of };
            self.known.push(fact);
        }
    }

    /// The simplest refutation of a fact, among those of at most `longest` facts.
    pub fn refute(&mut self, supposed: Fact, longest: usize) -> Option<Refutation> {
        if self.is_irrefutable[supposed.index()] {
            return None;
        }
        self.known.drain(..).for_each(|fact| self.reasons[fact.index()].depth = 0);
        self.learn(supposed, supposed, Group(0));
        let (at, links) = (self.at, self.links);
        let (mut left, mut best, mut next) = (self.sizes, None::<Refutation>, 0);
        // A chain without forks is met from both its ends.
        let deepest = |longest: usize| if links.ends_wide { longest } else { longest / 2 + 1 };
        while let Some(&fact) = self.known.get(next)
            && self.depth(fact) <= deepest(best.map_or(longest, |best| best.length))
        {
            next += 1;
            let (cell, digit) = (fact.cell(), fact.digit());
            if fact.is_true() {
                let others = if links.changes_digit { at.marks(cell) ^ 1 << digit } else { 0 };
                for other in bits(others) {
                    self.learn(Fact::new(cell, other, false), fact, Group(0));
                }
                for peer in each(at.of_digit[digit] & PEERS[cell]) {
                    self.learn(Fact::new(peer, digit, false), fact, Group(0));
                }
                continue;
            }
            let [row, column, square] = units_of(cell).map(|unit| Group::of_unit(unit, digit));
            for &group in
                &[row, column, square, Group(cell as u16)][..3 + usize::from(links.changes_digit)]
            {
                let index = usize::from(group.0);
                let is_pair = self.sizes[index] == 2;
                left[index] -= 1;
                if left[index] == 1 && (is_pair || links.branches) {
                    let last = group.denials(at).find(|&denial| self.depth(denial) == 0);
                    last.inspect(|last| self.learn(last.opposite(), fact, group));
                } else if left[index] == 0 && (is_pair || links.ends_wide) {
                    let found = self.measure(supposed, group);
                    if links.branches {
                        return Some(found);
                    }
                    best = best.filter(|best| best.rank() <= found.rank()).or(Some(found));
                }
            }
        }
        if best.is_none() && next == self.known.len() {
            self.known.iter().for_each(|fact| self.is_irrefutable[fact.index()] = true);
        }
        best
    }

    /// The facts that lead to `fact`, from it back to the supposed one.
    pub fn path_from(&self, fact: Fact) -> impl Iterator<Item = Fact> {
        let cause =
            |fact: &Fact| Some(self.reasons[fact.index()].cause).filter(|cause| cause != fact);
        std::iter::successors(Some(fact), cause)
    }

    /// The facts that it takes to empty a group, in the order in which they were found.
    pub fn needed_for(&self, emptied: Group) -> ArrayVec<Fact, FACTS> {
        let (mut is_needed, mut needed) = ([false; FACTS], ArrayVec::new());
        emptied.denials(self.at).for_each(|denial| is_needed[denial.index()] = true);
        for &fact in self.known.iter().rev() {
            let Reason { depth, cause, last_of } = self.reasons[fact.index()];
            if !is_needed[fact.index()] {
                continue;
            }
            needed.push(fact);
            is_needed[cause.index()] = true;
            if fact.is_true() && depth > 1 {
                let rivals = last_of.denials(self.at).filter(|&denial| denial != fact.opposite());
                rivals.for_each(|denial| is_needed[denial.index()] = true);
            }
        }
        needed.reverse();
        needed
    }

    fn measure(&self, supposed: Fact, emptied: Group) -> Refutation {
        let links = self.links;
        let length = match links.branches {
            true => self.needed_for(emptied).len() + 1,
            false => emptied.denials(self.at).map(|denial| self.depth(denial)).sum(),
        };
        let mut score = links.score + LENGTHS.iter().filter(|&&step| length > step).count() as u8;
        if links == Links::SINGLE_DIGIT && length == TURBOT_LENGTH && supposed.is_true() {
            let kind = |group: Group| group.place().map_or(0, |(unit, _)| unit / 9);
            let passed = emptied.denials(self.at).flat_map(|denial| self.path_from(denial));
            let middle = passed.filter(|&fact| fact.is_true() && fact != supposed);
            score = match middle
                .last()
                .map(|fact| [self.reasons[fact.index()].last_of, emptied].map(kind))
            {
                Some([0, 0] | [1, 1]) => 40,
                Some([0, 1] | [1, 0]) => 41,
                _ => 42,
            };
        }
        Refutation { links, supposed, emptied, score, length }
    }
}

impl Refutation {
    fn rank(&self) -> (u8, usize) {
        (self.score, self.length)
    }

    fn kind(&self) -> (Technique, &'static str) {
        match (self.links, self.score) {
            (Links::SINGLE_DIGIT, 40) => (Technique::SingleDigitChain, "skyscraper"),
            (Links::SINGLE_DIGIT, 41) => (Technique::SingleDigitChain, "two-string kite"),
            (Links::SINGLE_DIGIT, 42) => (Technique::SingleDigitChain, "turbot fish"),
            (Links::SINGLE_DIGIT, _) => (Technique::SingleDigitChain, "x-chain"),
            (Links::ALTERNATING, _) => (Technique::AlternatingChain, "alternating chain"),
            (Links::NISHIO, _) => (Technique::ForcingChain, "nishio"),
            (Links::FORCING, _) if self.emptied.place().is_ok() => {
                (Technique::ForcingChain, "unit forcing chain")
            }
            (Links::FORCING, _) => (Technique::ForcingChain, "cell forcing chain"),
            _ => (Technique::ForcingChain, "forcing net"),
        }
    }
}

/// The step of the simplest chain that these links make, with its score, and what it rests on.
pub(super) fn shortest(at: &Places, links: Links) -> Option<(Step, Refutation)> {
    let starts =
        if links.ends_wide { sieve::ANYWHERE } else { sieve::starts(at, links.changes_digit)? };
    shortest_from(at, links, &starts)
}

pub(super) fn shortest_from(
    at: &Places,
    links: Links,
    starts: &sieve::Starts,
) -> Option<(Step, Refutation)> {
    let (mut search, mut best) = (Search::new(at, links), None::<Refutation>);
    for (cell, starts) in starts.iter().enumerate() {
        for (digit, is_true) in
            bits(at.marks(cell)).flat_map(|digit| [(digit, true), (digit, false)])
        {
            if starts[usize::from(is_true)] & 1 << digit == 0 {
                continue;
            }
            let longest = best.map_or(FACTS, |best| best.length);
            if let Some(found) = search.refute(Fact::new(cell, digit, is_true), longest) {
                best = best.filter(|best| best.rank() <= found.rank()).or(Some(found));
            }
        }
    }
    let Refutation { supposed, score, .. } = best?;
    let refutation = search.refute(supposed, FACTS)?;
    let needed = search.needed_for(refutation.emptied);
    let digits = needed.iter().fold(0, |digits, fact| digits | 1 << fact.digit());
    let (technique, name) = refutation.kind();
    let mut step = if supposed.is_true() {
        // Any candidate that makes the same first candidates false is refuted too.
        let first = needed.iter().filter(|&&fact| search.depth(fact) == 2);
        let rivals = |fact: &Fact, digit| {
            if digit == fact.digit() { PEERS[fact.cell()] } else { 1 << fact.cell() }
        };
        let victims =
            |digit| first.clone().fold(CellSet::MAX, |all, fact| all & rivals(fact, digit));
        at.removal((technique, name), digits, &victims)?
    } else {
        let step = Step::removal(&at.sheet.grid, technique, digits, 0).named(name);
        step.placing(supposed.cell(), supposed.digit() as u8 + 1)
    };
    step.score = Some(Score(score));
    Some((step, refutation))
}
