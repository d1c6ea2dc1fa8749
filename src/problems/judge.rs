//! The judges of a problem: finding one by its name, and how each grades.

use super::checker::Whitespace;
use crate::stream::message::quote;
use crate::stream::{Failure, Result};

/// One judge's wording of a problem. The first of a problem's list is its default.
pub(crate) struct Judge<D> {
    pub name: &'static str,
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only --help shows it"))]
    pub about: &'static str,
    pub dialect: D,
    pub grading: Grading,
}

/// What a judge asks of a solution. `docs/testing.md` has the sources.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only `stress` runs solutions"))]
pub(crate) struct Grading {
    pub whitespace: Whitespace,
    pub seconds: u64,
    pub megabytes: u64,
}

impl Grading {
    pub(super) const UVA: Self = Self::new(Whitespace::Strict, 3, 512);
    pub(super) const LUOGU: Self = Self::new(Whitespace::LineEnds, 1, 128);
    /// For a published listing that names no judge.
    pub(super) const LISTING: Self = Self::new(Whitespace::FreeEnd, 1, 256);

    pub(super) const fn poj(seconds: u64) -> Self {
        Self::new(Whitespace::LineEnds, seconds, 64)
    }

    pub(super) const fn new(whitespace: Whitespace, seconds: u64, megabytes: u64) -> Self {
        Self { whitespace, seconds, megabytes }
    }
}

#[cfg(any(test, feature = "cli"))]
pub(super) fn list<D>(judges: &[Judge<D>]) -> Vec<(&'static str, &'static str)> {
    judges.iter().map(|judge| (judge.name, judge.about)).collect()
}

pub(super) fn dialect<D: Copy>(judges: &[Judge<D>], name: Option<&str>) -> Result<D> {
    find(judges, name).map(|judge| judge.dialect)
}

pub(super) fn find<'a, D>(judges: &'a [Judge<D>], name: Option<&str>) -> Result<&'a Judge<D>> {
    let Some(name) = name else { return Ok(&judges[0]) };
    judges.iter().find(|judge| judge.name == name).ok_or_else(|| {
        let names = judges.iter().map(|judge| judge.name);
        let nearest = names.min_by_key(|known| edit_distance(known, name)).unwrap_or_default();
        Failure::usage(format_args!("unknown judge {}; did you mean '{nearest}'?", quote(name)))
    })
}

/// Levenshtein's distance between the starts of two names, ignoring case. The crates for it abort
/// without memory.
fn edit_distance(known: &str, typed: &str) -> usize {
    const LONGEST: usize = 32;

    let mut row: [usize; LONGEST + 1] = std::array::from_fn(|len| len);
    for typed in typed.bytes().take(LONGEST) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, known) in known.bytes().take(LONGEST).enumerate() {
            let replaced = diagonal + usize::from(known != typed.to_ascii_lowercase());
            diagonal = row[at + 1];
            row[at + 1] = replaced.min(row[at] + 1).min(diagonal + 1);
        }
    }
    row[known.len().min(LONGEST)]
}
