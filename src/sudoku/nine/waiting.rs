//! A board as it waits for a lane: just the digits of its 54 triads. A cell has what its two triads
//! share, and a digit is placed by taking it out of the four other triads of its box.
//!
//! ```text
//!     18 × band + 3 × stack + i         the triad across row i of a box
//!     18 × band + 9 + 3 × stack + j     the triad down its column j
//! ```

use super::ALL;
use crate::simd::*;

pub(super) const TRIADS: usize = 54;

/// The triads and the number of [doublings](WaitingBoard::double), padded to two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::sudoku) struct WaitingBoard(pub [u16; 64]);

/// Pencil marks, which triads cannot express: the digits that each cell may take at most.
pub(in crate::sudoku) type Marks = [u16; 81];

/// Where a cell's digits are kept.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Home {
    /// Its triad across and the box's two others, then its triad down and the two others.
    triads: [u8; 6],
    first_of_box: u8,
    place_in_box: u8,
}

/// By cell. The length, like the remainders and the minimum below, only spares bounds checks.
const HOMES: [Home; 128] = {
    let (mut homes, mut at) = ([Home { triads: [0; 6], first_of_box: 0, place_in_box: 0 }; 128], 0);
    while at < 3 * 81 {
        let (cell, turn) = (at / 3, at % 3);
        let (home, first) = (&mut homes[cell], cell / 27 * 18 + cell % 9 / 3 * 3);
        home.triads[turn] = (first + (cell / 9 + turn) % 3) as u8;
        home.triads[3 + turn] = (first + 9 + (cell + turn) % 3) as u8;
        (home.first_of_box, home.place_in_box) = (first as u8, (cell / 9 % 3 * 3 + cell % 3) as u8);
        at += 1;
    }
    homes
};

#[inline(always)]
fn triads_of(cell: usize) -> [usize; 6] {
    let triads = &HOMES[cell % 128].triads;
    std::array::from_fn(|at| usize::from(triads[at]) % 64)
}

/// Where the triads of a cell's box start, and from there a mask of the four that the cell is not in.
#[inline(always)]
fn box_of<S: Vectors>(simd: S, cell: usize) -> (usize, u16x16<S>) {
    const OTHERS: [[u16; 16]; 16] = {
        let (mut masks, mut at) = ([[0; 16]; 16], 0);
        while at < 27 {
            let (place, line) = (at / 3, at % 3);
            masks[place][line] = if line == place / 3 { 0 } else { ALL };
            masks[place][9 + line] = if line == place % 3 { 0 } else { ALL };
            at += 1;
        }
        masks
    };
    let home = &HOMES[cell % 128];
    let others = &OTHERS[usize::from(home.place_in_box) % 16];
    (usize::from(home.first_of_box).min(42), u16x16::read(simd, others))
}

impl WaitingBoard {
    pub const EMPTY: Self = Self([0; 64]);

    /// The board of a puzzle with these `marks`, which must be passed along with it.
    pub(super) fn from_marks(marks: &Marks) -> Self {
        let mut board = Self::EMPTY;
        for (cell, digits) in marks.iter().enumerate() {
            let [across, _, _, down, ..] = triads_of(cell);
            board.0[across] |= digits;
            board.0[down] |= digits;
        }
        board
    }

    /// The digits that both triads of a cell have.
    #[inline(always)]
    pub(super) fn shared(&self, cell: usize, marks: Option<&Marks>) -> u16 {
        let [across, _, _, down, ..] = triads_of(cell);
        self.0[across] & self.0[down] & marks.map_or(ALL, |marks| marks[cell])
    }

    /// The digits that a cell can still take.
    #[inline(always)]
    pub(super) fn get(&self, cell: usize, marks: Option<&Marks>) -> u16 {
        let ([_, a, b, _, c, d], shared) = (triads_of(cell), self.shared(cell, marks));
        let placed = shared & !(self.0[a] | self.0[b] | self.0[c] | self.0[d]);
        if placed == 0 { shared } else { placed }
    }

    /// Puts a `digit`, which is a set of one, in the cell.
    #[inline(always)]
    pub(super) fn place(&mut self, simd: impl Vectors, cell: usize, digit: u16) {
        let (first, others) = box_of(simd, cell);
        let triads = &mut self.0[first..];
        (u16x16::read(simd, triads) & !(others & digit)).write(triads);
    }

    /// Places a `digit` in the cell, and another one in that cell of a `copy` of this board.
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

    /// For a `digit` that is not to be in `cell`: the board where it is in another row of the box, and
    /// the one where it is in the same row. `None` where the digit has no such place.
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

    /// How many solutions each solution of this board stands for.
    pub(super) fn weight(&self) -> u64 {
        1 << self.0[TRIADS]
    }
}
