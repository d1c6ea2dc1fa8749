//! Scores a puzzle and explains it with all the techniques.
//!
//! Both jobs repeatedly apply the easiest step, which `by_score.rs` finds, until the grid is full.
//! The puzzle's score is the score of its hardest step. A plain 9×9 puzzle is first put into a
//! standard arrangement by `rearranged.rs`, so that equivalent puzzles get the same score.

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
    /// The score of the hardest step so far. Only a plain 9×9 puzzle has a score.
    pub score: Option<Score>,
    /// The score and technique of the hardest step that needed more than the basic techniques
    /// (singles up to fish), if there was such a step.
    hardest: Option<(Score, Technique)>,
}

impl Assessment {
    /// Returns the assessment before any step has been taken.
    fn initial(rules: &Rules) -> Self {
        Self { score: rules.is_classic().then_some(Score::LOWEST), hardest: None }
    }

    /// Updates the assessment with one more step.
    fn note(&mut self, score: Score, technique: Technique) {
        self.score = self.score.map(|so_far| so_far.max(score));
        if technique.family().is_some() && self.hardest.is_none_or(|(hardest, _)| score > hardest) {
            self.hardest = Some((score, technique));
        }
    }

    /// Solves the rest of `sheet`, and adds its steps to the assessment. If no technique with a
    /// score up to `limit` applies, stops and records [`Score::HIGHEST`].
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

    /// Returns the name of the game's rating. If the basic techniques solve the game, this is their
    /// rating, such as `subsets`. Otherwise it is the family of the hardest step, such as `wings`.
    pub fn rating(&self, rules: &Rules, game: Game) -> Result<&'static str, Error> {
        let basic = Sheet::new(rules)?.load(game).difficulty_up_to(Difficulty::Fish)?;
        let family = self.hardest.and_then(|(_, technique)| technique.family());
        Ok(family.filter(|_| basic == Difficulty::Search).unwrap_or(basic.name()))
    }
}

/// Returns the score of a plain 9×9 `puzzle` whose only solution is `solution`. To save time, it
/// does not try techniques that score more than `limit`, and returns [`Score::HIGHEST`] if the
/// puzzle needs one of them.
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

/// Returns the score of the hardest step that a plain 9×9 puzzle needs. Equivalent puzzles, which
/// differ only by reordering, transposing or renaming the digits, get the same score.
///
/// # Errors
/// Returns the same errors as [`Rules::rate`] does for [`Rules::CLASSIC`].
pub fn score<'g>(puzzle: impl Into<Game<'g>>, options: &Options) -> Result<Score, Error> {
    Rules::CLASSIC.assess(puzzle.into(), options, None)?.score.ok_or(Error::BadArgument)
}

impl Rules<'_> {
    /// Solves `game` with all the techniques, and returns how hard it was. Calls `on_step` with
    /// each step, until `on_step` returns `Break`.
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

    /// Works like [`explain`](Self::explain), but uses all the techniques, and gives each step a
    /// score and a pattern. Returns the puzzle's [`score`] if the rules are [`Rules::CLASSIC`], and
    /// `None` for other rules.
    ///
    /// # Errors
    /// Returns the same errors as [`rate`](Self::rate).
    pub fn explain_fully<'g>(
        &self,
        puzzle: impl Into<Game<'g>>,
        options: &Options,
        mut on_step: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Option<Score>, Error> {
        self.assess(puzzle.into(), options, Some(&mut on_step)).map(|assessment| assessment.score)
    }
}
