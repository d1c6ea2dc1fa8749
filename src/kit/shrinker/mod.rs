//! Makes a failing test smaller, for as long as it stays valid and still fails.
//!
//! The shrinker tries to remove cases, rows, columns and marks (mines, ones or givens). It first tries
//! to remove all of them at once, then each half, each quarter, and so on down to single ones. It
//! repeats all of that until nothing more can be removed. Each problem's `simplify` chooses which of
//! these steps apply to its cases.

mod test;

pub(crate) use test::{Case, Part, Test};

use crate::error::check_cancel;
use crate::stream::writer::Writer;
use crate::stream::{Failure, Result, Sink};
use std::ops::Range;
use std::sync::atomic::AtomicI32;

/// A function that gets a test and its text, and says whether the test still fails. In memory, a NUL
/// follows the text, so that it can be passed to C as a string.
pub(crate) type StillFails<'a> = dyn FnMut(&Test, &[u8]) -> Result<bool> + 'a;

/// What the shrinker needs of a problem.
#[derive(Clone, Copy)]
pub(super) struct Shrinkable<'a> {
    /// Writes a test in the layout that the statement describes.
    pub write: &'a dyn Fn(&Test, &mut Writer) -> Result<()>,
    /// Tries the steps that suit this problem, on some of the cases.
    pub simplify: &'a dyn Fn(&mut Trials, Scope) -> Result<()>,
    /// The fewest rows, and the fewest columns, that a step may leave.
    pub least_side: usize,
    pub cancel: Option<&'a AtomicI32>,
}

type IsValid<'a> = dyn Fn(Case) -> Result<bool> + 'a;

/// The cases that a step changes together.
pub(crate) type Scope<'a> = &'a Range<usize>;

pub(crate) struct Shrinker<'a, 'f> {
    pub still_fails: &'a mut StillFails<'f>,
    pub output: &'a mut dyn Sink,
    /// Whether shrinking must avoid cases that a plain solution is slow on.
    pub must_stay_quick: bool,
}

impl Shrinker<'_, '_> {
    /// Shrinks `test` and writes the result. If the work is cancelled or fails, the smallest failing test
    /// so far is still written.
    pub(super) fn run(self, test: Test, problem: Shrinkable) -> Result<()> {
        let mut trials = Trials {
            best: Test::default(),
            trial: test,
            text: Vec::new(),
            problem,
            still_fails: &mut |test: &_, text: &_| (self.still_fails)(test, text),
            must_stay_quick: self.must_stay_quick,
        };
        if !trials.keep_if_failing()? {
            return Err(Failure::usage("the input does not fail, so there is nothing to shrink"));
        }
        let shrunk = trials.rounds();
        let writer = &mut Writer::new(self.output, None);
        (problem.write)(&trials.best, writer)?;
        writer.flush().and(shrunk)
    }
}

/// The state of shrinking. A problem calls its methods to try smaller tests.
pub(crate) struct Trials<'a> {
    /// The smallest test that has failed.
    best: Test,
    /// The test that is being tried, and its text.
    trial: Test,
    text: Vec<u8>,
    problem: Shrinkable<'a>,
    still_fails: &'a mut StillFails<'a>,
    /// Whether the problem must avoid cases that a plain solution is slow on.
    pub must_stay_quick: bool,
}

impl Trials<'_> {
    fn rounds(&mut self) -> Result<()> {
        let problem = self.problem;
        loop {
            let before = self.best.measure();
            self.offer_ranges(Test::len, |trials, gone| trials.replace(&gone, |_, _| Ok(())))?;
            // First shrink all cases together. Some bugs need cases of similar sizes, such as stale cells
            // from a slightly larger case, and shrinking one case alone would lose them.
            if self.best.len() > 1 {
                (problem.simplify)(self, &(0..self.best.len()))?;
            }
            (0..self.best.len())
                .try_for_each(|case| (problem.simplify)(self, &(case..case + 1)))?;
            if self.best.measure() == before {
                return Ok(());
            }
        }
    }

    /// Tries a test in which each case in `scope` is replaced. `edit` gets the old case and the new test,
    /// and adds the replacement, or nothing.
    pub fn replace(
        &mut self,
        scope: Scope,
        edit: impl Fn(Case, &mut Test) -> Result<()>,
    ) -> Result<()> {
        self.replace_keeping(scope, edit, &|_| Ok(true))
    }

    /// Tries to remove parts of this kind from the cases in `scope`.
    pub fn remove(&mut self, part: Part, scope: Scope) -> Result<()> {
        self.remove_keeping(part, scope, &|_| Ok(true))
    }

    /// Like [`Trials::remove`], but skips any step that leaves a case for which `is_valid` is false.
    pub fn remove_keeping(&mut self, part: Part, scope: Scope, is_valid: &IsValid) -> Result<()> {
        self.offer_ranges(most(scope, |case| case.count(part)), |trials, gone| {
            trials.replace_keeping(
                scope,
                |case, trial| case.without(part, gone.clone(), trial),
                is_valid,
            )
        })
    }

    /// Like [`Trials::remove`], for a kind of part that the problem defines. `count` gives the number of
    /// parts in a case, and `without` adds the case, less a range of its parts, to a test.
    pub fn remove_by(
        &mut self,
        scope: Scope,
        count: impl Fn(Case) -> usize,
        without: impl Fn(Case, Range<usize>, &mut Test) -> Result<()>,
    ) -> Result<()> {
        self.offer_ranges(most(scope, count), |trials, gone| {
            trials.replace(scope, |case, trial| without(case, gone.clone(), trial))
        })
    }

    /// Calls `offer` with ever shorter ranges of the parts that `count` counts. It works from the end to
    /// the start, so that removing one range does not renumber the ranges that are still to be tried.
    fn offer_ranges(
        &mut self,
        count: impl Fn(&Test) -> usize,
        offer: impl Fn(&mut Self, Range<usize>) -> Result<()>,
    ) -> Result<()> {
        let mut len = count(&self.best);
        while len > 0 {
            let mut end = count(&self.best);
            while end > 0 {
                let start = end.saturating_sub(len);
                offer(self, start..end)?;
                end = start;
            }
            len = if len == 1 { 0 } else { len.min(count(&self.best)).div_ceil(2) };
        }
        Ok(())
    }

    /// Like [`Trials::replace`], but does nothing if `is_valid` is false for an edited case.
    pub fn replace_keeping(
        &mut self,
        scope: Scope,
        edit: impl Fn(Case, &mut Test) -> Result<()>,
        is_valid: &IsValid,
    ) -> Result<()> {
        check_cancel(self.problem.cancel)?;
        self.trial.clear();
        for (index, case) in self.best.cases().enumerate() {
            if !scope.contains(&index) {
                self.trial.push_copy(case)?;
                continue;
            }
            edit(case, &mut self.trial)?;
            if self.trial.len() > index {
                self.trial.set_origin(index, case.origin);
                let edited = self.trial.case(index);
                let is_too_small =
                    |axis: usize| edited.size[axis] < case.size[axis].min(self.problem.least_side);
                if is_too_small(0) || is_too_small(1) || !is_valid(edited)? {
                    return Ok(());
                }
            }
        }
        if self.trial.len() > 0 && self.trial.measure() < self.best.measure() {
            self.keep_if_failing()?;
        }
        Ok(())
    }

    fn keep_if_failing(&mut self) -> Result<bool> {
        self.text.clear();
        let writer = &mut Writer::new(&mut self.text, self.problem.cancel);
        (self.problem.write)(&self.trial, writer)?;
        writer.put(b"\0")?;
        writer.flush()?;
        let fails = (self.still_fails)(&self.trial, &self.text[..self.text.len() - 1])?;
        if fails {
            std::mem::swap(&mut self.best, &mut self.trial);
        }
        Ok(fails)
    }
}

/// Returns a function that gives the greatest `count` among a test's cases in `scope`.
fn most(scope: Scope, count: impl Fn(Case) -> usize) -> impl Fn(&Test) -> usize {
    move |test| scope.clone().map(|index| count(test.case(index))).max().unwrap_or(0)
}
