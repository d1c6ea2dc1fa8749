//! The compact form of a 9×9 board that [`super::scheduler`] keeps on its stacks, where boards wait
//! to be loaded into a vector lane.
//!
//! Only the candidates of the board's 54 triads are stored. A triad is three cells of a box that
//! share a row ("across") or a column ("down"). A cell's candidates are the digits that both of its
//! triads have. To place a digit in a cell, it is removed from the four other triads of the box.
//!
//! For the box in row `band` and column `stack` of the 3×3 boxes, the triads have these indices:
//!
//! ```text
//!     18 × band + 3 × stack + i         the triad across row i of a box
//!     18 × band + 9 + 3 × stack + j     the triad down its column j
//! ```

use super::ALL;
use crate::simd::*;

pub(super) const TRIADS: usize = 54;

/// The candidates of the 54 triads, followed by the number of times that
/// [`double`](WaitingBoard::double) was called. Padding fills the rest of two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::sudoku) struct WaitingBoard(pub [u16; 64]);

/// Pencil marks: for each cell, the digits that it is allowed to take. Triads cannot express a
/// limit on a single cell, so marks are kept beside the board.
pub(in crate::sudoku) type Marks = [u16; 81];

/// The indices in a [`WaitingBoard`] of the triads that concern one cell.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct CellTriads {
    /// The cell's own triad across and the box's two other triads across, then the cell's own triad
    /// down and the box's two other triads down.
    triads: [u8; 6],
    /// The index of the first triad of the cell's box.
    first_of_box: u8,
    /// The cell's position in its box, from 0 to 8, row by row.
    place_in_box: u8,
}

/// The triads of each of the 81 cells. The table is padded to 128 entries, so that indexing with
/// `cell % 128` needs no bounds check. The `%` and `min` in `triads_of` and `box_of` never change a
/// value: they too only remove bounds checks.
const CELL_TRIADS: [CellTriads; 128] = {
    let mut table = [CellTriads { triads: [0; 6], first_of_box: 0, place_in_box: 0 }; 128];
    let mut at = 0;
    while at < 3 * 81 {
        let (cell, turn) = (at / 3, at % 3);
        let entry = &mut table[cell];
        let first = cell / 27 * 18 + cell % 9 / 3 * 3;
        entry.triads[turn] = (first + (cell / 9 + turn) % 3) as u8;
        entry.triads[3 + turn] = (first + 9 + (cell + turn) % 3) as u8;
        entry.first_of_box = first as u8;
        entry.place_in_box = (cell / 9 % 3 * 3 + cell % 3) as u8;
        at += 1;
    }
    table
};

#[inline(always)]
fn triads_of(cell: usize) -> [usize; 6] {
    let triads = &CELL_TRIADS[cell % 128].triads;
    std::array::from_fn(|at| usize::from(triads[at]) % 64)
}

/// Returns the index of the first triad of the box of `cell`, and a mask for the 16 entries that
/// start at that index. The mask has all digits in the four triads of the box that do not contain
/// the cell, and is zero elsewhere.
#[inline(always)]
fn box_of<S: Vectors>(simd: S, cell: usize) -> (usize, u16x16<S>) {
    const OTHERS: [[u16; 16]; 16] = {
        let mut masks = [[0; 16]; 16];
        let mut at = 0;
        while at < 27 {
            let (place, line) = (at / 3, at % 3);
            masks[place][line] = if line == place / 3 { 0 } else { ALL };
            masks[place][9 + line] = if line == place % 3 { 0 } else { ALL };
            at += 1;
        }
        masks
    };
    let entry = &CELL_TRIADS[cell % 128];
    let others = &OTHERS[usize::from(entry.place_in_box) % 16];
    (usize::from(entry.first_of_box).min(42), u16x16::read(simd, others))
}

impl WaitingBoard {
    pub const EMPTY: Self = Self([0; 64]);

    /// Builds the board whose cells have the candidates in `marks`. The triads lose some of that
    /// information, so the search must be given the same `marks` too.
    pub(super) fn from_marks(marks: &Marks) -> Self {
        let mut board = Self::EMPTY;
        for (cell, digits) in marks.iter().enumerate() {
            let [across, _, _, down, ..] = triads_of(cell);
            board.0[across] |= digits;
            board.0[down] |= digits;
        }
        board
    }

    /// Returns the digits that both triads of `cell` have, and that `marks` allows there.
    #[inline(always)]
    pub(super) fn shared(&self, cell: usize, marks: Option<&Marks>) -> u16 {
        let [across, _, _, down, ..] = triads_of(cell);
        self.0[across] & self.0[down] & marks.map_or(ALL, |marks| marks[cell])
    }

    /// Returns the candidates of `cell`. Unlike [`Self::shared`], this leaves out the other digits
    /// if some digit has no other place in the box.
    #[inline(always)]
    pub(super) fn get(&self, cell: usize, marks: Option<&Marks>) -> u16 {
        let [_, a, b, _, c, d] = triads_of(cell);
        let shared = self.shared(cell, marks);
        let placed = shared & !(self.0[a] | self.0[b] | self.0[c] | self.0[d]);
        if placed == 0 { shared } else { placed }
    }

    /// Places a digit in `cell`. `digit` is a set with exactly one bit.
    #[inline(always)]
    pub(super) fn place(&mut self, simd: impl Vectors, cell: usize, digit: u16) {
        let (first, others) = box_of(simd, cell);
        let triads = &mut self.0[first..];
        (u16x16::read(simd, triads) & !(others & digit)).write(triads);
    }

    /// Splits the board for a guess in `cell`. This board gets `digit` there, and `copy` becomes
    /// the same board with `its_digit` there instead.
    #[inline(always)]
    pub(super) fn fork(
        &mut self,
        simd: impl Vectors,
        cell: usize,
        digit: u16,
        (copy, its_digit): (&mut Self, u16),
    ) {
        let (first, others) = box_of(simd, cell);
        let triads = u16x16::read(simd, &self.0[first..]);
        *copy = *self;
        (triads & !(others & digit)).write(&mut self.0[first..]);
        (triads & !(others & its_digit)).write(&mut copy.0[first..]);
    }

    /// Returns the boards that cover the case where `digit` is not in `cell`. Triads cannot express
    /// that case in one board, so there are two. In the first, the digit is in another row of the
    /// box. In the second, it is in the same row but another column. A board is `None` if the digit
    /// has no such row or column left.
    pub(super) fn without(&self, cell: usize, digit: u16) -> [Option<Self>; 2] {
        let [across, a, b, down, c, d] = triads_of(cell);
        let less = |triads: &[usize], left: u16| {
            let mut board = Some(*self).filter(|_| left & digit != 0)?;
            triads.iter().for_each(|&triad| board.0[triad] &= !digit);
            Some(board)
        };
        [less(&[across], self.0[a] | self.0[b]), less(&[a, b, down], self.0[c] | self.0[d])]
    }

    /// Makes each solution of this board count twice.
    pub(super) fn double(&mut self) {
        self.0[TRIADS] += 1;
    }

    /// Returns the amount that each solution of this board adds to the count.
    pub(super) fn weight(&self) -> u64 {
        1 << self.0[TRIADS]
    }
}
