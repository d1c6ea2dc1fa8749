//! The same calls as in `unix.rs`, from standard C alone, which cannot tell whether input waits.

use super::Direction;
pub(super) use libc::fgetc as getc_unlocked;
use libc::{FILE, c_int};
use std::fmt::Display;
use std::io;

unsafe extern "C" {
    #[link_name = "_errno"]
    pub(super) safe fn __errno_location() -> *mut c_int;
}

pub(super) unsafe fn flockfile(_file: *mut FILE) {}

pub(super) unsafe fn funlockfile(_file: *mut FILE) {}

#[derive(Clone, Copy)]
pub(crate) struct Descriptor;

impl Descriptor {
    pub(super) unsafe fn of_stream(_file: *mut FILE) -> Self {
        Self
    }

    #[cfg(feature = "cli")]
    pub fn of_file(_file: &std::fs::File) -> Self {
        Self
    }

    /// Text streams may translate line ends, so they cannot be wound back by a count of bytes.
    pub(super) fn is_storage(self) -> bool {
        false
    }

    pub(super) fn is_nonblocking(self) -> bool {
        false
    }

    pub fn bytes_waiting(self) -> usize {
        0
    }

    #[cfg(feature = "cli")]
    pub fn is_readable(self) -> bool {
        false
    }

    pub fn wait(self, _direction: Direction) -> bool {
        std::thread::sleep(std::time::Duration::from_millis(1));
        true
    }

    pub(super) fn write(self, _bytes: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

pub(crate) fn describe_error(error: &io::Error) -> impl Display {
    error.kind()
}
