//! Reads, answers and generates Minesweeper input. A test case is the size `n m`, followed by a
//! field of `n` rows and `m` columns.
//!
//! The generic code in `kit/` sees a case as a matrix of bytes, in which 0 is a safe cell and any
//! other value is a mine.

mod answer;
mod function;
mod generate;
mod judges;
mod kernels;
mod problem;
mod read;

#[cfg(test)]
pub(crate) use judges::JUDGES;
pub(crate) use problem::Minesweeper;

use super::ProblemEntry;

pub(crate) static ENTRY: ProblemEntry = ProblemEntry {
    #[cfg(any(test, feature = "cli"))]
    judges: &judges::JUDGES,
    lend: |setup, _, job| job(&Minesweeper::new(setup)?),
};
