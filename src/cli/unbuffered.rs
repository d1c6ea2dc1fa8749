//! Reads and writes files and standard streams without Rust's buffers. The readers and writers in
//! `stream/` have buffers of their own.

use crate::os::stdio::is_transient;
use crate::os::{Descriptor, Direction};
use std::fs::File;
use std::io::{self, IsTerminal, Write};

/// Returns a standard stream as a plain file. Rust's own buffer would hide how much input has arrived,
/// and would write the output line by line.
#[cfg(not(windows))]
pub(super) fn unbuffered(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub(super) fn unbuffered(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Whether `stream` is a Windows console. A console uses UTF-16, and only Rust's own standard streams
/// convert that.
pub(super) fn is_console(stream: &impl IsTerminal) -> bool {
    cfg!(windows) && stream.is_terminal()
}

/// Runs a read or a write. It tries again after a signal, or when a non-blocking pipe was not ready.
pub(super) fn patiently(
    file: &File,
    direction: Direction,
    mut transfer: impl FnMut(&File) -> io::Result<usize>,
) -> io::Result<usize> {
    loop {
        match transfer(file) {
            Err(error) if is_transient(&error) => Descriptor::of_file(file).wait(direction),
            done => return done,
        };
    }
}

pub(super) fn write_all(file: &File, mut bytes: &[u8]) -> io::Result<()> {
    /// A Windows error that means a broken pipe, but that Rust does not report as one.
    const PIPE_NOT_CONNECTED: i32 = 233;

    while !bytes.is_empty() {
        match patiently(file, Direction::Write, |mut file| file.write(bytes)) {
            Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
            Ok(len) => bytes = &bytes[len..],
            Err(error) if cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED) => {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            Err(error) => return Err(error),
        }
    }
    Ok(())
}
