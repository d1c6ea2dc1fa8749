//! Cancelling a call
//!
//! To stop a thread that is inside a gridsolve call, raise the cancel flag and let the call return.
//! Never use pthread_cancel on that thread.

use super::rows::non_null;
use super::status::*;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A flag that asks calls to stop. Set it to 0, and put its address in the `cancel` field of a
/// call's options. The flag is "raised" when it is nonzero.
pub type gridsolve_cancel_flag = i32;

/// Raises the flag. Every call that has the flag in its options soon returns GRIDSOLVE_CANCELLED.
/// The store is atomic, so you may call this from another thread or from a signal handler. To reuse
/// the flag, set it to 0 while no call is using it.
///
/// Complexity: O(1).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_cancel(flag: *mut gridsolve_cancel_flag) -> gridsolve_status {
    guard(|| {
        non_null(flag)?;
        // SAFETY: the C caller promises a valid flag, and `non_null` has checked its alignment.
        unsafe { AtomicI32::from_ptr(flag) }.store(1, Relaxed);
        Ok(())
    })
}

/// Returns the caller's flag as an atomic, or `None` if `flag` is null. Fails if it is misaligned.
///
/// # Safety
/// `flag` must be null, or stay valid during `'a`.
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
