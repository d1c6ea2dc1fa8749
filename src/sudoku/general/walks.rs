//! Goes through a puzzle's solutions, in any order or in a given one.
//!
//! Both walks split the search at a guess and then at its opposite, so no solution is met twice and
//! none has to be stored.

use super::Engine;
use super::singles::AfterSingles;
use super::singles::SETTLED;
use super::state::Fact;
use crate::Error;
use crate::sudoku::Grid;
use crate::sudoku::board::{DEAD_ENDS_TOLERATED, FirstOf};
use crate::sudoku::options::{Meter, Outcome};
use std::ops::ControlFlow;

impl Engine {
    /// Counts, up to `limit`, the solutions in which each cell has a digit of its set.
    pub(in crate::sudoku) fn count(
        &mut self,
        sets: &[u32],
        limit: u64,
        meter: &mut Meter,
    ) -> Outcome<Grid> {
        let mut outcome = Outcome::default();
        let counted = self.visit_freely(sets, meter, |engine| {
            outcome.record(|| engine.solution());
            outcome.count < limit
        });
        outcome.solution = counted.and(outcome.solution);
        outcome
    }

    /// Not for 4×4 boxes, which get more than singles.
    pub(in crate::sudoku) fn is_solved_by_singles(&mut self, sets: &[u32]) -> Result<bool, Error> {
        Ok(self.load(sets)? == AfterSingles::Solved)
    }

    /// Visits solutions in whatever order is fastest, for as long as another is wanted.
    fn visit_freely(
        &mut self,
        sets: &[u32],
        meter: &mut Meter,
        mut wants_more: impl FnMut(&Self) -> bool,
    ) -> Result<(), Error> {
        let progress = self.load(sets)?;
        let mut goes_on = progress != AfterSingles::Impossible;
        while goes_on {
            let is_found = progress == AfterSingles::Solved || self.search(meter)?;
            goes_on = (!is_found || wants_more(self)) && self.turn_to_next_branch()?;
        }
        Ok(())
    }

    /// See [`Board::visit_in_order`](crate::sudoku::board::Board::visit_in_order).
    pub(in crate::sudoku) fn visit_in_order(
        &mut self,
        sets: &[u32],
        meter: &mut Meter,
        first_of: FirstOf,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let progress = self.load(sets)?;
        let (mut goes_on, mut dead_ends, mut witness) =
            (progress != AfterSingles::Impossible, 0, None);
        while goes_on {
            let is_alive = progress == AfterSingles::Solved
                || (self.settle()?
                    && (dead_ends <= DEAD_ENDS_TOLERATED
                        || self.has_witness(&mut witness, meter)?));
            let cells = self.state.cells(&self.layout);
            goes_on = match cells.iter().position(|&open| open < SETTLED) {
                _ if !is_alive => {
                    dead_ends += 1;
                    self.turn_to_next_branch()?
                }
                None => {
                    dead_ends = 0;
                    visit(&self.solution()).is_continue() && self.turn_to_next_branch()?
                }
                Some(cell) => {
                    meter.spend()?;
                    let candidate = cell << self.layout.shift
                        | first_of(cell, cells[cell]).trailing_zeros() as usize;
                    self.assume(Fact::placed(candidate), false)?;
                    true
                }
            };
        }
        Ok(())
    }

    /// Whether the guesses in force lead to a solution: the one in `witness`, or else a new one.
    fn has_witness(
        &mut self,
        witness: &mut Option<Grid>,
        meter: &mut Meter,
    ) -> Result<bool, Error> {
        let level = self.state.level;
        let cells = self.state.cells(&self.layout);
        let is_allowed = |(digit, digits): (&u8, &u32)| digits >> (digit - 1) & 1 != 0;
        if witness.as_ref().is_some_and(|witness| witness.cells().iter().zip(cells).all(is_allowed))
        {
            return Ok(true);
        }
        let is_found = self.search(meter)?;
        if is_found {
            *witness = Some(self.solution());
            self.choice.aim_at(&self.layout, &self.state);
            self.back_to(level);
        }
        Ok(is_found)
    }

    /// Replaces the last guess whose opposite is still to be searched. False if there is none.
    fn turn_to_next_branch(&mut self) -> Result<bool, Error> {
        let Some(level) = self.guesses.iter().rposition(|guess| !guess.is_second) else {
            return Ok(false);
        };
        let first = self.state.trail[self.guesses[level].start].fact;
        self.back_to(level);
        self.assume(first.opposite(), true).map(|()| true)
    }

    fn solution(&self) -> Grid {
        let cells = self.state.cells(&self.layout);
        Grid::from_digits(
            self.layout.side,
            cells.iter().map(|open| open.trailing_zeros() as u8 + 1),
        )
    }
}
