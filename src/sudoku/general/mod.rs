//! The engine for any [`Rules`](super::Rules): it guesses, infers, and learns from each
//! contradiction. `docs/performance.md` has the design.

mod analysis;
mod choice;
mod dive;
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
