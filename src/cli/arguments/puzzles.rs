//! The flags for solving Sudokus, and the Sudoku flags that several subcommands share.

use super::units::UnitsFlag;
use super::values::{box_shape, choice, positive};
use crate::cli::terminal::Terminal;
use crate::collections::{Column, Form, Reading, Variant};
use crate::problems::sudoku::{GridFormat, RunSettings, Task};
use crate::sudoku::Symmetry;
use clap::Args;

#[derive(Args, Default)]
pub(crate) struct Solve {
    /// Print each puzzle's number of solutions
    #[arg(long, conflicts_with = "format")]
    count: bool,
    /// Print the digits that each cell can still hold, instead of solving
    #[arg(long, conflicts_with_all = ["count", "limit", "budget"])]
    candidates: bool,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    marks: PencilMarks,
    #[command(flatten)]
    collection: Collection,
    #[command(flatten)]
    budget: Budget,
}

impl Solve {
    pub fn settings<'a>(&'a self, terminal: &'a Terminal) -> RunSettings<'a> {
        let task = match self {
            Self { count: true, .. } => Task::Count,
            Self { candidates: true, .. } => Task::Candidates,
            _ => Task::Solve,
        };
        let mut settings = self.collection.settings(task, terminal);
        settings.reading.pencil_marks = self.marks.pencil_marks;
        RunSettings {
            limit: self.limit.limit,
            format: self.format.format,
            budget: self.budget.budget,
            ..settings
        }
    }
}

// The flags of every task that answers puzzle after puzzle.
#[derive(Args, Default)]
pub(crate) struct Collection {
    #[command(flatten)]
    input: InputForm,
    /// Copy each record of the input to the output, and add its answer as one more column or field
    #[arg(long)]
    keep: bool,
    /// Do not stop at a record that cannot be read or that exceeds --budget. Print `error` for it, and exit with 2 at the end
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Collection {
    pub fn settings<'a>(&'a self, task: Task, terminal: &'a Terminal) -> RunSettings<'a> {
        RunSettings {
            task,
            reading: self.input.reading(),
            keep: self.keep,
            keep_going: self.keep_going,
            threads: self.threads.count(),
            progress: Some(terminal.puzzles_done()),
            ..RunSettings::default()
        }
    }
}

#[derive(Args, Default)]
pub(crate) struct InputForm {
    /// The form of the input [default: detected from the start of the input]
    #[arg(long, value_name = "NAME", value_parser = choice([
        ("counted", Form::Counted),
        ("lines", Form::Lines),
        ("grids", Form::Grids),
        ("table", Form::Table),
        ("json", Form::Json),
    ]))]
    input: Option<Form>,
    /// The table column or JSON key that holds the puzzles, by its name or by its number from 1
    #[arg(long, value_name = "NAME|N")]
    column: Option<String>,
    #[command(flatten)]
    rules: OtherRules,
}

impl InputForm {
    pub fn reading(&self) -> Reading<'_> {
        Reading {
            form: self.input,
            column: self.column.as_deref().map(Column::parse),
            pencil_marks: false,
            variant: self.rules.variant(),
        }
    }
}

#[derive(Args, Default)]
pub(crate) struct OtherRules {
    /// The numbers of rows and columns in a box, such as 2x3 [default: the usual boxes for the puzzle's size]
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape)]
    box_shape: Option<[usize; 2]>,
    /// Irregular regions instead of boxes. Write one character for each cell, row by row: equal characters form a region
    #[arg(long, value_name = "STRING", allow_hyphen_values = true)]
    regions: Option<String>,
    /// Require that each of the two long diagonals also holds every digit once
    #[arg(long)]
    diagonal: bool,
    #[command(flatten)]
    units: UnitsFlag,
    /// The symbols that stand for the digits, such as 0-F, A-P, 1-16 or ABCD [default: detected from the input]
    #[arg(long, value_name = "LIST")]
    symbols: Option<String>,
}

impl OtherRules {
    pub fn variant(&self) -> Variant<'_> {
        Variant {
            box_shape: self.box_shape,
            regions: self.regions.as_deref(),
            has_diagonals: self.diagonal,
            extra_units: &self.units.cells,
            side: self.units.side,
            symbols: self.symbols.as_deref(),
        }
    }
}

#[derive(Args, Default)]
pub(crate) struct PencilMarks {
    /// Read each puzzle as pencil marks, which list the candidates of every cell. They may be written as --candidates prints them, or as a grid
    #[arg(long)]
    pub pencil_marks: bool,
}

#[derive(Args, Default)]
pub(crate) struct Format {
    /// The layout of the printed grids [default: the judge's layout]
    #[arg(long, value_name = "NAME", value_parser = choice([
        ("line", GridFormat::Line),
        ("grid", GridFormat::Grid),
        ("pretty", GridFormat::Pretty),
    ]))]
    pub format: Option<GridFormat>,
}

#[derive(Args)]
pub(crate) struct Pattern {
    /// The symmetry that the places of the givens must have
    #[arg(long, value_name = "NAME", default_value = "none", value_parser = choice([
        ("none", Symmetry::None),
        ("90", Symmetry::Rotate90),
        ("180", Symmetry::Rotate180),
        ("mirror", Symmetry::Mirror),
        ("diagonal", Symmetry::Diagonal),
    ]))]
    pub symmetry: Symmetry,
}

#[derive(Args, Default)]
pub(crate) struct Limit {
    /// The most solutions to print or count for one puzzle. With --limit 1, a puzzle that has several solutions gets no warning
    #[arg(long, value_name = "N", value_parser = positive::<u64>())]
    pub limit: Option<u64>,
}

#[derive(Args, Default)]
pub(crate) struct Budget {
    /// Stop with an error if a puzzle takes more guesses than this
    #[arg(long, value_name = "N", value_parser = positive::<u64>())]
    pub budget: Option<u64>,
}

#[derive(Args, Default)]
pub(crate) struct Threads {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = positive::<usize>())]
    threads: Option<usize>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}
