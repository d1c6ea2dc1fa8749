//! Each judge's dialect of the problem.

use crate::problems::judge::Judge;

/// The largest side that the statement allows.
pub(super) const STATEMENT_MAX: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BlankLine {
    AfterEveryField,
    BetweenFields,
}

pub(crate) const JUDGES: &[Judge<BlankLine>] = &[
    Judge {
        names: &["lanqiao", "original"],
        about: "a blank line after every field",
        dialect: BlankLine::AfterEveryField,
    },
    Judge {
        names: &["uva10189"],
        about: "a blank line between fields",
        dialect: BlankLine::BetweenFields,
    },
];
