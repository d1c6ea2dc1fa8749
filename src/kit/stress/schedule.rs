//! Chooses the test for each run of a stress test.
//!
//! Small and ordinary cases come first, so that a simple mistake is found on a simple input. The cases
//! that a real judge is least likely to have come last. The runs go from left to right:
//!
//! ```text
//!     │ ordinary kinds      │ edge cases too      │ slow kinds too      │
//!     │ growing │ full size │ growing │ full size │ full size           │
//! ```

use crate::kit::limits::Limits;
use crate::kit::{Problem, Recipe, Statement, Suite};
use crate::stream::{Failure, Result};

/// The most runs that have only ordinary kinds. More of them would only delay the edge cases.
const MOST_ORDINARY_RUNS: u64 = 300;

/// The most runs at the start of a stage in which the sizes are still growing.
const MOST_GROWING_RUNS: u64 = 60;

/// The largest side of a case. A test is held in memory, so it has at most as many cells in all as one
/// square case of this side.
const LARGEST_SIDE: usize = 8192;

/// The growing runs are split into steps. In each step, sizes may exceed the smallest size by this much.
const GROWTH: [usize; 5] = [1, 2, 3, 5, 11];

/// One last growing step has many small cases. This is their number if the statement sets no limit.
const MANY_CASES: u64 = 300;

/// If the statement does set a limit, that step has as many cases as it allows, but at most this many.
const MOST_CASES: u64 = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// `None` stands for the judge's usual suite.
    pub suite: Option<Suite>,
    /// The seed of the first run. Each later run adds 1.
    pub seed: u64,
    pub runs: u64,
}

/// A [`Schedule`] that is fitted to one problem's limits.
pub(super) struct Runs {
    schedule: Schedule,
    suite: Suite,
    limits: Limits,
    are_sizes_of_boxes: bool,
    /// How many runs, from the first, have only ordinary kinds.
    pub ordinary: u64,
    /// The index of the first run that may have slow kinds.
    first_slow: u64,
}

impl Schedule {
    pub const USUAL_RUNS: u64 = 100;

    /// Fits the schedule to a problem. The last third of the runs get the slow kinds, but at most
    /// `most_slow` runs do.
    pub(super) fn for_problem(self, problem: &dyn Problem, most_slow: u64) -> Result<Runs> {
        let Statement { limits, are_sizes_of_boxes, .. } = *problem.statement();
        let suite = self.suite.unwrap_or(problem.usual_suite());
        if limits.max_size > LARGEST_SIDE {
            return Err(Failure::usage(format_args!(
                "the sizes in a stress test must not exceed the limit of {LARGEST_SIDE}"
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

/// Lowers the number of cases until a test of the largest cases fits in memory.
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
