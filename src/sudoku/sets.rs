//! Sets of digits in a vector: bit `d - 1` of a lane stands for digit `d`.

use crate::simd::*;

pub(super) type Sets<S> = u16x16<S>;

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, set: u16) -> Sets<S> {
    Sets::splat(simd, set)
}

#[inline(always)]
pub(super) fn without_lowest<V: Lanes>(sets: V) -> V {
    sets & (sets - 1)
}

/// All ones in the lanes whose set is empty, else zero.
#[inline(always)]
pub(super) fn where_empty<V: Lanes>(sets: V) -> V {
    sets.where_equal(sets.filled(0))
}

/// The sets of one digit as they are, and the others emptied.
#[inline(always)]
pub(super) fn only_singles<V: Lanes>(sets: V) -> V {
    // With `low` the lowest bit, this is (2 × low - 1) - (set - 1): `low` if it is the whole set,
    // and otherwise below zero.
    let below = sets - 1;
    (sets ^ below).reduced_by(below)
}

/// Narrows each set to its `forced` digits, if it has any.
#[inline(always)]
pub(super) fn prefer<V: Lanes>(sets: V, forced: V) -> V {
    sets & (forced | where_empty(sets & forced))
}

#[inline(always)]
pub(super) fn any<S: Simd>(sets: Sets<S>) -> bool {
    sets.simd_eq(0).any_false()
}

pub(super) fn lowest(set: u16) -> u16 {
    set & set.wrapping_neg()
}

pub(super) fn has_several(set: u16) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The lowest digit of a set that is not empty.
pub(super) fn digit_of(set: u16) -> u8 {
    set.trailing_zeros() as u8 + 1
}

/// Without a two-digit cell: the first open cell with the fewest digits, if any is open.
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
