//! Starts and joins one helper thread on Windows.

use super::{HELPER_STACK, Shared};
use std::ffi::c_void;
use std::ptr::{from_ref, null, null_mut};
use windows_sys::Win32::Foundation::{CloseHandle, HANDLE};
use windows_sys::Win32::System::Threading::{
    CreateThread, INFINITE, STACK_SIZE_PARAM_IS_A_RESERVATION, WaitForSingleObject,
};

pub(super) struct Thread(HANDLE);

unsafe extern "system" fn do_work(shared: *mut c_void) -> u32 {
    // SAFETY: `start` passes a `Shared` that outlives the thread.
    unsafe { &*shared.cast::<Shared>() }.do_work();
    0
}

impl Thread {
    /// # Safety
    /// `shared` lives until the thread is joined.
    pub unsafe fn start(shared: &Shared) -> Option<Self> {
        let (shared, flags) = (from_ref(shared).cast(), STACK_SIZE_PARAM_IS_A_RESERVATION);
        // SAFETY: this function requires that `shared` outlives the thread, and the other pointers may be null.
        let thread =
            unsafe { CreateThread(null(), HELPER_STACK, Some(do_work), shared, flags, null_mut()) };
        (!thread.is_null()).then_some(Self(thread))
    }

    pub fn join(self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe {
            WaitForSingleObject(self.0, INFINITE);
            CloseHandle(self.0);
        }
    }
}
