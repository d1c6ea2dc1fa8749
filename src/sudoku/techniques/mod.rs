//! Solves Sudoku with the techniques that a person uses, to rate a puzzle, explain it and give
//! hints.
//!
//! A `Sheet` holds the grid and its pencil marks. A technique is a function that looks at a sheet
//! and returns a [`Step`], which places a digit or removes candidates. `patterns.rs` has the basic
//! techniques, from singles to fish, and `basic.rs` rates and explains with them. `all/` adds the
//! harder techniques, the scores and the hints.
//!
//! A *unit* is a set of cells that must all hold different digits, such as a row or a box. Every
//! technique is written in terms of units and the cells that they share, so it also works for
//! variants such as jigsaw and diagonal Sudoku.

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
