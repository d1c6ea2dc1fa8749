//! One step of an explanation, and how hard it is.

use crate::sudoku::Grid;
use crate::sudoku::sets::set_of;
use std::fmt;

/// The techniques go up to 16×16, so that a set of digits fits 16 bits.
pub(super) const MAX_RATED_CELLS: usize = 256;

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

/// As the `rate` subcommand prints it, such as `locked-candidates`.
impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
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

/// An estimate of a rating on the Sukaku Explainer scale. It displays as `7.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(in crate::sudoku) u8);

impl Score {
    pub(crate) const LOWEST: Self = Self(10);

    /// Where the scale ends here: no technique applies.
    pub(crate) const HIGHEST: Self = Self(95);

    pub(crate) fn from_tenths(tenths: u32) -> Option<Self> {
        let score = Self(tenths.try_into().ok()?);
        (Self::LOWEST..=Self::HIGHEST).contains(&score).then_some(score)
    }

    /// From 10 to 95. The last stands for 9.5 or more.
    pub fn tenths(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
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
    /// An XY-wing, an XYZ-wing, or the like with four or five cells.
    Wing,
    /// Two digits must not be free to change places in a rectangle.
    UniqueRectangle,
    /// The bivalue universal grave: not every blank may be left with two candidates.
    Bug,
    /// A chain through the places of one digit.
    SingleDigitChain,
    /// A chain whose candidates are false and true in turn.
    AlternatingChain,
    /// Several chains with one outcome, or a net of them that ends in a contradiction.
    ForcingChain,
    /// From [`hint`](super::hint): a wrong entry or a wrongly removed mark. The pattern has each
    /// cell that may be to blame, with a digit that mends it. If that is certain, the step places it.
    Mistake,
}

impl Technique {
    pub(super) fn difficulty(self) -> Difficulty {
        match self {
            Self::NakedSingle | Self::HiddenSingle => Difficulty::Singles,
            Self::Pointing | Self::Claiming => Difficulty::LockedCandidates,
            Self::NakedSubset | Self::HiddenSubset => Difficulty::Subsets,
            Self::Fish => Difficulty::Fish,
            _ => Difficulty::Search,
        }
    }

    /// The rating that it gives a puzzle, if that lies beyond fish.
    pub(super) fn family(self) -> Option<&'static str> {
        Some(match self {
            Self::Wing => "wings",
            Self::UniqueRectangle | Self::Bug => "uniqueness",
            Self::SingleDigitChain => "single-digit-chains",
            Self::AlternatingChain => "alternating-chains",
            Self::ForcingChain => "forcing-chains",
            Self::Search => Difficulty::Search.name(),
            _ => return None,
        })
    }
}

/// What a candidate is in a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It belongs to a pattern that is no chain.
    Part,
    /// A chain takes it to be true.
    True,
    /// A chain takes it to be false.
    False,
}

/// A candidate in the pattern of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The index of its cell.
    pub cell: usize,
    /// Its digit.
    pub digit: u8,
    /// What it is in the pattern.
    pub role: Role,
    /// The index of the earlier mark that it follows from. `None` where a chain starts, and for a part.
    pub cause: Option<usize>,
}

impl Mark {
    pub(super) fn new(cell: usize, digit_from_0: usize, role: Role, cause: Option<usize>) -> Self {
        Self { cell, digit: digit_from_0 as u8 + 1, role, cause }
    }
}

/// What a net leaves without a candidate: a cell, or a unit and a digit.
#[derive(Clone, Copy, Debug)]
pub(super) enum DeadEnd {
    Cell(usize),
    Unit(usize, u8),
}

/// Places a digit or removes candidates. It displays as one line of text.
#[derive(Clone, Debug)]
pub struct Step {
    technique: Technique,
    /// Where the technique and the size do not tell it.
    pub(super) name: Option<&'static str>,
    pub(super) side: usize,
    pub(super) digits: u16,
    /// The units that the pattern lies in, one bit each.
    pub(super) units: u64,
    pub(super) score: Option<Score>,
    pub(super) pattern: Vec<Mark>,
    pub(super) dead_end: Option<DeadEnd>,
    placed: Option<(usize, u8)>,
    removed: [u16; MAX_RATED_CELLS],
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
        Self::removal(grid, technique, set_of(digit), units).placing(cell, digit)
    }

    pub(super) fn removal(grid: &Grid, technique: Technique, digits: u16, units: u64) -> Self {
        Self {
            technique,
            name: None,
            side: grid.side(),
            digits,
            units,
            score: None,
            pattern: Vec::new(),
            dead_end: None,
            placed: None,
            removed: [0; MAX_RATED_CELLS],
        }
    }

    pub(super) fn named(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub(super) fn placing(self, cell: usize, digit: u8) -> Self {
        Self { placed: Some((cell, digit)), ..self }
    }

    pub(super) fn remove(&mut self, cell: usize, digits: u16) {
        self.removed[cell] |= digits;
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
        self.placed
    }

    /// For each cell, the candidates removed. All zero for a placement.
    pub fn removed(&self) -> &[u16] {
        &self.removed[..self.side * self.side]
    }

    /// `None` for a step of [`explain`](crate::sudoku::Rules::explain), and for a mistake.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// The candidates that the step rests on. Empty for a step of [`explain`](crate::sudoku::Rules::explain).
    pub fn pattern(&self) -> &[Mark] {
        &self.pattern
    }
}
