//! Defines [`Solver`], which solves the puzzles that do not go to the SIMD solver for 9×9 batches.

use crate::collections::Puzzle;
use crate::sudoku::board::Board;
use crate::sudoku::{Grid, Options, Outcome, Rules};

/// Solves one puzzle after another. It reuses its board, and sets the board up again only when the
/// rules change.
#[derive(Default)]
pub(crate) struct Solver {
    board: Board,
    /// The rules that `board` is set up for. Their extra units (`--units`) are left out, because
    /// those are borrowed and never change during a run.
    rules: Option<Rules<'static>>,
}

impl Solver {
    /// Solves `puzzle`, and counts its solutions up to `limit`.
    pub fn solve(
        &mut self,
        puzzle: Puzzle,
        rules: &Rules,
        limit: u64,
        options: &Options,
    ) -> Outcome<Grid> {
        let mut search = || {
            let wanted = Some(rules.with_sound_units(&[]));
            if self.rules != wanted {
                self.rules = None;
                self.board.set_rules(rules)?;
                self.rules = wanted;
            }
            match puzzle {
                Puzzle::Marks(masks) => self.board.load(masks.iter().copied()),
                _ => self.board.load_grid(&puzzle.to_grid()?),
            };
            Ok(self.board.solve(limit, options))
        };
        search().unwrap_or_else(Outcome::failed)
    }
}
