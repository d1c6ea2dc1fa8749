//! The kernel for a field that lies whole in a text buffer: one pass from input to output.
//!
//! The line ends are the left and right borders. The text before and after the field is loaded
//! and masked off.

use crate::minesweeper::rows::{mines, three_abreast};
use crate::simd::*;

/// The bytes that [`annotate_text`] reads before the field.
pub(crate) const LEAD_IN: usize = 32;

/// With fewer vectors between the first and last row, a second loop costs more than their masks.
const FEWEST_INNER_VECTORS: usize = 4;

/// Minus the mines in 32 columns of three rows, and the middle row's text.
#[derive(Clone, Copy)]
struct Columns<S: Simd> {
    sums: u8x32<S>,
    text: u8x32<S>,
}

struct Pass<S: Simd> {
    before: u8x32<S>,
    current: Columns<S>,
    cells_seen: usize,
}

/// A bit for each `*` or `.`.
#[inline(always)]
fn where_cells<S: Simd>(text: u8x32<S>) -> u64 {
    (text.simd_eq(b'*') | text.simd_eq(b'.')).to_bitmask()
}

impl<S: Simd> Pass<S> {
    /// Writes the current vector, now that its right neighbour is known.
    #[inline(always)]
    fn step(&mut self, next: Columns<S>, output: &mut [u8; 32]) {
        let Columns { sums, text } = self.current;
        let digits = u8x32::splat(text.simd, b'0') - three_abreast(self.before, sums, next.sums);
        text.simd_eq(b'.').select(digits, text).store_array(output);
        self.cells_seen += where_cells(text).count_ones() as usize;
        (self.before, self.current) = (sums, next);
    }
}

/// The columns at `at`, which may be in the first or last row, or just past the field.
#[inline(always)]
fn edge_columns<S: Simd>(simd: S, text: &[u8], stride: usize, len: usize, at: usize) -> Columns<S> {
    let in_first_row = stride.saturating_sub(at).min(32);
    let before_last_row = len.saturating_sub(at + stride).min(32);
    let above = load32(simd, &text[(LEAD_IN + at).saturating_sub(stride)..]);
    let middle = load32(simd, &text[LEAD_IN + at..]);
    let below = load32(simd, &text[LEAD_IN + len.min(at + stride)..]);
    let sums = (mines(above) & !first_bytes(simd, in_first_row))
        + mines(middle)
        + (mines(below) & first_bytes(simd, before_last_row));
    Columns { sums, text: middle }
}

/// Copies `len` bytes of lines, each `.` as its digit, and returns how many are `*` or `.`.
///
/// `text` has [`LEAD_IN`] bytes before the lines. It and `output` have 64 after them.
#[inline(always)]
pub(crate) fn annotate_text<S: Simd>(
    simd: S,
    text: &[u8],
    stride: usize,
    len: usize,
    output: &mut [u8],
) -> usize {
    let vectors = len.div_ceil(32);
    let output = &mut output.as_chunks_mut::<32>().0[..vectors];
    let current = edge_columns(simd, text, stride, len, 0);
    let mut pass = Pass { before: u8x32::splat(simd, 0), current, cells_seen: 0 };
    let (mut next, inner) = (1, stride.div_ceil(32)..(len - stride) / 32);
    if inner.len() >= FEWEST_INNER_VECTORS {
        for next in 1..inner.start {
            pass.step(edge_columns(simd, text, stride, len, 32 * next), &mut output[next - 1]);
        }
        let from = |at: usize| text[at..].as_chunks::<32>().0.iter();
        let at = LEAD_IN + 32 * inner.start;
        let rows = from(at - stride).zip(from(at)).zip(from(at + stride));
        for (output, ((above, middle), below)) in
            output[inner.start - 1..inner.end - 1].iter_mut().zip(rows)
        {
            let text = load32(simd, middle);
            let sums = mines(load32(simd, above)) + mines(text) + mines(load32(simd, below));
            pass.step(Columns { sums, text }, output);
        }
        next = inner.end;
    }
    for next in next..vectors + 1 {
        pass.step(edge_columns(simd, text, stride, len, 32 * next), &mut output[next - 1]);
    }
    let last_at = 32 * (vectors - 1);
    let past_the_end = where_cells(load32(simd, &text[LEAD_IN + last_at..])) >> (len - last_at);
    pass.cells_seen - past_the_end.count_ones() as usize
}
