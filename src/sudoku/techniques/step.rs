//! One step of an explanation, and its wording.

use crate::simd::bits;
use crate::sudoku::grid::{Grid, MAX_CELLS};
use crate::sudoku::sets::{digit_of, set_of};
use std::fmt;

/// The hardest kind of technique that a puzzle needs, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked and hidden singles.
    Singles,
    /// Pointing and claiming.
    LockedCandidates,
    /// Naked and hidden pairs, triples and quads.
    Subsets,
    /// X-wing, swordfish and jellyfish.
    Fish,
    /// None of the above suffices.
    Search,
}

impl Difficulty {
    pub(crate) const ALL: [Self; 5] =
        [Self::Singles, Self::LockedCandidates, Self::Subsets, Self::Fish, Self::Search];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Singles => "singles",
            Self::LockedCandidates => "locked-candidates",
            Self::Subsets => "subsets",
            Self::Fish => "fish",
            Self::Search => "search",
        }
    }
}

/// What a step rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// A cell has one candidate.
    NakedSingle,
    /// A digit has one place in a unit.
    HiddenSingle,
    /// In a box, a digit lies on one line.
    Pointing,
    /// On a line, a digit lies in one box.
    Claiming,
    /// Some cells of a unit have as many candidates between them.
    NakedSubset,
    /// Some digits have as many places in a unit between them.
    HiddenSubset,
    /// In some rows a digit lies in as many columns, or the other way round.
    Fish,
    /// No technique applies, so the solution's digit is placed.
    Search,
}

impl Technique {
    pub(super) fn difficulty(self) -> Difficulty {
        match self {
            Self::NakedSingle | Self::HiddenSingle => Difficulty::Singles,
            Self::Pointing | Self::Claiming => Difficulty::LockedCandidates,
            Self::NakedSubset | Self::HiddenSubset => Difficulty::Subsets,
            Self::Fish => Difficulty::Fish,
            Self::Search => Difficulty::Search,
        }
    }
}

/// Places a digit or removes candidates. It displays as one line of text.
#[derive(Clone, Debug)]
pub struct Step {
    technique: Technique,
    side: usize,
    digits: u16,
    /// The units that the pattern lies in, one bit each.
    units: u64,
    placed_at: Option<usize>,
    removed: [u16; MAX_CELLS],
}

impl Step {
    pub(super) fn place(
        grid: &Grid,
        technique: Technique,
        cell: usize,
        digit: u8,
        unit: Option<usize>,
    ) -> Self {
        let units = unit.map_or(0, |unit| 1 << unit);
        Self { placed_at: Some(cell), ..Self::removal(grid, technique, set_of(digit), units) }
    }

    pub(super) fn removal(grid: &Grid, technique: Technique, digits: u16, units: u64) -> Self {
        Self {
            technique,
            side: grid.side(),
            digits,
            units,
            placed_at: None,
            removed: [0; MAX_CELLS],
        }
    }

    pub(super) fn remove(&mut self, cell: usize, digits: u16) {
        self.removed[cell] = digits;
    }

    /// What the step rests on.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The digits of the pattern: bit `d - 1` for digit `d`.
    pub fn digits(&self) -> u16 {
        self.digits
    }

    /// The cell and digit placed. The digit then leaves the candidates of the cell's peers.
    pub fn placement(&self) -> Option<(usize, u8)> {
        self.placed_at.map(|cell| (cell, digit_of(self.digits)))
    }

    /// For each cell, the candidates removed. All zero for a placement.
    pub fn removed(&self) -> &[u16] {
        &self.removed[..self.side * self.side]
    }

    fn name(&self) -> &'static str {
        let by_size = |names: [&'static str; 3], size: u32| names[size as usize - 2];
        let digits = self.digits.count_ones();
        match self.technique {
            Technique::NakedSingle => "naked single",
            Technique::HiddenSingle => "hidden single",
            Technique::Pointing => "pointing",
            Technique::Claiming => "claiming",
            Technique::NakedSubset => by_size(["naked pair", "naked triple", "naked quad"], digits),
            Technique::HiddenSubset => {
                by_size(["hidden pair", "hidden triple", "hidden quad"], digits)
            }
            Technique::Fish => {
                by_size(["x-wing", "swordfish", "jellyfish"], self.units.count_ones())
            }
            Technique::Search => "search",
        }
    }
}

/// Writes the positions of the set bits from 1, with commas.
fn write_list(f: &mut fmt::Formatter<'_>, set: u16) -> fmt::Result {
    bits(set)
        .enumerate()
        .try_for_each(|(i, bit)| write!(f, "{}{}", if i > 0 { "," } else { "" }, bit + 1))
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.side;
        f.write_str(self.name())?;
        if self.placed_at.is_none() {
            f.write_str(" ")?;
            write_list(f, self.digits)?;
        }
        if self.units != 0 {
            let kind = self.units.trailing_zeros() as usize / side;
            let plural = if self.units.is_power_of_two() { "" } else { "s" };
            write!(f, " in {}{plural} ", ["row", "column", "box"][kind])?;
            write_list(f, (self.units >> (kind * side)) as u16)?;
        }
        f.write_str(":")?;
        if let Some((cell, digit)) = self.placement() {
            return write!(f, " r{}c{}={digit}", cell / side + 1, cell % side + 1);
        }
        for (cell, &digits) in self.removed().iter().enumerate().filter(|&(_, &digits)| digits != 0)
        {
            write!(f, " r{}c{}-", cell / side + 1, cell % side + 1)?;
            write_list(f, digits)?;
        }
        Ok(())
    }
}
