//! Operations on sets of digits, for the vector code of the 9×9 and 16×16 searches.
//!
//! A set is a 16-bit mask in which bit `d - 1` means digit `d`. A vector holds one set in each
//! lane.

use crate::simd::*;

/// A vector of sixteen sets of digits.
pub(super) type Sets<S> = u16x16<S>;

/// Returns a vector that has `set` in every lane.
#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, set: u16) -> Sets<S> {
    Sets::splat(simd, set)
}

/// Removes the lowest digit from each set.
#[inline(always)]
pub(super) fn without_lowest<V: Lanes>(sets: V) -> V {
    sets & (sets - 1)
}

/// Returns all ones in each lane whose set is empty, and zero in the other lanes.
#[inline(always)]
pub(super) fn where_empty<V: Lanes>(sets: V) -> V {
    sets.where_equal(sets.filled(0))
}

/// Keeps each set that has exactly one digit, and empties every other set.
#[inline(always)]
pub(super) fn only_singles<V: Lanes>(sets: V) -> V {
    // Let `low` be the lowest bit of a set. The subtraction below is (2 × low - 1) - (set - 1).
    // That equals `low` if the set has no other bit. Otherwise it is negative, and `reduced_by`
    // turns a negative result into zero.
    let below = sets - 1;
    (sets ^ below).reduced_by(below)
}

/// Reduces each set to the `forced` digits that it contains. A set that contains no forced digit
/// stays unchanged.
#[inline(always)]
pub(super) fn prefer<V: Lanes>(sets: V, forced: V) -> V {
    sets & (forced | where_empty(sets & forced))
}

/// Returns true if at least one of the sets is not empty.
#[inline(always)]
pub(super) fn any<S: Simd>(sets: Sets<S>) -> bool {
    sets.simd_eq(0).any_false()
}

/// Returns a set that has only the lowest digit of `set`.
pub(super) fn lowest(set: u16) -> u16 {
    set & set.wrapping_neg()
}

pub(super) fn has_several(set: u16) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// Returns the lowest digit of `set`, counting from 1. The set must not be empty.
pub(super) fn digit_of(set: u16) -> u8 {
    set.trailing_zeros() as u8 + 1
}

/// Returns the index of the first unsolved cell with the fewest digits, or `None` if no cell has
/// more than one digit.
///
/// Call this only when no cell has exactly two digits. The scan relies on that, and stops at the
/// first cell with three digits.
pub(super) fn narrowest_open_cell(sets: impl Iterator<Item = u16>) -> Option<usize> {
    let mut narrowest = (u32::MAX, None);
    for (cell, digits) in sets.enumerate().filter(|&(_, digits)| has_several(digits)) {
        narrowest = narrowest.min((digits.count_ones(), Some(cell)));
        if narrowest.0 <= 3 {
            break;
        }
    }
    narrowest.1
}
