//! Parity matrices: every row and every column holds an even number of set bits.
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

#[cfg(test)]
mod tests;

use crate::memory::TryGrow;
use crate::simd::dispatch;
use crate::{Error, Shape};
use std::ops::{BitXor, BitXorAssign};

/// Whether a matrix has the parity property, or can get it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every row and column is even.
    Even,
    /// Flipping this one cell makes them so.
    ChangeBit {
        /// Counted from 0.
        row: usize,
        /// Counted from 0.
        col: usize,
    },
    /// No single flip does.
    Corrupt,
}

/// How cells lie in the elements of a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// One cell an element, counted by its lowest bit. That suits `0`/`1` and `b'0'`/`b'1'` alike.
    LowestBit,
    /// One cell a bit, lowest bit first. Each row starts a new element.
    Bits,
}

mod sealed {
    pub trait Word: Copy + Default {
        const BITS: usize;
        fn widen(self) -> u64;
        fn narrow(bits: u64) -> Self;
    }
}

/// An integer type that can hold cells: `u8`, `i32`, `u32`, `i64` or `u64`.
pub trait Element: sealed::Word + BitXor<Output = Self> + BitXorAssign {}

macro_rules! elements {
    ($($type:ty)*) => {$(
        impl Element for $type {}
        impl sealed::Word for $type {
            const BITS: usize = <$type>::BITS as usize;

            #[inline(always)]
            fn widen(self) -> u64 {
                self as u64
            }

            #[inline(always)]
            fn narrow(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
elements!(u8 i32 u32 i64 u64);

/// The odd rows, or the odd columns, seen so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct OddLines {
    count: usize,
    /// The sum of their indices, which is the index when there is one.
    sum: usize,
}

impl OddLines {
    #[inline(always)]
    pub fn note(&mut self, index: usize, is_odd: bool) {
        self.count += usize::from(is_odd);
        self.sum = self.sum.wrapping_add(index * usize::from(is_odd));
    }

    /// Notes the set bits of `odd`, where each line takes `spread` bits, the lowest being `first`.
    #[inline(always)]
    pub fn note_bits(&mut self, first: usize, odd: u64, spread: usize) {
        self.note(first + odd.trailing_zeros() as usize / spread, odd != 0);
        self.count += usize::from(odd & odd.wrapping_sub(1) != 0);
    }
}

impl Verdict {
    #[inline(always)]
    pub(crate) fn of(rows: OddLines, cols: OddLines) -> Self {
        match (rows.count, cols.count) {
            (0, 0) => Self::Even,
            (1, 1) => Self::ChangeBit { row: rows.sum, col: cols.sum },
            _ => Self::Corrupt,
        }
    }
}

/// Where the cells of a row lie in its elements.
#[derive(Clone, Copy)]
pub(crate) struct RowLayout {
    cols: usize,
    cells_per_element: usize,
}

impl RowLayout {
    pub fn of<T: Element>(cols: usize, packing: Packing) -> Self {
        Self { cols, cells_per_element: if packing == Packing::Bits { T::BITS } else { 1 } }
    }

    /// The elements in a row.
    pub fn width(self) -> usize {
        self.cols.div_ceil(self.cells_per_element)
    }

    /// The bits of a row's element at `index` that are cells.
    #[inline(always)]
    fn cells_in<T: Element>(self, index: usize, element: T) -> u64 {
        let cells = (self.cols - index * self.cells_per_element).min(self.cells_per_element);
        element.widen() & u64::MAX >> (64 - cells)
    }

    pub fn flip<T: Element>(self, row: &mut [T], col: usize) {
        row[col / self.cells_per_element] ^= T::narrow(1 << (col % self.cells_per_element));
    }

    /// XORs a row that has cells into `columns`, and says whether the row is odd.
    #[inline(always)]
    fn add_row<T: Element>(self, columns: &mut [T], row: &[T]) -> bool {
        let mut sum = T::default();
        for (column, &element) in columns.iter_mut().zip(row) {
            *column ^= element;
            sum ^= element;
        }
        // The last element may end in bits that are not cells.
        let (index, last) = (row.len() - 1, row[row.len() - 1]);
        (self.cells_in(0, sum ^ last) ^ self.cells_in(index, last)).count_ones() % 2 == 1
    }

    /// Gives `work` a row of zeros, from the stack if it is short.
    fn with_columns<T: Element, R>(self, work: impl FnOnce(&mut [T]) -> R) -> Result<R, Error> {
        let (mut short, mut long) = ([T::default(); 128], Vec::new());
        let columns = match short.get_mut(..self.width()) {
            Some(columns) => columns,
            None => long.grow_to(self.width(), T::default()).map(|()| &mut long[..])?,
        };
        Ok(work(columns))
    }

    pub fn check<'a, T: Element + 'a>(
        self,
        rows: impl Iterator<Item = &'a [T]>,
    ) -> Result<Verdict, Error> {
        let mut rows = rows.peekable();
        if rows.peek().is_none() {
            return Ok(Verdict::Even);
        }
        self.with_columns(|columns: &mut [T]| {
            let (mut odd_rows, mut odd_cols) = (OddLines::default(), OddLines::default());
            dispatch!(_simd => for (index, row) in rows.enumerate() {
                odd_rows.note(index, self.add_row(columns, row));
            });
            for (index, &column) in columns.iter().enumerate() {
                odd_cols.note_bits(index * self.cells_per_element, self.cells_in(index, column), 1);
            }
            Verdict::of(odd_rows, odd_cols)
        })
    }

    /// Flips the cells of the last column and row that are wrong.
    pub fn encode<'a, T: Element + 'a>(
        self,
        rows: impl Iterator<Item = &'a mut [T]>,
    ) -> Result<(), Error> {
        let mut rows = rows.peekable();
        if rows.peek().is_none() {
            return Ok(());
        }
        self.with_columns(|columns: &mut [T]| {
            dispatch!(_simd => while let Some(row) = rows.next() {
                if self.add_row(columns, row) {
                    self.flip(row, self.cols - 1);
                    self.flip(columns, self.cols - 1);
                }
                if rows.peek().is_none() {
                    for (index, &column) in columns.iter().enumerate() {
                        row[index] ^= T::narrow(self.cells_in(index, column));
                    }
                }
            })
        })
    }
}

/// Says whether the matrix has the parity property. A matrix without cells has.
///
/// # Errors
/// [`Error::BadArgument`] if the stride is shorter than a row or the slice too short;
/// [`Error::NoMemory`] if there is no room for a copy of one row.
pub fn check<T: Element>(cells: &[T], shape: Shape, packing: Packing) -> Result<Verdict, Error> {
    let layout = RowLayout::of::<T>(shape.cols, packing);
    layout.check(shape.rows_of(cells, layout.width())?)
}

/// Like [`check`], and flips the cell that a [`Verdict::ChangeBit`] names.
///
/// # Errors
/// Those of [`check`].
pub fn repair<T: Element>(
    cells: &mut [T],
    shape: Shape,
    packing: Packing,
) -> Result<Verdict, Error> {
    let verdict = check(cells, shape, packing)?;
    if let Verdict::ChangeBit { row, col } = verdict {
        RowLayout::of::<T>(shape.cols, packing).flip(&mut cells[row * shape.stride..], col);
    }
    Ok(verdict)
}

/// Sets the cells of the last row and column so that the matrix has the parity property.
/// No bit but those cells changes, so `b'0'` becomes `b'1'` and `0` becomes `1`.
///
/// # Errors
/// Those of [`check`].
pub fn encode<T: Element>(cells: &mut [T], shape: Shape, packing: Packing) -> Result<(), Error> {
    let layout = RowLayout::of::<T>(shape.cols, packing);
    layout.encode(shape.rows_of_mut(cells, layout.width())?)
}
