//! A bit plane: one bit for each of the 256 search states that [`super`] advances together.

use crate::simd::*;

/// One yes-or-no fact about each of 256 search states, such as "this cell may still be a 4".
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Plane(pub [u64; 4]);

impl Plane {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, bits: u64x4<S>) {
        bits.store_array(&mut self.0);
    }

    /// Returns the number of set bits.
    #[inline(always)]
    pub fn count(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    /// Rotates each of the four 64-bit words left by `by` bits. No bit moves to another word.
    #[inline(always)]
    pub fn rotated(self, by: u32) -> Self {
        let [a, b, c, d] = self.0;
        Self([a.rotate_left(by), b.rotate_left(by), c.rotate_left(by), d.rotate_left(by)])
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a & !e, b & !f, c & !g, d & !h])
    }
}
