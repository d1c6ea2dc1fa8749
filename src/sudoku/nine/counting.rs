//! Chooses the engine that counts the solutions of a 9×9 board.
//!
//! A count starts in [`super::single`], which searches one board at a time. If it finds many
//! solutions, it starts again on the *lanes*: [`scheduler`] searches 32 boards at once, one in each
//! vector lane. If it finds many more, it starts again on the bit *planes* of [`bitsliced`], which
//! searches 256 boards at once.

use super::{NineBoard, bitsliced, scheduler};
use crate::sudoku::options::{Meter, Outcome};

/// After this many solutions, a count whose limit is much higher starts again on the lanes.
const SOLUTIONS_BEFORE_LANES: u64 = 48;

/// After this many solutions, a count whose limit is much higher starts again on the bit planes.
const SOLUTIONS_BEFORE_PLANES: u64 = 1024;

/// Starting again is worth the repeated work if the limit is at least this many times the number of
/// solutions found so far.
const MUCH_FURTHER: u64 = 8;

/// Returns how many of `limit` solutions to count on the lanes, before [`NineBoard::count_many`]
/// takes over.
pub(in crate::sudoku) fn limit_for_lanes(limit: u64) -> u64 {
    if limit < MUCH_FURTHER * SOLUTIONS_BEFORE_PLANES { limit } else { SOLUTIONS_BEFORE_PLANES }
}

impl NineBoard {
    /// Counts solutions up to `limit`, in whatever order is fastest.
    #[inline]
    pub fn count(&self, limit: u64, meter: &mut Meter) -> Outcome<Self> {
        if limit < MUCH_FURTHER * SOLUTIONS_BEFORE_LANES {
            return self.count_alone(limit, meter);
        }
        let mut outcome = self.count_alone(SOLUTIONS_BEFORE_LANES, meter);
        if outcome.count == SOLUTIONS_BEFORE_LANES {
            let more = self.count_on_lanes(limit_for_lanes(limit), meter);
            outcome.count = outcome.count.max(more.count);
            outcome.solution = more.solution.and(outcome.solution);
        }
        self.count_many(outcome, limit, meter)
    }

    /// Finishes a count. `first` is the outcome of counting up to [`limit_for_lanes`]. If that
    /// count stopped only because of its lower limit, this counts again, up to `limit`, on the bit
    /// planes. Otherwise it returns `first` unchanged.
    pub fn count_many<G>(&self, first: Outcome<G>, limit: u64, meter: &mut Meter) -> Outcome<G> {
        if first.count == limit || first.count < limit_for_lanes(limit) || first.solution.is_err() {
            return first;
        }
        let (count, done) = match bitsliced::count(self, limit, meter) {
            (_, Err(crate::Error::NoMemory)) => {
                let all = self.count_alone(limit, meter);
                (all.count, all.solution.map(drop))
            }
            counted => counted,
        };
        Outcome { count: count.max(first.count), solution: done.and(first.solution) }
    }

    /// Counts up to `limit` solutions on the lanes, or one board at a time if there is no memory
    /// for the lanes.
    pub(super) fn count_on_lanes(&self, limit: u64, meter: &mut Meter) -> Outcome<()> {
        match scheduler::count_on_all_lanes(&self.to_sets(), limit, meter) {
            Some(outcome) => outcome.map(drop),
            None => self.count_alone(limit, meter).map(drop),
        }
    }
}
