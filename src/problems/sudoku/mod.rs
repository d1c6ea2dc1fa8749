//! Sudoku as text: the judges' formats, and puzzle collections.

mod answer;
mod check;
mod generate;
mod judges;
mod read;
mod settings;
mod style;
mod validate;

pub(super) use answer::answer;
pub(super) use check::check;
pub(super) use generate::generate;
#[cfg(any(test, feature = "cli"))]
pub(super) use judges::JUDGES;
pub(crate) use read::parse_first;
pub(crate) use settings::*;
pub(super) use validate::validate;
