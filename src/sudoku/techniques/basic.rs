//! Rating and explaining with the techniques up to fish.

use super::{Difficulty, Sheet, Step, Technique};
use crate::Error;
use crate::sudoku::nine::NineBoard;
use crate::sudoku::options::{Meter, Options};
use crate::sudoku::{Grid, Rules};
use std::ops::ControlFlow;

/// The rating of a puzzle that has a solution, or `Search` if `ceiling` does not suffice.
pub(in crate::sudoku) fn difficulty_up_to(
    rules: &Rules,
    puzzle: &Grid,
    ceiling: Difficulty,
) -> Difficulty {
    let mut sheet = Sheet::new(rules, puzzle);
    let mut hardest = Difficulty::Singles;
    while let Some(step) = sheet.easiest_step(ceiling) {
        hardest = hardest.max(step.technique().difficulty());
        sheet.apply(&step);
    }
    if sheet.narrowest_blank().is_some() { Difficulty::Search } else { hardest }
}

/// Whether techniques up to fish solve a 9×9 puzzle, and the hardest that they use past locked
/// candidates. The engine applies exactly those before, and far sooner.
pub(in crate::sudoku) fn try_patterns(puzzle: &Grid) -> (bool, Option<Difficulty>) {
    let (mut board, mut hardest) = (NineBoard::from_sets(puzzle.to_marks()), None);
    while board.settle() && !board.sets().all(u16::is_power_of_two) {
        let sheet = Sheet::with_marks(&board.to_sets());
        let Some(step) = sheet.subset().or_else(|| sheet.fish()) else { return (false, hardest) };
        hardest = hardest.max(Some(step.technique().difficulty()));
        board =
            NineBoard::from_sets(board.sets().zip(step.removed()).map(|(set, gone)| set & !gone));
    }
    (true, hardest)
}

/// Whether a puzzle with one solution has this rating.
pub(in crate::sudoku) fn has_difficulty(rules: &Rules, puzzle: &Grid, wanted: Difficulty) -> bool {
    if !rules.is_classic() || wanted < Difficulty::Subsets {
        return difficulty_up_to(rules, puzzle, wanted) == wanted;
    }
    match try_patterns(puzzle) {
        (true, hardest) => hardest == Some(wanted),
        (false, _) => wanted == Difficulty::Search,
    }
}

impl Rules<'_> {
    /// The hardest technique that a person needs for this puzzle.
    ///
    /// # Errors
    /// [`Error::BadArgument`] unless the rules are plain, with square boxes of up to 4×4. Those of
    /// [`solve`](Self::solve), and [`Error::SeveralSolutions`].
    pub fn rate(&self, puzzle: &Grid, options: &Options) -> Result<Difficulty, Error> {
        self.solution_to_rate(puzzle, &mut Meter::new(options))?;
        Ok(difficulty_up_to(self, puzzle, Difficulty::Fish))
    }

    /// Solves step by step, always with the easiest technique that applies, and returns the hardest
    /// that was needed. If `on_step` breaks it is not called again, and the rating is still complete.
    ///
    /// # Errors
    /// Those of [`rate`](Self::rate).
    pub fn explain(
        &self,
        puzzle: &Grid,
        options: &Options,
        mut on_step: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Difficulty, Error> {
        let meter = &mut Meter::new(options);
        let solution = self.solution_to_rate(puzzle, meter)?;
        let mut sheet = Sheet::new(self, puzzle);
        let (mut hardest, mut listening) = (Difficulty::Singles, true);
        while let Some(step) = sheet.easiest_step(Difficulty::Fish).or_else(|| {
            let cell = sheet.narrowest_blank()?;
            Some(Step::place(puzzle, Technique::Search, cell, solution.cells()[cell], None))
        }) {
            hardest = hardest.max(step.technique().difficulty());
            meter.check_cancel()?;
            listening = listening && on_step(&step).is_continue();
            sheet.apply(&step);
        }
        Ok(hardest)
    }

    fn solution_to_rate(&self, puzzle: &Grid, meter: &mut Meter) -> Result<Grid, Error> {
        if self.can_be_rated() {
            self.only_solution(puzzle, meter)
        } else {
            Err(Error::BadArgument)
        }
    }
}
