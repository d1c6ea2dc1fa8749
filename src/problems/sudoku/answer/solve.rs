//! The tasks of solving and counting. Each runs the solver once, and prints the outcome in the
//! judge's format.

use super::reporter::RemarkKind;
use super::{Answers, Question};
use crate::Error;
use crate::kit::text::Text;
use crate::problems::sudoku::Task;
use crate::problems::sudoku::dialect::Promise;
use crate::stream::{Cause, Failure, Position, Result};
use crate::sudoku::{Grid, Outcome};
use std::ops::ControlFlow::{Break, Continue};

impl<'a> Answers<'a, '_> {
    /// Runs the solver as the task requires, but stops after at most `most` solutions.
    pub fn solve(&mut self, question: Question, most: u64) -> Outcome<Grid> {
        let (limit, options) = self.assignment.search();
        self.solver.solve(question.puzzle, question.rules, limit.min(most), &options)
    }

    #[inline]
    fn is_counting(&self) -> bool {
        self.assignment.settings.task == Task::Count
    }

    /// Returns the line, such as `Multiple Solutions`, that the judge wants in place of the grid
    /// for a puzzle with `count` solutions. Returns `None` if the judge wants a grid. `count` must
    /// be at least 1.
    #[inline]
    pub fn line_for(&self, count: u64) -> Option<&'a Text> {
        let lines = &self.assignment.dialect.lines;
        if count == 1 { lines.unique.if_set() } else { lines.several.if_set() }
    }

    /// Returns true if the answer to a puzzle with `count` solutions is just that number, or just
    /// one grid. [`write_briefly`](Self::write_briefly) can print such an answer.
    #[inline]
    pub fn is_brief(&self, count: u64) -> bool {
        match count {
            _ if self.is_counting() => true,
            1 => self.line_for(1).is_none(),
            _ => self.assignment.prints_smallest(),
        }
    }

    /// Returns true if the answer is a list of all the puzzle's solutions, which may be extremely
    /// long.
    pub(super) fn is_listing(&self, outcome: &Outcome<Grid>) -> bool {
        let has_several = outcome.solution.is_ok() && outcome.count > 1;
        has_several && !self.is_counting() && self.assignment.dialect.prints_every_solution
    }

    /// Prints a count or a solution straight from the SIMD 9×9 solver, without building a [`Grid`].
    /// Call this fast path only if [`is_brief`](Self::is_brief) returns true.
    #[inline]
    pub fn write_briefly(
        &mut self,
        count: u64,
        solution: &[u8; 81],
        position: Position,
    ) -> Result<()> {
        self.count_puzzle();
        match self.is_counting() {
            true if count == 1 => self.printer.writer.put(b"1\n"),
            true => self.printer.writer.put_field(count, b'\n'),
            false => {
                self.warn_unless_unique(count, position)?;
                self.printer.spelled_grid(solution)
            }
        }
    }

    /// Warns if a puzzle has several solutions although the judge promises exactly one. That
    /// usually means that a given was lost. There is no warning with `--limit 1`, by which the user
    /// says that any one solution will do.
    #[inline]
    fn warn_unless_unique(&mut self, count: u64, position: Position) -> Result<()> {
        if count > 1
            && matches!(self.assignment.dialect.promise, Promise::Unique | Promise::LastBlanks)
            && self.assignment.settings.limit != Some(1)
        {
            self.remark(position, RemarkKind::SmallestIsPrinted)?;
        }
        Ok(())
    }

    /// Prints the answer for any `outcome` of the solver.
    pub fn write_solved(&mut self, question: Question, outcome: &Outcome<Grid>) -> Result<()> {
        if self.is_listing(outcome) {
            return self.write_every_solution(question);
        }
        self.count_puzzle();
        match (&outcome.solution, self.line_for(outcome.count)) {
            (&Err(error), _) => self.write_unsolved(question, error, outcome.count),
            _ if self.is_counting() => self.write_count(outcome.count, question.position),
            (_, Some(line)) => self.printer.line(line.as_str()),
            (Ok(solution), None) => {
                self.warn_unless_unique(outcome.count, question.position)?;
                self.printer.grid(solution, question.rules)
            }
        }
    }

    /// Prints the number of solutions. Fails if the count has overflowed 64 bits.
    fn write_count(&mut self, count: u64, position: Position) -> Result<()> {
        if count == u64::MAX && self.assignment.settings.limit.is_none() {
            let message = format_args!(
                "puzzle {} has more solutions than a count of 64 bits can hold; give --limit",
                self.printer.case
            );
            return Err(Failure::new(Cause::CountTooLarge, position, message));
        }
        self.printer.writer.put_field(count, b'\n')
    }

    /// Answers a puzzle whose search ended with `error` after it had found `found` solutions.
    fn write_unsolved(&mut self, question: Question, error: Error, found: u64) -> Result<()> {
        let dialect = self.assignment.dialect;
        let has_no_solution = matches!(error, Error::NoSolution | Error::Conflict(..));
        let clash_line = dialect.lines.clash.if_set();
        let clash_line = clash_line.filter(|_| question.clashing_givens().is_some());
        let line = clash_line.or(dialect.lines.none.if_set());
        // Clashing givens are normal input for a jigsaw judge (`has_walls`), and for a judge that
        // has a line for them. They get no warning there.
        if !(has_no_solution && (dialect.has_walls || clash_line.is_some())) {
            self.note_unsolved(question, error, found, self.is_counting() || line.is_some())?;
        }
        match line {
            _ if self.is_counting() => self.write_count(found, question.position),
            Some(line) => self.printer.line(line.as_str()),
            None if self.assignment.may_skip_unsolvable => Ok(()),
            None => self.remark(question.position, RemarkKind::LeftOut),
        }
    }

    /// Lists the solutions of a puzzle that has several. Each is printed as an answer of its own.
    pub(super) fn write_every_solution(&mut self, question: Question) -> Result<()> {
        let Question { puzzle, rules, position, .. } = question;
        self.count_puzzle();
        self.remark(position, RemarkKind::AllSolutionsArePrinted)?;
        let mut left = self.assignment.settings.limit.unwrap_or(u64::MAX);
        let mut written = Ok(());
        let outcome = rules.enumerate(&puzzle.to_grid()?, &self.assignment.options, |solution| {
            left -= 1;
            written = self.printer.grid(solution, rules);
            if left > 0 && written.is_ok() && (self.is_wanted)() { Continue(()) } else { Break(()) }
        });
        written?;
        match outcome.solution {
            Ok(_) => Ok(()),
            Err(error) => self.note_unsolved(question, error, outcome.count, false),
        }
    }
}
