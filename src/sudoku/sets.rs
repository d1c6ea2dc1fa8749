//! Sixteen sets of digits in one vector: bit `d - 1` of a lane stands for digit `d`.

use crate::simd::*;

pub(super) type Sets<S> = u16x16<S>;

#[inline(always)]
pub(super) fn splat<S: Simd>(simd: S, set: u16) -> Sets<S> {
    Sets::splat(simd, set)
}

#[inline(always)]
pub(super) fn without_lowest<S: Simd>(sets: Sets<S>) -> Sets<S> {
    sets & (sets - 1)
}

/// All ones in the lanes where `a` equals `b`, else zero.
#[inline(always)]
pub(super) fn where_equal<S: Simd>(a: Sets<S>, b: Sets<S>) -> Sets<S> {
    a.simd_eq(b).to_vector().bitcast()
}

#[inline(always)]
pub(super) fn where_empty<S: Simd>(sets: Sets<S>) -> Sets<S> {
    where_equal(sets, splat(sets.simd, 0))
}

/// The sets of one digit as they are, and the others emptied.
#[inline(always)]
pub(super) fn only_singles<S: Simd>(sets: Sets<S>) -> Sets<S> {
    // With `low` the lowest bit, this is (2 × low - 1) - (set - 1): `low` if it is the whole set,
    // and otherwise below zero.
    let below = sets - 1;
    (sets ^ below).saturating_sub(below)
}

/// Narrows each set to its `forced` digits, if it has any.
#[inline(always)]
pub(super) fn prefer<S: Simd>(sets: Sets<S>, forced: Sets<S>) -> Sets<S> {
    sets & (forced | where_empty(sets & forced))
}

#[inline(always)]
pub(super) fn any<S: Simd>(sets: Sets<S>) -> bool {
    sets.simd_eq(0).any_false()
}

/// One bit for each lane whose set is empty.
#[inline(always)]
pub(super) fn empty_lanes<S: Simd>(sets: Sets<S>) -> u16 {
    sets.simd_eq(0).to_bitmask() as u16
}

/// For values below 2¹⁵, where the signed instruction, which SSE2 has, is right.
#[inline(always)]
pub(super) fn smaller<S: Simd>(a: Sets<S>, b: Sets<S>) -> Sets<S> {
    a.bitcast::<i16x16<S>>().min(b.bitcast::<i16x16<S>>()).bitcast()
}

/// For values below 2¹⁵, like [`smaller`].
#[inline(always)]
pub(super) fn larger<S: Simd>(a: Sets<S>, b: Sets<S>) -> Sets<S> {
    a.bitcast::<i16x16<S>>().max(b.bitcast::<i16x16<S>>()).bitcast()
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

pub(super) fn set_of(digit: u8) -> u16 {
    1 << (digit - 1)
}
