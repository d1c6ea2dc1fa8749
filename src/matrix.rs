//! Views of a caller's matrix as rows of bytes. The rows are never copied.
//!
//! The rows either start a fixed distance apart (the stride), or are listed in an array of
//! pointers. The bytes between two rows may belong to other data, so no slice made here covers more
//! than one row. This module holds the `unsafe` code for that access, so that the kernels (the
//! solvers' inner loops) can be safe Rust.

use crate::Error;
use std::marker::PhantomData;

/// The size of a matrix and its layout in a slice. Row `r` starts at element `r * stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The number of rows.
    pub rows: usize,
    /// The number of cells in a row.
    pub cols: usize,
    /// The distance between the starts of two rows, in elements of the slice.
    pub stride: usize,
}

impl Shape {
    /// Returns the shape of a matrix with one element for each cell and no gaps between rows.
    pub fn dense(rows: usize, cols: usize) -> Self {
        Self { rows, cols, stride: cols }
    }

    /// Returns the number of elements from the first cell through the last, including the gaps
    /// between rows. Returns `None` if that number overflows.
    #[inline]
    pub(crate) fn extent(self) -> Option<usize> {
        if self.rows == 0 || self.cols == 0 {
            return Some(0);
        }
        (self.rows - 1).checked_mul(self.stride)?.checked_add(self.cols)
    }

    /// Checks that the rows do not overlap, and that they all fit in a slice of `len` elements.
    #[inline]
    fn check_within(self, len: usize) -> Result<(), Error> {
        match self.extent() {
            Some(0) => Ok(()),
            Some(extent) if self.stride >= self.cols && extent <= len => Ok(()),
            _ => Err(Error::BadArgument),
        }
    }
}

/// A type whose values may be read and written as bytes.
///
/// # Safety
/// The type must have no padding, and every bit pattern must be a valid value of the type.
pub unsafe trait Integer: Copy {}

macro_rules! integers {
    ($($type:ty)*) => {$(
        // SAFETY: a primitive integer has no padding and no invalid value.
        unsafe impl Integer for $type {}
    )*};
}
integers!(u8 i32 u32 i64 u64);

pub(crate) fn as_bytes<T: Integer>(integers: &[T]) -> &[u8] {
    // SAFETY: an `Integer` has no padding, so all its bytes are initialised.
    unsafe { std::slice::from_raw_parts(integers.as_ptr().cast(), size_of_val(integers)) }
}

pub(crate) fn as_bytes_mut<T: Integer>(integers: &mut [T]) -> &mut [u8] {
    // SAFETY: an `Integer` has no padding, and stays valid whatever is written to its bytes.
    unsafe { std::slice::from_raw_parts_mut(integers.as_mut_ptr().cast(), size_of_val(integers)) }
}

/// A way to find where each row starts.
pub(crate) trait RowStarts: Copy {
    /// Returns the address of the first byte of `row`.
    ///
    /// # Safety
    /// `row` must be less than the height of the matrix.
    unsafe fn start(self, row: usize) -> *mut u8;
}

/// Rows that start a fixed number of bytes apart.
#[derive(Clone, Copy)]
pub(crate) struct Strided {
    first: *mut u8,
    stride: usize,
}

impl RowStarts for Strided {
    #[inline(always)]
    unsafe fn start(self, row: usize) -> *mut u8 {
        self.first.wrapping_add(row.wrapping_mul(self.stride))
    }
}

/// Rows whose start addresses are listed in an array of pointers.
#[derive(Clone, Copy)]
pub(crate) struct Listed(*const *mut u8);

impl RowStarts for Listed {
    #[inline(always)]
    unsafe fn start(self, row: usize) -> *mut u8 {
        // SAFETY: the array has a pointer for each row, and the caller promises that `row` exists.
        unsafe { self.0.add(row).read() }
    }
}

/// The addresses of a matrix's bytes. To read or write the bytes, wrap the location in a
/// [`Matrix`], an [`OutputMatrix`] or a [`MatrixMut`].
#[derive(Clone, Copy)]
pub(crate) struct Location<R> {
    starts: R,
    /// The number of rows, or 0 if the matrix has no cells.
    height: usize,
    /// The number of bytes in a row.
    width: usize,
}

impl Location<Strided> {
    /// Returns the location of a matrix that starts at `first`. `shape` is counted in elements,
    /// each of which has `element_bytes` bytes.
    #[inline(always)]
    pub fn strided(first: *const u8, element_bytes: usize, shape: Shape) -> Self {
        // The callers have checked that the whole matrix has a valid size. The stride can therefore
        // overflow only if there is no second row, and the width only if there are no rows. In both
        // cases the wrapped value is never used to reach a cell.
        let stride = shape.stride.wrapping_mul(element_bytes);
        Self {
            starts: Strided { first: first.cast_mut(), stride },
            height: if shape.cols == 0 { 0 } else { shape.rows },
            width: shape.cols.wrapping_mul(element_bytes),
        }
    }
}

impl Location<Listed> {
    /// Returns the location of `height` rows of `width` bytes each. `pointers` is an array with the
    /// start address of each row.
    #[inline(always)]
    pub fn listed(pointers: *const *mut u8, height: usize, width: usize) -> Self {
        Self { starts: Listed(pointers), height: if width == 0 { 0 } else { height }, width }
    }
}

impl<R: RowStarts> Location<R> {
    /// Returns the address of the first byte of `row`. Panics if there is no such row.
    ///
    /// # Safety
    /// If the rows are [`Listed`], the array must have a pointer for each row.
    #[inline(always)]
    unsafe fn start(self, row: usize) -> *mut u8 {
        assert!(row < self.height);
        // SAFETY: the assertion above has checked that the row exists.
        unsafe { self.starts.start(row) }
    }
}

/// A matrix that may be read.
#[derive(Clone, Copy)]
pub(crate) struct Matrix<'a, R>(Location<R>, PhantomData<&'a [u8]>);

impl<'a> Matrix<'a, Strided> {
    /// Returns a view of the matrix in `cells`, or [`Error::BadArgument`] if `shape` does not fit.
    #[inline]
    pub fn in_slice(cells: &'a [u8], shape: Shape) -> Result<Self, Error> {
        shape.check_within(cells.len())?;
        // SAFETY: every row is inside the slice, which is borrowed for `'a`.
        Ok(unsafe { Self::at(Location::strided(cells.as_ptr(), 1, shape)) })
    }
}

impl<'a, R: RowStarts> Matrix<'a, R> {
    /// Returns a read-only view of the matrix at `location`.
    ///
    /// # Safety
    /// The rows, and the array of row pointers if there is one, must be initialised and must not
    /// change during `'a`.
    #[inline(always)]
    pub unsafe fn at(location: Location<R>) -> Self {
        Self(location, PhantomData)
    }

    /// Returns the number of rows, or 0 if the matrix has no cells.
    #[inline(always)]
    pub fn height(self) -> usize {
        self.0.height
    }

    /// Returns the number of bytes in a row.
    #[inline(always)]
    pub fn width(self) -> usize {
        self.0.width
    }

    #[inline(always)]
    pub fn row(self, row: usize) -> &'a [u8] {
        // SAFETY: the caller of `at` promised that the rows and any row pointers are valid to read.
        unsafe { std::slice::from_raw_parts(self.0.start(row), self.0.width) }
    }

    #[inline(always)]
    pub fn rows(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        (0..self.height()).map(move |row| self.row(row))
    }
}

/// A matrix that may only be written, and that need not be initialised.
pub(crate) struct OutputMatrix<'a, R>(Location<R>, PhantomData<&'a mut [u8]>);

impl<R: RowStarts> OutputMatrix<'_, R> {
    /// Returns a write-only view of the matrix at `location`.
    ///
    /// # Safety
    /// As long as the view exists, the rows must be writable and nothing else may use them. The
    /// array of row pointers, if there is one, must be initialised and must not change.
    #[inline(always)]
    pub unsafe fn at(location: Location<R>) -> Self {
        Self(location, PhantomData)
    }

    #[inline(always)]
    pub fn height(&self) -> usize {
        self.0.height
    }

    /// Returns the number of bytes in a row.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.0.width
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> OutputRow<'_> {
        // SAFETY: the caller of `at` promised that any array of row pointers is valid to read.
        let start = unsafe { self.0.start(row) };
        OutputRow { start, width: self.0.width, borrow: PhantomData }
    }
}

/// One row that may only be written.
pub(crate) struct OutputRow<'a> {
    start: *mut u8,
    width: usize,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> From<&'a mut [u8]> for OutputRow<'a> {
    #[inline(always)]
    fn from(row: &'a mut [u8]) -> Self {
        Self { width: row.len(), start: row.as_mut_ptr(), borrow: PhantomData }
    }
}

impl OutputRow<'_> {
    /// Copies `bytes` into the row, starting at `offset`.
    #[inline(always)]
    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        assert!(bytes.len() <= self.width && offset <= self.width - bytes.len());
        // SAFETY: the assertion above keeps the write inside the row. Nothing else borrows the row,
        // so `bytes` cannot overlap it.
        unsafe { self.start.add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    /// Copies `chunk` into the row, starting at offset `index * N`.
    #[inline(always)]
    pub fn write_chunk<const N: usize>(&mut self, index: usize, chunk: &[u8; N]) {
        assert!(index < self.width / N);
        // SAFETY: the assertion above keeps the chunk inside the row, and an array of bytes needs
        // no alignment.
        unsafe { self.start.cast::<[u8; N]>().add(index).write(*chunk) }
    }
}

/// A matrix that may be read and written, though not at the same time.
pub(crate) struct MatrixMut<'a, R>(Location<R>, PhantomData<&'a mut [u8]>);

impl<'a> MatrixMut<'a, Strided> {
    /// Returns a view of the matrix in `cells`, or [`Error::BadArgument`] if `shape` does not fit.
    #[inline]
    pub fn in_slice(cells: &'a mut [u8], shape: Shape) -> Result<Self, Error> {
        shape.check_within(cells.len())?;
        // SAFETY: every row is inside the slice, which is borrowed exclusively for `'a`.
        Ok(unsafe { Self::at(Location::strided(cells.as_mut_ptr(), 1, shape)) })
    }
}

impl<'a, R: RowStarts> MatrixMut<'a, R> {
    /// Returns a view for reading and writing the matrix at `location`.
    ///
    /// # Safety
    /// The conditions of [`OutputMatrix::at`] must hold, and the rows must be initialised.
    #[inline(always)]
    pub unsafe fn at(location: Location<R>) -> Self {
        Self(location, PhantomData)
    }

    #[inline(always)]
    pub fn as_matrix(&self) -> Matrix<'_, R> {
        Matrix(self.0, PhantomData)
    }

    #[inline(always)]
    pub fn into_output(self) -> OutputMatrix<'a, R> {
        OutputMatrix(self.0, PhantomData)
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u8] {
        // SAFETY: the caller of `at` promised that the rows are initialised and writable. The slice
        // borrows `self` exclusively, so no other row is borrowed at the same time.
        unsafe { std::slice::from_raw_parts_mut(self.0.start(row), self.0.width) }
    }
}
