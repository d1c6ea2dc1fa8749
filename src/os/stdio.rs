//! C's `FILE *`, with its errors as results.

use super::system::{
    __errno_location, bytes_buffered, bytes_on_loan, can_be_overread, error_of_errno, fseeko,
    ftello, fwide, read_line, return_loan,
};
use super::{Descriptor, Untranslated};
use libc::{EOF, FILE, c_int};
use std::io::{self, ErrorKind};

unsafe extern "C" {
    fn clearerr(file: *mut FILE);
}

/// Whether trying again may succeed.
pub(crate) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock)
}

/// Writes out what every stdio stream of the process has buffered. A stream that fails keeps its error
/// for its owner to find.
pub(super) fn flush_all() {
    // SAFETY: a null pointer asks for all streams.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

fn errno() -> c_int {
    // SAFETY: the address is that of this thread's `errno`.
    unsafe { *__errno_location() }
}

fn clear_errno() {
    // SAFETY: the address is that of this thread's `errno`.
    unsafe { *__errno_location() = 0 };
}

/// A stream with callbacks of its own may fail without setting `errno`.
fn last_error() -> io::Error {
    error_of_errno(if errno() == 0 { libc::EIO } else { errno() })
}

/// The bytes that a read delivered, and the error that cut it short.
pub(crate) type Delivery = (usize, Option<io::Error>);

/// An open stream that someone else owns.
pub(crate) struct Stream {
    file: *mut FILE,
    pub descriptor: Descriptor,
    /// Its error indicator was set before we had it, and is the owner's to clear.
    had_error: bool,
}

impl Stream {
    /// # Safety
    /// `file` stays open while this value lives.
    pub unsafe fn new(file: *mut FILE) -> Self {
        // SAFETY: the stream is open.
        unsafe {
            Self {
                file,
                descriptor: Descriptor::of_stream(file),
                had_error: libc::ferror(file) != 0,
            }
        }
    }

    /// Whether wide-character calls have claimed the stream, which then carries no bytes.
    pub fn is_wide(&self) -> bool {
        // SAFETY: the stream is open, and a mode of 0 changes nothing.
        unsafe { fwide(self.file, 0) > 0 }
    }

    pub fn can_seek(&self) -> bool {
        // SAFETY: the stream is open.
        self.descriptor.is_storage() && unsafe { ftello(self.file) } >= 0
    }

    /// For a stream that can seek. `None` if it translates no line ends.
    ///
    /// # Safety
    /// The stream stays open while the result lives.
    pub unsafe fn stop_translating(&mut self) -> Option<Untranslated> {
        // SAFETY: the caller vouches for it.
        unsafe { Untranslated::begin(self.file) }
    }

    pub fn is_nonblocking(&self) -> bool {
        self.descriptor.is_nonblocking()
    }

    /// At least this many bytes can be read without waiting.
    pub fn bytes_waiting(&self) -> usize {
        // SAFETY: the stream is open.
        match unsafe { bytes_buffered(self.file) } {
            0 => self.descriptor.bytes_waiting(),
            buffered => buffered,
        }
    }

    /// So many bytes can be read without touching the descriptor, and be pushed back.
    pub fn bytes_on_loan(&self) -> usize {
        // SAFETY: the stream is open.
        unsafe { bytes_on_loan(self.file) }
    }

    /// Whether more than that can be pushed back too, at the cost of a call for each byte.
    pub fn can_be_overread(&self) -> bool {
        // SAFETY: the stream is open.
        unsafe { can_be_overread(self.file) }
    }

    /// Fills `buffer`, unless the input ends or fails.
    pub fn read_block(&mut self, buffer: &mut [u8]) -> Delivery {
        clear_errno();
        // SAFETY: the stream is open, and `buffer` has the room that is named.
        let len = unsafe { libc::fread(buffer.as_mut_ptr().cast(), 1, buffer.len(), self.file) };
        (len, if len < buffer.len() { self.why_reading_stopped() } else { None })
    }

    /// Reads no further than the end of the line. It may stop sooner, as when the caller `gives_up`.
    #[inline]
    pub fn read_line(&mut self, buffer: &mut [u8], gives_up: impl Fn() -> bool) -> Delivery {
        clear_errno();
        // SAFETY: the stream is open.
        let (len, has_stopped) = unsafe { read_line(self.file, buffer, gives_up) };
        (len, if has_stopped { self.why_reading_stopped() } else { None })
    }

    /// `None` at the end of the input. A transient error leaves no trace on the stream.
    fn why_reading_stopped(&mut self) -> Option<io::Error> {
        let error = last_error();
        // SAFETY: the stream is open.
        unsafe {
            if libc::feof(self.file) != 0 {
                return None;
            }
            if is_transient(&error) && !self.had_error {
                clearerr(self.file);
            }
        }
        Some(error)
    }

    /// Pushes back all of `bytes`, or none if the C library takes fewer. It need take only one.
    pub fn push_back(&mut self, bytes: &[u8]) -> bool {
        // SAFETY: the stream is open.
        unsafe {
            if return_loan(self.file, bytes) {
                return true;
            }
            let is_taken = |&&byte: &&u8| libc::ungetc(byte.into(), self.file) != EOF;
            let taken = bytes.iter().rev().take_while(is_taken).count();
            if taken < bytes.len() {
                (0..taken).for_each(|_| _ = libc::fgetc(self.file));
            }
            taken == bytes.len()
        }
    }

    pub fn seek_back(&mut self, len: usize) -> io::Result<()> {
        // SAFETY: the stream is open.
        let status = unsafe { fseeko(self.file, -(len as i32) as _, libc::SEEK_CUR) };
        if status == 0 { Ok(()) } else { Err(last_error()) }
    }

    /// stdio may drop buffered bytes when a write fails, so no error can be tried again.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        clear_errno();
        // SAFETY: the stream is open, and `bytes` has the length that is named.
        let (written, shows_error) = unsafe {
            let written = libc::fwrite(bytes.as_ptr().cast(), 1, bytes.len(), self.file);
            (written, libc::ferror(self.file) != 0)
        };
        // On a line-buffered stream, `fwrite` also counts the bytes that its flush has lost.
        let has_lost_bytes = shows_error && (!self.had_error || errno() != 0);
        if written < bytes.len() || has_lost_bytes { Err(last_error()) } else { Ok(()) }
    }

    /// Writes some of `bytes` past the stream's buffer, which must be empty.
    pub fn write_unbuffered(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.descriptor.write(bytes)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        clear_errno();
        // SAFETY: the stream is open.
        if unsafe { libc::fflush(self.file) } == 0 { Ok(()) } else { Err(last_error()) }
    }
}
