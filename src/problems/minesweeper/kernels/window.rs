//! The rows of a field that are read and not yet printed, as the marks that [`render`] takes.
//!
//! A row's digits depend on its neighbours, so the window keeps one row above those that it has
//! yet to print, and prints the last row only when the one below it is known:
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

/// Up to this many cells a field is held back, so that nothing of a broken one is printed.
const HELD_BACK: usize = 1 << 20;

pub(crate) struct Window {
    symbols: Symbols,
    marks: Vec<u8>,
    stride: usize,
    /// The number of rows held.
    held: usize,
}

impl Window {
    pub fn new(symbols: Symbols) -> Self {
        Self { symbols, marks: Vec::new(), stride: 0, held: 0 }
    }

    pub fn start_field(&mut self, cols: usize) {
        (self.stride, self.held) = (cols + 1, 0);
    }

    pub fn cols(&self) -> usize {
        self.stride - 1
    }

    pub fn is_empty(&self) -> bool {
        self.held == 0
    }

    /// Whether it is time to print. Once a field `is_streaming`, little is held, to stay in the cache.
    pub fn is_full(&self, is_streaming: bool) -> bool {
        self.held * self.cols().max(1) > if is_streaming { PIECE } else { HELD_BACK }
    }

    /// Makes room for `rows` more rows and the border below, and returns where the first goes.
    #[inline]
    fn make_room(&mut self, rows: usize) -> Result<usize> {
        // A row of a very wide field is megabytes, so no fourth is set aside for the zeros below.
        // `write_rest` frees one by printing first.
        let rows =
            if self.stride > HELD_BACK { (self.held + rows).max(2) } else { self.held + rows + 1 };
        self.marks.grow_to((1 + rows) * self.stride + SLACK, 0)?;
        Ok((1 + self.held) * self.stride)
    }

    /// Adds a row that the general path has read.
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

    /// Takes up to `wanted` of `lines`, while they hold nothing but the two symbols.
    #[inline]
    pub fn push_plain_rows(&mut self, lines: Lines, wanted: usize) -> Result<usize> {
        // Memory follows the rows that have arrived, not the number that a header claims.
        let wanted = if wanted.saturating_mul(self.stride) > PIECE {
            wanted.min(lines.upper_bound())
        } else {
            wanted
        };
        let (at, stride) = (self.make_room(wanted)?, self.stride);
        let taken = dispatch!(simd => {
            if self.held == 0 {
                clear(simd, &mut self.marks, stride);
            }
            copy_marks(simd, lines, wanted, self.symbols, stride, &mut self.marks[at..])
        });
        self.held += taken;
        Ok(taken)
    }

    /// The last row has to wait for the one below it. It moves to the top, under its upper neighbour.
    pub fn write_all_but_last_row(&mut self, writer: &mut Writer) -> Result<()> {
        let rows = self.held - 1;
        self.write(rows, writer)?;
        self.marks.copy_within(rows * self.stride..(rows + 2) * self.stride, 0);
        self.held = 1;
        Ok(())
    }

    /// Ends the field: puts zeros below the last row, and prints every row held.
    #[inline]
    pub fn write_rest(&mut self, writer: &mut Writer) -> Result<()> {
        if self.held == 0 {
            return Ok(());
        }
        if self.stride > HELD_BACK {
            // This frees the row that `make_room` did not set aside.
            self.write_all_but_last_row(writer)?;
        }
        dispatch!(simd => clear(simd, &mut self.marks[(1 + self.held) * self.stride..], self.stride));
        self.write(self.held, writer)
    }

    /// Prints the first `rows` rows in pieces that fit the writer, which may start inside a row. A
    /// border byte lies where the text has its newline.
    #[inline]
    fn write(&self, rows: usize, writer: &mut Writer) -> Result<()> {
        let (stride, total) = (self.stride, rows * self.stride);
        let (mut done, mut newline, mut left) = (0, stride - 1, 0_u8);
        while done < total {
            let len = (total - done).min(PIECE - SLACK);
            let text = writer.reserve(len + SLACK)?;
            if done > 0 {
                // The first cell of this piece also counts the column that ended the one before.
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

/// Zeroes `len` bytes, and up to 31 more.
#[inline(always)]
fn clear<S: Simd>(simd: S, marks: &mut [u8], len: usize) {
    u8x32::splat(simd, 0).store_slice(&mut marks[..32]);
    if len > 32 {
        marks[32..len].fill(0);
    }
}

/// Turns up to `wanted` lines into marks, and returns how many had only the `symbols`. Each row's
/// last vector spills into the next row, which is written afterwards.
#[inline(always)]
fn copy_marks<S: Simd>(
    simd: S,
    lines: Lines,
    wanted: usize,
    symbols: Symbols,
    stride: usize,
    marks: &mut [u8],
) -> usize {
    let (whole, tail) = ((stride - 1) / 32 * 32, first_bytes(simd, (stride - 1) % 32));
    for row in 0..wanted {
        let Some(line) = lines.get(row) else { return row };
        let (body, end) = marks[row * stride..][..whole + 32].split_at_mut(whole);
        // The tail goes on as safe cells, which also writes the border.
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

/// Stores the marks of 32 cells, and returns all ones where a cell is one of the `symbols`.
#[inline(always)]
fn mark_cells<S: Simd>(cells: u8x32<S>, symbols: Symbols, marks: &mut [u8]) -> u8x32<S> {
    let mines = cells.simd_eq(symbols.mine);
    mines.to_vector().bitcast::<u8x32<S>>().store_slice(marks);
    (mines | cells.simd_eq(symbols.safe)).to_vector().bitcast()
}
