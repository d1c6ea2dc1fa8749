//! The general engine, which solves a Sudoku under any [`Rules`](super::Rules). It works like a SAT
//! solver with conflict-driven clause learning: it guesses, infers what follows, and learns from
//! each contradiction. `docs/performance.md` explains the design.
//!
//! Read the files in this order:
//!
//! - `layout` turns the rules into tables, and defines the terms *candidate* and *group*.
//! - `singles` and `segments` fill in the easy cells before any guess.
//! - `state` holds what is known so far, and makes the basic inferences.
//! - `search` has the main loop, and `choice` chooses its guesses.
//! - `analysis` learns from a contradiction, and `nogoods` stores and applies what was learnt.
//! - `matching` and `patterns` find contradictions that learning alone is slow to find.
//! - `walks` has the entry points, which count and list solutions. `interchangeable` shortens a
//!   count.
//! - `depth_first` and `lookahead` are a faster search that is tried first on a plain 16×16 grid.

mod analysis;
mod choice;
mod depth_first;
mod interchangeable;
mod layout;
mod lookahead;
mod matching;
mod nogoods;
mod patterns;
mod search;
mod segments;
mod singles;
mod state;
mod walks;

pub(super) use search::Engine;
