//! A caller's matrix, borrowed one row at a time because the gaps are not ours to touch.

use super::status::*;
use crate::Shape;
use std::slice;

#[derive(Clone, Copy)]
pub(super) struct Rows<T> {
    first: *mut T,
    rows: usize,
    width: usize,
    stride: usize,
}

pub(super) fn non_null<T>(pointer: *const T) -> Checked<()> {
    match pointer {
        _ if pointer.is_null() => Err(Refusal(GRIDSOLVE_NULL_POINTER)),
        _ if !pointer.is_aligned() => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
        _ => Ok(()),
    }
}

/// Writes an output that the caller may not want.
///
/// # Safety
/// `target` is null or writable.
#[inline]
pub(super) unsafe fn write_optional<T>(target: *mut T, value: T) {
    if !target.is_null() {
        // SAFETY: it is not null, so it is writable.
        unsafe { target.write_unaligned(value) };
    }
}

impl<T: Copy> Rows<T> {
    /// Checks all that can be checked of `rows` rows of `width` elements.
    #[inline]
    pub fn new(first: *const T, rows: usize, width: usize, stride: usize) -> Checked<Self> {
        if rows == 0 || width == 0 {
            return Ok(Self { first: first.cast_mut(), rows: 0, width, stride });
        }
        non_null(first)?;
        if stride < width {
            return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
        }
        let extent = Shape { rows, cols: width, stride }.extent(width);
        match extent.and_then(|extent| extent.checked_mul(size_of::<T>())) {
            Some(bytes) if isize::try_from(bytes).is_ok() => {
                Ok(Self { first: first.cast_mut(), rows, width, stride })
            }
            _ => Err(Refusal(GRIDSOLVE_TOO_LARGE)),
        }
    }

    fn starts(self) -> impl Iterator<Item = *mut T> + Clone {
        (0..self.rows).map(move |row| self.first.wrapping_add(row * self.stride))
    }

    /// # Safety
    /// The cells are initialised, and nothing writes to them during `'a`.
    pub unsafe fn iter<'a>(self) -> impl Iterator<Item = &'a [T]> + Clone
    where
        T: 'a,
    {
        // SAFETY: `new` checked the pointer and the extent, and the caller vouches for the rest.
        self.starts().map(move |start| unsafe { slice::from_raw_parts(start, self.width) })
    }

    /// # Safety
    /// The cells are initialised and writable, and nothing else uses them during `'a`.
    pub unsafe fn iter_mut<'a>(self) -> impl Iterator<Item = &'a mut [T]>
    where
        T: 'a,
    {
        // SAFETY: as in `iter`. Rows do not overlap, since the stride is at least the width.
        self.starts().map(move |start| unsafe { slice::from_raw_parts_mut(start, self.width) })
    }

    /// Like [`Rows::iter_mut`] for cells that may be uninitialised: each row is zeroed first.
    ///
    /// # Safety
    /// `T` is an integer. The cells are writable, and nothing else uses them during `'a`.
    pub unsafe fn iter_zeroed<'a>(self) -> impl Iterator<Item = &'a mut [T]>
    where
        T: 'a,
    {
        // SAFETY: as in `iter_mut`, and zeros are a valid integer.
        self.starts().map(move |start| unsafe {
            start.write_bytes(0, self.width);
            slice::from_raw_parts_mut(start, self.width)
        })
    }
}
