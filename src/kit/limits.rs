//! How large a test may be. Generating, validating, shrinking and stress tests all obey these limits.

use super::cases::{Cases, MOST_ANNOUNCED};
use crate::stream::strict::Strict;
use crate::stream::{Failure, Position, Result};
use std::ops::RangeInclusive;

/// The limits that apply in the end. A size is the side of a case or, for Sudoku, the side of a box.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub min_size: usize,
    pub max_size: usize,
    pub max_cases: u64,
}

/// The limits that a judge or a user has set. Where the user sets none, the judge's limit applies, and
/// where the judge sets none, the problem's usual limit does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GivenLimits {
    pub min_size: Option<usize>,
    pub max_size: Option<usize>,
    pub max_cases: Option<u64>,
}

impl GivenLimits {
    pub const NONE: Self = Self { min_size: None, max_size: None, max_cases: None };

    pub const fn sizes(least: usize, greatest: usize) -> Self {
        Self { min_size: Some(least), max_size: Some(greatest), max_cases: None }
    }
}

impl Limits {
    pub const ANY_NUMBER: u64 = u64::MAX;

    /// Combines a judge's limits with the user's `flags`, which take priority. `cases` is the judge's way
    /// of ending its input. A size that neither of them sets comes from the `usual` range. It fails if
    /// a size is outside the `possible` range.
    pub fn choose(
        judges: GivenLimits,
        cases: Cases,
        flags: GivenLimits,
        usual: RangeInclusive<usize>,
        possible: RangeInclusive<usize>,
    ) -> Result<Self> {
        let (least, greatest) = possible.into_inner();
        let judges_min = judges.min_size.unwrap_or(*usual.start());
        let judges_max = judges.max_size.unwrap_or(judges_min.max(*usual.end()));
        // If a flag moves one end of the range past the other end, the other end moves with it.
        let below_flag = flags.max_size.map_or(judges_min, |max| judges_min.min(max).max(least));
        let min_size = flags.min_size.unwrap_or(below_flag);
        let max_size = flags.max_size.unwrap_or(judges_max.max(flags.min_size.unwrap_or(0)));
        if min_size < least || min_size > max_size || max_size > greatest {
            return Err(Failure::usage(format_args!(
                "sizes {min_size} to {max_size} are not a range within {least} to {greatest}"
            )));
        }
        let max_cases = flags.max_cases.or(judges.max_cases);
        let max_cases = match cases {
            Cases::One => 1,
            Cases::Counted => max_cases.map_or(Self::ANY_NUMBER, |most| most.min(MOST_ANNOUNCED)),
            Cases::Terminator | Cases::EndOfFile => max_cases.unwrap_or(Self::ANY_NUMBER),
        };
        Ok(Self { min_size, max_size, max_cases })
    }

    /// Reads a size that must be within the limits, and then the text `then`. `what` names the size in a
    /// message.
    #[inline(always)]
    pub fn size(self, input: &mut Strict, what: &str, then: &str) -> Result<usize> {
        input.number(what, self.min_size..=self.max_size, then)
    }

    /// Fails if the case with this `number`, which starts at `position`, is more than a test may have.
    pub(super) fn count_case(self, number: u64, position: Position) -> Result<()> {
        if number <= self.max_cases {
            return Ok(());
        }
        Err(Failure::text(
            position,
            format_args!("case {number} is past the limit of {}", self.max_cases),
        ))
    }
}
