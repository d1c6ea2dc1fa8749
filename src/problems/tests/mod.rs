//! Tests that run the three problems on text in memory, through the same entry points as the
//! programs. This file holds the helpers that the test files share.

mod checking;
mod collections;
mod described;
mod formats;
mod forms;
mod limits;
mod promise;
mod shrinking;
mod sizes;
mod splits;
mod studying;
mod test_data;
mod verifying;
mod writings;

use super::sudoku::{GridFormat, RunSettings, Task, Techniques, TestSettings};
use super::{ProblemEntry, Setup, minesweeper, parity, sudoku};
use crate::collections::{Column, Form, Reading, Variant};
use crate::kit::{self, GivenLimits, JudgeChoice, Leniency, Recipe, Shrinker, Suite, Whitespace};
use crate::random::Random;
use crate::stream::{Cause, Diagnostic, Failure, Position, Result, Source};
use crate::sudoku::{Demand, Difficulty, Score, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Problem {
    Minesweeper,
    Sudoku,
    Parity,
}

const PROBLEMS: [Problem; 3] = [Problem::Minesweeper, Problem::Sudoku, Problem::Parity];

impl Problem {
    fn entry(self) -> &'static ProblemEntry {
        match self {
            Self::Minesweeper => &minesweeper::ENTRY,
            Self::Sudoku => &sudoku::ENTRY,
            Self::Parity => &parity::ENTRY,
        }
    }

    fn judges(self) -> Vec<(&'static str, &'static str)> {
        self.entry().judges.names()
    }

    /// Builds the problem with the settings for answering or checking, and runs `job` on it.
    fn with<T>(
        self,
        settings: &Settings,
        job: impl FnOnce(&dyn kit::Problem) -> Result<T>,
    ) -> Result<T> {
        self.entry().with(settings.setup, &|| Ok(sudoku::Settings::for_run(settings.run)), job)
    }

    /// Builds the problem with the settings for generating or validating tests, and runs `job` on
    /// it.
    fn with_statement<T>(
        self,
        settings: &Settings,
        job: impl FnOnce(&dyn kit::Problem) -> Result<T>,
    ) -> Result<T> {
        let GenerateSettings { variant, format, symmetry, difficulty, scores, threads } =
            settings.puzzles;
        let demand = Demand { symmetry, difficulty, scores, givens: None };
        let tests = TestSettings { format, demand, budget: None, threads };
        let setup = Setup { limits: settings.limits, ..settings.setup };
        self.entry().with(setup, &|| Ok(sudoku::Settings::for_tests(variant, tests)), job)
    }
}

/// Everything that a user can observe from one run.
#[derive(Debug, PartialEq)]
struct Transcript {
    output: String,
    warnings: Vec<Diagnostic>,
    result: Result<()>,
}

/// The settings for all jobs together, so that a test can use one value to generate, validate and
/// answer an input.
#[derive(Clone, Copy, Default)]
struct Settings<'a> {
    setup: Setup<'a>,
    run: RunSettings<'a>,
    limits: GivenLimits,
    recipe: Recipe,
    puzzles: GenerateSettings<'a>,
}

impl Settings<'_> {
    fn judge_name(&self) -> Option<&str> {
        match self.setup.judge? {
            JudgeChoice::Name(name) => Some(name),
            JudgeChoice::Description(_) => None,
        }
    }
}

/// The flags of Sudoku's `generate`.
#[derive(Clone, Copy, Default)]
struct GenerateSettings<'a> {
    variant: Variant<'a>,
    format: Option<GridFormat>,
    symmetry: Symmetry,
    difficulty: Option<Difficulty>,
    scores: Option<[Score; 2]>,
    threads: usize,
}

fn most_cases(problem: Problem, settings: &Settings) -> u64 {
    problem.with_statement(settings, |problem| Ok(problem.statement().limits.max_cases)).unwrap()
}

fn run_source(problem: Problem, source: &mut dyn Source, settings: &Settings) -> Transcript {
    let mut output = Vec::new();
    let mut warnings = Vec::new();
    let keep = &mut |warning: &Diagnostic| warnings.push(warning.clone());
    let result = problem.with(settings, |problem| problem.run(source, &mut output, keep));
    Transcript { output: String::from_utf8(output).unwrap(), warnings, result }
}

fn run(problem: Problem, input: impl AsRef<[u8]>, settings: &Settings) -> Transcript {
    run_source(problem, &mut input.as_ref(), settings)
}

/// Returns the transcript of a successful run that prints `output` and gives no warning.
fn clean(output: impl Into<String>) -> Transcript {
    Transcript { output: output.into(), warnings: Vec::new(), result: Ok(()) }
}

/// Returns the default settings with the built-in judge of this name.
fn judged(judge: &str) -> Settings<'_> {
    Settings {
        setup: Setup { judge: Some(JudgeChoice::Name(judge)), ..Setup::default() },
        ..Settings::default()
    }
}

fn running(run: RunSettings<'_>) -> Settings<'_> {
    Settings { run, ..Settings::default() }
}

fn with_task(task: Task) -> Settings<'static> {
    running(RunSettings { task, ..RunSettings::default() })
}

fn generated(problem: Problem, settings: &Settings) -> String {
    let mut text = Vec::new();
    problem
        .with_statement(settings, |problem| problem.generate(&settings.recipe, &mut text))
        .unwrap();
    String::from_utf8(text).unwrap()
}

/// Generates a random valid input with this number of `cases`. Sudoku ignores `max_size`.
fn sample(problem: Problem, cases: u64, max_size: usize, random: &mut Random) -> String {
    let max_size = (problem != Problem::Sudoku).then_some(max_size);
    let suite = Some(Suite::Ordinary);
    let seed = random.bits();
    let cases = Some(cases);
    let recipe = Recipe { suite, seed, cases, ..Recipe::default() };
    let limits = GivenLimits { max_size, ..GivenLimits::default() };
    generated(problem, &Settings { limits, recipe, ..Settings::default() })
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}

/// Returns variations of `text` that must all give the same answers. They have the line ends,
/// spacing and encodings that arise when people save, type or paste an input.
fn harmless_forms(problem: Problem, text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let widen = |c: char| if c > ' ' { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    let mut forms = vec![
        text.to_owned(),
        crlf.clone(),
        text.replace('\n', "\r"),
        text.replace('\n', " \n"),
        text.replace('\n', " \r\n"),
        text.replace('\n', "\n\n\t"),
        text.replace('\n', " "),
        text.replace(' ', "\t"),
        text.trim_end().to_owned(),
        format!("\u{feff}{crlf}\x1a"),
        text.replace(' ', "\u{a0}"),
        text.chars().map(widen).collect::<String>().replace(' ', "\u{3000}"),
    ];
    if problem != Problem::Minesweeper {
        forms.extend(["", ",", "; "].map(|gap| text.replace(' ', gap)));
    }
    let wide = [utf16(&crlf, u16::to_le_bytes), utf16(text, u16::to_be_bytes)];
    forms.into_iter().map(String::into_bytes).chain(wide).collect()
}

const PUZZLE: &str =
    ".37....2.65.....7.......14.71..35.......9..3....6.......68.2..75....3..4.894..3..";
const SOLUTION: &str =
    "137549628654128973892376145718235469465791832923684751346812597571963284289457316";

/// Writes the 81 `cells` with one row on each line. `gap` goes between the cells, and `blank`
/// replaces each `.`.
fn rows(cells: &str, gap: &str, blank: &str) -> String {
    let cell =
        |&byte: &u8| if byte == b'.' { blank.to_owned() } else { char::from(byte).to_string() };
    cells
        .as_bytes()
        .chunks(9)
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(gap) + "\n")
        .collect()
}

fn spaced(cells: &str) -> String {
    rows(cells, " ", "0")
}

/// Asserts that a run with default settings prints `printed`, and then fails at this line and
/// column with a message that contains `says`.
#[track_caller]
fn assert_refused(
    problem: Problem,
    input: &str,
    printed: &str,
    (line, column): (u64, u64),
    says: &str,
) {
    let found = run(problem, input, &Settings::default());
    let failure = found.result.unwrap_err();
    assert!(failure.message().contains(says), "{failure:?}");
    assert_eq!(
        (&*found.output, failure.cause, failure.position()),
        (printed, Cause::Text, Position { line, column })
    );
}
