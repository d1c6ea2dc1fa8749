//! Which test each run gets. Whatever a solution is least to blame for comes last, so that it hides
//! no plainer mistake:
//!
//! ```text
//!     │ ordinary kinds      │ edge cases too      │ slow kinds too      │
//!     │ growing │ full size │ growing │ full size │ full size           │
//! ```

use crate::kit::limits::Limits;
use crate::kit::{Problem, Recipe, Statement, Suite};
use crate::stream::{Failure, Result};

/// The most runs of ordinary kinds before others join them. Past that, more would only put off the
/// others.
const MOST_ORDINARY_RUNS: u64 = 300;

/// The most runs in which sizes grow.
const MOST_GROWING_RUNS: u64 = 60;

/// A test and its texts are held in memory, so its cases are fewer where they are large.
const LARGEST_SIDE: usize = 8192;

/// How far the sizes go beyond the least, in one step after another.
const GROWTH: [usize; 5] = [1, 2, 3, 5, 11];

/// A further step has this many small cases, if their number has no limit.
const MANY_CASES: u64 = 300;

/// Otherwise it has as many as the limit allows, up to this.
const MOST_CASES: u64 = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// `None` leaves the suite to the judge.
    pub suite: Option<Suite>,
    /// That of the first run. Each run has the next.
    pub seed: u64,
    pub runs: u64,
}

/// A schedule that knows its problem.
pub(super) struct Runs {
    schedule: Schedule,
    suite: Suite,
    limits: Limits,
    are_sizes_of_boxes: bool,
    /// How many runs, from the first, have only ordinary kinds.
    pub ordinary: u64,
    first_slow: u64,
}

impl Schedule {
    pub const USUAL_RUNS: u64 = 100;

    /// Slow kinds are in the last third of the runs, but in at most `most_slow`.
    pub(super) fn for_problem(self, problem: &dyn Problem, most_slow: u64) -> Result<Runs> {
        let Statement { limits, are_sizes_of_boxes, .. } = *problem.statement();
        let suite = self.suite.unwrap_or(problem.usual_suite());
        if limits.max_size > LARGEST_SIDE {
            return Err(Failure::usage(format_args!(
                "a stress test has sizes up to the limit of {LARGEST_SIDE}"
            )));
        }
        let ordinary = match suite {
            Suite::Ordinary => self.runs,
            _ => (self.runs.saturating_add(1) / 3).min(MOST_ORDINARY_RUNS),
        };
        let first_slow = self.runs - self.runs.div_ceil(3).min(most_slow);
        Ok(Runs { schedule: self, suite, limits, are_sizes_of_boxes, ordinary, first_slow })
    }
}

fn fitting_memory(limits: Limits) -> Limits {
    let fitting = (LARGEST_SIDE / limits.max_size).pow(2) as u64;
    Limits { max_cases: limits.max_cases.min(fitting), ..limits }
}

impl Runs {
    pub fn count(&self) -> u64 {
        self.schedule.runs
    }

    /// Returns the limits and the recipe for the test of the run with this index.
    pub fn test(&self, run: u64) -> (Limits, Recipe) {
        let (suite, stage) = match run {
            _ if run < self.ordinary => (Suite::Ordinary, 0..self.ordinary),
            _ if run < self.first_slow => (Suite::Quick, self.ordinary..self.first_slow),
            _ => (self.suite, run..run),
        };
        let seed = self.schedule.seed.wrapping_add(run);
        let recipe = Recipe { suite: Some(suite), seed, is_for_stress: true, ..Recipe::default() };
        let growing = (stage.end - stage.start).div_ceil(3).min(MOST_GROWING_RUNS);
        if run - stage.start >= growing {
            return (fitting_memory(self.limits), recipe);
        }
        let step = (run - stage.start) as usize * (GROWTH.len() + 1) / growing as usize;
        let Limits { min_size, max_size, max_cases } = self.limits;
        let up_to =
            |growth: usize| Limits { max_size: max_size.min(min_size + growth), ..self.limits };
        match GROWTH.get(step) {
            _ if self.are_sizes_of_boxes && min_size == max_size => {
                (Limits { max_cases: 1, ..self.limits }, recipe)
            }
            _ if self.are_sizes_of_boxes => (up_to(1), recipe),
            Some(&growth) => (fitting_memory(up_to(growth)), recipe),
            None => {
                let many = if max_cases == Limits::ANY_NUMBER { MANY_CASES } else { MOST_CASES };
                let limits = fitting_memory(up_to(2));
                (limits, Recipe { cases: Some(limits.max_cases.min(many)), ..recipe })
            }
        }
    }
}
