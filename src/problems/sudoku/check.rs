//! Tells the checker where in the grids it is, and judges a grid where any solution will do.

use super::answer::{Answers, Question};
use super::read::{Entry, Plan};
use super::style::Style;
use super::symbols::Symbols;
use super::{CheckSettings, RunSettings};
use crate::problems::Common;
use crate::problems::checker::{Candidate, CellSpan, Checker, Line, Objection, Place};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Result, Source};
use crate::sudoku::{Grid, Rules};
use arrayvec::ArrayVec;
use std::cell::Cell;

/// How far the right output has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    case: u64,
    /// `None` while the answer is no grid with a character for each cell.
    side: Option<usize>,
    /// The cells so far in this case, which may have several grids.
    cells: usize,
}

impl Progress {
    fn place(self) -> Place {
        let cells = self.side.map(|width| CellSpan { first: self.cells % (width * width), width });
        Place { case: self.case, cells }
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
    let right = &mut checker.expecting(|line| {
        let before = progress.get();
        if dialect.style.spacing.title().is_some_and(|title| line.starts_with(title.as_bytes())) {
            return Place { case: before.case, cells: None };
        }
        let cells = before.cells + line.iter().filter(|&&byte| byte != b' ').count();
        progress.set(Progress { cells, ..before });
        before.place()
    });
    let (mut answers, is_undecided) =
        (Answers::new(settings, common, right, warnings), || checker.is_undecided());
    answers.adopt(dialect);
    answers.is_wanted = &is_undecided;
    plan.read(reader, warnings, &mut |record| {
        progress.update(|before| Progress { case: before.case + 1, side: None, cells: 0 });
        let Entry::Puzzle(puzzle) = record.entry else {
            answers.answer_record(record)?;
            return answers.printer.writer.flush();
        };
        let question = Question::new(puzzle, record);
        let outcome = answers.solve(question);
        let is_grid = outcome.solution.is_ok()
            && (outcome.count == 1 || dialect.several_solutions.is_none())
            && matches!(dialect.style.symbols, Symbols::Characters(_));
        let side = is_grid.then_some(record.rules.side());
        progress.update(|before| Progress { side, ..before });
        if !dialect.takes_any_solution || side.is_none() {
            answers.write_solved(question, &outcome)?;
            return answers.printer.writer.flush();
        }
        let puzzle = &puzzle.to_grid()?;
        answers.printer.start_grid()?;
        answers.printer.writer.flush()?;
        checker.examine(|output| {
            expect_any_solution(output, record.rules, puzzle, dialect.style, progress.get())
        });
        Ok(())
    })
    .map(drop)
}

/// A wrong row is shown beside the puzzle's, since no one row is the right one.
fn expect_any_solution(
    output: &mut Candidate,
    rules: &Rules,
    puzzle: &Grid,
    style: Style,
    start: Progress,
) -> Result<()> {
    let (side, mut filled, mut cell) = (puzzle.side(), *puzzle, 0);
    for first in (0..side * side).step_by(side) {
        let spelled = |cell: usize| {
            let gap = style.after_cell(cell, side).bytes();
            std::iter::once(style.spell(puzzle.cells()[cell])).chain(gap)
        };
        let row: ArrayVec<u8, 32> = (first..first + side).flat_map(spelled).collect();
        let place = Progress { cells: first, ..start }.place();
        output.expect_like(Line { text: row.trim_ascii_end(), place }, |_, symbol| {
            let given = puzzle.cells()[cell];
            let fits = |&digit: &u8| digit > 0 && (given == 0 || digit == given);
            filled.set(
                cell,
                style.digit(symbol.into(), side).filter(fits).ok_or(Objection::Differs)?,
            );
            if let Some(twin) = rules.twin_of(&filled, cell) {
                return Err(Objection::Repeats([twin / side + 1, twin % side + 1]));
            }
            cell += 1;
            Ok(())
        })?;
    }
    Ok(())
}
