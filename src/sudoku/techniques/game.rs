//! The input of rating, explaining and hinting: a puzzle's filled cells, its pencil marks, or both.

use crate::Error;
use crate::sudoku::board::Board;
use crate::sudoku::options::Meter;
use crate::sudoku::{Grid, Rules};

/// A puzzle in the state that a player has reached. A `&Grid` converts into a `Game`.
///
/// Pencil marks are one mask for each cell, row by row, with bit `d - 1` set if the cell may hold
/// digit `d`. A mark is ignored if its digit is already filled in elsewhere in the same unit, such
/// as the same row.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Game<'a> {
    /// The filled cells, without pencil marks.
    Grid(&'a Grid),
    /// Only pencil marks. A cell with exactly one mark counts as filled.
    Marks(&'a [u32]),
    /// The filled cells, and pencil marks for the blank cells.
    GridAndMarks(&'a Grid, &'a [u32]),
}

impl<'a> From<&'a Grid> for Game<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::Grid(grid)
    }
}

impl<'a> Game<'a> {
    /// Returns the game made of `grid`, `marks` or both. Returns `None` if both are `None`.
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

    /// Returns a grid of the filled cells.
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

    /// Returns the mask of the digits that the game allows in `cell`. Digits that other cells rule
    /// out are not removed from the mask.
    #[inline(always)]
    pub(super) fn set_at(self, cell: usize) -> u32 {
        match self {
            Self::Marks(marks) => marks[cell],
            Self::GridAndMarks(grid, marks) if grid.cells()[cell] == 0 => marks[cell],
            Self::Grid(grid) | Self::GridAndMarks(grid, _) => grid.set_of(grid.cells()[cell]),
        }
    }

    /// Returns the result of [`Self::set_at`] for every cell, row by row.
    pub(super) fn sets(self, rules: &Rules) -> impl Iterator<Item = u32> {
        (0..rules.cells()).map(move |cell| self.set_at(cell))
    }

    /// Checks that the game has the size that `rules` need, and that no mark is out of range. Call
    /// this before the methods that read cells, which assume a valid game.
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

    /// Checks the game and returns its solution. Fails unless there is exactly one solution.
    pub(super) fn only_solution(self, rules: &Rules, meter: &mut Meter) -> Result<Grid, Error> {
        self.check(rules)?;
        if let Self::Grid(puzzle) = self {
            return rules.only_solution(puzzle, meter);
        }
        Board::new(rules)?.load(self.sets(rules)).solve_metered(2, false, meter).unique()
    }
}
