//! Checks and repairs a parity matrix.
//!
//! The kernel (vector loop) in `sums.rs` XORs the cells of each row and of each column. This file
//! turns those sums into a [`Verdict`]. A row or column is *odd* if it has an odd number of set
//! bits.

use super::sums::{ColumnSums, Job, sum_matrix};
use super::{Packing, RowLayout, Verdict};
use crate::Error;
use crate::matrix::{Matrix, MatrixMut, RowStarts};
use crate::simd::*;

/// Checks whether every row and column of `matrix` is even. Returns [`Error::BadCell`] if the
/// matrix is text and has a character other than `0` and `1`, or [`Error::NoMemory`].
#[inline(always)]
pub(crate) fn check_matrix(
    matrix: Matrix<impl RowStarts>,
    layout: RowLayout,
) -> Result<Verdict, Error> {
    match layout.packing {
        _ if matrix.height() == 0 => Ok(Verdict::Even),
        _ if layout.is_text => sum_matrix(Check::<_, false, true>::new(matrix, layout)),
        Packing::LowestBit => sum_matrix(Check::<_, false, false>::new(matrix, layout)),
        Packing::Bits => sum_matrix(Check::<_, true, false>::new(matrix, layout)),
    }
}

/// Checks the matrix as [`check_matrix`] does. If the verdict names a cell, also flips that cell.
#[inline(always)]
pub(crate) fn repair_matrix(
    mut matrix: MatrixMut<impl RowStarts>,
    layout: RowLayout,
) -> Result<Verdict, Error> {
    let verdict = check_matrix(matrix.as_matrix(), layout)?;
    if let Verdict::ChangeBit { row, col } = verdict {
        let (offset, bit) = layout.place_of(col);
        matrix.row_mut(row)[offset] ^= 1 << bit;
    }
    Ok(verdict)
}

/// The job that finds the verdict. `IS_PACKED` (one cell in each bit) and `IS_TEXT` repeat fields
/// of `layout` as constants. Each kind of cell thus gets its own copy of the kernel, without the
/// code for the other kinds.
struct Check<'a, R, const IS_PACKED: bool, const IS_TEXT: bool> {
    matrix: Matrix<'a, R>,
    layout: RowLayout,
    odd_rows: usize,
    /// The sum of the values that `odd_rows` had after each row. If exactly one row is odd, this is
    /// the number of rows from that row to the end, so the row's index is the height minus this
    /// value.
    rows_from_odd: usize,
}

impl<'a, R, const IS_PACKED: bool, const IS_TEXT: bool> Check<'a, R, IS_PACKED, IS_TEXT> {
    #[inline(always)]
    fn new(matrix: Matrix<'a, R>, layout: RowLayout) -> Self {
        Self { matrix, layout, odd_rows: 0, rows_from_odd: 0 }
    }
}

impl<R: RowStarts, const IS_PACKED: bool, const IS_TEXT: bool> Job
    for Check<'_, R, IS_PACKED, IS_TEXT>
{
    type Outcome = Verdict;

    const LONGEST_SHORT_BODY: usize = if IS_PACKED || IS_TEXT { 1 } else { 6 };

    #[inline(always)]
    fn matrix(&self) -> Matrix<'_, impl RowStarts> {
        self.matrix
    }

    #[inline(always)]
    fn layout(&self) -> RowLayout {
        let packing = if IS_PACKED { Packing::Bits } else { Packing::LowestBit };
        RowLayout { packing, is_text: IS_TEXT, ..self.layout }
    }

    #[inline(always)]
    fn finish_row(&mut self, _row: usize, is_odd: bool) {
        self.odd_rows += usize::from(is_odd);
        self.rows_from_odd = self.rows_from_odd.wrapping_add(self.odd_rows);
    }

    #[inline(always)]
    fn finish<S: Simd, P: Pair<S>>(self, columns: ColumnSums<S, P>) -> Verdict {
        // First count the nonzero bytes of the column sums. Each is one odd column, except that a
        // byte of packed cells may hold several. That case is tested at the end.
        let in_tail = columns.tail.simd_ne(0).to_bitmask();
        let mut odd_bytes = in_tail.count_ones() as usize;
        let mut offset = P::offset_in_row(in_tail.trailing_zeros() as usize, columns.tail_offsets);
        let mut all_sums = columns.tail;
        for (index, &sums) in columns.body.iter().enumerate() {
            let in_vector = sums.simd_ne(0).to_bitmask();
            odd_bytes += in_vector.count_ones() as usize;
            let first = 64 * index + in_vector.trailing_zeros() as usize;
            offset = std::hint::select_unpredictable(in_vector == 0, offset, first);
            all_sums |= sums;
        }
        if self.odd_rows == 0 && odd_bytes == 0 {
            return Verdict::Even;
        }
        if self.odd_rows != 1 || odd_bytes != 1 {
            return Verdict::Corrupt;
        }
        let odd_bits = if IS_PACKED { all_sums.reduce_max() } else { 1 };
        if odd_bits.count_ones() > 1 {
            return Verdict::Corrupt;
        }
        Verdict::ChangeBit {
            row: self.matrix.height() - self.rows_from_odd,
            col: self.layout().column_at(offset, odd_bits.trailing_zeros()),
        }
    }
}
