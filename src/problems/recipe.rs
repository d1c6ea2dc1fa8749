//! Which cases a generated test has. Each problem lists its kinds of case, a suite chooses among
//! them, and a deck deals those out.

use crate::random::Random;
use crate::stream::{Failure, Result};
use arrayvec::ArrayVec;
use std::ops::RangeInclusive;

/// A choice among a problem's kinds of case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Suite {
    /// Suite 1: only what a judge's own tests have too, so that any accepted solution passes.
    Ordinary,
    /// Suite 2: every kind that the statement allows.
    #[default]
    Full,
}

/// An entry in a problem's list of kinds. Users store seeds, and the list's order is part of what a
/// seed gives.
pub(super) trait CaseKind: Copy {
    fn is_ordinary(self) -> bool;
}

pub(super) type Kinds<Kind> = ArrayVec<Kind, 64>;

/// The cases to generate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recipe {
    pub suite: Suite,
    pub seed: u64,
    pub cases: Option<u64>,
    pub min_size: Option<usize>,
    pub max_size: Option<usize>,
    /// Percent of the cells: mines, ones or givens.
    pub density: Option<usize>,
}

impl Recipe {
    /// Those of a problem's `kinds` that are in the suite.
    pub(super) fn choose<Kind: CaseKind>(
        &self,
        kinds: impl IntoIterator<Item = Kind>,
    ) -> Kinds<Kind> {
        kinds.into_iter().filter(|kind| self.suite == Suite::Full || kind.is_ordinary()).collect()
    }

    /// By default the `usual` number, which is one case of each kind, but at `most` so many.
    pub(super) fn case_count(&self, usual: usize, most: usize) -> u64 {
        self.cases.unwrap_or(usual.min(most) as u64)
    }

    /// For a judge whose input has at `most` this many cases.
    pub(super) fn bounded_case_count(&self, usual: usize, most: usize) -> Result<u64> {
        match self.case_count(usual, most) {
            cases if cases <= most as u64 => Ok(cases),
            _ if most == 1 => Err(Failure::usage("this judge's input is exactly one case")),
            _ => Err(Failure::usage(format_args!("this judge's input has at most {most} cases"))),
        }
    }

    /// Ever larger tests for a problem whose cases come in every size, and then very many cases.
    #[cfg(feature = "cli")]
    pub(super) fn growing_sizes(self, is_single: bool) -> Vec<Self> {
        let mut steps = [2, 3, 4, 6, 12].map(|size| Self { max_size: Some(size), ..self }).to_vec();
        steps.extend((!is_single).then_some(Self { cases: Some(300), ..steps[1] }));
        steps
    }

    /// The least and greatest size. They may exceed the statement's, up to what the programs read.
    pub(super) fn sizes(
        &self,
        statement: RangeInclusive<usize>,
        limit: usize,
    ) -> Result<(usize, usize)> {
        let low = self.min_size.unwrap_or(*statement.start());
        let high = self.max_size.unwrap_or(low.max(*statement.end()));
        if low < *statement.start() || low > high || high > limit {
            let least = statement.start();
            return Err(Failure::usage(format_args!(
                "sizes {low} to {high} are not a range within {least} to {limit}"
            )));
        }
        Ok((low, high))
    }
}

/// Deals kinds in a shuffled order, again and again, so that none is ever far away.
pub(super) struct Deck<Kind> {
    kinds: Kinds<Kind>,
    /// Where in `kinds` a round starts. Each seed goes on where the one before stopped, so a run of
    /// seeds deals every kind, however few cases each has.
    first: usize,
    draws_left: u64,
    round: Kinds<Kind>,
}

impl<Kind: Copy> Deck<Kind> {
    pub fn new(kinds: Kinds<Kind>, draws: u64, seed: u64) -> Self {
        let [seed, last_round] = [seed, draws].map(|number| (number % kinds.len() as u64) as usize);
        Self { kinds, first: seed * last_round, draws_left: draws, round: Kinds::new() }
    }

    pub fn draw(&mut self, random: &mut Random) -> Option<Kind> {
        let len = self.draws_left.min(self.kinds.len() as u64) as usize;
        self.draws_left = self.draws_left.checked_sub(1)?;
        if self.round.is_empty() {
            let places = self.first..self.first + len;
            self.round.extend(places.map(|place| self.kinds[place % self.kinds.len()]));
            random.shuffle(&mut self.round);
        }
        self.round.pop()
    }
}
