//! `stress` without `--tests`: runs the command on generated tests, and saves the first failure.

use super::runner::Runner;
use super::save::save;
use crate::kit::Suite;
use crate::kit::stress::{Examiner, Hunt};
use crate::stream::{Result, Sink};

/// Returns the exit status.
pub(super) fn run(examiner: Examiner, runner: &mut Runner, report: &mut dyn Sink) -> Result<u8> {
    let Runner { flags, problem, terminal } = *runner;
    let schedule = flags.schedule(terminal);
    // The time limit stops a slow command, so any number of runs may have slow cases.
    let hunt = Hunt::new(examiner, schedule, schedule.runs)?;
    let Some(failed) = hunt.run(runner, report)? else {
        if schedule.suite.is_none() && problem.usual_suite() < Suite::Full {
            terminal.say(
                "note: --suite 2 has slower puzzles, which are built to defeat plain backtracking\n",
            );
        }
        return Ok(0);
    };
    save(problem, &failed, flags.save.as_deref(), report)?;
    Ok(1)
}
