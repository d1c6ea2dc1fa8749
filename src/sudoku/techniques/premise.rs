//! The premises of a solving step: the conditions on the candidates that make the step valid.
//!
//! For example, a naked pair has the premise "these two cells have only these two digits".
//! `sheet.rs` builds a step's printed pattern from its premises. `all/hint.rs` uses the premises to
//! find which earlier steps a hint must include.

/// Whether a [`Premise`] restricts its cells or its digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Restriction {
    /// The premise's cells have no candidates other than the premise's digits.
    Cells,
    /// Within the unit, the premise's digits can go only in the premise's cells.
    Digits,
}

/// A condition on some digits and some cells of one unit (such as a row or a box).
#[derive(Clone, Copy, Debug)]
pub(super) struct Premise {
    pub unit: usize,
    /// The cells, as a mask of their positions in the unit.
    pub positions: u32,
    /// The digits, as a mask with bit `d - 1` set for digit `d`.
    pub digits: u32,
    pub restriction: Restriction,
    /// True if the candidates with these cells and digits are shown in the step's pattern.
    pub is_shown: bool,
}

impl Premise {
    /// Returns the premise that the cells at `positions` have no candidates other than `digits`.
    pub fn cells(unit: usize, positions: u32, digits: u32) -> Self {
        Self { unit, positions, digits, restriction: Restriction::Cells, is_shown: true }
    }

    /// Returns the premise that `digits` can go nowhere in `unit` except at `positions`.
    pub fn digits(unit: usize, positions: u32, digits: u32) -> Self {
        Self { unit, positions, digits, restriction: Restriction::Digits, is_shown: true }
    }

    pub fn not_shown(self) -> Self {
        Self { is_shown: false, ..self }
    }

    /// Returns a mask of positions and a mask of digits. The premise holds if no cell at those
    /// positions has any of those digits as a candidate.
    pub fn absent(self) -> (u32, u32) {
        match self.restriction {
            Restriction::Cells => (self.positions, !self.digits),
            Restriction::Digits => (!self.positions, self.digits),
        }
    }
}
