//! Turns a contradiction that `search.rs` has found into a step, with the name and the chain
//! notation that players know.
//!
//! A *fact* says that a candidate is true or that it is false. A *refutation* shows that supposing
//! one fact makes every candidate of some *group* false. A group is the candidates of one cell, or
//! of one digit in one unit (such as a row).

use super::graph::{Fact, Graph, GroupKind};
use super::links::Links;
use super::search::{KITE, Refutation, SKYSCRAPER, Search, TURBOT_FISH};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::techniques::step::DeadEnd;
use crate::sudoku::techniques::{Found, Mark, Role, Step, Technique};

/// Returns the step that follows from refuting `supposed`. If the candidate was supposed false, the
/// step places it. If the candidate was supposed true, the step removes it.
pub(super) fn step(search: &mut Search, supposed: Fact) -> Found {
    let refutation = search.refute(supposed, usize::MAX)?;
    search.trace_back(refutation.emptied);
    let search = &*search;
    let graph = search.graph;
    let sheet = graph.sheet;
    let proved = || {
        let digits = search.needed().fold(0, |digits, fact| digits | 1 << graph.subject(fact).1);
        let (technique, name) = kind(search, refutation);
        let groups =
            search.needed().filter_map(|fact| search.last_of(fact)).chain([refutation.emptied]);
        let premises = groups.map(|group| match graph.kind_of(group) {
            GroupKind::Cell(cell) => sheet.cell_premise(cell).not_shown(),
            GroupKind::Digit { unit, bit } => sheet.digit_premise(unit, bit).not_shown(),
        });
        let mut step = sheet
            .step(technique, digits)
            .named(name)
            .scored(refutation.score)
            .with_premises(premises)?;
        draw(&mut step, search, refutation)?;
        Ok(step)
    };
    if !supposed.is_true() {
        let (cell, bit) = graph.subject(supposed);
        return Some(proved().map(|step| step.placing(cell, bit)));
    }
    // `first` has the candidates that the supposition makes false directly and that the refutation
    // needs. Any candidate that conflicts with all of them leads to the same contradiction, so the
    // step removes every such candidate.
    let first =
        search.needed().filter(|&fact| search.depth(fact) == 2).map(|fact| graph.subject(fact));
    let (cell, bit) = first.clone().next()?;
    let conflicting = sheet
        .units
        .peers(cell)
        .map(|peer| (peer, bit))
        .chain(bits(sheet.marks[cell]).map(|other| (cell, other)));
    let targets = conflicting.filter(|&(target, its_bit)| {
        sheet.marks[target] >> its_bit & 1 == 1
            && first.clone().all(|(cell, bit)| {
                if bit == its_bit { sheet.units.are_peers(cell, target) } else { cell == target }
            })
    });
    sheet.removal(targets.map(|(target, bit)| (target, 1 << bit)), proved)
}

/// Returns the technique and the printed name of the chain.
fn kind(search: &Search, refutation: Refutation) -> (Technique, &'static str) {
    match (search.links, refutation.score, search.graph.kind_of(refutation.emptied)) {
        (Links::SINGLE_DIGIT, SKYSCRAPER, _) => (Technique::SingleDigitChain, "skyscraper"),
        (Links::SINGLE_DIGIT, KITE, _) => (Technique::SingleDigitChain, "two-string kite"),
        (Links::SINGLE_DIGIT, TURBOT_FISH, _) => (Technique::SingleDigitChain, "turbot fish"),
        (Links::SINGLE_DIGIT, ..) => (Technique::SingleDigitChain, "x-chain"),
        (Links::ALTERNATING, ..) => (Technique::AlternatingChain, "alternating chain"),
        (Links::NISHIO, ..) => (Technique::ForcingChain, "nishio"),
        (Links::FORCING, _, GroupKind::Digit { .. }) => {
            (Technique::ForcingChain, "unit forcing chain")
        }
        (Links::FORCING, _, GroupKind::Cell(_)) => (Technique::ForcingChain, "cell forcing chain"),
        _ => (Technique::ForcingChain, "forcing net"),
    }
}

/// Appends `fact` to the step's pattern. `cause` is the index of the mark that implies it.
fn push(step: &mut Step, graph: &Graph, fact: Fact, cause: Option<usize>) -> Result<(), Error> {
    let (cell, bit) = graph.subject(fact);
    let role = if fact.is_true() { Role::True } else { Role::False };
    step.pattern.try_push(Mark::new(cell, bit, role, cause))
}

/// Appends `facts` to the step's pattern as one chain, in which each fact follows from the one
/// before it.
fn push_chain(
    step: &mut Step,
    graph: &Graph,
    facts: &mut dyn Iterator<Item = Fact>,
) -> Result<(), Error> {
    let start = step.pattern.len();
    facts
        .enumerate()
        .try_for_each(|(at, fact)| push(step, graph, fact, at.checked_sub(1).map(|at| start + at)))
}

/// Fills in the step's pattern with the facts of the refutation.
fn draw(step: &mut Step, search: &Search, refutation: Refutation) -> Result<(), Error> {
    let Refutation { supposed, emptied, .. } = refutation;
    let graph = search.graph;
    let mut ends = graph.false_facts(emptied);
    if search.links.passes_large_groups {
        for fact in search.needed() {
            let cause = search.path_from(fact).nth(1);
            let cause_index =
                cause.and_then(|cause| search.needed().position(|other| other == cause));
            push(step, graph, fact, cause_index)?;
        }
        step.dead_end = Some(match graph.kind_of(emptied) {
            GroupKind::Digit { unit, bit } => DeadEnd::Unit(unit, bit as u8 + 1),
            GroupKind::Cell(cell) => DeadEnd::Cell(cell),
        });
        return Ok(());
    }
    // "A implies B" also means "not B implies not A". Each path can therefore be shown backwards
    // with every fact negated. A forcing chain shows one such path for each candidate of the group
    // that the refutation emptied.
    if search.links.ends_in_large_group {
        return ends.try_for_each(|end| {
            push_chain(step, graph, &mut search.path_from(end).map(Fact::opposite))
        });
    }
    // The emptied group has two candidates, and their two paths are joined into one chain. If a
    // candidate was supposed true, the step removes that candidate, so the chain leaves it out.
    let path = |end| search.path_from(end).filter(|&fact| fact != supposed || !fact.is_true());
    let (Some(first), Some(second)) = (ends.next(), ends.next()) else { return Ok(()) };
    let forwards = (0..path(first).count()).rev().filter_map(|back| path(first).nth(back));
    push_chain(step, graph, &mut forwards.chain(path(second).map(Fact::opposite)))
}
