//! Scores and full explanations: the easiest step, again and again until the grid is full.

use super::by_score::{easiest, next_step};
use super::rearranged::Rearranged;
use super::{Game, Score, Sheet, Step, Technique};
use crate::Error;
use crate::sudoku::options::{Meter, Options};
use crate::sudoku::{Difficulty, Grid, Rules};
use std::ops::ControlFlow;

type Listener<'a> = dyn FnMut(&Step) -> ControlFlow<()> + 'a;

/// How hard a puzzle is.
#[derive(Clone, Copy)]
pub(crate) struct Assessment {
    /// Only a plain 9×9 puzzle has one.
    pub score: Option<Score>,
    /// Of the hardest step beyond fish, if there was one.
    hardest: Option<(Score, Technique)>,
}

impl Assessment {
    fn initial(rules: &Rules) -> Self {
        Self { score: rules.is_classic().then_some(Score::LOWEST), hardest: None }
    }

    fn note(&mut self, score: Score, technique: Technique) {
        self.score = self.score.map(|so_far| so_far.max(score));
        if technique.family().is_some() && self.hardest.is_none_or(|(hardest, _)| score > hardest) {
            self.hardest = Some((score, technique));
        }
    }

    /// Takes the steps that are left on a `sheet`. Past the `ceiling`, the score is the highest.
    fn finish(mut self, sheet: &mut Sheet, limit: Score, meter: &Meter) -> Result<Self, Error> {
        while !sheet.is_full() {
            let Some(step) = &easiest(sheet, limit, meter)? else {
                self.note(Score::HIGHEST, Technique::Search);
                break;
            };
            self.note(step.score.unwrap_or(Score::LOWEST), step.technique());
            sheet.apply(step);
        }
        Ok(self)
    }

    /// The rating by basic techniques if they suffice, and otherwise the family of the hardest step.
    pub fn rating(&self, rules: &Rules, game: Game) -> Result<&'static str, Error> {
        let basic = Sheet::new(rules)?.load(game).difficulty_up_to(Difficulty::Fish)?;
        let family = self.hardest.and_then(|(_, technique)| technique.family());
        Ok(family.filter(|_| basic == Difficulty::Search).unwrap_or(basic.name()))
    }
}

/// For a plain 9×9 `puzzle` with just this `solution`. Past the `ceiling`, it gives the highest score.
pub(in crate::sudoku) fn score_up_to(
    sheet: &mut Sheet,
    [puzzle, solution]: [&Grid; 2],
    limit: Score,
    meter: &Meter,
) -> Result<Score, Error> {
    sheet.load(Rearranged::new(puzzle.into(), solution)?.game());
    let assessment = Assessment::initial(&Rules::CLASSIC).finish(sheet, limit, meter)?;
    assessment.score.ok_or(Error::BadArgument)
}

/// The score of the hardest step that a plain 9×9 puzzle needs. Equivalent puzzles get the same.
///
/// # Errors
/// Those of [`Rules::rate`] under [`Rules::CLASSIC`].
pub fn score<'g>(puzzle: impl Into<Game<'g>>, options: &Options) -> Result<Score, Error> {
    Rules::CLASSIC.assess(puzzle.into(), options, None)?.score.ok_or(Error::BadArgument)
}

impl Rules<'_> {
    /// Gives `on_step` every step until it breaks.
    pub(crate) fn assess(
        &self,
        game: Game,
        options: &Options,
        mut on_step: Option<&mut Listener>,
    ) -> Result<Assessment, Error> {
        let meter = &mut Meter::new(options);
        let mut solution = game.only_solution(self, meter)?;
        let sheet = &mut Sheet::new(self)?;
        let rearranged = self.is_classic().then(|| Rearranged::new(game, &solution)).transpose()?;
        sheet.load(rearranged.as_ref().map_or(game, Rearranged::game));
        if let Some(rearranged) = &rearranged {
            solution = rearranged.arrangement.of(&solution);
        }
        let mut assessment = Assessment::initial(self);
        while let Some(listener) = &mut on_step
            && let Some(step) = &mut next_step(sheet, &solution, meter)?
        {
            assessment.note(step.score.unwrap_or(Score::LOWEST), step.technique());
            sheet.apply(step);
            if let Some(rearranged) = &rearranged {
                rearranged.map_back(step);
            }
            if listener(step).is_break() {
                on_step = None;
            }
        }
        assessment.finish(sheet, Score::HIGHEST, meter)
    }

    /// Like [`explain`](Self::explain) with every technique. Each step has its score and its pattern.
    /// Under [`Rules::CLASSIC`] it returns the puzzle's [`score`].
    ///
    /// # Errors
    /// Those of [`rate`](Self::rate).
    pub fn explain_fully<'g>(
        &self,
        puzzle: impl Into<Game<'g>>,
        options: &Options,
        mut on_step: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Option<Score>, Error> {
        self.assess(puzzle.into(), options, Some(&mut on_step)).map(|assessment| assessment.score)
    }
}
