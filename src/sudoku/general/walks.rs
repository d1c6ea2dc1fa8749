//! The entry points of the general engine. They count a puzzle's solutions in any order, or visit
//! them in a fixed order. Both use the search in `search.rs`, which finds one solution at a time.
//!
//! Both first search the branch in which a guess is true, and then the branch in which it is false.
//! No solution is in both branches, so none is found twice, and solutions need not be stored.
//!
//! A puzzle is passed as `sets`, which has a mask of possible digits for each cell.

use super::Engine;
use super::interchangeable::Interchangeable;
use super::singles::{AfterSingles, SETTLED, fill_singles};
use super::state::Fact;
use crate::Error;
use crate::simd::bits;
use crate::sudoku::Grid;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::order::{DEAD_ENDS_TOLERATED, FirstOf};
use std::ops::ControlFlow;

/// If an ordered search meets more dead ends than this without having found a solution, it checks
/// whether the puzzle has any solution at all.
const DEAD_ENDS_BEFORE_SOLVABILITY_CHECK: u32 = 2 * DEAD_ENDS_TOLERATED;

impl Engine {
    /// Counts the solutions of the puzzle `sets` up to `limit`, and returns one of them.
    pub(in crate::sudoku) fn count(
        &mut self,
        sets: &[u32],
        limit: u64,
        meter: &mut Meter,
    ) -> Outcome<Grid> {
        if self.layout.is_plain_16()
            && Interchangeable::digits_of(&self.layout, sets).is_none()
            && let Some(outcome) = self.depth_first.count(sets, &self.likely_digits, limit, meter)
        {
            return outcome;
        }
        let mut outcome = Outcome::default();
        let counted = self.visit_in_any_order(sets, meter, &mut |engine, multiplicity| {
            outcome.record(|| engine.solution());
            outcome.count = outcome.count.saturating_add(multiplicity - 1).min(limit);
            outcome.count < limit
        });
        outcome.solution = counted.and(outcome.solution);
        outcome
    }

    /// Returns true if naked and hidden singles alone solve the puzzle `sets`.
    pub(in crate::sudoku) fn is_solved_by_singles(&self, sets: &[u32]) -> bool {
        let cells = &mut [0; MAX_CELLS][..sets.len()];
        cells.copy_from_slice(sets);
        fill_singles(&self.layout, cells) == AfterSingles::Solved
    }

    /// Calls `wants_more` for each solution, in whatever order is fastest, until it returns false.
    ///
    /// Solutions that differ only in the order of [`Interchangeable`] digits may be visited as one.
    /// The second argument of `wants_more` is the number of solutions that the visited one
    /// represents.
    fn visit_in_any_order(
        &mut self,
        sets: &[u32],
        meter: &mut Meter,
        wants_more: &mut dyn FnMut(&Self, u64) -> bool,
    ) -> Result<(), Error> {
        match self.load(sets)? {
            AfterSingles::Solved => _ = wants_more(self, 1),
            AfterSingles::Stuck if self.settle()? => {
                // Each way to place the interchangeable digits is a separate search. If the caller
                // expects a shortage (see `matching.rs`), each of those searches would have to find
                // it again, so the digits are not treated specially.
                let alike = match self.expects_shortage {
                    true => Interchangeable::NONE,
                    false => Interchangeable::find(&self.layout, &self.state, sets),
                };
                self.visit_ascending(alike, 0, meter, &mut |engine| {
                    wants_more(engine, alike.orders)
                })?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Visits the solutions in which the digits of `alike` appear in ascending order along their
    /// chosen unit, at the position `first` or later. Returns false if `wants_more` asked to stop.
    ///
    /// [`Engine::settle`] must have succeeded on the current state. This function may leave guesses
    /// of its own active, and the caller must undo them.
    fn visit_ascending(
        &mut self,
        alike: Interchangeable,
        first: usize,
        meter: &mut Meter,
        wants_more: &mut dyn FnMut(&Self) -> bool,
    ) -> Result<bool, Error> {
        let base_level = self.state.level;
        let Some(digit) = bits(alike.digits).next() else {
            loop {
                if self.search(meter)? && !wants_more(self) {
                    return Ok(false);
                } else if !self.turn_to_next_branch(base_level)? {
                    return Ok(true);
                }
            }
        };
        let group = alike.groups + digit;
        let later = alike.digits ^ 1 << digit;
        let open = self.state.open[group];
        let rest = Interchangeable { digits: later, ..alike };
        if open >= SETTLED {
            let position = open.trailing_zeros() as usize;
            return Ok(
                position < first || self.visit_ascending(rest, position + 1, meter, wants_more)?
            );
        }
        // The later digits have the same possible positions as this digit. Enough of those
        // positions must remain after the chosen one.
        let leaves_room = |at: &usize| (open >> at).count_ones() > later.count_ones();
        for position in bits(open >> first << first).take_while(leaves_room) {
            meter.spend()?;
            self.assume(Fact::placed(self.layout.candidate(group, position)), false)?;
            if self.settle()? && !self.visit_ascending(rest, position + 1, meter, wants_more)? {
                return Ok(false);
            }
            self.back_to(base_level);
        }
        Ok(true)
    }

    /// Calls `visit` with every solution in a fixed order, as described at
    /// [`Board::visit_in_order`](crate::sudoku::board::Board::visit_in_order).
    pub(in crate::sudoku) fn visit_in_order(
        &mut self,
        sets: &[u32],
        meter: &mut Meter,
        first_of: FirstOf,
        visit: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let progress = self.load(sets)?;
        let mut goes_on = progress != AfterSingles::Impossible;
        let mut dead_ends = 0;
        // The latest solution that an unordered search has found.
        let mut witness = None;
        let mut is_solvable = false;
        while goes_on {
            if dead_ends > DEAD_ENDS_BEFORE_SOLVABILITY_CHECK && !is_solvable && witness.is_none() {
                // If the puzzle has no solution, undoing the guesses one by one would prove that
                // again for each guess. One search of the whole puzzle proves it once.
                witness = self.count(sets, 1, meter).any()?;
                if witness.is_none() {
                    break;
                }
                self.load(sets)?;
            }
            let is_alive = progress == AfterSingles::Solved
                || (self.settle()?
                    && (dead_ends <= DEAD_ENDS_TOLERATED
                        || self.has_witness(&mut witness, meter)?));
            let cells = self.state.cells(&self.layout);
            goes_on = match cells.iter().position(|&open| open < SETTLED) {
                _ if !is_alive => {
                    dead_ends += 1;
                    self.turn_to_next_branch(0)?
                }
                None => {
                    dead_ends = 0;
                    is_solvable = true;
                    visit(&self.solution()).is_continue() && self.turn_to_next_branch(0)?
                }
                Some(cell) => {
                    meter.spend()?;
                    let digit = first_of(cell, cells[cell]).trailing_zeros() as usize;
                    let candidate = cell << self.layout.shift | digit;
                    self.assume(Fact::placed(candidate), false)?;
                    true
                }
            };
        }
        Ok(())
    }

    /// Returns true if some solution agrees with the active guesses. It first tries the known
    /// solution in `witness`. If that one does not agree, it searches for a new solution and stores
    /// it in `witness`.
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
            self.choice.save_target(&self.layout, &self.state);
            self.back_to(level);
        }
        Ok(is_found)
    }

    /// Backtracks to the latest guess whose opposite has not been searched, and assumes that
    /// opposite. The first `base_level` guesses are never changed. Returns false if no such guess
    /// is left.
    fn turn_to_next_branch(&mut self, base_level: usize) -> Result<bool, Error> {
        let Some(level) = (base_level..self.guesses.len()).rfind(|&at| !self.guesses[at].is_second)
        else {
            return Ok(false);
        };
        let first = self.state.trail[self.guesses[level].start].fact;
        self.back_to(level);
        self.assume(first.opposite(), true).map(|()| true)
    }

    /// Returns the current state as a grid. Every cell must be solved.
    fn solution(&self) -> Grid {
        let cells = self.state.cells(&self.layout);
        Grid::from_digits(
            self.layout.side,
            cells.iter().map(|open| open.trailing_zeros() as u8 + 1),
        )
    }
}
