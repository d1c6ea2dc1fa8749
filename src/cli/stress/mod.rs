//! `stress`: runs a solution on generated tests, and shrinks the first that it fails.

mod capture;
mod report;
mod trial;

use super::arguments::{Invocation, NoFlags, Stress};
use super::files::{Output, create_folder};
use super::terminal::Terminal;
use crate::Error;
use crate::os::signals::deferring_stop;
use crate::problems::sudoku::{GenerateSettings, ValidateSettings};
use crate::problems::{Recipe, Shrinker};
use crate::stream::{Cause, Failure, Result, Sink};
use std::path::Path;
use std::time::{Duration, Instant};
use trial::{Failed, Solution, Verdict};

/// Each step that still exceeds a time limit costs that limit, so shrinking needs one of its own.
const SHRINKING_TIME: Duration = Duration::from_secs(45);

/// Returns whether every run passed.
pub(super) fn stress(request: &Invocation<Stress, NoFlags>, terminal: &Terminal) -> Result<bool> {
    let Invocation { problem, common, flags, .. } = *request;
    let grading = problem.grading(common)?;
    let solution = Solution {
        problem,
        common,
        whitespace: flags.whitespace.whitespace,
        command: &flags.command,
        time_limit: flags.time_limit.unwrap_or(Duration::from_secs(grading.seconds)),
        megabytes: flags.memory_limit.unwrap_or(grading.megabytes),
    };
    let hunt = Hunt {
        solution,
        seed: flags.seed.number(terminal),
        runs: flags.runs,
        folder: flags.save.as_deref(),
    };
    let find = || {
        let has_passed = hunt.find_and_show(terminal);
        terminal.end_progress();
        has_passed
    };
    deferring_stop(find).map_err(Failure::usage)?
}

/// The search for a test that the solution fails.
struct Hunt<'a> {
    solution: Solution<'a>,
    seed: u64,
    runs: u64,
    folder: Option<&'a Path>,
}

impl Hunt<'_> {
    fn find_and_show(&self, terminal: &Terminal) -> Result<bool> {
        self.folder.map_or(Ok(()), create_folder)?;
        let mut output = Output::standard(terminal)?;
        // The exit status and the files still tell, if nobody reads on.
        let mut print = |text: String| match output.write(text.as_bytes()) {
            Err(failure) if failure.cause == Cause::Write(std::io::ErrorKind::BrokenPipe) => Ok(()),
            printed => printed,
        };
        let Some((run, mut failed)) = self.find_failure(terminal)? else {
            print(format!("passed {} of {0} runs\n", self.runs))?;
            return Ok(true);
        };
        let bytes = failed.input.len();
        print(format!(
            "run {run} of {}: {}, on {bytes} bytes of input\n",
            self.runs, failed.verdict
        ))?;
        let how = match self.shrink(&mut failed, terminal) {
            Err(stopped) if stopped.cause == Cause::Solver(Error::Cancelled) => {
                "stopped shrinking at"
            }
            shrunk => shrunk.map(|()| "shrunk to")?,
        };
        terminal.end_progress();
        print(format!("{how} {} bytes\n{}", failed.input.len(), report::describe(&failed)))?;
        print(report::save(&failed, self.folder)?).map(|()| false)
    }

    /// The first third of the runs works up to tests of the full size.
    fn find_failure(&self, terminal: &Terminal) -> Result<Option<(u64, Failed)>> {
        let Solution { problem, common, .. } = self.solution;
        let generator = problem.job(|| Ok(GenerateSettings::default()))?;
        let full = Recipe::default();
        let (steps, warm_runs) = (problem.warm_up(common, full)?, (self.runs / 3).min(120));
        for run in 0..self.runs {
            terminal.show(format!("run {} of {}", run + 1, self.runs));
            let recipe = match run < warm_runs {
                true => steps[run as usize * steps.len() / warm_runs as usize],
                false => full,
            };
            let (seed, mut input) = (self.seed.wrapping_add(run), Vec::new());
            generator.generate(common, &Recipe { seed, ..recipe }, &mut input)?;
            if let Some(failed) = self.solution.try_input(&input)? {
                return Ok(Some((run + 1, failed)));
            }
        }
        Ok(None)
    }

    /// Replaces `failed` with ever smaller runs that have its verdict.
    fn shrink(&self, failed: &mut Failed, terminal: &Terminal) -> Result<()> {
        let (start, input) = (Instant::now(), failed.input.clone());
        let mut solution = self.solution;
        if failed.verdict != Verdict::TimeLimit {
            // A smaller input that takes far longer is not worth the wait.
            solution.time_limit = solution.time_limit.min(4 * failed.took + Duration::from_secs(1));
        }
        let still_fails = &mut |text: &[u8]| {
            if text == failed.input {
                return Ok(true);
            } else if start.elapsed() > SHRINKING_TIME {
                return Err(Error::Cancelled.into());
            }
            terminal.show(format!("shrinking: {} bytes", failed.input.len()));
            let again = solution.try_input(text)?;
            let again = again.filter(|again| again.verdict == failed.verdict);
            Ok(again.map(|again| *failed = again).is_some())
        };
        let shrinker = Shrinker { still_fails, output: &mut Vec::new(), cancel: None };
        let job = self.solution.problem.job(|| Ok(ValidateSettings::default()))?;
        job.shrink(self.solution.common, &mut &*input, shrinker, &mut |_| ())
    }
}
