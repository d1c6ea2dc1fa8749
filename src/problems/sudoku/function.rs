//! Runs someone's function on the puzzles of a test.

use super::answer::Printer;
use super::statement::Statement;
use crate::problems::shrinker::Test;
use crate::problems::{Fault, Surrounded, Verdict};
use crate::stream::Result;
use crate::stream::writer::Writer;
use crate::sudoku::Grid;

/// What a function says of a puzzle.
#[derive(Clone, Copy)]
pub(crate) enum Claim {
    Solved,
    NoSolution,
    /// Unless the judge has a line for this, the grid must hold one of them.
    SeveralSolutions,
    /// A status that means none of those.
    Other(i32),
}

/// Solves a grid in place. It also gets each cell's box or region, from 0.
pub(crate) type Function<'f> = dyn FnMut(&mut Surrounded<i32>, &[u8]) -> Claim + 'f;

impl Statement<'_> {
    /// Prints the function's results as the judge's output, up to the first mishap.
    pub fn call(
        &self,
        function: &mut Function,
        test: &Test,
        is_margin_marked: bool,
        writer: Writer,
    ) -> Result<Option<Fault>> {
        let mut printer = Printer::new(writer, self.dialect.style);
        for ((puzzle, rules), number) in
            test.cases().filter_map(|case| self.to_puzzle(case)).zip(1..)
        {
            let side = puzzle.side();
            let given = |row: usize, col: usize| puzzle.cells()[row * side + col].into();
            let grid = &mut Surrounded::new([side; 2], is_margin_marked.into(), given)?;
            let (claim, mut mishap) = (function(grid, rules.region_numbers()), None);
            let line = match claim {
                Claim::Solved => None,
                Claim::NoSolution => self.dialect.no_solution.or(Some("no solution")),
                Claim::SeveralSolutions => self.dialect.several_solutions,
                Claim::Other(status) => {
                    let reason = format_args!("case {number}: the function returned {status}");
                    mishap = Some(Fault::new(Verdict::WrongAnswer, reason));
                    None
                }
            };
            if let Some(line) = line {
                printer.start_grid()?;
                printer.writer.put_line(line)?;
            } else {
                let digit = |(index, &value): (usize, &i32)| match value {
                    _ if (0..=side as i32).contains(&value) => value as u8,
                    _ => {
                        mishap
                            .get_or_insert_with(|| grid.bad_cell(number, index, value, "a digit"));
                        0
                    }
                };
                let filled = Grid::from_digits(side, grid.rows().flatten().enumerate().map(digit));
                printer.grid(&filled, &rules)?;
            }
            if let Some(mishap) = grid.stray_write(number).or(mishap) {
                return printer.writer.flush().map(|()| Some(mishap));
            }
        }
        printer.writer.flush().map(|()| None)
    }
}
