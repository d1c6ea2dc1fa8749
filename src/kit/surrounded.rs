//! The matrix that a function under test gets. Its cells (`c`) lie inside a margin (`#`), so that the
//! harness can notice a read or a write outside them.
//!
//! ```text
//!     # # # # # # #       two rows above and below
//!     # # # # # # #
//!     # # # c c c c       three columns between one row and the next
//!     # # # c c c c
//!     # # # # # # #
//!     # # # # # # #
//!     # # #
//! ```

use super::verdict::{Fault, Verdict};
use crate::Shape;
use crate::memory::TryGrow;
use crate::stream::Result;

const MARGIN_ROWS: usize = 2;
const MARGIN_COLS: usize = 3;

pub(crate) struct Surrounded<T> {
    pub shape: Shape,
    /// The cells and their margin.
    pub elements: Vec<T>,
    /// The index of the first cell in `elements`.
    pub first: usize,
    /// The value that fills the margin.
    margin: T,
}

impl<T: Copy + PartialEq> Surrounded<T> {
    pub(crate) fn new(
        [rows, cols]: [usize; 2],
        margin: T,
        cell: impl Fn(usize, usize) -> T,
    ) -> Result<Self> {
        let stride = cols + MARGIN_COLS;
        let mut elements = Vec::new();
        elements.grow_to((rows + 2 * MARGIN_ROWS) * stride + MARGIN_COLS, margin)?;
        let first = MARGIN_ROWS * stride + MARGIN_COLS;
        for (row, line) in elements[first..].chunks_mut(stride).take(rows).enumerate() {
            line[..cols].iter_mut().enumerate().for_each(|(col, to)| *to = cell(row, col));
        }
        Ok(Self { shape: Shape { rows, cols, stride }, elements, first, margin })
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> {
        let Shape { rows, cols, stride } = self.shape;
        self.elements[self.first..].chunks(stride).take(rows).map(move |line| &line[..cols])
    }

    /// Returns the fault for a cell with an impossible `value`. `number` is the case's number from 1, and
    /// `index` counts the cells row by row from 0.
    pub(crate) fn bad_cell(
        &self,
        number: usize,
        index: usize,
        value: i32,
        expected: &str,
    ) -> Fault {
        let (row, col) = (index / self.shape.cols + 1, index % self.shape.cols + 1);
        let reason = format_args!(
            "case {number}, row {row}, column {col}: expected {expected}, found the value {value}"
        );
        Fault::new(Verdict::WrongAnswer, reason)
    }

    /// Returns a fault if the margin has been changed. `number` is the case's number from 1.
    pub(crate) fn stray_write(&self, number: usize) -> Option<Fault> {
        let Shape { rows, cols, stride } = self.shape;
        let in_line = |(index, line): (usize, &[T])| {
            let has_cells = (MARGIN_ROWS..MARGIN_ROWS + rows).contains(&index);
            let margin = if has_cells { &line[..MARGIN_COLS] } else { line };
            Some(index * stride + margin.iter().position(|&element| element != self.margin)?)
        };
        let at = self.elements.chunks(stride).enumerate().find_map(in_line)?;
        // Three columns of margin lie between two rows. The message counts the last of them as column
        // -1 of the lower row, and the other two as past the end of the upper row.
        let from_corner = at as isize - self.first as isize + 1;
        let row = from_corner.div_euclid(stride as isize);
        let col = from_corner.rem_euclid(stride as isize) - 1;
        let reason =
            format_args!("case {number}: [{row}][{col}] is outside the {rows}×{cols} cells");
        Some(Fault::new(Verdict::StrayWrite, reason))
    }
}
