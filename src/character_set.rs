//! Tests, with vector instructions, whether every cell of a matrix is one of a few characters.
//!
//! This is how text from a caller is checked before it is used. The rows come from `matrix.rs`, and
//! the loads of short rows from `simd/pairs.rs`.

use crate::matrix::{Matrix, RowStarts};
use crate::simd::*;

/// The characters that a cell may hold: up to three single characters, and a range of numerals.
#[derive(Clone, Copy)]
pub(crate) struct CharacterSet {
    /// The single characters. A set with fewer than three repeats one of them.
    pub listed: [u8; 3],
    /// The lowest and the highest numeral of the range. Both are in the set.
    pub numerals: [u8; 2],
}

impl CharacterSet {
    #[inline]
    fn contains(self, cell: u8) -> bool {
        self.listed.contains(&cell) || (self.numerals[0]..=self.numerals[1]).contains(&cell)
    }

    /// Finds the first cell that is not in the set. Returns its row and column, and its character.
    #[inline(always)]
    pub fn find_other(self, matrix: Matrix<impl RowStarts>) -> Option<([usize; 2], u8)> {
        if self.contains_all(&matrix) { None } else { self.find_other_one_by_one(matrix) }
    }

    /// Returns the same as [`Self::find_other`], but tests one cell at a time, without vectors.
    pub fn find_other_one_by_one(self, matrix: Matrix<impl RowStarts>) -> Option<([usize; 2], u8)> {
        matrix.rows().enumerate().find_map(|(row, cells)| {
            let column = cells.iter().position(|&cell| !self.contains(cell))?;
            Some(([row, column], cells[column]))
        })
    }

    /// Returns true if every cell is in the set. Reads no byte outside the cells.
    #[inline(always)]
    pub fn contains_all(&self, matrix: &Matrix<impl RowStarts>) -> bool {
        matrix.height() == 0
            || dispatch!(simd => with_pair!(matrix.width(), P => {
                self.contains_all_in_pairs::<_, P>(simd, *matrix)
            }))
    }

    /// Does the work of [`Self::contains_all`]. A row of up to 64 bytes is loaded as a [`Pair`]:
    /// two pieces in one vector, one from each end of the row. A longer row is loaded 64 bytes at a
    /// time.
    #[inline(always)]
    fn contains_all_in_pairs<S: Simd, P: Pair<S>>(
        self,
        simd: S,
        matrix: Matrix<impl RowStarts>,
    ) -> bool {
        let width = matrix.width();
        let mut outside_set = P::Vector::splat(simd, 0);
        if P::PIECE == 32 && width > 64 {
            for row in 0..matrix.height() {
                let cells = matrix.row(row);
                for chunk in cells.as_chunks::<64>().0 {
                    outside_set |= self.outside_set(P::Vector::from_slice(simd, chunk));
                }
                outside_set |= self.outside_set(P::Vector::from_slice(simd, &cells[width - 64..]));
            }
        } else {
            for row in 0..matrix.height() {
                outside_set |=
                    self.outside_set(P::load(simd, matrix.row(row), [0, width - P::PIECE]));
            }
        }
        // Short pieces do not fill the vector. This mask selects the bytes that came from a row.
        let in_pieces = P::load(simd, ones_then_zeros(64), [0, 0]);
        (outside_set & in_pieces).simd_eq(0).all_true()
    }

    /// Returns a vector with zero for each cell that is in the set, and a nonzero byte for each
    /// cell that is not.
    #[inline(always)]
    fn outside_set<S: Simd, V: ByteLanes<S>>(self, cells: V) -> V {
        let [first, second, third] = self.listed;
        let [lowest, highest] = self.numerals;
        let past_numerals = (cells - lowest).saturating_sub(highest - lowest);
        past_numerals.min(cells ^ first).min((cells ^ second).min(cells ^ third))
    }
}

#[test]
fn the_first_other_character_is_found_at_any_width() {
    const SET: CharacterSet = CharacterSet { listed: *b"*.?", numerals: *b"08" };
    crate::testing::for_all(
        600,
        (1..4_usize, crate::testing::widths(1)),
        |(rows, cols), random| {
            // The gap after each row holds a character that is not in the set.
            let shape = crate::Shape { rows, cols, stride: cols + 1 };
            let mut cells = vec![b'\n'; rows * shape.stride];
            let place = |cell: usize| cell / cols * shape.stride + cell % cols;
            (0..rows * cols).for_each(|cell| cells[place(cell)] = b"*.?08"[random.below(5)]);
            for _ in 0..random.below(3) {
                cells[place(random.below(rows * cols))] = b"9/#\0\xb0"[random.below(5)];
            }
            let first = (0..rows * cols).find(|&cell| !b"*.?08".contains(&cells[place(cell)]));
            let matrix = Matrix::in_slice(&cells, shape).unwrap();
            assert_eq!(SET.contains_all(&matrix), first.is_none());
            let expected = first.map(|cell| ([cell / cols, cell % cols], cells[place(cell)]));
            assert_eq!(SET.find_other(matrix), expected);
        },
    );
}
