//! What only Sudoku's jobs are told.

use crate::problems::Common;
use crate::sudoku::{Difficulty, Options, Symmetry};
use std::sync::atomic::AtomicU64;

/// What to print for each puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    #[default]
    Solve,
    Count,
    Candidates,
    Rate,
    Explain,
    Minimize(Symmetry),
}

impl Task {
    pub fn prints_grids(self) -> bool {
        matches!(self, Self::Solve | Self::Candidates | Self::Minimize(_))
    }

    /// Whether it works from the count and the solution of one search.
    pub fn is_search(self) -> bool {
        matches!(self, Self::Solve | Self::Count)
    }
}

/// A layout for printed grids that replaces the judge's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridFormat {
    Line,
    Grid,
    Pretty,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct RunSettings<'a> {
    pub task: Task,
    pub format: Option<GridFormat>,
    pub pencil_marks: bool,
    /// The most solutions to print or count for one puzzle.
    pub limit: Option<u64>,
    pub budget: Option<u64>,
    /// 0 means 1.
    pub threads: usize,
    /// Counts the puzzles answered.
    pub progress: Option<&'a AtomicU64>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct GenerateSettings {
    pub format: Option<GridFormat>,
    pub symmetry: Symmetry,
    pub difficulty: Option<Difficulty>,
    pub budget: Option<u64>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ValidateSettings {
    pub budget: Option<u64>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct CheckSettings {
    pub pencil_marks: bool,
    pub limit: Option<u64>,
    pub budget: Option<u64>,
}

/// Options for a search on one thread.
pub(super) fn search_options(common: Common<'_>, budget: Option<u64>) -> Options<'_> {
    Options { budget, cancel: common.cancel, ..Options::default() }
}
