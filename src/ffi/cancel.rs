//! Cancelling a call

use super::rows::non_null;
use super::status::*;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Starts as 0, and is raised when it is nonzero. A call watches the one in its options.
pub type gridsolve_cancel_flag = i32;

/// Raises the flag, which ends the calls that watch it. The store is atomic, so this is the way to
/// do it from another thread, and it is safe in a signal handler. Set the flag to 0 again while no
/// call watches it. O(1).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_cancel(flag: *mut gridsolve_cancel_flag) -> gridsolve_status {
    guard(|| {
        non_null(flag)?;
        // SAFETY: the caller's contract, and the pointer is aligned.
        unsafe { AtomicI32::from_ptr(flag) }.store(1, Relaxed);
        Ok(())
    })
}

/// # Safety
/// `flag` is null, or stays valid during `'a`.
#[inline]
pub(super) unsafe fn cancel_flag<'a>(
    flag: *const gridsolve_cancel_flag,
) -> Checked<Option<&'a AtomicI32>> {
    if !flag.is_aligned() {
        return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT));
    }
    // SAFETY: an `AtomicI32` has the layout of an `i32`, and this one is only ever loaded.
    Ok(unsafe { flag.cast::<AtomicI32>().as_ref() })
}
