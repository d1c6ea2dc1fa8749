//! Sudoku as text: the formats of the online judges, and the tasks that run on a file of puzzles.
//! The solver itself is in `crate::sudoku`.
//!
//! [`Sudoku`] implements the trait `Problem`, through which `crate::kit` generates, validates,
//! checks and shrinks tests. The kit stores a puzzle as a matrix of bytes. Each byte is a cell's
//! digit, or 0 for a blank.

mod answer;
mod characters;
mod check;
mod dialect;
mod function;
mod generate;
mod judges;
mod keys;
mod problem;
mod read;
mod settings;
mod shrink;
mod style;
mod validate;
mod verify;
mod walls;

pub(crate) use characters::{read_characters, read_numerals};
pub(crate) use function::Claim;
#[cfg(test)]
pub(crate) use judges::JUDGES;
pub(crate) use problem::Sudoku;
pub(crate) use read::parse_first;
pub(crate) use settings::*;

use super::ProblemEntry;

/// The value through which the programs and the C stream functions reach Sudoku.
pub(crate) static ENTRY: ProblemEntry = ProblemEntry {
    #[cfg(any(test, feature = "cli"))]
    judges: &judges::JUDGES,
    // A `Sudoku` is a large value. Binding it with `ref` avoids a second copy on the stack.
    lend: |setup, settings, job| match Sudoku::new(setup, settings()?) {
        Ok(ref sudoku) => job(sudoku),
        Err(failure) => Err(failure),
    },
};
