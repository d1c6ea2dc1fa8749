//! One search for every chain: suppose a candidate true or false, follow what that implies, breadth
//! first, and stop where a cell has no digit left, or a digit no place in a unit.
//!
//! The kinds of chain differ only in the [`Links`] that they may follow.

mod graph;
mod links;
mod proof;
mod search;
mod sieve;

use super::{Found, Sheet, Step};
use crate::Error;
use crate::sudoku::techniques::memo::DigitSearch;
use graph::{Fact, Graph};
pub(super) use links::Links;
use search::Search;

/// The step of the simplest chain that these links make, with its score and its pattern.
pub(super) fn shortest(sheet: &Sheet, links: Links) -> Found {
    let among =
        |digits| shortest_among(sheet, links, digits, !links.ends_in_large_group).transpose();
    match links {
        Links::SINGLE_DIGIT => sheet.memo.among_digits(DigitSearch::Chain, sheet.side(), among),
        Links::NISHIO => sheet.memo.among_digits(DigitSearch::Nishio, sheet.side(), among),
        _ => among(u32::MAX),
    }
}

/// Only a chain without forks can be `sifted`.
pub(super) fn shortest_among(
    sheet: &Sheet,
    links: Links,
    digits: u32,
    uses_sieve: bool,
) -> Result<Option<Step>, Error> {
    let graph = &Graph::new(sheet, digits, links.changes_digit)?;
    let starts = uses_sieve.then(|| sieve::starts(graph)).transpose()?;
    if starts.as_ref().is_some_and(Vec::is_empty) {
        return Ok(None);
    }
    let search = &mut Search::new(graph, links)?;
    let best = match starts {
        Some(starts) => search.simplest(&mut starts.into_iter()),
        None => search.simplest(&mut graph.facts()),
    };
    best.and_then(|supposed: Fact| proof::step(search, supposed)).transpose()
}
