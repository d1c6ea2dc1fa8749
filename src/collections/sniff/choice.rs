//! Tries each *candidate* (a possible layout) on the *sample* (the start of the input), and chooses
//! the best one. A *trial* is one such attempt with its score.
//!
//! The choice has two stages. The first picks the *form* (lines, grids, a table or JSON) and the
//! grid size. The second picks the *place*: the column or key that holds the puzzles. A *spacer* is
//! an empty spreadsheet row between two grids, and a *full* grid has no blanks.

use super::candidates::{Candidates, EmptyRows, LayoutCandidate};
use super::heading;
use super::request::{Request, SAMPLE_RECORDS};
use super::trial::{NameHint, Sample, Score, Sniffed, Trial};
use crate::collections::layout::{Container, Extent, Layout, PuzzlePlace, Spacing};
use crate::memory::TryGrow;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};
use std::cmp::Reverse;

/// Returns the trial with the largest `key`. If several are equal, returns the first.
fn best_by<'a, K: Ord>(
    trials: impl Iterator<Item = &'a Trial>,
    key: impl Fn(&Trial) -> K,
) -> Option<&'a Trial> {
    trials.min_by_key(|trial| Reverse(key(trial)))
}

/// Chooses a layout. `try_sample` must run the trials on a sample with the given number of records.
/// The sample is enlarged while it has so few puzzles that one damaged record could decide the
/// choice.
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

/// Runs a trial for each candidate that could be chosen. Weak candidates are tried only if the
/// others find no puzzle.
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
        // Skip a table layout with one grid row per line if it reads far fewer cells than the best
        // candidate. Many such layouts fit by chance, and each is slow to try because it has many
        // possible spacings.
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

/// Returns true if `layout` takes its puzzles from a table column that the caller reads for another
/// purpose. This can be checked only after the trial, which finds the column's name.
fn is_reserved(request: &Request, layout: &Layout) -> bool {
    let (PuzzlePlace::Field(index) | PuzzlePlace::Columns { first: index }) = layout.place else {
        return false;
    };
    layout.is_table()
        && request.reading.column.is_none()
        && !request.may_hold_puzzles(layout.name.as_bytes(), index + 1)
}

/// Runs the trial for one candidate. If the candidate reads grids row by row, tries several ways of
/// grouping the rows into grids, and returns the best.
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
        // With many grids, a tie goes to the layout with more spacers between them. The other
        // layout would need a row of blanks at the same place in every grid, which is unlikely.
        let has_many = score.puzzles.min(best.score.puzzles) > 3;
        let [between, best_between] =
            [&layout, &best.layout].map(|layout| layout.spacing().between);
        let is_wider = has_many && (best_between.saturating_add(1)..usize::MAX).contains(&between);
        if flaws(&score) < flaws(&best.score) || (is_tie && is_wider) {
            best = Trial { layout, score, is_spacing_ambiguous: false, ..best };
        } else if is_tie && (!has_many || between == best_between) {
            // The tie is an error only if the sample is the whole input. In a longer input, the
            // first grid is assumed to start at the top.
            best.is_spacing_ambiguous |= sample.is_whole && candidate.empty_rows.total > 0;
        }
    }
    // An empty line inside a grid may mean that rows were lost. Allow such lines only if the sample
    // is the whole input, and all of it then reads without any error.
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

/// Returns the variations of the layout `plainest` to try: with and without a header, with and
/// without an empty line in the middle of each grid, and with empty rows read as blanks or as
/// spacers. The first one returned is `plainest` itself.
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

/// Chooses the best trial: first the form and the grid size, by the number of cells that they read,
/// and then the place. Fails if there is a tie that the user must settle.
pub(super) fn choose<'a>(trials: &'a [Trial], request: &Request) -> Result<Option<&'a Trial>> {
    // If the caller reads the other fields itself, those fields may hold grids too. Such grids may
    // be written in any way and may have blanks.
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

/// Returns a trial that has the best form and grid size. Fails if two sizes fit equally well.
/// `may_quote_grids` is true if other fields may contain whole grids.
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
        // Prefer a table with a header even if plain lines score higher. Plain lines accept any
        // number of fields, so one damaged row would be enough to make them win.
        let is_headed = layout.header.is_some()
            && (2 * score.weight >= weight || trial.name_hint == NameHint::Puzzles);
        // Grids inside quoted fields also raise the score of plain lines. If such grids are
        // expected, prefer a table that reads without errors.
        let is_flawless = may_quote_grids && score.faults == 0 && score.puzzles > 0;
        layout.is_table()
            && !layout.is_rows()
            && layout.spelling.side == side
            && (is_headed || is_flawless)
    };
    Ok(best_by(trials.iter().filter(is_surely_table), |trial| trial.score.weight).or(Some(leader)))
}

/// Chooses the place that has the most puzzles with blanks. Any place with at least half as many is
/// a *rival*, so that a few damaged records cannot decide the choice. If rivals hold different
/// puzzles and their names do not decide, the result is an error, unless `may_have_other_grids` is
/// true.
fn choose_place<'a>(
    trials: impl Iterator<Item = &'a Trial> + Clone,
    may_have_other_grids: bool,
) -> Result<Option<&'a Trial>> {
    let counts = |trial: &Trial| (trial.score.consistent_open, trial.score.open());
    let (consistent, open) = trials.clone().map(counts).max().unwrap_or_default();
    let rivals =
        trials.filter(|trial| 2 * counts(trial).0 >= consistent && 2 * counts(trial).1 >= open);
    let Some(best) = best_by(rivals.clone(), |trial| {
        // Full grids count in a place's favour only if no place has puzzles with blanks.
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
        // With one column per cell, a range that is shifted by one column may fit by chance. It
        // counts as a tie only if it scores exactly as well.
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
