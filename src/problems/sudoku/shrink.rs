//! Sudoku's part of shrinking, which makes a failing test as simple as possible.
//!
//! The shrinker in `crate::kit` keeps a change if the test still fails. This file reads the test,
//! and proposes the changes: smaller grids and fewer givens. Every changed puzzle must still keep
//! the judge's *promise*, which is what the statement guarantees about its solutions.

use super::generate::is_quick;
use super::problem::Sudoku;
use super::read::Plan;
use super::validate::check_promise;
use crate::collections::RecordContent;
use crate::kit::shrinker::{Case, Part, Scope, Test, Trials};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Position, Result};

impl Sudoku<'_> {
    /// Reads all the puzzles of an input into `test`. Fails if a puzzle breaks the judge's promise.
    pub(super) fn read_puzzles(
        &self,
        reader: &mut Reader,
        test: &mut Test,
        warnings: &Warnings,
    ) -> Result<()> {
        let judge = (!self.is_variant).then_some(&self.judge);
        let plan = Plan::choose(reader, judge, &self.settings.run)?;
        let promise = self.test_judge().dialect.promise;
        let options = &self.test_options();
        let end = plan.read(reader, warnings, &mut |record| {
            let RecordContent::Puzzle(puzzle) = record.entry else { return Ok(()) };
            let puzzle = &puzzle.to_grid()?;
            let position = record.position;
            let rules = if self.is_variant { &self.rules } else { record.rules };
            check_promise(puzzle, rules, promise, position, options)?;
            let (size, mut cells) = self.to_case(puzzle, rules);
            test.start_case(size, position)?;
            cells.try_for_each(|cell| test.push_cell(cell))
        })?;
        end.map_or(Ok(()), |end| plan.finish(reader, warnings, end))
    }

    /// Returns true if no judge's statement defines the format of `input`. That is so for a plain
    /// collection of puzzles, and for a count followed by puzzles with the user's own rules.
    #[cfg(any(test, feature = "cli"))]
    pub(super) fn is_read_as_free_form(&self, input: &[u8]) -> Result<bool> {
        let cancel = self.statement.cancel;
        let judge = self.chosen_judge();
        let plan =
            Plan::choose(&mut Reader::new(&mut { input }, cancel), judge, &self.settings.run)?;
        if plan.is_plain_collection() || !self.is_variant {
            return Ok(plan.is_plain_collection());
        }
        // For input that starts with a count, we print every solution of each puzzle. So read the
        // puzzles here, which fails unless each has exactly one solution.
        let test = &mut Test::default();
        let ignore = &mut |_: &_| ();
        self.read_puzzles(&mut Reader::new(&mut { input }, cancel), test, &Warnings::new(ignore))?;
        Ok(true)
    }

    /// Proposes simpler versions of the puzzles in `scope`. If the judge allows several box sizes,
    /// smaller grids come first. Then it tries removing givens.
    pub(super) fn simplify_puzzles(&self, trials: &mut Trials, scope: Scope) -> Result<()> {
        for box_size in [1, 2].into_iter().filter(|_| self.judge.dialect.has_box_sizes) {
            let side = box_size * box_size;
            let is_valid = &|case: Case| self.keeps_promise(case);
            let blank = |_: Case, trial: &mut Test| trial.push_case([side; 2], |_, _| 0);
            trials.replace_keeping(scope, blank, is_valid)?;
            trials.replace_keeping(
                scope,
                |case, trial| push_smaller_grid(case, box_size, trial),
                is_valid,
            )?;
        }
        let must_stay_quick = trials.must_stay_quick;
        trials.remove_keeping(Part::Marks, scope, &|case| {
            Ok((!must_stay_quick || self.is_quick_case(case)) && self.keeps_promise(case)?)
        })
    }

    /// Returns true if plain backtracking solves the puzzle quickly.
    fn is_quick_case(&self, case: Case) -> bool {
        let puzzle = self.to_puzzle(case.size[1], case.cells);
        puzzle.is_some_and(|(puzzle, rules)| is_quick(&rules, &puzzle))
    }

    /// Returns true if `case` is a valid puzzle that keeps the judge's promise.
    fn keeps_promise(&self, case: Case) -> Result<bool> {
        let Some((puzzle, rules)) = &self.to_puzzle(case.size[1], case.cells) else {
            return Ok(false);
        };
        let promise = self.test_judge().dialect.promise;
        let nowhere = Position::default();
        match check_promise(puzzle, rules, promise, nowhere, &self.test_options()) {
            Err(broken) if broken.is_about_text() => Ok(false),
            checked => checked.map(|()| true),
        }
    }
}

/// Adds to `trial` a smaller version of `puzzle`, whose boxes have the side `box_size`.
///
/// The rows, columns and bands (rows or columns of boxes) that have no givens are removed, and the
/// digits in use are renumbered from 1. Givens that still do not fit are dropped.
fn push_smaller_grid(puzzle: Case, box_size: usize, trial: &mut Test) -> Result<()> {
    let (old_box, old_side) = (puzzle.size[0].isqrt(), puzzle.size[0]);
    // Each given is `[row, column, digit]`.
    let givens = || {
        let cells = puzzle.cells.iter().enumerate().filter(|&(_, &digit)| digit != 0);
        cells.map(|(cell, &digit)| [cell / old_side, cell % old_side, digit.into()])
    };
    // Returns the new index of a row (axis 0) or a column (axis 1), or `None` if its band is full.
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
