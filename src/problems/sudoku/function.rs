//! Runs a user's function on the puzzles of a stress test, for the harness in `kit/stress`.

use super::answer::Printer;
use super::judges::COLLECTION;
use super::problem::Sudoku;
use crate::kit::stress::Trial;
use crate::kit::{Fault, Surrounded, Verdict};
use crate::stream::Result;
use crate::sudoku::Grid;

/// What a function's return value says about a puzzle.
#[derive(Clone, Copy)]
pub(crate) enum Claim {
    Solved,
    NoSolution,
    /// If the judge has no special answer for a puzzle with several solutions, the grid must hold one of the solutions.
    SeveralSolutions,
    /// The function has returned this status, which has no meaning here.
    Other(i32),
}

impl Sudoku<'_> {
    /// The hint for an answer that is wrong only when the margin around the grid holds digits.
    pub const STRAY_READ: &'static str = "the answer is wrong only when the memory around the grid \
        holds digits, so the function reads outside the grid";

    /// Lets `function` solve each grid in place, and prints the results in the judge's output format. The
    /// function also gets the number of each cell's box or region, from 0. Some mistakes cannot be seen in
    /// printed output, such as a write outside the grid. At the first of those, it stops and returns the
    /// fault.
    pub fn call(
        &self,
        function: &mut dyn FnMut(&mut Surrounded<i32>, &[u8]) -> Claim,
        Trial { test, is_margin_marked, writer }: Trial,
    ) -> Result<Option<Fault>> {
        let judge = self.test_judge();
        let lines = &judge.dialect.lines;
        let mut printer = Printer::new(writer, self.test_style, &judge.terms.around);
        let puzzles = test.cases().filter_map(|case| self.to_puzzle(case.size[1], case.cells));
        for ((puzzle, rules), number) in puzzles.zip(1..) {
            printer.case += 1;
            let side = puzzle.side();
            let given = |row: usize, col: usize| puzzle.cells()[row * side + col].into();
            let grid = &mut Surrounded::new([side; 2], is_margin_marked.into(), given)?;
            let claim = function(grid, rules.region_numbers());
            let mut fault = None;
            let line = match claim {
                Claim::Solved => lines.unique.if_set(),
                Claim::SeveralSolutions => lines.several.if_set(),
                // A judge may have a special answer for givens that clash. The function need not
                // recognise those, so the harness does.
                Claim::NoSolution => {
                    let clash =
                        lines.clash.if_set().filter(|_| rules.check_givens(&puzzle).is_err());
                    clash.or(lines.none.if_set()).or(Some(&COLLECTION.dialect.lines.none))
                }
                Claim::Other(status) => {
                    let reason = format_args!("case {number}: the function returned {status}");
                    fault = Some(Fault::new(Verdict::WrongAnswer, reason));
                    None
                }
            };
            if let Some(line) = line {
                printer.line(line.as_str())?;
            } else {
                let digit = |(index, &value): (usize, &i32)| match value {
                    _ if (0..=side as i32).contains(&value) => value as u8,
                    _ => {
                        fault.get_or_insert_with(|| grid.bad_cell(number, index, value, "a digit"));
                        0
                    }
                };
                let filled = Grid::from_digits(side, grid.rows().flatten().enumerate().map(digit));
                printer.grid(&filled, &rules)?;
            }
            if let Some(fault) = grid.stray_write(number).or(fault) {
                return printer.writer.flush().map(|()| Some(fault));
            }
        }
        printer.writer.flush().map(|()| None)
    }
}
