//! The same calls as in `unix`, from standard C and Rust alone.

use libc::FILE;
pub(crate) use libc::fgetc as getc_unlocked;

pub(crate) unsafe fn flockfile(_file: *mut FILE) {}

pub(crate) unsafe fn funlockfile(_file: *mut FILE) {}

/// Text streams may translate line ends, so they cannot be wound back by a count of bytes.
pub(crate) unsafe fn can_seek(_file: *mut FILE) -> bool {
    false
}

pub(crate) unsafe fn bytes_waiting(_file: *mut FILE) -> usize {
    0
}

#[cfg(feature = "cli")]
pub(crate) fn is_readable(file: &std::fs::File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}
