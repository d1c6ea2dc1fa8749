//! Each judge's dialect of the problem.

use crate::problems::judge::Judge;

/// The largest side that the statement allows.
pub(super) const STATEMENT_MAX: usize = 99;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub(super) space_before_cell: bool,
    /// One matrix and no terminator, so `0` is a matrix without cells.
    pub(super) is_single: bool,
}

pub(crate) const JUDGES: &[Judge<Dialect>] = &[
    Judge {
        names: &["poj2260", "zoj1949", "uva541"],
        about: "Change bit (2,3)",
        dialect: Dialect { space_before_cell: true, is_single: false },
    },
    Judge {
        names: &["original"],
        about: "Change bit(2,3)",
        dialect: Dialect { space_before_cell: false, is_single: false },
    },
    Judge {
        names: &["original-single"],
        about: "Change bit(2,3), for the first matrix only",
        dialect: Dialect { space_before_cell: false, is_single: true },
    },
];
