//! Each problem as text: its judges, and reading, answering, generating, validating, checking and
//! shrinking.
//!
//! The programs and the C stream functions both come in through [`Job`]. Whatever must know what a
//! test may hold goes on to a [`Statement`].

pub(crate) mod characters;
mod checker;
mod job;
mod judge;
mod limits;
pub(crate) mod minesweeper;
pub(crate) mod parity;
mod recipe;
mod settings;
mod shrinker;
mod statement;
pub(crate) mod stress;
pub(crate) mod sudoku;
mod surrounded;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use checker::{Leniency, Whitespace};
#[cfg(any(test, feature = "cli"))]
pub(crate) use job::Job;
pub use job::Problem;
pub(crate) use limits::LimitChanges;
pub(crate) use recipe::{Recipe, Suite};
pub(crate) use settings::Common;
pub(crate) use shrinker::Shrinker;
pub(crate) use statement::Statement;
pub(crate) use surrounded::Surrounded;
pub(crate) use verdict::{Fault, Verdict};
