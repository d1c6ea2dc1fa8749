//! The trait [`Vectors`], which adds shuffles and a few other operations that `fearless_simd` does
//! not offer as single instructions. Each has a portable default, and the x86 back ends
//! (instruction sets) override the defaults where they can do better.
//!
//! A *lane* is one 16-bit element of a vector, and a *quad* is four consecutive lanes.

use super::backend::wide_lanes_under_test;
use super::has_32_byte_vectors;
use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16, u16x32, u64x4};

/// Encodes a shuffle of four items as an `ORDER` parameter. Position `i` of the result takes the
/// item at position `from[i]`.
pub(crate) const fn order(from: [i32; 4]) -> i32 {
    from[0] | from[1] << 2 | from[2] << 4 | from[3] << 6
}

/// Decodes an [`order`]: returns the position from which `position` takes its item.
#[inline(always)]
const fn source(order: i32, position: usize) -> usize {
    (order >> (2 * position)) as usize & 3
}

/// Returns the indices of the byte shuffle that applies `order` to the lanes of every quad.
const fn bytes_of(order: i32) -> [u8; 32] {
    let mut bytes = [0; 32];
    let mut at = 0;
    while at < 32 {
        bytes[at] = ((at & 8) + 2 * source(order, at / 2 % 4) + at % 2) as u8;
        at += 1;
    }
    bytes
}

/// A back end with the extra operations that this crate's vector code needs.
pub(crate) trait Vectors: Simd {
    /// Returns true if code that can use either 16 or 32 lanes should use 32 on this CPU. A test
    /// can force that choice on any back end whose vectors have at least 32 bytes.
    #[inline(always)]
    fn has_wide_lanes(self) -> bool {
        has_32_byte_vectors::<Self>() && wide_lanes_under_test().unwrap_or(false)
    }

    /// Returns true if one instruction can reorder 16 bytes by indices that are held in a vector.
    #[inline(always)]
    fn has_byte_shuffles(self) -> bool {
        true
    }

    /// Keeps the lanes of `values` where `test` is not zero, and clears the other lanes. Every lane
    /// of `test` must be below 2¹⁵, because the AVX2 instruction treats it as signed.
    #[inline(always)]
    fn where_positive(self, test: u16x16<Self>, values: u16x16<Self>) -> u16x16<Self> {
        values & !test.simd_eq(0).to_vector().bitcast::<u16x16<Self>>()
    }

    /// Reorders the lanes inside every quad.
    #[inline(always)]
    fn shuffle_in_quads<const ORDER: i32>(self, vector: u16x16<Self>) -> u16x16<Self> {
        vector.swizzle_dyn_within_blocks(u8x32::load_array(self, const { bytes_of(ORDER) }))
    }

    /// Reorders the first three lanes of every quad. The fourth lane of every quad must be zero,
    /// and `ORDER` must leave it in place. That allows a faster shuffle on AVX2.
    #[inline(always)]
    fn shuffle_in_triples<const ORDER: i32>(self, vector: u16x16<Self>) -> u16x16<Self> {
        self.shuffle_in_quads::<ORDER>(vector)
    }

    /// Reorders the four quads.
    #[inline(always)]
    fn shuffle_quads<const ORDER: i32>(self, vector: u16x16<Self>) -> u16x16<Self> {
        let quads: u64x4<Self> = vector.bitcast();
        let moved = [
            quads[source(ORDER, 0)],
            quads[source(ORDER, 1)],
            quads[source(ORDER, 2)],
            quads[source(ORDER, 3)],
        ];
        u64x4::load_array(self, moved).bitcast()
    }

    /// Applies [`shuffle_in_triples`](Self::shuffle_in_triples) to both halves of a 32-lane vector.
    #[inline(always)]
    fn shuffle_wide_triples<const ORDER: i32>(self, vector: u16x32<Self>) -> u16x32<Self> {
        let (low, high) = vector.split();
        self.shuffle_in_triples::<ORDER>(low).combine(self.shuffle_in_triples::<ORDER>(high))
    }

    /// Applies [`shuffle_quads`](Self::shuffle_quads) to both halves of a 32-lane vector.
    #[inline(always)]
    fn shuffle_wide_quads<const ORDER: i32>(self, vector: u16x32<Self>) -> u16x32<Self> {
        let (low, high) = vector.split();
        self.shuffle_quads::<ORDER>(low).combine(self.shuffle_quads::<ORDER>(high))
    }

    /// Interleaves the lanes of `a` and `b` within each half of eight lanes. The first result comes
    /// from the low quad of each half, and the second result from the high quad.
    #[inline(always)]
    fn zip_in_halves(self, a: u16x16<Self>, b: u16x16<Self>) -> [u16x16<Self>; 2] {
        let ((a0, a1), (b0, b1)) = (a.split(), b.split());
        [a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1))]
    }

    /// Interleaves like [`zip_in_halves`](Self::zip_in_halves), within each quarter of a 32-lane
    /// vector.
    #[inline(always)]
    fn zip_in_quarters(self, a: u16x32<Self>, b: u16x32<Self>) -> [u16x32<Self>; 2] {
        let ((a0, a1), (b0, b1)) = (a.split(), b.split());
        let ([low0, high0], [low1, high1]) =
            (self.zip_in_halves(a0, b0), self.zip_in_halves(a1, b1));
        [low0.combine(low1), high0.combine(high1)]
    }
}

impl Vectors for fearless_simd::Fallback {
    #[inline(always)]
    fn has_byte_shuffles(self) -> bool {
        false
    }
}

#[cfg(target_arch = "aarch64")]
impl Vectors for fearless_simd::aarch64::Neon {}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::*;
    use fearless_simd::x86::{Avx2, Avx512, Sse2};
    use fearless_simd::{SimdInto, u16x8};
    use std::arch::x86_64::*;

    /// Returns the indices of the byte shuffle for `shuffle_in_triples`.
    #[inline(always)]
    fn triple_shuffle<S: Simd, const ORDER: i32>(simd: S) -> u8x32<S> {
        // If the indices moved only whole lanes, the compiler would replace this one instruction
        // with two. To prevent that, the fourth lane takes its high byte twice. The lane is zero,
        // so the result is the same.
        let mut bytes = const { bytes_of(ORDER) };
        (bytes[6], bytes[22]) = (7, 7);
        u8x32::load_array(simd, bytes)
    }

    macro_rules! with_avx2_shuffles {
        ($backend:ty { $($more:item)* }) => {
            impl Vectors for $backend {
                #[inline(always)]
                fn where_positive(self, test: u16x16<Self>, values: u16x16<Self>) -> u16x16<Self> {
                    // SAFETY: a value of this type exists only on a CPU with AVX2.
                    unsafe { _mm256_sign_epi16(values.into(), test.into()) }.simd_into(self)
                }

                #[inline(always)]
                fn shuffle_in_triples<const ORDER: i32>(self, vector: u16x16<Self>) -> u16x16<Self> {
                    vector.swizzle_dyn_within_blocks(triple_shuffle::<_, ORDER>(self))
                }

                #[inline(always)]
                fn shuffle_quads<const ORDER: i32>(self, vector: u16x16<Self>) -> u16x16<Self> {
                    // SAFETY: a value of this type exists only on a CPU with AVX2.
                    unsafe { _mm256_permute4x64_epi64::<ORDER>(vector.into()) }.simd_into(self)
                }

                #[inline(always)]
                fn zip_in_halves(self, a: u16x16<Self>, b: u16x16<Self>) -> [u16x16<Self>; 2] {
                    let (a, b) = (a.into(), b.into());
                    let (low, high) =
                        // SAFETY: a value of this type exists only on a CPU with AVX2.
                        unsafe { (_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)) };
                    [low.simd_into(self), high.simd_into(self)]
                }

                $($more)*
            }
        };
    }
    with_avx2_shuffles!(Avx2 {});
    with_avx2_shuffles!(Avx512 {
        #[inline(always)]
        fn has_wide_lanes(self) -> bool {
            wide_lanes_under_test().unwrap_or_else(crate::simd::backend::is_zen_5)
        }

        #[inline(always)]
        fn shuffle_wide_triples<const ORDER: i32>(self, vector: u16x32<Self>) -> u16x32<Self> {
            let bytes = triple_shuffle::<_, ORDER>(self);
            vector.swizzle_dyn_within_blocks(bytes.combine(bytes))
        }

        #[inline(always)]
        fn shuffle_wide_quads<const ORDER: i32>(self, vector: u16x32<Self>) -> u16x32<Self> {
            // SAFETY: a value of this type exists only on a CPU with AVX-512F.
            unsafe { _mm512_permutex_epi64::<ORDER>(vector.into()) }.simd_into(self)
        }

        #[inline(always)]
        fn zip_in_quarters(self, a: u16x32<Self>, b: u16x32<Self>) -> [u16x32<Self>; 2] {
            let (a, b) = (a.into(), b.into());
            // SAFETY: a value of this type exists only on a CPU with AVX-512BW.
            let (low, high) = unsafe { (_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)) };
            [low.simd_into(self), high.simd_into(self)]
        }
    });

    #[inline(always)]
    fn shuffle_half<const ORDER: i32>(half: u16x8<Sse2>) -> u16x8<Sse2> {
        // SAFETY: SSE2 is part of x86-64.
        unsafe { _mm_shufflehi_epi16::<ORDER>(_mm_shufflelo_epi16::<ORDER>(half.into())) }
            .simd_into(half.simd)
    }

    impl Vectors for Sse2 {
        #[inline(always)]
        fn has_byte_shuffles(self) -> bool {
            false
        }

        #[inline(always)]
        fn shuffle_in_quads<const ORDER: i32>(self, vector: u16x16<Self>) -> u16x16<Self> {
            let (low, high) = vector.split();
            shuffle_half::<ORDER>(low).combine(shuffle_half::<ORDER>(high))
        }
    }
}
