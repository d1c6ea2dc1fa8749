//! The vector code that turns the text of a Minesweeper field into the text of its answer.
//!
//! `direct` handles small fields in the usual layout, with the kernel in `whole`. Every other field
//! is collected in a `window`, and printed with the kernel in `flat`.

pub(super) mod direct;
pub(super) mod flat;
mod whole;
pub(super) mod window;
