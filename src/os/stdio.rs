//! A safe wrapper around a C caller's `FILE *`, which turns stdio's errors into results.
//!
//! `ffi/file.rs` builds the library's input and output on it. The parts that differ between systems are
//! in `unix.rs` and `windows.rs`.

use super::system::{
    __errno_location, bytes_buffered, can_push_back_anything, error_of_errno, fseeko, ftello,
    fwide, read_line, returnable_bytes, step_back_in_buffer,
};
use super::{Descriptor, Untranslated};
use libc::{EOF, FILE, c_int};
use std::io::{self, ErrorKind};

unsafe extern "C" {
    fn clearerr(file: *mut FILE);
}

/// Whether the operation that gave this error may succeed if it is tried again.
pub(crate) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::WouldBlock)
}

fn errno() -> c_int {
    // SAFETY: the address is that of this thread's `errno`.
    unsafe { *__errno_location() }
}

fn clear_errno() {
    // SAFETY: the address is that of this thread's `errno`.
    unsafe { *__errno_location() = 0 };
}

/// Returns the error in `errno`. A stream from `fopencookie` may fail without setting `errno`, and that
/// counts as a general I/O error.
fn last_error() -> io::Error {
    error_of_errno(if errno() == 0 { libc::EIO } else { errno() })
}

/// The number of bytes that a read has delivered, and the error that ended it early, if any.
pub(crate) type Delivery = (usize, Option<io::Error>);

/// An open `FILE` that belongs to the C caller, and is never closed here.
pub(crate) struct Stream {
    file: *mut FILE,
    pub descriptor: Descriptor,
    /// Whether the stream's error indicator was already set before this call. Then it must stay set.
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

    /// Whether the caller has used the stream for wide characters. C then forbids reading or writing
    /// bytes on it.
    pub fn is_wide(&self) -> bool {
        // SAFETY: the stream is open, and a mode of 0 changes nothing.
        unsafe { fwide(self.file, 0) > 0 }
    }

    pub fn can_seek(&self) -> bool {
        // SAFETY: the stream is open.
        self.descriptor.is_storage() && unsafe { ftello(self.file) } >= 0
    }

    /// Stops a text-mode stream on Windows from translating line ends, until the result is dropped.
    /// Returns `None` if the stream translates nothing. The stream must be able to seek.
    ///
    /// # Safety
    /// The stream stays open while the result lives.
    pub unsafe fn stop_translating(&mut self) -> Option<Untranslated> {
        // SAFETY: this function requires that the stream stays open.
        unsafe { Untranslated::begin(self.file) }
    }

    pub fn is_nonblocking(&self) -> bool {
        self.descriptor.is_nonblocking()
    }

    /// Returns a number of bytes that can surely be read without waiting. There may be more.
    pub fn bytes_waiting(&self) -> usize {
        // SAFETY: the stream is open.
        match unsafe { bytes_buffered(self.file) } {
            0 => self.descriptor.bytes_waiting(),
            buffered => buffered,
        }
    }

    /// Returns how many bytes are in the stream's own buffer and can cheaply be pushed back after they
    /// are read.
    pub fn returnable_bytes(&self) -> usize {
        // SAFETY: the stream is open.
        unsafe { returnable_bytes(self.file) }
    }

    /// Whether any number of bytes can be pushed back, at the cost of one `ungetc` for each.
    pub fn can_push_back_anything(&self) -> bool {
        // SAFETY: the stream is open.
        unsafe { can_push_back_anything(self.file) }
    }

    /// Fills `buffer`, unless the input ends or fails.
    pub fn read_block(&mut self, buffer: &mut [u8]) -> Delivery {
        clear_errno();
        // SAFETY: the stream is open, and `buffer` has the room that is named.
        let len = unsafe { libc::fread(buffer.as_mut_ptr().cast(), 1, buffer.len(), self.file) };
        (len, if len < buffer.len() { self.why_reading_stopped() } else { None })
    }

    /// Reads up to the end of the line and no further. It may stop sooner, for example when `gives_up`
    /// returns true.
    #[inline]
    pub fn read_line(&mut self, buffer: &mut [u8], gives_up: impl Fn() -> bool) -> Delivery {
        clear_errno();
        // SAFETY: the stream is open.
        let (len, has_stopped) = unsafe { read_line(self.file, buffer, gives_up) };
        (len, if has_stopped { self.why_reading_stopped() } else { None })
    }

    /// Returns the error that stopped a read, or `None` at the end of the input. After an error that is
    /// worth another try, it clears the stream's error indicator.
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

    /// Pushes all of `bytes` back into the stream, and returns true. The C standard promises room for only
    /// one byte, so if they do not all fit, none is pushed back.
    pub fn push_back(&mut self, bytes: &[u8]) -> bool {
        // SAFETY: the stream is open.
        unsafe {
            if step_back_in_buffer(self.file, bytes) {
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

    /// Writes all of `bytes`. The caller must not retry after an error, because stdio may have dropped
    /// buffered bytes.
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

    /// Writes some of `bytes` directly to the descriptor, and returns how many. The stream's own buffer
    /// must be empty.
    pub fn write_unbuffered(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.descriptor.write(bytes)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        clear_errno();
        // SAFETY: the stream is open.
        if unsafe { libc::fflush(self.file) } == 0 { Ok(()) } else { Err(last_error()) }
    }
}
