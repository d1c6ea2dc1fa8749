//! The vector code that computes the parities of rows and columns straight from a matrix's text.
//!
//! `direct` answers a whole small matrix at once. `parities` handles any size, row by row.

pub(super) mod direct;
pub(super) mod parities;
