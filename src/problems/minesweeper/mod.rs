//! Minesweeper as text: `n m`, then the rows, until `0 0`.

mod answer;
mod check;
mod function;
mod generate;
mod judges;
mod kernels;
mod read;
mod shrink;
mod statement;
mod validate;
mod write;

pub(super) use answer::answer;
pub(super) use check::locator;
pub(crate) use function::Function;
pub(super) use judges::JUDGES;
pub(super) use statement::Statement;
