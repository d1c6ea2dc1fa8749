//! Solving as a person does, to rate a puzzle, to explain it and to give hints.
//!
//! Every technique speaks only of units and the cells that they share, so it holds under any rules.

mod all;
mod basic;
mod game;
mod memo;
mod patterns;
mod premise;
mod scale;
mod sheet;
mod step;
mod subsets;
#[cfg(test)]
mod tests;
mod units;
mod wording;

pub use all::score;
pub(super) use all::score_up_to;
pub(super) use basic::{has_difficulty, try_patterns};
pub use game::Game;
pub use scale::{Difficulty, Score};
pub(super) use sheet::Sheet;
use step::Found;
pub use step::{Mark, Role, Step, Technique};
