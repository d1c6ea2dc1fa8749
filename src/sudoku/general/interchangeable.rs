//! Finds interchangeable digits, which let `walks.rs` count many solutions at once.
//!
//! Digits are *interchangeable* if the puzzle does not distinguish between them, for example
//! because none of them appears in the puzzle. Permuting such digits turns one solution into
//! another. It is therefore enough to search for the solutions in which they appear in ascending
//! order along one chosen *unit* (a row, column or other set of cells that holds every digit once).
//! Each of those solutions then counts once for every permutation.

use super::layout::Layout;
use super::singles::SETTLED;
use super::state::State;

/// The largest accepted number of ways to place the digits in ascending order in the chosen unit.
/// The number is limited because each way needs a separate search.
const MOST_WAYS: u64 = 256;

/// A set of interchangeable digits, and the unit along which they are put in order.
#[derive(Clone, Copy)]
pub(super) struct Interchangeable {
    /// A mask of the digits.
    pub digits: u32,
    /// The index in [`State::open`] of the places that the chosen unit has for the puzzle's lowest
    /// digit. The entries for the other digits follow it.
    pub groups: usize,
    /// The number of permutations of the digits, or `u64::MAX` if there are more than that.
    pub orders: u64,
}

impl Interchangeable {
    pub const NONE: Self = Self { digits: 0, groups: 0, orders: 1 };

    /// Returns a mask of the interchangeable digits, if there are at least two. `sets` has a mask
    /// of possible digits for each cell. The digits returned are those that appear in no solved
    /// cell and are possible in every unsolved cell.
    pub fn digits_of(layout: &Layout, sets: &[u32]) -> Option<u32> {
        let alike = |set: u32| if set & set.wrapping_sub(1) == 0 { !set } else { set };
        let digits = sets.iter().fold(layout.all(), |digits, &set| digits & alike(set));
        (digits.count_ones() > 1).then_some(digits)
    }

    /// Finds the interchangeable digits of the puzzle `sets`, and chooses the unit that has the
    /// fewest places for them. All inferences must already have been made in `state`.
    ///
    /// Returns [`Self::NONE`] unless the ways to place the digits in that unit are fewer than their
    /// permutations, and at most [`MOST_WAYS`].
    pub fn find(layout: &Layout, state: &State, sets: &[u32]) -> Self {
        let Some(digits) = Self::digits_of(layout, sets) else { return Self::NONE };
        let count = u64::from(digits.count_ones());
        let lowest = digits.trailing_zeros() as usize;
        let places = |groups: &usize| (state.open[groups + lowest] & !SETTLED).count_ones();
        let groups = (0..layout.units()).map(|unit| unit << layout.shift).min_by_key(places);
        let groups = groups.expect("a grid has units");
        let spare = u64::from(places(&groups)).saturating_sub(count);
        // This is the binomial coefficient "`count + spare` choose `count`".
        let ways = (1..=spare).fold(1, |ways, taken| ways * (count + taken) / taken);
        let orders = (1..=count).fold(1, u64::saturating_mul);
        if ways < orders && ways <= MOST_WAYS {
            Self { digits, groups, orders }
        } else {
            Self::NONE
        }
    }
}
