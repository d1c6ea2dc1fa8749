//! What a parity test may hold. Each job on tests adds its method in a file of its own.

use super::judges::{Dialect, JUDGES};
use crate::problems::limits::Limits;
use crate::problems::{Common, LimitChanges, judge};
use crate::stream::Result;
use crate::stream::numbers::MAX_WIDTH;

pub(crate) struct Statement {
    pub(super) dialect: Dialect,
    pub limits: Limits,
}

impl Statement {
    pub fn new(common: Common, changes: LimitChanges) -> Result<Self> {
        // The listing that answers one matrix ignores any others, so a test may have them.
        let limits = Limits { min_size: 1, max_size: 99, max_cases: Limits::ANY_NUMBER };
        let dialect = judge::dialect(JUDGES, common.judge)?;
        Ok(Self { dialect, limits: limits.with(changes, MAX_WIDTH)? })
    }
}
