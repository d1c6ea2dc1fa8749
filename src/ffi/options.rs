//! Reading a caller's options struct, which may be shorter or longer than ours.

use super::status::*;

/// An options struct. It starts with its own size, and gains fields only at its end.
pub(super) trait Growing {
    const FIELD_OFFSETS: &[usize];
}

/// Implements [`Growing`], and does not compile if a field is left out.
macro_rules! growing_struct {
    ($name:ident: $($field:ident)*) => {
        impl $crate::ffi::options::Growing for $name {
            const FIELD_OFFSETS: &[usize] = {
                let _ = |$name { $($field: _),* }| ();
                &[$(std::mem::offset_of!($name, $field)),*]
            };
        }
    };
}
pub(super) use growing_struct;

/// Fields that the caller's struct lacks are zero, and those that ours lacks must be.
///
/// # Safety
/// `options` is null, or starts with its own size. All zeros are a valid `T`.
#[inline]
pub(super) unsafe fn read_options<T: Growing>(options: *const T) -> Checked<T> {
    /// A larger size was never initialised.
    const LARGEST: usize = 4096;

    let mut known = std::mem::MaybeUninit::<T>::zeroed();
    // SAFETY: `size` bytes are readable, no more than a `T` is written, and zeros are valid.
    unsafe {
        if !options.is_null() {
            let size = options.cast::<usize>().read_unaligned();
            if size == size_of::<T>() {
                return Ok(options.read_unaligned());
            }
            let splits_field = size < size_of::<T>() && !T::FIELD_OFFSETS.contains(&size);
            // A size of 0 was forgotten. Taking it at its word would ignore every field that is set.
            if size == 0 || size > LARGEST || !size.is_multiple_of(4) || splits_field {
                return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
            }
            let bytes = std::slice::from_raw_parts(options.cast::<u8>(), size);
            let (ours, unknown) = bytes.split_at(size.min(size_of::<T>()));
            if unknown.iter().any(|&byte| byte != 0) {
                return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
            }
            known.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(ours.as_ptr(), ours.len());
        }
        Ok(known.assume_init())
    }
}

pub(super) fn nonzero<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}

/// Only 0 and 1 are taken, so that other values can get a meaning later.
pub(super) fn flag(value: u32) -> Checked<bool> {
    (value <= 1).then_some(value == 1).ok_or(Refusal(GRIDSOLVE_BAD_ARGUMENT))
}
