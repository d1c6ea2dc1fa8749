//! The types that every search shares: the caller's [`Options`], the resulting [`Outcome`], and the
//! [`Meter`] that stops a search when its budget is spent or when it is cancelled.

use crate::Error;
use std::sync::atomic::AtomicI32;

/// The settings of a search. By default, a search returns any solution, runs only on the caller's
/// thread, and has no limit on its guesses.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// If true, the search returns the lexicographically smallest solution instead of any solution.
    pub smallest: bool,
    /// The largest number of threads to use, including the caller's thread. 0 means 1. Only a
    /// batch, or a long count of a 9×9 puzzle without a budget, uses more than one thread.
    pub threads: usize,
    /// The largest number of guesses to spend on one puzzle. A search that needs more fails with
    /// [`Error::BudgetSpent`].
    pub budget: Option<u64>,
    /// A flag that stops the search. Soon after the flag becomes nonzero, the search fails with
    /// [`Error::Cancelled`].
    pub cancel: Option<&'a AtomicI32>,
}

/// The result of counting solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<G> {
    /// The number of solutions found, which is at most the limit. If the search was stopped early,
    /// this is the number found until then.
    pub count: u64,
    /// One solution, or the error that explains why no solution is returned.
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

    /// Returns the solution, or `None` if the search proved that there is none. Any other error,
    /// such as a spent budget, stays an error.
    #[inline]
    pub(super) fn any(self) -> Result<Option<G>, Error> {
        match self.solution {
            Err(Error::NoSolution) => Ok(None),
            found => found.map(Some),
        }
    }

    /// Returns the solution if it is the only one. The search must have had a limit of at least 2.
    pub(super) fn unique(self) -> Result<G, Error> {
        if self.count > 1 { Err(Error::SeveralSolutions) } else { self.solution }
    }

    /// Counts one more solution. For the first solution only, calls `solution` and stores the
    /// result.
    #[inline(always)]
    pub(super) fn record(&mut self, solution: impl FnOnce() -> G) {
        if self.count == 0 {
            self.solution = Ok(solution());
        }
        self.count += 1;
    }
}

impl<G> Default for Outcome<G> {
    /// Returns the outcome of a search that found no solution.
    fn default() -> Self {
        Self::failed(Error::NoSolution)
    }
}

/// The resources that the search of one puzzle may still use. The search charges each guess to its
/// meter, which fails when the budget is spent or the caller's cancel flag is set.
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
            // A search with a budget gets no extra threads. Otherwise, whether the budget is enough
            // would depend on how the threads happen to divide the work.
            helpers: if options.budget.is_none() { options.threads.saturating_sub(1) } else { 0 },
            cancel: options.cancel,
        }
    }

    /// Returns how many extra threads may work on the puzzle. Each gets a copy of this meter.
    pub fn helpers(&self) -> usize {
        self.helpers
    }

    #[inline(always)]
    pub fn check_cancel(&self) -> Result<(), Error> {
        crate::error::check_cancel(self.cancel)
    }

    /// Charges one guess to the budget. Fails if the budget is spent or the search is cancelled.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Error> {
        self.spend_many(1)
    }

    #[inline(always)]
    pub fn spend_many(&mut self, guesses: u64) -> Result<(), Error> {
        self.guesses_left = self.guesses_left.checked_sub(guesses).ok_or(Error::BudgetSpent)?;
        self.check_cancel()
    }

    /// Runs `work` with the budget temporarily limited to `guesses`. Returns true if `work`
    /// finished, and false if it reached that limit. If the whole budget runs out instead, this
    /// fails with [`Error::BudgetSpent`].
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
