//! Makes a failing Sudoku test smaller: fewer puzzles, smaller grids and fewer givens.

use super::judges::{Framing, JUDGES};
use super::read::{Entry, Plan};
use super::validate::hold_to_promise;
use super::write::write_input;
use super::{RunSettings, ValidateSettings, search_options};
use crate::problems::Common;
use crate::problems::shrinker::{Case, Part, Shrinker, Test};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Position, Result};
use crate::sudoku::{Grid, Rules};

/// A case is its puzzle and, if that has regions of its own, as many rows that name them from 1.
/// `None` if a trial has blanked some of those.
fn to_puzzle(case: Case) -> Option<(Grid, Rules<'static>)> {
    let side = case.size[1];
    let (digits, names) = case.cells.split_at(side * side);
    let rules = match names {
        [] => Rules::with_boxes([side.isqrt(); 2]),
        _ => Rules::regions(names).ok().filter(|_| !names.contains(&0))?,
    };
    Some((Grid::from_digits(side, digits.iter().copied()), rules))
}

pub(crate) fn shrink(
    settings: &ValidateSettings,
    common: Common,
    reader: &mut Reader,
    shrinker: Shrinker,
    warnings: &Warnings,
) -> Result<()> {
    let common = Common { judge: common.judge.or(Some(JUDGES[0].name)), ..common };
    let plan = Plan::choose(reader, common, &RunSettings::default())?;
    let (dialect, options) = (&plan.dialect, &search_options(common, settings.budget));
    let mut test = Test::default();
    let end = plan.read(reader, warnings, &mut |record| {
        let Entry::Puzzle(puzzle) = record.entry else { return Ok(()) };
        let (puzzle, rules) = (puzzle.to_grid()?, record.rules);
        hold_to_promise(&puzzle, rules, dialect.promise, record.position, options)?;
        let regions = if dialect.has_walls { rules.region_numbers() } else { &[] };
        let side = puzzle.side();
        test.start_case([side + regions.len() / side, side], record.position)?;
        let names = regions.iter().map(|region| region + 1);
        puzzle.cells().iter().copied().chain(names).try_for_each(|cell| test.push_cell(cell))
    })?;
    end.map_or(Ok(()), |end| reader.finish(warnings, end))?;
    let write = |test: &Test, writer: &mut Writer| {
        let puzzles = test.cases().filter_map(to_puzzle).map(Ok);
        write_input(writer, dialect, test.len() as u64, puzzles)
    };
    let is_valid = |case: Case| {
        let Some((puzzle, rules)) = &to_puzzle(case) else { return Ok(false) };
        match hold_to_promise(puzzle, rules, dialect.promise, Position::default(), options) {
            Err(broken) if broken.is_about_text() => Ok(false),
            held => held.map(|()| true),
        }
    };
    shrinker.run(test, &write, |trials, scope| {
        for box_size in [1, 2].into_iter().filter(|_| dialect.framing == Framing::Sized) {
            let side = box_size * box_size;
            trials.replace(scope, |_, trial| trial.push_case([side; 2], |_, _| 0))?;
            trials.replace(scope, |case, trial| squeeze(case, box_size, trial))?;
        }
        trials.remove_keeping(Part::Marks, scope, &is_valid)
    })
}

/// Adds a grid with smaller boxes. The bands, lines and digits that have givens close ranks, and the
/// givens that then fit stay.
fn squeeze(puzzle: Case, box_size: usize, trial: &mut Test) -> Result<()> {
    let (old_box, old_side) = (puzzle.size[0].isqrt(), puzzle.size[0]);
    let givens = || {
        let cells = puzzle.cells.iter().enumerate().filter(|&(_, &digit)| digit != 0);
        cells.map(|(cell, &digit)| [cell / old_side, cell % old_side, digit.into()])
    };
    let new_line = |axis: usize, line: usize| {
        let is_used = |line: &usize| givens().any(|given| given[axis] == *line);
        let band = |index| index * old_box..(index + 1) * old_box;
        let bands_before = (0..line / old_box).filter(|&index| band(index).any(|l| is_used(&l)));
        let lines_before = (band(line / old_box).start..line).filter(is_used).count();
        (lines_before < box_size).then(|| bands_before.count() * box_size + lines_before)
    };
    let new_digit =
        |old| (1..=old).filter(|&digit| givens().any(|given| given[2] == digit)).count();
    let side = box_size * box_size;
    trial.push_case([side; 2], |row, col| {
        let lands_here = |given: &[usize; 3]| {
            new_line(0, given[0]) == Some(row) && new_line(1, given[1]) == Some(col)
        };
        let digit = givens().find(lands_here).map(|given| new_digit(given[2]));
        digit.filter(|&digit| digit <= side).unwrap_or(0) as u8
    })
}
