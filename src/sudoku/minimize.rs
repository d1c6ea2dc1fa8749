//! Taking needless givens out of a puzzle.

use super::draft::{Draft, Requirement};
use super::options::{Meter, Options};
use super::{Difficulty, Grid, Rules, Symmetry};
use crate::Error;
use crate::random::Random;

impl Rules<'_> {
    /// Blanks, in reading order, every given that the one solution does not depend on. With a
    /// symmetry, matching givens go together or not at all.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve), and [`Error::SeveralSolutions`].
    pub fn minimize(
        &self,
        puzzle: &Grid,
        symmetry: Symmetry,
        options: &Options,
    ) -> Result<Grid, Error> {
        self.minimize_in_order(puzzle, symmetry, None, options)
    }

    /// With a `seed`, the givens are tried in a random order.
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
        seed.inspect(|&seed| Random::new(seed).shuffle(&mut orbits));
        draft.thin_out(&orbits, Requirement::Unique, 0, meter)?;
        Ok(draft.puzzle)
    }

    /// Blanks each of `cells` in turn if the puzzle stays unique, and no harder than `ceiling`.
    pub(crate) fn blank_spare_givens(
        &self,
        puzzle: &Grid,
        cells: &[u16],
        ceiling: Option<Difficulty>,
        options: &Options,
    ) -> Result<Grid, Error> {
        let (mut draft, meter) = (Draft::of(self, puzzle)?, &mut Meter::new(options));
        for &cell in cells.iter().filter(|&&cell| puzzle.cells()[usize::from(cell)] != 0) {
            draft.blank(&[cell], Requirement::for_new_puzzle(self, ceiling), meter)?;
        }
        Ok(draft.puzzle)
    }
}
