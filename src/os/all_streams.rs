//! Flushes or empties the buffers of all the stdio streams in the process.
//!
//! A stress test needs this around `fork` and `exit`, so that what the caller has printed appears
//! exactly once.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(super) use glibc::{discard_all, flush_all};

/// Writes out what every stream has buffered. A stream that fails keeps its error for its owner to find.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn flush_all() {
    // SAFETY: a null pointer asks for all streams.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// Does nothing, because only glibc can list its streams.
#[cfg(all(unix, not(all(target_os = "linux", target_env = "gnu"))))]
pub(super) fn discard_all() {}

/// glibc's `fflush(NULL)` waits for the lock of every stream, even an input stream. It would hang for as
/// long as another thread waits in `fgets`, so this module goes through the streams itself.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    use libc::{FILE, c_int, c_void};

    unsafe extern "C" {
        fn _IO_list_lock();
        fn _IO_list_unlock();
        fn _IO_iter_begin() -> *mut c_void;
        fn _IO_iter_end() -> *mut c_void;
        fn _IO_iter_next(place: *mut c_void) -> *mut c_void;
        fn _IO_iter_file(place: *mut c_void) -> *mut FILE;
        fn ftrylockfile(file: *mut FILE) -> c_int;
        fn funlockfile(file: *mut FILE);
        fn __fpending(file: *mut FILE) -> usize;
        fn __fpurge(file: *mut FILE);
    }

    /// Writes out what every stream has buffered, except a stream that another thread is using. A stream
    /// that fails keeps its error for its owner to find.
    pub fn flush_all() {
        // SAFETY: the stream is open.
        for_each_with_pending_output(|file| _ = unsafe { libc::fflush(file) });
    }

    /// Throws away what every stream has buffered for writing. A new child calls this, because other
    /// threads of its parent may have printed between the flush and the `fork`.
    pub fn discard_all() {
        // SAFETY: the stream is open.
        for_each_with_pending_output(|file| unsafe { __fpurge(file) });
    }

    fn for_each_with_pending_output(action: fn(*mut FILE)) {
        // SAFETY: while the list is locked, no stream can be closed. A stream is used only under its
        // own lock.
        unsafe {
            _IO_list_lock();
            let mut place = _IO_iter_begin();
            while place != _IO_iter_end() {
                let file = _IO_iter_file(place);
                if ftrylockfile(file) == 0 {
                    if __fpending(file) > 0 {
                        action(file);
                    }
                    funlockfile(file);
                }
                place = _IO_iter_next(place);
            }
            _IO_list_unlock();
        }
    }
}
