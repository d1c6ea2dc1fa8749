//! The techniques in the order of their scores, and the easiest that applies.

use super::chains::Links;
use super::places::Places;
use super::{Basis, Found, Score, Sheet, Technique, chains, direct, uniqueness, wings};

type Finder = fn(&Places) -> Option<Found>;

/// The techniques after hidden singles, each with its least score in tenths.
const LADDER: [(u8, Finder); 25] = [
    (17, direct::pointing),
    (20, |at| direct::hidden_subset(at, 2)),
    (23, |at| at.sheet.naked_single().map(Found::in_units)),
    (25, |at| direct::hidden_subset(at, 3)),
    (26, locked_candidates),
    (30, |at| naked_subset(at, 2)),
    (32, |at| fish(at, 2)),
    (34, |at| hidden_subset(at, 2)),
    (36, |at| naked_subset(at, 3)),
    (38, |at| fish(at, 3)),
    (40, |at| hidden_subset(at, 3)),
    (40, |at| chain(at, Links::SINGLE_DIGIT)),
    (42, |at| wings::of_size(at, 3)),
    (43, wings::grouped_turbot_fish),
    (45, uniqueness::rectangle),
    (50, |at| naked_subset(at, 4)),
    (52, |at| fish(at, 4)),
    (54, |at| hidden_subset(at, 4)),
    (55, |at| wings::of_size(at, 4)),
    (56, uniqueness::grave),
    (63, |at| wings::of_size(at, 5)),
    (70, |at| chain(at, Links::ALTERNATING)),
    (75, |at| chain(at, Links::NISHIO)),
    (80, |at| chain(at, Links::FORCING)),
    (85, |at| chain(at, Links::NET)),
];

pub(super) fn chain(at: &Places, links: Links) -> Option<Found> {
    let (step, refutation) = chains::shortest(at, links)?;
    Some(Found { step, basis: Basis::Chain(refutation) })
}

fn locked_candidates(at: &Places) -> Option<Found> {
    let step = at.sheet.locked_candidates()?;
    let score = if step.technique() == Technique::Pointing { 26 } else { 28 };
    Some(Found::in_units(step).scored(score))
}

fn naked_subset(at: &Places, size: u32) -> Option<Found> {
    (0..27).find_map(|unit| at.sheet.naked_subset(unit, size)).map(Found::in_units)
}

fn hidden_subset(at: &Places, size: u32) -> Option<Found> {
    (0..27).find_map(|unit| at.sheet.hidden_subset(unit, size)).map(Found::in_units)
}

fn fish(at: &Places, size: u32) -> Option<Found> {
    at.sheet.fish_of_size(size).map(Found::in_units)
}

/// The step of the lowest score, if that may be within the `ceiling`.
pub(super) fn easiest(sheet: &Sheet, ceiling: Score) -> Option<Found> {
    let mut best = direct::hidden_single(sheet);
    if best.is_some() {
        return best;
    }
    let places = &Places::of(sheet);
    for (least, find) in LADDER {
        if Score(least) > ceiling || best.as_ref().is_some_and(|best| best.score() <= Score(least))
        {
            break;
        }
        let Some(found) = find(places) else { continue };
        let score = found.score().0.max(least);
        if best.as_ref().is_none_or(|best| Score(score) < best.score()) {
            best = Some(found.scored(score));
        }
    }
    best
}
