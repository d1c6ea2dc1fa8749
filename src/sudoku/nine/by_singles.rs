//! Checks whether naked and hidden singles are enough to solve a plain 9×9 puzzle, without
//! recording the steps. A naked single is a cell with one candidate. A hidden single is a digit
//! with one possible cell in a row, column or box.
//!
//! The solver's own deductions cannot answer this, because they also apply locked candidates and so
//! solve more puzzles. The board is laid out as in [`super::single`], with one box in each vector
//! lane.

use super::single::{NEXT, PREVIOUS};
use super::{ALL, NineBoard};
use crate::simd::*;
use crate::sudoku::sets::{Sets, any, only_singles, prefer, splat};

/// A summary of the candidates in a group of cells from one row, column or box. Each vector lane
/// describes a group of its own.
#[derive(Clone, Copy)]
struct GroupDigits<S: Simd> {
    /// The digits that are the only candidate of some cell.
    placed: Sets<S>,
    /// The digits that are a candidate of at least one cell.
    once: Sets<S>,
    /// The digits that are a candidate of at least two cells.
    twice: Sets<S>,
}

impl<S: Vectors> GroupDigits<S> {
    #[inline(always)]
    fn of_cell(simd: S, candidates: Sets<S>) -> Self {
        Self { placed: only_singles(candidates), once: candidates, twice: splat(simd, 0) }
    }

    /// Combines the summaries of three groups that share no cell.
    #[inline(always)]
    fn join([a, b, c]: [Self; 3]) -> Self {
        let in_several = (a.once & b.once) | (c.once & (a.once | b.once));
        Self {
            placed: a.placed | b.placed | c.placed,
            once: a.once | b.once | c.once,
            twice: a.twice | b.twice | c.twice | in_several,
        }
    }

    /// Moves the summary of another box in the same band (row of boxes) into each box's lane.
    #[inline(always)]
    fn along_band<const ORDER: i32>(self, simd: S) -> Self {
        Self {
            placed: simd.shuffle_in_triples::<ORDER>(self.placed),
            once: simd.shuffle_in_triples::<ORDER>(self.once),
            twice: simd.shuffle_in_triples::<ORDER>(self.twice),
        }
    }

    /// Moves the summary of another box in the same stack (column of boxes) into each box's lane.
    #[inline(always)]
    fn along_stack<const ORDER: i32>(self, simd: S) -> Self {
        Self {
            placed: simd.shuffle_quads::<ORDER>(self.placed),
            once: simd.shuffle_quads::<ORDER>(self.once),
            twice: simd.shuffle_quads::<ORDER>(self.twice),
        }
    }
}

impl NineBoard {
    /// Returns true if singles solve the board, which also proves that it has exactly one solution.
    /// Returns false if the board needs other techniques or has no solution.
    pub fn is_solved_by_singles(&self) -> bool {
        dispatch!(simd => fill_singles(simd, self))
    }
}

/// Applies both kinds of single until no cell changes. Returns true if that leaves a solution.
#[inline(always)]
fn fill_singles<S: Vectors>(simd: S, board: &NineBoard) -> bool {
    let mut cells = [GroupDigits::of_cell(simd, splat(simd, 0)); 9];
    for (cell, sets) in cells.iter_mut().zip(board.load(simd)) {
        *cell = GroupDigits::of_cell(simd, sets);
    }
    loop {
        let mut rows = [cells[0]; 3];
        let mut columns = [cells[0]; 3];
        for line in 0..3 {
            rows[line] =
                GroupDigits::join([cells[3 * line], cells[3 * line + 1], cells[3 * line + 2]]);
            columns[line] = GroupDigits::join([cells[line], cells[line + 3], cells[line + 6]]);
        }
        let boxes = GroupDigits::join(rows);
        let mut placed_in_every_unit = boxes.placed;
        for (row, column) in rows.iter_mut().zip(&mut columns) {
            *row = GroupDigits::join([
                *row,
                row.along_band::<NEXT>(simd),
                row.along_band::<PREVIOUS>(simd),
            ]);
            *column = GroupDigits::join([
                *column,
                column.along_stack::<NEXT>(simd),
                column.along_stack::<PREVIOUS>(simd),
            ]);
            placed_in_every_unit &= row.placed & column.placed;
        }

        let mut removed = splat(simd, 0);
        for (at, cell) in cells.iter_mut().enumerate() {
            let row = rows[at / 3];
            let column = columns[at % 3];
            let open = cell.once & !(row.placed | column.placed | boxes.placed);
            let hidden_singles = !(row.twice & column.twice & boxes.twice);
            let left = cell.placed | prefer(open, hidden_singles);
            removed |= cell.once ^ left;
            *cell = GroupDigits::of_cell(simd, left);
        }
        if !any(removed) {
            // If all nine digits are placed in a row, column or box, its nine cells are all filled
            // and all different. So the board is solved exactly if the lanes of all nine boxes hold
            // `ALL`.
            return placed_in_every_unit.reduce_sum() == 9 * ALL;
        }
    }
}
