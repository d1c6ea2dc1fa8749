//! The two kinds of Minesweeper field: text that is rewritten in place, and a mask of mines with a
//! separate matrix for the counts.
//!
//! The counting loops (kernels) in `strips.rs` and `rows.rs` handle both through [`Minefield`].

use crate::matrix::{Matrix, MatrixMut, OutputMatrix, OutputRow, RowStarts};
use crate::simd::*;

/// A field from which a kernel reads the mines, and to which it writes the counts.
pub(super) trait Minefield {
    fn input(&self) -> Matrix<'_, impl RowStarts>;

    fn output(&mut self, row: usize) -> OutputRow<'_>;

    /// Returns -1 (all bits set) for each cell that is a mine, and 0 for every other cell.
    fn mines<S: Simd, V: ByteLanes<S>>(cells: V) -> V;

    /// Returns the bytes to write for some cells. `mines` is what [`Self::mines`] gave for those
    /// cells. `around` is the negated number of mines in the 3×3 square around each cell, including
    /// the cell itself.
    fn result<S: Simd, V: ByteLanes<S>>(mines: V, around: V) -> V;
}

/// Text that is rewritten in place. Each `*` is kept, so a kernel can still read the mines from a
/// row that it has already written.
pub(super) struct Text<'a, R>(pub MatrixMut<'a, R>);

impl<R: RowStarts> Minefield for Text<'_, R> {
    #[inline(always)]
    fn input(&self) -> Matrix<'_, impl RowStarts> {
        self.0.as_matrix()
    }

    #[inline(always)]
    fn output(&mut self, row: usize) -> OutputRow<'_> {
        self.0.row_mut(row).into()
    }

    #[inline(always)]
    fn mines<S: Simd, V: ByteLanes<S>>(cells: V) -> V {
        where_byte_is(cells, b'*')
    }

    #[inline(always)]
    fn result<S: Simd, V: ByteLanes<S>>(mines: V, around: V) -> V {
        // `& !mines` sets a mine's byte to 0, and `max` then raises that byte to `*`. Digits come
        // after `*` in ASCII, so `max` does not change them.
        let digits = V::splat(mines.token(), b'0') - around;
        (digits & !mines).max(b'*')
    }
}

/// A matrix in which every nonzero byte is a mine, and a second matrix that receives the counts.
pub(super) struct Mask<'a, R> {
    pub mines: Matrix<'a, R>,
    pub counts: OutputMatrix<'a, R>,
}

impl<R: RowStarts> Minefield for Mask<'_, R> {
    #[inline(always)]
    fn input(&self) -> Matrix<'_, impl RowStarts> {
        self.mines
    }

    #[inline(always)]
    fn output(&mut self, row: usize) -> OutputRow<'_> {
        self.counts.row(row)
    }

    #[inline(always)]
    fn mines<S: Simd, V: ByteLanes<S>>(cells: V) -> V {
        !where_byte_is(cells, 0)
    }

    #[inline(always)]
    fn result<S: Simd, V: ByteLanes<S>>(mines: V, around: V) -> V {
        mines - around
    }
}
