//! The kernel for rows gathered in a buffer of our own, as one run of marks.
//!
//! Each row is followed by one border byte, so rows need no handling of their own, however short.

use crate::minesweeper::rows::three_abreast;
use crate::simd::*;

pub(crate) const MINE: u8 = 0xff;

/// How far [`render`] reads and writes past the cells.
pub(crate) const SLACK: usize = 64;

/// Writes the text for `len` cells and borders. Borders come out as arbitrary digits.
///
/// `marks` has [`MINE`] or 0 for each cell and 0 for each border. It starts one `stride` before
/// the first cell to render, and goes on for a `stride` and [`SLACK`] after the last.
/// `left` is the sum of the three marks left of the first cell.
#[inline(always)]
pub(crate) fn render<S: Simd>(
    simd: S,
    marks: &[u8],
    stride: usize,
    left: u8,
    len: usize,
    mine: u8,
    text: &mut [u8],
) {
    let vectors = len.div_ceil(32);
    let above = &marks.as_chunks::<32>().0[..=vectors];
    let middle = &marks[stride..].as_chunks::<32>().0[..=vectors];
    let below = &marks[2 * stride..].as_chunks::<32>().0[..=vectors];
    let (zero, mine) = (u8x32::splat(simd, b'0'), u8x32::splat(simd, mine));
    let mut before = u8x32::splat(simd, left);
    let mut cells = load32(simd, &middle[0]);
    let mut sums = load32(simd, &above[0]) + cells + load32(simd, &below[0]);
    let ahead = above[1..].iter().zip(&middle[1..]).zip(&below[1..]);
    for (text, ((above, middle), below)) in
        text.as_chunks_mut::<32>().0[..vectors].iter_mut().zip(ahead)
    {
        let next_cells = load32(simd, middle);
        let after = load32(simd, above) + next_cells + load32(simd, below);
        let digits = zero - three_abreast(before, sums, after);
        ((digits & !cells) | (mine & cells)).store_array(text);
        (before, sums, cells) = (sums, after, next_cells);
    }
}
