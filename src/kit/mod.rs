//! The test kit: judges and their descriptions, and generating, validating, checking, shrinking and
//! stress tests.
//!
//! Nothing here knows a particular problem. Each job is written once against the trait [`Problem`],
//! which `crate::problems` implements three times. The programs and the C functions call the jobs in
//! [`jobs`] and [`stress`].
//!
//! A *case* is one field, matrix or puzzle, and a *test* is one input file with its cases. A *judge* is
//! one contest's version of a problem, with its own format and limits. Its *statement* is the text that
//! says which inputs are valid.

pub(crate) mod around;
pub(crate) mod cases;
pub(crate) mod checker;
pub(crate) mod description;
mod jobs;
pub(crate) mod judge;
pub(crate) mod judges;
pub(crate) mod limits;
pub(crate) mod nearest;
mod problem;
pub(crate) mod recipe;
pub(crate) mod shrinker;
pub(crate) mod stress;
mod surrounded;
mod test_text;
pub(crate) mod text;
mod verdict;

pub(crate) use checker::{Leniency, Whitespace};
pub(crate) use judge::JudgeChoice;
pub(crate) use limits::GivenLimits;
pub(crate) use problem::{Problem, Run, Statement};
pub(crate) use recipe::{Recipe, Suite};
pub(crate) use shrinker::Shrinker;
pub(crate) use surrounded::Surrounded;
pub(crate) use verdict::{Fault, Verdict};
