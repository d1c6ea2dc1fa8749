//! Parity matrices as text: `n`, then n² numbers, until `0`.

mod answer;
mod check;
mod generate;
mod judges;
mod kernels;
mod read;
mod shrink;
mod validate;
mod verdict;
mod write;

pub(super) use answer::answer;
pub(super) use check::locator;
pub(super) use generate::generate;
#[cfg(feature = "cli")]
pub(super) use generate::warm_up;
pub(super) use judges::JUDGES;
pub(super) use shrink::shrink;
pub(super) use validate::validate;
