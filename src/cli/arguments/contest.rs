//! The arguments of `validate` and `check`, the two subcommands that a contest system runs.

use super::flags::InputFile;
use super::puzzles::{Budget, InputForm, Limit, OtherRules, PencilMarks};
use super::test_data::{LimitFlags, WhitespaceFlag};
use crate::cli::files::unless_standard;
use crate::cli::protocol::Protocol;
use crate::collections::Reading;
use crate::kit::{Leniency, Whitespace};
use crate::problems::sudoku::{RunSettings, Settings, TestSettings};
use crate::stream::message::quote;
use crate::stream::{Failure, Result};
use clap::{Args, ValueEnum, ValueHint};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub(crate) struct Validate {
    #[command(flatten)]
    pub input: InputFile,
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    system: ContestSystem,
    /// Create this file, as a testlib validator does for its log. The file stays empty
    #[arg(long = "testOverviewLogFileName", value_name = "FILE", value_hint = ValueHint::FilePath)]
    overview: Option<PathBuf>,
    // Polygon passes the next three flags to a validator. They are accepted and ignored.
    #[arg(long = "testMarkupFileName", hide = true)]
    markup: Option<PathBuf>,
    #[arg(long = "testCase", hide = true)]
    case: Option<u64>,
    #[arg(long = "testCaseFileName", hide = true)]
    case_file: Option<PathBuf>,
}

impl Validate {
    /// Returns `None` if the program's usual exit statuses apply.
    pub fn protocol(&self) -> Option<Protocol<'_>> {
        (self.system.protocol == ProtocolName::Kattis)
            .then_some(Protocol::Kattis { feedback: None })
    }

    /// Returns the log file to create. In testlib, the names `stdout` and `stderr` do not mean files.
    pub fn overview_file(&self) -> Option<&Path> {
        self.overview.as_deref().filter(|&path| path != "stdout" && path != "stderr")
    }
}

#[derive(Args)]
pub(crate) struct SudokuValidate {
    #[command(flatten)]
    rules: OtherRules,
    #[command(flatten)]
    budget: Budget,
}

impl SudokuValidate {
    pub fn settings(&self) -> Settings<'_> {
        let tests = TestSettings { budget: self.budget.budget, ..TestSettings::default() };
        Settings::for_tests(self.rules.variant(), tests)
    }
}

// The fields are named for testlib's order of arguments. Kattis and HUSTOJ pass their files in another
// order, which `files` sorts out.
#[derive(Args)]
pub(crate) struct Check {
    /// The input file of the test
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    test: PathBuf,
    /// The output to judge, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The problem setter's answer file. It is optional, and is checked too
    #[arg(required_if_eq_any([("protocol", "kattis"), ("protocol", "hustoj")]))]
    #[arg(value_hint = ValueHint::FilePath)]
    answer: Option<PathBuf>,
    /// A file to write the verdict to
    #[arg(value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,
    // Kattis may pass two flags after its three arguments. The first lands in `report`, and the
    // second here.
    #[arg(hide = true)]
    flag: Option<PathBuf>,
    /// Write the report as XML. testlib's spelling, -appes, works too
    #[arg(long, requires = "report")]
    appes: bool,
    #[command(flatten)]
    whitespace: WhitespaceFlag,
    #[command(flatten)]
    system: ContestSystem,
}

impl Check {
    /// Returns the input, the output and the answer. `None` means standard input, except that for the
    /// answer it means that there is no answer file.
    pub fn files(&self) -> [Option<&Path>; 3] {
        let [first, second] = [&self.test, &self.output].map(|path| unless_standard(path));
        let third = self.answer.as_deref().and_then(unless_standard);
        match self.system.protocol {
            ProtocolName::Testlib => [first, second, third],
            ProtocolName::Kattis => [first, None, second],
            ProtocolName::Hustoj => [first, third, second],
        }
    }

    pub fn protocol(&self) -> Protocol<'_> {
        let [feedback, report] =
            [&self.answer, &self.report].map(|path| path.as_deref().and_then(unless_standard));
        match self.system.protocol {
            ProtocolName::Kattis => Protocol::Kattis { feedback },
            _ => Protocol::Testlib { report, is_appes: self.appes },
        }
    }

    /// Returns what the comparison accepts. Kattis passes a problem's flags after the feedback folder.
    /// Its flag `case_sensitive` changes nothing, because this checker is always case-sensitive.
    pub fn leniency(&self) -> Result<Leniency> {
        let is_kattis = self.system.protocol == ProtocolName::Kattis;
        let mut whitespace = self.whitespace.whitespace;
        let appes = self.appes.then_some(Path::new("-appes"));
        let for_kattis =
            [self.report.as_deref(), appes].into_iter().flatten().filter(|_| is_kattis);
        for flag in for_kattis.chain(self.flag.as_deref()).map(Path::to_string_lossy) {
            match &*flag {
                "case_sensitive" if is_kattis => {}
                "space_change_sensitive" if is_kattis => whitespace = Some(Whitespace::Exact),
                _ => {
                    return Err(Failure::usage(format_args!(
                        "unexpected argument {}",
                        quote(&flag)
                    )));
                }
            }
        }
        Ok(Leniency {
            whitespace,
            skips_byte_order_mark: !is_kattis,
            takes_empty_answer: is_kattis,
        })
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
    pub fn settings(&self) -> Settings<'_> {
        let reading = Reading { pencil_marks: self.marks.pencil_marks, ..self.form.reading() };
        let (limit, budget) = (self.limit.limit, self.budget.budget);
        Settings::for_run(RunSettings { reading, limit, budget, ..RunSettings::default() })
    }
}

// What contest systems pass to a checker and to a validator.
#[derive(Args)]
struct ContestSystem {
    /// The contest system whose order of arguments and exit statuses to follow
    #[arg(long, value_name = "NAME", default_value = "testlib")]
    protocol: ProtocolName,
    // testlib's systems pass the next two flags. They are ignored, as every test has the same rules.
    #[arg(long, hide = true)]
    testset: Option<String>,
    #[arg(long, hide = true)]
    group: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ProtocolName {
    Testlib,
    Kattis,
    Hustoj,
}
