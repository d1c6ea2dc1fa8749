//! What a step rests on. Its pattern is drawn from that, and a hint keeps the steps that prepare it.

/// Which half of a [`Ground`] is bound to the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Restriction {
    /// The cells have no other digits.
    Cells,
    /// The digits have no other places in the unit.
    Digits,
}

/// Some digits at some positions of a unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Premise {
    pub unit: usize,
    pub positions: u32,
    pub digits: u32,
    pub restriction: Restriction,
    /// Its candidates are part of the step's pattern.
    pub is_shown: bool,
}

impl Premise {
    /// These cells have only these digits.
    pub fn cells(unit: usize, positions: u32, digits: u32) -> Self {
        Self { unit, positions, digits, restriction: Restriction::Cells, is_shown: true }
    }

    /// These digits have only these places.
    pub fn digits(unit: usize, positions: u32, digits: u32) -> Self {
        Self { unit, positions, digits, restriction: Restriction::Digits, is_shown: true }
    }

    pub fn not_shown(self) -> Self {
        Self { is_shown: false, ..self }
    }

    /// The positions and the digits of the candidates that must be gone.
    pub fn absent(self) -> (u32, u32) {
        match self.restriction {
            Restriction::Cells => (self.positions, !self.digits),
            Restriction::Digits => (!self.positions, self.digits),
        }
    }
}
