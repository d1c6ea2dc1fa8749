//! Accumulates the parities of a matrix's rows and columns while the matrix is read, so that the
//! matrix itself is never stored.
//!
//! A *plain* row consists of the digits 0 and 1 with one separator between them, as in `0 1 0 1`.
//! Vector code reads plain rows straight from the text. Other rows are added one cell at a time.

use crate::memory::TryGrow;
use crate::parity::{OddLines, Verdict};
use crate::simd::*;
use crate::stream::Result;
use crate::stream::reader::Reader;
use crate::stream::reader::plain::Lines;

/// The number of cells in a 32-byte vector of text. Each cell takes a digit and a separator.
pub(super) const CELLS_PER_VECTOR: usize = 16;

/// The vectors for recognising a plain row. XOR of a plain row with `zeros` gives 1 for each digit
/// `1`, and 0 for every other byte.
pub(super) struct Pattern<S: Simd> {
    /// The text of a row of zeros, such as `0 0 0`.
    pub zeros: u8x32<S>,
    /// The bits in which a plain row must equal `zeros`: all except the lowest bit of each digit.
    fixed_bits: u8x32<S>,
}

impl<S: Simd> Pattern<S> {
    #[inline(always)]
    pub fn new(simd: S, separator: u8) -> Self {
        let zeros = u16x16::splat(simd, u16::from_ne_bytes([b'0', separator])).bitcast();
        Self { zeros, fixed_bits: u16x16::splat(simd, u16::from_ne_bytes([0xfe, 0xff])).bitcast() }
    }

    /// Returns true if `differences`, the XOR of some text with `zeros`, shows that the text is
    /// plain.
    #[inline(always)]
    pub fn allows(&self, differences: u8x32<S>) -> bool {
        (differences & self.fixed_bits).simd_eq(0).all_true()
    }
}

/// The parities of the rows of one matrix that have been read so far, and of its columns.
#[derive(Default)]
pub(crate) struct Parities {
    side: usize,
    rows_done: usize,
    odd_rows: OddLines,
    /// The parity of each column. There is one bit for each byte of a plain row's text, so column
    /// `c` has bit `2 * c`, counted across the words. All bits are zero between two matrices.
    columns: Vec<u32>,
}

impl Parities {
    pub fn start_matrix(&mut self, side: usize) {
        self.side = side;
        self.rows_done = 0;
        self.odd_rows = OddLines::default();
    }

    pub fn rows_left(&self) -> usize {
        self.side - self.rows_done
    }

    #[inline]
    pub fn add_cell(&mut self, col: usize, is_set: bool) -> Result<()> {
        self.columns.grow_to(col / CELLS_PER_VECTOR + 1, 0)?;
        self.columns[col / CELLS_PER_VECTOR] ^= u32::from(is_set) << (2 * (col % CELLS_PER_VECTOR));
        Ok(())
    }

    #[inline(always)]
    pub fn end_row(&mut self, is_odd: bool) {
        self.odd_rows.note(self.rows_done, is_odd);
        self.rows_done += 1;
    }

    /// Reads as many plain rows of the matrix as are available. Returns false if it read none.
    #[inline]
    pub fn add_plain_rows(&mut self, reader: &mut Reader) -> Result<bool> {
        let Some(lines) = reader.lines(2 * self.side - 1)? else { return Ok(false) };
        self.columns.grow_to(self.side.div_ceil(CELLS_PER_VECTOR), 0)?;
        let before = self.rows_done;
        let stride = lines.stride();
        dispatch!(simd => self.add_lines(simd, lines));
        reader.skip_lines(self.rows_done - before, stride);
        Ok(self.rows_done > before)
    }

    #[inline(always)]
    fn add_lines<S: Simd>(&mut self, simd: S, lines: Lines) {
        let separator = match lines.get(0) {
            Some(&[_, separator @ (b',' | b';' | b'\t'), ..]) => separator,
            _ => b' ',
        };
        let pattern @ Pattern { zeros, .. } = Pattern::new(simd, separator);
        let width = 2 * self.side - 1;
        let whole = width / 32;
        let tail = first_bytes(simd, width % 32);
        let mut odd_rows = self.odd_rows;
        let mut row = self.rows_done;
        let mut last_columns = 0;
        let columns = &mut self.columns[..whole];
        while row < self.side
            && let Some(line) = lines.get(row - self.rows_done)
        {
            let mut differences = (load32(simd, &line[32 * whole..]) ^ zeros) & tail;
            let last_ones = where_one(differences);
            let mut ones = last_ones;
            let body = line.as_chunks::<32>().0;
            for (text, columns) in body.iter().zip(columns.iter_mut()) {
                let text = load32(simd, text) ^ zeros;
                differences |= text;
                ones ^= where_one(text);
                *columns ^= where_one(text);
            }
            if !pattern.allows(differences) {
                // The row is not plain. Undo its changes to the columns by applying the same XOR
                // again.
                for (text, columns) in body.iter().zip(columns) {
                    *columns ^= where_one(load32(simd, text) ^ zeros);
                }
                break;
            }
            last_columns ^= last_ones;
            odd_rows.note(row, ones.count_ones() % 2 == 1);
            row += 1;
        }
        self.columns[whole] ^= last_columns;
        self.odd_rows = odd_rows;
        self.rows_done = row;
    }

    /// Returns the verdict for the finished matrix, and clears the columns for the next matrix.
    #[inline]
    pub fn take_verdict(&mut self) -> Verdict {
        let mut odd_cols = OddLines::default();
        for (index, word) in
            self.columns[..self.side.div_ceil(CELLS_PER_VECTOR)].iter_mut().enumerate()
        {
            odd_cols.note_bits(index * CELLS_PER_VECTOR, std::mem::take(word).into(), 2);
        }
        Verdict::of(self.odd_rows, odd_cols)
    }
}

/// Returns a mask with a bit set for each byte that equals 1.
#[inline(always)]
pub(super) fn where_one<S: Simd>(bytes: u8x32<S>) -> u32 {
    bytes.simd_eq(1).to_bitmask() as u32
}
