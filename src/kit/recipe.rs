//! Decides which cases a generated test has.
//!
//! Each problem has a list of kinds of case, such as "only mines". A suite is a subset of that list. A
//! [`Deck`] then hands out the suite's kinds in a random order, as one deals shuffled cards, and the
//! problem makes one case for each.

use super::limits::Limits;
use crate::random::Random;
use crate::stream::{Failure, Result};
use arrayvec::ArrayVec;
use std::fmt::{self, Display};

/// A subset of a problem's kinds of case. Each suite contains the suites above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suite {
    /// Suite 1: only the kinds that a judge's own tests also have, so an accepted solution passes.
    Ordinary,
    /// Every kind except those that are built to make a plain solution slow.
    Quick,
    /// Suite 2: every kind that the statement allows.
    Full,
}

/// An entry in a problem's list of kinds. The order of that list must not change, because users store
/// seeds and expect the same tests from them.
pub(crate) trait CaseKind: Copy {
    /// Returns the smallest suite that contains this kind.
    fn suite(self) -> Suite;

    /// Returns the kind's name in two parts, which a report joins with "and". The second may be empty.
    /// The name leaves out the size, because the report shows the case itself.
    fn name(self) -> [&'static str; 2];
}

/// A kind's name and suite, in a type that is the same for every problem.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Label {
    name: [&'static str; 2],
    pub is_ordinary: bool,
}

impl Label {
    pub fn of(kind: impl CaseKind) -> Self {
        Self { name: kind.name(), is_ordinary: kind.suite() == Suite::Ordinary }
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name {
            [whole, ""] => f.write_str(whole),
            [first, second] => write!(f, "{first} and {second}"),
        }
    }
}

/// A function that gets the index of a row, and fills in that row's cells. It is called once for each
/// row, in order.
pub(crate) type RowSource<'a> = dyn FnMut(usize, &mut [u8]) + 'a;

/// Takes the cases that a generator makes, to write them or to keep them.
pub(crate) trait CaseSink {
    /// Is called once, before the first case, with the number of cases.
    fn start(&mut self, count: u64) -> Result<()>;

    /// Takes a case whose `size` is its rows and columns.
    fn add_rows(&mut self, label: Label, size: [usize; 2], rows: &mut RowSource) -> Result<()>;
}

impl dyn CaseSink + '_ {
    /// Takes a case whose cells come from `cell`, which is called with each row and column in turn.
    pub fn add(
        &mut self,
        kind: impl CaseKind,
        size: [usize; 2],
        mut cell: impl FnMut(usize, usize) -> u8,
    ) -> Result<()> {
        self.add_rows(Label::of(kind), size, &mut |row, cells| {
            cells.iter_mut().enumerate().for_each(|(col, place)| *place = cell(row, col))
        })
    }
}

pub(crate) const MOST_KINDS: usize = 64;

pub(crate) type Kinds<Kind> = ArrayVec<Kind, MOST_KINDS>;

/// What the user has asked of one generated test.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recipe {
    /// `None` stands for the judge's usual suite.
    pub suite: Option<Suite>,
    pub seed: u64,
    pub cases: Option<u64>,
    /// The percentage of cells that are mines, ones or givens.
    pub density: Option<usize>,
    /// Whether the test is one run of a stress test. Such a test has edge cases even for a Sudoku with
    /// other rules, for which `generate` makes only ordinary puzzles.
    pub is_for_stress: bool,
}

impl Recipe {
    /// Returns those of a problem's `kinds` that are in this recipe's suite.
    pub(crate) fn choose<Kind: CaseKind>(
        &self,
        kinds: impl IntoIterator<Item = Kind>,
    ) -> Kinds<Kind> {
        kinds.into_iter().filter(|kind| kind.suite() <= self.suite.unwrap_or(Suite::Full)).collect()
    }

    /// Returns a deck of these `kinds` for one test. Unless the recipe sets a number of cases, the deck
    /// deals the `usual` number, or as many as the limits allow.
    pub(crate) fn deck<Kind: Copy>(
        &self,
        kinds: &Kinds<Kind>,
        usual: usize,
        limits: Limits,
    ) -> Result<Deck<Kind>> {
        match (self.cases.unwrap_or(limits.max_cases.min(usual as u64)), limits.max_cases) {
            (cases, most) if cases <= most => Ok(Deck::new(kinds.clone(), cases, self.seed)),
            (_, 1) => Err(Failure::usage("this input is exactly one case")),
            (_, most) => Err(Failure::usage(format_args!("this input has at most {most} cases"))),
        }
    }
}

/// Deals kinds in rounds. A round has each kind once, in a shuffled order, so a long test has all kinds
/// about equally often.
pub(crate) struct Deck<Kind> {
    kinds: Kinds<Kind>,
    /// The index in `kinds` at which a round starts. A short test gets only some of the kinds, and the
    /// next seed starts where this one stops. So consecutive seeds cover every kind.
    first: usize,
    pub draws_left: u64,
    /// The kinds that the current round has not dealt yet.
    round: Kinds<Kind>,
}

impl<Kind: Copy> Deck<Kind> {
    fn new(kinds: Kinds<Kind>, draws: u64, seed: u64) -> Self {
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
