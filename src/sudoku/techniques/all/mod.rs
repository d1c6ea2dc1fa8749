//! Every technique, for plain 9×9 puzzles, in the order of the scale that players use.
//!
//! `generate --score` goes by these scores, so a change to one is a change to a seed's bytes.

mod assess;
mod chains;
mod direct;
mod found;
mod ladder;
mod mistakes;
mod places;
mod proof;
mod sieve;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wings;

use super::{Mark, Role, Score, Sheet, Step, Technique};
pub(crate) use assess::assess;
pub(in crate::sudoku) use assess::assess_up_to;
pub use assess::{explain_fully, hint, score};
use found::{Basis, Found};
