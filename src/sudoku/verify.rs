//! The methods of [`Rules`] that need no search: checking givens, listing candidates and verifying
//! a solution.
//!
//! A *given* is a cell that is filled in the puzzle. A *unit* is a set of cells that must hold
//! every digit once, such as a row. Two cells *clash* if they share a unit and hold the same digit.

use super::classic::{Givens, Puzzle, inspect_grid};
use super::{Grid, Rules};
use crate::Error;

impl Rules<'_> {
    /// Fails with [`Error::BadArgument`] unless `grid` has the same side as these rules.
    pub(super) fn check_side(&self, grid: &Grid) -> Result<(), Error> {
        if grid.side() == self.side() { Ok(()) } else { Err(Error::BadArgument) }
    }

    /// Checks that no two givens clash, which means that no digit appears twice in a row, a column,
    /// a region or any other unit.
    ///
    /// # Errors
    /// - [`Error::BadArgument`] if the grid's side differs from the side of the rules.
    /// - [`Error::Conflict`] with the first two cells that clash. Rows, columns and regions are
    ///   checked before diagonals and extra units.
    pub fn check_givens(&self, puzzle: &Grid) -> Result<(), Error> {
        if self.is_classic() && puzzle.side() == 9 && inspect_grid(puzzle) == Givens::Distinct {
            return Ok(());
        }
        self.given_digits(puzzle).map(drop)
    }

    /// Returns, for each unit, the mask of the digits that are given in it. Fails if two givens
    /// clash.
    fn given_digits(&self, puzzle: &Grid) -> Result<[u32; Rules::MOST_UNITS], Error> {
        self.check_side(puzzle)?;
        let side = self.side();
        let mut given = [0; Rules::MOST_UNITS];
        let mut repeated = 0;
        let mut add = |unit: usize, digit: u8| {
            let set = 1_u32 << digit >> 1;
            repeated |= given[unit] & set;
            given[unit] |= set;
        };
        let rows = puzzle.cells().chunks(side).zip(self.region_numbers().chunks(side));
        for (row, (digits, regions)) in rows.enumerate() {
            for (column, (&digit, &region)) in digits.iter().zip(regions).enumerate() {
                add(row, digit);
                add(side + column, digit);
                add(2 * side + usize::from(region), digit);
            }
        }
        self.further_members().for_each(|(cell, unit)| add(unit, puzzle.cells()[cell]));
        if repeated != 0 {
            self.find_conflict(puzzle)?;
        }
        Ok(given)
    }

    /// Fails with the first two cells that clash, taking the cells in the order of
    /// [`Self::members`].
    #[cold]
    fn find_conflict(&self, puzzle: &Grid) -> Result<(), Error> {
        let digits = puzzle.cells();
        let mut given = [0_u32; Rules::MOST_UNITS];
        self.members().filter(|&(cell, _)| digits[cell] != 0).try_for_each(|(cell, unit)| {
            if given[unit] >> (digits[cell] - 1) & 1 != 0 {
                let is_clashing =
                    |&(other, other_unit): &_| other_unit == unit && digits[other] == digits[cell];
                let earlier = self.members().find(is_clashing).map_or(cell, |(earlier, _)| earlier);
                return Err(Error::Conflict(earlier.min(cell) as u16, earlier.max(cell) as u16));
            }
            given[unit] |= 1 << (digits[cell] - 1);
            Ok(())
        })
    }

    /// Returns the first other cell that shares a unit with `cell` and holds the same digit.
    pub(crate) fn twin_of(&self, grid: &Grid, cell: usize) -> Option<usize> {
        let digits = grid.cells();
        let is_clashing = |&other: &usize| {
            digits[other] == digits[cell] && other != cell && self.share_a_unit(cell, other)
        };
        (0..digits.len()).find(is_clashing)
    }

    /// Writes the possible digits of each cell to `masks`, with bit `d - 1` for digit `d`. A given
    /// cell gets only its own digit. A blank cell gets every digit that is not given in any of its
    /// units.
    ///
    /// # Errors
    /// [`Error::BadArgument`] unless `masks` has one entry for each cell, and the errors of
    /// [`check_givens`](Self::check_givens).
    pub fn candidates(&self, puzzle: &Grid, masks: &mut [u32]) -> Result<(), Error> {
        if masks.len() != self.cells() {
            return Err(Error::BadArgument);
        }
        if self.is_classic()
            && puzzle.side() == 9
            && let Some(found) = Puzzle::of_grid(puzzle).candidates()
        {
            masks.iter_mut().zip(found).for_each(|(mask, digits)| *mask = digits.into());
            return Ok(());
        }
        let side = self.side();
        let given = self.given_digits(puzzle)?;
        for row in 0..side {
            for column in 0..side {
                let cell = row * side + column;
                let region = 2 * side + usize::from(self.region_numbers()[cell]);
                let taken = given[row] | given[side + column] | given[region];
                let digit = puzzle.cells()[cell];
                masks[cell] = puzzle.set_of(digit) & if digit == 0 { !taken } else { u32::MAX };
            }
        }
        let blanks = self.further_members().filter(|&(cell, _)| puzzle.cells()[cell] == 0);
        blanks.for_each(|(cell, unit)| masks[cell] &= !given[unit]);
        Ok(())
    }

    /// Checks that `filled` is a solution of `puzzle`.
    ///
    /// # Errors
    /// - [`Error::BadArgument`] if either grid's side differs from the side of the rules.
    /// - [`Error::WrongCell`] if a cell of `filled` is blank, or differs from the puzzle's given.
    /// - [`Error::Conflict`] if `filled` has the same digit twice in a unit.
    pub fn verify(&self, puzzle: &Grid, filled: &Grid) -> Result<(), Error> {
        self.check_side(puzzle).and(self.check_side(filled))?;
        if self.is_classic() && Puzzle::of_grid(puzzle).is_solved_by(&Puzzle::of_grid(filled)) {
            return Ok(());
        }
        let is_wrong = |(&given, &digit): (&u8, &u8)| digit == 0 || (given != 0 && given != digit);
        match puzzle.cells().iter().zip(filled.cells()).position(is_wrong) {
            Some(cell) => Err(Error::WrongCell(cell as u16)),
            None => self.check_givens(filled),
        }
    }
}
