//! The built-in online judges for the parity problem, and the parity keys of a judge description. A
//! description is a TOML file in which a user defines another judge.

use crate::kit::cases::{CaseWords, Cases};
use crate::kit::description::{GivenKeys, Key, Value};
use crate::kit::judge::{Grading, Judge, Terms};
use crate::kit::judges::Judges;
use crate::kit::text::Text;
use crate::kit::{GivenLimits, Whitespace};
use crate::stream::Result;
use std::ops::RangeInclusive;

pub(super) const WORDS: CaseWords = CaseWords {
    count: "the number of matrices",
    counted_cases: "the announced number of matrices",
    only_case: "the first matrix",
    terminator: "0",
};

/// The sides of a matrix that the problem statements allow.
pub(super) const USUAL_SIZES: RangeInclusive<usize> = 1..=99;

/// The settings of a judge that are specific to the parity problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dialect {
    /// The answer for a matrix in which every row and every column has an even sum.
    pub(super) even: Text,
    /// The answer for a matrix in which changing one bit makes all sums even. `{row}` and
    /// `{column}` are replaced with the position of that bit.
    pub(super) change: Text,
    /// The answer for any other matrix.
    pub(super) corrupt: Text,
    /// True if only the first matrix is read and answered, although a test may have more. The size
    /// 0 then means an empty matrix, and not the end of the input.
    pub(super) answers_first_only: bool,
    /// True if line ends count as spaces, as they do in the published solutions that this program
    /// replaces. If false, a matrix whose lines have irregular lengths is refused.
    pub(super) ignores_lines: bool,
}

/// The answers as the statement from the University of Ulm's contest spells them.
const ULM: Dialect = Dialect {
    even: Text::new("OK"),
    change: Text::new("Change bit ({row},{column})"),
    corrupt: Text::new("Corrupt"),
    answers_first_only: false,
    ignores_lines: false,
};

/// The behaviour of the published solutions, which print no space before the parenthesis.
const ORIGINAL: Dialect =
    Dialect { change: Text::new("Change bit({row},{column})"), ignores_lines: true, ..ULM };

const fn terms(grading: Grading) -> Terms {
    let limits = GivenLimits::sizes(*USUAL_SIZES.start(), *USUAL_SIZES.end());
    Terms { limits, ..Terms::new(Cases::Terminator, grading) }
}

pub(crate) static JUDGES: Judges<Dialect> = Judges { built_in: BUILT_IN, keys: KEYS, settle };

const BUILT_IN: &[Judge<Dialect>] = &[
    Judge {
        name: "poj2260",
        about: "the default; prints `Change bit (2,3)`",
        terms: terms(Grading::poj(1)),
        dialect: ULM,
    },
    Judge {
        name: "zoj1949",
        about: "the same format as poj2260",
        terms: terms(Grading::new(Whitespace::Strict, 2, 64)),
        dialect: ULM,
    },
    Judge {
        name: "uva541",
        about: "the same format as poj2260",
        terms: terms(Grading::UVA),
        dialect: ULM,
    },
    Judge {
        name: "original",
        about: "prints `Change bit(2,3)`, with no space",
        terms: terms(Grading::LISTING),
        dialect: ORIGINAL,
    },
    Judge {
        name: "original-single",
        about: "like original, but answers only the first matrix",
        terms: terms(Grading::LISTING),
        dialect: Dialect { answers_first_only: true, ..ORIGINAL },
    },
];

const KEYS: &[Key<Dialect>] = &[
    Key {
        name: "even",
        about: "The answer if every row and every column is even.",
        get: |dialect| Value::Text(dialect.even),
        set: |dialect, value| value.line().map(|line| dialect.even = line),
    },
    Key {
        name: "change",
        about: "The answer if changing one bit repairs the matrix. {row} and {column} count from 1.",
        get: |dialect| Value::Text(dialect.change),
        set: |dialect, value| value.line().map(|line| dialect.change = line),
    },
    Key {
        name: "corrupt",
        about: "The answer for any other matrix.",
        get: |dialect| Value::Text(dialect.corrupt),
        set: |dialect, value| value.line().map(|line| dialect.corrupt = line),
    },
];

/// Adjusts a judge after all keys of its description are read.
fn settle(judge: &mut Judge<Dialect>, _: &GivenKeys) -> Result<()> {
    // If a description changes how the cases end, its author wants every case answered, even if the
    // base judge answers only the first.
    judge.dialect.answers_first_only &= judge.terms.cases == Cases::Terminator;
    Ok(())
}
