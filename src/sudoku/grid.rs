//! A Sudoku of any supported size, and what can be read off it without searching.

use super::Rules;
use super::sets::set_of;
use crate::Error;

pub(crate) const MAX_BOX_SIZE: usize = 4;
pub(crate) const MAX_CELLS: usize = 256;

/// A grid of 1×1, 4×4, 9×9 or 16×16 cells: digits from 1 up, and 0 for a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid {
    box_size: usize,
    cells: [u8; MAX_CELLS],
}

/// The number of cells of a grid with this box size.
pub(crate) fn cell_count(box_size: usize) -> Result<usize, Error> {
    match box_size {
        1..=MAX_BOX_SIZE => Ok(box_size.pow(4)),
        _ => Err(Error::BadArgument),
    }
}

impl Grid {
    /// A grid from its cells, row by row. A classic Sudoku has box size 3.
    ///
    /// # Errors
    /// [`Error::BadArgument`] unless `box_size` is 1 to 4 and there are `box_size`⁴ cells;
    /// [`Error::BadCell`] for a digit above `box_size`².
    pub fn new(box_size: usize, cells: &[u8]) -> Result<Self, Error> {
        if cell_count(box_size)? != cells.len() {
            return Err(Error::BadArgument);
        }
        if cells.iter().any(|&digit| usize::from(digit) > box_size * box_size) {
            return Err(Error::BadCell);
        }
        Ok(Self::from_digits(box_size, cells.iter().copied()))
    }

    /// A 9×9 grid from `1` to `9`, with `.` or `0` for a blank.
    ///
    /// # Errors
    /// [`Error::BadCell`] for any other character.
    pub fn from_text(text: &[u8; 81]) -> Result<Self, Error> {
        Self::new(3, &text.map(|c| if c == b'.' { 0 } else { c.wrapping_sub(b'0') }))
    }

    /// The caller vouches for the size and the digits. Cells past the last digit are blank.
    pub(crate) fn from_digits(box_size: usize, digits: impl IntoIterator<Item = u8>) -> Self {
        let mut cells = [0; MAX_CELLS];
        cells.iter_mut().zip(digits).for_each(|(cell, digit)| *cell = digit);
        Self { box_size, cells }
    }

    /// The side of a box: 3 for a 9×9 grid.
    pub fn box_size(&self) -> usize {
        self.box_size
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.side() * self.side()]
    }

    pub(crate) fn set(&mut self, cell: usize, digit: u8) {
        self.cells[cell] = digit;
    }

    pub(crate) fn side(&self) -> usize {
        self.box_size * self.box_size
    }

    pub(crate) fn rules(&self) -> Rules<'static> {
        Rules::with_boxes([self.box_size; 2])
    }

    /// The digits that each cell of a 9×9 grid may take, before any is ruled out.
    pub(crate) fn to_marks(self) -> [u16; 81] {
        let mut sets = self.sets();
        [(); 81].map(|()| sets.next().unwrap_or(0))
    }

    pub(super) fn all_digits(&self) -> u16 {
        u16::MAX >> (16 - self.side())
    }

    /// Each cell's given, or else every digit.
    pub(super) fn sets(&self) -> impl Iterator<Item = u16> {
        self.cells().iter().map(|&digit| if digit == 0 { self.all_digits() } else { set_of(digit) })
    }

    /// A cell's row, column and box, as indices among all the units in that order.
    pub(crate) fn units_of(&self, cell: usize) -> [usize; 3] {
        let (size, side) = (self.box_size, self.side());
        let (row, col) = (cell / side, cell % side);
        [row, side + col, 2 * side + row / size * size + col / size]
    }

    /// The first other cell that has the digit of `cell`, and shares a unit with it.
    pub(crate) fn twin_of(&self, cell: usize) -> Option<usize> {
        let units = self.units_of(cell);
        (0..self.cells().len()).find(|&other| {
            self.cells[other] == self.cells[cell]
                && other != cell
                && self.units_of(other).iter().any(|unit| units.contains(unit))
        })
    }

    /// The digits given in each unit, or the first clash in reading order.
    fn given_digits(&self) -> Result<[u16; 48], Error> {
        let mut given = [0; 48];
        for (cell, &digit) in self.cells().iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for unit in self.units_of(cell) {
                if given[unit] & set_of(digit) != 0 {
                    let is_twin =
                        |&c: &usize| self.cells[c] == digit && self.units_of(c).contains(&unit);
                    let twin = (0..cell).find(is_twin).expect("an earlier cell gave the digit");
                    return Err(Error::Conflict(twin as u8, cell as u8));
                }
                given[unit] |= set_of(digit);
            }
        }
        Ok(given)
    }

    /// Checks that no two givens clash.
    ///
    /// # Errors
    /// [`Error::Conflict`] with the first two that do.
    pub fn check_givens(&self) -> Result<(), Error> {
        self.given_digits().map(drop)
    }

    /// Writes, for each cell, its given or the digits that no given peer rules out.
    /// Bit `d - 1` stands for digit `d`.
    ///
    /// # Errors
    /// [`Error::BadArgument`] unless there is one mask a cell; [`Error::Conflict`].
    pub fn candidates(&self, masks: &mut [u16]) -> Result<(), Error> {
        if masks.len() != self.cells().len() {
            return Err(Error::BadArgument);
        }
        let given = self.given_digits()?;
        for (cell, mask) in masks.iter_mut().enumerate() {
            *mask = match self.cells[cell] {
                0 => self.units_of(cell).iter().fold(self.all_digits(), |set, &u| set & !given[u]),
                digit => set_of(digit),
            };
        }
        Ok(())
    }

    /// Checks that `filled` is a solution of this puzzle.
    ///
    /// # Errors
    /// [`Error::BadArgument`] if the sizes differ, [`Error::WrongCell`], [`Error::Conflict`].
    pub fn verify(&self, filled: &Self) -> Result<(), Error> {
        if self.box_size != filled.box_size {
            return Err(Error::BadArgument);
        }
        let is_wrong = |(&given, &digit): (&u8, &u8)| digit == 0 || (given != 0 && given != digit);
        match self.cells().iter().zip(filled.cells()).position(is_wrong) {
            Some(cell) => Err(Error::WrongCell(cell as u8)),
            None => filled.check_givens(),
        }
    }
}
