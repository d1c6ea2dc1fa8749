//! The command line, from which the help, the man pages and the completions are made.

use crate::problems::Problem;
use crate::problems::sudoku::{Form, GridFormat};
use crate::sudoku::{Difficulty, Symmetry};
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};
use clap_complete::Shell;
use std::ffi::OsStr;
use std::path::PathBuf;

pub(super) const SUDOKU_ONLY: [(&str, &str); 3] = [
    ("rate", "Print the hardest technique that each puzzle needs"),
    ("explain", "Print the steps that solve each puzzle"),
    ("minimize", "Print each puzzle without the givens that it can spare"),
];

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

fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value_name).help(help)
}

fn positive(name: &'static str, help: &'static str) -> Arg {
    option(name, "N", help).value_parser(value_parser!(u64).range(1..))
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    name: &'static str,
    help: &'static str,
    choices: [(&'static str, T); N],
) -> Arg {
    let pick = move |picked: String| {
        choices.iter().find(|choice| choice.0 == picked).expect("clap checked it").1
    };
    option(name, "NAME", help)
        .value_parser(PossibleValuesParser::new(choices.map(|choice| choice.0)).map(pick))
}

fn path(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).help(help).value_parser(value_parser!(PathBuf)).value_hint(ValueHint::FilePath)
}

fn input_file() -> Arg {
    path("FILE", "The input [default: standard input]")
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

/// How puzzles are read.
fn reading() -> [Arg; 2] {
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
}

fn keeping() -> [Arg; 2] {
    [
        switch("keep", "Write each record with its answer as one more column or field"),
        switch("keep-going", "Print `error` for a bad record or a spent budget, go on, and exit 2"),
    ]
}

fn generate_command(problem: Problem) -> Command {
    let density = match problem {
        Problem::Minesweeper => "The share of mines [default: varied]",
        Problem::Sudoku => {
            "The share of givens, as far as uniqueness allows [default: minimal puzzles]"
        }
        Problem::Parity => "The share of ones [default: 50]",
    };
    let command =
        Command::new("generate").about("Write test input, with edge cases mixed in").args([
            option("seed", "N", "The same seed gives the same bytes [default: 0]")
                .value_parser(value_parser!(u64)),
            positive("cases", "The number of cases [default: 10, or 1 if the judge has only one]"),
            positive("min-size", "The least side, or box size [default: the statement's]"),
            positive("max-size", "The greatest side, or box size [default: the statement's]"),
            option("density", "PERCENT", density).value_parser(value_parser!(u64).range(0..=100)),
        ]);
    if problem != Problem::Sudoku {
        return command;
    }
    command.args([
        format(),
        symmetry(),
        choice(
            "difficulty",
            "The exact rating",
            Difficulty::ALL.map(|level| (level.name(), level)),
        ),
    ])
}

pub(super) fn command(problem: Problem) -> Command {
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
    let check = Command::new("check")
        .about("Judge an output. Exit 0: accepted, 1: wrong answer, 2: presentation error, 3: bad input or answer")
        .args([
            path("INPUT", "The test's input").required(true),
            path("OUTPUT", "The output to judge, or - for standard input").required(true),
            path("ANSWER", "The reference answer, which is judged too"),
        ])
        .args((problem == Problem::Sudoku).then(reading).into_iter().flatten());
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
        .subcommand(generate_command(problem))
        .subcommand(
            Command::new("validate")
                .about("Hold input strictly to the statement. Exit 3 if it departs")
                .arg(input_file()),
        )
        .subcommand(check)
        .subcommands(SUDOKU_ONLY.map(|(name, about)| {
            let of_grids = (name == "minimize").then(|| [format(), symmetry()]);
            Command::new(name)
                .about(about)
                .arg(input_file())
                .args(reading())
                .args(keeping())
                .args(of_grids.into_iter().flatten())
                .hide(problem != Problem::Sudoku)
        }));
    if problem != Problem::Sudoku {
        return command;
    }
    command.args(reading()).args(keeping()).args([
        switch("count", "Print each puzzle's number of solutions"),
        switch("candidates", "Print each cell's candidates").conflicts_with("count"),
        switch(
            "pencil-marks",
            "Read pencil marks: as --candidates prints them, or grids of candidates",
        ),
        positive("limit", "The most solutions to print or count for one puzzle"),
        format(),
        positive("threads", "The threads that solve or count [default: every core]").global(true),
        positive("budget", "Stop with an error if a puzzle takes more guesses than this")
            .global(true),
    ])
}
