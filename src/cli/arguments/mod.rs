//! The command line, from which the help, the man pages and the completions are made.

mod kinds;
mod study;
mod test_data;

pub(super) use study::SUDOKU_ONLY;
pub(super) use test_data::{ProtocolName, Seed};

use crate::problems::Problem;
use crate::problems::sudoku::{Form, GridFormat};
use crate::sudoku::Symmetry;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use clap_complete::Shell;
use kinds::*;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// A file of one of these names was read before they were subcommands, and still is.
const YIELDING_TO_FILES: [&str; 4] = ["stress", "hint", "canonical", "shuffle"];

pub(super) fn program_name(problem: Problem) -> &'static str {
    match problem {
        Problem::Minesweeper => "gridsolve-minesweeper",
        Problem::Sudoku => "gridsolve-sudoku",
        Problem::Parity => "gridsolve-parity",
    }
}

/// Lists the judges, and leaves a wrong name to the code that the C functions use too.
#[derive(Clone)]
struct JudgeNames(Problem);

impl TypedValueParser for JudgeNames {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            self.0.judges().into_iter().map(|(name, about)| PossibleValue::new(name).help(about)),
        ))
    }
}

fn symmetry() -> Arg {
    let symmetries = [
        ("none", Symmetry::None),
        ("90", Symmetry::Rotate90),
        ("180", Symmetry::Rotate180),
        ("mirror", Symmetry::Mirror),
        ("diagonal", Symmetry::Diagonal),
    ];
    choice("symmetry", "The pattern of the givens", symmetries)
}

fn format() -> Arg {
    let formats =
        [("line", GridFormat::Line), ("grid", GridFormat::Grid), ("pretty", GridFormat::Pretty)];
    choice("format", "The layout of printed grids [default: the judge's]", formats)
}

/// The rules and symbols of puzzles that are not plain.
fn variant() -> [Arg; 4] {
    let shape = |text: &str| {
        let (rows, columns) = text.split_once(['x', 'X', '×'])?;
        Some([rows.parse::<usize>().ok()?, columns.parse().ok()?])
    };
    [
        option(
            "box",
            "RxC",
            "The rows and columns of a box [default: as the puzzles' size suggests]",
        )
        .value_parser(move |text: &str| shape(text).ok_or("expected rows by columns, such as 2x3")),
        option("regions", "STRING", "Regions in place of boxes: a character a cell, row by row")
            .allow_hyphen_values(true),
        switch("diagonal", "Both long diagonals hold every digit once too"),
        option(
            "symbols",
            "LIST",
            "The digits' symbols, such as 0-F, A-P, 1-16 or ABCD [default: as the first puzzle shows]",
        ),
    ]
}

/// How puzzles are read.
fn reading() -> impl Iterator<Item = Arg> {
    let forms = [
        ("counted", Form::Counted),
        ("lines", Form::Lines),
        ("grids", Form::Grids),
        ("table", Form::Table),
        ("json", Form::Json),
    ];
    let column = "The column or key of the puzzles, by its name or its number from 1";
    [
        choice("input", "The form of the input [default: as its start shows]", forms),
        option("column", "NAME|N", column),
    ]
    .into_iter()
    .chain(variant())
}

fn pencil_marks() -> Arg {
    switch("pencil-marks", "Read pencil marks: as --candidates prints them, or grids of candidates")
}

fn keeping() -> [Arg; 2] {
    [
        switch("keep", "Write each record with its answer as one more column or field"),
        switch("keep-going", "Print `error` for a bad record or a spent budget, go on, and exit 2"),
    ]
}

/// Parses the arguments of this process.
pub(super) fn parse(problem: Problem) -> Result<ArgMatches, clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // Building the parser would be much of a drop-in run on a small input.
    if words.len() < 2 {
        return Ok(ArgMatches::default());
    }
    let has = |word| words.iter().any(|other| other == word);
    // The word names a file wherever that makes sense.
    if YIELDING_TO_FILES.into_iter().any(|word| has(word) && Path::new(word).exists())
        && let Ok(matches) = command_with(problem, false).try_get_matches_from(&words)
    {
        return Ok(matches);
    }
    if has("check") && !has("--") {
        let is_appes = |word: &&mut OsString| word.eq_ignore_ascii_case("-appes");
        words.iter_mut().filter(is_appes).for_each(|word| *word = "--appes".into());
    }
    command(problem).try_get_matches_from(words)
}

pub(super) fn command(problem: Problem) -> Command {
    command_with(problem, true)
}

fn command_with(problem: Problem, has_newer: bool) -> Command {
    let about = match problem {
        Problem::Minesweeper => "Count the mines around every cell of Minesweeper fields",
        Problem::Sudoku => "Solve Sudoku puzzles, in a judge's format or as a collection",
        Problem::Parity => "Check parity matrices, and name the bit that repairs one",
    };
    let manuals = [
        ("man", None),
        ("bash", Some(Shell::Bash)),
        ("zsh", Some(Shell::Zsh)),
        ("fish", Some(Shell::Fish)),
    ];
    let command = Command::new(program_name(problem))
        .version(env!("CARGO_PKG_VERSION"))
        .about(about)
        .after_help("Exit status: 0 done, 1 failed read or write, 2 bad input or arguments.")
        .disable_help_subcommand(true)
        .arg(input_file())
        .arg(
            option("judge", "NAME", "The format of input and output")
                .value_parser(JudgeNames(problem))
                .global(true),
        )
        .arg(choice("manual", "Print the man page or a shell's completions", manuals))
        .subcommands([
            test_data::generate(problem),
            test_data::validate(),
            test_data::check(problem),
        ])
        .subcommands(has_newer.then(test_data::stress))
        .subcommands(study::reserved().map(|study| study.hide(problem != Problem::Sudoku)));
    if problem != Problem::Sudoku {
        return command;
    }
    let command = command.subcommands(has_newer.then(study::newer).into_iter().flatten());
    command.args(reading()).args(keeping()).args([
        switch("count", "Print each puzzle's number of solutions"),
        switch("candidates", "Print each cell's candidates").conflicts_with("count"),
        pencil_marks(),
        positive("limit", "The most solutions to print or count for one puzzle"),
        format(),
        positive("threads", "The threads to use [default: every core]").global(true),
        positive("budget", "Stop with an error if a puzzle takes more guesses than this")
            .global(true),
    ])
}
