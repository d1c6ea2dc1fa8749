//! The keys that a judge's description may have for any problem. Each problem has a second table like
//! [`SHARED_KEYS`] for its own keys.

use super::value::{Value, name_of};
use crate::kit::cases::Cases;
use crate::kit::checker::Whitespace;
use crate::kit::judge::Terms;
use crate::stream::numbers::MAX_WIDTH;
use crate::stream::{Failure, Result};
use std::time::Duration;

/// One key of a description. It reads and changes one setting in a `T`.
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the programs print descriptions"))]
pub(crate) struct Key<T> {
    pub name: &'static str,
    /// The comment above the key in a printed description.
    pub about: &'static str,
    pub get: fn(&T) -> Value,
    /// Stores a value, or fails with a usage error that says which values are allowed.
    pub set: fn(&mut T, &Value) -> Result<()>,
}

/// The word that a description uses for a size limit that follows from other keys.
pub(crate) const AUTO: &str = "auto";

const CASES: &[(&str, Cases)] = &[
    ("one", Cases::One),
    ("counted", Cases::Counted),
    ("terminator", Cases::Terminator),
    ("end-of-file", Cases::EndOfFile),
];

const WHITESPACE: &[(&str, Whitespace)] = &[
    ("exact", Whitespace::Exact),
    ("strict", Whitespace::Strict),
    ("free-end", Whitespace::FreeEnd),
    ("line-ends", Whitespace::LineEnds),
    ("tokens", Whitespace::Tokens),
];

const MOST_SECONDS: f64 = 86_400.0;
const MOST_MEGABYTES: u64 = 1 << 30;

pub(super) static SHARED_KEYS: &[Key<Terms>] = &[
    Key {
        name: "cases",
        about: "Where the cases end: \"one\", \"counted\" (their number comes first), \"terminator\" or \"end-of-file\".",
        get: |terms| name_of(terms.cases, CASES),
        set: |terms, value| value.choice(CASES).map(|cases| terms.cases = cases),
    },
    Key {
        name: "title",
        about: "The text before each answer, in which {case} is the case's number from 1. Write \\n for a line break.",
        get: |terms| Value::Text(terms.around.title),
        set: |terms, value| value.text().map(|&text| terms.around.title = text),
    },
    Key {
        name: "between",
        about: "The text between two answers. Each answer ends in a line break, so \"\\n\" is a blank line.",
        get: |terms| Value::Text(terms.around.between),
        set: |terms, value| value.text().map(|&text| terms.around.between = text),
    },
    Key {
        name: "after",
        about: "The text after every answer.",
        get: |terms| Value::Text(terms.around.after),
        set: |terms, value| value.text().map(|&text| terms.around.after = text),
    },
    Key {
        name: "min-size",
        about: "The smallest side of a case. For Sudoku it is the smallest side of a box, and \"auto\" takes it from the key 'box'.",
        get: |terms| Value::of_size(terms.limits.min_size),
        set: |terms, value| {
            let limits = &mut terms.limits;
            limits.min_size = value.size_up_to(MAX_WIDTH)?;
            limits.max_size = limits.max_size.map(|max| max.max(limits.min_size.unwrap_or(0)));
            Ok(())
        },
    },
    Key {
        name: "max-size",
        about: "The largest side of a case. For Sudoku it is the largest side of a box, and \"auto\" takes it from the key 'box'.",
        get: |terms| Value::of_size(terms.limits.max_size),
        set: |terms, value| match (terms.limits.min_size, value.size_up_to(MAX_WIDTH)?) {
            (Some(min), Some(max)) if max < min => {
                Err(Failure::usage(format_args!("{max} is less than min-size, which is {min}")))
            }
            (_, max_size) => {
                terms.limits.max_size = max_size;
                Ok(())
            }
        },
    },
    Key {
        name: "max-cases",
        about: "The most cases that one input may have, or inf for no limit.",
        get: |terms| match terms.limits.max_cases {
            Some(most) => Value::Integer(most as i64),
            None => Value::Fraction(f64::INFINITY),
        },
        set: |terms, value| {
            terms.limits.max_cases = match *value {
                Value::Fraction(f64::INFINITY) => None,
                Value::Integer(most @ 1..) => Some(most as u64),
                _ => return Err(value.unexpected("a whole number from 1, or inf without quotes")),
            };
            Ok(())
        },
    },
    Key {
        name: "seconds",
        about: "The CPU time that a solution may use for one input. It may have a fraction.",
        get: |terms| Value::Fraction(terms.grading.time.as_millis() as f64 / 1000.0),
        set: |terms, value| {
            let seconds = value.number().filter(|seconds| (0.001..=MOST_SECONDS).contains(seconds));
            let seconds = seconds.ok_or_else(|| {
                Failure::usage("expected a number from 0.001 to 86400, without quotes")
            })?;
            terms.grading.time = Duration::from_millis((seconds * 1000.0 + 0.5) as u64);
            Ok(())
        },
    },
    Key {
        name: "megabytes",
        about: "The memory that a solution may use.",
        get: |terms| Value::Integer(terms.grading.megabytes as i64),
        set: |terms, value| {
            value.count_up_to(MOST_MEGABYTES).map(|megabytes| terms.grading.megabytes = megabytes)
        },
    },
    Key {
        name: "whitespace",
        about: "How strictly whitespace is compared, from the strictest rule to the loosest: \"exact\", \"strict\", \"free-end\", \"line-ends\" or \"tokens\".",
        get: |terms| name_of(terms.grading.whitespace, WHITESPACE),
        set: |terms, value| value.choice(WHITESPACE).map(|rule| terms.grading.whitespace = rule),
    },
];
