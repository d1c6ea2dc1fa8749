//! Reads a C caller's options struct.
//!
//! The caller may have been compiled with an older or a newer header, so its struct may be shorter
//! or longer than ours. The first field, `struct_size`, gives its length.

use super::status::*;

/// An options struct whose first field is its own size. Later releases may add fields, but only at
/// its end.
pub(super) trait Growing {
    /// The byte offset of every field. An older version of the struct has one of these sizes.
    const FIELD_OFFSETS: &[usize];
}

/// Implements [`Growing`] for a struct, given a list of its fields. Compilation fails if the list
/// leaves a field out.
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

/// Copies the caller's options into a `T`. A null pointer gives all zeros.
///
/// If the caller's struct is shorter than `T`, the missing fields become zero. If it is longer, its
/// extra bytes must be zero, because we cannot obey an option that we do not know.
///
/// # Safety
/// `options` must be null, or point to a struct that starts with its own size in bytes. All zeros
/// must be a valid `T`.
#[inline]
pub(super) unsafe fn read_options<T: Growing>(options: *const T) -> Checked<T> {
    /// The largest `struct_size` that we accept. A larger one is taken to be uninitialised memory.
    const LARGEST: usize = 4096;

    let mut known = std::mem::MaybeUninit::<T>::zeroed();
    // SAFETY: the caller's struct has `size` readable bytes, we write at most `size_of::<T>()`
    // bytes to `known`, and all zeros is a valid `T`.
    unsafe {
        if !options.is_null() {
            let size = options.cast::<usize>().read_unaligned();
            if size == size_of::<T>() {
                return Ok(options.read_unaligned());
            }
            let splits_field = size < size_of::<T>() && !T::FIELD_OFFSETS.contains(&size);
            // A size of 0 means that the caller forgot to set it. If we accepted it, we would
            // silently ignore every field that the caller did set.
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

/// Returns `None` for zero, which in an options struct means "use the default".
pub(super) fn nonzero<T: Default + PartialEq>(value: T) -> Option<T> {
    Some(value).filter(|value| *value != T::default())
}

/// Reads a boolean option. Only 0 and 1 are accepted, so that a later release can give other values
/// a meaning.
pub(super) fn flag(value: u32) -> Checked<bool> {
    if value <= 1 { Ok(value == 1) } else { Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)) }
}
