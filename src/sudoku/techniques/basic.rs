//! Rates and explains puzzles with the basic techniques: singles, locked candidates, subsets and
//! fish.
//!
//! The techniques themselves are in `patterns.rs`, and work on a [`Sheet`], which is a grid with
//! pencil marks. `all/` rates and explains with the harder techniques too.

use super::{Difficulty, Game, Sheet, Step};
use crate::Error;
use crate::sudoku::board::Board;
use crate::sudoku::classic::Puzzle;
use crate::sudoku::nine::NineBoard;
use crate::sudoku::options::{Meter, Options};
use crate::sudoku::{Grid, Rules};
use std::ops::ControlFlow;

impl Sheet {
    /// Solves the sheet with techniques that are no harder than `limit`. Returns the difficulty of
    /// the hardest technique used, or [`Difficulty::Search`] if these techniques cannot finish the
    /// grid.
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

/// Tries to solve a plain 9×9 puzzle with the basic techniques. Returns whether they solve it, and
/// the harder of `Subsets` and `Fish` that was used, or `None` if neither was used.
///
/// Singles and locked candidates are left to the 9×9 solver (`NineBoard::settle`), which applies
/// exactly those techniques and is much faster than a sheet.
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

/// Returns true if the rating of `puzzle` is `wanted`. The puzzle must have exactly one solution.
/// `sheet` is working memory, and must have been made for the same `rules`.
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

/// Rates a plain 9×9 game. The fast 9×9 solver handles singles and locked candidates, so a
/// [`Sheet`] is made only if subsets or fish must be tried.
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
    /// Returns the hardest kind of technique that a person needs to solve the puzzle.
    ///
    /// # Errors
    /// Returns [`Error::SeveralSolutions`] if the solution is not unique. Also returns the errors
    /// of [`solve`](Self::solve), or those of [`solve_candidates`](Self::solve_candidates) if the
    /// game has pencil marks.
    pub fn rate<'g>(
        &self,
        puzzle: impl Into<Game<'g>>,
        options: &Options,
    ) -> Result<Difficulty, Error> {
        self.rate_game(puzzle.into(), &mut Meter::new(options))
    }

    /// Does the work of [`Self::rate`]. A game that can be solved without guessing has exactly one
    /// solution, so easy games skip the search that checks for a second solution.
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

    /// Solves the puzzle step by step, always with the easiest technique that applies, and calls
    /// `on_step` with each step. Returns the hardest kind of technique that was needed.
    ///
    /// If `on_step` returns `Break`, it is not called again, but the result still rates the whole
    /// puzzle.
    ///
    /// # Errors
    /// Returns the same errors as [`rate`](Self::rate).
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
