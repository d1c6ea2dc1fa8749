//! What the programs' flags and the C run options set.

use crate::error::check_cancel;
use crate::stream::{Failure, Result};
use crate::sudoku::{Difficulty, Options, Symmetry};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicI32, AtomicU64};

/// What to print for each Sudoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    Solve,
    Count,
    Candidates,
    Rate,
    Explain,
    Minimize,
}

/// A layout for printed grids that replaces the judge's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridFormat {
    Line,
    Grid,
    Pretty,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub judge: Option<&'a str>,
    pub cancel: Option<&'a AtomicI32>,

    pub task: Task,
    pub format: Option<GridFormat>,
    pub pencil_marks: bool,
    pub limit: Option<u64>,
    pub budget: Option<u64>,
    pub threads: usize,
    /// Counts the puzzles answered.
    pub progress: Option<&'a AtomicU64>,

    pub seed: u64,
    pub cases: Option<u64>,
    pub min_size: Option<usize>,
    pub max_size: Option<usize>,
    /// Percent of the cells: mines, ones or givens.
    pub density: Option<usize>,
    pub symmetry: Symmetry,
    pub difficulty: Option<Difficulty>,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self {
            judge: None,
            cancel: None,
            task: Task::Solve,
            format: None,
            pencil_marks: false,
            limit: None,
            budget: None,
            threads: 1,
            progress: None,
            seed: 0,
            cases: None,
            min_size: None,
            max_size: None,
            density: None,
            symmetry: Symmetry::None,
            difficulty: None,
        }
    }
}

impl<'a> Settings<'a> {
    pub(super) fn search_options(&self) -> Options<'a> {
        Options { smallest: false, threads: self.threads, budget: self.budget, cancel: self.cancel }
    }

    pub(super) fn check_cancel(&self) -> Result<()> {
        Ok(check_cancel(self.cancel)?)
    }

    /// The number of cases to generate.
    pub(super) fn case_count(&self) -> u64 {
        self.cases.unwrap_or(10)
    }

    /// The sizes to generate. They may exceed the statement's, up to what the programs read.
    pub(super) fn sizes(
        &self,
        statement: RangeInclusive<usize>,
        limit: usize,
    ) -> Result<(usize, usize)> {
        let low = self.min_size.unwrap_or(*statement.start());
        let high = self.max_size.unwrap_or(low.max(*statement.end()));
        if low < *statement.start() || low > high || high > limit {
            let least = statement.start();
            return Err(Failure::usage(format!(
                "sizes {low} to {high} are not a range within {least} to {limit}"
            )));
        }
        Ok((low, high))
    }
}
