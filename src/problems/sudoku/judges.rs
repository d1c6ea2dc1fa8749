//! Each Sudoku judge's dialect. Reading, printing, `generate`, `validate` and `check` all follow it.

use super::style::{Layout, Style};
use crate::problems::judge::Judge;

/// How a file says where its puzzles end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Framing {
    /// A count T comes first.
    Counted,
    Single,
    UntilEndOfFile,
    /// Until the word `end`.
    UntilEndWord,
    /// Until the end of the file, each grid after its box size.
    Sized,
    Collection,
}

/// What the statement says of a puzzle's solutions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Promise {
    Unique,
    Solvable,
    Nothing,
}

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub(super) framing: Framing,
    /// With [`Framing::Sized`], the largest.
    pub(super) box_size: usize,
    /// Of the input and the output alike.
    pub(super) style: Style,
    pub(super) prints_every_solution: bool,
    pub(super) takes_any_solution: bool,
    /// The line printed for a puzzle without a solution.
    pub(super) no_solution: Option<&'static str>,
    pub(super) promise: Promise,
}

const SPACED: Style =
    Style { layout: Layout::Spaced, first_digit: b'1', blank: b'0', blank_line_between: false };
const ONE_LINE: Style = Style { layout: Layout::OneLine, blank: b'.', ..SPACED };

const USUAL: Dialect = Dialect {
    framing: Framing::Counted,
    box_size: 3,
    style: SPACED,
    prints_every_solution: false,
    takes_any_solution: false,
    no_solution: None,
    promise: Promise::Unique,
};

pub(super) const COLLECTION: Dialect = Dialect {
    framing: Framing::Collection,
    style: ONE_LINE,
    no_solution: Some("no solution"),
    ..USUAL
};

pub(crate) const JUDGES: &[Judge<Dialect>] = &[
    Judge {
        names: &["original"],
        about: "T, then grids of spaced digits; every solution",
        dialect: Dialect { prints_every_solution: true, ..USUAL },
    },
    Judge {
        names: &["poj2676"],
        about: "T, then 9 lines of 9 digits each",
        dialect: Dialect {
            style: Style { layout: Layout::Packed, ..SPACED },
            takes_any_solution: true,
            promise: Promise::Solvable,
            ..USUAL
        },
    },
    Judge {
        names: &["poj3074"],
        about: "lines of 81 characters, until `end`",
        dialect: Dialect { framing: Framing::UntilEndWord, style: ONE_LINE, ..USUAL },
    },
    Judge {
        names: &["poj3076"],
        about: "16 lines of A to P and -",
        dialect: Dialect {
            framing: Framing::UntilEndOfFile,
            box_size: 4,
            style: Style {
                layout: Layout::Packed,
                first_digit: b'A',
                blank: b'-',
                blank_line_between: true,
            },
            ..USUAL
        },
    },
    Judge {
        names: &["hdu1426"],
        about: "spaced digits, ? for a blank",
        dialect: Dialect {
            framing: Framing::UntilEndOfFile,
            style: Style { blank: b'?', blank_line_between: true, ..SPACED },
            ..USUAL
        },
    },
    Judge {
        names: &["uva989"],
        about: "a box size from 1 to 3 before each grid",
        dialect: Dialect {
            framing: Framing::Sized,
            style: Style { blank_line_between: true, ..SPACED },
            no_solution: Some("NO SOLUTION"),
            promise: Promise::Nothing,
            ..USUAL
        },
    },
    Judge {
        names: &["luogu1784"],
        about: "one grid of spaced digits",
        dialect: Dialect { framing: Framing::Single, ..USUAL },
    },
];
