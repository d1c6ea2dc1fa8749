//! Helper threads on Unix.

use super::HELPER_STACK;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

struct Shared<'a> {
    work: &'a (dyn Fn() + Sync),
    has_panicked: AtomicBool,
}

extern "C" fn do_work(shared: *mut c_void) -> *mut c_void {
    // SAFETY: `run` passes a `Shared`, and keeps it until every thread is joined.
    let shared = unsafe { &*shared.cast::<Shared>() };
    if catch_unwind(AssertUnwindSafe(shared.work)).is_err() {
        shared.has_panicked.store(true, Relaxed);
    }
    null_mut()
}

/// Bare POSIX threads, because `std::thread` aborts without memory, leaves a thread-local destructor
/// on the calling thread that would run after `dlclose`, and takes locks that a `fork` may have
/// caught held.
pub(super) fn run(helpers: usize, work: &(dyn Fn() + Sync)) {
    let shared = Shared { work, has_panicked: AtomicBool::new(false) };
    let argument = (&raw const shared).cast_mut().cast();
    let mut threads = arrayvec::ArrayVec::<_, 255>::new();
    let (mut attributes, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each value is used only after the call that fills it has succeeded, and nothing can
    // unwind before every thread that borrows `shared` is joined.
    unsafe {
        if libc::pthread_attr_init(attributes.as_mut_ptr()) == 0 {
            libc::pthread_attr_setstacksize(attributes.as_mut_ptr(), HELPER_STACK);
            while threads.len() < helpers.min(threads.capacity())
                && libc::pthread_create(thread.as_mut_ptr(), attributes.as_ptr(), do_work, argument)
                    == 0
            {
                threads.push(thread.assume_init());
            }
            libc::pthread_attr_destroy(attributes.as_mut_ptr());
        }
        do_work(argument);
        for thread in threads {
            libc::pthread_join(thread, null_mut());
        }
    }
    if shared.has_panicked.load(Relaxed) {
        resume_unwind(Box::new(()));
    }
}
