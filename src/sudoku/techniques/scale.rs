//! The two measures of how hard a puzzle is: a named [`Difficulty`], which `basic.rs` finds, and a
//! finer numeric [`Score`], which `all/` finds.

use std::fmt;

/// The hardest kind of technique that a puzzle needs. The variants are ordered from easy to hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked and hidden singles.
    Singles,
    /// Pointing and claiming: a digit is confined to the cells that two units share, such as a box
    /// and a row.
    LockedCandidates,
    /// Naked and hidden pairs, triples and quads.
    Subsets,
    /// X-wing, swordfish and jellyfish.
    Fish,
    /// The easier techniques are not enough to solve the puzzle.
    Search,
}

/// Writes the name that the `rate` subcommand prints, such as `locked-candidates`.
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

/// An estimate of the rating that the program Sukaku Explainer would give. It displays as a number
/// with one decimal, such as `7.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(in crate::sudoku) u8);

impl Score {
    pub(crate) const LOWEST: Self = Self(10);

    /// The highest score, 9.5. A puzzle gets it when none of this library's techniques applies.
    pub(crate) const HIGHEST: Self = Self(95);

    /// Returns the score with this many tenths, or `None` if that is outside 1.0 to 9.5.
    pub(crate) fn from_tenths(tenths: u32) -> Option<Self> {
        let score = Self(tenths.try_into().ok()?);
        (Self::LOWEST..=Self::HIGHEST).contains(&score).then_some(score)
    }

    /// Returns the score in tenths, from 10 to 95. The value 95 means 9.5 or more.
    pub fn tenths(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}
