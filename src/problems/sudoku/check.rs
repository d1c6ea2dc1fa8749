//! Tells the checker where in the grids it is, and judges a grid where any solution will do.

use super::answer::Answers;
use super::read::{Entry, Plan};
use super::style::Style;
use super::{CheckSettings, RunSettings};
use crate::Error;
use crate::problems::Common;
use crate::problems::checker::{Candidate, Checker, Place};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Cause, Failure, Position, Result, Source};
use crate::sudoku::Grid;
use crate::sudoku::grid::MAX_CELLS;
use std::cell::Cell;

/// How far the right output has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    case: u64,
    /// `None` while the answer is no grid.
    side: Option<usize>,
    /// The cells so far in this case, which may have several grids.
    cells: usize,
}

impl Progress {
    fn place(self) -> Place {
        let cell = self.side.map(|side| [self.cells / side % side + 1, self.cells % side + 1]);
        Place { case: self.case, cell }
    }
}

pub(crate) fn check(
    &CheckSettings { reading, limit, budget }: &CheckSettings,
    common: Common,
    input: &mut dyn Source,
    checker: &Checker,
    warnings: &Warnings,
) -> Result<()> {
    let settings = &RunSettings { reading, limit, budget, ..RunSettings::default() };
    let reader = &mut Reader::new(input, common.cancel);
    let plan = Plan::choose(reader, common, settings)?;
    let dialect = plan.dialect;
    let progress = Cell::<Progress>::default();
    let right = &mut checker.expecting(|byte| {
        let before = progress.get();
        progress.set(Progress { cells: before.cells + usize::from(byte > b' '), ..before });
        before.place()
    });
    let (mut answers, is_undecided) =
        (Answers::new(settings, common, right, warnings), || checker.is_undecided());
    answers.adopt(dialect);
    answers.is_wanted = &is_undecided;
    plan.read(reader, warnings, &mut |record| {
        progress.update(|before| Progress { case: before.case + 1, side: None, cells: 0 });
        let (Entry::Puzzle(puzzle), position) = (record.entry, record.position) else {
            answers.answer_record(record)?;
            return answers.printer.writer.flush();
        };
        let outcome = answers.solve(puzzle)?;
        let side = outcome.solution.is_ok().then_some(puzzle.side());
        progress.update(|before| Progress { side, ..before });
        if !dialect.takes_any_solution || side.is_none() {
            answers.write_solved(puzzle, position, &outcome)?;
            return answers.printer.writer.flush();
        }
        let puzzle = &puzzle.to_grid()?;
        answers.printer.start_grid()?;
        answers.printer.writer.flush()?;
        checker
            .examine(|output| expect_any_solution(output, puzzle, dialect.style, progress.get()));
        Ok(())
    })
    .map(drop)
}

fn expect_any_solution(
    output: &mut Candidate,
    puzzle: &Grid,
    style: Style,
    start: Progress,
) -> Result<()> {
    let (side, place_of) = (puzzle.side(), |cells| Progress { cells, ..start }.place());
    let (mut filled, mut positions) = (*puzzle, [Position::default(); MAX_CELLS]);
    let [first, last] = [1, side as u8].map(|digit| char::from(style.spell(digit)));
    let digit_of = |symbol| style.digit(symbol, side).unwrap_or(0);
    for (cell, position) in positions[..side * side].iter_mut().enumerate() {
        let what = format_args!("a digit from {first} to {last}");
        let symbol;
        (symbol, *position) =
            output.take_symbol(place_of(cell), what, |symbol| digit_of(symbol) > 0)?;
        filled.set(cell, digit_of(symbol));
        style
            .after_cell(cell, side)
            .chars()
            .try_for_each(|gap| output.expect(gap, place_of(cell)))?;
    }
    let spelled = |grid: &Grid, cell: usize| char::from(style.spell(grid.cells()[cell]));
    let wrong = |cell: usize, fault: std::fmt::Arguments| {
        let message = format_args!("{}: {} {fault}", place_of(cell), spelled(&filled, cell));
        Failure::new(Cause::WrongAnswer, positions[cell], message)
    };
    puzzle.verify(&filled).map_err(|error| match error {
        Error::WrongCell(cell) => {
            wrong(cell.into(), format_args!("changes the given {}", spelled(puzzle, cell.into())))
        }
        Error::Conflict(twin, cell) => {
            let (row, col) = (usize::from(twin) / side + 1, usize::from(twin) % side + 1);
            wrong(cell.into(), format_args!("also stands at row {row}, column {col}"))
        }
        _ => error.into(),
    })
}
