//! What can be read off a grid without searching.

use super::classic::{Givens, Puzzle, inspect_grid};
use super::{Grid, Rules};
use crate::Error;

impl Rules<'_> {
    pub(super) fn check_side(&self, grid: &Grid) -> Result<(), Error> {
        if grid.side() == self.side() { Ok(()) } else { Err(Error::BadArgument) }
    }

    /// Checks that no two givens clash.
    ///
    /// # Errors
    /// [`Error::BadArgument`] for a grid of another side; [`Error::Conflict`] with the first two
    /// cells that clash in a row, column or region, or else in another unit.
    pub fn check_givens(&self, puzzle: &Grid) -> Result<(), Error> {
        if self.is_classic() && puzzle.side() == 9 && inspect_grid(puzzle) == Givens::Distinct {
            return Ok(());
        }
        self.given_digits(puzzle).map(drop)
    }

    /// The digits given in each unit.
    fn given_digits(&self, puzzle: &Grid) -> Result<[u32; Rules::MOST_UNITS], Error> {
        self.check_side(puzzle)?;
        let (side, mut given, mut repeated) = (self.side(), [0; Rules::MOST_UNITS], 0);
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

    /// Fails with the first two cells that clash, in the order of [`Self::members`].
    #[cold]
    fn find_conflict(&self, puzzle: &Grid) -> Result<(), Error> {
        let (digits, mut given) = (puzzle.cells(), [0_u32; Rules::MOST_UNITS]);
        self.members().filter(|&(cell, _)| digits[cell] != 0).try_for_each(|(cell, unit)| {
            if given[unit] >> (digits[cell] - 1) & 1 != 0 {
                let is_twin = |&(other, its): &_| its == unit && digits[other] == digits[cell];
                let twin = self.members().find(is_twin).map_or(cell, |(twin, _)| twin);
                return Err(Error::Conflict(twin.min(cell) as u16, twin.max(cell) as u16));
            }
            given[unit] |= 1 << (digits[cell] - 1);
            Ok(())
        })
    }

    /// The first other cell that has the digit of `cell`, and shares a unit with it.
    pub(crate) fn twin_of(&self, grid: &Grid, cell: usize) -> Option<usize> {
        let digits = grid.cells();
        let is_twin = |&other: &usize| {
            digits[other] == digits[cell] && other != cell && self.share_a_unit(cell, other)
        };
        (0..digits.len()).find(is_twin)
    }

    /// Writes, for each cell, its given or the digits that no given peer rules out. Bit `d - 1`
    /// stands for digit `d`.
    ///
    /// # Errors
    /// [`Error::BadArgument`] unless there is one mask a cell, and those of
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
        let (side, given) = (self.side(), self.given_digits(puzzle)?);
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
    /// [`Error::BadArgument`] for a grid of another side, [`Error::WrongCell`], [`Error::Conflict`].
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
