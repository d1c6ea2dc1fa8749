//! Sudoku: solving, counting, enumerating, generating and rating.
//!
//! A [`Grid`] holds the digits of a puzzle or a solution, of any size up to 25×25. [`Rules`] say
//! which cells must hold different digits. Each job, such as solving, is a method of `Rules`.
//!
//! ```
//! use gridsolve::sudoku::{Grid, Options, Rules};
//!
//! let puzzle: Grid = "1..4 ..1. .1.. 4.2.".parse()?;
//! let outcome = Rules::boxes(2, 2)?.solve(&puzzle, 2, &Options::default());
//! assert_eq!(outcome.count, 1);
//! assert_eq!(outcome.solution?.to_string(), "1234341221434321");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The free functions of this module are only for plain 9×9 puzzles. [`solve()`] and
//! [`solve_batch`] take each puzzle as 81 characters, which is the fastest way to pass one.
//!
//! ```
//! use gridsolve::sudoku::{Options, solve};
//!
//! let mut options = Options::default();
//! options.smallest = true;
//! let outcome = solve(&[b'.'; 81], 1000, &options);
//! assert_eq!(outcome.count, 1000);
//! assert!(outcome.solution?.starts_with(b"123456789456789123"));
//! # Ok::<(), gridsolve::Error>(())
//! ```

// There are two search engines: `nine` for the plain 9×9 rules, and `general` for all other rules.
// `board` chooses between the two. `techniques` solves puzzles the way a person does, in order to
// rate and explain them.
pub(crate) mod arrangement;
pub(crate) mod batch;
pub(crate) mod board;
pub(crate) mod classic;
mod draft;
mod general;
mod generate;
pub(crate) mod grid;
pub(crate) mod grid_text;
mod minimize;
mod nine;
mod options;
mod order;
pub(crate) mod rules;
mod sets;
mod solve;
pub(crate) mod symbols;
mod symmetry;
mod techniques;
#[cfg(test)]
mod tests;
mod verify;

pub use arrangement::{canonical, shuffle};
pub use batch::solve_batch;
pub(crate) use generate::Demand;
pub use grid::Grid;
pub use options::{Options, Outcome};
pub use rules::{BadRules, Rules};
pub use solve::solve;
pub use symmetry::Symmetry;
pub use techniques::{Difficulty, Game, Mark, Role, Score, Step, Technique, score};
