//! Where a search has found nothing, so that it is not repeated until the marks there change.
//!
//! A step changes few units and often just one digit, and after each the techniques start again from
//! the easiest.

use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::grid::MAX_SIDE;
use std::cell::Cell;

/// A search that looks at just one unit. The number is the size of its pattern, from 2 to 4.
#[derive(Clone, Copy)]
pub(super) enum UnitSearch {
    HiddenSingle,
    NakedSubset(u32),
    HiddenSubset(u32),
    DirectHiddenSubset(u32),
}

/// A search that looks at just one digit.
#[derive(Clone, Copy)]
pub(super) enum DigitSearch {
    LockedCandidates,
    DirectPointing,
    Crossover,
    GroupedTurbotFish,
    Chain,
    Nishio,
    Fish(u32),
}

impl UnitSearch {
    fn bit(self) -> u16 {
        match self {
            Self::HiddenSingle => 1,
            Self::NakedSubset(size) => 1 << size,
            Self::HiddenSubset(size) => 1 << (3 + size),
            Self::DirectHiddenSubset(size) => 1 << (6 + size),
        }
    }
}

impl DigitSearch {
    fn bit(self) -> u16 {
        match self {
            Self::LockedCandidates => 1,
            Self::DirectPointing => 1 << 1,
            Self::Crossover => 1 << 2,
            Self::GroupedTurbotFish => 1 << 3,
            Self::Chain => 1 << 4,
            Self::Nishio => 1 << 5,
            Self::Fish(size) => 1 << (4 + size),
        }
    }
}

/// For each unit and each digit, a bit for each search that has failed on it as it is now.
#[derive(Default)]
pub(super) struct Memo {
    units: Vec<Cell<u16>>,
    digits: [Cell<u16>; MAX_SIDE],
}

impl Memo {
    pub fn new(unit_count: usize) -> Result<Self, Error> {
        let mut memo = Self::default();
        memo.units.refill(unit_count, Cell::new(0))?;
        Ok(memo)
    }

    pub fn forget_all(&self) {
        self.units.iter().chain(&self.digits).for_each(|failed| failed.set(0));
    }

    #[inline]
    pub fn forget_unit(&self, unit: usize) {
        self.units[unit].set(0);
    }

    #[inline]
    pub fn forget_digit(&self, bit: usize) {
        self.digits[bit].set(0);
    }

    /// What `find` gives for the first of the `units` in which it finds anything.
    #[inline]
    pub fn first_in_units<T>(
        &self,
        search: UnitSearch,
        mut units: impl Iterator<Item = usize>,
        mut find: impl FnMut(usize) -> Option<T>,
    ) -> Option<T> {
        units.find_map(|unit| {
            let failed = &self.units[unit];
            if failed.get() & search.bit() != 0 {
                return None;
            }
            let found = find(unit);
            failed.set(failed.get() | if found.is_none() { search.bit() } else { 0 });
            found
        })
    }

    /// What `find` gives for the mask of those digits, up to `side`, on which it has not failed.
    #[inline]
    pub fn among_digits<T>(
        &self,
        search: DigitSearch,
        side: usize,
        find: impl FnOnce(u32) -> Option<T>,
    ) -> Option<T> {
        let digits = &self.digits[..side];
        let is_untried = |failed: &Cell<u16>| u32::from(failed.get() & search.bit() == 0);
        let untried = digits.iter().rfold(0, |mask, failed| mask << 1 | is_untried(failed));
        let found = if untried == 0 { None } else { find(untried) };
        if found.is_none() {
            digits.iter().for_each(|failed| failed.set(failed.get() | search.bit()));
        }
        found
    }
}
