//! A refutation as the marks that a player follows.

use super::chains::{Fact, Refutation, Search};
use super::places::Places;
use super::{Mark, Role, Step};
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::techniques::step::DeadEnd;

fn push(step: &mut Step, fact: Fact, cause: Option<usize>) -> Result<(), Error> {
    let role = if fact.is_true() { Role::True } else { Role::False };
    step.pattern.try_push(Mark::new(fact.cell(), fact.digit(), role, cause))
}

/// Adds facts of which each follows from the one before.
fn push_chain(step: &mut Step, facts: &mut dyn Iterator<Item = Fact>) -> Result<(), Error> {
    let start = step.pattern.len();
    facts
        .enumerate()
        .try_for_each(|(at, fact)| push(step, fact, at.checked_sub(1).map(|at| start + at)))
}

pub(super) fn add_to(step: &mut Step, at: &Places, refutation: Refutation) -> Result<(), Error> {
    let Refutation { links, supposed, emptied, .. } = refutation;
    let search = &mut Search::new(at, links);
    search.refute(supposed, usize::MAX);
    let mut ends = emptied.denials(at);
    if links.branches {
        let needed = search.needed_for(emptied);
        for &fact in &needed {
            let cause = search.path_from(fact).nth(1);
            push(step, fact, needed.iter().position(|&other| Some(other) == cause))?;
        }
        step.dead_end = Some(match emptied.place() {
            Ok((unit, digit)) => DeadEnd::Unit(unit, digit as u8 + 1),
            Err(cell) => DeadEnd::Cell(cell),
        });
        return Ok(());
    }
    // An implication also holds backwards, between the opposites.
    if links.ends_wide {
        return ends
            .try_for_each(|end| push_chain(step, &mut search.path_from(end).map(Fact::opposite)));
    }
    // A supposed truth is what the chain removes, and no part of it.
    let path = |end| search.path_from(end).filter(|&fact| fact != supposed || !fact.is_true());
    let (Some(first), Some(second)) = (ends.next(), ends.next()) else { return Ok(()) };
    let forwards = (0..path(first).count()).rev().filter_map(|back| path(first).nth(back));
    push_chain(step, &mut forwards.chain(path(second).map(Fact::opposite)))
}
