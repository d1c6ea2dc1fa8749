//! Tries the candidates, and chooses among them.

use super::candidates::{Candidates, EmptyRows, LayoutCandidate};
use super::heading;
use super::request::{Request, SAMPLE_RECORDS};
use super::trial::{NameHint, Sample, Score, Sniffed, Trial};
use crate::collections::layout::{Container, Extent, Layout, PuzzlePlace, Spacing};
use crate::memory::TryGrow;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};
use std::cmp::Reverse;

/// The first of the largest.
fn best_by<'a, K: Ord>(
    trials: impl Iterator<Item = &'a Trial>,
    key: impl Fn(&Trial) -> K,
) -> Option<&'a Trial> {
    trials.min_by_key(|trial| Reverse(key(trial)))
}

/// Chooses on a sample of so many records, and on longer ones for as long as it holds too few puzzles
/// for one spoilt record to be outvoted.
pub(super) fn choose_on_sample(
    reader: &mut Reader,
    request: &Request,
    mut try_sample: impl FnMut(&mut Reader, usize) -> Result<(Vec<Trial>, Sample)>,
) -> Result<Option<Sniffed>> {
    const MOST_RECORDS: usize = 4096;

    let mut records = request.sample_records;
    loop {
        let (trials, sample) = try_sample(reader, records)?;
        let is_enough =
            |trial: &Trial| trial.score.open() >= 3 || 2 * trial.score.puzzles >= SAMPLE_RECORDS;
        if sample.is_whole
            || records >= MOST_RECORDS
            || sample.len >= Sample::LONGEST
            || trials.iter().any(is_enough)
        {
            return Ok(choose(&trials, request)?.map(|trial| trial.to_sniffed(sample)));
        }
        records *= 4;
    }
}

pub(super) fn try_all(
    reader: &mut Reader,
    candidates: &Candidates,
    sample: Sample,
) -> Result<Vec<Trial>> {
    let request = candidates.request;
    let mut trials = Vec::<Trial>::new();
    for is_weak in [false, true] {
        let needed =
            (0..candidates.all.len()).filter(|&index| !candidates.is_redundant_solution(index));
        let group = needed.map(|index| &candidates.all[index]).filter(|candidate| {
            candidate.is_weak(request) == is_weak && request.admits(&candidate.layout)
        });
        let most_cells = group.clone().map(LayoutCandidate::cells).max().unwrap_or(0);
        // Rows fit many places by chance, and each has many spacings to try.
        for candidate in group.filter(|candidate| {
            !candidate.layout.is_rows()
                || 4 * candidate.cells() >= most_cells
                || !candidate.layout.is_table()
        }) {
            let trial = try_one(reader, request, candidate, sample)?;
            if (!is_weak || trial.score.puzzles > 0) && !is_reserved(request, &trial.layout) {
                trials.try_push(trial)?;
            }
        }
        if trials.iter().any(|trial| trial.score.puzzles > 0) {
            break;
        }
    }
    Ok(trials)
}

/// Whether the caller reads this column of a table itself. Its name is known only after its trial.
fn is_reserved(request: &Request, layout: &Layout) -> bool {
    let (PuzzlePlace::Field(index) | PuzzlePlace::Columns { first: index }) = layout.place else {
        return false;
    };
    layout.is_table()
        && request.reading.column.is_none()
        && !request.may_hold_puzzles(layout.name.as_bytes(), index + 1)
}

/// The best trial among the ways in which a candidate's items may make up records.
fn try_one(
    reader: &mut Reader,
    request: &Request,
    candidate: &LayoutCandidate,
    sample: Sample,
) -> Result<Trial> {
    let mut layout = candidate.layout.clone();
    layout.has_border_like_blanks |= !candidate.has_unambiguous_blanks;
    let name_hint = match layout.container {
        Container::Table { .. } if !layout.is_rows() => {
            reader.look_ahead(|reader| heading::find(reader, request, candidate, &mut layout))?
        }
        _ => NameHint::of(layout.name.as_bytes()),
    };
    let has_header_row = layout.is_rows() && layout.header.take().is_some();
    let score = Score::of(reader, request, &layout, sample)?;
    let mut best = Trial {
        layout,
        score,
        name_hint,
        is_weak: candidate.is_weak(request),
        has_header_row,
        has_border_like_row: candidate.has_border_like_item && candidate.layout.is_rows(),
        is_spacing_ambiguous: false,
    };
    let is_flawless = best.score.faults == 0 && best.score.consistent == best.score.puzzles;
    if !best.layout.is_rows() || (is_flawless && candidate.empty_rows.total == 0) {
        return Ok(best);
    }
    let flaws = |score: &Score| (score.faults + score.puzzles - score.consistent, score.faults);
    for layout in row_layouts(candidate, best.layout.clone()).skip(1) {
        let score = Score::of(reader, request, &layout, sample)?;
        let is_tie =
            flaws(&score) == flaws(&best.score) && score.fingerprint != best.score.fingerprint;
        // Fewer spacers would need a row of blanks at the same place in each of many grids.
        let has_many = score.puzzles.min(best.score.puzzles) > 3;
        let [between, best_between] =
            [&layout, &best.layout].map(|layout| layout.spacing().between);
        let is_wider = has_many && (best_between.saturating_add(1)..usize::MAX).contains(&between);
        if flaws(&score) < flaws(&best.score) || (is_tie && is_wider) {
            best = Trial { layout, score, is_spacing_ambiguous: false, ..best };
        } else if is_tie && (!has_many || between == best_between) {
            // A longer sheet's first grid is taken to start at the top.
            best.is_spacing_ambiguous |= sample.is_whole && candidate.empty_rows.total > 0;
        }
    }
    // Only all of the input can show that a gap inside a grid is not where rows were lost.
    if sample.is_whole && best.score.faults > 0 {
        let extent = Extent::Row(Spacing { has_stray_gaps: true, ..best.layout.spacing() });
        let layout = Layout { extent, ..best.layout.clone() };
        let score = Score::of(reader, request, &layout, sample)?;
        if flaws(&score) == (0, 0) {
            best = Trial { layout, score, ..best };
        }
    }
    Ok(best)
}

/// With and without a header and a middle gap, and with empty rows as blanks or as spacers. `plainest`
/// comes first.
fn row_layouts(candidate: &LayoutCandidate, plainest: Layout) -> impl Iterator<Item = Layout> {
    let EmptyRows { above_first: above, total: empty } = candidate.empty_rows;
    let side = plainest.spelling.side;
    let has_spacers = plainest.has_border_like_blanks && candidate.has_content && empty > 0;
    let aboves = if has_spacers { 0..=above.min(2 * side) } else { 0..=0 };
    let betweens = if has_spacers { &[0, 1, 2, 3, usize::MAX][..] } else { &[0] };
    let spacings = aboves
        .flat_map(move |above_first| betweens.iter().map(move |&between| (above_first, between)));
    let choices = [
        candidate.layout.header.is_some(),
        side.is_multiple_of(2),
        plainest.has_border_like_blanks && candidate.has_content && candidate.has_border_like_item,
    ];
    let is_possible = move |chosen: &[bool; 3]| {
        chosen.iter().zip(choices).all(|(&is_chosen, is_choice)| is_choice || !is_chosen)
    };
    let choices = (0..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0)).filter(is_possible);
    let header = candidate.layout.header;
    choices.flat_map(move |[has_header, has_middle_gap, are_all_borders]| {
        let layout = Layout {
            header: header.filter(|_| has_header),
            has_border_like_blanks: plainest.has_border_like_blanks && !are_all_borders,
            ..plainest.clone()
        };
        let spacings = spacings.clone().take(if are_all_borders { 1 } else { usize::MAX });
        spacings.map(move |(above_first, between)| Layout {
            extent: Extent::Row(Spacing {
                above_first,
                between,
                has_middle_gap,
                has_stray_gaps: false,
            }),
            ..layout.clone()
        })
    })
}

/// First the form and the size, by the cells that they cover, and then the place. Fails for a tie.
pub(super) fn choose<'a>(trials: &'a [Trial], request: &Request) -> Result<Option<&'a Trial>> {
    // Where the caller reads the other fields, they may hold grids, in any layout and with blanks.
    let may_have_other_grids = request.reserved.is_some();
    let Some(leader) = choose_form(trials, may_have_other_grids)? else { return Ok(None) };
    let form = |layout: &Layout| {
        let delimiter =
            if let Container::Table { delimiter, .. } = layout.container { delimiter } else { 0 };
        (delimiter, layout.is_rows(), layout.spelling.side)
    };
    let chosen = choose_place(
        trials.iter().filter(|trial| form(&trial.layout) == form(&leader.layout)),
        may_have_other_grids,
    )?;
    match chosen {
        Some(trial) if trial.is_spacing_ambiguous => Err(Failure::text(
            trial.score.start,
            "cannot tell whether an empty row belongs to a grid; write 0 in its cells, or \
             delete the row",
        )),
        _ => Ok(chosen),
    }
}

fn choose_form(trials: &[Trial], may_quote_grids: bool) -> Result<Option<&Trial>> {
    let Some(leader) =
        best_by(trials.iter(), |trial| (trial.score.weight, trial.layout.is_table()))
    else {
        return Ok(None);
    };
    let side = leader.layout.spelling.side;
    let weight = leader.score.weight;
    let ties = |other: &&Trial| {
        other.layout.spelling.side != side
            && other.score.weight == weight
            && other.score.puzzles.min(leader.score.puzzles) > 0
    };
    if let Some(other) = trials.iter().find(ties).map(|other| other.layout.spelling.side) {
        return Err(Failure::text(
            leader.score.start,
            format_args!(
                "cannot tell whether these are puzzles of {side}×{side} or of {other}×{other}; \
                 give --box"
            ),
        ));
    }
    let is_surely_table = |trial: &&Trial| {
        let layout = &trial.layout;
        let score = &trial.score;
        // As lines, a table's rows may have any fields, so a spoilt row would tip it that way.
        let is_headed = layout.header.is_some()
            && (2 * score.weight >= weight || trial.name_hint == NameHint::Puzzles);
        // The grids on the lines of a quoted field would tip it that way too.
        let is_flawless = may_quote_grids && score.faults == 0 && score.puzzles > 0;
        layout.is_table()
            && !layout.is_rows()
            && layout.spelling.side == side
            && (is_headed || is_flawless)
    };
    Ok(best_by(trials.iter().filter(is_surely_table), |trial| trial.score.weight).or(Some(leader)))
}

/// The place with the most puzzles that have blanks. Any with half as many is a rival, so that spoilt
/// records cannot tip it, and between rivals only a name decides.
fn choose_place<'a>(
    trials: impl Iterator<Item = &'a Trial> + Clone,
    may_have_other_grids: bool,
) -> Result<Option<&'a Trial>> {
    let counts = |trial: &Trial| (trial.score.consistent_open, trial.score.open());
    let (consistent, open) = trials.clone().map(counts).max().unwrap_or_default();
    let rivals =
        trials.filter(|trial| 2 * counts(trial).0 >= consistent && 2 * counts(trial).1 >= open);
    let Some(best) = best_by(rivals.clone(), |trial| {
        // Full grids are the puzzles only where nothing else could be.
        let rest = if open > 0 { usize::MAX - trial.score.puzzles } else { trial.score.weight };
        (
            trial.name_hint,
            counts(trial),
            if may_have_other_grids { trial.score.blanks } else { 0 },
            trial.layout.header.is_some() && !trial.layout.is_rows(),
            Reverse(trial.score.faults.min(open)),
            rest,
        )
    }) else {
        return Ok(None);
    };
    let ties = |other: &Trial| match (best.layout.place, other.layout.place) {
        _ if open == 0
            || other.name_hint != best.name_hint
            || other.score.fingerprint == best.score.fingerprint =>
        {
            false
        }
        (one, other) if one == other => false,
        (PuzzlePlace::Whole, _) | (_, PuzzlePlace::Whole) => false,
        // Cells that are out by a column may fit by chance.
        (PuzzlePlace::Columns { .. }, _) => {
            counts(other) == counts(best) && other.score.faults == best.score.faults
        }
        _ => true,
    };
    match !may_have_other_grids && rivals.clone().any(ties) {
        true => Err(Failure::text(
            best.score.start,
            "cannot tell which of several columns or keys holds the puzzles; give --column",
        )),
        false => Ok(Some(best)),
    }
}
