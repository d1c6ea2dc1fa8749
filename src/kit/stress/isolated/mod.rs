//! A function that is tested in child processes, so that a crash or a hang becomes a verdict.
//!
//! One child goes through all the runs by itself, so a function that passes costs only one `fork`.
//! Whatever the function keeps between calls also stays alive in that child. If the child stops early,
//! the parent generates the same test again from the index of its run.
//!
//! Each step of shrinking then gets a fresh child. So the shrunk input fails by itself, and not because
//! of what an earlier step has left in memory.

mod message;
mod supervise;

use super::examiner::is_cancellation;
use super::function::Function;
use super::hunt::{FailedRun, Hunt};
use super::solution::{Failed, Reply, Solution, Task};
use crate::kit::Verdict;
use crate::os::fork::{Inside, Printing};
use crate::stream::{Result, Sink};
use std::ops::Range;
use supervise::run_in_child;

/// The harness holds each cell of a test in several forms, which together take at most this many
/// bytes. That memory does not count against the function's limit.
const HARNESS_BYTES_PER_CELL: u64 = 8;

const STATE_HINT: &str = "the test of this run passed when it was tried alone, so the function may \
    keep something from earlier calls";

/// Runs the whole stress test and writes its report. Returns the shrunk failure, if there is one.
pub(super) fn run(
    hunt: &Hunt,
    function: Function,
    report: &mut dyn Sink,
) -> Result<Option<Failed>> {
    let isolated = &mut Isolated { hunt, function, replayed_runs: 0..0 };
    let failed_run = isolated.search()?;
    hunt.conclude(isolated, failed_run, report)
}

/// The function as the parent sees it. Each reply comes from a fresh child.
struct Isolated<'h, 'a, 'f> {
    hunt: &'h Hunt<'h>,
    function: Function<'a, 'f>,
    /// The runs that a child repeats before its task, if the failure does not come without them.
    replayed_runs: Range<u64>,
}

impl Isolated<'_, '_, '_> {
    /// Returns the first run that fails, and finds out whether that failure needs the earlier runs.
    fn search(&mut self) -> Result<Option<FailedRun>> {
        let examiner = &self.hunt.examiner;
        let mut first_run = 0;
        while let Some(mut found) = self.search_in_one_child(first_run)? {
            let task = examiner.task(&found.generated.test, &found.failed.input, found.run);
            match examiner.examine(self, task) {
                Ok(Some(failed_alone)) => found.failed = failed_alone,
                // The function leaks, but not too much on any one test. A judge starts a new process
                // for each test, and would accept it.
                Ok(None) if found.failed.fault.verdict == Verdict::MemoryLimit => {
                    first_run = found.run + 1;
                    continue;
                }
                Ok(None) => {
                    self.replayed_runs = first_run..found.run;
                    found.hint = Some(STATE_HINT);
                }
                Err(failure) if is_cancellation(&failure) => {}
                Err(failure) => return Err(failure),
            }
            return Ok(Some(found));
        }
        Ok(None)
    }

    fn search_in_one_child(&mut self, first_run: u64) -> Result<Option<FailedRun>> {
        let Self { hunt, function, .. } = self;
        let examiner = &hunt.examiner;
        let cancel = function.cancel;
        let search = &mut |inside: &Inside| {
            let found = hunt.search(&mut Limited::new(inside, function), first_run)?;
            Ok(found.map_or_else(Reply::default, |FailedRun { failed, .. }| Reply {
                output: failed.output,
                fault: Some(failed.fault),
                ..Reply::default()
            }))
        };
        let (reply, latest_run) =
            run_in_child(examiner.allowance, Printing::AsParent, cancel, search)?;
        if reply.fault.is_none() {
            return Ok(None);
        }
        let run = latest_run.clamp(first_run, hunt.runs.count() - 1);
        let generated = hunt.generate(run)?;
        let text = examiner.problem.text_of(&generated.test)?;
        let failed = reply.judge(examiner.problem, examiner.whitespace, &text)?;
        Ok(failed.map(|failed| FailedRun { run, generated, failed, hint: None }))
    }
}

impl Solution for Isolated<'_, '_, '_> {
    fn reply(&mut self, task: Task) -> Result<Reply> {
        let Self { hunt, function, replayed_runs } = self;
        let cancel = function.cancel;
        let reply = &mut |inside: &Inside| {
            let mut function = Limited::new(inside, function);
            for run in replayed_runs.clone() {
                let test = &hunt.generate(run)?.test;
                function.reply(hunt.examiner.task(test, &[], run))?;
            }
            function.reply(task)
        };
        Ok(run_in_child(task.allowance, Printing::Captured, cancel, reply)?.0)
    }
}

/// The function as a child sees it. The child ends if the function passes a limit.
struct Limited<'c, 'a, 'f> {
    inside: &'c Inside<'c>,
    function: &'c mut Function<'a, 'f>,
    /// The cells of the largest test so far. The child's peak memory still shows that test.
    most_cells: u64,
}

impl<'c, 'a, 'f> Limited<'c, 'a, 'f> {
    fn new(inside: &'c Inside<'c>, function: &'c mut Function<'a, 'f>) -> Self {
        Self { inside, function, most_cells: 0 }
    }
}

impl Solution for Limited<'_, '_, '_> {
    fn reply(&mut self, task: Task) -> Result<Reply> {
        self.most_cells = self.most_cells.max(task.test.cell_count() as u64);
        let bytes = task.allowance.bytes().saturating_add(HARNESS_BYTES_PER_CELL * self.most_cells);
        let call = || self.function.call(task);
        self.inside.call_within_limits(task.run, task.allowance.cpu_time, bytes, call)
    }
}
