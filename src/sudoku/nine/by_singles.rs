//! Tells whether naked and hidden singles solve a plain 9×9 puzzle, without recording any step.
//!
//! The solver's own propagation also applies locked candidates, and so solves more than singles do.
//! This module lays a board out in vectors as [`super::single`] does.

use super::single::{NEXT, PREVIOUS};
use super::{ALL, NineBoard};
use crate::simd::*;
use crate::sudoku::sets::{Sets, any, only_singles, prefer, splat};

/// A tally of the digits in a group of cells from one row, column or box. Each vector lane
/// tallies a group of its own.
#[derive(Clone, Copy)]
struct Digits<S: Simd> {
    /// The digits that are the only candidate of some cell.
    placed: Sets<S>,
    /// The digits that are a candidate of at least one cell, and of at least two.
    once: Sets<S>,
    twice: Sets<S>,
}

impl<S: Vectors> Digits<S> {
    #[inline(always)]
    fn of_cell(simd: S, candidates: Sets<S>) -> Self {
        Self { placed: only_singles(candidates), once: candidates, twice: splat(simd, 0) }
    }

    #[inline(always)]
    fn join([a, b, c]: [Self; 3]) -> Self {
        let in_several = (a.once & b.once) | (c.once & (a.once | b.once));
        Self {
            placed: a.placed | b.placed | c.placed,
            once: a.once | b.once | c.once,
            twice: a.twice | b.twice | c.twice | in_several,
        }
    }

    /// The digits of another box in the same band.
    #[inline(always)]
    fn along_band<const ORDER: i32>(self, simd: S) -> Self {
        Self {
            placed: simd.shuffle_in_triples::<ORDER>(self.placed),
            once: simd.shuffle_in_triples::<ORDER>(self.once),
            twice: simd.shuffle_in_triples::<ORDER>(self.twice),
        }
    }

    /// The digits of another box in the same stack.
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
    /// If singles solve a board, it has exactly one solution. A board without a solution gives false.
    pub fn is_solved_by_singles(&self) -> bool {
        dispatch!(simd => fill_singles(simd, self))
    }
}

/// Applies both kinds of single until no cell changes. Returns true if that leaves a solution.
#[inline(always)]
fn fill_singles<S: Vectors>(simd: S, board: &NineBoard) -> bool {
    let mut cells = [Digits::of_cell(simd, splat(simd, 0)); 9];
    for (cell, sets) in cells.iter_mut().zip(board.load(simd)) {
        *cell = Digits::of_cell(simd, sets);
    }
    loop {
        let (mut rows, mut columns) = ([cells[0]; 3], [cells[0]; 3]);
        for line in 0..3 {
            rows[line] = Digits::join([cells[3 * line], cells[3 * line + 1], cells[3 * line + 2]]);
            columns[line] = Digits::join([cells[line], cells[line + 3], cells[line + 6]]);
        }
        let boxes = Digits::join(rows);
        let mut placed_in_every_unit = boxes.placed;
        for (row, column) in rows.iter_mut().zip(&mut columns) {
            *row = Digits::join([
                *row,
                row.along_band::<NEXT>(simd),
                row.along_band::<PREVIOUS>(simd),
            ]);
            *column = Digits::join([
                *column,
                column.along_stack::<NEXT>(simd),
                column.along_stack::<PREVIOUS>(simd),
            ]);
            placed_in_every_unit &= row.placed & column.placed;
        }

        let mut removed = splat(simd, 0);
        for (at, cell) in cells.iter_mut().enumerate() {
            let (row, column) = (rows[at / 3], columns[at % 3]);
            let open = cell.once & !(row.placed | column.placed | boxes.placed);
            let hidden_singles = !(row.twice & column.twice & boxes.twice);
            let left = cell.placed | prefer(open, hidden_singles);
            removed |= cell.once ^ left;
            *cell = Digits::of_cell(simd, left);
        }
        if !any(removed) {
            // Nine cells that have placed all nine digits can be neither open nor alike.
            return placed_in_every_unit.reduce_sum() == 9 * ALL;
        }
    }
}
