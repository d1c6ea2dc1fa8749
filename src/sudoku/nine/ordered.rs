//! Searches that visit the solutions of a 9×9 board in a fixed order, such as the smallest first.
//! They always guess in the first unsolved cell, so they are slower than the search in
//! [`super::single`], which chooses the best cell.

use super::NineBoard;
use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::options::{Meter, Outcome};
use crate::sudoku::order::{DEAD_ENDS_TOLERATED, FirstOf, ascending, count_or_find_smallest};
use std::ops::ControlFlow;

impl NineBoard {
    /// Counts up to `limit` solutions, and returns one of them. If `smallest` is true, that
    /// solution is the lexicographically smallest.
    #[inline]
    pub fn solve(&self, limit: u64, smallest: bool, meter: &mut Meter) -> Outcome<Self> {
        let count = |board: &mut &Self, limit, meter: &mut Meter| board.count(limit, meter);
        let find_smallest = |board: &mut &Self, meter: &mut Meter| board.smallest(meter);
        count_or_find_smallest(&mut &*self, count, smallest.then_some(find_smallest), limit, meter)
    }

    /// Returns the lexicographically smallest solution.
    pub fn smallest(&self, meter: &mut Meter) -> Result<Self, Error> {
        let mut first = Err(Error::NoSolution);
        self.visit_in_order(meter, &ascending, &mut |solution| {
            first = Ok(*solution);
            ControlFlow::Break(())
        })?;
        first
    }

    /// Calls `visit` with each solution until it returns `Break`. Cells are decided row by row, and
    /// `first_of` picks which of a cell's candidates to try first.
    ///
    /// A fixed order can waste a long time in a branch that has no solution. So after many dead
    /// ends in a row, the search enters a branch only if the faster, unordered search finds a
    /// solution in it. That does not change the order of the solutions.
    pub fn visit_in_order(
        &self,
        meter: &mut Meter,
        first_of: FirstOf,
        visit: &mut dyn FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut untried = Vec::new();
        let mut next = Some(*self);
        let mut dead_ends = 0;
        // The last solution that the unordered search found. A branch that still allows this
        // solution needs no new check.
        let mut witness: Option<Self> = None;
        while let Some(mut board) = next.take().or_else(|| untried.pop()) {
            if !board.settle() {
                dead_ends += 1;
                continue;
            }
            let Some(cell) = board.first_open_cell() else {
                dead_ends = 0;
                match visit(&board) {
                    ControlFlow::Continue(()) => continue,
                    ControlFlow::Break(()) => break,
                }
            };
            if dead_ends > DEAD_ENDS_TOLERATED && !witness.is_some_and(|w| board.allows(&w)) {
                let Some(solution) = board.count(1, meter).any()? else { continue };
                witness = Some(solution);
            }
            meter.spend()?;
            let digits = board.get(cell);
            let first = first_of(cell, digits.into()) as u16;
            untried.try_push(board.with(cell, digits ^ first))?;
            next = Some(board.with(cell, first));
        }
        Ok(())
    }

    /// Returns true if every digit of `solution` is still a candidate of its cell on this board.
    fn allows(&self, solution: &Self) -> bool {
        self.sets().zip(solution.sets()).all(|(digits, digit)| digits & digit != 0)
    }
}
