//! Code that the 9×9 engine and the general engine share for *ordered searches*. An ordered search
//! fills the cells row by row, and so finds the solutions in a fixed order, such as the smallest
//! first.

use super::options::{Meter, Outcome};
use crate::Error;

/// The number of dead ends in a row that an ordered search accepts. After that many, it enters a
/// branch only when a faster, unordered search has found a solution in the branch.
pub(super) const DEAD_ENDS_TOLERATED: u32 = 12;

/// A function that chooses which digit to try first in a cell. It takes the cell's index and the
/// mask of the cell's possible digits, and returns a mask with only the chosen digit.
pub(super) type FirstOf<'a> = &'a dyn Fn(usize, u32) -> u32;

/// Chooses the lowest digit. With this [`FirstOf`], the smallest solution is found first.
pub(super) fn ascending(_cell: usize, digits: u32) -> u32 {
    digits & digits.wrapping_neg()
}

/// Counts the solutions of `board` up to `limit`, using the `count` function of either engine.
///
/// If `find_smallest` is given, the outcome holds the smallest solution. Otherwise it holds any
/// solution.
#[inline]
pub(super) fn count_or_find_smallest<B, G>(
    board: &mut B,
    count: impl Fn(&mut B, u64, &mut Meter) -> Outcome<G>,
    find_smallest: Option<impl Fn(&mut B, &mut Meter) -> Result<G, Error>>,
    limit: u64,
    meter: &mut Meter,
) -> Outcome<G> {
    if limit == 0 {
        return Outcome::failed(Error::BadArgument);
    }
    if let Err(error) = meter.check_cancel() {
        return Outcome::failed(error);
    }
    let Some(find_smallest) = find_smallest else { return count(board, limit, meter) };
    // Count to at least 2. If there is only one solution, then it is also the smallest, and the
    // slower ordered search is not needed.
    let mut outcome = count(board, limit.max(2), meter);
    if outcome.count > 1 && outcome.solution.is_ok() {
        outcome.solution = find_smallest(board, meter);
    }
    outcome.count = outcome.count.min(limit);
    outcome
}
