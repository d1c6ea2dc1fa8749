//! Finds every kind of chain with one search. The search supposes that a candidate is true, or that
//! it is false, and follows the implications breadth first. It stops at a contradiction: a cell
//! with no digit left, or a digit with no place left in a unit (such as a row).
//!
//! The kinds of chain differ only in which implications they may use, which [`Links`] describes.
//! `graph.rs` indexes the candidates, `sieve.rs` picks the suppositions worth trying, `search.rs`
//! follows them, and `proof.rs` turns the best result into a step.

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

/// Returns the step for the simplest chain of the kind `links`, with its score and its pattern.
pub(super) fn shortest(sheet: &Sheet, links: Links) -> Found {
    let among =
        |digits| shortest_among(sheet, links, digits, !links.ends_in_large_group).transpose();
    match links {
        Links::SINGLE_DIGIT => sheet.memo.among_digits(DigitSearch::Chain, sheet.side(), among),
        Links::NISHIO => sheet.memo.among_digits(DigitSearch::Nishio, sheet.side(), among),
        _ => among(u32::MAX),
    }
}

/// Works like [`shortest`], but uses only the candidates of the digits in the mask `digits`.
///
/// If `uses_sieve` is true, `sieve.rs` first narrows down where the chain can start. That is valid
/// only for chains without branches: [`Links::SINGLE_DIGIT`] and [`Links::ALTERNATING`].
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
