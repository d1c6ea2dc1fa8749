//! Scores, explanations and hints: the easiest step, taken once or until the grid is full.

use super::ladder::easiest;
use super::places::{Places, UNITS, each};
use super::{Basis, Found, Mark, Role, Score, Sheet, Step, Technique, mistakes, proof};
use crate::Error;
use crate::memory::TryGrow;
use crate::simd::bits;
use crate::sudoku::options::{Meter, Options};
use crate::sudoku::techniques::{Difficulty, difficulty_up_to};
use crate::sudoku::{Grid, Rules};
use std::ops::ControlFlow;

/// The next step with its pattern, or `None` for a full grid.
pub(super) fn next_step(sheet: &Sheet, solution: &Grid) -> Result<Option<Step>, Error> {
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

    /// The rating by basic techniques if they suffice, and otherwise the family of the hardest step.
    pub fn rating(&self, puzzle: &Grid) -> &'static str {
        let basic = difficulty_up_to(&Rules::CLASSIC, puzzle, Difficulty::Fish);
        let family = self.hardest.and_then(|(_, technique)| technique.family());
        family.filter(|_| basic == Difficulty::Search).unwrap_or(basic.name())
    }
}

/// For a puzzle with one solution. Past the `ceiling`, it gives the highest score.
pub(in crate::sudoku) fn assess_up_to(
    puzzle: &Grid,
    ceiling: Score,
    meter: &Meter,
) -> Result<Assessment, Error> {
    let (mut sheet, mut assessment) =
        (Sheet::new(&Rules::CLASSIC, puzzle), Assessment::OF_A_FULL_GRID);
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

type Listener<'a> = dyn FnMut(&Step) -> ControlFlow<()> + 'a;

/// Gives `on_step` every step until it breaks.
pub(crate) fn assess(
    puzzle: &Grid,
    options: &Options,
    on_step: Option<&mut Listener>,
) -> Result<Assessment, Error> {
    let meter = &mut Meter::new(options);
    let solution = Rules::CLASSIC.only_solution(puzzle, meter)?;
    let Some(on_step) = on_step else { return assess_up_to(puzzle, Score::HIGHEST, meter) };
    let (mut sheet, mut assessment) =
        (Sheet::new(&Rules::CLASSIC, puzzle), Assessment::OF_A_FULL_GRID);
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
/// Those of [`Rules::rate`] under [`Rules::CLASSIC`].
pub fn score(puzzle: &Grid, options: &Options) -> Result<Score, Error> {
    assess(puzzle, options, None).map(|assessment| assessment.score)
}

/// Like [`Rules::explain`] with every technique, and so only for 9×9. Each step has its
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
        let solution = Rules::CLASSIC.only_solution(givens, &mut Meter::new(options))?;
        if let Some(mistake) = mistakes::against(&marks, &solution)? {
            return Ok(Some(mistake));
        }
        marks.iter_mut().zip(givens.to_marks()).for_each(|(marks, given)| *marks &= given);
    }
    match Rules::CLASSIC.solve_candidates(&marks, 2, options).unique() {
        Ok(solution) => next_step(&Sheet::with_marks(&marks), &solution),
        Err(Error::NoSolution) => mistakes::blame(&marks, options).map(Some),
        Err(error) => Err(error),
    }
}
