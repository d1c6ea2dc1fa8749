//! Holds Sudoku input to the statement.

use super::answer::describe_conflict;
use super::judges::{Dialect, Framing, JUDGES, Promise};
use super::{ValidateSettings, search_options};
use crate::Error;
use crate::problems::{Common, judge};
use crate::stream::strict::Strict;
use crate::stream::{Cause, Failure, Result};
use crate::sudoku::{Grid, Options};

pub(crate) fn validate(
    settings: &ValidateSettings,
    common: Common,
    input: &mut Strict,
) -> Result<()> {
    let dialect = &judge::find(JUDGES, common.judge)?;
    let mut announced = match dialect.framing {
        Framing::Counted => input.number("the number of puzzles", 0..=i32::MAX as usize, "\n")?,
        _ => 1,
    };
    let mut is_first = true;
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
        input.literal(if !is_first && dialect.style.blank_line_between { "\n" } else { "" })?;
        validate_puzzle(input, dialect, &search_options(common, settings.budget))?;
        (announced, is_first) = (announced.saturating_sub(1), false);
    }
}

fn validate_puzzle(input: &mut Strict, dialect: &Dialect, options: &Options) -> Result<()> {
    let box_size = match dialect.framing {
        Framing::Sized => input.number("a box size", 1..=dialect.box_size, "\n")?,
        _ => dialect.box_size,
    };
    let (start, style, side) = (input.position(), dialect.style, box_size * box_size);
    let (mut grid, alphabet) = (Grid::from_digits(box_size, []), style.alphabet(side));
    for cell in 0..side * side {
        let character = input.one(&alphabet, |character| style.digit(character, side).is_some())?;
        grid.set(cell, style.digit(character, side).unwrap_or(0));
        input.literal(style.after_cell(cell, side))?;
    }
    if dialect.promise == Promise::Nothing {
        return Ok(());
    }
    let outcome = grid.solve(if dialect.promise == Promise::Unique { 2 } else { 1 }, options);
    Err(match outcome.solution {
        Ok(_) if outcome.count == 1 => return Ok(()),
        Ok(_) => Failure::text(start, Error::SeveralSolutions),
        Err(Error::NoSolution) => Failure::text(start, Error::NoSolution),
        Err(Error::Conflict(first, second)) => {
            Failure::text(start, describe_conflict(first, second, side))
        }
        Err(error) => Failure::new(Cause::Solver(error), start, error),
    })
}
