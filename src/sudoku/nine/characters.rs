//! Converts between a puzzle's 81 characters and a [`WaitingBoard`].
//!
//! That board stores the candidates of triads. A triad is three cells of a box that share a row
//! ("across") or a column ("down"). The conversion works on one band at a time: three rows of the
//! grid, which have 27 cells, nine triads across and nine triads down.

use super::{ALL, WaitingBoard};
use crate::simd::*;

/// Builds the indices of a byte shuffle at compile time. In each 16-byte half of the vector, byte
/// `$at` of the result comes from byte `$from`.
macro_rules! shuffle {
    ($simd:expr, |$at:ident| $from:expr) => {
        u8x32::load_array(
            $simd,
            const {
                let mut bytes = [0; 32];
                let mut index = 0;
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

/// The cell of a band at which its second window starts. The 27 cells are loaded as two overlapping
/// windows of 16 bytes. When a puzzle is read, the last byte of the first window and the first byte
/// of the second are set to zero, so that a shuffle can select a zero from either window.
const SECOND_WINDOW: usize = 11;

/// Returns the index of the band's `cell` in the first or second window. Cells 0 to 14 belong to
/// the first window, and cells 15 to 26 to the second. For a cell that does not belong to the
/// window, this returns the index of the window's zero byte.
const fn in_window(is_second: bool, cell: usize) -> usize {
    match is_second {
        false if cell < 15 => cell,
        false => 15,
        true if cell < 15 || cell >= 27 => 0,
        true => cell - SECOND_WINDOW,
    }
}

/// Returns the number in the band of cell `member` (0 to 2) of `triad`. Here the triads across are
/// numbered 0 to 8, and the triads down 16 to 24. Any other triad gives 27, which is past the band.
const fn cell_of(triad: usize, member: usize) -> usize {
    match triad {
        0..9 => triad % 3 * 9 + triad / 3 * 3 + member,
        16..25 => member * 9 + triad - 16,
        _ => 27,
    }
}

/// Gathers the given digit, if any, in cell `MEMBER` of each of the nine triads that start at
/// `FIRST`. In `windows` and in the result, the low half of a vector holds the low bytes of the
/// digit sets, and the high half holds their high bytes.
#[inline(always)]
fn givens<S: Simd, const FIRST: usize, const MEMBER: usize>(windows: [u8x32<S>; 2]) -> u8x32<S> {
    let simd = windows[0].simd;
    let first = shuffle!(simd, |at| in_window(false, cell_of(FIRST + at, MEMBER)));
    let second = shuffle!(simd, |at| in_window(true, cell_of(FIRST + at, MEMBER)));
    windows[0].swizzle_dyn_within_blocks(first) | windows[1].swizzle_dyn_within_blocks(second)
}

/// Returns the candidates of the nine triads that start at `FIRST`, followed by zeros. A triad has
/// every digit except those that are given in a parallel triad of the same box.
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

/// Two byte shuffles that give each cell of a band its triad across (first shuffle) and its triad
/// down (second shuffle). The low half of each covers the first window, and the high half the
/// second.
const TRIADS_OF_WINDOWS: [[u8; 32]; 2] = {
    let mut triads = [[0; 32]; 2];
    let mut at = 0;
    while at < 32 {
        let cell = at % 16 + at / 16 * SECOND_WINDOW;
        triads[0][at] = (cell % 9 / 3 * 3 + cell / 9) as u8;
        triads[1][at] = (cell % 9) as u8;
        at += 1;
    }
    triads
};

impl WaitingBoard {
    /// Reads a puzzle of the characters `1` to `9`, with `.` or `0` for a blank. Any other
    /// character leaves the whole board without candidates, so that the search finds no solution.
    #[inline]
    pub fn read_text(&mut self, puzzle: &[u8; 81]) {
        const NO_CELL: u8 = 0x80;
        // Two tables, indexed by a character's distance from '.'. The first gives the low byte of
        // the given digit's set. The second gives the high byte, or `NO_CELL` for an invalid
        // character.
        #[rustfmt::skip]
        const BYTES: [u8; 32] = [
            0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0,
            0, NO_CELL, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, NO_CELL, NO_CELL, NO_CELL, NO_CELL,
        ];
        dispatch!(simd => {
            let bytes = load32(simd, &BYTES);
            let mut seen = u8x32::splat(simd, 0);
            // The largest table index for each byte of the two windows. A limit of 0 makes the byte
            // read as '.', which gives each window its zero byte.
            let most = [
                shuffle!(simd, |at| if at < 15 { 15 } else { 0 }),
                shuffle!(simd, |at| if at > 0 { 15 } else { 0 }),
            ];
            for band in 0..3 {
                let mut windows = most;
                for (window, start) in windows.iter_mut().zip([0, SECOND_WINDOW]) {
                    let text = load16(simd, &puzzle[27 * band + start..]);
                    let indices = (text.combine(text) - b'.').min(*window);
                    *window = bytes.swizzle_dyn_within_blocks(indices);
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

    /// Writes the digits of a solved board to `text`, as the characters `1` to `9`.
    #[inline]
    pub(super) fn write_digits(&self, text: &mut [u8; 81]) {
        dispatch!(simd => for band in 0..3 {
            // Only the low byte of each set is kept, so digit 9 becomes the empty set.
            let mut halves = [load32(simd, text); 2];
            for (bytes, start) in halves.iter_mut().zip([0, 9]) {
                let triads = u16x16::read(simd, &self.0[18 * band + start..]);
                let (first, second) = (triads & 0xff).split();
                let narrow = first.relaxed_narrow(second);
                *bytes = narrow.combine(narrow);
            }
            let across = u8x32::load_array(simd, TRIADS_OF_WINDOWS[0]);
            let down = u8x32::load_array(simd, TRIADS_OF_WINDOWS[1]);
            let cells = halves[0].swizzle_dyn_within_blocks(across)
                & halves[1].swizzle_dyn_within_blocks(down);
            // Subtracting one from the set of digit d leaves d - 1 bits set. That also holds for
            // digit 9, whose empty set wraps around to eight bits.
            let (first, second) = ((cells - 1).count_ones() + b'1').split();
            first.store_slice(&mut text[27 * band..][..16]);
            second.store_slice(&mut text[27 * band + SECOND_WINDOW..][..16]);
        })
    }
}
