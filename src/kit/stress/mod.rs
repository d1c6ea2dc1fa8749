//! Stress tests: runs a solution on generated tests, and shrinks the first test that it fails.
//!
//! | file | job |
//! | --- | --- |
//! | `solution` | The trait for whatever is tested. The programs implement it for a command. |
//! | `allowance` | The limits on time and memory, and their verdicts. |
//! | `schedule` | Chooses the test of each run. |
//! | `examiner` | Judges a solution on one test, and shrinks a failure. |
//! | `hunt` | Goes through the runs up to the first failure. |
//! | `report` | Prints a failure. |
//! | `function`, `isolated` | A C function as the solution, in this process or in a child. |
//! | `harness` | Sets up the stress test of a function. |

mod allowance;
mod examiner;
mod function;
mod harness;
mod hunt;
#[cfg(unix)]
mod isolated;
mod report;
mod schedule;
mod solution;

pub(crate) use function::{Caller, Trial};
pub(crate) use harness::Harness;
pub(crate) use schedule::Schedule;
#[cfg(feature = "cli")]
pub(crate) use {
    allowance::{Allowance, Stopwatch, Usage},
    examiner::Examiner,
    hunt::Hunt,
    report::write_end_of_errors,
    solution::{Failed, KEPT_ERRORS, Progress, Reply, Solution, Task},
};
