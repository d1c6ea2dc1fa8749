//! The kernel for a field of up to 128 columns. It loads each row once, and never touches a byte
//! outside the cells.
//!
//! The kernel walks down a strip of columns, which is a [`Pair`] of pieces in each row. It adds each
//! cell's mine to those of its left and right neighbours, and keeps these sums for three rows in
//! registers. The three sums together are the mines in the 3×3 square around each cell.
//!
//! One strip holds both ends of the rows. Past 64 columns, a second strip holds the middle. Pieces
//! may overlap, since a cell then gets the same count twice.

use super::field::Minefield;
use crate::simd::*;

/// Counts a field that has at least one row, and from 1 to 64 columns.
#[inline(always)]
pub(super) fn count_in_one_strip<S: Simd>(simd: S, mut field: impl Minefield) {
    let (height, width) = (field.input().height(), field.input().width());
    assert!(height > 0 && width > 0);
    // A piece is shorter than the row, so that its inner end has a neighbour to load.
    with_pair!(width - 1, P => {
        let mut ends = Strip::<S, P, true>::new(simd, &field, [0, width - <P as Pair<S>>::PIECE]);
        for row in 0..height - 1 {
            ends.write_and_move_down(&mut field, row);
        }
        ends.write_last(&mut field);
    })
}

/// Counts a field that has at least one row, and from 65 to 128 columns.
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

/// A walk down the two pieces at `offsets`. If it is `AT_ENDS`, they are the two ends of the rows.
struct Strip<S: Simd, P: Pair<S>, const AT_ENDS: bool> {
    offsets: [usize; 2],
    /// The sums abreast in the row before the current one.
    above: P::Vector,
    current: RowSums<P::Vector>,
}

impl<S: Simd, P: Pair<S>, const AT_ENDS: bool> Strip<S, P, AT_ENDS> {
    /// Starts at the first row.
    #[inline(always)]
    fn new(simd: S, field: &impl Minefield, offsets: [usize; 2]) -> Self {
        let current = Self::read(simd, field, 0, offsets);
        Self { offsets, above: P::Vector::splat(simd, 0), current }
    }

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
