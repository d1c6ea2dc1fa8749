//! The subcommands that say something about each Sudoku, or give it another form.

use super::flags::{Flags, InputFile, Run};
use super::puzzles::{Budget, Collection, Format, Pattern, PencilMarks};
use super::test_data::SeedFlag;
use super::values::{Seed, choice, positive};
use crate::cli::program::Sudoku;
use crate::cli::terminal::Terminal;
use crate::problems::sudoku::{RunSettings, Task, Techniques};
use crate::stream::{Failure, Result};
use clap::{Args, Subcommand};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Study {
    /// Print the hardest technique that each puzzle needs
    Rate {
        /// Print an estimate of the Sukaku Explainer rating, from 1.0 to 9.5
        #[arg(long)]
        score: bool,
        #[command(flatten)]
        techniques: TechniquesFlag,
        #[command(flatten)]
        puzzles: Puzzles,
        #[command(flatten)]
        budget: Budget,
    },
    /// Print the steps that solve each puzzle
    Explain {
        #[command(flatten)]
        techniques: TechniquesFlag,
        #[command(flatten)]
        puzzles: Puzzles,
        #[command(flatten)]
        budget: Budget,
    },
    /// Print each puzzle without the givens that it can spare
    Minimize {
        /// Try the givens in a random order [default: in reading order]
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
    /// Print the easiest next step in each position, or its mistake
    Hint {
        /// The puzzle as it was set, which makes a mistake certain
        #[arg(long, value_name = "CELLS")]
        givens: Option<String>,
        #[command(flatten)]
        marks: PencilMarks,
        #[command(flatten)]
        puzzles: Puzzles,
        #[command(flatten)]
        budget: Budget,
    },
    /// Print the smallest equivalent of each puzzle
    Canonical {
        #[command(flatten)]
        format: Format,
        #[command(flatten)]
        puzzles: Puzzles,
    },
    /// Print random equivalents of each puzzle
    Shuffle {
        /// How many for each puzzle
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
    /// The techniques to use. All are for plain 9×9 [default: basic, up to fish]
    #[arg(long, value_name = "NAME", value_parser = choice([
        ("basic", Techniques::Basic),
        ("all", Techniques::All),
    ]))]
    techniques: Option<Techniques>,
}

impl Study {
    pub fn run<'a>(&'a self, terminal: &'a Terminal) -> Result<Run<'a>> {
        match self {
            Self::Rate { score, techniques, puzzles, budget } => {
                let task = match (score, techniques.techniques) {
                    (true, Some(Techniques::Basic)) => {
                        return Err(Failure::usage(
                            "--score takes all techniques, not the basic ones",
                        ));
                    }
                    (true, _) => Task::Score,
                    (false, techniques) => Task::Rate(techniques.unwrap_or_default()),
                };
                puzzles.run(task, terminal, |run| run.budget = budget.budget)
            }
            Self::Explain { techniques, puzzles, budget } => {
                let task = Task::Explain(techniques.techniques.unwrap_or_default());
                puzzles.run(task, terminal, |run| run.budget = budget.budget)
            }
            Self::Minimize { seed, pattern, format, puzzles, budget } => {
                let task = Task::Minimize(pattern.symmetry, seed.map(|seed| seed.number(terminal)));
                puzzles.run(task, terminal, |run| {
                    (run.format, run.budget) = (format.format, budget.budget)
                })
            }
            Self::Hint { givens, marks, puzzles, budget } => {
                puzzles.run(Task::Hint, terminal, |run| {
                    (run.givens, run.budget) = (givens.as_deref(), budget.budget);
                    run.reading.pencil_marks = marks.pencil_marks;
                })
            }
            Self::Canonical { format, puzzles } => {
                puzzles.run(Task::Canonical, terminal, |run| run.format = format.format)
            }
            Self::Shuffle { copies, seed, format, puzzles } => {
                let task = Task::Shuffle { seed: seed.number(terminal), copies: *copies };
                puzzles.run(task, terminal, |run| run.format = format.format)
            }
        }
    }
}

type Puzzles = Flags<Sudoku, InputFile, Collection>;

impl Puzzles {
    /// The run of a `task`, whose own flags then `adjust` its settings.
    fn run<'a>(
        &'a self,
        task: Task,
        terminal: &'a Terminal,
        adjust: impl FnOnce(&mut RunSettings<'a>),
    ) -> Result<Run<'a>> {
        self.invocation().run(|collection| {
            let mut settings = collection.settings(task, terminal);
            adjust(&mut settings);
            settings
        })
    }
}
