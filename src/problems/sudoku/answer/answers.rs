//! Defines [`Answers`], the state that one thread keeps while it answers puzzles.
//!
//! `record.rs` chooses the method for each record. The methods for the tasks themselves are in
//! `solve.rs`, `study.rs` and `verify.rs`.

use super::assignment::Assignment;
use super::printer::Printer;
use super::question::{KeptText, Question};
use super::reporter::{Remark, RemarkKind};
use super::solver::Solver;
use crate::Error;
use crate::problems::sudoku::Task;
use crate::problems::sudoku::read::Plan;
use crate::problems::sudoku::verify::AnswerPlace;
use crate::random::Random;
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Position, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A callback that receives each [`Remark`]: a fact about a puzzle that may become a warning.
pub(super) type OnRemark<'a> = dyn FnMut(Remark) -> Result<()> + 'a;

/// Runs the chosen task (solve, count, rate and so on) on one puzzle after another, and prints the
/// results.
pub(crate) struct Answers<'a, 'o> {
    pub printer: Printer<'a, 'o>,
    pub assignment: Assignment<'a>,
    pub(super) on_remark: &'o mut OnRemark<'o>,
    /// A counter that is set to the number of the current puzzle, so that the program can show its
    /// progress.
    pub(super) progress: Option<&'a AtomicU64>,
    pub(super) solver: Solver,
    /// The random numbers for `shuffle`, and for `minimize` with a seed.
    pub(super) random: Random,
    /// Where `verify` finds the answer to grade in each record.
    pub(super) answer_place: AnswerPlace,
    /// A callback that is asked after each solution while all the solutions of a puzzle are being
    /// listed. The listing stops if it returns false.
    pub is_wanted: &'o dyn Fn() -> bool,
}

impl<'a, 'o> Answers<'a, 'o> {
    pub fn new(
        assignment: Assignment<'a>,
        writer: Writer<'o>,
        on_remark: &'o mut OnRemark<'o>,
    ) -> Self {
        Self {
            printer: Printer::new(writer, assignment.style, assignment.around),
            assignment,
            on_remark,
            progress: None,
            solver: Solver::default(),
            random: Random::new(match assignment.settings.task {
                Task::Minimize(_, Some(seed)) | Task::Shuffle { seed, .. } => seed,
                _ => 0,
            }),
            answer_place: AnswerPlace::default(),
            is_wanted: &|| true,
        }
    }

    /// Switches to the output format that suits the input, as `plan` describes it, and parses
    /// `--givens` and `--entries`. Call this before the first answer.
    pub(super) fn follow(&mut self, plan: &Plan<'a>) -> Result<()> {
        self.assignment.follow(plan);
        self.printer.restyle(self.assignment.style, self.assignment.around);
        self.assignment.read_givens_and_entries(&plan.rules, plan.style.symbols)
    }

    /// Moves on to the next puzzle of the input. Call this once at the start of each answer.
    #[inline]
    pub fn count_puzzle(&mut self) {
        self.continue_after(self.printer.case + 1);
    }

    /// Sets the number of puzzles that have been started so far, on this thread or on any other.
    #[inline]
    pub(super) fn continue_after(&mut self, puzzles: u64) {
        self.printer.case = puzzles;
        self.progress.inspect(|progress| progress.store(puzzles, Relaxed));
    }

    /// Sends a remark about the current puzzle to `on_remark`.
    #[inline]
    pub(super) fn remark(&mut self, position: Position, kind: RemarkKind) -> Result<()> {
        (self.on_remark)(Remark { puzzle: self.printer.case, position, kind })
    }

    /// Calls `answer` to write an answer. With `--keep`, the answer is one line, and is put between
    /// the parts `before` and `after` of the input record. If `answer` fails, the record is not
    /// printed either.
    #[inline]
    pub(super) fn write_in_record(
        &mut self,
        (before, after): KeptText,
        answer: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if before.is_empty() {
            return answer(self);
        }
        self.printer.open_kept_line(before)?;
        let answered = answer(self);
        self.printer.close_kept_line(answered.is_ok().then_some(after)).and(answered)
    }

    /// Handles a search that ended with `error` after it had found `found` solutions.
    ///
    /// If the search was stopped early, for example by its budget, this returns a failure.
    /// Otherwise the puzzle has no solution, and gets a warning. `is_shown` means that the output
    /// already says "no solution" in some way. The warning is then left out, unless two givens
    /// clash.
    pub(super) fn note_unsolved(
        &mut self,
        question: Question,
        error: Error,
        found: u64,
        is_shown: bool,
    ) -> Result<()> {
        if !matches!(error, Error::NoSolution | Error::Conflict(..)) {
            let number = self.printer.case;
            let message = format_args!("puzzle {number}: {error}; solutions so far: {found}");
            return Err(Failure::new(Cause::Solver(error), question.position, message));
        }
        let kind = match question.clashing_givens() {
            Some(cells) => RemarkKind::Clash { cells, side: question.rules.side() },
            None if is_shown => return Ok(()),
            None => RemarkKind::NoSolution,
        };
        self.remark(question.position, kind)
    }
}
