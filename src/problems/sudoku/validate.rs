//! Checks that a Sudoku input follows the judge's problem statement exactly.
//!
//! `crate::kit` validates the text between the puzzles, and calls this file for each puzzle. A
//! puzzle must have the right layout, and must keep the judge's [`Promise`] about its solutions.

use super::answer::describe_conflict;
use super::dialect::Promise;
use super::problem::Sudoku;
use super::style::{GridLayout, Style};
use super::walls::{self, WalledCells};
use crate::Error;
use crate::stream::strict::Strict;
use crate::stream::{Cause, Failure, Position, Result};
use crate::sudoku::grid::{MAX_CELLS, MAX_SIDE};
use crate::sudoku::symbols::{DigitTable, NO_CELL, Symbols, digit_in};
use crate::sudoku::{Grid, Options, Rules};
use arrayvec::ArrayVec;

impl Sudoku<'_> {
    /// Reads and validates the next puzzle of the input.
    pub(super) fn validate_puzzle(&self, input: &mut Strict) -> Result<()> {
        let dialect = &self.test_judge().dialect;
        if dialect.has_walls {
            return validate_walls(input);
        }
        let own_rules;
        let mut rules = &self.rules;
        if dialect.has_box_sizes {
            own_rules =
                self.rules_of_size(self.statement.limits.size(input, "a box size", "\n")?);
            rules = &own_rules;
        }
        let start = input.position();
        let grid = &mut Grid::blank(rules.side());
        let table = &self.test_style.table(rules.side());
        if !take_tidy_grid(input, self.test_style, table, grid) {
            self.validate_cells(input, table, grid)?;
        }
        check_promise(grid, rules, dialect.promise, start, &self.test_options())
    }

    /// Reads `grid` one character at a time. This is the slow path, which can report the exact
    /// position of an error.
    fn validate_cells(
        &self,
        input: &mut Strict,
        table: &DigitTable,
        grid: &mut Grid,
    ) -> Result<()> {
        let dialect = &self.test_judge().dialect;
        let style = self.test_style;
        let side = grid.side();
        for cell in 0..side * side {
            grid.set(cell, validate_cell(input, style, table, side)?);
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
        Ok(())
    }
}

/// Reads `grid` from whole lines, as a fast path. This works only if all the lines have arrived and
/// are exactly as `style` prints them. Otherwise it consumes no input and returns false.
fn take_tidy_grid(
    input: &mut Strict,
    style: Style,
    digit_of: &DigitTable,
    grid: &mut Grid,
) -> bool {
    if matches!(style.symbols, Symbols::Numbers { .. }) {
        return false;
    }
    let side = grid.side();
    let (lines, line_cells) =
        if style.layout == GridLayout::OneLine { (1, side * side) } else { (side, side) };
    let is_spaced = !matches!(style.layout, GridLayout::OneLine | GridLayout::Packed);
    let stride = if is_spaced { 2 * line_cells } else { line_cells + 1 };
    input.take_lines_if(lines, stride, |text| {
        let mut is_laid_out = true;
        for (line, digits) in text.chunks(stride).zip(grid.cells_mut().chunks_mut(line_cells)) {
            is_laid_out &= line[stride - 1] == b'\n';
            if is_spaced {
                let mut spaces = 0;
                for (digit, &[symbol, gap]) in digits.iter_mut().zip(line.as_chunks().0) {
                    *digit = digit_of[usize::from(symbol)];
                    spaces += usize::from(gap == b' ');
                }
                is_laid_out &= spaces == line_cells - 1;
            } else {
                for (digit, &symbol) in digits.iter_mut().zip(line) {
                    *digit = digit_of[usize::from(symbol)];
                }
            }
        }
        is_laid_out && !grid.cells().contains(&NO_CELL)
    })
}

/// Reads one cell, and returns its digit, or 0 for a blank.
fn validate_cell(input: &mut Strict, style: Style, table: &DigitTable, side: usize) -> Result<u8> {
    if let Symbols::Numbers { first } = style.symbols
        && input
            .peek()?
            .is_some_and(|next| next.is_ascii_digit() && next != char::from(style.blank))
    {
        let number = input.number("a cell", first.into()..=usize::from(first) + side - 1, "")?;
        return Ok(number as u8 + 1 - first);
    }
    let is_cell = |character| digit_in(table, character).is_some();
    Ok(digit_in(table, input.one(style.alphabet(side), is_cell)?).unwrap_or(0))
}

/// Reads and validates a jigsaw puzzle, in which each cell's number also encodes its walls.
fn validate_walls(input: &mut Strict) -> Result<()> {
    let mut cells = WalledCells::default();
    for cell in 0..81 {
        let position = input.position();
        let number = input.number(
            walls::CELL_DESCRIPTION,
            0..=249,
            if cell % 9 == 8 { "\n" } else { " " },
        )?;
        cells.push(number as i64, position)?;
    }
    cells.require_outer_walls().and(cells.puzzle()).map(drop)
}

/// Checks that the puzzle has the solutions that `promise` guarantees. If it does not, the failure
/// is reported at `start`, the puzzle's position in the input.
pub(super) fn check_promise(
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

/// Returns true if repeatedly filling the only blank of a row, column or box fills the whole grid.
///
/// The result does not depend on the digits, so each blank is stored only as the indexes of its
/// three units: its row, its column and its box.
pub(super) fn last_blanks_suffice(rules: &Rules, puzzle: &Grid) -> bool {
    let mut blanks = ArrayVec::<[u8; 3], MAX_CELLS>::new();
    let mut blanks_in_unit = [0_u8; 3 * MAX_SIDE];
    for cell in (0..puzzle.cells().len()).filter(|&cell| puzzle.cells()[cell] == 0) {
        let units = rules.units_of(cell);
        units.iter().for_each(|&unit| blanks_in_unit[unit] += 1);
        blanks.push(units.map(|unit| unit as u8));
    }
    loop {
        let blanks_before = blanks.len();
        blanks.retain(|units| {
            let units = units.map(usize::from);
            let is_last = units.iter().any(|&unit| blanks_in_unit[unit] == 1);
            if is_last {
                units.iter().for_each(|&unit| blanks_in_unit[unit] -= 1);
            }
            !is_last
        });
        if blanks.len() == blanks_before {
            return blanks.is_empty();
        }
    }
}
