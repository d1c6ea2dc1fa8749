//! A function as the solution. Its results are printed as the judge's output, so that they are
//! checked, shrunk and shown just as a program's are.

use super::hunt::Hunt;
use super::schedule::Schedule;
use super::solution::{Reply, Solution, Task};
use crate::problems::recipe::MOST_KINDS;
use crate::problems::statement::OfProblem;
use crate::problems::{Problem, Statement, Whitespace, minesweeper, parity, sudoku};
use crate::stream::writer::Writer;
use crate::stream::{Cause, Failure, Position, Result, Sink};

pub(crate) enum Function<'f> {
    Minesweeper(&'f mut minesweeper::Function<'f>),
    Sudoku(&'f mut sudoku::Function<'f>),
    Parity(&'f mut parity::Function<'f>),
}

impl Function<'_> {
    pub fn problem(&self) -> Problem {
        match self {
            Self::Minesweeper(_) => Problem::Minesweeper,
            Self::Sudoku(_) => Problem::Sudoku,
            Self::Parity(_) => Problem::Parity,
        }
    }

    /// Fails with a wrong answer unless every run passes. The `statement` is of the same problem.
    pub fn stress(
        self,
        statement: &mut Statement,
        schedule: Schedule,
        report: &mut dyn Sink,
    ) -> Result<()> {
        // Nothing can stop a function that takes too long. So it meets the slow kinds in just enough
        // runs to deal each, and shrinking makes no new slow puzzles.
        let most_slow_runs = (MOST_KINDS as u64).div_ceil(statement.limits().max_cases);
        if let OfProblem::Sudoku(puzzles) = &mut statement.of_problem {
            puzzles.shrinks_to_quick_puzzles = true;
        }
        let hunt =
            Hunt { statement, schedule, whitespace: Some(Whitespace::Exact), most_slow_runs };
        let Some(failed) = hunt.run(&mut UnderTest { function: self, statement }, report)? else {
            return Ok(());
        };
        Err(Failure::new(Cause::WrongAnswer, Position::default(), failed.fault))
    }
}

struct UnderTest<'a, 'f> {
    function: Function<'f>,
    statement: &'a Statement<'a>,
}

impl Solution for UnderTest<'_, '_> {
    fn reply(&mut self, Task { test, run, .. }: Task) -> Result<Reply> {
        // A margin of mines, ones or digits shows a stray read. But a function that only writes to
        // blank cells would leave that alone, so the two take turns.
        let (is_margin_marked, mut output) = (run % 2 == 1, Vec::new());
        let writer = Writer::new(&mut output, self.statement.common.cancel);
        let mishap = match (&self.statement.of_problem, &mut self.function) {
            (OfProblem::Minesweeper(own), Function::Minesweeper(function)) => {
                own.call(function, test, is_margin_marked, writer)
            }
            (OfProblem::Sudoku(own), Function::Sudoku(function)) => {
                own.call(function, test, is_margin_marked, writer)
            }
            (OfProblem::Parity(own), Function::Parity(function)) => {
                own.call(function, test, is_margin_marked, writer)
            }
            _ => unreachable!("the statement is of the function's problem"),
        }?;
        Ok(Reply { output, mishap, ..Reply::default() })
    }
}
