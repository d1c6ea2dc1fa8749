//! The 9×9 engine. `docs/performance.md` explains why it is fast.
//!
//! One set of [`rules`] works on the nine cells of a box, each a vector of digit sets.
//! [`single`] fills the lanes with the nine boxes of one board, and [`both_branches`] with those of
//! two. [`lanes`] fills them with the same box of many boards, and [`scheduler`] keeps those lanes busy. A long count goes on
//! in [`census`], with one bit for each of 256 boards. [`matrix`] moves a board in and out of a
//! caller's cells.

mod both_branches;
mod by_singles;
mod census;
mod characters;
mod counting;
mod doubt;
mod givens;
mod lanes;
mod matrix;
mod ordered;
mod rules;
pub(super) mod scheduler;
mod shelf;
mod single;
mod waiting;

pub(super) use counting::limit_for_lanes;
pub(crate) use givens::{Givens, inspect_givens};
pub(crate) use matrix::CellType;
pub(super) use single::NineBoard;
pub(super) use waiting::WaitingBoard;

/// The set of all nine digits.
const ALL: u16 = 0x1ff;
