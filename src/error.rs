//! The error type that all three solvers return, and the check of the caller's cancel flag.

use std::collections::TryReserveError;
use std::fmt;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// The reason why a solver gave no answer, or why its answer is "no".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The Sudoku has no solution.
    NoSolution,
    /// These two cells are in the same unit (such as a row) and hold the same digit. Cells are
    /// numbered row by row from 0.
    Conflict(u16, u16),
    /// The Sudoku has several solutions, but the function needs a puzzle with exactly one.
    SeveralSolutions,
    /// This cell of a filled grid is blank, or differs from the digit that the puzzle gives there.
    WrongCell(u16),
    /// A size, stride or limit is invalid, or a slice is too short for the given size.
    BadArgument,
    /// A Sudoku cell is out of range.
    BadCell,
    /// Working memory could not be allocated.
    NoMemory,
    /// The work budget ran out.
    BudgetSpent,
    /// The caller set the cancel flag.
    Cancelled,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSolution => f.write_str("the puzzle has no solution"),
            Self::Conflict(a, b) => write!(f, "cells {a} and {b} hold the same digit"),
            Self::SeveralSolutions => f.write_str("the puzzle has more than one solution"),
            Self::WrongCell(cell) => write!(f, "cell {cell} is blank or changes a given"),
            Self::BadArgument => f.write_str("an argument is out of range"),
            Self::BadCell => f.write_str("a cell is out of range"),
            Self::NoMemory => f.write_str("out of memory"),
            Self::BudgetSpent => f.write_str("the work budget is spent"),
            Self::Cancelled => f.write_str("the work was cancelled"),
        }
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::NoMemory
    }
}

/// Returns [`Error::Cancelled`] if there is a cancel flag and its value is not zero.
#[inline(always)]
pub(crate) fn check_cancel(flag: Option<&AtomicI32>) -> Result<(), Error> {
    match flag {
        Some(flag) if flag.load(Relaxed) != 0 => Err(Error::Cancelled),
        _ => Ok(()),
    }
}
