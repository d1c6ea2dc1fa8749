//! Hints, which say what a player should do next.
//!
//! `mistakes.rs` first checks whether the player has gone wrong. If not, the steps of the hint come
//! from `by_score.rs`.

use super::by_score::next_step;
use super::{Game, Sheet, Step, mistakes};
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::options::{Meter, Options};
use crate::sudoku::{Grid, Rules};

impl Rules<'_> {
    /// Returns the steps that a player should take next, using all the techniques. Returns no steps
    /// if the game is solved.
    ///
    /// If the game has pencil marks, the hint is the single easiest step. Without pencil marks, the
    /// player has nowhere to note a removed candidate. The last step then places a digit, and the
    /// steps before it are the removals that this placement needs.
    ///
    /// If the player has gone wrong, the hint is one step with
    /// [`Technique::Mistake`](super::Technique::Mistake). Pass the original puzzle as `givens` to
    /// make sure that this step names exactly one cell.
    ///
    /// # Errors
    /// Returns [`Error::SeveralSolutions`] if the solution is not unique. Returns
    /// [`Error::NoSolution`] if the game has no solution and changing one cell cannot give it one.
    /// The other errors, and the errors for `givens`, are the same as those of
    /// [`rate`](Self::rate).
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

/// Removes the steps that the last step does not depend on. An earlier step is kept if it removes a
/// candidate that must be gone for a later kept step to be valid.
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
