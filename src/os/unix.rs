//! Streams on Unix.

use libc::{FILE, c_int};
use std::mem::MaybeUninit;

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
