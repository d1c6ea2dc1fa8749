//! The vector code that takes parities straight from the text of a matrix.

pub(super) mod direct;
pub(super) mod tally;
