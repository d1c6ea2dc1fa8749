//! Helper threads that end before the call that started them.
//!
//! The helpers are started directly through the system, for three reasons. `std::thread` aborts if memory
//! runs out. It leaves a thread-local destructor on the calling thread, which could run after the library
//! is unloaded. And it takes locks that another thread may have held at the moment of a `fork`.

#[cfg_attr(unix, path = "posix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use arrayvec::ArrayVec;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use system::Thread;

/// The size of a helper's stack, which is twice what a call needs. The default size is far larger, and
/// would count against a limit on the process's memory.
const HELPER_STACK: usize = 256 << 10;

/// Runs `work` on the calling thread and on up to `helpers` more, and waits for them all. If a
/// helper cannot be started, the work goes on with fewer threads.
pub(crate) fn with_helpers(helpers: usize, work: &(dyn Fn() + Sync)) {
    with_helpers_on_demand(work, &mut |start_helper| {
        (0..helpers).all(|_| start_helper());
        work();
    });
}

/// A function that starts one more helper. It returns false if it cannot.
pub(crate) type StartHelper<'a> = &'a mut dyn FnMut() -> bool;

/// Runs `lead` on the calling thread, and passes it a function that starts a helper on `work`. Afterwards
/// it waits for all the helpers that `lead` has started.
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

/// Locks a mutex even if it is poisoned. That is safe here, because the panic that poisoned it makes the
/// whole call fail, so half-finished data never reaches the caller.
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
