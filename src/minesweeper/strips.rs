//! The kernel (vector loop) that counts mines in a field of up to 128 columns. Wider fields use
//! `rows.rs`. This kernel visits each row once, and never touches a byte outside the cells.
//!
//! The kernel moves down a strip of columns. In each row, the strip is a [`Pair`]: two equally long
//! pieces of the row, loaded into one vector. For each cell, the kernel counts the mines in that
//! cell and in its left and right neighbours. It keeps these sums for three rows in registers.
//! Adding the three gives the number of mines in the 3×3 square around each cell.
//!
//! One strip covers the left and right ends of the rows. If there are more than 64 columns, a
//! second strip covers the middle. Pieces may overlap: a cell then gets the same count twice.

use super::field::Minefield;
use crate::simd::*;

/// Counts the mines in a field that has at least one row, and from 1 to 64 columns.
#[inline(always)]
pub(super) fn count_in_one_strip<S: Simd>(simd: S, mut field: impl Minefield) {
    let (height, width) = (field.input().height(), field.input().width());
    assert!(height > 0 && width > 0);
    // Choose pieces that are shorter than the row, so that `read` can load each piece again shifted
    // one cell towards the middle. `read` treats a row of one cell separately.
    with_pair!(width - 1, P => {
        let mut ends = Strip::<S, P, true>::new(simd, &field, [0, width - <P as Pair<S>>::PIECE]);
        for row in 0..height - 1 {
            ends.write_and_move_down(&mut field, row);
        }
        ends.write_last(&mut field);
    })
}

/// Counts the mines in a field that has at least one row, and from 65 to 128 columns.
#[inline(always)]
pub(super) fn count_in_two_strips<S: Simd>(simd: S, mut field: impl Minefield) {
    let (height, width) = (field.input().height(), field.input().width());
    assert!(height > 0 && width > 64);
    let mut ends = Strip::<S, Pieces32, true>::new(simd, &field, [0, width - 32]);
    let mut middle = Strip::<S, Pieces32, false>::new(simd, &field, [32, width - 64]);
    for row in 0..height - 1 {
        ends.write_and_move_down(&mut field, row);
        middle.write_and_move_down(&mut field, row);
    }
    ends.write_last(&mut field);
    middle.write_last(&mut field);
}

/// One row of a strip. Each mine counts as -1.
#[derive(Clone, Copy)]
struct RowSums<V> {
    mines: V,
    /// The mines in each cell and in its left and right neighbours.
    across: V,
}

/// The state of the kernel as it moves down one strip. `AT_ENDS` is true if the strip's two pieces
/// are at the left and right ends of the rows, where the outermost cells have no outer neighbour.
struct Strip<S: Simd, P: Pair<S>, const AT_ENDS: bool> {
    /// The columns at which the two pieces start.
    offsets: [usize; 2],
    /// The `across` sums of the row above the current row, or zeros in the first row.
    above: P::Vector,
    current: RowSums<P::Vector>,
}

impl<S: Simd, P: Pair<S>, const AT_ENDS: bool> Strip<S, P, AT_ENDS> {
    /// Returns a strip whose current row is the first row of the field.
    #[inline(always)]
    fn new(simd: S, field: &impl Minefield, offsets: [usize; 2]) -> Self {
        let current = Self::read(simd, field, 0, offsets);
        Self { offsets, above: P::Vector::splat(simd, 0), current }
    }

    /// Writes the results of the current row, whose index is `row`, and makes the next row current.
    #[inline(always)]
    fn write_and_move_down(&mut self, field: &mut impl Minefield, row: usize) {
        let below = Self::read(self.above.token(), field, row + 1, self.offsets);
        self.write(field, row, self.above + self.current.across + below.across);
        self.above = self.current.across;
        self.current = below;
    }

    #[inline(always)]
    fn write_last(&self, field: &mut impl Minefield) {
        let last_row = field.input().height() - 1;
        self.write(field, last_row, self.above + self.current.across);
    }

    /// Loads the strip's part of `row`, and counts the mines in and beside each cell.
    #[inline(always)]
    fn read<F: Minefield>(
        simd: S,
        field: &F,
        row: usize,
        offsets: [usize; 2],
    ) -> RowSums<P::Vector> {
        let cells = field.input().row(row);
        let [first, second] = offsets;
        let mines = F::mines(P::load(simd, cells, offsets));
        if P::PIECE == 1 && cells.len() == 1 {
            return RowSums { mines, across: mines };
        }
        let inner = F::mines(P::load(simd, cells, [first + 1, second - 1]));
        let outer = if AT_ENDS {
            P::outer_neighbours(mines)
        } else {
            F::mines(P::load(simd, cells, [first - 1, second + 1]))
        };
        RowSums { mines, across: mines + inner + outer }
    }

    #[inline(always)]
    fn write<F: Minefield>(&self, field: &mut F, row: usize, around: P::Vector) {
        let mut output = field.output(row);
        P::for_each_piece(
            F::result(self.current.mines, around),
            #[inline(always)]
            |piece, bytes| output.write(self.offsets[piece], bytes),
        );
    }
}
