//! What a technique gives back.

use super::chains::Refutation;
use super::places::CellSet;
use super::{Score, Step};

/// A step, and what its pattern is drawn from if someone asks.
pub(super) struct Found {
    pub step: Step,
    pub basis: Basis,
}

pub(super) enum Basis {
    /// The step's digits in its units, or else the cell that it fills.
    Units,
    /// These digits in these cells.
    Cells(CellSet, u16),
    Chain(Refutation),
}

impl Found {
    pub fn in_units(step: Step) -> Self {
        Self { step, basis: Basis::Units }
    }

    pub fn scored(mut self, tenths: u8) -> Self {
        self.step.score = Some(Score(tenths));
        self
    }

    pub fn score(&self) -> Score {
        self.step.score.unwrap_or(Score::LOWEST)
    }
}
