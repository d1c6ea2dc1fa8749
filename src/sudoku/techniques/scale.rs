//! The two ways to say how hard a puzzle is.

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
