//! Lists all the techniques in the order of their scores, and finds the easiest step on a sheet (a
//! grid with pencil marks). `assess.rs` and `hint.rs` get their steps from here.

use super::chains::{Links, shortest};
use super::{Found, Score, Sheet, Step, Technique, direct, single_digit, uniqueness, wings};
use crate::Error;
use crate::sudoku::Grid;
use crate::sudoku::options::Meter;

type Finder = fn(&Sheet) -> Found;

/// Each technique, with the lowest score that its steps can have, in tenths. A step gets that score
/// unless the technique gives it a higher one.
const TECHNIQUES: [(u8, Finder); 29] = [
    (10, direct::full_house),
    (12, |sheet| sheet.hidden_single(sheet.units.regions())),
    (15, |sheet| sheet.hidden_single(sheet.units.lines().chain(sheet.units.further()))),
    (17, direct::pointing),
    (20, |sheet| direct::hidden_subset(sheet, 2)),
    (23, Sheet::naked_single),
    (25, |sheet| direct::hidden_subset(sheet, 3)),
    (26, locked_candidates),
    (29, single_digit::crossover),
    (30, |sheet| sheet.naked_subset(2)),
    (32, |sheet| sheet.fish_of_size(2)),
    (34, |sheet| sheet.hidden_subset(2)),
    (36, |sheet| sheet.naked_subset(3)),
    (38, |sheet| sheet.fish_of_size(3)),
    (40, |sheet| sheet.hidden_subset(3)),
    (40, |sheet| shortest(sheet, Links::SINGLE_DIGIT)),
    (42, |sheet| wings::of_size(sheet, 3)),
    (43, single_digit::grouped_turbot_fish),
    (45, uniqueness::rectangle),
    (50, |sheet| sheet.naked_subset(4)),
    (52, |sheet| sheet.fish_of_size(4)),
    (54, |sheet| sheet.hidden_subset(4)),
    (55, |sheet| wings::of_size(sheet, 4)),
    (56, uniqueness::bivalue_universal_grave),
    (63, |sheet| wings::of_size(sheet, 5)),
    (70, |sheet| shortest(sheet, Links::ALTERNATING)),
    (75, |sheet| shortest(sheet, Links::NISHIO)),
    (80, |sheet| shortest(sheet, Links::FORCING)),
    (85, |sheet| shortest(sheet, Links::NET)),
];

/// Finds pointing or claiming. Claiming scores 2.8, and pointing gets its score from the table.
fn locked_candidates(sheet: &Sheet) -> Found {
    let is_claiming = |step: &Step| step.technique() == Technique::Claiming;
    let found = sheet.locked_candidates()?;
    Some(found.map(|step| if is_claiming(&step) { step.scored(28) } else { step }))
}

/// Returns the step with the lowest score, or `None` if no technique applies. Tries only the
/// techniques whose lowest score is at most `limit`, but the step found may score more than that.
pub(super) fn easiest(sheet: &Sheet, limit: Score, meter: &Meter) -> Result<Option<Step>, Error> {
    let mut best = None::<Step>;
    for &(least, find) in TECHNIQUES.iter().take_while(|(least, _)| Score(*least) <= limit) {
        if best.as_ref().is_some_and(|best| best.score <= Some(Score(least))) {
            break;
        }
        meter.check_cancel()?;
        let Some(step) = find(sheet) else { continue };
        let mut step = step?;
        let score = *step.score.get_or_insert(Score(least));
        if score == Score(least) {
            return Ok(Some(step));
        }
        if best.as_ref().is_none_or(|best| step.score < best.score) {
            best = Some(step);
        }
    }
    Ok(best)
}

/// Returns the easiest step, with its score and its pattern filled in. If no technique applies, the
/// step places a digit from `solution`. Returns `None` if the grid is full.
pub(super) fn next_step(
    sheet: &Sheet,
    solution: &Grid,
    meter: &Meter,
) -> Result<Option<Step>, Error> {
    if sheet.is_full() {
        return Ok(None);
    }
    let mut step = match easiest(sheet, Score::HIGHEST, meter)? {
        None => sheet.guess(solution).transpose()?.map(|guess| guess.scored(Score::HIGHEST.0)),
        found => found,
    };
    if let Some(step) = &mut step {
        sheet.draw_pattern(step)?;
    }
    Ok(step)
}
