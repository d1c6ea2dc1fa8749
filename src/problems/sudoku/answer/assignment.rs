//! Defines [`Assignment`], which says what to do with each puzzle and how to print the result. It
//! combines the user's settings with the format of the input.

use crate::Error;
use crate::collections::parse_cells;
use crate::kit::around::Around;
use crate::pipeline::MOST_THREADS;
use crate::problems::sudoku::dialect::Dialect;
use crate::problems::sudoku::judges::COLLECTION;
use crate::problems::sudoku::read::Plan;
use crate::problems::sudoku::style::Style;
use crate::problems::sudoku::{GridFormat, RunSettings, Task};
use crate::stream::{Failure, Result};
use crate::sudoku::symbols::Symbols;
use crate::sudoku::{Grid, Options, Outcome, Rules};
use std::sync::atomic::AtomicI32;

/// The task, the solver's options and the output format of a run. Each thread has its own copy.
#[derive(Clone, Copy)]
pub(crate) struct Assignment<'a> {
    pub settings: &'a RunSettings<'a>,
    pub options: Options<'a>,
    pub dialect: &'a Dialect,
    /// The style in which grids are printed.
    pub style: Style,
    /// The text that is printed around each answer, such as `Case 1:` or a blank line.
    pub around: &'a Around,
    /// True if printing nothing is the right answer to a puzzle without a solution. If this is
    /// false and the dialect has no line for such a puzzle, the run fails.
    pub may_skip_unsolvable: bool,
    /// The grid of `--givens`: the original puzzle, before the player filled in any cell.
    pub givens: Option<Grid>,
    /// The grid of `--entries`: the cells that are filled in so far.
    pub entries: Option<Grid>,
}

impl<'a> Assignment<'a> {
    /// Returns an assignment with the default output format, which prints each grid on one line.
    /// Call [`follow`](Self::follow) once the format of the input is known.
    pub fn new(settings: &'a RunSettings<'a>, cancel: Option<&'a AtomicI32>) -> Self {
        let threads = settings.threads.min(MOST_THREADS);
        let budget = settings.budget;
        Self {
            settings,
            options: Options { threads, budget, cancel, ..Options::default() },
            dialect: &COLLECTION.dialect,
            style: COLLECTION.dialect.style,
            around: &COLLECTION.terms.around,
            may_skip_unsolvable: false,
            givens: None,
            entries: None,
        }
    }

    /// Chooses the output format from the task, from `--format`, and from the format of the input.
    /// `plan` describes that format, which is known only after the start of the input has been
    /// read.
    pub fn follow(&mut self, plan: &Plan<'a>) {
        let task = self.settings.task;
        let format = self.settings.format.or((!task.is_search()).then_some(GridFormat::Line));
        self.dialect = &plan.judge.dialect;
        self.style = plan.style.in_format(format);
        self.may_skip_unsolvable = plan.may_skip_unsolvable;
        self.around = match (task, format) {
            (Task::Explain(_), _) => &Around::BLANK_LINE_BETWEEN,
            _ if !task.prints_grids() => &Around::NOTHING,
            (_, None) => &plan.judge.terms.around,
            (_, Some(GridFormat::Line)) => &Around::NOTHING,
            (_, Some(_)) => &Around::BLANK_LINE_BETWEEN,
        };
    }

    /// Parses `--givens` and `--entries`, which use the same `symbols` as the input. Fails if the
    /// givens do not have exactly one solution.
    pub(super) fn read_givens_and_entries(
        &mut self,
        rules: &Rules,
        symbols: Symbols,
    ) -> Result<()> {
        let read = |flag: &str, text: Option<&str>| {
            let grid = text.map(|text| parse_cells(text, rules.side(), symbols));
            Failure::in_text(grid.transpose())?
                .map_err(|fault| Failure::usage(format_args!("in --{flag}: {}", fault.message())))
        };
        self.givens = read("givens", self.settings.givens)?;
        self.entries = read("entries", self.settings.entries)?;
        let Some(givens) = &self.givens else { return Ok(()) };
        match rules.solve(givens, 2, &self.options) {
            Outcome { count: 1, solution: Ok(_) } => Ok(()),
            Outcome { solution: Ok(_) | Err(Error::NoSolution | Error::Conflict(..)), .. } => {
                Err(Failure::usage("the givens must have exactly one solution"))
            }
            Outcome { solution: Err(error), .. } => Err(error.into()),
        }
    }

    /// Returns the number of solutions at which the solver should stop, and the solver's options.
    /// Solving stops at 2, which is enough to see whether the solution is unique.
    pub(super) fn search(&self) -> (u64, Options<'a>) {
        match self.settings.task {
            Task::Count => (self.settings.limit.unwrap_or(u64::MAX), self.options),
            _ => (2, Options { smallest: self.prints_smallest(), ..self.options }),
        }
    }

    /// Returns true if a puzzle with several solutions is answered with its smallest solution,
    /// comparing the cells in reading order.
    #[inline]
    pub(super) fn prints_smallest(&self) -> bool {
        !self.dialect.prints_every_solution && self.dialect.lines.several.is_empty()
    }
}
