//! What every job is told. Sudoku has further settings in its own folder.

use std::sync::atomic::AtomicI32;

#[derive(Clone, Copy, Default)]
pub(crate) struct Common<'a> {
    pub judge: Option<&'a str>,
    /// The character for a mine, if Minesweeper's is not `*`.
    pub mine: Option<char>,
    pub cancel: Option<&'a AtomicI32>,
}
