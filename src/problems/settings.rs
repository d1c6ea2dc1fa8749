//! The settings that the problems share. Each has its own in its folder, if it needs any.

use crate::stream::{Failure, Result};
use std::ops::RangeInclusive;
use std::sync::atomic::AtomicI32;

/// What every job is told.
#[derive(Clone, Copy, Default)]
pub(crate) struct Common<'a> {
    pub judge: Option<&'a str>,
    pub cancel: Option<&'a AtomicI32>,
}

/// The cases to generate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recipe {
    pub seed: u64,
    pub cases: Option<u64>,
    pub min_size: Option<usize>,
    pub max_size: Option<usize>,
    /// Percent of the cells: mines, ones or givens.
    pub density: Option<usize>,
}

impl Recipe {
    pub(super) fn case_count(&self, judge_has_only_one: bool) -> u64 {
        self.cases.unwrap_or(if judge_has_only_one { 1 } else { 10 })
    }

    /// The least and greatest size. They may exceed the statement's, up to what the programs read.
    pub(super) fn sizes(
        &self,
        statement: RangeInclusive<usize>,
        limit: usize,
    ) -> Result<(usize, usize)> {
        let low = self.min_size.unwrap_or(*statement.start());
        let high = self.max_size.unwrap_or(low.max(*statement.end()));
        if low < *statement.start() || low > high || high > limit {
            let least = statement.start();
            return Err(Failure::usage(format_args!(
                "sizes {low} to {high} are not a range within {least} to {limit}"
            )));
        }
        Ok((low, high))
    }
}
