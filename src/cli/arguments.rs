//! The command line, from which the help, the man pages and the completions are made.

use crate::problems::{GridFormat, Problem, Settings, Task};
use crate::sudoku::{Difficulty, Symmetry};
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use clap_complete::Shell;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const SUDOKU_ONLY: [(&str, Task, &str); 3] = [
    ("rate", Task::Rate, "Print the hardest technique that each puzzle needs"),
    ("explain", Task::Explain, "Print the steps that solve each puzzle"),
    ("minimize", Task::Minimize, "Print each puzzle without the givens that it can spare"),
];

/// What to do. A path of `None` is standard input.
#[derive(Clone, Copy)]
pub(super) enum Request<'a> {
    Run(Option<&'a Path>),
    Generate,
    Validate(Option<&'a Path>),
    Check {
        input: Option<&'a Path>,
        output: Option<&'a Path>,
        answer: Option<&'a Path>,
    },
    /// Completions for a shell, or the man page.
    Manual(Option<Shell>),
    Reserved(&'a str),
}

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

fn command(problem: Problem) -> Command {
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
        ]);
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
        .subcommands(SUDOKU_ONLY.map(|(name, task, about)| {
            let of_grids = (task == Task::Minimize).then(|| [format(), symmetry()]);
            Command::new(name)
                .about(about)
                .arg(input_file())
                .args(of_grids.into_iter().flatten())
                .hide(problem != Problem::Sudoku)
        }));
    if problem != Problem::Sudoku {
        return command;
    }
    command.args([
        switch("count", "Print each puzzle's number of solutions"),
        switch("candidates", "Print each cell's candidates").conflicts_with("count"),
        switch("pencil-marks", "Read lines of 729 pencil marks, as --candidates prints them"),
        positive("limit", "The most solutions to print or count for one puzzle"),
        format(),
        positive("threads", "The threads that solve or count [default: every core]").global(true),
        positive("budget", "Stop with an error if a puzzle takes more guesses than this")
            .global(true),
    ])
}

/// The parsed arguments, or the exit status after the help or a usage error was printed.
pub(super) fn parse(problem: Problem) -> Result<ArgMatches, ExitCode> {
    command(problem).try_get_matches().map_err(|error| {
        let _ = error.print();
        // To a judge, a checker's 2 would blame the contestant.
        let is_check = std::env::args_os().any(|word| word == "check");
        ExitCode::from(if !error.use_stderr() {
            0
        } else if is_check {
            3
        } else {
            2
        })
    })
}

/// An argument's value, if this command has the argument and it was given.
fn value<'a, T: Clone + Send + Sync + 'static>(
    matches: &'a ArgMatches,
    name: &str,
) -> Option<&'a T> {
    matches.try_get_one(name).ok().flatten()
}

pub(super) fn interpret(problem: Problem, top: &ArgMatches) -> (Request<'_>, Settings<'_>) {
    let (word, matches) = top.subcommand().unwrap_or(("", top));
    let path =
        |name| value::<PathBuf>(matches, name).map(PathBuf::as_path).filter(|&path| path != "-");
    let number = |name| value::<u64>(matches, name).or(value(top, name)).copied();
    let size = |name| number(name).map(|size| usize::try_from(size).unwrap_or(usize::MAX));
    let is_set = |name| value(top, name) == Some(&true);
    let sudoku_task = SUDOKU_ONLY.iter().find(|known| known.0 == word).map(|known| known.1);
    let request = match (word, value(top, "manual")) {
        (_, Some(&shell)) => Request::Manual(shell),
        ("generate", _) => Request::Generate,
        ("validate", _) => Request::Validate(path("FILE")),
        ("check", _) => {
            Request::Check { input: path("INPUT"), output: path("OUTPUT"), answer: path("ANSWER") }
        }
        _ if sudoku_task.is_some() && problem != Problem::Sudoku => Request::Reserved(word),
        _ => Request::Run(path("FILE")),
    };
    let every_core = || std::thread::available_parallelism().map_or(1, usize::from);
    let settings = Settings {
        judge: value::<String>(matches, "judge").map(String::as_str),
        task: match sudoku_task {
            Some(task) => task,
            None if is_set("count") => Task::Count,
            None if is_set("candidates") => Task::Candidates,
            None => Task::Solve,
        },
        format: value(matches, "format").or(value(top, "format")).copied(),
        pencil_marks: is_set("pencil-marks"),
        limit: number("limit"),
        budget: number("budget"),
        threads: if problem == Problem::Sudoku {
            size("threads").unwrap_or_else(every_core)
        } else {
            1
        },
        seed: number("seed").unwrap_or(0),
        cases: number("cases"),
        min_size: size("min-size"),
        max_size: size("max-size"),
        density: size("density"),
        symmetry: value(matches, "symmetry").copied().unwrap_or_default(),
        difficulty: value(matches, "difficulty").copied(),
        ..Settings::default()
    };
    (request, settings)
}

pub(super) fn manual(problem: Problem, shell: Option<Shell>) -> Vec<u8> {
    let (mut command, mut text) = (command(problem), Vec::new());
    match shell {
        Some(shell) => {
            clap_complete::generate(shell, &mut command, program_name(problem), &mut text)
        }
        None => render_man_page(command, &mut text).expect("writing to memory cannot fail"),
    }
    text
}

/// One page, with a section for each subcommand.
fn render_man_page(mut command: Command, text: &mut Vec<u8>) -> std::io::Result<()> {
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(text)?;
    page.render_name_section(text)?;
    page.render_synopsis_section(text)?;
    page.render_options_section(text)?;
    for subcommand in command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set()) {
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
        let (name, about) = (subcommand.get_name(), subcommand.get_about().unwrap_or_default());
        let heading = format!(".SH SUBCOMMAND {name}\n{about}.");
        text.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).bytes());
    }
    page.render_extra_section(text)
}
