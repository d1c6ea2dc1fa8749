//! The parts that every subcommand has: `--judge`, the flags that it has in all three programs, and
//! the flags that it has in only one program.

use super::judge::{JudgeFlag, JudgeParser};
use crate::cli::files::unless_standard;
use crate::cli::program::{Minesweeper, Program, Sudoku};
use crate::kit::Problem;
use crate::problems::sudoku::{RunSettings, Settings};
use crate::problems::{ProblemEntry, Setup};
use crate::stream::Failure;
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, ValueHint};
use std::any::TypeId;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

#[derive(Args, Default)]
pub(crate) struct Flags<P: Program, Shared: Args, SudokuOnly: Args> {
    /// The format of input and output: a judge from the list in the program's own --help, or a TOML file that describes one
    #[arg(hide_possible_values = true)]
    #[arg(long, value_name = "NAME|FILE", value_parser = JudgeParser(P::PROBLEM.judges))]
    judge: Option<JudgeFlag>,
    #[command(flatten)]
    minesweeper: OnlyFor<P, Minesweeper, Mine>,
    #[command(flatten)]
    pub shared: Shared,
    #[command(flatten)]
    sudoku: OnlyFor<P, Sudoku, SudokuOnly>,
}

#[derive(Args, Default)]
struct Mine {
    /// The character that stands for a mine in the input and the output [default: as the judge has it]
    #[arg(long, value_name = "CHAR")]
    mine: Option<char>,
}

/// A subcommand's [`Flags`], in a type that is the same for every program.
pub(crate) struct Invocation<'a, Shared, SudokuOnly> {
    pub problem: &'static ProblemEntry,
    pub setup: Setup<'a>,
    pub flags: &'a Shared,
    /// The flags that only the Sudoku program has. It is `None` in the other programs.
    pub sudoku: Option<&'a SudokuOnly>,
}

impl<'a, Shared, SudokuOnly> Invocation<'a, Shared, SudokuOnly> {
    /// Sets the problem up, and runs `job` on it. For Sudoku, `settings` reads that program's own flags.
    pub fn with_problem<T>(
        &self,
        setup: Setup<'a>,
        settings: impl Fn(&'a SudokuOnly) -> Settings<'a>,
        job: impl FnOnce(&dyn Problem) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        self.problem.with(setup, &|| Ok(self.sudoku.map(&settings).unwrap_or_default()), job)
    }
}

impl<P: Program, Shared: Args, SudokuOnly: Args> Flags<P, Shared, SudokuOnly> {
    pub fn invocation(&self) -> Invocation<'_, Shared, SudokuOnly> {
        let mine = self.minesweeper.0.as_ref().and_then(|flag| flag.mine);
        Invocation {
            problem: P::PROBLEM,
            setup: Setup {
                judge: self.judge.as_ref().map(JudgeFlag::choice),
                mine,
                ..Setup::default()
            },
            flags: &self.shared,
            sudoku: self.sudoku.0.as_ref(),
        }
    }
}

#[derive(Args, Default)]
pub(crate) struct InputFile {
    /// The input file [default: standard input]
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
}

impl InputFile {
    /// Returns `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().and_then(unless_standard)
    }
}

/// A request to answer every case of an input.
pub(crate) struct Run<'a> {
    pub problem: &'static ProblemEntry,
    pub setup: Setup<'a>,
    /// Only the Sudoku program uses these settings.
    pub settings: RunSettings<'a>,
    /// The input file, or `None` for standard input.
    pub path: Option<&'a Path>,
}

impl<'a, SudokuOnly> Invocation<'a, InputFile, SudokuOnly> {
    pub fn run(&self, settings: impl FnOnce(&'a SudokuOnly) -> RunSettings<'a>) -> Run<'a> {
        let settings = self.sudoku.map(settings).unwrap_or_default();
        Run { problem: self.problem, setup: self.setup, settings, path: self.flags.path() }
    }
}

/// Flags or subcommands that only the program `Owner` has. If the running program `P` is another one,
/// this type adds nothing to the parser, and holds `None`.
pub(crate) struct OnlyFor<P, Owner, T>(pub Option<T>, PhantomData<(P, Owner)>);

impl<P: Program, Owner: Program, T> OnlyFor<P, Owner, T> {
    fn applies() -> bool {
        TypeId::of::<P>() == TypeId::of::<Owner>()
    }
}

impl<P: Program, Owner: Program, T: Default> Default for OnlyFor<P, Owner, T> {
    fn default() -> Self {
        Self(Self::applies().then(T::default), PhantomData)
    }
}

impl<P: Program, Owner: Program, T: FromArgMatches> FromArgMatches for OnlyFor<P, Owner, T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Self::from_arg_matches_mut(&mut matches.clone())
    }

    fn from_arg_matches_mut(matches: &mut ArgMatches) -> Result<Self, clap::Error> {
        let parsed = if Self::applies() { Some(T::from_arg_matches_mut(matches)?) } else { None };
        Ok(Self(parsed, PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.as_mut().map_or(Ok(()), |parsed| parsed.update_from_arg_matches(matches))
    }
}

impl<P: Program, Owner: Program, T: Args> Args for OnlyFor<P, Owner, T> {
    fn augment_args(command: Command) -> Command {
        if Self::applies() { T::augment_args(command) } else { command }
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<P: Program, Owner: Program, T: Subcommand> Subcommand for OnlyFor<P, Owner, T> {
    fn augment_subcommands(command: Command) -> Command {
        if Self::applies() { T::augment_subcommands(command) } else { command }
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Self::applies() && T::has_subcommand(name)
    }
}
