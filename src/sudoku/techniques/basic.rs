//! Rating and explaining with the techniques up to fish.

use super::{Difficulty, Game, Sheet, Step};
use crate::Error;
use crate::sudoku::board::Board;
use crate::sudoku::classic::Puzzle;
use crate::sudoku::nine::NineBoard;
use crate::sudoku::options::{Meter, Options};
use crate::sudoku::{Grid, Rules};
use std::ops::ControlFlow;

impl Sheet {
    /// Solves as far as the `ceiling` allows. Returns the rating, or `Search` if that does not suffice.
    pub fn difficulty_up_to(&mut self, limit: Difficulty) -> Result<Difficulty, Error> {
        let mut hardest = Difficulty::Singles;
        while let Some(step) = self.easiest_step(limit) {
            let step = step.as_ref().map_err(|&error| error)?;
            hardest = hardest.max(step.technique().difficulty());
            self.apply(step);
        }
        Ok(if self.is_full() { hardest } else { Difficulty::Search })
    }
}

/// Whether techniques up to fish solve a plain 9×9 puzzle, and the hardest that they use past locked
/// candidates. The engine applies exactly those before, and far sooner.
pub(in crate::sudoku) fn try_patterns(
    sheet: &mut Sheet,
    puzzle: &Grid,
) -> Result<(bool, Option<Difficulty>), Error> {
    try_patterns_on(sheet, Puzzle::of_grid(puzzle).0)
}

fn try_patterns_on(
    sheet: &mut Sheet,
    mut board: NineBoard,
) -> Result<(bool, Option<Difficulty>), Error> {
    let mut hardest = None;
    while board.settle() && !board.sets().all(u16::is_power_of_two) {
        sheet.load(Game::Marks(&board.to_sets().map(u32::from)));
        let Some(step) = sheet.subset().or_else(|| sheet.fish()).transpose()? else {
            return Ok((false, hardest));
        };
        hardest = hardest.max(Some(step.technique().difficulty()));
        let left = board.sets().zip(step.removed()).map(|(set, &gone)| set & !gone as u16);
        board = NineBoard::from_sets(left);
    }
    Ok((true, hardest))
}

/// Whether a puzzle with one solution has this rating. The `sheet` is one of the `rules`.
pub(in crate::sudoku) fn has_difficulty(
    rules: &Rules,
    sheet: &mut Sheet,
    puzzle: &Grid,
    wanted: Difficulty,
) -> Result<bool, Error> {
    if !rules.is_classic() || wanted < Difficulty::Subsets {
        return Ok(sheet.load(puzzle.into()).difficulty_up_to(wanted)? == wanted);
    }
    Ok(match try_patterns(sheet, puzzle)? {
        (true, hardest) => hardest == Some(wanted),
        (false, _) => wanted == Difficulty::Search,
    })
}

/// Rates a game under the classic rules. Only subsets and fish need a [`Sheet`] here.
fn rate_classic(game: Game, meter: &mut Meter) -> Result<Difficulty, Error> {
    let mut board = match game {
        Game::Grid(puzzle) => Puzzle::of_grid(puzzle).0,
        _ => NineBoard::from_sets((0..81).map(|cell| game.set_at(cell) as u16)),
    };
    if board.is_solved_by_singles() {
        return Ok(Difficulty::Singles);
    }
    if board.settle() && board.sets().all(u16::is_power_of_two) {
        return Ok(Difficulty::LockedCandidates);
    }
    game.only_solution(&Rules::CLASSIC, meter)?;
    Ok(match try_patterns_on(&mut Sheet::new(&Rules::CLASSIC)?, board)? {
        (true, Some(hardest)) => hardest,
        _ => Difficulty::Search,
    })
}

impl Rules<'_> {
    /// The hardest technique that a person needs for this puzzle.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve) or, with marks, of [`solve_candidates`](Self::solve_candidates).
    /// [`Error::SeveralSolutions`].
    pub fn rate<'g>(
        &self,
        puzzle: impl Into<Game<'g>>,
        options: &Options,
    ) -> Result<Difficulty, Error> {
        self.rate_game(puzzle.into(), &mut Meter::new(options))
    }

    /// A game that is solved without guessing has just one solution, so it needs no search.
    fn rate_game(&self, game: Game, meter: &mut Meter) -> Result<Difficulty, Error> {
        game.check(self)?;
        meter.check_cancel()?;
        if self.is_classic() {
            return rate_classic(game, meter);
        }
        let board = &mut Board::new(self)?;
        if board.load(game.sets(self)).is_solved_by_singles() {
            return Ok(Difficulty::Singles);
        }
        board.solve_metered(2, false, meter).unique().map_err(|error| match game {
            Game::Grid(puzzle) => self.explain_failure(puzzle, error),
            _ => error,
        })?;
        Sheet::new(self)?.load(game).difficulty_up_to(Difficulty::Fish)
    }

    /// Solves step by step, always with the easiest technique that applies, and returns the hardest
    /// that was needed. If `on_step` breaks it is not called again, and the rating is still complete.
    ///
    /// # Errors
    /// Those of [`rate`](Self::rate).
    pub fn explain<'g>(
        &self,
        puzzle: impl Into<Game<'g>>,
        options: &Options,
        mut on_step: impl FnMut(&Step) -> ControlFlow<()>,
    ) -> Result<Difficulty, Error> {
        let game = puzzle.into();
        let meter = &mut Meter::new(options);
        let solution = game.only_solution(self, meter)?;
        let mut sheet = Sheet::new(self)?;
        sheet.load(game);
        let mut hardest = Difficulty::Singles;
        let mut is_listening = true;
        while let Some(step) =
            sheet.easiest_step(Difficulty::Fish).or_else(|| sheet.guess(&solution))
        {
            let step = &step?;
            hardest = hardest.max(step.technique().difficulty());
            meter.check_cancel()?;
            is_listening = is_listening && on_step(step).is_continue();
            sheet.apply(step);
        }
        Ok(hardest)
    }
}
