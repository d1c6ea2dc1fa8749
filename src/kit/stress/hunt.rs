//! Runs a solution on one generated test after another, and reports the first failure.
//!
//! Searching for a failure and reporting it are separate steps. For an isolated function, a child process
//! does the search, and then the parent process shrinks the failing test and writes the report.

use super::examiner::{Examiner, is_cancellation};
use super::report;
use super::schedule::{Runs, Schedule};
use super::solution::{Failed, Progress, Solution, Task};
use crate::error::check_cancel;
use crate::kit::Verdict;
use crate::kit::recipe::{CaseSink, Label, RowSource};
use crate::kit::shrinker::Test;
use crate::memory::TryGrow;
use crate::stream::writer::Writer;
use crate::stream::{Result, Sink};

/// One whole stress test.
pub(crate) struct Hunt<'a> {
    pub(super) examiner: Examiner<'a>,
    pub(super) runs: Runs,
    /// The hint for an answer that is wrong only inside a marked margin. A command has no margin.
    pub(super) stray_read_hint: Option<&'static str>,
}

/// A generated test, with the kind of each of its cases.
#[derive(Default)]
pub(super) struct Generated {
    pub test: Test,
    kinds: Vec<Label>,
}

impl CaseSink for Generated {
    fn start(&mut self, _count: u64) -> Result<()> {
        Ok(())
    }

    fn add_rows(&mut self, label: Label, size: [usize; 2], rows: &mut RowSource) -> Result<()> {
        self.kinds.try_push(label)?;
        self.test.push_rows(size, rows)
    }
}

/// The first run that a solution has failed.
pub(super) struct FailedRun {
    /// The index of the run, from 0.
    pub run: u64,
    pub generated: Generated,
    pub failed: Failed,
    /// What the search has learnt about the likely cause.
    pub hint: Option<&'static str>,
}

impl<'a> Hunt<'a> {
    /// At most `most_slow_runs` of the runs get the kinds of case that are built to be slow.
    pub fn new(examiner: Examiner<'a>, schedule: Schedule, most_slow_runs: u64) -> Result<Self> {
        let runs = schedule.for_problem(examiner.problem, most_slow_runs)?;
        Ok(Self { examiner, runs, stray_read_hint: None })
    }

    /// Runs the whole stress test and writes its report. Returns the shrunk failure, if there is one.
    pub fn run(
        &self,
        solution: &mut dyn Solution,
        report: &mut dyn Sink,
    ) -> Result<Option<Failed>> {
        let failed_run = self.search(solution, 0)?;
        self.conclude(solution, failed_run, report)
    }

    /// Makes the test of the run with this index. The same index always gives the same test.
    pub(super) fn generate(&self, run: u64) -> Result<Generated> {
        let (limits, recipe) = self.runs.test(run);
        let mut generated = Generated::default();
        self.examiner.problem.deal(limits, &recipe, &mut generated)?;
        Ok(generated)
    }

    /// Goes through the runs from the index `first_run` on, and returns the first that fails.
    pub(super) fn search(
        &self,
        solution: &mut dyn Solution,
        first_run: u64,
    ) -> Result<Option<FailedRun>> {
        let examiner = &self.examiner;
        for run in first_run..self.runs.count() {
            check_cancel(examiner.problem.statement().cancel)?;
            solution.show_progress(Progress::Run(run + 1));
            let generated = self.generate(run)?;
            let text = examiner.problem.text_of(&generated.test)?;
            let task = examiner.task(&generated.test, &text, run);
            if let Some(failed) = examiner.examine(solution, task)? {
                return Ok(Some(FailedRun { run, generated, failed, hint: None }));
            }
        }
        Ok(None)
    }

    /// Shrinks the failure that a search has found, and writes the report.
    pub(super) fn conclude(
        &self,
        solution: &mut dyn Solution,
        failed_run: Option<FailedRun>,
        report: &mut dyn Sink,
    ) -> Result<Option<Failed>> {
        let report = &mut Writer::new(report, None);
        let total = self.runs.count();
        let Some(FailedRun { run, generated, mut failed, hint }) = failed_run else {
            solution.show_progress(Progress::Done);
            report.put_line(format_args!("passed {total} of {total} runs"))?;
            return report.flush().map(|()| None);
        };
        let Generated { mut test, kinds } = generated;
        report::write_first_line(report, &format_args!("run {} of {total}", run + 1), &failed)?;
        self.examiner.shrink(solution, &mut test, run, &mut failed, report)?;

        let mut kinds_left = Vec::new();
        test.cases().try_for_each(|case| kinds_left.try_push(kinds[case.origin]))?;
        report::write_kinds(report, &kinds_left, self.runs.ordinary.min(run))?;
        let task = self.examiner.task(&test, &failed.input, run);
        let hint = match self.look_for_stray_read(solution, task, failed.fault.verdict) {
            Err(failure) if is_cancellation(&failure) => hint,
            stray_read => stray_read?.or(hint),
        };
        report::write_failure(report, self.examiner.problem, &failed, hint)?;
        report.flush().map(|()| Some(failed))
    }

    /// Returns a hint if the solution fails `task` only because the margin is marked.
    fn look_for_stray_read(
        &self,
        solution: &mut dyn Solution,
        task: Task,
        verdict: Verdict,
    ) -> Result<Option<&'static str>> {
        let mut fails = |is_margin_marked| -> Result<bool> {
            Ok(self.examiner.examine(solution, Task { is_margin_marked, ..task })?.is_some())
        };
        // The marked margin is tried again, in case the failure came from an earlier call.
        let is_stray_read = self.stray_read_hint.is_some()
            && verdict == Verdict::WrongAnswer
            && task.is_margin_marked
            && !fails(false)?
            && fails(true)?;
        Ok(self.stray_read_hint.filter(|_| is_stray_read))
    }
}
