//! Encodes a parity matrix: sets its last column and last row so that every row and column has an
//! even number of set bits.
//!
//! The kernel (vector loop) in `sums.rs` XORs the cells of each row and of each column. This file
//! flips the last cell of each row and column whose sum is odd.

use super::sums::{ColumnSums, Job, sum_matrix};
use super::{Packing, RowLayout, check_matrix};
use crate::Error;
use crate::matrix::{Matrix, MatrixMut, RowStarts};
use crate::simd::*;

/// Flips cells in the last column and the last row so that every row and column is even. Returns
/// the same errors as [`check_matrix`]. After an error, the matrix is unchanged.
#[inline(always)]
pub(crate) fn encode_matrix(
    matrix: MatrixMut<impl RowStarts>,
    layout: RowLayout,
) -> Result<(), Error> {
    if layout.is_text {
        check_matrix(matrix.as_matrix(), layout)?;
    }
    match layout.packing {
        _ if matrix.as_matrix().height() == 0 => Ok(()),
        Packing::LowestBit => sum_matrix(Encode::<_, false>::new(matrix, layout)),
        Packing::Bits => sum_matrix(Encode::<_, true>::new(matrix, layout)),
    }
}

/// The job that encodes a matrix. `IS_PACKED` (one cell in each bit) repeats the packing of
/// `layout` as a constant, so that each packing gets its own copy of the kernel.
struct Encode<'a, R, const IS_PACKED: bool> {
    matrix: MatrixMut<'a, R>,
    layout: RowLayout,
    /// True if an odd number of cells in the last column have been flipped.
    has_odd_flips: bool,
}

impl<'a, R: RowStarts, const IS_PACKED: bool> Encode<'a, R, IS_PACKED> {
    #[inline(always)]
    fn new(matrix: MatrixMut<'a, R>, layout: RowLayout) -> Self {
        Self { matrix, layout, has_odd_flips: false }
    }

    #[inline(always)]
    fn flip_last_cell(&mut self, row: usize, is_wrong: bool) {
        let (offset, bit) = self.layout().place_of(self.layout.cols - 1);
        self.matrix.row_mut(row)[offset] ^= u8::from(is_wrong) << bit;
    }
}

impl<R: RowStarts, const IS_PACKED: bool> Job for Encode<'_, R, IS_PACKED> {
    type Outcome = ();

    const LONGEST_SHORT_BODY: usize = if IS_PACKED { 1 } else { 6 };

    #[inline(always)]
    fn matrix(&self) -> Matrix<'_, impl RowStarts> {
        self.matrix.as_matrix()
    }

    #[inline(always)]
    fn layout(&self) -> RowLayout {
        let packing = if IS_PACKED { Packing::Bits } else { Packing::LowestBit };
        RowLayout { packing, is_text: false, ..self.layout }
    }

    #[inline(always)]
    fn finish_row(&mut self, row: usize, is_odd: bool) {
        // Skip the last row. `finish` makes every column even, which makes the last row even too.
        if row + 1 < self.matrix().height() {
            self.flip_last_cell(row, is_odd);
            self.has_odd_flips ^= is_odd;
        }
    }

    #[inline(always)]
    fn finish<S: Simd, P: Pair<S>>(mut self, columns: ColumnSums<S, P>) {
        let simd = columns.tail.token();
        let offsets = columns.tail_offsets;
        let last_row = self.matrix().height() - 1;
        let row = self.matrix.row_mut(last_row);
        // XOR the column sums into the last row. The end of the row is handled as two pieces, which
        // may overlap. The second piece has the sums of the overlap, and is written last.
        P::for_each_piece(
            P::load(simd, row, offsets) ^ columns.tail,
            #[inline(always)]
            |piece, bytes| row[offsets[piece]..][..P::PIECE].copy_from_slice(bytes),
        );
        for (cells, &sums) in row.as_chunks_mut::<64>().0.iter_mut().zip(columns.body) {
            (P::Vector::from_slice(simd, cells) ^ sums).store_slice(cells);
        }
        // The column sums were computed before `finish_row` flipped the last cell of each odd row.
        // An odd number of those flips changes the last column's sum, so the corner cell must then
        // be flipped as well.
        self.flip_last_cell(last_row, self.has_odd_flips);
    }
}
