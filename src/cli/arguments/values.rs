//! Parsers for the values of flags.

use crate::cli::terminal::Terminal;
use crate::collections::parse_box_shape;
use crate::sudoku::Score;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use std::hash::{BuildHasher, RandomState};
use std::num::ParseIntError;
use std::str::FromStr;
use std::time::Duration;

/// Returns a parser that accepts one of these names, and gives the value that is paired with it.
pub(super) fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|choice| choice.0)).map(move |picked: String| {
        choices.iter().find(|choice| choice.0 == picked).expect("clap checked it").1
    })
}

pub(super) fn positive<T: TryFrom<u64>>() -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(1..)
}

pub(super) fn percent() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(0..=100)
}

#[derive(Clone, Copy)]
pub(crate) enum Seed {
    Given(u64),
    Random,
}

impl FromStr for Seed {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        if text == "random" { Ok(Self::Random) } else { text.parse().map(Self::Given) }
    }
}

impl Seed {
    /// Returns the seed as a number. A random seed is printed, so that the user can repeat the run.
    pub fn number(self, terminal: &Terminal) -> u64 {
        match self {
            Self::Given(seed) => seed,
            Self::Random => {
                let seed = RandomState::new().hash_one(()) >> 32;
                terminal.say(format_args!("seed: {seed}\n"));
                seed
            }
        }
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

/// Parses the ending of an answer file's name. A bare word such as `out` gets a dot in front.
pub(super) fn answer_suffix(text: &str) -> Result<String, &'static str> {
    let dot = if text.starts_with(char::is_alphanumeric) { "." } else { "" };
    let suffix = format!("{dot}{text}");
    if text.is_empty() || text.contains(std::path::is_separator) {
        Err("expected the ending of a file's name, such as .out")
    } else if suffix.to_ascii_lowercase().ends_with(".in") {
        Err("the names that end in .in are those of the inputs")
    } else {
        Ok(suffix)
    }
}

/// Parses the rows and the columns of a box.
pub(super) fn box_shape(text: &str) -> Result<[usize; 2], &'static str> {
    parse_box_shape(text).ok_or("expected rows by columns, such as 2x3")
}

/// Parses a range such as `4.2..7.0`, in which either end may be left out, or a single score.
pub(super) fn score_range(text: &str) -> Result<[Score; 2], &'static str> {
    fn score(text: &str, by_default: Score) -> Option<Score> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        match (text, tenth.len()) {
            ("", _) => Some(by_default),
            (_, 1) => Score::from_tenths(
                10 * u32::from(whole.parse::<u8>().ok()?) + tenth.parse::<u32>().ok()?,
            ),
            _ => None,
        }
    }

    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match [score(low, Score::LOWEST), score(high, Score::HIGHEST)] {
        [Some(low), Some(high)] if low <= high => Ok([low, high]),
        _ => Err("expected scores from 1.0 to 9.5, the lower first, such as 4.2..7.0"),
    }
}
