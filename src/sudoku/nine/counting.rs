//! Moves a count to a wider engine as its solutions turn out to be many.

use super::{NineBoard, census, scheduler};
use crate::sudoku::options::{Meter, Outcome};

/// A count that gets this far, and may go much further, starts again on all lanes.
const SOLUTIONS_BEFORE_LANES: u64 = 48;

/// Likewise from the lanes to the planes.
const SOLUTIONS_BEFORE_PLANES: u64 = 1024;

/// Starting again pays if the limit is so many times the count so far.
const MUCH_FURTHER: u64 = 8;

/// How far to count on the lanes, before [`NineBoard::count_many`] takes over.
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

    /// Goes on from the outcome of a count up to [`limit_for_lanes`], if that fell short.
    pub fn count_many<G>(&self, first: Outcome<G>, limit: u64, meter: &mut Meter) -> Outcome<G> {
        if first.count == limit || first.count < limit_for_lanes(limit) || first.solution.is_err() {
            return first;
        }
        let (count, done) = match census::count(self, limit, meter) {
            (_, Err(crate::Error::NoMemory)) => {
                let all = self.count_alone(limit, meter);
                (all.count, all.solution.map(drop))
            }
            counted => counted,
        };
        Outcome { count: count.max(first.count), solution: done.and(first.solution) }
    }

    pub(super) fn count_on_lanes(&self, limit: u64, meter: &mut Meter) -> Outcome<()> {
        match scheduler::count_on_all_lanes(&self.to_sets(), limit, meter) {
            Some(outcome) => outcome.map(drop),
            None => self.count_alone(limit, meter).map(drop),
        }
    }
}
