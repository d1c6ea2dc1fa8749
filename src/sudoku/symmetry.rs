//! The patterns that a puzzle's givens can form.

use crate::Error;
use arrayvec::ArrayVec;

/// Cells that are given or blank together.
pub(super) type Orbit = ArrayVec<u16, 4>;

/// The pattern that a puzzle's givens form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// Unchanged by a quarter turn.
    Rotate90,
    /// Unchanged by a half turn.
    Rotate180,
    /// Left and right mirror each other.
    Mirror,
    /// Mirrored in the main diagonal.
    Diagonal,
}

impl Symmetry {
    fn image(self, cell: usize, side: usize) -> usize {
        let (row, col, last) = (cell / side, cell % side, side - 1);
        let (row, col) = match self {
            Self::None => (row, col),
            Self::Rotate90 => (col, last - row),
            Self::Rotate180 => (last - row, last - col),
            Self::Mirror => (row, last - col),
            Self::Diagonal => (col, row),
        };
        row * side + col
    }

    /// Every orbit once, in the order of its first cell.
    pub(super) fn orbits(self, side: usize) -> Result<Vec<Orbit>, Error> {
        let orbit_from = |first: usize| {
            let next = move |&cell: &usize| Some(self.image(cell, side)).filter(|&c| c != first);
            std::iter::successors(Some(first), next).map(|cell| cell as u16).collect::<Orbit>()
        };
        let mut orbits = Vec::new();
        orbits.try_reserve_exact(side * side)?;
        let every = (0..side * side).map(orbit_from);
        orbits.extend(every.filter(|orbit| orbit.iter().all(|&c| c >= orbit[0])));
        Ok(orbits)
    }
}
