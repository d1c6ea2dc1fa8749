//! The 9×9 engine. `docs/engine.md` explains why it is fast.
//!
//! One set of [`rules`] works on the nine cells of a box, each a vector of sixteen digit sets.
//! [`single`] fills the lanes with the nine boxes of one board. [`lanes`] fills them with the
//! same box of sixteen boards, and [`scheduler`] keeps those lanes busy.

mod cells;
mod lanes;
mod rules;
pub(super) mod scheduler;
mod single;

pub(super) use cells::Cells;
pub(super) use single::NineBoard;

use super::board::Board;
use super::general::GeneralBoard;
use super::options::Meter;
use crate::Error;

/// The set of all nine digits.
const ALL: u16 = 0x1ff;

/// A sparse board can hide a contradiction that this engine would meet again under every guess.
/// After this many guesses without a solution, the open branches go to [`is_hopeless`].
const PATIENCE: u32 = 2048;

/// Asks the general engine, which is slower but learns where a board's contradiction lies.
#[cold]
fn is_hopeless(sets: impl Iterator<Item = u16>, meter: &mut Meter) -> Result<bool, Error> {
    Ok(GeneralBoard::from_sets(3, sets).any_solution(meter)?.is_none())
}
