//! Parity matrices: checks, repairs and encodes matrices of bits.
//!
//! A row or column is *even* if it has an even number of set bits, and *odd* otherwise. A matrix
//! has the *parity property* if all its rows and columns are even.
//!
//! ```
//! use gridsolve::Shape;
//! use gridsolve::parity::{Packing, Verdict, check};
//!
//! let cells: [i32; 6] = [1, 0, 1, 1, 1, 1];
//! let verdict = check(&cells, Shape::dense(2, 3), Packing::LowestBit)?;
//! assert_eq!(verdict, Verdict::ChangeBit { row: 1, col: 1 });
//! # Ok::<(), gridsolve::Error>(())
//! ```

mod check;
mod encode;
mod layout;
mod sums;
#[cfg(test)]
mod tests;

pub(crate) use check::{check_matrix, repair_matrix};
pub(crate) use encode::encode_matrix;
pub(crate) use layout::RowLayout;

use crate::matrix::{Integer, Matrix, MatrixMut, as_bytes, as_bytes_mut};
use crate::{Error, Shape};
use std::hint::select_unpredictable;
use std::ops::{BitXor, BitXorAssign};

/// Whether a matrix has the parity property, or can get it by flipping one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every row and column is even.
    Even,
    /// Flipping this one cell makes every row and column even.
    ChangeBit {
        /// The cell's row, counted from 0.
        row: usize,
        /// The cell's column, counted from 0.
        col: usize,
    },
    /// Some row or column is odd, and flipping one cell cannot make them all even.
    Corrupt,
}

/// How the cells are stored in the elements of a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// Each element is one cell, and only its lowest bit counts. This works both for the numbers
    /// `0` and `1` and for the characters `b'0'` and `b'1'`.
    LowestBit,
    /// Each bit of an element is one cell, lowest bit first. Each row starts with a new element.
    Bits,
}

/// An integer type that can hold cells: `u8`, `i32`, `u32`, `i64` or `u64`.
pub trait Element: Integer + Default + BitXor<Output = Self> + BitXorAssign {}

impl<T: Integer + Default + BitXor<Output = T> + BitXorAssign> Element for T {}

/// A summary of the odd rows, or of the odd columns, that have been found so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct OddLines {
    /// The number of odd lines. It is exact only up to 2, since a verdict needs no more than that.
    count: usize,
    /// The sum of the odd lines' indices. If exactly one line is odd, this is the index of that
    /// line.
    sum: usize,
}

impl OddLines {
    /// Records the line at `index` if it is odd, without a branch.
    #[inline(always)]
    pub fn note(&mut self, index: usize, is_odd: bool) {
        self.count += usize::from(is_odd);
        self.sum = self.sum.wrapping_add(index * usize::from(is_odd));
    }

    /// Records the lines that have a set bit in the mask `odd`. Each line takes `spread` bits of
    /// the mask, and the lowest bits belong to the line with index `first`.
    #[inline(always)]
    pub fn note_bits(&mut self, first: usize, odd: u64, spread: usize) {
        self.note(first + odd.trailing_zeros() as usize / spread, odd != 0);
        self.count += usize::from(odd & odd.wrapping_sub(1) != 0);
    }
}

impl Verdict {
    /// Returns the verdict for a matrix that has these odd rows and odd columns.
    #[inline(always)]
    pub(crate) fn of(rows: OddLines, cols: OddLines) -> Self {
        // Avoid branches: in a file of small matrices, the CPU cannot predict the next verdict.
        let change = Self::ChangeBit { row: rows.sum, col: cols.sum };
        let other = select_unpredictable(rows.count | cols.count == 0, Self::Even, Self::Corrupt);
        select_unpredictable((rows.count == 1) & (cols.count == 1), change, other)
    }
}

/// Checks whether the matrix has the parity property. A matrix without cells always has it.
///
/// # Errors
/// Returns [`Error::BadArgument`] if the stride is shorter than a row or the slice is too short.
/// Returns [`Error::NoMemory`] if working memory the size of one row cannot be allocated.
pub fn check<T: Element>(cells: &[T], shape: Shape, packing: Packing) -> Result<Verdict, Error> {
    check_bytes(as_bytes(cells), &shape, size_of::<T>(), packing)
}

/// Checks the matrix as [`check`] does. If the verdict is [`Verdict::ChangeBit`], also flips that
/// cell.
///
/// # Errors
/// Returns the same errors as [`check`].
pub fn repair<T: Element>(
    cells: &mut [T],
    shape: Shape,
    packing: Packing,
) -> Result<Verdict, Error> {
    repair_bytes(as_bytes_mut(cells), &shape, size_of::<T>(), packing)
}

/// Sets the cells of the last row and column so that the matrix has the parity property. Only the
/// bits that hold those cells change, so a flip turns `b'0'` into `b'1'` and `0` into `1`.
///
/// # Errors
/// Returns the same errors as [`check`].
pub fn encode<T: Element>(cells: &mut [T], shape: Shape, packing: Packing) -> Result<(), Error> {
    encode_bytes(as_bytes_mut(cells), &shape, size_of::<T>(), packing)
}

// The next three functions are not generic, so the vector code that they call is compiled once, in
// this crate, and not again in each caller's crate.

fn check_bytes(
    cells: &[u8],
    shape: &Shape,
    element_bytes: usize,
    packing: Packing,
) -> Result<Verdict, Error> {
    let (layout, in_bytes) = measure(shape, element_bytes, packing);
    check_matrix(Matrix::in_slice(cells, in_bytes)?, layout)
}

fn repair_bytes(
    cells: &mut [u8],
    shape: &Shape,
    element_bytes: usize,
    packing: Packing,
) -> Result<Verdict, Error> {
    let (layout, in_bytes) = measure(shape, element_bytes, packing);
    repair_matrix(MatrixMut::in_slice(cells, in_bytes)?, layout)
}

fn encode_bytes(
    cells: &mut [u8],
    shape: &Shape,
    element_bytes: usize,
    packing: Packing,
) -> Result<(), Error> {
    let (layout, in_bytes) = measure(shape, element_bytes, packing);
    encode_matrix(MatrixMut::in_slice(cells, in_bytes)?, layout)
}

/// Returns the layout of a row, and a copy of `shape` whose width and stride are counted in bytes.
/// A size that overflows becomes `usize::MAX`, which no slice is long enough for.
#[inline(always)]
fn measure(shape: &Shape, element_bytes: usize, packing: Packing) -> (RowLayout, Shape) {
    let layout = RowLayout::new(shape.cols, element_bytes, packing);
    let cols = layout.elements().saturating_mul(element_bytes);
    (layout, Shape { rows: shape.rows, cols, stride: shape.stride.saturating_mul(element_bytes) })
}
