//! Reading and writing files and standard streams with nothing in between.

use crate::os::stdio::is_transient;
use crate::os::{Descriptor, Direction};
use std::fs::File;
use std::io::{self, IsTerminal, Write};

/// A standard stream without Rust's buffer, which would hide what has arrived and split by lines.
#[cfg(not(windows))]
pub(super) fn unbuffered(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub(super) fn unbuffered(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// A Windows console has UTF-16, which only Rust's own standard streams convert.
pub(super) fn is_console(stream: &impl IsTerminal) -> bool {
    cfg!(windows) && stream.is_terminal()
}

/// Repeats a `transfer` that a signal interrupts, or that finds a non-blocking pipe unready.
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
    /// One more way in which Windows says that the reader has gone.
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
