//! Hunts for a generated test that the command fails.

use super::runner::{Runner, Usage};
use super::save::save;
use crate::Error;
use crate::cli::arguments::Stress;
use crate::cli::files::create_folder;
use crate::cli::terminal::Terminal;
use crate::problems::stress::{Hunt, Progress, Reply, Solution, Task};
use crate::problems::{Statement, Verdict};
use crate::stream::{Result, Sink};
use std::time::{Duration, Instant};

/// Each step that still exceeds a time limit costs that limit, so shrinking needs one of its own.
const SHRINKING_TIME: Duration = Duration::from_secs(45);

/// Returns the exit status.
pub(super) fn run(
    flags: &Stress,
    statement: &Statement,
    runner: Runner,
    report: &mut dyn Sink,
    terminal: &Terminal,
) -> Result<u8> {
    let (folder, runs) = (flags.save.as_deref(), flags.runs);
    folder.map_or(Ok(()), create_folder)?;
    let (schedule, whitespace) = (flags.schedule(terminal), flags.whitespace.whitespace);
    let hunt = Hunt { statement, schedule, whitespace, most_slow_runs: runs };
    let (last_run, shrinking_since) = Default::default();
    let command = &mut Command { statement, runner, terminal, runs, last_run, shrinking_since };
    let Some(failed) = hunt.run(command, report)? else { return Ok(0) };
    report.write(save(&failed, &statement.answer(&failed.input)?, folder)?.as_bytes()).map(|()| 1)
}

struct Command<'a> {
    statement: &'a Statement<'a>,
    runner: Runner<'a>,
    terminal: &'a Terminal,
    runs: u64,
    last_run: Usage,
    shrinking_since: Option<Instant>,
}

impl Solution for Command<'_> {
    fn reply(&mut self, Task { text, .. }: Task) -> Result<Reply> {
        let (reply, usage) = self.runner.run(text, self.statement.answer(text)?.len())?;
        self.last_run = usage;
        Ok(reply)
    }

    fn before(&mut self, next: Progress) -> Result<()> {
        match next {
            Progress::Run(run) => self.terminal.show(format!("run {run} of {}", self.runs)),
            Progress::Shrinking { verdict, bytes } => {
                if self.shrinking_since.is_none() && verdict != Verdict::TimeLimit {
                    // A smaller input that takes far longer is not worth the wait.
                    let took = self.last_run.clock_time.max(self.last_run.cpu_time);
                    let worthwhile = 4 * took + Duration::from_secs(1);
                    self.runner.time_limit = self.runner.time_limit.min(worthwhile);
                }
                if self.shrinking_since.get_or_insert_with(Instant::now).elapsed() > SHRINKING_TIME
                {
                    return Err(Error::Cancelled.into());
                }
                self.terminal.show(format!("shrinking: {bytes} bytes"));
            }
            Progress::Done => self.terminal.end_progress(),
        }
        Ok(())
    }
}
