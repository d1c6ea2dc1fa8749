//! Scores, full explanations and hints, which use the harder techniques as well as the basic ones.
//!
//! `by_score.rs` lists every technique in the order of the Sukaku Explainer scale, on which players
//! rate puzzles. `assess.rs` and `hint.rs` take their steps from that list.
//!
//! `generate --score` picks puzzles by these scores. Changing a score therefore changes the output
//! for seeds that users have stored.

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
