//! Remembers which pattern searches have found nothing, so that they are not repeated needlessly.
//!
//! After each step, the solver tries the techniques again from the easiest. But a step changes only
//! a few units (rows, columns, boxes and so on), and often only one digit. A search that failed in
//! a unit or for a digit is therefore skipped until `sheet.rs` removes a candidate in that unit or
//! of that digit.

use crate::Error;
use crate::memory::TryGrow;
use crate::sudoku::grid::MAX_SIDE;
use std::cell::Cell;

/// A search that looks at only one unit at a time. A variant's number is the size of the subset,
/// from 2 to 4.
#[derive(Clone, Copy)]
pub(super) enum UnitSearch {
    HiddenSingle,
    NakedSubset(u32),
    HiddenSubset(u32),
    DirectHiddenSubset(u32),
}

/// A search that looks at only one digit at a time. The number of `Fish` is its size, from 2 to 4.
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
    /// Returns the bit that represents this search in a mask of failed searches.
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
    /// Returns the bit that represents this search in a mask of failed searches.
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

/// For each unit and each digit, a mask of the searches that have failed since its candidates last
/// changed.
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

    /// Calls `find` on each of the `units`, and returns the first result that is not `None`. Skips
    /// the units in which `search` is known to fail, and records each new failure.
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

    /// Calls `find` with the mask of the digits for which `search` is not yet known to fail, and
    /// returns its result. If `find` returns `None`, records a failure for all `side` digits.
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
