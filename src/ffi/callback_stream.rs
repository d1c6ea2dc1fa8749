//! Streams: callbacks in place of a FILE
//!
//! Use these to read or write something other than a FILE, such as memory. Pass NULL for the FILE
//! argument, and point input_stream, output_stream or answer_stream in gridsolve_run_options to a
//! gridsolve_stream.

use crate::stream::{Cause, Failure, Position, Result, Sink, Source};
use std::ffi::{c_char, c_void};
use std::io::ErrorKind;

/// Your function that reads input. It waits for input, stores from 1 to `room` bytes in `buffer`,
/// and returns how many it stored. It returns 0 at the end of the input, and -1 if it fails.
///
/// gridsolve_validate and gridsolve_check call it until it returns 0. Other functions stop calling
/// it once they have the line that ends the input, such as "0 0". To keep the text after that line
/// for yourself, deliver one line at a time. If you deliver more, the extra text is dropped with a
/// warning. If no judge is chosen and the extra text holds a Sudoku, the status is
/// GRIDSOLVE_BAD_TEXT.
pub type gridsolve_read_callback =
    Option<unsafe extern "C" fn(buffer: *mut c_char, room: usize, user: *mut c_void) -> isize>;

/// Your function that returns nonzero if the next read would not have to wait.
pub type gridsolve_ready_callback = Option<unsafe extern "C" fn(user: *mut c_void) -> i32>;

/// Your function that writes output. It must write all `length` bytes, and keep none of them in a
/// buffer. It returns 0 on success, or nonzero if it fails.
pub type gridsolve_write_callback =
    Option<unsafe extern "C" fn(bytes: *const c_char, length: usize, user: *mut c_void) -> i32>;

/// Callbacks that replace a FILE. If reading or writing fails, the library call ends with
/// GRIDSOLVE_IO_ERROR.
#[repr(C)]
pub struct gridsolve_stream {
    /// May be NULL if the stream is only written.
    on_read: gridsolve_read_callback,
    /// May be NULL. The library then writes out its pending answers before every read, which is
    /// slow if the reads are short.
    is_ready: gridsolve_ready_callback,
    /// May be NULL if the stream is only read.
    on_write: gridsolve_write_callback,
    /// A pointer of your choice, which is passed to all three callbacks.
    user: *mut c_void,
}

/// A `gridsolve_stream` whose callbacks are safe to call, as a [`Source`] or a [`Sink`].
/// cbindgen:ignore
pub(super) struct Callbacks<'a>(&'a gridsolve_stream);

impl<'a> Callbacks<'a> {
    /// # Safety
    /// During `'a`, the callbacks of `stream` must be safe to call with its `user` pointer.
    pub unsafe fn new(stream: &'a gridsolve_stream) -> Self {
        Self(stream)
    }

    pub fn can_read(&self) -> bool {
        self.0.on_read.is_some()
    }

    pub fn can_write(&self) -> bool {
        self.0.on_write.is_some()
    }
}

impl Source for Callbacks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let start = buffer.as_mut_ptr().cast();
        // SAFETY: `new` requires a valid callback, and `start` has room for `buffer.len()` bytes.
        let len = self.0.on_read.map(|read| unsafe { read(start, buffer.len(), self.0.user) });
        let len = len.and_then(|len| usize::try_from(len).ok()).filter(|&len| len <= buffer.len());
        len.ok_or_else(|| {
            Failure::new(Cause::Read, Position::default(), "cannot read: the callback failed")
        })
    }

    fn is_ready(&mut self) -> bool {
        // SAFETY: `new` requires a valid callback.
        self.0.is_ready.is_some_and(|is_ready| unsafe { is_ready(self.0.user) } != 0)
    }

    fn is_shared(&self) -> bool {
        true
    }
}

impl Sink for Callbacks<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let start = bytes.as_ptr().cast();
        let len = bytes.len();
        // SAFETY: `new` requires a valid callback, and `start` points to `len` bytes.
        match self.0.on_write.map(|write| unsafe { write(start, len, self.0.user) }) {
            Some(0) => Ok(()),
            _ => {
                let message = "cannot write the output: the callback failed";
                Err(Failure::new(Cause::Write(ErrorKind::Other), Position::default(), message))
            }
        }
    }
}
