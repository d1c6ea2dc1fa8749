//! Digits that a puzzle treats alike, as it does those that no given has. Any order of them turns one
//! solution into another. So it is enough to search for the solutions that have them in ascending
//! order along one unit, and each of those stands for all the orders.

use super::layout::Layout;
use super::singles::SETTLED;
use super::state::State;

/// Each way to place the digits in the unit is a search of its own.
const MOST_WAYS: u64 = 256;

#[derive(Clone, Copy)]
pub(super) struct Interchangeable {
    pub digits: u32,
    /// The unit's group for the first digit.
    pub groups: usize,
    /// The number of orders.
    pub orders: u64,
}

impl Interchangeable {
    pub const NONE: Self = Self { digits: 0, groups: 0, orders: 1 };

    /// The digits that these `sets` treat alike, if there are several.
    pub fn digits_of(layout: &Layout, sets: &[u32]) -> Option<u32> {
        let alike = |set: u32| if set & set.wrapping_sub(1) == 0 { !set } else { set };
        let digits = sets.iter().fold(layout.all(), |digits, &set| digits & alike(set));
        (digits.count_ones() > 1).then_some(digits)
    }

    /// For a puzzle of these `sets`, whose `state` is settled. The unit is one that leaves the digits
    /// the fewest places, and they count only if that spares more searches than it makes.
    pub fn find(layout: &Layout, state: &State, sets: &[u32]) -> Self {
        let Some(digits) = Self::digits_of(layout, sets) else { return Self::NONE };
        let (count, lowest) = (u64::from(digits.count_ones()), digits.trailing_zeros() as usize);
        let places = |groups: &usize| (state.open[groups + lowest] & !SETTLED).count_ones();
        let groups = (0..layout.units()).map(|unit| unit << layout.shift).min_by_key(places);
        let groups = groups.expect("a grid has units");
        let spare = u64::from(places(&groups)).saturating_sub(count);
        let ways = (1..=spare).fold(1, |ways, taken| ways * (count + taken) / taken);
        let orders = (1..=count).fold(1, u64::saturating_mul);
        if ways < orders && ways <= MOST_WAYS {
            Self { digits, groups, orders }
        } else {
            Self::NONE
        }
    }
}
