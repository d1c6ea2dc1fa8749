//! The kernel that computes the answer for rows that `window.rs` has collected in one flat array.
//!
//! The array has one byte for each cell, called its *mark*, and one zero byte after each row as a
//! border. The borders let the kernel process the array as one long run, without any extra work per
//! row, however short the rows are.

use crate::minesweeper::rows::sum_with_neighbours;
use crate::simd::*;

/// The mark of a mine. As a byte it equals -1, so a sum of marks is minus the number of mines.
pub(crate) const MINE: u8 = 0xff;

/// The number of bytes that [`render`] may read and write past the last cell.
pub(crate) const SLACK: usize = 64;

/// Writes the answer's text for `len` bytes of cells and borders. Each border produces an arbitrary
/// digit, which the caller replaces with a line end.
///
/// `marks` has [`MINE`] or 0 for each cell, and 0 for each border. `stride` is the length of a row
/// with its border. `marks` starts one `stride` before the first cell to render, and continues for
/// `stride` + [`SLACK`] bytes after the last. `left` is the sum of the three marks in the column to
/// the left of the first cell. `mine` is the character to print for a mine.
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
    let zero = u8x32::splat(simd, b'0');
    let mine = u8x32::splat(simd, mine);
    let mut before = u8x32::splat(simd, left);
    let mut cells = load32(simd, &middle[0]);
    let mut sums = load32(simd, &above[0]) + cells + load32(simd, &below[0]);
    let ahead = above[1..].iter().zip(&middle[1..]).zip(&below[1..]);
    for (text, ((above, middle), below)) in
        text.as_chunks_mut::<32>().0[..vectors].iter_mut().zip(ahead)
    {
        let next_cells = load32(simd, middle);
        let after = load32(simd, above) + next_cells + load32(simd, below);
        let digits = zero - sum_with_neighbours(before, sums, after);
        ((digits & !cells) | (mine & cells)).store_array(text);
        before = sums;
        sums = after;
        cells = next_cells;
    }
}
