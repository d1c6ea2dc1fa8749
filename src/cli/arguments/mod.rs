//! The command line as clap structs. The help, the man pages and the completions are made from them, so
//! a `///` comment on a flag or a subcommand is its help text.
//!
//! Each subcommand lists exactly the flags that have an effect on it, so clap refuses all other flags.

mod contest;
mod examples;
mod flags;
mod judge;
mod puzzles;
mod study;
mod test_data;
mod units;
mod values;
mod words;

pub(super) use contest::{Check, SudokuCheck, SudokuValidate, Validate};
pub(super) use examples::EXAMPLES_HEADING;
pub(super) use flags::{InputFile, Invocation, Run};
pub(super) use puzzles::OtherRules;
pub(super) use test_data::{Generate, Stress, SudokuGenerate};

use super::program::{Program, Sudoku};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use examples::end_of_help;
use flags::{Flags, OnlyFor};
use puzzles::Solve;
use std::ffi::OsString;
use study::Study;
use values::choice;

#[derive(Default, Parser)]
#[command(name = P::NAME, version, about = P::ABOUT, long_about = None)]
#[command(after_help = end_of_help::<P>(""), mut_arg("judge", list_the_judges))]
#[command(disable_help_subcommand = true, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments<P: Program> {
    #[command(flatten)]
    pub solve: Flags<P, InputFile, Solve>,
    /// Print the chosen judge as a TOML description, which you can edit to describe your own judge
    #[arg(long)]
    pub describe_judge: bool,
    /// Print the man page, or the tab completions for a shell
    #[arg(long, value_name = "NAME", exclusive = true, value_parser = choice([
        ("man", Manual::ManPage),
        ("bash", Manual::Completions(Shell::Bash)),
        ("zsh", Manual::Completions(Shell::Zsh)),
        ("fish", Manual::Completions(Shell::Fish)),
    ]))]
    pub manual: Option<Manual>,
    #[command(subcommand)]
    pub action: Option<Action<P>>,
}

/// Only the program's own help lists the judges. The help of a subcommand points to that list.
fn list_the_judges(flag: Arg) -> Arg {
    let help =
        "The format of input and output: a built-in judge, or a TOML file that describes one";
    flag.help(help).hide_possible_values(false)
}

#[derive(Clone, Copy)]
pub(super) enum Manual {
    ManPage,
    Completions(Shell),
}

// With `defer`, a run builds the flags of only the subcommand that it uses, and so starts sooner.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Action<P: Program> {
    /// Write a test input, by default with every kind of case that the problem statement allows
    #[command(after_help = end_of_help::<P>("generate"))]
    Generate(Flags<P, Generate, SudokuGenerate>),
    /// Check that an input file follows the problem statement exactly
    #[command(after_help = end_of_help::<P>("validate"))]
    Validate(Flags<P, Validate, SudokuValidate>),
    /// Judge whether a solution's output is right for an input
    #[command(after_help = end_of_help::<P>("check"))]
    Check(Flags<P, Check, SudokuCheck>),
    /// Run a solution on generated tests or on your own, and shrink a test that it fails
    #[command(after_help = end_of_help::<P>("stress"))]
    Stress(Flags<P, Stress, OtherRules>),
    #[command(flatten)]
    Study(OnlyFor<P, Sudoku, Study>),
}

/// A command line that is wrong, or that asks for the help or the version.
pub(super) struct Unparsed {
    pub error: clap::Error,
    pub is_for_check: bool,
}

impl<P: Program> Arguments<P> {
    /// Parses a command line. The first of the `words` is the program's own name.
    pub fn from_words(mut words: Vec<OsString>) -> Result<Self, Unparsed> {
        // On a small input, building the parser would take a large part of the whole run.
        if words.len() < 2 {
            return Ok(Self::default());
        }
        let mut command = Self::command();
        if let Err(message) = words::put_subcommand_first(&command, &mut words) {
            let error = command.error(ErrorKind::InvalidSubcommand, message);
            return Err(Unparsed { error, is_for_check: false });
        }
        let is_for_check = words[1] == "check";
        if is_for_check {
            words::respell_appes(&mut words);
        }
        let matches = command.try_get_matches_from_mut(&words);
        let parsed = matches.and_then(|mut matches| {
            refuse_flags_beside_describe_judge(&mut command, &matches)?;
            refuse_flags_after_solution(&mut command, &matches, &words)?;
            Self::from_arg_matches_mut(&mut matches)
        });
        parsed.map_err(|error| Unparsed { error, is_for_check })
    }
}

fn refuse_flags_after_solution(
    command: &mut Command,
    matches: &ArgMatches,
    words: &[OsString],
) -> Result<(), clap::Error> {
    let solution = matches.subcommand_matches("stress").and_then(|flags| flags.get_raw("command"));
    let Some((solution, stress)) = solution.zip(command.find_subcommand_mut("stress")) else {
        return Ok(());
    };
    words::refuse_own_flags_after_solution(stress, words, solution.len())
        .map_err(|message| stress.error(ErrorKind::ArgumentConflict, message))
}

/// Refuses all flags beside `--describe-judge` except `--judge` and `--mine`. The flags differ from
/// program to program, so they cannot be given to clap as a fixed list of conflicts.
fn refuse_flags_beside_describe_judge(
    command: &mut Command,
    matches: &ArgMatches,
) -> Result<(), clap::Error> {
    if !matches.get_flag("describe_judge") {
        return Ok(());
    }
    let idle = command.get_arguments().find(|argument| {
        let id = argument.get_id().as_str();
        !["describe_judge", "judge", "mine", "help", "version"].contains(&id)
            && matches.value_source(id) == Some(ValueSource::CommandLine)
    });
    match idle.map(|idle| format!("the argument '--describe-judge' cannot be used with '{idle}'")) {
        Some(message) => Err(command.error(ErrorKind::ArgumentConflict, message)),
        None => Ok(()),
    }
}

/// clap checks here that every name in a `requires` or a `conflicts_with` exists.
#[test]
fn each_parser_is_consistent() {
    use super::program::{Minesweeper, Parity};
    Arguments::<Minesweeper>::command().debug_assert();
    Arguments::<Sudoku>::command().debug_assert();
    Arguments::<Parity>::command().debug_assert();
}

/// If a struct of flags had a doc comment, clap would use that as the summary of its subcommand. This
/// is why those structs have plain comments.
#[test]
fn building_a_subcommand_keeps_its_summary() {
    let summaries = |command: &clap::Command| {
        Vec::from_iter(command.get_subcommands().map(|subcommand| subcommand.get_about().cloned()))
    };
    let mut command = Arguments::<Sudoku>::command();
    let before = summaries(&command);
    command.build();
    assert_eq!(summaries(&command), before);
}
