//! Reports problems with puzzles, separately from their answers.
//!
//! The tasks create a [`Remark`] for each problem. The [`Reporter`] turns some remarks into
//! warnings at once. It counts the remarks that make the run fail, and reports them when the input
//! ends.

use crate::Error;
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Cause, Failure, Position, Result};
use std::fmt::{self, Display};

static CONFLICT: Warning = Warning { plural: "puzzles with clashing givens" };
static NO_SOLUTION: Warning = Warning { plural: "puzzles without a solution" };
static NO_GRID: Warning = Warning { plural: "answers without a grid" };
static SEVERAL_SOLUTIONS: Warning = Warning { plural: "puzzles with several solutions" };

/// Returns a message that gives the rows and columns of two clashing givens.
pub(crate) fn describe_conflict(cells: [u16; 2], side: usize) -> impl Display {
    let [first, second] = cells.map(usize::from).map(|cell| {
        fmt::from_fn(move |f| write!(f, "row {}, column {}", cell / side + 1, cell % side + 1))
    });
    fmt::from_fn(move |f| write!(f, "the givens at {first} and at {second} clash"))
}

/// A fact to report about one puzzle. It is not formatted as text yet, because most remarks are
/// only counted and never printed.
pub(crate) struct Remark {
    /// The number of the puzzle in the input, from 1.
    pub(super) puzzle: u64,
    pub(super) position: Position,
    pub(super) kind: RemarkKind,
}

impl Remark {
    /// Fails if the remark says that a puzzle got no output, and ignores any other remark.
    ///
    /// `check` uses this in place of a [`Reporter`]. It needs no warnings, but it cannot judge an
    /// output if the format has no right answer for one of the puzzles.
    pub fn refuse_if_unanswered(self) -> Result<()> {
        if !matches!(self.kind, RemarkKind::LeftOut) {
            return Ok(());
        }
        let message = format_args!(
            "puzzle {} has no solution, and this format has no line for that",
            self.puzzle
        );
        Err(Failure::text(self.position, message))
    }
}

pub(super) enum RemarkKind {
    /// The puzzle has several solutions, and only the smallest is printed.
    SmallestIsPrinted,
    /// The puzzle has several solutions, and they are listed.
    AllSolutionsArePrinted,
    NoSolution,
    /// The givens in these two cells have the same digit and share a unit, such as a row.
    Clash {
        cells: [u16; 2],
        side: usize,
    },
    /// The puzzle got no output, because it has no solution and the format has no line to say so.
    LeftOut,
    /// `verify` found no grid in the text of an answer.
    AnswerWithoutGrid,
    /// `verify` found that the answer is wrong or unfinished.
    NotRight,
    /// The record failed. Because of `--keep-going`, it gets the answer `error` and the run
    /// continues.
    Error(Failure),
}

/// The number of records that have some problem, and the position of the first of them. It is
/// `None` while there are none.
type CountAndFirst = Option<(u64, Position)>;

/// Turns the remarks of a run into warnings, in the order of the input.
pub(super) struct Reporter<'a, 'w> {
    warnings: &'a Warnings<'w>,
    errors: CountAndFirst,
    cause_of_first_error: Option<Cause>,
    not_right: CountAndFirst,
    left_out: CountAndFirst,
}

impl<'a, 'w> Reporter<'a, 'w> {
    pub fn new(warnings: &'a Warnings<'w>) -> Self {
        Self { warnings, errors: None, cause_of_first_error: None, not_right: None, left_out: None }
    }

    /// Gives a warning for a remark, counts it for [`final_result`](Self::final_result), or both.
    #[inline]
    pub fn report(&mut self, Remark { puzzle, position, kind }: Remark) {
        let count = |counter: &mut CountAndFirst| counter.get_or_insert((0, position)).0 += 1;
        let several = |printed: &str| {
            let message = format_args!("puzzle {puzzle} has several solutions; {printed}");
            self.warnings.warn(&SEVERAL_SOLUTIONS, position, message)
        };
        match kind {
            RemarkKind::SmallestIsPrinted => several("the smallest is printed"),
            RemarkKind::AllSolutionsArePrinted => several("they are printed in order"),
            RemarkKind::NoSolution => {
                let message = format_args!("puzzle {puzzle} has no solution");
                self.warnings.warn(&NO_SOLUTION, position, message)
            }
            RemarkKind::Clash { cells, side } => {
                let conflict = describe_conflict(cells, side);
                let message = format_args!("puzzle {puzzle} has no solution: {conflict}");
                self.warnings.warn(&CONFLICT, position, message)
            }
            RemarkKind::AnswerWithoutGrid => {
                self.warnings.warn(&NO_GRID, position, "this answer has no grid, and so is wrong")
            }
            RemarkKind::LeftOut => count(&mut self.left_out),
            RemarkKind::NotRight => count(&mut self.not_right),
            RemarkKind::Error(fault) => {
                self.warnings.pass_on(position, &fault.message());
                self.cause_of_first_error.get_or_insert(fault.cause);
                count(&mut self.errors)
            }
        }
    }

    /// Returns the result of a run that has read all its input. It is a failure if any record got
    /// `error`, got no output, or did not pass `verify`. `records` is the total number of records.
    pub fn final_result(&self, records: u64) -> Result<()> {
        let first_of = |cause, (count, first): (u64, Position), fault: &str| {
            let message =
                format_args!("{count} of {records} records {fault}, of which this is the first");
            Err(Failure::new(cause, first, message))
        };
        if let Some((cause, errors)) = self.cause_of_first_error.zip(self.errors) {
            first_of(cause, errors, "got no answer")
        } else if let Some((count, first)) = self.left_out {
            let message = format_args!(
                "{count} of {records} puzzles have no solution and got no output, since this format has no line for that; this is the first of them, and --count shows them all"
            );
            Err(Failure::new(Cause::Solver(Error::NoSolution), first, message))
        } else if let Some(not_right) = self.not_right {
            first_of(Cause::WrongAnswer, not_right, "have a wrong or unfinished answer")
        } else {
            Ok(())
        }
    }
}
