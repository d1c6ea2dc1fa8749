//! Judges a solution on one test, and shrinks a test that the solution fails.

use super::allowance::Allowance;
use super::solution::{Failed, Progress, Solution, Task};
use crate::Error;
use crate::kit::shrinker::Test;
use crate::kit::{Problem, Shrinker, Verdict, Whitespace};
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Result};
use std::time::{Duration, Instant};

/// Shrinking stops after this long. Each step that still passes a time limit costs that whole limit.
const SHRINKING_TIME: Duration = Duration::from_secs(45);

/// The rules by which a solution is judged.
pub(crate) struct Examiner<'a> {
    pub problem: &'a dyn Problem,
    /// `None` stands for the judge's own rule.
    pub whitespace: Option<Whitespace>,
    pub allowance: Allowance,
    /// Whether shrinking must avoid cases that a plain solution is slow on.
    pub must_stay_quick: bool,
}

pub(super) fn is_cancellation(failure: &Failure) -> bool {
    failure.cause == Cause::Solver(Error::Cancelled)
}

impl Examiner<'_> {
    /// Makes the task for a `test` with this `text`, in the run with this index.
    pub(super) fn task<'t>(&self, test: &'t Test, text: &'t [u8], run: u64) -> Task<'t> {
        // A marked margin shows a function that reads outside its cells. But a function that writes
        // only to blank cells would leave such a margin alone, so the two kinds of margin take turns.
        Task { text, test, run, is_margin_marked: run % 2 == 1, allowance: self.allowance }
    }

    /// Runs the solution on a task. Returns `None` if its reply is accepted.
    pub(super) fn examine(
        &self,
        solution: &mut dyn Solution,
        task: Task,
    ) -> Result<Option<Failed>> {
        solution.reply(task)?.judge(self.problem, self.whitespace, task.text)
    }

    /// Replaces `test` and `failed` with ever smaller failures that have the same verdict. It writes
    /// a line that says how far it got.
    pub(super) fn shrink(
        &self,
        solution: &mut dyn Solution,
        test: &mut Test,
        run: u64,
        failed: &mut Failed,
        report: &mut Writer,
    ) -> Result<()> {
        let verdict = failed.fault.verdict;
        let mut allowance = self.allowance;
        if verdict != Verdict::TimeLimit {
            // A smaller input that takes far longer than the first is not worth the wait.
            let took = failed.usage.clock_time.max(failed.usage.cpu_time);
            allowance.cpu_time = allowance.cpu_time.min(4 * took + Duration::from_secs(1));
        }
        let first_test = test.try_clone()?;
        let start = Instant::now();
        let still_fails = &mut |smaller: &Test, text: &[u8]| {
            if text == failed.input {
                return Ok(true);
            }
            if start.elapsed() > SHRINKING_TIME {
                return Err(Error::Cancelled.into());
            }
            solution.show_progress(Progress::Shrinking(failed.input.len()));
            let task = Task { allowance, ..self.task(smaller, text, run) };
            let again = self.examine(solution, task)?;
            let Some(again) = again.filter(|again| again.fault.verdict == verdict) else {
                return Ok(false);
            };
            *test = smaller.try_clone()?;
            *failed = again;
            Ok(true)
        };
        let must_stay_quick = self.must_stay_quick;
        let shrinker = Shrinker { still_fails, output: &mut std::io::sink(), must_stay_quick };
        let outcome = match self.problem.shrink_test(first_test, shrinker) {
            Ok(()) => "shrunk to",
            Err(failure) if is_cancellation(&failure) => "stopped shrinking at",
            Err(failure) => return Err(failure),
        };
        solution.show_progress(Progress::Done);
        report.put_line(format_args!("{outcome} {} bytes", failed.input.len()))
    }

    /// Shrinks the failure of a test that the user has supplied, and reports it. A test that cannot be
    /// shrunk is reported as it is.
    #[cfg(feature = "cli")]
    pub fn shrink_and_report(
        &self,
        solution: &mut dyn Solution,
        test_name: &dyn std::fmt::Display,
        failed: &mut Failed,
        report: &mut Writer,
    ) -> Result<()> {
        super::report::write_first_line(report, test_name, failed)?;
        let test = if self.problem.is_free_form(&failed.input)? {
            Err(Failure::usage("only a test in a judge's format can be shrunk"))
        } else {
            self.problem.read_whole_test(&mut &*failed.input, &mut |_| ())
        };
        match test.and_then(|mut test| self.shrink(solution, &mut test, 0, failed, report)) {
            Err(failure) if matches!(failure.cause, Cause::Usage | Cause::InvalidInput) => {
                report.put_line(format_args!("not shrunk: {}", failure.message()))?
            }
            shrunk => shrunk?,
        }
        super::report::write_failure(report, self.problem, failed, None)?;
        report.flush()
    }
}
