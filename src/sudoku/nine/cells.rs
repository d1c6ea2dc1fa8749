//! A board as it waits for a lane: its digit sets row by row, one step away from text.

use super::ALL;
use crate::simd::*;

/// 81 cells and the number of [doublings](WaitingBoard::double), padded to whole blocks of eight for transposing.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(in crate::sudoku) struct WaitingBoard(pub [u16; 88]);

/// Where the vectors that cover 81 cells start. The last two overlap.
const PIECES: [usize; 6] = [0, 16, 32, 48, 64, 65];

impl WaitingBoard {
    pub const EMPTY: Self = Self([0; 88]);

    pub fn from_sets(sets: impl Iterator<Item = u16>) -> Self {
        let mut cells = Self::EMPTY;
        cells.0.iter_mut().zip(sets).for_each(|(cell, digits)| *cell = digits);
        cells
    }

    pub fn sets(&self) -> impl Iterator<Item = u16> {
        self.0[..81].iter().copied()
    }

    /// The mask changes no set. It keeps the compiler from calling `memcpy`, which is slower.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(to, from)| *to = from & ALL);
    }

    /// Makes each solution of this board count twice.
    pub fn double(&mut self) {
        self.0[81] += 1;
    }

    /// How many solutions each solution of this board stands for.
    pub fn weight(&self) -> u64 {
        1 << self.0[81]
    }

    /// A character that is no cell leaves its cell without digits.
    #[inline]
    pub fn read_text(&mut self, puzzle: &[u8; 81]) {
        // Indexed by the distance from '.', up to '9'.
        const LOW_BYTES: [u8; 16] =
            [ALL as u8, 0, ALL as u8, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0];
        const HIGH_BYTES: [u8; 16] = [1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0];
        self.0[81] = 0;
        dispatch!(simd => for at in PIECES {
            let index = (load16(simd, &puzzle[at..]) - b'.').min(15);
            let low = load16(simd, &LOW_BYTES).swizzle_dyn_within_blocks(index);
            let high = load16(simd, &HIGH_BYTES).swizzle_dyn_within_blocks(index);
            let (first, second) = low.interleave(high);
            let sets: u16x16<_> = first.combine(second).bitcast();
            sets.store_slice(&mut self.0[at..at + 16]);
        })
    }

    /// The digits of a solved board.
    #[inline]
    pub fn write_digits(&self, text: &mut [u8; 81]) {
        dispatch!(simd => for at in PIECES {
            // Below digit d lie d - 1 bits, which fit a byte.
            let (first, second) = (u16x16::from_slice(simd, &self.0[at..at + 16]) - 1).split();
            (first.relaxed_narrow(second).count_ones() + b'1').store_slice(&mut text[at..at + 16]);
        })
    }
}
