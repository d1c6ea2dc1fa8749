//! A caller's `FILE *` as a source or a sink. All goes through stdio, so it mixes with the
//! caller's own `scanf` and `printf`.

use super::rows::non_null;
use super::status::Checked;
use crate::os;
use crate::stream::Source;
use libc::{EOF, FILE};
use std::io;

pub(super) struct Input {
    file: *mut FILE,
    /// Such a stream is read in blocks and wound back. Any other is read a line at a time.
    can_seek: bool,
    /// This many bytes can be read without waiting.
    arrived: usize,
}

impl Input {
    /// # Safety
    /// `file` is null, or stays open while this value lives.
    pub unsafe fn new(file: *mut FILE) -> Checked<Self> {
        non_null(file)?;
        // SAFETY: the stream is open.
        Ok(Self { file, can_seek: unsafe { os::can_seek(file) }, arrived: 0 })
    }

    fn read_line(&mut self, buffer: &mut [u8]) -> usize {
        // What has not arrived is left to a read that was announced as waiting.
        let most = if self.arrived > 0 { self.arrived.min(buffer.len()) } else { buffer.len() };
        let mut len = 0;
        // SAFETY: the stream is open, and locked while the unlocked reads last.
        unsafe {
            os::flockfile(self.file);
            while len < most && !matches!(buffer[..len], [.., b'\n' | b'\r']) {
                let Ok(byte) = u8::try_from(os::getc_unlocked(self.file)) else { break };
                buffer[len] = byte;
                len += 1;
            }
            os::funlockfile(self.file);
        }
        self.arrived = self.arrived.saturating_sub(len);
        len
    }
}

impl Source for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the stream is open, and `buffer` has the room that is named.
        unsafe {
            let len = match self.can_seek {
                true => libc::fread(buffer.as_mut_ptr().cast(), 1, buffer.len(), self.file),
                false => self.read_line(buffer),
            };
            if len > 0 || libc::feof(self.file) != 0 {
                return Ok(len);
            }
            let error = io::Error::last_os_error();
            if error.kind() == io::ErrorKind::Interrupted {
                libc::clearerr(self.file);
            }
            Err(error)
        }
    }

    fn is_ready(&mut self) -> bool {
        if !self.can_seek && self.arrived == 0 {
            // SAFETY: the stream is open.
            self.arrived = unsafe { os::bytes_waiting(self.file) };
        }
        self.can_seek || self.arrived > 0
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn take_back(&mut self, bytes: &[u8]) -> io::Result<()> {
        // SAFETY: the stream is open.
        unsafe {
            if !self.can_seek {
                // At most the rest of one line, which a C library with less push-back may drop.
                let _ = bytes.iter().rev().all(|&byte| libc::ungetc(byte.into(), self.file) != EOF);
            } else if !bytes.is_empty()
                && libc::fseek(self.file, -(bytes.len() as libc::c_long), libc::SEEK_CUR) != 0
            {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(())
    }
}

pub(super) struct Output(*mut FILE);

impl Output {
    /// # Safety
    /// `file` is null, or stays open while this value lives.
    pub unsafe fn new(file: *mut FILE) -> Checked<Self> {
        non_null(file).map(|()| Self(file))
    }
}

/// stdio may have dropped buffered bytes, so not even an interrupted write can be tried again.
fn write_error() -> io::Error {
    let error = io::Error::last_os_error();
    if error.kind() == io::ErrorKind::Interrupted { io::Error::other(error) } else { error }
}

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the stream is open, and `bytes` has the length that is named.
        let written = unsafe { libc::fwrite(bytes.as_ptr().cast(), 1, bytes.len(), self.0) };
        if written == bytes.len() { Ok(written) } else { Err(write_error()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        // SAFETY: the stream is open.
        if unsafe { libc::fflush(self.0) } == 0 { Ok(()) } else { Err(write_error()) }
    }
}
