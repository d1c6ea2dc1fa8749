//! The kernel for a field whose whole text is in one buffer. It makes one pass from the input text
//! to the output text.
//!
//! Line ends are not mines, so they serve as the left and right borders. Vector loads also cover
//! some text before and after the field, which is then masked off.

use crate::minesweeper::rows::{mines, sum_with_neighbours};
use crate::simd::*;

/// The number of bytes before the field that [`annotate_text`] may read.
pub(crate) const LEAD_IN: usize = 32;

/// Vectors between the first row and the last row need no masks, and get a faster loop of their own
/// if there are at least this many. For fewer vectors, the extra loop costs more than the masks do.
const FEWEST_INNER_VECTORS: usize = 4;

/// The data for 32 consecutive bytes of the field.
#[derive(Clone, Copy)]
struct ColumnSums<S: Simd> {
    /// For each byte, minus the number of mines in that cell and the cells above and below it.
    sums: u8x32<S>,
    /// The 32 bytes of input text.
    text: u8x32<S>,
}

/// The state of the pass over the field, which moves 32 bytes at each step.
struct Pass<S: Simd> {
    /// The `sums` of the previous vector.
    before: u8x32<S>,
    current: ColumnSums<S>,
    cells_seen: usize,
}

/// Returns a mask with a bit set for each byte that is `*` or `.`.
#[inline(always)]
fn where_cells<S: Simd>(text: u8x32<S>) -> u64 {
    (text.simd_eq(b'*') | text.simd_eq(b'.')).to_bitmask()
}

impl<S: Simd> Pass<S> {
    /// Writes the output for the current vector, whose last cell needs the first column of `next`.
    /// Then makes `next` the current vector.
    #[inline(always)]
    fn step(&mut self, next: ColumnSums<S>, output: &mut [u8; 32]) {
        let ColumnSums { sums, text } = self.current;
        let digits =
            u8x32::splat(text.simd, b'0') - sum_with_neighbours(self.before, sums, next.sums);
        text.simd_eq(b'.').select(digits, text).store_array(output);
        self.cells_seen += where_cells(text).count_ones() as usize;
        self.before = sums;
        self.current = next;
    }
}

/// Computes the column sums for the 32 bytes at offset `at` in the field, and masks off the text
/// above the first row and below the last row. `at` may be just past the end of the field.
#[inline(always)]
fn edge_columns<S: Simd>(
    simd: S,
    text: &[u8],
    stride: usize,
    len: usize,
    at: usize,
) -> ColumnSums<S> {
    let in_first_row = stride.saturating_sub(at).min(32);
    let before_last_row = len.saturating_sub(at + stride).min(32);
    let above = load32(simd, &text[(LEAD_IN + at).saturating_sub(stride)..]);
    let middle = load32(simd, &text[LEAD_IN + at..]);
    let below = load32(simd, &text[LEAD_IN + len.min(at + stride)..]);
    let sums = (mines(above) & !first_bytes(simd, in_first_row))
        + mines(middle)
        + (mines(below) & first_bytes(simd, before_last_row));
    ColumnSums { sums, text: middle }
}

/// Copies a field of `len` bytes to `output`, and replaces each `.` with its number of neighbouring
/// mines. Returns the number of bytes in the field that are `*` or `.`.
///
/// `stride` is the length of a line with its line end. `text` must have [`LEAD_IN`] bytes before
/// the field. Both `text` and `output` must have 64 spare bytes after the field.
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
    let mut next = 1;
    let inner = stride.div_ceil(32)..(len - stride) / 32;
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
            pass.step(ColumnSums { sums, text }, output);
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
