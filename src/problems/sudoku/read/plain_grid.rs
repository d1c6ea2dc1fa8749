//! A SIMD fast path that reads a 9×9 grid as most judges write it: nine rows, either *packed* (no
//! spaces) or *spaced* (one space between cells).
//!
//! `judged.rs` and `parse.rs` try this first, and use their general code if it does not apply.

use crate::problems::sudoku::style::GridLayout;
use crate::simd::*;
use crate::stream::reader::plain::Lines;

/// Returns the number of bytes in a packed or spaced row, without its line end.
pub(super) fn row_width(layout: GridLayout) -> usize {
    if layout == GridLayout::Packed { 9 } else { 17 }
}

/// Copies the 81 cells of the first nine `lines` to `text`. Returns false if those lines are not a
/// grid in this `layout`, and `text` may then hold anything.
///
/// The input may write a blank as `blank` or as `0`. In `text`, a blank is always `0`.
#[inline]
pub(super) fn copy_plain_grid(
    lines: Lines,
    layout: GridLayout,
    blank: u8,
    text: &mut [u8; 81],
) -> bool {
    dispatch!(simd => copy_plain_rows(simd, lines, layout, blank, text)).is_some()
}

#[inline(always)]
fn copy_plain_rows<S: Simd>(
    simd: S,
    lines: Lines,
    layout: GridLayout,
    blank: u8,
    text: &mut [u8; 81],
) -> Option<()> {
    // Each row is stored as 16 bytes, so the buffer is longer than the 81 cells.
    let mut rows = [0; 96];
    let mut faults = 0;
    for row in 0..9 {
        let line = lines.get(row)?;
        let mut cells = load16(simd, line);
        if layout == GridLayout::Spaced {
            let gaps;
            (cells, gaps) = cells.deinterleave(load16(simd, &line[16..]));
            faults |= gaps.simd_ne(b' ').to_bitmask() & 0xff;
        }
        cells = cells.simd_eq(blank).select(u8x16::splat(simd, b'0'), cells);
        faults |= (cells - b'0').simd_gt(9).to_bitmask() & 0x1ff;
        cells.store_slice(&mut rows[9 * row..][..16]);
    }
    text.copy_from_slice(&rows[..81]);
    (faults == 0).then_some(())
}
