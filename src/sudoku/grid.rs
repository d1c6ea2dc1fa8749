//! [`Grid`], which holds the digits of a puzzle or a solution of any supported size. The rules are
//! kept separately, in `rules.rs`, and the conversion to and from text is in `grid_text.rs`.

use crate::Error;

pub(crate) const MAX_SIDE: usize = 25;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A square of up to 25×25 cells. Each cell holds a digit from 1 up, or 0 for a blank. A grid does
/// not know which cells must differ: [`Rules`](super::Rules) say that.
///
/// As text, a cell is one character: `1` to `9` and then `A` to `P`, or `.` for a blank. `{}`
/// prints a grid on one line, and `{:#}` prints one line for each row.
///
/// ```
/// use gridsolve::sudoku::Grid;
///
/// let grid: Grid = "1004 0010 0100 4020".parse()?;
/// assert_eq!((grid.side(), grid.cells()[3]), (4, 4));
/// assert_eq!(grid.to_string(), "1..4..1..1..4.2.");
/// assert_eq!(format!("{grid:#}"), "1..4\n..1.\n.1..\n4.2.");
/// # Ok::<(), gridsolve::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    side: u8,
    /// The cells, row by row. Entries after the first `side * side` are 0.
    cells: [u8; MAX_CELLS],
}

/// Returns the side of a square with this many cells, or `None` if no supported grid has that many.
pub(crate) fn side_of(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&side| side * side == cells && (1..=MAX_SIDE).contains(&side))
}

impl Grid {
    /// Makes a grid from its cells, listed row by row.
    ///
    /// # Errors
    /// - [`Error::BadArgument`] unless the cells make a square with a side from 1 to 25.
    /// - [`Error::BadCell`] if a digit is greater than the side.
    pub fn new(cells: &[u8]) -> Result<Self, Error> {
        let mut grid = Self::blank(side_of(cells.len()).ok_or(Error::BadArgument)?);
        if cells.iter().fold(0, |most, &digit| digit.max(most)) > grid.side {
            return Err(Error::BadCell);
        }
        grid.cells_mut().copy_from_slice(cells);
        Ok(grid)
    }

    /// Makes a 9×9 grid from the characters that [`solve`](super::solve()) takes and returns: `1`
    /// to `9`, with `.` or `0` for a blank.
    ///
    /// # Errors
    /// [`Error::BadCell`] for any other character.
    pub fn from_text(text: &[u8; 81]) -> Result<Self, Error> {
        Self::new(&text.map(|cell| if cell == b'.' { 0 } else { cell.wrapping_sub(b'0') }))
    }

    pub(crate) fn blank(side: usize) -> Self {
        Self { side: side as u8, cells: [0; MAX_CELLS] }
    }

    /// Makes a grid without checking it: the caller must pass a valid side and valid digits. If
    /// there are fewer digits than cells, the remaining cells are blank.
    pub(crate) fn from_digits(side: usize, digits: impl IntoIterator<Item = u8>) -> Self {
        let mut grid = Self::blank(side);
        grid.cells_mut().iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit);
        grid
    }

    /// Returns the number of rows, which is also the number of columns and of digits.
    pub fn side(&self) -> usize {
        self.side.into()
    }

    /// Returns the cells, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.side() * self.side()]
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [u8] {
        let len = self.side() * self.side();
        &mut self.cells[..len]
    }

    pub(crate) fn set(&mut self, cell: usize, digit: u8) {
        self.cells[cell] = digit;
    }

    /// Returns the number of cells that are not blank.
    pub(super) fn given_count(&self) -> usize {
        self.cells().iter().filter(|&&digit| digit != 0).count()
    }

    /// Returns the mask for a cell that holds `digit`: only bit `digit - 1`, or the bits of all
    /// digits if `digit` is 0 (a blank).
    #[inline]
    pub(super) fn set_of(&self, digit: u8) -> u32 {
        std::hint::select_unpredictable(digit == 0, (1 << self.side) - 1, 1 << digit >> 1)
    }

    /// Returns a mask of possible digits for each cell, row by row. A filled cell has only its own
    /// digit. A blank cell has every digit, whatever the other cells hold.
    pub(crate) fn sets(&self) -> impl Iterator<Item = u32> {
        self.cells().iter().map(|&digit| self.set_of(digit))
    }
}
