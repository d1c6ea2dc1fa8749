//! Holds Sudoku input to the statement.

use super::answer::describe_conflict;
use super::judges::{Dialect, Framing, JUDGES, Promise};
use super::style::Spacing;
use super::walls::{self, Walled};
use super::{ValidateSettings, search_options};
use crate::Error;
use crate::problems::{Common, judge};
use crate::stream::strict::Strict;
use crate::stream::{Cause, Failure, Position, Result};
use crate::sudoku::{Grid, Options, Rules};

pub(crate) fn validate(
    settings: &ValidateSettings,
    common: Common,
    input: &mut Strict,
) -> Result<()> {
    let dialect = &judge::dialect(JUDGES, common.judge)?;
    let most = dialect.most_puzzles.min(i32::MAX as usize);
    let mut announced = match dialect.framing {
        Framing::Counted => {
            input.number("the number of puzzles", usize::from(dialect.has_walls)..=most, "\n")?
        }
        _ => 1,
    };
    let (mut is_first, spacing) = (true, dialect.style.spacing);
    loop {
        let goes_on = match dialect.framing {
            Framing::Counted | Framing::Single => announced > 0,
            Framing::UntilEndWord => input.peek()? != Some('e'),
            _ => is_first || input.peek()?.is_some(),
        };
        if !goes_on {
            input.literal(if dialect.framing == Framing::UntilEndWord { "end\n" } else { "" })?;
            return input.end();
        }
        match spacing {
            _ if is_first => {}
            Spacing::Nothing => {}
            // The sample has this line, and the statement does not.
            Spacing::Cases => input.optional('\n')?,
            _ => input.literal("\n")?,
        }
        validate_puzzle(input, dialect, &search_options(common, settings.budget))?;
        // The statement has this line, and its sample does not.
        if spacing == Spacing::Scenarios && announced == 1 {
            input.optional('\n')?;
        }
        (announced, is_first) = (announced.saturating_sub(1), false);
    }
}

fn validate_puzzle(input: &mut Strict, dialect: &Dialect, options: &Options) -> Result<()> {
    if dialect.has_walls {
        return validate_walls(input);
    }
    let box_size = match dialect.framing {
        Framing::Sized => input.number("a box size", 1..=dialect.box_size, "\n")?,
        _ => dialect.box_size,
    };
    let (start, style, side) = (input.position(), dialect.style, box_size * box_size);
    let (mut grid, alphabet) = (Grid::blank(side), style.alphabet(side));
    for cell in 0..side * side {
        let character = input.one(&alphabet, |character| style.digit(character, side).is_some())?;
        grid.set(cell, style.digit(character, side).unwrap_or(0));
        let gap = style.after_cell(cell, side);
        if dialect.has_untidy_input && gap == "\n" {
            input.optional(' ')?;
            if cell + 1 == side * side && input.peek()?.is_none() {
                break;
            }
        }
        input.literal(gap)?;
    }
    hold_to_promise(&grid, &Rules::with_boxes([box_size; 2]), dialect.promise, start, options)
}

fn validate_walls(input: &mut Strict) -> Result<()> {
    let mut cells = Walled::default();
    for cell in 0..81 {
        let position = input.position();
        let number = input.number(walls::WHAT, 0..=249, if cell % 9 == 8 { "\n" } else { " " })?;
        cells.push(number as i64, position)?;
    }
    cells.require_outer_walls().and(cells.puzzle()).map(drop)
}

/// Fails with a fault in the text at `start` if the puzzle is not as promised.
pub(super) fn hold_to_promise(
    puzzle: &Grid,
    rules: &Rules,
    promise: Promise,
    start: Position,
    options: &Options,
) -> Result<()> {
    if promise == Promise::Nothing {
        return Ok(());
    }
    let outcome = rules.solve(puzzle, if promise == Promise::Solvable { 1 } else { 2 }, options);
    Err(match outcome.solution {
        Ok(_) if outcome.count > 1 => Failure::text(start, Error::SeveralSolutions),
        Ok(_) if promise == Promise::LastBlanks && !last_blanks_suffice(rules, puzzle) => {
            Failure::text(
                start,
                "filling the last blank of a row, column or box does not solve the puzzle",
            )
        }
        Ok(_) => return Ok(()),
        Err(Error::NoSolution) => Failure::text(start, Error::NoSolution),
        Err(Error::Conflict(first, second)) => {
            Failure::text(start, describe_conflict([first, second], puzzle.side()))
        }
        Err(error) => Failure::new(Cause::Solver(error), start, error),
    })
}

/// Which digits go in makes no difference, so 1 stands for them all.
pub(super) fn last_blanks_suffice(rules: &Rules, puzzle: &Grid) -> bool {
    let mut grid = *puzzle;
    loop {
        let blanks = || (0..grid.cells().len()).filter(|&cell| grid.cells()[cell] == 0);
        let mut in_unit = [0_u8; 48];
        blanks().flat_map(|cell| rules.units_of(cell)).for_each(|unit| in_unit[unit] += 1);
        let is_last = |&cell: &usize| rules.units_of(cell).iter().any(|&unit| in_unit[unit] == 1);
        let Some(cell) = blanks().find(is_last) else { return blanks().next().is_none() };
        grid.set(cell, 1);
    }
}
