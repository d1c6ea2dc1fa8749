//! How large a test may be. Generating, validating, shrinking and stress tests all go by this.

use crate::stream::strict::Strict;
use crate::stream::{Failure, Position, Result};

/// A size is a side or, for Sudoku, a box size.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub min_size: usize,
    pub max_size: usize,
    pub max_cases: u64,
}

/// What a setter asks for in place of the judge's limits.
#[derive(Clone, Copy, Default)]
pub(crate) struct LimitChanges {
    pub min_size: Option<usize>,
    pub max_size: Option<usize>,
    pub max_cases: Option<u64>,
}

impl Limits {
    pub(super) const ANY_NUMBER: u64 = u64::MAX;

    /// A judge's limits with the `changes`. Sizes may grow up to the `ceiling`. A format of one case
    /// has no room for more.
    pub(super) fn with(self, changes: LimitChanges, ceiling: usize) -> Result<Self> {
        let min_size = changes.min_size.unwrap_or(self.min_size);
        let max_size = changes.max_size.unwrap_or(min_size.max(self.max_size));
        if min_size < self.min_size || min_size > max_size || max_size > ceiling {
            let least = self.min_size;
            return Err(Failure::usage(format_args!(
                "sizes {min_size} to {max_size} are not a range within {least} to {ceiling}"
            )));
        }
        let max_cases = changes.max_cases.filter(|_| self.max_cases > 1).unwrap_or(self.max_cases);
        Ok(Self { min_size, max_size, max_cases })
    }

    /// Reads a size, and the text after it.
    pub(super) fn size(self, input: &mut Strict, what: &str, then: &str) -> Result<usize> {
        input.number(what, self.min_size..=self.max_size, then)
    }

    /// Fails if the case of this `number`, which starts at `position`, is one too many.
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
