//! The subcommands that make and judge tests.

use super::kinds::*;
use super::{format, reading, symmetry, variant};
use crate::problems::{Problem, Suite, Whitespace};
use crate::sudoku::Difficulty;
use clap::{Arg, Command, ValueHint, value_parser};
use std::ffi::OsString;
use std::time::Duration;

#[derive(Clone, Copy)]
pub(in crate::cli) enum Seed {
    Given(u64),
    Random,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::cli) enum ProtocolName {
    Testlib,
    Kattis,
}

pub(super) fn seed() -> Arg {
    let parse = |text: &str| match text {
        "random" => Ok(Seed::Random),
        _ => text.parse().map(Seed::Given),
    };
    let help = "The same seed gives the same bytes. A random one is printed [default: 0]";
    option("seed", "N|random", help).value_parser(parse)
}

fn whitespace() -> Arg {
    let rules = [
        ("exact", Whitespace::Exact),
        ("line-ends", Whitespace::LineEnds),
        ("tokens", Whitespace::Tokens),
    ];
    choice("whitespace", "How much of it must be as expected [default: the judge's]", rules)
}

/// What contest systems pass to a checker and to a validator.
fn contest_system() -> [Arg; 3] {
    let protocols = [("testlib", ProtocolName::Testlib), ("kattis", ProtocolName::Kattis)];
    [
        choice("protocol", "The arguments and exit statuses [default: testlib]", protocols),
        option("testset", "NAME", "Ignored: every test has the same rules"),
        option("group", "NAME", "Ignored too"),
    ]
}

pub(super) fn generate(problem: Problem) -> Command {
    let density = match problem {
        Problem::Minesweeper => "The share of mines [default: varied]",
        Problem::Sudoku => {
            "The share of givens, as far as uniqueness allows [default: minimal puzzles]"
        }
        Problem::Parity => "The share of ones [default: 50]",
    };
    let suites = [("1", Suite::First), ("2", Suite::Second), ("latest", Suite::LATEST)];
    let command =
        Command::new("generate").about("Write test input, with edge cases mixed in").args([
            seed(),
            choice(
                "suite",
                "The generator. 2 covers all that the statement allows [default: 1]",
                suites,
            ),
            positive(
                "files",
                "Write so many tests, with their answers and a seed each [default: 1]",
            )
            .requires("out"),
            folder("out", "The folder for 01.in, 01.ans and so on"),
            positive(
                "cases",
                "The number of cases [default: 10; from suite 2 on, one of each kind]",
            ),
            positive("min-size", "The least side, or box size [default: the statement's]"),
            positive("max-size", "The greatest side, or box size [default: the statement's]"),
            option("density", "PERCENT", density).value_parser(value_parser!(u64).range(0..=100)),
        ]);
    if problem != Problem::Sudoku {
        return command;
    }
    command.args(variant()).args([
        format(),
        symmetry(),
        super::study::score_range(),
        choice(
            "difficulty",
            "The exact rating",
            Difficulty::ALL.map(|level| (level.name(), level)),
        ),
    ])
}

pub(super) fn validate() -> Command {
    Command::new("validate")
        .about("Hold input strictly to the statement. Exit 3 if it departs")
        .after_help("With --protocol kattis: exit 42 if it is valid, and 43 if not.")
        .arg(input_file())
        .args(contest_system())
}

pub(super) fn check(problem: Problem) -> Command {
    Command::new("check")
        .about("Judge an output. Exit 0: accepted, 1: wrong answer, 2: presentation error, 3: bad input or answer")
        .after_help("With --protocol kattis: INPUT ANSWER FEEDBACK_DIR <OUTPUT. Exit 42: accepted, 43: not.")
        .args([
            path("INPUT", "The test's input").required(true),
            path("OUTPUT", "The output to judge, or - for standard input").required(true),
            path("ANSWER", "The reference answer, which is judged too")
                .required_if_eq("protocol", "kattis"),
            path("REPORT", "A file to write the verdict to"),
            path("FLAG", "A second flag of Kattis' own validator").hide(true),
            switch("appes", "Write the report as XML. testlib's -appes does too").requires("REPORT"),
            whitespace(),
        ])
        .args(contest_system())
        .args((problem == Problem::Sudoku).then(reading).into_iter().flatten())
}

pub(super) fn stress() -> Command {
    let seconds = |text: &str| {
        let duration =
            text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        duration
            .filter(|duration| !duration.is_zero())
            .ok_or("expected a positive number of seconds")
    };
    Command::new("stress")
        .about("Run a solution on generated tests, and shrink the first that it fails")
        .after_help("Exit status: 0 all passed, 1 a failure, 2 bad arguments or a command that cannot start.")
        .args([
            seed(),
            positive("runs", "The number of tests [default: 100]"),
            option("time-limit", "SECONDS", "For one run, by the clock [default: the judge's]")
                .value_parser(seconds),
            positive("memory-limit", "For one process [default: the judge's]").value_name("MB"),
            whitespace(),
            folder("save", "The folder for fail.in, fail.ans and fail.out [default: this one]"),
            Arg::new("COMMAND")
                .help("The solution and its arguments. No shell sees them")
                .required(true)
                .num_args(1..)
                .trailing_var_arg(true)
                .value_parser(value_parser!(OsString))
                .value_hint(ValueHint::CommandWithArguments),
        ])
}
