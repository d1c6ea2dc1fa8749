//! Solving as a person does, to rate a puzzle and to explain it.

mod all;
mod basic;
mod groups;
mod patterns;
mod sheet;
mod step;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use all::assess;
pub(super) use all::assess_up_to;
pub use all::{explain_fully, hint, score};
pub(super) use basic::{difficulty_up_to, has_difficulty, try_patterns};
use sheet::Sheet;
pub use step::{Difficulty, Mark, Role, Score, Step, Technique};
