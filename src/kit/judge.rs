//! A judge is one contest's version of a problem: its input format, its output texts and its limits.
//!
//! A built-in judge and one that a user has [described](super::description) are the same type.

use super::around::Around;
use super::cases::{BlankLines, Cases};
use super::checker::Whitespace;
use super::limits::GivenLimits;
use std::time::Duration;

/// One judge's version of a problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judge<Dialect> {
    /// For a described judge, this is the name of its base.
    pub name: &'static str,
    /// A few words on the format, for `--help`.
    pub about: &'static str,
    pub terms: Terms,
    /// The settings that only this problem has, such as Minesweeper's character for a mine.
    pub dialect: Dialect,
}

/// The settings that a judge of any problem has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terms {
    pub cases: Cases,
    pub blank_lines: BlankLines,
    pub around: Around,
    pub limits: GivenLimits,
    pub grading: Grading,
    /// False if any text of the judge has a character outside ASCII.
    pub prints_only_ascii: bool,
}

impl Terms {
    /// Makes terms with no blank lines, no text around the answers, and the problem's usual limits.
    pub const fn new(cases: Cases, grading: Grading) -> Self {
        Self {
            cases,
            blank_lines: BlankLines::None,
            around: Around::NOTHING,
            limits: GivenLimits::NONE,
            grading,
            prints_only_ascii: true,
        }
    }
}

/// How a judge compares whitespace, and its limits on time and memory. `docs/testing.md` says where the
/// values for the built-in judges come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grading {
    pub whitespace: Whitespace,
    pub time: Duration,
    pub megabytes: u64,
}

impl Grading {
    pub const UVA: Self = Self::new(Whitespace::Strict, 3, 512);
    pub const LUOGU: Self = Self::new(Whitespace::LineEnds, 1, 128);
    /// The grading for a format that comes from a published solution (a listing) and not from a contest,
    /// so that no limits are known for it.
    pub const LISTING: Self = Self::new(Whitespace::FreeEnd, 1, 256);

    pub const fn poj(seconds: u64) -> Self {
        Self::new(Whitespace::LineEnds, seconds, 64)
    }

    pub const fn new(whitespace: Whitespace, seconds: u64, megabytes: u64) -> Self {
        Self { whitespace, time: Duration::from_secs(seconds), megabytes }
    }
}

/// The judge that a user has asked for.
#[derive(Clone, Copy)]
pub(crate) enum JudgeChoice<'a> {
    Name(&'a str),
    /// The TOML text of a description.
    Description(&'a str),
}
