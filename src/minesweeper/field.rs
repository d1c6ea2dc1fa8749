//! The two kinds of field that the kernels work on: text in place, and a mask beside its counts.

use crate::matrix::{Matrix, MatrixMut, Output, OutputRow, RowStarts};
use crate::simd::*;

/// Where the mines are read and the counts are written.
pub(super) trait Minefield {
    fn input(&self) -> Matrix<'_, impl RowStarts>;

    fn output(&mut self, row: usize) -> OutputRow<'_>;

    /// Gives -1 for a mine, and 0 for any other cell.
    fn mines<S: Simd, V: ByteLanes<S>>(cells: V) -> V;

    /// The bytes to write. `around` is minus the number of mines in each cell's 3×3 square, its centre
    /// included.
    fn result<S: Simd, V: ByteLanes<S>>(mines: V, around: V) -> V;
}

/// Text that is rewritten in place. A `*` stays, so a finished cell still shows whether it is a mine.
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
        // A mine's byte is set to 0, and `max` raises it to `*`. Digits are above `*` in ASCII, so they stay.
        let digits = V::splat(mines.token(), b'0') - around;
        (digits & !mines).max(b'*')
    }
}

/// A matrix in which any nonzero byte is a mine, and another that takes the counts.
pub(super) struct Mask<'a, R> {
    pub mines: Matrix<'a, R>,
    pub counts: Output<'a, R>,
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
