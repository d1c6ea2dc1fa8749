//! A caller's matrix, seen as rows of bytes that stay where they lie.
//!
//! The rows are either a stride apart or listed by pointers. The bytes between them may belong to
//! someone else, so no slice ever covers more than one row. This module holds the `unsafe` code for
//! that, and the kernels that use it are safe Rust.

use crate::Error;
use std::marker::PhantomData;

/// Where a matrix lies in a slice: row `r` starts at element `r * stride`.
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
    /// A matrix of one element a cell, without gaps between its rows.
    pub fn dense(rows: usize, cols: usize) -> Self {
        Self { rows, cols, stride: cols }
    }

    /// The number of elements from the first cell to the last. Returns `None` if that overflows.
    #[inline]
    pub(crate) fn extent(self) -> Option<usize> {
        if self.rows == 0 || self.cols == 0 {
            return Some(0);
        }
        (self.rows - 1).checked_mul(self.stride)?.checked_add(self.cols)
    }

    /// Checks that the rows do not overlap, and that all lie in a slice of `len` elements.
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
/// The type has no padding, and any bytes make a valid value of it.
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
    /// # Safety
    /// The matrix has this row.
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

/// Rows that start where an array of pointers says.
#[derive(Clone, Copy)]
pub(crate) struct Listed(*const *mut u8);

impl RowStarts for Listed {
    #[inline(always)]
    unsafe fn start(self, row: usize) -> *mut u8 {
        // SAFETY: the array has a pointer for each row of the matrix.
        unsafe { self.0.add(row).read() }
    }
}

/// The addresses of a matrix's bytes. A location by itself gives no access to them.
#[derive(Clone, Copy)]
pub(crate) struct Location<R> {
    starts: R,
    /// This is 0 for any matrix without cells.
    height: usize,
    /// The number of bytes in a row.
    width: usize,
}

impl Location<Strided> {
    /// Rows of `shape.cols` elements each, the first of which starts at `first`.
    #[inline(always)]
    pub fn strided(first: *const u8, element_bytes: usize, shape: Shape) -> Self {
        // The callers have checked the extent. So the stride can overflow only if there is no second
        // row, and the width only if there is no row.
        let stride = shape.stride.wrapping_mul(element_bytes);
        Self {
            starts: Strided { first: first.cast_mut(), stride },
            height: if shape.cols == 0 { 0 } else { shape.rows },
            width: shape.cols.wrapping_mul(element_bytes),
        }
    }
}

impl Location<Listed> {
    /// Rows of `width` bytes each, which start where the `height` pointers say.
    #[inline(always)]
    pub fn listed(pointers: *const *mut u8, height: usize, width: usize) -> Self {
        Self { starts: Listed(pointers), height: if width == 0 { 0 } else { height }, width }
    }
}

impl<R: RowStarts> Location<R> {
    /// # Safety
    /// If the rows are listed, the array has a pointer for each of them.
    #[inline(always)]
    unsafe fn start(self, row: usize) -> *mut u8 {
        assert!(row < self.height);
        // SAFETY: the row is below the height.
        unsafe { self.starts.start(row) }
    }
}

/// A matrix that may be read.
#[derive(Clone, Copy)]
pub(crate) struct Matrix<'a, R>(Location<R>, PhantomData<&'a [u8]>);

impl<'a> Matrix<'a, Strided> {
    #[inline]
    pub fn in_slice(cells: &'a [u8], shape: Shape) -> Result<Self, Error> {
        shape.check_within(cells.len())?;
        // SAFETY: every row lies in the slice, which is borrowed for `'a`.
        Ok(unsafe { Self::at(Location::strided(cells.as_ptr(), 1, shape)) })
    }
}

impl<'a, R: RowStarts> Matrix<'a, R> {
    /// # Safety
    /// During `'a` the rows, and any array that lists them, are initialised and do not change.
    #[inline(always)]
    pub unsafe fn at(location: Location<R>) -> Self {
        Self(location, PhantomData)
    }

    /// The number of rows, which is 0 for any matrix without cells.
    #[inline(always)]
    pub fn height(self) -> usize {
        self.0.height
    }

    /// The number of bytes in a row.
    #[inline(always)]
    pub fn width(self) -> usize {
        self.0.width
    }

    #[inline(always)]
    pub fn row(self, row: usize) -> &'a [u8] {
        // SAFETY: whoever made this matrix vouched for its rows and for their list.
        unsafe { std::slice::from_raw_parts(self.0.start(row), self.0.width) }
    }

    #[inline(always)]
    pub fn rows(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        (0..self.height()).map(move |row| self.row(row))
    }
}

/// A matrix that may only be written, and that need not be initialised.
pub(crate) struct Output<'a, R>(Location<R>, PhantomData<&'a mut [u8]>);

impl<R: RowStarts> Output<'_, R> {
    /// # Safety
    /// While the result lives, the rows are writable and nothing else uses them. Any array that
    /// lists them is initialised and does not change.
    #[inline(always)]
    pub unsafe fn at(location: Location<R>) -> Self {
        Self(location, PhantomData)
    }

    #[inline(always)]
    pub fn height(&self) -> usize {
        self.0.height
    }

    /// The number of bytes in a row.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.0.width
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> OutputRow<'_> {
        // SAFETY: whoever made this output vouched for the list of its rows.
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
    /// Writes `bytes` into the row, from `offset` on.
    #[inline(always)]
    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        assert!(bytes.len() <= self.width && offset <= self.width - bytes.len());
        // SAFETY: the target lies within the row. Nothing else borrows the row, so `bytes` is elsewhere.
        unsafe { self.start.add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    /// Writes the chunk of `N` bytes that has this `index` in the row.
    #[inline(always)]
    pub fn write_chunk<const N: usize>(&mut self, index: usize, chunk: &[u8; N]) {
        assert!(index < self.width / N);
        // SAFETY: the chunk lies within the row, and an array of bytes needs no alignment.
        unsafe { self.start.cast::<[u8; N]>().add(index).write(*chunk) }
    }
}

/// A matrix that may be read and written, though not at the same time.
pub(crate) struct MatrixMut<'a, R>(Location<R>, PhantomData<&'a mut [u8]>);

impl<'a> MatrixMut<'a, Strided> {
    #[inline]
    pub fn in_slice(cells: &'a mut [u8], shape: Shape) -> Result<Self, Error> {
        shape.check_within(cells.len())?;
        // SAFETY: every row lies in the slice, which is borrowed exclusively for `'a`.
        Ok(unsafe { Self::at(Location::strided(cells.as_mut_ptr(), 1, shape)) })
    }
}

impl<'a, R: RowStarts> MatrixMut<'a, R> {
    /// # Safety
    /// The conditions of [`Output::at`] hold, and the rows are initialised.
    #[inline(always)]
    pub unsafe fn at(location: Location<R>) -> Self {
        Self(location, PhantomData)
    }

    #[inline(always)]
    pub fn as_matrix(&self) -> Matrix<'_, R> {
        Matrix(self.0, PhantomData)
    }

    #[inline(always)]
    pub fn into_output(self) -> Output<'a, R> {
        Output(self.0, PhantomData)
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u8] {
        // SAFETY: whoever made this matrix vouched for its rows, and only this one is borrowed.
        unsafe { std::slice::from_raw_parts_mut(self.0.start(row), self.0.width) }
    }
}
