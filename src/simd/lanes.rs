//! Vectors of 16-bit lanes, for kernels that are written once for both widths.

use super::Vectors;
use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, u16x8, u16x16, u16x32};
use std::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Mul, Not, Shl, Shr, Sub,
};

/// A block is eight neighbouring lanes. A mask has all ones in some lanes, and zero in the others.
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

    const COUNT: usize;

    /// A vector like this one, with `value` in every lane.
    fn filled(self, value: u16) -> Self;

    /// From the start of `values`.
    fn read(simd: Self::Backend, values: &[u16]) -> Self;

    fn write(self, values: &mut [u16]);

    /// From as many of the first `blocks` as it has.
    fn from_blocks(blocks: [u16x8<Self::Backend>; 4]) -> Self;

    /// Its blocks come first.
    fn to_blocks(self) -> [u16x8<Self::Backend>; 4];

    /// Interleaves the two inside each block: their first four lanes, and their last four.
    fn zip_in_blocks(self, other: Self) -> [Self; 2];

    /// Has these 16 `values` in every run of 16 lanes.
    fn repeat_sixteen(simd: Self::Backend, values: &[u16; 16]) -> Self;

    /// [`Vectors::shuffle_in_triples`] on every run of 16 lanes.
    fn shuffle_in_triples<const ORDER: i32>(self) -> Self;

    /// [`Vectors::shuffle_quads`] on every run of 16 lanes.
    fn shuffle_quads<const ORDER: i32>(self) -> Self;

    /// The mask of the lanes that are equal.
    fn where_equal(self, other: Self) -> Self;

    /// This vector in the lanes where `test`, which is below 2¹⁵, is not zero. Elsewhere zero.
    fn where_positive(self, test: Self) -> Self;

    /// The difference, but at least zero.
    fn reduced_by(self, other: Self) -> Self;

    /// As signed numbers, for which SSE2 has an instruction.
    fn smaller(self, other: Self) -> Self;

    /// As signed numbers too.
    fn larger(self, other: Self) -> Self;

    fn larger_unsigned(self, other: Self) -> Self;

    /// One bit for each lane that is zero.
    fn zero_lanes(self) -> u32;
}

/// What is the same at both widths.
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

/// Transposes the 8×8 matrices whose rows are the blocks of `rows` at one place.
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
