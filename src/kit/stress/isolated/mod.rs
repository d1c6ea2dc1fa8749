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

use super::examiner::{Examiner, is_cancellation};
use super::function::Function;
use super::hunt::{FailedRun, Hunt};
use super::solution::{Failed, Reply, Solution, Task};
use crate::os::fork::{Inside, Printing, trap_exit_in_children};
use crate::stream::{Result, Sink};
use std::ops::Range;
use supervise::{ChildResult, run_in_child};

/// The harness holds each cell of a test in several forms, which together take at most this many
/// bytes. That memory does not count against the function's limit.
const HARNESS_BYTES_PER_CELL: u64 = 8;

const STATE_HINT: &str = "the test of this run passed when it was tried alone, so the function may \
    keep something from earlier calls";

const UNREPEATABLE_HINT: &str = "this failure did not come again when the run was repeated, so the \
    function may use uninitialised memory, write outside its arrays, or be close to a limit";

/// Runs the whole stress test and writes its report. Returns the shrunk failure, if there is one.
pub(super) fn run(
    hunt: &Hunt,
    function: Function,
    report: &mut dyn Sink,
) -> Result<Option<Failed>> {
    trap_exit_in_children()?;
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
        let hunt = self.hunt;
        let mut first_run = 0;
        while first_run < hunt.runs.count() {
            let result = self.search_in_one_child(first_run)?;
            if result.reply.fault.is_none() {
                break;
            }
            let run = result.latest_run.clamp(first_run, hunt.runs.count() - 1);
            let generated = hunt.generate(run)?;
            if result.has_harness_failed && run + 1 < hunt.runs.count() {
                // The child may have failed to generate its next test, as when a budget is spent.
                hunt.generate(run + 1)?;
            }
            let Examiner { problem, whitespace, .. } = hunt.examiner;
            let text = problem.text_of(&generated.test)?;
            let Some(failed) = result.reply.judge(problem, whitespace, &text)? else { break };
            let mut found = FailedRun { run, generated, failed, hint: None };
            if self.fails_again(&mut found)? {
                return Ok(Some(found));
            }
            if result.has_memory_added_up {
                // The function leaks, but not too much on any one test. A judge starts a new process
                // for each test, and would accept it.
                first_run = run + 1;
                continue;
            }
            self.replayed_runs = first_run..run;
            found.hint =
                Some(if self.fails_again(&mut found)? { STATE_HINT } else { UNREPEATABLE_HINT });
            return Ok(Some(found));
        }
        Ok(None)
    }

    /// Repeats a failed run in a fresh child. If it fails again, the new failure replaces the old one.
    /// If the test is cancelled meanwhile, the old failure stands.
    fn fails_again(&mut self, found: &mut FailedRun) -> Result<bool> {
        let examiner = &self.hunt.examiner;
        let task = examiner.task(&found.generated.test, &found.failed.input, found.run);
        match examiner.examine(self, task) {
            Ok(Some(failed)) => found.failed = failed,
            Ok(None) => return Ok(false),
            Err(failure) if is_cancellation(&failure) => {}
            Err(failure) => return Err(failure),
        }
        Ok(true)
    }

    /// Lets one child go through the runs from `first_run` on. Its reply has no fault if they all pass.
    fn search_in_one_child(&mut self, first_run: u64) -> Result<ChildResult> {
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
        run_in_child(examiner.allowance, Printing::AsParent, cancel, search)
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
        Ok(run_in_child(task.allowance, Printing::Captured, cancel, reply)?.reply)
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
