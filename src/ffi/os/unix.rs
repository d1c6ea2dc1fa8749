//! Threads and streams on Unix.

use crate::sudoku::batch::HELPER_STACK;
use libc::{FILE, c_int};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

unsafe extern "C" {
    pub(crate) fn flockfile(file: *mut FILE);
    pub(crate) fn funlockfile(file: *mut FILE);
    pub(crate) fn getc_unlocked(file: *mut FILE) -> c_int;
}

/// Whether the stream is a regular file or lies in memory.
///
/// # Safety
/// The stream is open.
pub(crate) unsafe fn can_seek(file: *mut FILE) -> bool {
    let mut status = MaybeUninit::uninit();
    // SAFETY: the stream is open, and `status` is read only after `fstat` has filled it.
    unsafe {
        let descriptor = libc::fileno(file);
        let is_regular = libc::fstat(descriptor, status.as_mut_ptr()) == 0
            && status.assume_init().st_mode & libc::S_IFMT == libc::S_IFREG;
        (is_regular || descriptor < 0) && libc::ftell(file) >= 0
    }
}

/// The bytes that wait behind the stream's own buffer.
///
/// # Safety
/// The stream is open.
pub(crate) unsafe fn bytes_waiting(file: *mut FILE) -> usize {
    let mut waiting: c_int = 0;
    // SAFETY: FIONREAD writes one int, or fails and leaves it.
    unsafe { libc::ioctl(libc::fileno(file), libc::FIONREAD, &mut waiting) };
    usize::try_from(waiting).unwrap_or(0)
}

/// Whether a read returns at once.
#[cfg(feature = "cli")]
pub(crate) fn is_readable(file: &std::fs::File) -> bool {
    let mut request = libc::pollfd {
        fd: std::os::fd::AsRawFd::as_raw_fd(file),
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: `request` is the one entry that is announced.
    unsafe { libc::poll(&mut request, 1, 0) > 0 }
}

struct Shared<'a> {
    work: &'a (dyn Fn() + Sync),
    has_panicked: AtomicBool,
}

extern "C" fn do_work(shared: *mut c_void) -> *mut c_void {
    // SAFETY: `plain_threads` passes a `Shared`, and keeps it until every thread is joined.
    let shared = unsafe { &*shared.cast::<Shared>() };
    if catch_unwind(AssertUnwindSafe(shared.work)).is_err() {
        shared.has_panicked.store(true, Relaxed);
    }
    null_mut()
}

/// A [`Spawner`](crate::sudoku::batch::Spawner) on bare POSIX threads.
///
/// `std::thread` leaves a thread-local destructor on the calling thread, which would run after
/// `dlclose`, and takes locks that a `fork` may have caught held.
pub(crate) fn plain_threads(helpers: usize, work: &(dyn Fn() + Sync)) {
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
