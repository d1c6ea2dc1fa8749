//! Between a puzzle's 81 characters and the triads of a [`WaitingBoard`], a band at a time.

use super::{ALL, WaitingBoard};
use crate::simd::*;

/// A byte shuffle for both halves of a vector, whose byte `$at` comes from the byte `$from`.
macro_rules! shuffle {
    ($simd:expr, |$at:ident| $from:expr) => {
        u8x32::load_array(
            $simd,
            const {
                let (mut bytes, mut index) = ([0; 32], 0);
                while index < 32 {
                    let $at: usize = index % 16;
                    bytes[index] = $from as u8;
                    index += 1;
                }
                bytes
            },
        )
    };
}

/// The 27 cells of a band are read as two windows of 16. The first ends in a byte that stands for no
/// cell, and the second starts with one.
const SECOND_WINDOW: usize = 11;

/// Where a window has a `cell` of the band, or else its byte for no cell.
const fn in_window(is_second: bool, cell: usize) -> usize {
    match is_second {
        false if cell < 15 => cell,
        false => 15,
        true if cell < 15 || cell >= 27 => 0,
        true => cell - SECOND_WINDOW,
    }
}

/// The `member` cell of a band's `triad`. Those across are 0 to 8, and those down 16 to 24.
const fn cell_of(triad: usize, member: usize) -> usize {
    match triad {
        0..9 => triad % 3 * 9 + triad / 3 * 3 + member,
        16..25 => member * 9 + triad - 16,
        _ => 27,
    }
}

/// The givens in the nine triads from `FIRST` on, from both `windows` of their band.
#[inline(always)]
fn givens<S: Simd, const FIRST: usize, const MEMBER: usize>(windows: [u8x32<S>; 2]) -> u8x32<S> {
    let simd = windows[0].simd;
    let first = shuffle!(simd, |at| in_window(false, cell_of(FIRST + at, MEMBER)));
    let second = shuffle!(simd, |at| in_window(true, cell_of(FIRST + at, MEMBER)));
    windows[0].swizzle_dyn_within_blocks(first) | windows[1].swizzle_dyn_within_blocks(second)
}

/// Those nine triads, without the digits that are given in a parallel one, and then zeros.
#[inline(always)]
fn open_digits<S: Simd, const FIRST: usize>(windows: [u8x32<S>; 2]) -> u16x16<S> {
    let simd = windows[0].simd;
    let given = givens::<S, FIRST, 0>(windows)
        | givens::<S, FIRST, 1>(windows)
        | givens::<S, FIRST, 2>(windows);
    let next = shuffle!(simd, |at| if at < 9 { at / 3 * 3 + (at + 1) % 3 } else { at });
    let previous = shuffle!(simd, |at| if at < 9 { at / 3 * 3 + (at + 2) % 3 } else { at });
    let taken = given.swizzle_dyn_within_blocks(next) | given.swizzle_dyn_within_blocks(previous);
    let (low, high) = taken.split();
    let (first, second) = low.interleave(high);
    let all = u16x16::load_array(
        simd,
        [ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, 0, 0, 0, 0, 0, 0, 0],
    );
    all & !first.combine(second).bitcast::<u16x16<S>>()
}

/// For each cell of the two windows, which of its band's triads across it is in, and which down.
const TRIADS_OF_WINDOWS: [[u8; 32]; 2] = {
    let (mut triads, mut at) = ([[0; 32]; 2], 0);
    while at < 32 {
        let cell = at % 16 + at / 16 * SECOND_WINDOW;
        (triads[0][at], triads[1][at]) = ((cell % 9 / 3 * 3 + cell / 9) as u8, (cell % 9) as u8);
        at += 1;
    }
    triads
};

impl WaitingBoard {
    /// A character that is no cell leaves the board without digits.
    #[inline]
    pub fn read_text(&mut self, puzzle: &[u8; 81]) {
        const NO_CELL: u8 = 0x80;
        // Indexed by the distance from '.', up to '9': the low byte of a given's set, then the high one.
        #[rustfmt::skip]
        const BYTES: [u8; 32] = [
            0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0,
            0, NO_CELL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, NO_CELL, NO_CELL, NO_CELL, NO_CELL,
        ];
        dispatch!(simd => {
            let (bytes, mut seen) = (load32(simd, &BYTES), u8x32::splat(simd, 0));
            // An index of 0 is that of a blank.
            let most = [
                shuffle!(simd, |at| if at < 15 { 15 } else { 0 }),
                shuffle!(simd, |at| if at > 0 { 15 } else { 0 }),
            ];
            for band in 0..3 {
                let mut windows = most;
                for (window, start) in windows.iter_mut().zip([0, SECOND_WINDOW]) {
                    let text = load16(simd, &puzzle[27 * band + start..]);
                    *window = bytes.swizzle_dyn_within_blocks((text.combine(text) - b'.').min(*window));
                    seen |= *window;
                }
                open_digits::<_, 0>(windows).write(&mut self.0[18 * band..]);
                open_digits::<_, 16>(windows).write(&mut self.0[18 * band + 9..]);
            }
            if seen.split().1.simd_ge(NO_CELL).any_true() {
                *self = Self::EMPTY;
            }
        })
    }

    /// The digits of a solved board.
    #[inline]
    pub(super) fn write_digits(&self, text: &mut [u8; 81]) {
        dispatch!(simd => for band in 0..3 {
            // Digit 9 is lost in a byte, which leaves a set without digits.
            let mut halves = [load32(simd, text); 2];
            for (bytes, start) in halves.iter_mut().zip([0, 9]) {
                let (first, second) = (u16x16::read(simd, &self.0[18 * band + start..]) & 0xff).split();
                let narrow = first.relaxed_narrow(second);
                *bytes = narrow.combine(narrow);
            }
            let cells = halves[0].swizzle_dyn_within_blocks(u8x32::load_array(simd, TRIADS_OF_WINDOWS[0]))
                & halves[1].swizzle_dyn_within_blocks(u8x32::load_array(simd, TRIADS_OF_WINDOWS[1]));
            // Below digit d lie d - 1 bits.
            let (first, second) = ((cells - 1).count_ones() + b'1').split();
            first.store_slice(&mut text[27 * band..][..16]);
            second.store_slice(&mut text[27 * band + SECOND_WINDOW..][..16]);
        })
    }
}
