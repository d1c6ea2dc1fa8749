//! The solver for plain 9×9 Sudoku. `docs/performance.md` explains why it is fast.
//!
//! A cell's candidates are a set of nine bits, in which bit `d - 1` means digit `d`. A SIMD vector
//! holds one such set in each of its 16-bit elements, which are called lanes. The deductions in
//! [`rules`] take the nine cells of a box as nine vectors, and so work on one box in every lane.
//! There are three ways to search:
//!
//! - [`single`] solves one board, with its nine boxes in the lanes. On a CPU with fast 512-bit
//!   vectors, [`both_branches`] lets it work on two branches of a guess at once.
//! - [`lanes`] solves many boards at once, with a different board in each lane. [`scheduler`] makes
//!   the guesses for those boards and keeps every lane supplied with work.
//! - [`bitsliced`] counts very many solutions. It searches 256 boards at once, one in each bit of a
//!   vector, and uses simpler deductions of its own.
//!
//! [`counting`] chooses among the three for a count. [`matrix`] copies a board from and to a
//! caller's cells.

mod bitsliced;
mod both_branches;
mod by_singles;
mod characters;
mod counting;
mod givens;
mod lanes;
mod matrix;
mod ordered;
mod rules;
pub(super) mod scheduler;
mod single;
mod stall;
mod vector_buffer;
mod waiting;

pub(super) use counting::limit_for_lanes;
pub(crate) use givens::{Givens, inspect_givens};
pub(crate) use matrix::CellType;
pub(super) use single::NineBoard;
pub(super) use waiting::WaitingBoard;

/// The set of all nine digits.
const ALL: u16 = 0x1ff;
