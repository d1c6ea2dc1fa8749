//! Reading puzzles.

pub(super) mod collection;
pub(super) mod judged;
pub(super) mod line;
mod spacers;
