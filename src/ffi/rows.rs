//! Checks the pointers and sizes with which a C caller describes a matrix.
//!
//! The exported functions call these checks before they touch any cell. A matrix is either
//! "strided", with its rows a fixed distance apart, or "listed", with a pointer for each row.

use super::status::*;
use crate::Shape;
use crate::matrix::{Listed, Location, Strided};
use std::ffi::c_void;
use std::slice;

/// A caller's matrix of `T`. It is borrowed one row at a time, because we must not read or write
/// the memory between the rows.
#[derive(Clone, Copy)]
pub(super) struct Rows<T> {
    first: *mut T,
    rows: usize,
    width: usize,
    stride: usize,
}

/// Fails if `pointer` is null, and also if it is misaligned.
pub(super) fn non_null<T>(pointer: *const T) -> Checked<()> {
    match pointer {
        _ if pointer.is_null() => Err(Refusal(GRIDSOLVE_NULL_POINTER)),
        _ if !pointer.is_aligned() => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
        _ => Ok(()),
    }
}

/// Writes `value` to an optional output parameter. Does nothing if `target` is null.
///
/// # Safety
/// `target` must be null or writable.
#[inline]
pub(super) unsafe fn write_optional<T>(target: *mut T, value: T) {
    if !target.is_null() {
        // SAFETY: `target` is not null, so this function requires it to be writable.
        unsafe { target.write_unaligned(value) };
    }
}

/// Checks the pointer, the stride and the total size of a matrix whose rows are a stride apart. A
/// matrix without cells always passes.
#[inline(always)]
pub(super) fn strided<T>(first: *const T, shape: Shape) -> Checked<Location<Strided>> {
    strided_elements(first.cast(), size_of::<T>(), shape)
}

/// Works like [`strided`], for integers whose size is known only at run time. `element_bytes` must
/// be a power of two.
#[inline(always)]
pub(super) fn strided_elements(
    first: *const c_void,
    element_bytes: usize,
    shape: Shape,
) -> Checked<Location<Strided>> {
    if shape.rows != 0 && shape.cols != 0 {
        non_null(first)?;
        if first.addr() & (element_bytes - 1) != 0 || shape.stride < shape.cols {
            return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
        }
        bytes_of(shape.extent().ok_or(Refusal(GRIDSOLVE_TOO_LARGE))?, element_bytes)?;
    }
    Ok(Location::strided(first.cast(), element_bytes, shape))
}

/// Checks the sizes of a matrix that is given as an array of row pointers, and that no row is null.
/// The rows may be unaligned, because the solvers read them as bytes.
///
/// # Safety
/// `pointers` must be null, or point to an array with a pointer for each row.
#[inline(always)]
pub(super) unsafe fn listed(
    pointers: *const c_void,
    element_bytes: usize,
    [rows, elements]: [usize; 2],
) -> Checked<Location<Listed>> {
    let pointers = pointers.cast::<*mut u8>();
    if rows == 0 || elements == 0 {
        return Ok(Location::listed(pointers, 0, 0));
    }
    non_null(pointers)?;
    bytes_of(rows, size_of::<*mut u8>())?;
    let width = bytes_of(elements, element_bytes)?;
    // SAFETY: this function requires an array of `rows` pointers, and its address and size were
    // checked just above.
    if has_null(unsafe { slice::from_raw_parts(pointers, rows) }) {
        return Err(Refusal(GRIDSOLVE_NULL_POINTER));
    }
    Ok(Location::listed(pointers, rows, width))
}

/// Returns true if any pointer is null. The loop tests four pointers per iteration, because a
/// solver spends only a few cycles on a row and a slower check would be noticeable.
#[inline(always)]
fn has_null(pointers: &[*mut u8]) -> bool {
    // The C caller has often just stored the pointers one by one, and a vector load of several
    // would have to wait for those stores. Volatile reads stop the compiler from using such a load.
    // SAFETY: a reference is always valid to read.
    let is_null = |row: &*mut u8| unsafe { std::ptr::read_volatile(row) }.is_null();
    let any_null = |pointers: &[*mut u8]| pointers.iter().any(is_null);
    match pointers.last_chunk::<4>() {
        Some(last) => {
            any_null(last) || pointers.as_chunks::<4>().0.iter().any(|four| any_null(four))
        }
        None => any_null(pointers),
    }
}

/// Returns `elements * element_bytes`, or fails if that is more than `isize::MAX`. `element_bytes`
/// must be a power of two.
#[inline(always)]
fn bytes_of(elements: usize, element_bytes: usize) -> Checked<usize> {
    let fits = elements <= isize::MAX as usize >> element_bytes.trailing_zeros();
    if fits { Ok(elements * element_bytes) } else { Err(Refusal(GRIDSOLVE_TOO_LARGE)) }
}

impl<T: Copy> Rows<T> {
    /// Checks the pointer, the stride and the total size of `rows` rows of `width` elements.
    #[inline]
    pub fn new(first: *const T, rows: usize, width: usize, stride: usize) -> Checked<Self> {
        strided(first, Shape { rows, cols: width, stride })?;
        let rows = if width == 0 { 0 } else { rows };
        Ok(Self { first: first.cast_mut(), rows, width, stride })
    }

    #[inline(always)]
    pub fn location(self) -> Location<Strided> {
        let shape = Shape { rows: self.rows, cols: self.width, stride: self.stride };
        Location::strided(self.first.cast(), size_of::<T>(), shape)
    }

    fn starts(self) -> impl Iterator<Item = *mut T> + Clone {
        (0..self.rows).map(move |row| self.first.wrapping_add(row * self.stride))
    }

    /// Returns each row as a slice.
    ///
    /// # Safety
    /// The cells must be initialised, and nothing may write to them during `'a`.
    pub unsafe fn iter<'a>(self) -> impl Iterator<Item = &'a [T]> + Clone
    where
        T: 'a,
    {
        // SAFETY: `new` checked the pointer and the size, and this function requires that the cells
        // are initialised and do not change.
        self.starts().map(move |start| unsafe { slice::from_raw_parts(start, self.width) })
    }
}
