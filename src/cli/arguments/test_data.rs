//! The arguments of `generate` and `stress`, and the flags that say what a test may contain.

use super::puzzles::{Budget, Format, OtherRules, Pattern, Threads};
use super::values::{Seed, answer_suffix, choice, percent, positive, score_range, seconds};
use crate::cli::terminal::Terminal;
use crate::kit::stress::Schedule;
use crate::kit::{GivenLimits, Recipe, Suite, Whitespace};
use crate::problems::sudoku::{Settings, TestSettings};
use crate::sudoku::{Demand, Difficulty, Score};
use clap::{Args, ValueHint};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
pub(crate) struct Generate {
    #[command(flatten)]
    choice: CaseChoice,
    /// The number of cases in a test [default: one of each kind]
    #[arg(long, value_name = "N", value_parser = positive::<u64>())]
    cases: Option<u64>,
    #[command(flatten)]
    pub limits: LimitFlags,
    /// The percentage of cells that are mines, ones or givens. A Sudoku keeps enough givens to have one solution [default: varies from case to case]
    #[arg(long, value_name = "PERCENT", value_parser = percent())]
    density: Option<usize>,
    /// Write tests with their answers into this folder, as 01.in, 01.ans and so on
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
    /// The ending of the answer files' names, such as .out
    #[arg(long, value_name = "SUFFIX", requires = "out", default_value = ".ans", value_parser = answer_suffix)]
    pub answer_suffix: String,
    /// How many tests to write into the folder. Test 1 uses the seed, test 2 the seed plus 1, and so on
    #[arg(long, value_name = "N", requires = "out", default_value = "1", value_parser = positive::<u64>())]
    pub files: u64,
    /// The number that the first test gets in its name, for adding tests to a folder
    #[arg(long, value_name = "N", requires = "out", default_value = "1", value_parser = positive::<u64>())]
    pub first: u64,
    /// Overwrite files in the folder that have other contents
    #[arg(long, requires = "out")]
    pub force: bool,
}

impl Generate {
    pub fn recipe(&self, terminal: &Terminal) -> Recipe {
        let CaseChoice { seed, suite } = self.choice;
        Recipe {
            suite,
            seed: seed.number(terminal),
            cases: self.cases,
            density: self.density,
            is_for_stress: false,
        }
    }
}

#[derive(Args)]
pub(crate) struct SudokuGenerate {
    /// Make puzzles to which the subcommand rate gives exactly this rating
    #[arg(long, value_name = "NAME", value_parser = choice(Difficulty::ALL.map(|level| (level.name(), level))))]
    difficulty: Option<Difficulty>,
    /// Make puzzles to which rate --score gives a score in this range
    #[arg(long, value_name = "LOW..HIGH", value_parser = score_range)]
    score: Option<[Score; 2]>,
    #[command(flatten)]
    pattern: Pattern,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    rules: OtherRules,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    budget: Budget,
}

impl SudokuGenerate {
    pub fn has_format(&self) -> bool {
        self.format.format.is_some()
    }

    pub fn settings(&self) -> Settings<'_> {
        let demand = Demand {
            symmetry: self.pattern.symmetry,
            difficulty: self.difficulty,
            scores: self.score,
            givens: None,
        };
        let (format, budget) = (self.format.format, self.budget.budget);
        let tests = TestSettings { format, demand, budget, threads: self.threads.count() };
        Settings::for_tests(self.rules.variant(), tests)
    }
}

#[derive(Args)]
pub(crate) struct Stress {
    #[command(flatten)]
    choice: CaseChoice,
    /// The number of tests to generate and run
    #[arg(long, value_name = "N", default_value_t = Schedule::USUAL_RUNS, value_parser = positive::<u64>())]
    pub runs: u64,
    #[command(flatten)]
    pub limits: LimitFlags,
    /// The CPU time that the solution may use on one test [default: the judge's limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The memory that one process of the solution may use, including its stack [default: the judge's limit]
    #[arg(long, value_name = "MB", value_parser = positive::<u64>())]
    pub memory_limit: Option<u64>,
    #[command(flatten)]
    pub whitespace: WhitespaceFlag,
    /// The folder in which a failure is saved as fail.in, fail.ans and fail.out [default: the current folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Run the tests NAME.in of this folder instead of generated tests, and print a line for each
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["seed", "suite", "runs"])]
    pub tests: Option<PathBuf>,
    /// With --tests, print the line for each test as JSON
    #[arg(long, requires = "tests")]
    pub json: bool,
    /// With --tests, shrink the first test that fails, and save it
    #[arg(long, requires = "tests")]
    pub shrink: bool,
    /// The solution's program and its arguments. They are run directly, without a shell
    #[arg(required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
}

impl Stress {
    pub fn schedule(&self, terminal: &Terminal) -> Schedule {
        let CaseChoice { seed, suite } = self.choice;
        Schedule { suite, seed: seed.number(terminal), runs: self.runs }
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct SeedFlag {
    /// The seed for the random choices. The same seed always gives the same result. With 'random', the chosen seed is printed
    #[arg(long, value_name = "N|random", default_value = "0")]
    seed: Seed,
}

impl SeedFlag {
    pub fn number(&self, terminal: &Terminal) -> u64 {
        self.seed.number(terminal)
    }
}

#[derive(Args, Clone, Copy)]
struct CaseChoice {
    #[command(flatten)]
    seed: SeedFlag,
    /// Which kinds of case to make: 1 for only the ordinary kinds, or 2 for every kind that the statement allows [default: 2, but some Sudoku judges leave out the puzzles that defeat plain backtracking]
    #[arg(long, value_name = "NAME", value_parser = choice([
        ("1", Suite::Ordinary),
        ("2", Suite::Full),
        ("latest", Suite::Full),
    ]))]
    suite: Option<Suite>,
}

#[derive(Args)]
pub(crate) struct LimitFlags {
    /// The smallest side of a case or, for Sudoku, of a box [default: as in the statement]
    #[arg(long, value_name = "N", value_parser = positive::<usize>())]
    min_size: Option<usize>,
    /// The largest side of a case or, for Sudoku, of a box [default: as in the statement]
    #[arg(long, value_name = "N", value_parser = positive::<usize>())]
    max_size: Option<usize>,
    /// The most cases in one test [default: as in the statement]
    #[arg(long, value_name = "N", value_parser = positive::<u64>())]
    max_cases: Option<u64>,
}

impl LimitFlags {
    pub fn given(&self) -> GivenLimits {
        GivenLimits { min_size: self.min_size, max_size: self.max_size, max_cases: self.max_cases }
    }
}

#[derive(Args)]
pub(crate) struct WhitespaceFlag {
    /// How strictly whitespace is compared: exact allows no difference, line-ends allows spaces at the ends of lines, and tokens compares only the words [default: the judge's rule]
    #[arg(long, value_name = "NAME", value_parser = choice([
        ("exact", Whitespace::Exact),
        ("line-ends", Whitespace::LineEnds),
        ("tokens", Whitespace::Tokens),
    ]))]
    pub whitespace: Option<Whitespace>,
}
