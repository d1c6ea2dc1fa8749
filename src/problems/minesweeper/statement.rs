//! What a Minesweeper test may hold. Each job on tests adds its method in a file of its own.

use super::judges::Dialect;
use crate::problems::limits::Limits;
use crate::problems::{Common, LimitChanges};
use crate::stream::Result;
use crate::stream::numbers::MAX_WIDTH;

pub(crate) struct Statement {
    pub(super) dialect: Dialect,
    pub limits: Limits,
}

impl Statement {
    pub fn new(common: Common, changes: LimitChanges) -> Result<Self> {
        let dialect = Dialect::of(common)?;
        let max_cases = if dialect.is_single { 1 } else { Limits::ANY_NUMBER };
        let limits = Limits { min_size: 1, max_size: 100, max_cases }.with(changes, MAX_WIDTH)?;
        Ok(Self { dialect, limits })
    }
}
