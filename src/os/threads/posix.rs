//! A thread on Unix.

use super::{HELPER_STACK, Shared};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::{from_ref, null_mut};

pub(super) struct Thread(libc::pthread_t);

extern "C" fn do_work(shared: *mut c_void) -> *mut c_void {
    // SAFETY: `start` passes a `Shared` that outlives the thread.
    unsafe { &*shared.cast::<Shared>() }.do_work();
    null_mut()
}

/// A thread that starts meanwhile keeps them blocked. So a signal that is meant to interrupt the
/// caller's read does not land on a helper.
fn with_signals_blocked<R>(work: impl FnOnce() -> R) -> R {
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each set is read only after the call that fills it, which cannot fail.
    unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE] {
            libc::sigdelset(blocked.as_mut_ptr(), fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
        let result = work();
        libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), null_mut());
        result
    }
}

impl Thread {
    /// # Safety
    /// `shared` lives until the thread is joined.
    pub unsafe fn start(shared: &Shared) -> Option<Self> {
        let (mut attributes, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        let (attributes, shared) = (attributes.as_mut_ptr(), from_ref(shared).cast_mut().cast());
        // SAFETY: each value is used only after the call that fills it has succeeded.
        unsafe {
            if libc::pthread_attr_init(attributes) != 0 {
                return None;
            }
            libc::pthread_attr_setstacksize(attributes, HELPER_STACK);
            let status = with_signals_blocked(|| {
                libc::pthread_create(thread.as_mut_ptr(), attributes, do_work, shared)
            });
            libc::pthread_attr_destroy(attributes);
            (status == 0).then(|| Self(thread.assume_init()))
        }
    }

    pub fn join(self) {
        // SAFETY: the thread has been neither joined nor detached.
        unsafe { libc::pthread_join(self.0, null_mut()) };
    }
}
