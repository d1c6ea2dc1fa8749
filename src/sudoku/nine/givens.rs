//! Checks on the givens (filled cells) of a 9×9 board that need no search: whether they clash,
//! which candidates they rule out, and whether a full board is a solution. Two givens clash if they
//! are the same digit in the same row, column or box.

use super::NineBoard;
use super::matrix::CellType;
use super::rules::{BoxCells, Triads, per_triad, union};
use super::single::around;
use crate::matrix::{Matrix, RowStarts};
use crate::simd::*;
use crate::sudoku::sets::{Sets, any, only_singles, where_empty};

/// The result of [`inspect_givens`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Givens {
    /// No row, column or box has a digit twice.
    Distinct,
    /// Some row, column or box has a digit twice.
    Clashing,
    /// A value is neither a digit nor a blank, or a text has both kinds of blank.
    Unreadable,
}

/// Checks that every cell of a caller's 9×9 matrix is valid, and that no two givens clash.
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
    /// Removes from each blank cell the candidates that are given in its row, column or box.
    /// Returns false, and changes nothing, if two givens clash.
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

    /// Returns true if this board is full, has no clash, and agrees with every given of `puzzle`.
    pub fn is_solution_of(&self, puzzle: &Self) -> bool {
        dispatch!(simd => {
            let cells = self.load(simd);
            let allowed = puzzle.load(simd);
            let given = given_digits(cells);
            let mut wrong = Sets::splat(simd, 0);
            for at in 0..9 {
                wrong |= cells[at] ^ (given[at] & allowed[at]);
            }
            !any(wrong) && !has_clash(&given)
        })
    }
}

/// Returns `cells` with only the givens left: a cell with several candidates becomes the empty set.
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
    // Each given is a single bit, so the sum of a box's givens equals their OR only if no digit
    // occurs twice.
    let [top, middle, bottom] = per_triad!(given, +).across;
    let mut clashes = (top + middle + bottom) ^ union(own.across);
    // Each box is compared only with the next box in its row or column of boxes. There are three
    // such boxes and "next" wraps around, so that covers every pair.
    for line in 0..3 {
        clashes |= (own.across[line] & next.across[line]) | (own.down[line] & next.down[line]);
    }
    any(clashes)
}
