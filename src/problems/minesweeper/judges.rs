//! The built-in online judges for Minesweeper, and the Minesweeper keys of a judge description. A
//! description is a TOML file in which a user defines another judge.

use crate::kit::around::Around;
use crate::kit::cases::{CaseWords, Cases};
use crate::kit::description::{GivenKeys, Key, Value};
use crate::kit::judge::{Grading, Judge, Terms};
use crate::kit::judges::Judges;
use crate::kit::{GivenLimits, Whitespace};
use crate::stream::numbers::MAX_WIDTH;
use crate::stream::{Failure, Result};
use std::ops::RangeInclusive;

pub(super) const WORDS: CaseWords = CaseWords {
    count: "the number of fields",
    counted_cases: "the announced number of fields",
    only_case: "the field",
    terminator: "0 0",
};

/// The numbers of rows and columns that most problem statements allow.
pub(super) const USUAL_SIZES: RangeInclusive<usize> = 1..=100;

/// The settings of a judge that are specific to Minesweeper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dialect {
    pub(super) symbols: Symbols,
    /// The largest number of rows and the largest number of columns. `None` means that the judge's
    /// general size limit applies.
    pub(super) max_sides: [Option<usize>; 2],
    /// True to read like the published solution that this program replaces. Line ends then count as
    /// spaces, and every character except the mine is a safe cell.
    pub(super) reads_like_original: bool,
}

/// The characters for the two kinds of cell in the input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Symbols {
    pub mine: u8,
    pub safe: u8,
}

impl Symbols {
    pub const USUAL: Self = Self { mine: b'*', safe: b'.' };

    #[inline]
    pub fn spell(self, is_mine: bool) -> u8 {
        if is_mine { self.mine } else { self.safe }
    }

    /// Returns these symbols with another character for the mine. Fails if `mine` is not visible
    /// ASCII, or could be mistaken for a safe cell or a count.
    pub(super) fn with_mine(self, mine: char) -> Result<Self> {
        let safe = char::from(self.safe);
        if !mine.is_ascii_graphic() || ('0'..='8').contains(&mine) || mine == safe {
            return Err(Failure::usage(format_args!(
                "the mine cannot be {mine:?}; use a visible ASCII character other than '{safe}' and the counts 0 to 8"
            )));
        }
        Ok(Self { mine: mine as u8, ..self })
    }
}

const USUAL: Dialect =
    Dialect { symbols: Symbols::USUAL, max_sides: [None; 2], reads_like_original: false };

const TITLE: &str = "Field #{case}:\n";

const fn terms(cases: Cases, around: Around, grading: Grading) -> Terms {
    let limits = GivenLimits::sizes(*USUAL_SIZES.start(), *USUAL_SIZES.end());
    Terms { around, limits, ..Terms::new(cases, grading) }
}

/// The format of the Lanqiao judge. That judge accepted the published solution, which prints a
/// blank line after the last field too, although the problem statement does not ask for one.
const LANQIAO: Terms = terms(
    Cases::Terminator,
    Around::new(TITLE, "", "\n"),
    Grading::new(Whitespace::LineEnds, 1, 256),
);

pub(crate) static JUDGES: Judges<Dialect> = Judges { built_in: BUILT_IN, keys: KEYS, settle };

const BUILT_IN: &[Judge<Dialect>] = &[
    Judge {
        name: "lanqiao",
        about: "the default; prints a blank line after every field",
        terms: LANQIAO,
        dialect: USUAL,
    },
    Judge {
        name: "original",
        about: "like lanqiao, but any character except the mine is a safe cell",
        terms: LANQIAO,
        dialect: Dialect { reads_like_original: true, ..USUAL },
    },
    Judge {
        name: "uva10189",
        about: "prints a blank line only between fields",
        terms: terms(Cases::Terminator, Around::new(TITLE, "\n", ""), Grading::UVA),
        dialect: USUAL,
    },
    Judge {
        name: "luogu2670",
        about: "reads one field of * and ?, and prints no title",
        terms: terms(Cases::One, Around::NOTHING, Grading::LUOGU),
        dialect: Dialect { symbols: Symbols { mine: b'*', safe: b'?' }, ..USUAL },
    },
    Judge {
        name: "abc075b",
        about: "reads one field of # and . with sides up to 50, and prints no title",
        terms: Terms {
            limits: GivenLimits::sizes(1, 50),
            ..Terms::new(Cases::One, Grading::new(Whitespace::Tokens, 2, 256))
        },
        dialect: Dialect { symbols: Symbols { mine: b'#', safe: b'.' }, ..USUAL },
    },
    Judge {
        name: "boj4108",
        about: "reads fields until 0 0, and prints no title and no blank line",
        terms: terms(
            Cases::Terminator,
            Around::NOTHING,
            Grading::new(Whitespace::LineEnds, 1, 128),
        ),
        dialect: USUAL,
    },
];

const KEYS: &[Key<Dialect>] = &[
    Key {
        name: "mine",
        about: "The character for a mine, in the input and the output.",
        get: |dialect| Value::of_character(dialect.symbols.mine),
        set: |dialect, value| value.character().map(|mine| dialect.symbols.mine = mine),
    },
    Key {
        name: "safe",
        about: "The character for a safe cell.",
        get: |dialect| Value::of_character(dialect.symbols.safe),
        set: |dialect, value| value.character().map(|safe| dialect.symbols.safe = safe),
    },
    Key {
        name: "max-rows",
        about: "The most rows of a field. With \"auto\", the limit is max-size.",
        get: |dialect| Value::of_size(dialect.max_sides[0]),
        set: |dialect, value| value.size_up_to(MAX_WIDTH).map(|most| dialect.max_sides[0] = most),
    },
    Key {
        name: "max-columns",
        about: "The most columns of a field. With \"auto\", the limit is max-size.",
        get: |dialect| Value::of_size(dialect.max_sides[1]),
        set: |dialect, value| value.size_up_to(MAX_WIDTH).map(|most| dialect.max_sides[1] = most),
    },
];

/// Checks that the keys of a judge description agree with each other, after all keys are read.
fn settle(judge: &mut Judge<Dialect>, given: &GivenKeys) -> Result<()> {
    let Dialect { symbols, max_sides, .. } = judge.dialect;
    if symbols.mine == symbols.safe {
        let reason = format_args!("mine and safe are both {:?}", char::from(symbols.mine));
        return Err(given.refuse(&["mine", "safe"], reason));
    }
    symbols
        .with_mine(symbols.mine.into())
        .map_err(|failure| given.blame(&["mine", "safe"], failure))?;
    let least = judge.terms.limits.min_size.unwrap_or(1);
    for (key, limit) in ["max-rows", "max-columns"].into_iter().zip(max_sides) {
        if limit.is_some_and(|most| most < least) {
            let reason = format_args!("{key} is less than min-size, which is {least}");
            return Err(given.refuse(&[key, "min-size"], reason));
        }
    }
    Ok(())
}
