//! The trait [`Lanes`], which lets vector code be written once for both 256-bit and 512-bit
//! vectors. The Sudoku solvers use it.

use super::Vectors;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, u16x8, u16x16, u16x32};
use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Mul, Not, Shl, Shr, Sub,
};

/// A vector of 16 or 32 lanes, where a lane is one `u16` element.
///
/// A *block* is eight consecutive lanes (128 bits). A *mask* is a vector that has all bits set in
/// some lanes, and zero in the other lanes.
pub(crate) trait Lanes:
    Copy
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + AddAssign
    + Add<u16, Output = Self>
    + Sub<u16, Output = Self>
    + Mul<u16, Output = Self>
    + BitAnd<u16, Output = Self>
    + BitOr<u16, Output = Self>
    + BitXor<u16, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Backend: Vectors;

    /// The number of lanes.
    const COUNT: usize;

    /// Returns a vector with `value` in every lane. `self` only supplies the type and the back end.
    fn filled(self, value: u16) -> Self;

    /// Loads a vector from the first `COUNT` elements of `values`.
    fn read(simd: Self::Backend, values: &[u16]) -> Self;

    /// Stores the vector in the first `COUNT` elements of `values`.
    fn write(self, values: &mut [u16]);

    /// Joins blocks into a vector. A vector of 16 lanes uses only the first two blocks.
    fn from_blocks(blocks: [u16x8<Self::Backend>; 4]) -> Self;

    /// Splits the vector into blocks. For a vector of 16 lanes, only the first two are meaningful.
    fn to_blocks(self) -> [u16x8<Self::Backend>; 4];

    /// Interleaves the lanes of `self` and `other` within each block. The first result comes from
    /// the first four lanes of each block, and the second result from the last four.
    fn zip_in_blocks(self, other: Self) -> [Self; 2];

    /// Returns a vector that has `values` in each group of 16 lanes.
    fn repeat_sixteen(simd: Self::Backend, values: &[u16; 16]) -> Self;

    /// Applies [`Vectors::shuffle_in_triples`] to each group of 16 lanes.
    fn shuffle_in_triples<const ORDER: i32>(self) -> Self;

    /// Applies [`Vectors::shuffle_quads`] to each group of 16 lanes.
    fn shuffle_quads<const ORDER: i32>(self) -> Self;

    /// Returns the mask of the lanes in which `self` and `other` are equal.
    fn where_equal(self, other: Self) -> Self;

    /// Keeps the lanes of `self` where `test` is not zero, and clears the other lanes. Every lane
    /// of `test` must be below 2¹⁵.
    fn where_positive(self, test: Self) -> Self;

    /// Subtracts `other` in each lane. A result that would be negative becomes zero.
    fn reduced_by(self, other: Self) -> Self;

    /// Returns the minimum in each lane. The lanes are compared as signed numbers, because SSE2 has
    /// an instruction only for the signed comparison.
    fn smaller(self, other: Self) -> Self;

    /// Returns the maximum in each lane. The lanes are compared as signed numbers, as in
    /// [`smaller`](Self::smaller).
    fn larger(self, other: Self) -> Self;

    fn larger_unsigned(self, other: Self) -> Self;

    /// Returns an integer in which bit `i` is set if lane `i` is zero.
    fn zero_lanes(self) -> u32;
}

/// Defines the items of [`Lanes`] whose code is the same for 16 and 32 lanes. `$signed` is the
/// signed vector type of the same width.
macro_rules! common_methods {
    ($signed:ident) => {
        type Backend = S;

        const COUNT: usize = <Self as SimdBase<S>>::LEN;

        #[inline(always)]
        fn filled(self, value: u16) -> Self {
            Self::splat(self.simd, value)
        }

        #[inline(always)]
        fn read(simd: S, values: &[u16]) -> Self {
            Self::from_slice(simd, &values[..Self::COUNT])
        }

        #[inline(always)]
        fn write(self, values: &mut [u16]) {
            self.store_slice(&mut values[..Self::COUNT]);
        }

        #[inline(always)]
        fn where_equal(self, other: Self) -> Self {
            self.simd_eq(other).to_vector().bitcast()
        }

        #[inline(always)]
        fn reduced_by(self, other: Self) -> Self {
            self.saturating_sub(other)
        }

        #[inline(always)]
        fn smaller(self, other: Self) -> Self {
            self.bitcast::<$signed<S>>().min(other.bitcast::<$signed<S>>()).bitcast()
        }

        #[inline(always)]
        fn larger(self, other: Self) -> Self {
            self.bitcast::<$signed<S>>().max(other.bitcast::<$signed<S>>()).bitcast()
        }

        #[inline(always)]
        fn larger_unsigned(self, other: Self) -> Self {
            self.max(other)
        }

        #[inline(always)]
        fn zero_lanes(self) -> u32 {
            self.simd_eq(0).to_bitmask() as u32
        }
    };
}

impl<S: Vectors> Lanes for u16x16<S> {
    common_methods!(i16x16);

    #[inline(always)]
    fn from_blocks([first, second, ..]: [u16x8<S>; 4]) -> Self {
        first.combine(second)
    }

    #[inline(always)]
    fn to_blocks(self) -> [u16x8<S>; 4] {
        let (first, second) = self.split();
        [first, second, first, second]
    }

    #[inline(always)]
    fn zip_in_blocks(self, other: Self) -> [Self; 2] {
        self.simd.zip_in_halves(self, other)
    }

    #[inline(always)]
    fn repeat_sixteen(simd: S, values: &[u16; 16]) -> Self {
        Self::load_array_ref(simd, values)
    }

    #[inline(always)]
    fn shuffle_in_triples<const ORDER: i32>(self) -> Self {
        self.simd.shuffle_in_triples::<ORDER>(self)
    }

    #[inline(always)]
    fn shuffle_quads<const ORDER: i32>(self) -> Self {
        self.simd.shuffle_quads::<ORDER>(self)
    }

    #[inline(always)]
    fn where_positive(self, test: Self) -> Self {
        self.simd.where_positive(test, self)
    }
}

impl<S: Vectors> Lanes for u16x32<S> {
    common_methods!(i16x32);

    #[inline(always)]
    fn from_blocks([first, second, third, fourth]: [u16x8<S>; 4]) -> Self {
        first.combine(second).combine(third.combine(fourth))
    }

    #[inline(always)]
    fn to_blocks(self) -> [u16x8<S>; 4] {
        let (low, high) = self.split();
        let ((first, second), (third, fourth)) = (low.split(), high.split());
        [first, second, third, fourth]
    }

    #[inline(always)]
    fn zip_in_blocks(self, other: Self) -> [Self; 2] {
        self.simd.zip_in_quarters(self, other)
    }

    #[inline(always)]
    fn repeat_sixteen(simd: S, values: &[u16; 16]) -> Self {
        let half = u16x16::load_array_ref(simd, values);
        half.combine(half)
    }

    #[inline(always)]
    fn shuffle_in_triples<const ORDER: i32>(self) -> Self {
        self.simd.shuffle_wide_triples::<ORDER>(self)
    }

    #[inline(always)]
    fn shuffle_quads<const ORDER: i32>(self) -> Self {
        self.simd.shuffle_wide_quads::<ORDER>(self)
    }

    #[inline(always)]
    fn where_positive(self, test: Self) -> Self {
        test.simd_eq(0).select(self.filled(0), self)
    }
}

/// Transposes several 8×8 matrices at once. Matrix `k` is made of block `k` of each of the eight
/// vectors in `rows`.
#[inline(always)]
pub(crate) fn transpose_blocks<V: Lanes>(mut rows: [V; 8]) -> [V; 8] {
    for _ in 0..3 {
        let [a, b] = rows[0].zip_in_blocks(rows[4]);
        let [c, d] = rows[1].zip_in_blocks(rows[5]);
        let [e, f] = rows[2].zip_in_blocks(rows[6]);
        let [g, h] = rows[3].zip_in_blocks(rows[7]);
        rows = [a, b, c, d, e, f, g, h];
    }
    rows
}
