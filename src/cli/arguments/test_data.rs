//! The subcommands that make and judge tests.

use super::flags::InputFile;
use super::puzzles::{Budget, Format, InputForm, Limit, OtherRules, Pattern, PencilMarks, Threads};
use super::values::{Seed, choice, percent, positive, score_range, seconds};
use crate::cli::files::unless_standard;
use crate::cli::protocol::Protocol;
use crate::cli::terminal::Terminal;
use crate::problems::sudoku::{CheckSettings, GenerateSettings, Reading};
use crate::problems::{Recipe, Suite, Whitespace};
use crate::stream::message::quote;
use crate::stream::{Failure, Result};
use crate::sudoku::{Difficulty, Score};
use clap::{Args, ValueEnum, ValueHint};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
pub(crate) struct Generate {
    #[command(flatten)]
    seed: SeedFlag,
    /// 2: every kind of case that the statement allows. 1: only the ordinary kinds
    #[arg(long, value_name = "NAME", default_value = "2", value_parser = choice([
        ("1", Suite::Ordinary),
        ("2", Suite::Full),
        ("latest", Suite::Full),
    ]))]
    suite: Suite,
    /// The number of cases [default: one of each kind]
    #[arg(long, value_name = "N", value_parser = positive::<u64>())]
    cases: Option<u64>,
    /// The least side, or box size [default: the statement's]
    #[arg(long, value_name = "N", value_parser = positive::<usize>())]
    min_size: Option<usize>,
    /// The greatest side, or box size [default: the statement's]
    #[arg(long, value_name = "N", value_parser = positive::<usize>())]
    max_size: Option<usize>,
    /// The share of mines, of ones, or of givens as far as uniqueness allows [default: varied]
    #[arg(long, value_name = "PERCENT", value_parser = percent())]
    density: Option<usize>,
    /// Write tests with their answers into this folder, as 01.in, 01.ans and so on
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
    /// The number of tests. Test k has the seed plus k - 1
    #[arg(long, value_name = "N", requires = "out", default_value = "1", value_parser = positive::<u64>())]
    pub files: u64,
    /// The number of the first test
    #[arg(long, value_name = "N", requires = "out", default_value = "1", value_parser = positive::<u64>())]
    pub first: u64,
    /// Replace files that hold something else
    #[arg(long, requires = "out")]
    pub force: bool,
}

impl Generate {
    pub fn recipe(&self, terminal: &Terminal) -> Recipe {
        let Self { suite, cases, min_size, max_size, density, .. } = *self;
        Recipe { suite, seed: self.seed.number(terminal), cases, min_size, max_size, density }
    }
}

#[derive(Args)]
pub(crate) struct SudokuGenerate {
    /// The exact rating
    #[arg(long, value_name = "NAME", value_parser = choice(Difficulty::ALL.map(|level| (level.name(), level))))]
    difficulty: Option<Difficulty>,
    /// The range of what rate --score gives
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
    pub fn settings(&self) -> GenerateSettings<'_> {
        GenerateSettings {
            variant: self.rules.variant(),
            format: self.format.format,
            symmetry: self.pattern.symmetry,
            difficulty: self.difficulty,
            scores: self.score,
            threads: self.threads.count(),
            budget: self.budget.budget,
        }
    }
}

#[derive(Args)]
pub(crate) struct Validate {
    #[command(flatten)]
    pub input: InputFile,
    #[command(flatten)]
    system: ContestSystem,
}

impl Validate {
    /// `None` if the exit statuses are the program's own.
    pub fn protocol(&self) -> Option<Protocol<'_>> {
        self.system.is_kattis().then_some(Protocol::Kattis { feedback: None })
    }
}

/// The files are named after their places in testlib's protocol. Kattis has others in those places.
#[derive(Args)]
pub(crate) struct Check {
    /// The test's input
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    test: PathBuf,
    /// The output to judge, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The reference answer, which is judged too
    #[arg(required_if_eq("protocol", "kattis"), value_hint = ValueHint::FilePath)]
    answer: Option<PathBuf>,
    /// A file to write the verdict to
    #[arg(value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,
    /// A second flag of Kattis' own validator
    #[arg(hide = true)]
    flag: Option<PathBuf>,
    /// Write the report as XML. testlib's -appes does too
    #[arg(long, requires = "report")]
    appes: bool,
    #[command(flatten)]
    whitespace: WhitespaceFlag,
    #[command(flatten)]
    system: ContestSystem,
}

impl Check {
    /// The input, the output and the answer. `None` is standard input, or for the answer no file.
    pub fn files(&self) -> [Option<&Path>; 3] {
        let [first, second] = [&self.test, &self.output].map(|path| unless_standard(path));
        let third = self.answer.as_deref().and_then(unless_standard);
        if self.system.is_kattis() { [first, None, second] } else { [first, second, third] }
    }

    pub fn protocol(&self) -> Protocol<'_> {
        let [feedback, report] =
            [&self.answer, &self.report].map(|path| path.as_deref().and_then(unless_standard));
        match self.system.is_kattis() {
            true => Protocol::Kattis { feedback },
            false => Protocol::Testlib { report, is_appes: self.appes },
        }
    }

    /// Kattis passes a problem's flags after the folder. Case always counts here.
    pub fn whitespace(&self) -> Result<Option<Whitespace>> {
        let (is_kattis, mut rule) = (self.system.is_kattis(), self.whitespace.whitespace);
        let appes = self.appes.then_some(Path::new("-appes"));
        let for_kattis =
            [self.report.as_deref(), appes].into_iter().flatten().filter(|_| is_kattis);
        for flag in for_kattis.chain(self.flag.as_deref()).map(Path::to_string_lossy) {
            match &*flag {
                "case_sensitive" if is_kattis => {}
                "space_change_sensitive" if is_kattis => rule = Some(Whitespace::Exact),
                _ => {
                    return Err(Failure::usage(format_args!(
                        "unexpected argument {}",
                        quote(&flag)
                    )));
                }
            }
        }
        Ok(rule)
    }
}

#[derive(Args)]
pub(crate) struct SudokuCheck {
    #[command(flatten)]
    form: InputForm,
    #[command(flatten)]
    marks: PencilMarks,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    budget: Budget,
}

impl SudokuCheck {
    pub fn settings(&self) -> CheckSettings<'_> {
        let reading = Reading { pencil_marks: self.marks.pencil_marks, ..self.form.reading() };
        CheckSettings { reading, limit: self.limit.limit, budget: self.budget.budget }
    }
}

#[derive(Args)]
pub(crate) struct Stress {
    #[command(flatten)]
    pub seed: SeedFlag,
    /// The number of tests
    #[arg(long, value_name = "N", default_value = "100", value_parser = positive::<u64>())]
    pub runs: u64,
    /// For one run, by the clock [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// For one process [default: the judge's]
    #[arg(long, value_name = "MB", value_parser = positive::<u64>())]
    pub memory_limit: Option<u64>,
    #[command(flatten)]
    pub whitespace: WhitespaceFlag,
    /// The folder for fail.in, fail.ans and fail.out [default: this one]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// The solution and its arguments. No shell sees them
    #[arg(required = true, trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct SeedFlag {
    /// The same seed gives the same bytes. A random one is printed
    #[arg(long, value_name = "N|random", default_value = "0")]
    seed: Seed,
}

impl SeedFlag {
    pub fn number(&self, terminal: &Terminal) -> u64 {
        self.seed.number(terminal)
    }
}

#[derive(Args)]
pub(crate) struct WhitespaceFlag {
    /// How much of it must be as expected [default: the judge's]
    #[arg(long, value_name = "NAME", value_parser = choice([
        ("exact", Whitespace::Exact),
        ("line-ends", Whitespace::LineEnds),
        ("tokens", Whitespace::Tokens),
    ]))]
    pub whitespace: Option<Whitespace>,
}

/// What contest systems pass to a checker and to a validator.
#[derive(Args)]
struct ContestSystem {
    /// The arguments and exit statuses
    #[arg(long, value_name = "NAME", default_value = "testlib")]
    protocol: ProtocolName,
    /// Ignored: every test has the same rules
    #[arg(long, value_name = "NAME")]
    testset: Option<String>,
    /// Ignored too
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ProtocolName {
    Testlib,
    Kattis,
}

impl ContestSystem {
    fn is_kattis(&self) -> bool {
        self.protocol == ProtocolName::Kattis
    }
}
