//! Gathers the values of an array into a row or a puzzle.

use super::Value;
use crate::problems::sudoku::read::cells::CellValues;
use crate::problems::sudoku::read::record::Content;
use crate::stream::{Failure, Position};
use arrayvec::ArrayVec;

/// The values of an array, as far as they make one grid.
#[derive(Default)]
pub(super) struct JsonGrid {
    cells: ArrayVec<u16, 81>,
    pub values: usize,
    has_rows: bool,
    /// The first value that does not fit in.
    misfit: Option<Position>,
}

impl JsonGrid {
    pub fn add(&mut self, value: &Value, position: Position) {
        let fits = match value {
            Value::Cell { cell, .. } if !self.has_rows => self.cells.try_push(*cell).is_ok(),
            Value::Row(row) => {
                let follows_rows =
                    std::mem::replace(&mut self.has_rows, true) || self.cells.is_empty();
                follows_rows && self.cells.try_extend_from_slice(row).is_ok()
            }
            _ => false,
        };
        self.values += 1;
        self.misfit = self.misfit.or((!fits).then_some(position));
    }

    fn puzzle(&self) -> Option<CellValues> {
        self.cells.first_chunk().copied().filter(|_| self.misfit.is_none())
    }

    #[inline(never)]
    pub fn into_value(self, start: Position) -> Value {
        let (values, what) =
            (self.values, if self.has_rows { "9 rows of 9 cells" } else { "81 cells" });
        let fault = match (self.puzzle(), self.misfit) {
            (Some(cells), _) => return Value::Record(Content::Puzzle(cells)),
            (_, None) if values == 9 && !self.has_rows => {
                return Value::Row(std::array::from_fn(|at| self.cells[at]));
            }
            _ if !self.has_rows && self.cells.len() < 40 => return Value::Other,
            (_, Some(misfit)) => {
                Failure::text(misfit, format_args!("expected {what}, and this is none of them"))
            }
            (_, None) => Failure::text(start, format_args!("expected {what}, found {values}")),
        };
        Value::Record(Content::Broken(fault))
    }
}
