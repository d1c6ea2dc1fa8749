//! The 9×9 engine. `docs/engine.md` explains why it is fast.
//!
//! One set of [`rules`] works on the nine cells of a box, each a vector of sixteen digit sets.
//! [`single`] fills the lanes with the nine boxes of one board. [`lanes`] fills them with the
//! same box of sixteen boards, and [`scheduler`] keeps those lanes busy. A long count goes on
//! in [`census`], with one bit for each of 256 boards.

mod cells;
mod census;
mod counting;
mod doubt;
mod lanes;
mod ordered;
mod rules;
pub(super) mod scheduler;
mod single;

pub(super) use cells::WaitingBoard;
pub(super) use counting::limit_for_lanes;
pub(super) use single::NineBoard;

/// The set of all nine digits.
const ALL: u16 = 0x1ff;
