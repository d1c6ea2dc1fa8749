//! Hints: what a player should do next.

use super::by_score::next_step;
use super::{Game, Sheet, Step, mistakes};
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::options::{Meter, Options};
use crate::sudoku::{Grid, Rules};

impl Rules<'_> {
    /// What to do next in a game, with every technique. A solved game gets no step.
    ///
    /// With pencil marks that is the easiest step. Without them a removal could not be written down,
    /// so the last step is a placement, and those before it are the removals that it needs.
    ///
    /// A game that has gone wrong gets a [`Technique::Mistake`](super::Technique::Mistake). With the
    /// `givens` of the puzzle, its cell is always certain.
    ///
    /// # Errors
    /// [`Error::SeveralSolutions`]. [`Error::NoSolution`] if no one cell is to blame. Otherwise, and
    /// for the `givens`, those of [`rate`](Self::rate).
    pub fn hint<'g>(
        &self,
        game: impl Into<Game<'g>>,
        givens: Option<&Grid>,
        options: &Options,
    ) -> Result<Vec<Step>, Error> {
        let mut steps = Vec::new();
        self.add_hint(game.into(), givens, options, &mut steps)?;
        Ok(steps)
    }

    fn add_hint(
        &self,
        game: Game,
        givens: Option<&Grid>,
        options: &Options,
        steps: &mut Vec<Step>,
    ) -> Result<(), Error> {
        game.check(self)?;
        let sheet = &mut Sheet::new(self)?;
        let meter = &mut Meter::new(options);
        let mut entries = game.entries();
        let solution = match givens {
            Some(givens) => self.only_solution(givens, meter)?,
            None => match game.only_solution(self, meter) {
                Err(Error::NoSolution | Error::Conflict(..)) => {
                    return steps.try_push(mistakes::find_suspects(
                        self,
                        &sheet.units,
                        game,
                        options,
                    )?);
                }
                found => found?,
            },
        };
        if let Some(mistake) = mistakes::compare_with_solution(&sheet.units, game, &solution) {
            return steps.try_push(mistake?);
        }
        let given_cells = givens.into_iter().flat_map(|givens| givens.cells());
        entries.cells_mut().iter_mut().zip(given_cells).for_each(|(entry, given)| *entry |= given);
        sheet.load(match game.marks() {
            Some(marks) => Game::GridAndMarks(&entries, marks),
            None => Game::Grid(&entries),
        });
        while let Some(step) = next_step(sheet, &solution, meter)? {
            let is_last = game.marks().is_some() || step.placement().is_some();
            sheet.apply(&step);
            steps.try_push(step)?;
            if is_last {
                break;
            }
        }
        keep_needed(sheet, steps)
    }
}

/// Keeps the last step, and each earlier one that removes a candidate which a kept step needs gone.
fn keep_needed(sheet: &Sheet, steps: &mut Vec<Step>) -> Result<(), Error> {
    let mut must_be_gone = Vec::new();
    must_be_gone.refill(sheet.marks.len(), 0)?;
    let mut is_last = true;
    steps.reverse();
    steps.retain(|step| {
        let is_needed = std::mem::take(&mut is_last)
            || step.removed().iter().zip(&must_be_gone).any(|(gone, wanted)| gone & wanted != 0);
        for premise in step.premises.iter().filter(|_| is_needed) {
            let (positions, digits) = premise.absent();
            sheet
                .units
                .cells_at(premise.unit, positions)
                .for_each(|cell| must_be_gone[cell] |= digits);
        }
        is_needed
    });
    steps.reverse();
    Ok(())
}
