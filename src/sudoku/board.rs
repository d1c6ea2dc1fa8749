//! What the two engines have in common, and the searches that are written once on top of it.

use super::options::{Meter, Outcome};
use super::sets::{has_several, lowest};
use crate::Error;
use crate::memory::TryGrow;
use std::ops::ControlFlow;

/// The digits that each cell can still take. Cells count row by row.
pub(super) trait Board: Copy {
    /// Every digit in every cell.
    fn blank(box_size: usize) -> Self;
    fn cells(&self) -> usize;
    fn get(&self, cell: usize) -> u16;
    fn set(&mut self, cell: usize, digits: u16);

    /// Removes digits that no solution has, without guessing. False on a contradiction.
    fn settle(&mut self) -> bool;

    /// Counts solutions up to `limit`, in whatever order is fastest.
    fn count(&self, limit: u64, meter: &mut Meter) -> Outcome<Self>;

    fn from_sets(box_size: usize, sets: impl IntoIterator<Item = u16>) -> Self {
        let mut board = Self::blank(box_size);
        for (cell, digits) in sets.into_iter().enumerate() {
            board.set(cell, digits);
        }
        board
    }

    fn sets(&self) -> impl Iterator<Item = u16> {
        (0..self.cells()).map(|cell| self.get(cell))
    }

    fn with(&self, cell: usize, digits: u16) -> Self {
        let mut board = *self;
        board.set(cell, digits);
        board
    }

    fn any_solution(&self, meter: &mut Meter) -> Result<Option<Self>, Error> {
        match self.count(1, meter).solution {
            Err(Error::NoSolution) => Ok(None),
            found => found.map(Some),
        }
    }
}

/// After this many dead ends in a row, an ordered search proves each branch before entering it.
const DEAD_ENDS_TOLERATED: u32 = 12;

/// Visits every solution, deciding cells row by row and trying digits in the order of `first_of`.
///
/// A fixed order is easy to lead astray, so once it runs into dead ends it enters only branches
/// in which the free-order engine has found a solution. Either way the sequence is the same.
pub(super) fn visit_in_order<B: Board>(
    root: &B,
    meter: &mut Meter,
    first_of: impl Fn(usize, u16) -> u16,
    mut visit: impl FnMut(&B) -> ControlFlow<()>,
) -> Result<(), Error> {
    let mut untried = Vec::new();
    let mut next = Some((*root, 0));
    let mut dead_ends = 0;
    let mut witness: Option<B> = None;
    while let Some((mut board, from)) = next.take().or_else(|| untried.pop()) {
        if !board.settle() {
            dead_ends += 1;
            continue;
        }
        let Some(cell) = (from..board.cells()).find(|&cell| has_several(board.get(cell))) else {
            dead_ends = 0;
            match visit(&board) {
                ControlFlow::Continue(()) => continue,
                ControlFlow::Break(()) => break,
            }
        };
        if dead_ends > DEAD_ENDS_TOLERATED && !witness.is_some_and(|w| allows(&board, &w)) {
            let Some(solution) = board.any_solution(meter)? else { continue };
            witness = Some(solution);
        }
        meter.spend()?;
        let digits = board.get(cell);
        let first = first_of(cell, digits);
        untried.try_push((board.with(cell, digits ^ first), cell))?;
        next = Some((board.with(cell, first), cell + 1));
    }
    Ok(())
}

fn allows<B: Board>(board: &B, solution: &B) -> bool {
    board.sets().zip(solution.sets()).all(|(digits, digit)| digits & digit != 0)
}

/// The first solution that [`visit_in_order`] meets.
pub(super) fn first_in_order<B: Board>(
    root: &B,
    meter: &mut Meter,
    first_of: impl Fn(usize, u16) -> u16,
) -> Result<B, Error> {
    let mut first = Err(Error::NoSolution);
    visit_in_order(root, meter, first_of, |solution| {
        first = Ok(*solution);
        ControlFlow::Break(())
    })?;
    first
}

pub(super) fn ascending(_cell: usize, digits: u16) -> u16 {
    lowest(digits)
}

/// Counts up to `limit`, and returns the smallest solution if asked.
#[inline]
pub(super) fn solve<B: Board>(
    board: &B,
    limit: u64,
    smallest: bool,
    meter: &mut Meter,
) -> Outcome<B> {
    if limit == 0 {
        return Outcome::failed(Error::BadArgument);
    }
    if let Err(error) = meter.check_cancel() {
        return Outcome::failed(error);
    }
    if !smallest {
        return board.count(limit, meter);
    }
    // A solution that is proved unique is the smallest, which spares the ordered search.
    let mut outcome = board.count(limit.max(2), meter);
    if outcome.count > 1 && outcome.solution.is_ok() {
        outcome.solution = first_in_order(board, meter, ascending);
    }
    outcome.count = outcome.count.min(limit);
    outcome
}
