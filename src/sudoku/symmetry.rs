//! The symmetries that the pattern of a puzzle's givens (its filled cells) can have. Generating and
//! minimizing keep a symmetry by removing symmetric cells together.

use crate::Error;
use arrayvec::ArrayVec;

/// A set of cells that a symmetry maps onto each other. In a symmetric puzzle, the cells of an
/// orbit are either all filled or all blank.
pub(super) type Orbit = ArrayVec<u16, 4>;

/// The symmetry of the pattern of filled cells in a puzzle. It concerns only which cells are
/// filled, not their digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// No symmetry is required.
    #[default]
    None,
    /// The pattern is unchanged when the grid is rotated by 90 degrees.
    Rotate90,
    /// The pattern is unchanged when the grid is rotated by 180 degrees.
    Rotate180,
    /// The left and right halves of the pattern are mirror images.
    Mirror,
    /// The pattern is mirrored in the diagonal from the top left to the bottom right.
    Diagonal,
}

impl Symmetry {
    /// Returns the cell to which this symmetry maps `cell`.
    fn image(self, cell: usize, side: usize) -> usize {
        let (row, col) = (cell / side, cell % side);
        let last = side - 1;
        let (row, col) = match self {
            Self::None => (row, col),
            Self::Rotate90 => (col, last - row),
            Self::Rotate180 => (last - row, last - col),
            Self::Mirror => (row, last - col),
            Self::Diagonal => (col, row),
        };
        row * side + col
    }

    /// Returns each orbit of a grid with this side once, sorted by the orbit's lowest cell.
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
