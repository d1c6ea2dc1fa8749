//! The methods of [`Rules`] that remove unnecessary givens (filled cells) from an existing puzzle.
//! The removal itself is done by [`Draft`], which the generator uses too.

use super::draft::{Draft, Requirement};
use super::options::{Meter, Options};
use super::{Difficulty, Grid, Rules, Symmetry};
use crate::Error;
use crate::random::Random;

impl Rules<'_> {
    /// Returns `puzzle` without the givens that are not needed to keep its solution unique. The
    /// givens are tried row by row. With a symmetry, symmetric givens are removed together or not
    /// at all.
    ///
    /// # Errors
    /// The errors of [`solve`](Self::solve), and [`Error::SeveralSolutions`] if the puzzle has more
    /// than one solution.
    pub fn minimize(
        &self,
        puzzle: &Grid,
        symmetry: Symmetry,
        options: &Options,
    ) -> Result<Grid, Error> {
        self.minimize_in_order(puzzle, symmetry, None, options)
    }

    /// Works like [`minimize`](Self::minimize), but tries the givens in a random order if a `seed`
    /// is given.
    pub(crate) fn minimize_in_order(
        &self,
        puzzle: &Grid,
        symmetry: Symmetry,
        seed: Option<u64>,
        options: &Options,
    ) -> Result<Grid, Error> {
        let meter = &mut Meter::new(options);
        let mut draft = Draft::of_unproved(self, puzzle, meter)?;
        let mut orbits = symmetry.orbits(self.side())?;
        if let Some(seed) = seed {
            Random::new(seed).shuffle(&mut orbits);
        }
        draft.thin_out(&orbits, Requirement::Unique, 0, meter)?;
        Ok(draft.puzzle)
    }

    /// Tries to blank each of `cells` in turn. A cell is blanked only if the puzzle keeps its
    /// unique solution and gets no harder than `ceiling`. `puzzle` must have exactly one solution.
    pub(crate) fn blank_spare_givens(
        &self,
        puzzle: &Grid,
        cells: &[u16],
        ceiling: Option<Difficulty>,
        options: &Options,
    ) -> Result<Grid, Error> {
        let mut draft = Draft::of(self, puzzle)?;
        let meter = &mut Meter::new(options);
        for &cell in cells.iter().filter(|&&cell| puzzle.cells()[usize::from(cell)] != 0) {
            draft.blank(&[cell], Requirement::for_new_puzzle(self, ceiling), meter)?;
        }
        Ok(draft.puzzle)
    }
}
