//! Where a round keeps its vectors, and how it finds those of a box.

use super::rules::{Three, Triads};
use crate::simd::Lanes;

/// The lanes of the widest vector.
pub(super) const LANES: usize = 32;

/// Where a box is. A triad's place counts 16 for each triad before it in a
/// [`WaitingBoard`](super::WaitingBoard), which makes it an address at once.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Site {
    /// The first triad across of this box, and of the two others in its band.
    across: [u16; 3],
    /// The first triad down of this box, and of the two others in its stack.
    down: [u16; 3],
    pub band: u8,
    pub stack: u8,
}

impl Site {
    const fn new(band: u8, stack: u8) -> Self {
        const fn place(band: u8, stack: u8, triad: u8) -> u16 {
            16 * (18 * (band % 3) + 3 * (stack % 3) + triad) as u16
        }

        let across = [place(band, stack, 0), place(band, stack + 1, 0), place(band, stack + 2, 0)];
        let down = [place(band, stack, 9), place(band + 1, stack, 9), place(band + 2, stack, 9)];
        Self { across, down, band, stack }
    }

    /// The number of the cell `at` this place in the box.
    #[inline(always)]
    pub fn cell(&self, at: usize) -> usize {
        27 * usize::from(self.band) + 3 * usize::from(self.stack) + at / 3 * 9 + at % 3
    }
}

/// The order of a sweep. Each box comes soon after a box in line with it, but never so soon that it
/// waits for it.
#[rustfmt::skip]
pub(super) const SITES: [Site; 9] = [
    Site::new(0, 0), Site::new(1, 1), Site::new(2, 2), Site::new(0, 1), Site::new(1, 2),
    Site::new(2, 0), Site::new(0, 2), Site::new(1, 0), Site::new(2, 1),
];

/// Room for 81 vectors of either width, one after another.
#[repr(align(64))]
pub(super) struct Shelf([u16; 81 * LANES]);

/// Where the vector of a triad's `place` starts. The mask changes nothing, and spares a bounds check.
#[inline(always)]
fn start_of<V: Lanes>(place: u16) -> usize {
    usize::from(place & (16 * 63)) * (V::COUNT / 16)
}

impl Shelf {
    pub const EMPTY: Self = Self([0; 81 * LANES]);

    #[inline(always)]
    fn read<V: Lanes, const N: usize>(&self, simd: V::Backend, start: usize) -> [V; N] {
        let values = &self.0[start..][..N * V::COUNT];
        let mut vectors = [V::read(simd, values); N];
        for (vector, values) in vectors.iter_mut().zip(values.chunks_exact(V::COUNT)) {
            *vector = V::read(simd, values);
        }
        vectors
    }

    #[inline(always)]
    fn write<V: Lanes, const N: usize>(&mut self, start: usize, vectors: &[V; N]) {
        let values = &mut self.0[start..][..N * V::COUNT];
        for (vector, values) in vectors.iter().zip(values.chunks_exact_mut(V::COUNT)) {
            vector.write(values);
        }
    }

    /// The vectors from the one of this `index` on.
    #[inline(always)]
    pub fn get<V: Lanes, const N: usize>(&self, simd: V::Backend, index: usize) -> [V; N] {
        self.read(simd, index * V::COUNT)
    }

    #[inline(always)]
    pub fn put<V: Lanes, const N: usize>(&mut self, index: usize, vectors: &[V; N]) {
        self.write(index * V::COUNT, vectors);
    }

    /// The triads of a box or, with a `step` of 1 or 2, those in line with it of two other boxes.
    #[inline(always)]
    pub fn triads<V: Lanes>(&self, simd: V::Backend, site: &Site, step: usize) -> Triads<V> {
        let across: Three<V> = self.read(simd, start_of::<V>(site.across[step]));
        Triads { across, down: self.read(simd, start_of::<V>(site.down[step])) }
    }

    #[inline(always)]
    pub fn around<V: Lanes>(&self, simd: V::Backend, site: &Site) -> [Triads<V>; 3] {
        [self.triads(simd, site, 0), self.triads(simd, site, 1), self.triads(simd, site, 2)]
    }

    #[inline(always)]
    pub fn set_triads<V: Lanes>(&mut self, site: &Site, triads: &Triads<V>) {
        self.write(start_of::<V>(site.across[0]), &triads.across);
        self.write(start_of::<V>(site.down[0]), &triads.down);
    }
}
