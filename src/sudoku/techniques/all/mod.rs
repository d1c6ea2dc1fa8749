//! Every technique, in the order of the scale that players use.
//!
//! `generate --score` goes by these scores, so a change to one is a change to a seed's bytes.

mod assess;
mod by_score;
mod chains;
mod direct;
mod hint;
mod mistakes;
mod rearranged;
mod single_digit;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wings;

use super::{Found, Game, Mark, Role, Score, Sheet, Step, Technique};
pub use assess::score;
pub(in crate::sudoku) use assess::score_up_to;
