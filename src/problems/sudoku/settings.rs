//! The settings that only Sudoku has. The command line and the C API fill them in.
//!
//! The settings that all three problems share, such as the judge, are in `problems::Setup`.

use crate::collections::{Column, Reading, Variant};
use crate::sudoku::{Demand, Symmetry};
use std::sync::atomic::AtomicU64;

/// What to print for each puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    /// Print the solution.
    #[default]
    Solve,
    /// Print the number of solutions.
    Count,
    /// Print the digits that each cell may still take.
    Candidates,
    /// Print the class of the hardest technique that a person needs to solve the puzzle.
    Rate(Techniques),
    /// Print the numeric score of the hardest step.
    Score,
    /// Print every step that a person would take.
    Explain(Techniques),
    /// Print what a player should do next.
    Hint,
    /// Print whether the answer that the input has beside the puzzle is right.
    Verify,
    /// Print the puzzle without the givens that it does not need. The givens are tried in reading
    /// order, or in a random order if the second field holds a seed.
    Minimize(Symmetry, Option<u64>),
    /// Print the smallest of all the puzzles that are equivalent to this one.
    Canonical,
    /// Print `copies` random puzzles that are equivalent to this one.
    Shuffle { seed: u64, copies: u64 },
}

/// Which human solving techniques a rating or an explanation may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Techniques {
    /// Singles, locked candidates, subsets and fish (such as the X-wing).
    #[default]
    Basic,
    /// The basic techniques, and also wings, uniqueness patterns and chains.
    All,
}

impl Task {
    pub fn prints_grids(self) -> bool {
        !(self.takes_steps() || matches!(self, Self::Count | Self::Verify))
    }

    /// Returns true if the task solves the puzzle step by step, as a person does.
    pub fn takes_steps(self) -> bool {
        matches!(self, Self::Rate(_) | Self::Score | Self::Explain(_) | Self::Hint)
    }

    /// Returns the name of the column or JSON key in which `--keep` adds the answer to a record.
    pub(super) fn answer_name(self) -> &'static str {
        match self {
            Self::Solve => "solution",
            Self::Count => "count",
            Self::Candidates => "candidates",
            Self::Rate(_) | Self::Explain(_) => "rating",
            Self::Score => "score",
            Self::Hint => "hint",
            Self::Verify => "verdict",
            Self::Minimize(..) => "minimized",
            Self::Canonical => "canonical",
            Self::Shuffle { .. } => "shuffled",
        }
    }

    /// Returns true if the task is worth giving to helper threads. The remaining tasks take less
    /// time than reading the puzzle does.
    pub(super) fn gains_by_threads(self) -> bool {
        !matches!(self, Self::Candidates | Self::Verify | Self::Shuffle { .. })
    }

    /// Returns true if the task needs only one run of the solver, which gives a solution and the
    /// number of solutions.
    pub fn is_search(self) -> bool {
        matches!(self, Self::Solve | Self::Count)
    }
}

/// The layout of printed grids that `--format` asks for. It replaces the judge's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridFormat {
    /// The whole grid on one line.
    Line,
    /// One line for each row, with spaces between the cells.
    Grid,
    /// Like `Grid`, with lines drawn between the boxes.
    Pretty,
}

/// How an input is read and answered. `check` uses the same settings to compute the expected
/// output.
#[derive(Clone, Copy, Default)]
pub(crate) struct RunSettings<'a> {
    pub task: Task,
    pub format: Option<GridFormat>,
    pub reading: Reading<'a>,
    /// The column or JSON key that holds the answers for `verify` to grade.
    pub answer_column: Option<Column<'a>>,
    /// The text of `--givens`: the original puzzle, before the player filled in any cell. Hints use
    /// it to find the player's mistake.
    pub givens: Option<&'a str>,
    /// The text of `--entries`: the cells that are filled in so far, when the input holds only
    /// pencil marks.
    pub entries: Option<&'a str>,
    /// True if each record of the input is printed again, with its answer added (`--keep`).
    pub keep: bool,
    /// True if a bad record, or a puzzle that uses up its budget, gets the answer `error`. The run
    /// then continues, and fails only at the end.
    pub keep_going: bool,
    /// The most solutions to print or count for one puzzle.
    pub limit: Option<u64>,
    /// The limit on the solver's work for one puzzle (`--budget`).
    pub budget: Option<u64>,
    /// The number of threads to use. 0 means the same as 1.
    pub threads: usize,
    /// A counter that the run keeps at the number of puzzles answered so far.
    pub progress: Option<&'a AtomicU64>,
}

/// How the puzzles of a test are generated and validated.
#[derive(Clone, Copy, Default)]
pub(crate) struct TestSettings {
    pub format: Option<GridFormat>,
    /// The symmetry, difficulty and score that each puzzle must have. `demand.givens` is left
    /// unset, because the generator computes it from the density and the size of the grid.
    pub demand: Demand,
    pub budget: Option<u64>,
    /// The number of threads to use. 0 means the same as 1.
    pub threads: usize,
}

/// All of Sudoku's own settings.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings<'a> {
    /// The settings for answering an input. Tests also take their rules and symbols from
    /// `run.reading.variant`.
    pub run: RunSettings<'a>,
    pub tests: TestSettings,
}

impl<'a> Settings<'a> {
    /// Returns the settings for a job that answers or checks an input.
    pub fn for_run(run: RunSettings<'a>) -> Self {
        Self { run, tests: TestSettings::default() }
    }

    /// Returns the settings for a job that generates or validates tests with the rules in
    /// `variant`.
    pub fn for_tests(variant: Variant<'a>, tests: TestSettings) -> Self {
        let reading = Reading { variant, ..Reading::default() };
        Self { run: RunSettings { reading, ..RunSettings::default() }, tests }
    }
}
