//! Helper threads that end before the call that started them.
//!
//! They are the system's bare threads, because `std::thread` aborts without memory, leaves a
//! thread-local destructor on the calling thread that would run after the library is unloaded, and
//! takes locks that a `fork` may have caught held.

#[cfg_attr(unix, path = "posix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use arrayvec::ArrayVec;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use system::Thread;

/// Twice what a call needs, and far less than the default, which counts against memory limits.
const HELPER_STACK: usize = 256 << 10;

/// Runs `work` on the calling thread and on up to `helpers` more, and waits for them all. A helper
/// that cannot be started is done without.
pub(crate) fn with_helpers(helpers: usize, work: &(dyn Fn() + Sync)) {
    with_helpers_on_demand(work, &mut |start_helper| {
        (0..helpers).all(|_| start_helper());
        work();
    });
}

/// Starts a helper, or says that it cannot.
pub(crate) type StartHelper<'a> = &'a mut dyn FnMut() -> bool;

/// Runs `lead` on the calling thread, and then waits for the helpers that it has started on `work`.
pub(crate) fn with_helpers_on_demand(work: &(dyn Fn() + Sync), lead: &mut dyn FnMut(StartHelper)) {
    #[cfg(test)]
    let work = &crate::simd::on_this_backend(work);
    let shared = Shared { work, has_panicked: AtomicBool::new(false) };
    let mut threads = ArrayVec::<_, 255>::new();
    let mut start_helper = || {
        // SAFETY: nothing can unwind before every thread that borrows `shared` is joined.
        let thread = if threads.is_full() { None } else { unsafe { Thread::start(&shared) } };
        thread.map(|thread| threads.push(thread)).is_some()
    };
    let led = catch_unwind(AssertUnwindSafe(|| lead(&mut start_helper)));
    threads.into_iter().for_each(Thread::join);
    if led.is_err() || shared.has_panicked.load(Relaxed) {
        resume_unwind(Box::new(()));
    }
}

/// A panic that poisons a lock fails the whole call, so what it left half done is never reported.
pub(crate) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Shared<'a> {
    work: &'a (dyn Fn() + Sync),
    has_panicked: AtomicBool,
}

impl Shared<'_> {
    fn do_work(&self) {
        if catch_unwind(AssertUnwindSafe(self.work)).is_err() {
            self.has_panicked.store(true, Relaxed);
        }
    }
}

#[test]
fn helpers_use_the_back_end_under_test() {
    use crate::simd::{Backend, on_every_backend};
    on_every_backend(|| {
        let current = || std::mem::discriminant(&Backend::current());
        let seen = Mutex::new(Vec::new());
        with_helpers(2, &|| seen.lock().unwrap().push(current()));
        assert_eq!(seen.into_inner().unwrap(), [current(); 3]);
    });
}
