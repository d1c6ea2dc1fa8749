//! A line of the right output, and how to speak of a place in it.

use crate::stream::message::excerpt;
use std::fmt::{self, Display};

/// Where a line of the right output lies, in the problem's terms.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// From 1.
    pub case: u64,
    pub cells: Option<CellSpan>,
}

/// Says that each symbol of a line is a cell of a grid.
#[derive(Clone, Copy)]
pub(crate) struct CellSpan {
    /// The index of the line's first cell in the grid.
    pub first: usize,
    pub width: usize,
}

/// Symbols, with single spaces between some of them.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub text: &'a [u8],
    pub place: Place,
}

/// Why a symbol cannot stand where it does.
#[derive(Clone, Copy)]
pub(crate) enum Objection {
    Differs,
    /// The cell in this row and column, both from 1, has it too.
    Repeats([usize; 2]),
}

impl Line<'_> {
    /// Says that the line `found` goes wrong where this one has its byte `at`.
    pub(super) fn complaint(
        self,
        at: usize,
        objection: Objection,
        found: impl Display,
    ) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "case {}", self.place.case)?;
            if let Some(CellSpan { first, width }) = self.place.cells {
                let cell = first + self.text[..at].iter().filter(|&&byte| byte != b' ').count();
                write!(f, ", row {}, column {}", cell / width + 1, cell % width + 1)?;
            }
            if let Objection::Repeats([row, col]) = objection {
                write!(f, " repeats row {row}, column {col}")?;
            }
            write!(f, ": expected {}, found {found}", excerpt(self.text, at))
        })
    }
}
