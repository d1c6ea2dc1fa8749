//! Storage for the vectors that [`super::lanes`] works on, and the positions of each box's vectors
//! in that storage.
//!
//! Each vector holds one triad, or one cell, of many boards. A triad is three cells of a box that
//! share a row ("across") or a column ("down"). A band is three boxes side by side, and a stack is
//! three boxes above each other.

use super::rules::{Three, Triads};
use crate::simd::Lanes;

/// The number of 16-bit lanes in the widest vector, which is the number of boards solved at once.
pub(super) const LANES: usize = 32;

/// The position of a box on the board, and of its triads in a [`VectorBuffer`].
///
/// A triad's offset is 16 times its index in a [`WaitingBoard`](super::WaitingBoard). With vectors
/// of 16 lanes, the offset can then be used as an index into the buffer without a multiplication.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct BoxPosition {
    /// The offsets of the first triad across in this box and in the two other boxes of its band.
    across: [u16; 3],
    /// The offsets of the first triad down in this box and in the two other boxes of its stack.
    down: [u16; 3],
    pub band: u8,
    pub stack: u8,
}

impl BoxPosition {
    const fn new(band: u8, stack: u8) -> Self {
        const fn offset(band: u8, stack: u8, triad: u8) -> u16 {
            16 * (18 * (band % 3) + 3 * (stack % 3) + triad) as u16
        }

        let across =
            [offset(band, stack, 0), offset(band, stack + 1, 0), offset(band, stack + 2, 0)];
        let down = [offset(band, stack, 9), offset(band + 1, stack, 9), offset(band + 2, stack, 9)];
        Self { across, down, band, stack }
    }

    /// Returns the number on the board (0 to 80) of the cell that has index `at` (0 to 8) in this
    /// box.
    #[inline(always)]
    pub fn cell(&self, at: usize) -> usize {
        27 * usize::from(self.band) + 3 * usize::from(self.stack) + at / 3 * 9 + at % 3
    }
}

/// The order in which the deductions visit the boxes. Each box comes soon after a box of the same
/// band or stack, so that it can use fresh results. It never comes directly after one, because the
/// CPU would then have to wait for those results.
#[rustfmt::skip]
pub(super) const SWEEP_ORDER: [BoxPosition; 9] = [
    BoxPosition::new(0, 0), BoxPosition::new(1, 1), BoxPosition::new(2, 2),
    BoxPosition::new(0, 1), BoxPosition::new(1, 2), BoxPosition::new(2, 0),
    BoxPosition::new(0, 2), BoxPosition::new(1, 0), BoxPosition::new(2, 1),
];

/// Room for 81 consecutive vectors, of either 16 or 32 lanes each.
#[repr(align(64))]
pub(super) struct VectorBuffer([u16; 81 * LANES]);

/// Returns the index in the buffer at which the vector of the triad with this `offset` starts. The
/// mask never changes the value. It only lets the compiler drop a bounds check.
#[inline(always)]
fn start_of<V: Lanes>(offset: u16) -> usize {
    usize::from(offset & (16 * 63)) * (V::COUNT / 16)
}

impl VectorBuffer {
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

    /// Loads `N` consecutive vectors, starting with vector number `index`.
    #[inline(always)]
    pub fn get<V: Lanes, const N: usize>(&self, simd: V::Backend, index: usize) -> [V; N] {
        self.read(simd, index * V::COUNT)
    }

    /// Stores `N` consecutive vectors, starting at vector number `index`.
    #[inline(always)]
    pub fn put<V: Lanes, const N: usize>(&mut self, index: usize, vectors: &[V; N]) {
        self.write(index * V::COUNT, vectors);
    }

    /// Loads the triads of the box at `position` if `step` is 0. With a `step` of 1 or 2, it loads
    /// the triads across of another box in the same band, and the triads down of another box in the
    /// same stack.
    #[inline(always)]
    pub fn triads<V: Lanes>(
        &self,
        simd: V::Backend,
        position: &BoxPosition,
        step: usize,
    ) -> Triads<V> {
        let across: Three<V> = self.read(simd, start_of::<V>(position.across[step]));
        Triads { across, down: self.read(simd, start_of::<V>(position.down[step])) }
    }

    /// Loads the triads of the box at `position`, followed by those of its neighbours.
    #[inline(always)]
    pub fn around<V: Lanes>(&self, simd: V::Backend, position: &BoxPosition) -> [Triads<V>; 3] {
        [
            self.triads(simd, position, 0),
            self.triads(simd, position, 1),
            self.triads(simd, position, 2),
        ]
    }

    #[inline(always)]
    pub fn set_triads<V: Lanes>(&mut self, position: &BoxPosition, triads: &Triads<V>) {
        self.write(start_of::<V>(position.across[0]), &triads.across);
        self.write(start_of::<V>(position.down[0]), &triads.down);
    }
}
