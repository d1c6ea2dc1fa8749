//! Making puzzles, and taking needless givens out of them.
//!
//! Every choice comes from the seed and from facts about the puzzle (is it unique, how hard is
//! it), never from the order in which an engine searches. So tuning an engine changes no puzzle.

use super::draft::{Bar, Draft, Orbit};
use super::grid::{Grid, cell_count};
use super::options::{Meter, Options};
use super::techniques::{Difficulty, difficulty_up_to};
use super::{Rules, Square};
use crate::Error;
use crate::random::Random;

/// How many grids are tried for a difficulty when the caller sets no budget. Some requests, such
/// as a 4×4 puzzle that needs a fish, can never be met.
pub(super) const DEFAULT_ATTEMPTS: u64 = 5000;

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

/// A puzzle with exactly one solution, the same for the same arguments in every release.
///
/// Without a `difficulty` it is minimal: no given (with a symmetry, no set of matching givens)
/// can go. With one it has exactly that rating, and none can go without making it harder or
/// ambiguous.
///
/// # Errors
/// [`Error::BadArgument`] for a box size outside 1 to 4. [`Error::BudgetSpent`] when the budget
/// or, without one, 5,000 grids gave no such puzzle. [`Error::Cancelled`], [`Error::NoMemory`].
pub fn generate(
    box_size: usize,
    seed: u64,
    symmetry: Symmetry,
    difficulty: Option<Difficulty>,
    options: &Options,
) -> Result<Grid, Error> {
    cell_count(box_size)?;
    let rules = Rules::with_boxes([box_size; 2]);
    rules.generate_rated(seed, symmetry, difficulty, options).map(Square::to_grid)
}

/// Blanks, in reading order, every given that the one solution does not depend on. With a
/// symmetry, matching givens go together or not at all.
///
/// # Errors
/// Those of [`Grid::solve`], and [`Error::SeveralSolutions`].
pub fn minimize(puzzle: &Grid, symmetry: Symmetry, options: &Options) -> Result<Grid, Error> {
    puzzle.check_givens()?;
    puzzle.rules().minimize(&puzzle.into(), symmetry, options).map(Square::to_grid)
}

impl Rules<'_> {
    /// A puzzle with exactly one solution, the same for the same arguments in every release.
    ///
    /// Up to 16×16 it is minimal, as from [`generate`]. A larger one keeps the givens that singles
    /// need to solve it.
    ///
    /// # Errors
    /// [`Error::NoSolution`] if no grid obeys the rules. [`Error::BudgetSpent`],
    /// [`Error::Cancelled`], [`Error::NoMemory`].
    pub fn generate(
        &self,
        seed: u64,
        symmetry: Symmetry,
        options: &Options,
    ) -> Result<Square, Error> {
        self.generate_rated(seed, symmetry, None, options)
    }

    /// Only the rules of a [`Grid`] have difficulties.
    pub(crate) fn generate_rated(
        &self,
        seed: u64,
        symmetry: Symmetry,
        difficulty: Option<Difficulty>,
        options: &Options,
    ) -> Result<Square, Error> {
        if difficulty.is_some() && self.grid_box_size().is_none() {
            return Err(Error::BadArgument);
        }
        let (random, meter) = (&mut Random::new(seed), &mut Meter::new(options));
        for _ in 0..options.budget.unwrap_or(DEFAULT_ATTEMPTS) {
            let mut draft = Draft::full(self, random, meter)?;
            let mut orbits = symmetry.orbits(self.side())?;
            random.shuffle(&mut orbits);
            draft.thin_out(&orbits, Bar::for_new_puzzle(self, difficulty), meter)?;
            if difficulty
                .is_none_or(|wanted| difficulty_up_to(&draft.puzzle.to_grid(), wanted) == wanted)
            {
                return Ok(draft.puzzle);
            }
        }
        Err(Error::BudgetSpent)
    }

    /// A puzzle with exactly one solution and `givens` givens, or as near above as its grid allows.
    pub(crate) fn generate_with_givens(
        &self,
        seed: u64,
        givens: usize,
        symmetry: Symmetry,
        options: &Options,
    ) -> Result<Square, Error> {
        let (random, meter) = (&mut Random::new(seed), &mut Meter::new(options));
        let (mut draft, mut left) = (Draft::full(self, random, meter)?, self.cells());
        let mut orbits = symmetry.orbits(self.side())?;
        random.shuffle(&mut orbits);
        for orbit in &orbits {
            if left >= givens + orbit.len()
                && draft.blank(orbit, Bar::for_new_puzzle(self, None), meter)?
            {
                left -= orbit.len();
            }
        }
        Ok(draft.puzzle)
    }

    /// Like [`minimize`], under these rules.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve), and [`Error::SeveralSolutions`].
    pub fn minimize(
        &self,
        puzzle: &Square,
        symmetry: Symmetry,
        options: &Options,
    ) -> Result<Square, Error> {
        self.minimize_in_order(puzzle, symmetry, None, options)
    }

    /// With a `seed`, the givens are tried in a random order.
    pub(crate) fn minimize_in_order(
        &self,
        puzzle: &Square,
        symmetry: Symmetry,
        seed: Option<u64>,
        options: &Options,
    ) -> Result<Square, Error> {
        let (mut draft, meter) = (Draft::of(self, puzzle)?, &mut Meter::new(options));
        let mut orbits = symmetry.orbits(self.side())?;
        seed.inspect(|&seed| Random::new(seed).shuffle(&mut orbits));
        let solution = draft.board.solve_metered(2, false, meter).unique()?;
        draft.board.expect_near(&solution)?;
        draft.thin_out(&orbits, Bar::Unique, meter)?;
        Ok(draft.puzzle)
    }

    /// A random square without blanks.
    pub(crate) fn full_square(
        &self,
        random: &mut Random,
        options: &Options,
    ) -> Result<Square, Error> {
        Draft::full(self, random, &mut Meter::new(options)).map(|draft| draft.puzzle)
    }

    /// Blanks each of `cells` in turn if the puzzle stays unique, and no harder than `ceiling`.
    pub(crate) fn blank_spare_givens(
        &self,
        puzzle: &Square,
        cells: &[u8],
        ceiling: Option<Difficulty>,
        options: &Options,
    ) -> Result<Square, Error> {
        let (mut draft, meter) = (Draft::of(self, puzzle)?, &mut Meter::new(options));
        for &cell in cells.iter().filter(|&&cell| puzzle.cells()[usize::from(cell)] != 0) {
            draft.blank(&[cell.into()], Bar::for_new_puzzle(self, ceiling), meter)?;
        }
        Ok(draft.puzzle)
    }
}
