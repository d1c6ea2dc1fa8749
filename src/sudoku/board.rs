//! [`Board`], one interface to both search engines. It passes a plain 9×9 puzzle to the engine in
//! `nine/`, and a puzzle with any other rules to the engine in `general/`.
//!
//! The possible digits of a cell are a mask, with bit `d - 1` for digit `d`.

use super::classic::{Puzzle, Solution};
use super::general::Engine;
use super::nine::NineBoard;
use super::options::{Meter, Options, Outcome};
use super::order::{FirstOf, ascending, count_or_find_smallest};
use super::{Grid, Rules};
use crate::Error;
use crate::memory::TryGrow;
use std::ops::ControlFlow;

/// The digits that each cell of a puzzle can still take, and the engine that searches them. A board
/// can be reused for many puzzles, which avoids allocating its buffers again.
#[derive(Default)]
pub(crate) struct Board {
    side: usize,
    /// The puzzle, if the rules are plain 9×9. In that case `sets` and `engine` are not used.
    nine: Option<NineBoard>,
    /// The mask of possible digits for each cell, under any other rules.
    sets: Vec<u32>,
    engine: Engine,
}

impl Board {
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        let mut board = Self::default();
        board.set_rules(rules).map(|()| board)
    }

    /// Prepares the board for these rules. Load a puzzle after this, before searching.
    pub fn set_rules(&mut self, rules: &Rules) -> Result<(), Error> {
        self.side = rules.side();
        self.nine = rules.is_classic().then_some(NineBoard::BLANK);
        if self.nine.is_none() {
            self.sets.refill(rules.cells(), 0)?;
            self.engine.set_rules(rules)?;
        }
        Ok(())
    }

    /// Loads a puzzle that is given as one mask of possible digits for each cell.
    pub fn load(&mut self, sets: impl Iterator<Item = u32>) -> &mut Self {
        match &mut self.nine {
            Some(nine) => *nine = NineBoard::from_sets(sets.map(|digits| digits as u16)),
            None => self.sets.iter_mut().zip(sets).for_each(|(to, digits)| *to = digits),
        }
        self
    }

    /// Loads the filled cells of `puzzle`, which must have the same side as the rules.
    pub fn load_grid(&mut self, puzzle: &Grid) -> &mut Self {
        match &mut self.nine {
            Some(nine) => *nine = Puzzle::of_grid(puzzle).0,
            None => return self.load(puzzle.sets()),
        }
        self
    }

    /// Replaces the mask of possible digits of one cell.
    #[inline]
    pub(super) fn set(&mut self, cell: usize, digits: u32) {
        match &mut self.nine {
            Some(nine) => nine.set(cell, digits as u16),
            None => self.sets[cell] = digits,
        }
    }

    /// Tells the general engine to try the digits of `solution` first. That speeds up the search
    /// for solutions that differ from it in few cells. The 9×9 engine does not use this hint.
    pub(super) fn expect_near(&mut self, solution: &Grid) -> Result<(), Error> {
        if self.nine.is_none() {
            self.engine.likely_digits.clear();
            solution.sets().try_for_each(|digit| self.engine.likely_digits.try_push(digit))?;
        }
        Ok(())
    }

    /// Counts solutions up to `limit`. The outcome holds the smallest solution if `options` ask for
    /// that, and otherwise any solution.
    pub fn solve(&mut self, limit: u64, options: &Options) -> Outcome<Grid> {
        self.solve_metered(limit, options.smallest, &mut Meter::new(options))
    }

    /// Works like [`solve`](Self::solve), but charges its guesses to an existing `meter`, so that
    /// several searches can share one budget.
    pub(super) fn solve_metered(
        &mut self,
        limit: u64,
        smallest: bool,
        meter: &mut Meter,
    ) -> Outcome<Grid> {
        if let Some(nine) = &self.nine {
            return nine
                .solve(limit, smallest, meter)
                .map(|solved| Solution::of(&solved).to_grid());
        }
        let count = |board: &mut Self, limit, meter: &mut Meter| {
            board.engine.count(&board.sets, limit, meter)
        };
        let find_smallest =
            |board: &mut Self, meter: &mut Meter| board.first_in_order(meter, &ascending);
        count_or_find_smallest(self, count, smallest.then_some(find_smallest), limit, meter)
    }

    #[inline]
    pub(super) fn is_solvable(&mut self, meter: &mut Meter) -> Result<bool, Error> {
        Ok(match &self.nine {
            Some(nine) => nine.count(1, meter).any()?.is_some(),
            None => self.engine.count(&self.sets, 1, meter).any()?.is_some(),
        })
    }

    /// Returns true if naked and hidden singles alone solve the puzzle. Do not call this under the
    /// plain 9×9 rules, because it always uses the general engine.
    pub(super) fn is_solved_by_singles(&self) -> bool {
        self.engine.is_solved_by_singles(&self.sets)
    }

    /// Calls `visit` with every solution, until `visit` breaks. The search fills the cells row by
    /// row, and `first_of` chooses which digit to try first in each cell.
    ///
    /// A search in a fixed order can spend very long in a branch that has no solution. After some
    /// dead ends, it therefore enters a branch only when an unordered search has found a solution
    /// there. This does not change the order of the solutions.
    pub(super) fn visit_in_order(
        &mut self,
        meter: &mut Meter,
        first_of: FirstOf,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        match &self.nine {
            Some(nine) => nine.visit_in_order(meter, first_of, &mut |solved| {
                visit(&Solution::of(solved).to_grid())
            }),
            None => self.engine.visit_in_order(&self.sets, meter, first_of, visit),
        }
    }

    /// Returns the first solution that [`visit_in_order`](Self::visit_in_order) finds.
    pub(super) fn first_in_order(
        &mut self,
        meter: &mut Meter,
        first_of: FirstOf,
    ) -> Result<Grid, Error> {
        let mut first = Err(Error::NoSolution);
        self.visit_in_order(meter, first_of, &mut |solution| {
            first = Ok(*solution);
            ControlFlow::Break(())
        })?;
        first
    }
}
