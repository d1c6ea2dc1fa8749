//! What every subcommand is made of: a judge, its own flags, and those of just one problem.

use super::values::JudgeNames;
use crate::cli::files::unless_standard;
use crate::cli::program::{Minesweeper, Program, Sudoku};
use crate::problems::sudoku::RunSettings;
use crate::problems::{Common, Job, Problem};
use crate::stream::Failure;
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand, ValueHint};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

#[derive(Args, Default)]
pub(crate) struct Flags<P: Program, Shared: Args, SudokuOnly: Args> {
    /// The format of input and output
    #[arg(long, value_name = "NAME", value_parser = JudgeNames(P::PROBLEM))]
    judge: Option<String>,
    #[command(flatten)]
    minesweeper: OnlyFor<P, Minesweeper, Mine>,
    #[command(flatten)]
    pub shared: Shared,
    #[command(flatten)]
    sudoku: OnlyFor<P, Sudoku, SudokuOnly>,
}

#[derive(Args, Default)]
struct Mine {
    /// The character for a mine, as it is read and printed [default: *]
    #[arg(long, value_name = "CHAR")]
    mine: Option<char>,
}

/// A subcommand's [`Flags`], in a type that is the same for every program.
pub(crate) struct Invocation<'a, Shared, SudokuOnly> {
    pub problem: Problem,
    pub common: Common<'a>,
    pub flags: &'a Shared,
    /// `None` for the other problems.
    pub sudoku: Option<&'a SudokuOnly>,
}

impl<'a, Shared, SudokuOnly> Invocation<'a, Shared, SudokuOnly> {
    /// The job, with the `settings` that Sudoku's flags make if it is for Sudoku.
    pub fn job<S>(
        &self,
        settings: impl FnOnce(&'a SudokuOnly) -> Result<S, Failure>,
    ) -> Result<Job<S>, Failure> {
        self.problem.job(|| settings(self.sudoku.expect("the Sudoku program has its flags")))
    }
}

impl<P: Program, Shared: Args, SudokuOnly: Args> Flags<P, Shared, SudokuOnly> {
    pub fn invocation(&self) -> Invocation<'_, Shared, SudokuOnly> {
        let mine = self.minesweeper.0.as_ref().and_then(|flag| flag.mine);
        Invocation {
            problem: P::PROBLEM,
            common: Common { judge: self.judge.as_deref(), mine, cancel: None },
            flags: &self.shared,
            sudoku: self.sudoku.0.as_ref(),
        }
    }
}

#[derive(Args, Default)]
pub(crate) struct InputFile {
    /// The input [default: standard input]
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
}

impl InputFile {
    /// `None` is standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().and_then(unless_standard)
    }
}

/// Answering every case of an input.
pub(crate) struct Run<'a> {
    pub job: Job<RunSettings<'a>>,
    pub common: Common<'a>,
    /// `None` is standard input.
    pub path: Option<&'a Path>,
}

impl<'a, SudokuOnly> Invocation<'a, InputFile, SudokuOnly> {
    pub fn run(
        &self,
        settings: impl FnOnce(&'a SudokuOnly) -> RunSettings<'a>,
    ) -> Result<Run<'a>, Failure> {
        let job = self.job(|flags| Ok(settings(flags)))?;
        Ok(Run { job, common: self.common, path: self.flags.path() })
    }
}

/// Flags or subcommands that only the program `Owner` has. For another `P` it adds nothing to the
/// parser, and holds `None`.
pub(crate) struct OnlyFor<P, Owner, T>(pub Option<T>, PhantomData<(P, Owner)>);

impl<P: Program, Owner: Program, T> OnlyFor<P, Owner, T> {
    const APPLIES: bool = P::PROBLEM as u8 == Owner::PROBLEM as u8;
}

impl<P: Program, Owner: Program, T: Default> Default for OnlyFor<P, Owner, T> {
    fn default() -> Self {
        Self(Self::APPLIES.then(T::default), PhantomData)
    }
}

impl<P: Program, Owner: Program, T: FromArgMatches> FromArgMatches for OnlyFor<P, Owner, T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Self::from_arg_matches_mut(&mut matches.clone())
    }

    fn from_arg_matches_mut(matches: &mut ArgMatches) -> Result<Self, clap::Error> {
        let parsed = if Self::APPLIES { Some(T::from_arg_matches_mut(matches)?) } else { None };
        Ok(Self(parsed, PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.as_mut().map_or(Ok(()), |parsed| parsed.update_from_arg_matches(matches))
    }
}

impl<P: Program, Owner: Program, T: Args> Args for OnlyFor<P, Owner, T> {
    fn augment_args(command: Command) -> Command {
        if Self::APPLIES { T::augment_args(command) } else { command }
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<P: Program, Owner: Program, T: Subcommand> Subcommand for OnlyFor<P, Owner, T> {
    fn augment_subcommands(command: Command) -> Command {
        if Self::APPLIES { T::augment_subcommands(command) } else { command }
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Self::APPLIES && T::has_subcommand(name)
    }
}
