//! Sets up the stress test of a function, for the C functions such as `gridsolve_parity_stress`.

use super::allowance::Allowance;
use super::examiner::Examiner;
use super::function::{Caller, Function};
use super::hunt::Hunt;
use super::schedule::Schedule;
use crate::kit::recipe::MOST_KINDS;
use crate::kit::{Problem, Whitespace};
use crate::stream::{Cause, Failure, Position, Result, Sink};

pub(crate) struct Harness<'a> {
    pub problem: &'a dyn Problem,
    pub schedule: Schedule,
    /// Whether the function runs in a child process, under the judge's limits.
    pub is_isolated: bool,
    /// What to tell the user if an answer is wrong only inside a marked margin.
    pub stray_read_hint: &'static str,
}

impl Harness<'_> {
    /// Tests the function that `caller` calls. Any verdict against it is returned as a wrong answer.
    pub fn run(&self, caller: &mut Caller, report: &mut dyn Sink) -> Result<()> {
        let statement = self.problem.statement();
        let allowance = Allowance {
            cpu_time: statement.grading.time,
            megabytes: statement.grading.megabytes,
            time_setting: "the key 'seconds' in the option judge",
            memory_setting: "the key 'megabytes' in the option judge",
        };
        // Without isolation, nothing can stop a function that takes too long. So shrinking makes no
        // new slow cases, and the slow kinds get just enough runs for each to come once. An isolated
        // function gets the same tests, so that isolation never changes which mistake is found.
        let examiner = Examiner {
            problem: self.problem,
            whitespace: Some(Whitespace::Exact),
            allowance,
            must_stay_quick: true,
        };
        let most_slow_runs = (MOST_KINDS as u64).div_ceil(statement.limits.max_cases);
        let mut hunt = Hunt::new(examiner, self.schedule, most_slow_runs)?;
        hunt.stray_read_hint = Some(self.stray_read_hint);

        let mut function = Function { caller, cancel: statement.cancel };
        let failed = match self.is_isolated {
            false => hunt.run(&mut function, report)?,
            #[cfg(unix)]
            true => super::isolated::run(&hunt, function, report)?,
            #[cfg(not(unix))]
            true => {
                return Err(Failure::usage(
                    "the option isolate needs fork, which this system lacks",
                ));
            }
        };
        match failed {
            None => Ok(()),
            Some(failed) => {
                Err(Failure::new(Cause::WrongAnswer, Position::default(), failed.fault))
            }
        }
    }
}
