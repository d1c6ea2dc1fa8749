//! A puzzle as far as it has been played.

use crate::Error;
use crate::sudoku::board::Board;
use crate::sudoku::options::Meter;
use crate::sudoku::{Grid, Rules};

/// A puzzle as far as it has been played. A `&Grid` converts to it.
///
/// Pencil marks are a mask for each cell, row by row, with bit `d - 1` for digit `d`. A mark that a
/// filled peer rules out does not count.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Game<'a> {
    /// The filled cells, without pencil marks.
    Grid(&'a Grid),
    /// Pencil marks alone. A cell with one mark counts as filled.
    Marks(&'a [u32]),
    /// The filled cells, and the pencil marks of the others.
    GridAndMarks(&'a Grid, &'a [u32]),
}

impl<'a> From<&'a Grid> for Game<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::Grid(grid)
    }
}

impl<'a> Game<'a> {
    /// `None` if neither is given.
    pub(crate) fn of(grid: Option<&'a Grid>, marks: Option<&'a [u32]>) -> Option<Self> {
        match (grid, marks) {
            (Some(grid), Some(marks)) => Some(Self::GridAndMarks(grid, marks)),
            _ => grid.map(Self::Grid).or(marks.map(Self::Marks)),
        }
    }

    pub(super) fn marks(self) -> Option<&'a [u32]> {
        match self {
            Self::Grid(_) => None,
            Self::Marks(marks) | Self::GridAndMarks(_, marks) => Some(marks),
        }
    }

    /// The filled cells.
    pub(crate) fn entries(self) -> Grid {
        let only_digit = |marks: &u32| {
            if marks.is_power_of_two() { marks.trailing_zeros() as u8 + 1 } else { 0 }
        };
        match self {
            Self::Grid(grid) | Self::GridAndMarks(grid, _) => *grid,
            Self::Marks(marks) => {
                Grid::from_digits(marks.len().isqrt(), marks.iter().map(only_digit))
            }
        }
    }

    /// The digits that a cell may take, whatever its peers hold.
    #[inline(always)]
    pub(super) fn set_at(self, cell: usize) -> u32 {
        match self {
            Self::Marks(marks) => marks[cell],
            Self::GridAndMarks(grid, marks) if grid.cells()[cell] == 0 => marks[cell],
            Self::Grid(grid) | Self::GridAndMarks(grid, _) => grid.set_of(grid.cells()[cell]),
        }
    }

    /// [`set_at`](Self::set_at) for every cell, row by row.
    pub(super) fn sets(self, rules: &Rules) -> impl Iterator<Item = u32> {
        (0..rules.cells()).map(move |cell| self.set_at(cell))
    }

    /// The other methods take only a game that has passed this.
    pub(super) fn check(self, rules: &Rules) -> Result<(), Error> {
        if let Self::Grid(grid) | Self::GridAndMarks(grid, _) = self {
            rules.check_side(grid)?;
        }
        match self.marks() {
            Some(marks) if marks.len() != rules.cells() => Err(Error::BadArgument),
            Some(marks) if marks.iter().any(|mask| mask >> rules.side() != 0) => {
                Err(Error::BadCell)
            }
            _ => Ok(()),
        }
    }

    /// Checks the game, which must have exactly one solution.
    pub(super) fn only_solution(self, rules: &Rules, meter: &mut Meter) -> Result<Grid, Error> {
        self.check(rules)?;
        if let Self::Grid(puzzle) = self {
            return rules.only_solution(puzzle, meter);
        }
        Board::new(rules)?.load(self.sets(rules)).solve_metered(2, false, meter).unique()
    }
}
