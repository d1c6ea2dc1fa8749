//! Every technique, for plain 9×9 puzzles, in the order of the scale that players use.
//!
//! Suite 2 generates by these scores, so a change to one is a change to a seed's bytes.

mod chains;
mod direct;
mod mistakes;
mod places;
mod proof;
#[cfg(test)]
mod tests;
mod uniqueness;
mod wings;

use super::{Mark, Role, Score, Sheet, Step, Technique};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::options::{Meter, Options};
use crate::sudoku::{Grid, solve_candidates, unique_solution};
use chains::{Links, Refutation};
use places::{Cells, Places, UNITS, each};
use std::ops::ControlFlow;

/// A step, and what its pattern is drawn from if someone asks.
struct Found {
    step: Step,
    basis: Basis,
}

enum Basis {
    /// The step's digits in its units, or else the cell that it fills.
    Units,
    /// These digits in these cells.
    Cells(Cells, u16),
    Chain(Refutation),
}

impl Found {
    fn in_units(step: Step) -> Self {
        Self { step, basis: Basis::Units }
    }

    fn scored(mut self, tenths: u8) -> Self {
        self.step.score = Some(Score(tenths));
        self
    }

    fn score(&self) -> Score {
        self.step.score.unwrap_or(Score::LOWEST)
    }
}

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
    (40, |at| chains::shortest(at, Links::SINGLE_DIGIT)),
    (42, |at| wings::of_size(at, 3)),
    (43, wings::grouped_turbot_fish),
    (45, uniqueness::rectangle),
    (50, |at| naked_subset(at, 4)),
    (52, |at| fish(at, 4)),
    (54, |at| hidden_subset(at, 4)),
    (55, |at| wings::of_size(at, 4)),
    (56, uniqueness::grave),
    (63, |at| wings::of_size(at, 5)),
    (70, |at| chains::shortest(at, Links::ALTERNATING)),
    (75, |at| chains::shortest(at, Links::NISHIO)),
    (80, |at| chains::shortest(at, Links::FORCING)),
    (85, |at| chains::shortest(at, Links::NET)),
];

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
fn easiest(sheet: &Sheet, ceiling: Score) -> Option<Found> {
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

/// The next step with its pattern, or `None` for a full grid.
fn next_step(sheet: &Sheet, solution: &Grid) -> Result<Option<Step>, Error> {
    let Some(cell) = sheet.narrowest_blank() else { return Ok(None) };
    let Found { mut step, basis } = easiest(sheet, Score::HIGHEST).unwrap_or_else(|| {
        let guess = Step::place(&sheet.grid, Technique::Search, cell, solution.cells()[cell], None);
        Found::in_units(guess).scored(Score::HIGHEST.0)
    });
    let (cells, digits) = match basis {
        Basis::Chain(refutation) => {
            return proof::add_to(&mut step, &Places::of(sheet), refutation).map(|()| Some(step));
        }
        Basis::Cells(cells, digits) => (cells, digits),
        Basis::Units => match step.placement() {
            Some((cell, _)) => (1 << cell, step.digits),
            None => {
                (bits(step.units as u32).fold(0, |cells, unit| cells | UNITS[unit]), step.digits)
            }
        },
    };
    let is_naked = step.technique() == Technique::NakedSubset;
    for cell in each(cells).filter(|&cell| !is_naked || sheet.marks[cell] & !digits == 0) {
        for digit in bits(sheet.marks[cell] & digits) {
            step.pattern.try_push(Mark::new(cell, digit, Role::Part, None))?;
        }
    }
    Ok(Some(step))
}

/// How hard a puzzle is.
#[derive(Clone, Copy)]
pub(crate) struct Assessment {
    pub score: Score,
    /// Of the hardest step beyond fish, if there was one.
    hardest: Option<(Score, Technique)>,
}

impl Assessment {
    const OF_A_FULL_GRID: Self = Self { score: Score::LOWEST, hardest: None };

    fn note(&mut self, score: Score, technique: Technique) {
        self.score = self.score.max(score);
        if technique.family().is_some() && self.hardest.is_none_or(|(hardest, _)| score > hardest) {
            self.hardest = Some((score, technique));
        }
    }

    /// One of the first four ratings if it applies, and otherwise the family of the hardest step.
    pub fn rating(&self, puzzle: &Grid) -> &'static str {
        let basic = super::difficulty_up_to(puzzle, super::Difficulty::Fish);
        let family = self.hardest.and_then(|(_, technique)| technique.family());
        family.filter(|_| basic == super::Difficulty::Search).unwrap_or(basic.name())
    }
}

/// For a puzzle with one solution. Past the `ceiling`, it gives the highest score.
pub(in crate::sudoku) fn assess_up_to(
    puzzle: &Grid,
    ceiling: Score,
    meter: &Meter,
) -> Result<Assessment, Error> {
    let (mut sheet, mut assessment) = (Sheet::new(puzzle), Assessment::OF_A_FULL_GRID);
    while sheet.grid.cells().contains(&0) {
        meter.check_cancel()?;
        let Some(found) = easiest(&sheet, ceiling) else {
            assessment.note(Score::HIGHEST, Technique::Search);
            break;
        };
        assessment.note(found.score(), found.step.technique());
        sheet.apply(&found.step);
    }
    Ok(assessment)
}

fn solution_of(puzzle: &Grid, meter: &mut Meter) -> Result<Grid, Error> {
    if puzzle.box_size() == 3 { unique_solution(puzzle, meter) } else { Err(Error::BadArgument) }
}

type Listener<'a> = dyn FnMut(&Step) -> ControlFlow<()> + 'a;

/// Gives `on_step` every step until it breaks.
pub(crate) fn assess(
    puzzle: &Grid,
    options: &Options,
    on_step: Option<&mut Listener>,
) -> Result<Assessment, Error> {
    let meter = &mut Meter::new(options);
    let solution = solution_of(puzzle, meter)?;
    let Some(on_step) = on_step else { return assess_up_to(puzzle, Score::HIGHEST, meter) };
    let (mut sheet, mut assessment) = (Sheet::new(puzzle), Assessment::OF_A_FULL_GRID);
    while let Some(step) = next_step(&sheet, &solution)? {
        meter.check_cancel()?;
        if on_step(&step).is_break() {
            return assess_up_to(puzzle, Score::HIGHEST, meter);
        }
        assessment.note(step.score.unwrap_or(Score::LOWEST), step.technique());
        sheet.apply(&step);
    }
    Ok(assessment)
}

/// The score of the hardest step that a 9×9 puzzle needs.
///
/// # Errors
/// Those of [`explain`](super::explain), and [`Error::BadArgument`] for another size.
pub fn score(puzzle: &Grid, options: &Options) -> Result<Score, Error> {
    assess(puzzle, options, None).map(|assessment| assessment.score)
}

/// Like [`explain`](super::explain) with every technique, and so only for 9×9. Each step has its
/// score and its pattern.
///
/// # Errors
/// Those of [`score`].
pub fn explain_fully(
    puzzle: &Grid,
    options: &Options,
    mut on_step: impl FnMut(&Step) -> ControlFlow<()>,
) -> Result<Score, Error> {
    assess(puzzle, options, Some(&mut on_step)).map(|assessment| assessment.score)
}

/// The easiest next step in a 9×9 position, or `None` if it is solved.
///
/// `marks` has the digits that each cell may take, bit `d - 1` for digit `d`: one for a filled
/// cell, and all nine for a blank without pencil marks. A position that has gone wrong gets a
/// [`Technique::Mistake`]. With the `givens` of the puzzle, its cell is always certain.
///
/// # Errors
/// [`Error::SeveralSolutions`]. [`Error::NoSolution`] if no one cell is to blame.
/// [`Error::BadCell`] for a mask above nine bits. For `givens`, those of [`score`].
pub fn hint(
    marks: &[u16; 81],
    givens: Option<&Grid>,
    options: &Options,
) -> Result<Option<Step>, Error> {
    if marks.iter().any(|&digits| digits >> 9 != 0) {
        return Err(Error::BadCell);
    }
    let mut marks = *marks;
    if let Some(givens) = givens {
        let solution = solution_of(givens, &mut Meter::new(options))?;
        if let Some(mistake) = mistakes::against(&marks, &solution)? {
            return Ok(Some(mistake));
        }
        marks.iter_mut().zip(givens.sets()).for_each(|(marks, given)| *marks &= given);
    }
    match solve_candidates(3, &marks, 2, options).unique() {
        Ok(solution) => next_step(&Sheet::with_marks(&marks), &solution),
        Err(Error::NoSolution) => mistakes::blame(&marks, options).map(Some),
        Err(error) => Err(error),
    }
}
