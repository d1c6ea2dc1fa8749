//! The task `verify`, which grades someone's answer that the input has beside each puzzle.
//!
//! This file prints the grades. The module `problems::sudoku::verify` finds and grades the answers.

use super::Answers;
use super::reporter::RemarkKind;
use crate::collections::{Puzzle, Record};
use crate::problems::sudoku::verify::{Attempt, Grade};
use crate::stream::Result;

impl Answers<'_, '_> {
    /// Grades the answer in `record`, and prints `right`, `wrong` or `unfinished`.
    #[inline(never)]
    pub(super) fn verify(&mut self, puzzle: Puzzle, record: &Record) -> Result<()> {
        self.count_puzzle();
        let puzzle = &puzzle.to_grid()?;
        let attempt = match record.other_fields {
            Some(fields) => Attempt::read(self.answer_place, fields, puzzle)?,
            None => Attempt::Missing,
        };
        if let Attempt::NoGrid(position) = attempt {
            self.remark(position, RemarkKind::AnswerWithoutGrid)?;
        }
        let grade = Grade::of_attempt(record.rules, puzzle, &attempt);
        if grade != Grade::Right {
            self.remark(record.position, RemarkKind::NotRight)?;
        }
        self.printer.writer.put_line(grade.word())
    }
}
