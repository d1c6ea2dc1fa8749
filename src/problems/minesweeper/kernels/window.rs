//! A sliding window over a Minesweeper field: the rows that have been read but not yet printed.
//!
//! The window stores each cell as a *mark*, which is 0xff for a mine and 0 for a safe cell.
//! [`render`] turns the marks into the text of the answer.
//!
//! A row's counts depend on the rows above and below it. The window therefore keeps one row above
//! the unprinted rows, and prints a row only when the row below it is known:
//!
//! ```text
//!     0 0 0 0 │ 0     the row above: zeros, or the last row printed
//!     * . . * │ 0     the rows held, each with a border byte after it
//!     . . * . │ 0
//!     0 0 0 0 │ 0     zeros, once the field has ended
//!     └─ stride ─┘
//! ```

use super::flat::{SLACK, render};
use crate::memory::TryGrow;
use crate::problems::minesweeper::judges::Symbols;
use crate::simd::*;
use crate::stream::Result;
use crate::stream::reader::plain::Lines;
use crate::stream::writer::{PIECE, Writer};

/// A field of up to this many cells is read completely before any of its answer is printed. An
/// error in such a field therefore leaves no partial answer in the output.
const HELD_BACK: usize = 1 << 20;

pub(crate) struct Window {
    symbols: Symbols,
    marks: Vec<u8>,
    /// The number of bytes per row in `marks`: the columns and one border byte.
    stride: usize,
    /// The number of rows that have been read but not yet printed.
    held: usize,
}

impl Window {
    pub fn new(symbols: Symbols) -> Self {
        Self { symbols, marks: Vec::new(), stride: 0, held: 0 }
    }

    pub fn start_field(&mut self, cols: usize) {
        self.stride = cols + 1;
        self.held = 0;
    }

    pub fn cols(&self) -> usize {
        self.stride - 1
    }

    pub fn is_empty(&self) -> bool {
        self.held == 0
    }

    /// Returns true if the window holds enough rows that they should be printed. `is_streaming`
    /// means that part of this field is already printed. The limit is then much lower, so that the
    /// rows stay in the CPU cache.
    pub fn is_full(&self, is_streaming: bool) -> bool {
        self.held * self.cols().max(1) > if is_streaming { PIECE } else { HELD_BACK }
    }

    /// Makes room for `rows` more rows and for the row of zeros below them. Returns the index in
    /// `marks` of the first new row.
    #[inline]
    fn make_room(&mut self, rows: usize) -> Result<usize> {
        // One row of a very wide field takes megabytes, so we reserve no extra row for the zeros.
        // `write_rest` makes room for the zeros by printing the earlier rows first.
        let rows =
            if self.stride > HELD_BACK { (self.held + rows).max(2) } else { self.held + rows + 1 };
        self.marks.grow_to((1 + rows) * self.stride + SLACK, 0)?;
        Ok((1 + self.held) * self.stride)
    }

    /// Adds one row that has already been converted to marks.
    pub fn push_marks(&mut self, row: &[u8]) -> Result<()> {
        let at = self.make_room(1)?;
        if self.held == 0 {
            self.marks[..at].fill(0);
        }
        self.marks[at..at + row.len()].copy_from_slice(row);
        self.marks[at + row.len()] = 0;
        self.held += 1;
        Ok(())
    }

    /// Adds up to `wanted` rows straight from the input text, and returns how many it added. It
    /// stops at the first line that is not a whole row of the mine and safe characters.
    #[inline]
    pub fn push_plain_rows(&mut self, lines: Lines, wanted: usize) -> Result<usize> {
        // Allocate only for the rows that are in the input buffer. The size at the top of a field
        // may claim far more rows than the input has.
        let wanted = if wanted.saturating_mul(self.stride) > PIECE {
            wanted.min(lines.upper_bound())
        } else {
            wanted
        };
        let at = self.make_room(wanted)?;
        let stride = self.stride;
        let taken = dispatch!(simd => {
            if self.held == 0 {
                clear(simd, &mut self.marks, stride);
            }
            copy_marks(simd, lines, wanted, self.symbols, stride, &mut self.marks[at..])
        });
        self.held += taken;
        Ok(taken)
    }

    /// Prints all unprinted rows except the last, whose counts depend on a row that has not been
    /// read yet. The last row and the row above it then move to the top of the window.
    pub fn write_all_but_last_row(&mut self, writer: &mut Writer) -> Result<()> {
        let rows = self.held - 1;
        self.write(rows, writer)?;
        self.marks.copy_within(rows * self.stride..(rows + 2) * self.stride, 0);
        self.held = 1;
        Ok(())
    }

    /// Ends the field: puts a row of zeros below the last row, and prints all unprinted rows.
    #[inline]
    pub fn write_rest(&mut self, writer: &mut Writer) -> Result<()> {
        if self.held == 0 {
            return Ok(());
        }
        if self.stride > HELD_BACK {
            // For a field this wide, `make_room` reserved no row for the zeros. Printing the
            // earlier rows frees one.
            self.write_all_but_last_row(writer)?;
        }
        dispatch!(simd => clear(simd, &mut self.marks[(1 + self.held) * self.stride..], self.stride));
        self.write(self.held, writer)
    }

    /// Prints the first `rows` unprinted rows, in pieces that fit the writer's buffer. A piece may
    /// start in the middle of a row. Each border byte becomes a line end in the output.
    #[inline]
    fn write(&self, rows: usize, writer: &mut Writer) -> Result<()> {
        let stride = self.stride;
        let total = rows * self.stride;
        let mut done = 0;
        let mut newline = stride - 1;
        let mut left = 0_u8;
        while done < total {
            let len = (total - done).min(PIECE - SLACK);
            let text = writer.reserve(len + SLACK)?;
            if done > 0 {
                // The first cell of this piece needs the sum of the column to its left, which is
                // the last column of the previous piece.
                left = (0..3)
                    .fold(0, |sum, row| sum.wrapping_add(self.marks[done - 1 + row * stride]));
            }
            dispatch!(simd => render(simd, &self.marks[done..], stride, left, len, self.symbols.mine, text));
            while newline < done + len {
                text[newline - done] = b'\n';
                newline += stride;
            }
            writer.commit(len);
            done += len;
        }
        Ok(())
    }
}

/// Sets the first `len` bytes of `marks` to zero. It always clears at least 32 bytes.
#[inline(always)]
fn clear<S: Simd>(simd: S, marks: &mut [u8], len: usize) {
    u8x32::splat(simd, 0).store_slice(&mut marks[..32]);
    if len > 32 {
        marks[32..len].fill(0);
    }
}

/// Converts up to `wanted` lines to marks, and returns how many it converted. It stops at the first
/// line that is incomplete or has a character other than the two `symbols`.
///
/// The last vector of a row may overwrite the start of the next row's space. That is harmless,
/// because the next row is written later.
#[inline(always)]
fn copy_marks<S: Simd>(
    simd: S,
    lines: Lines,
    wanted: usize,
    symbols: Symbols,
    stride: usize,
    marks: &mut [u8],
) -> usize {
    let whole = (stride - 1) / 32 * 32;
    let tail = first_bytes(simd, (stride - 1) % 32);
    for row in 0..wanted {
        let Some(line) = lines.get(row) else { return row };
        let (body, end) = marks[row * stride..][..whole + 32].split_at_mut(whole);
        // Fill the last vector with safe cells after the end of the row. Their marks are 0, so this
        // also writes the row's border byte.
        let last = (load32(simd, &line[whole..]) & tail) | (!tail & symbols.safe);
        let mut is_plain = mark_cells(last, symbols, end);
        for (cells, marks) in line.as_chunks::<32>().0.iter().zip(body.as_chunks_mut::<32>().0) {
            is_plain &= mark_cells(load32(simd, cells), symbols, marks);
        }
        if is_plain.simd_eq(0xff).any_false() {
            return row;
        }
    }
    wanted
}

/// Stores the marks of 32 cells. Returns a vector with 0xff for each cell that is one of the two
/// `symbols`, and 0 for any other cell.
#[inline(always)]
fn mark_cells<S: Simd>(cells: u8x32<S>, symbols: Symbols, marks: &mut [u8]) -> u8x32<S> {
    let mines = cells.simd_eq(symbols.mine);
    mines.to_vector().bitcast::<u8x32<S>>().store_slice(marks);
    (mines | cells.simd_eq(symbols.safe)).to_vector().bitcast()
}
