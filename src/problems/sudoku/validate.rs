//! Holds Sudoku input to the statement.

use super::answer::describe_conflict;
use super::judges::{Framing, Promise};
use super::statement::Statement;
use super::style::{Spacing, Style};
use super::symbols::Symbols;
use super::walls::{self, Walled};
use crate::Error;
use crate::stream::strict::Strict;
use crate::stream::{Cause, Failure, Position, Result};
use crate::sudoku::{Grid, Options, Rules};

impl Statement<'_> {
    pub fn validate(&self, input: &mut Strict) -> Result<()> {
        let (framing, spacing) = (self.dialect.framing, self.dialect.style.spacing);
        let counts = usize::from(self.dialect.has_walls)
            ..=self.limits.max_cases.min(i32::MAX as u64) as usize;
        let announced = match framing {
            Framing::Counted => input.number("the number of puzzles", counts, "\n")? as u64,
            _ => 1,
        };
        for number in 1.. {
            let goes_on = match framing {
                Framing::Counted | Framing::Single => number <= announced,
                Framing::UntilEndWord => input.peek()? != Some('e'),
                _ => number == 1 || input.peek()?.is_some(),
            };
            if !goes_on {
                break;
            }
            match spacing {
                _ if number == 1 => {}
                Spacing::Nothing => {}
                // The sample has this line, and the statement does not.
                Spacing::Cases => input.optional('\n')?,
                _ => input.literal("\n")?,
            }
            let start = input.position();
            self.validate_puzzle(input)?;
            self.limits.count_case(number, start)?;
            // The statement has this line, and its sample does not.
            if spacing == Spacing::Scenarios && number == announced {
                input.optional('\n')?;
            }
        }
        input.literal(if framing == Framing::UntilEndWord { "end\n" } else { "" })?;
        input.end()
    }

    fn validate_puzzle(&self, input: &mut Strict) -> Result<()> {
        let dialect = &self.dialect;
        if dialect.has_walls {
            return validate_walls(input);
        }
        let rules = &self.rules(match dialect.framing {
            Framing::Sized => self.limits.size(input, "a box size", "\n")?,
            _ => dialect.box_size,
        });
        let (start, style, side) = (input.position(), dialect.style, rules.side());
        let mut grid = Grid::blank(side);
        for cell in 0..side * side {
            grid.set(cell, validate_cell(input, style, side)?);
            let gap = match (style.after_cell(cell, side), style.symbols) {
                ("", Symbols::Numbers { .. }) => " ",
                (gap, _) => gap,
            };
            if dialect.has_untidy_input && gap == "\n" {
                input.optional(' ')?;
                if cell + 1 == side * side && input.peek()?.is_none() {
                    break;
                }
            }
            input.literal(gap)?;
        }
        hold_to_promise(&grid, rules, dialect.promise, start, &self.options())
    }
}

fn validate_cell(input: &mut Strict, style: Style, side: usize) -> Result<u8> {
    if let Symbols::Numbers { first } = style.symbols
        && input.peek()?.is_some_and(|next| next.is_ascii_digit())
    {
        let number = input.number("a cell", first.into()..=usize::from(first) + side - 1, "")?;
        return Ok(number as u8 + 1 - first);
    }
    let is_cell = |character| style.digit(character, side).is_some();
    Ok(style.digit(input.one(style.alphabet(side), is_cell)?, side).unwrap_or(0))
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
