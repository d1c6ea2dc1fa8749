//! What the givens of a 9×9 board show without any search.

use super::NineBoard;
use super::matrix::CellType;
use super::rules::{BoxCells, Triads, per_triad, union};
use super::single::around;
use crate::matrix::{Matrix, RowStarts};
use crate::simd::*;
use crate::sudoku::sets::{Sets, any, only_singles, where_empty};

/// The result of a look at the givens in a caller's matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Givens {
    /// No row, column or box has a digit twice.
    Distinct,
    Clashing,
    /// A value is neither a digit nor a blank, or a text has both kinds of blank.
    Unreadable,
}

#[inline(always)]
pub(crate) fn inspect_givens(matrix: Matrix<impl RowStarts>, cell_type: CellType) -> Givens {
    dispatch!(simd => {
        let mut board = NineBoard::BLANK;
        if !board.read_with(simd, matrix, cell_type) {
            Givens::Unreadable
        } else if has_clash(&given_digits(board.load(simd))) {
            Givens::Clashing
        } else {
            Givens::Distinct
        }
    })
}

impl NineBoard {
    /// Takes the givens of each blank's row, column and box out of its digits. Returns false, and
    /// changes nothing, if two givens clash.
    pub fn rule_out_givens(&mut self) -> bool {
        dispatch!(simd => {
            let mut cells = self.load(simd);
            let given = given_digits(cells);
            if has_clash(&given) {
                return false;
            }
            let [own, next, previous] = around(&per_triad!(given, |));
            let in_box = union(own.across);
            for (at, cell) in cells.iter_mut().enumerate() {
                let in_row = next.across[at / 3] | previous.across[at / 3];
                let in_column = next.down[at % 3] | previous.down[at % 3];
                *cell &= !((in_box | in_row | in_column) & where_empty(given[at]));
            }
            *self = Self::store(&cells);
            true
        })
    }

    /// Whether this board is full, has no clash, and keeps the givens of the `puzzle`.
    pub fn is_solution_of(&self, puzzle: &Self) -> bool {
        dispatch!(simd => {
            let (cells, allowed) = (self.load(simd), puzzle.load(simd));
            let given = given_digits(cells);
            let mut wrong = Sets::splat(simd, 0);
            for at in 0..9 {
                wrong |= cells[at] ^ (given[at] & allowed[at]);
            }
            !any(wrong) && !has_clash(&given)
        })
    }
}

/// Empties the sets of the blanks.
#[inline(always)]
fn given_digits<S: Vectors>(mut cells: BoxCells<Sets<S>>) -> BoxCells<Sets<S>> {
    for cell in &mut cells {
        *cell = only_singles(*cell);
    }
    cells
}

#[inline(always)]
fn has_clash<S: Vectors>(given: &BoxCells<Sets<S>>) -> bool {
    let [own, next, _] = around(&per_triad!(given, |));
    // The sum of a box's digits is their union only if no digit is there twice.
    let [top, middle, bottom] = per_triad!(given, +).across;
    let mut clashes = (top + middle + bottom) ^ union(own.across);
    // Of any two among three boxes in line, one is the next after the other.
    for line in 0..3 {
        clashes |= (own.across[line] & next.across[line]) | (own.down[line] & next.down[line]);
    }
    any(clashes)
}
