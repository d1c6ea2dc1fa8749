//! What a caller can ask of a search, and what comes back.

use crate::Error;
use std::sync::atomic::AtomicI32;

/// How to search. The default is any solution, on the caller's thread, without bounds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Return the lexicographically smallest solution instead of any.
    pub smallest: bool,
    /// How many threads a batch, or a long 9×9 count without a budget, may use, the caller's
    /// included. 0 means 1.
    pub threads: usize,
    /// The most guesses to spend on one puzzle.
    pub budget: Option<u64>,
    /// The search ends soon after this becomes nonzero.
    pub cancel: Option<&'a AtomicI32>,
}

/// The result of counting solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<G> {
    /// The solutions found: at most the limit. After a stopped search, the count so far.
    pub count: u64,
    /// One solution, or why there is none to give.
    pub solution: Result<G, Error>,
}

impl<G> Outcome<G> {
    pub(crate) fn failed(error: Error) -> Self {
        Self { count: 0, solution: Err(error) }
    }

    #[inline]
    pub(crate) fn map<H>(self, convert: impl FnOnce(G) -> H) -> Outcome<H> {
        Outcome { count: self.count, solution: self.solution.map(convert) }
    }

    /// The solution, if there is one and the search was not stopped.
    #[inline]
    pub(super) fn any(self) -> Result<Option<G>, Error> {
        match self.solution {
            Err(Error::NoSolution) => Ok(None),
            found => found.map(Some),
        }
    }

    /// The solution of a search with a limit of 2, if it is the only one.
    pub(super) fn unique(self) -> Result<G, Error> {
        if self.count > 1 { Err(Error::SeveralSolutions) } else { self.solution }
    }

    /// Counts a solution, and keeps it if it is the first.
    #[inline(always)]
    pub(super) fn record(&mut self, solution: impl FnOnce() -> G) {
        if self.count == 0 {
            self.solution = Ok(solution());
        }
        self.count += 1;
    }
}

impl<G> Default for Outcome<G> {
    /// No solution.
    fn default() -> Self {
        Self::failed(Error::NoSolution)
    }
}

/// What is left of one puzzle's budget.
#[derive(Clone, Copy)]
pub(super) struct Meter<'a> {
    guesses_left: u64,
    helpers: usize,
    cancel: Option<&'a AtomicI32>,
}

impl<'a> Meter<'a> {
    pub fn new(options: &Options<'a>) -> Self {
        Self {
            guesses_left: options.budget.unwrap_or(u64::MAX),
            // Whether a budget suffices must not depend on how threads share the work.
            helpers: if options.budget.is_none() { options.threads.saturating_sub(1) } else { 0 },
            cancel: options.cancel,
        }
    }

    /// How many more threads may work on the puzzle, each with a copy of this meter.
    pub fn helpers(&self) -> usize {
        self.helpers
    }

    #[inline(always)]
    pub fn check_cancel(&self) -> Result<(), Error> {
        crate::error::check_cancel(self.cancel)
    }

    /// Pays for one guess.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Error> {
        self.spend_many(1)
    }

    #[inline(always)]
    pub fn spend_many(&mut self, guesses: u64) -> Result<(), Error> {
        self.guesses_left = self.guesses_left.checked_sub(guesses).ok_or(Error::BudgetSpent)?;
        self.check_cancel()
    }

    /// Lets `work` spend at most `guesses`. False if that was not enough.
    pub fn lend(
        &mut self,
        guesses: u64,
        work: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let held_back = self.guesses_left.saturating_sub(guesses);
        self.guesses_left -= held_back;
        let done = work(self);
        self.guesses_left += held_back;
        match done {
            Err(Error::BudgetSpent) if held_back > 0 => Ok(false),
            done => done.map(|()| true),
        }
    }
}
