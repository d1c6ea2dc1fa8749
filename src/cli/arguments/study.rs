//! The subcommands that only the Sudoku program has. Each reads puzzles, and analyses or transforms them.

use super::examples::end_of_help;
use super::flags::{Flags, InputFile, Run};
use super::puzzles::{Budget, Collection, Format, Pattern, PencilMarks};
use super::test_data::SeedFlag;
use super::values::{Seed, choice, positive};
use crate::cli::program::Sudoku;
use crate::cli::terminal::Terminal;
use crate::collections::Column;
use crate::problems::sudoku::{RunSettings, Task, Techniques};
use crate::stream::{Failure, Result};
use clap::{Args, Subcommand};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Study {
    /// Print the hardest technique that each puzzle needs
    #[command(after_help = end_of_help::<Sudoku>("rate"))]
    Rate {
        /// Print an estimate of the Sukaku Explainer rating, from 1.0 to 9.5. This works only for 9×9 puzzles with the usual rules
        #[arg(long)]
        score: bool,
        #[command(flatten)]
        techniques: TechniquesFlag,
        #[command(flatten)]
        games: Games,
    },
    /// Print the steps that solve each puzzle
    #[command(after_help = end_of_help::<Sudoku>("explain"))]
    Explain {
        #[command(flatten)]
        techniques: TechniquesFlag,
        #[command(flatten)]
        games: Games,
    },
    /// Remove givens from each puzzle for as long as it keeps a single solution
    #[command(after_help = end_of_help::<Sudoku>("minimize"))]
    Minimize {
        /// Try to remove the givens in a random order that this seed decides [default: row by row]
        #[arg(long, value_name = "N|random")]
        seed: Option<Seed>,
        #[command(flatten)]
        pattern: Pattern,
        #[command(flatten)]
        format: Format,
        #[command(flatten)]
        puzzles: Puzzles,
        #[command(flatten)]
        budget: Budget,
    },
    /// Print the steps that fill the next cell, or point out a mistake. With pencil marks, print only the next step
    #[command(after_help = end_of_help::<Sudoku>("hint"))]
    Hint {
        /// The original puzzle, before the player filled any cell. With it, the hint can say for certain which cell is wrong
        #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
        givens: Option<String>,
        #[command(flatten)]
        games: Games,
    },
    /// Print whether each record's answer is right, wrong or unfinished
    #[command(after_help = end_of_help::<Sudoku>("verify"))]
    Verify {
        /// The table column or JSON key that holds the answers [default: one with a name such as answer or response, or else the record's second grid]
        #[arg(long, value_name = "NAME|N")]
        answer_column: Option<String>,
        #[command(flatten)]
        puzzles: Puzzles,
    },
    /// Print each puzzle's canonical form, which is the same for all puzzles that differ only by symmetry and by renaming digits
    #[command(after_help = end_of_help::<Sudoku>("canonical"))]
    Canonical {
        #[command(flatten)]
        format: Format,
        #[command(flatten)]
        puzzles: Puzzles,
    },
    /// Print puzzles that look different but are equivalent, by renaming digits and moving rows and columns at random
    #[command(after_help = end_of_help::<Sudoku>("shuffle"))]
    Shuffle {
        /// The number of equivalent puzzles to print for each puzzle
        #[arg(long, value_name = "N", default_value = "1", value_parser = positive::<u64>())]
        copies: u64,
        #[command(flatten)]
        seed: SeedFlag,
        #[command(flatten)]
        format: Format,
        #[command(flatten)]
        puzzles: Puzzles,
    },
}

#[derive(Args)]
pub(crate) struct TechniquesFlag {
    /// The solving techniques to use. The basic ones go up to fish, such as X-Wing [default: basic]
    #[arg(long, value_name = "NAME", value_parser = choice([
        ("basic", Techniques::Basic),
        ("all", Techniques::All),
    ]))]
    techniques: Option<Techniques>,
}

// The input of the subcommands that solve step by step, as a person does.
#[derive(Args)]
pub(crate) struct Games {
    #[command(flatten)]
    marks: PencilMarks,
    /// With --pencil-marks, the cells that are filled so far, written as a puzzle [default: a cell with one mark counts as filled]
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true)]
    entries: Option<String>,
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    budget: Budget,
}

impl Games {
    fn run<'a>(&'a self, task: Task, givens: Option<&'a str>, terminal: &'a Terminal) -> Run<'a> {
        self.puzzles.run(task, terminal, |run| {
            run.givens = givens;
            run.entries = self.entries.as_deref();
            run.reading.pencil_marks = self.marks.pencil_marks;
            run.budget = self.budget.budget;
        })
    }
}

impl Study {
    pub fn run<'a>(&'a self, terminal: &'a Terminal) -> Result<Run<'a>> {
        Ok(match self {
            Self::Rate { score, techniques, games } => {
                let task = match (score, techniques.techniques) {
                    (true, Some(Techniques::Basic)) => {
                        return Err(Failure::usage(
                            "--score always uses all techniques, so it cannot go with --techniques basic",
                        ));
                    }
                    (true, _) => Task::Score,
                    (false, techniques) => Task::Rate(techniques.unwrap_or_default()),
                };
                games.run(task, None, terminal)
            }
            Self::Explain { techniques, games } => {
                games.run(Task::Explain(techniques.techniques.unwrap_or_default()), None, terminal)
            }
            Self::Minimize { seed, pattern, format, puzzles, budget } => {
                let task = Task::Minimize(pattern.symmetry, seed.map(|seed| seed.number(terminal)));
                puzzles.run(task, terminal, |run| {
                    run.format = format.format;
                    run.budget = budget.budget;
                })
            }
            Self::Hint { givens, games } => games.run(Task::Hint, givens.as_deref(), terminal),
            Self::Verify { answer_column, puzzles } => puzzles.run(Task::Verify, terminal, |run| {
                run.answer_column = answer_column.as_deref().map(Column::parse)
            }),
            Self::Canonical { format, puzzles } => {
                puzzles.run(Task::Canonical, terminal, |run| run.format = format.format)
            }
            Self::Shuffle { copies, seed, format, puzzles } => {
                let task = Task::Shuffle { seed: seed.number(terminal), copies: *copies };
                puzzles.run(task, terminal, |run| run.format = format.format)
            }
        })
    }
}

type Puzzles = Flags<Sudoku, InputFile, Collection>;

impl Puzzles {
    /// Returns the request to run `task`. `adjust` adds the flags that only this task has.
    fn run<'a>(
        &'a self,
        task: Task,
        terminal: &'a Terminal,
        adjust: impl FnOnce(&mut RunSettings<'a>),
    ) -> Run<'a> {
        self.invocation().run(|collection| {
            let mut settings = collection.settings(task, terminal);
            adjust(&mut settings);
            settings
        })
    }
}
