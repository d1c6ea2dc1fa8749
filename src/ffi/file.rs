//! Wraps a C caller's `FILE *` as a [`Source`] or a [`Sink`].
//!
//! The caller may use `scanf` and `printf` on the same `FILE *` before and after our call. So we
//! must leave unread any text that follows our input, and keep our output in order with theirs.

use crate::error::check_cancel;
use crate::os::stdio::{Stream, is_transient};
use crate::os::{Direction, Untranslated};
use crate::stream::{Cause, Failure, Position, Result, Sink, Source};
use libc::FILE;
use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicI32;

/// Wraps `file`, or fails with `cause` if it is a wide-character stream. `verb` is "read" or
/// "write", for the message.
///
/// # Safety
/// `file` must stay open while the returned stream lives.
unsafe fn byte_stream(file: *mut FILE, cause: Cause, verb: &str) -> Result<Stream> {
    // SAFETY: this function requires that `file` stays open.
    let stream = unsafe { Stream::new(file) };
    if stream.is_wide() {
        let message = format_args!("cannot {verb} bytes: the stream is wide-oriented");
        return Err(Failure::new(cause, Position::default(), message));
    }
    Ok(stream)
}

/// After reading this many bytes from a pipe, we start to read everything that has arrived. We may
/// have to push a full pipe buffer back at the end, but that costs little in so long a job.
const LONG_JOB: usize = 1 << 20;

/// How much of a stream a job reads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// The job reads to the end of the stream.
    All,
    /// The job stops where the problem's input ends, such as after the line `0 0`. Any later text
    /// must remain for the caller to read.
    ToTerminator,
}

/// Reads from a `FILE *` without losing the text that follows the problem's input.
///
/// If the stream can seek, we read whole blocks and seek back at the end. From any other stream, we
/// read only what certainly belongs to the input: the cells that a size line has announced, or else
/// one line. There are two exceptions, in which we push the unused bytes back later. We may read
/// whatever is already in stdio's buffer. In a long job we also read everything that has arrived,
/// because stdio's own reads are so small that they would take most of the time.
pub(super) struct FileSource<'a> {
    stream: Stream,
    cancel: Option<&'a AtomicI32>,
    can_seek: bool,
    /// On Windows, keeps a text-mode file in binary mode while we read it, because seeking back by
    /// a number of bytes does not work in text mode.
    untranslated: Option<Untranslated>,
    /// The number of bytes that we know can be read without waiting.
    arrived: usize,
    /// The number of unread bytes that certainly belong to the input.
    expected: usize,
    /// The number of bytes read so far.
    taken: usize,
    /// True if the last byte read was a carriage return.
    follows_cr: bool,
    /// The error that cut the last read short. We return that read's bytes first, and handle the
    /// error in the next read.
    error: Option<io::Error>,
}

impl<'a> FileSource<'a> {
    /// # Safety
    /// `file` must stay open while the returned value lives.
    pub unsafe fn new(
        file: *mut FILE,
        extent: Extent,
        cancel: Option<&'a AtomicI32>,
    ) -> Result<Self> {
        // SAFETY: this function requires that `file` stays open.
        let mut stream = unsafe { byte_stream(file, Cause::Read, "read") }?;
        let can_seek = stream.can_seek();
        let will_seek_back = can_seek && extent == Extent::ToTerminator;
        // SAFETY: the result is stored in `Self`, and `file` stays open while that lives.
        let untranslated = if will_seek_back { unsafe { stream.stop_translating() } } else { None };
        let expected = if extent == Extent::All { usize::MAX } else { 0 };
        Ok(Self {
            stream,
            cancel,
            can_seek,
            untranslated,
            arrived: 0,
            expected,
            taken: 0,
            follows_cr: false,
            error: None,
        })
    }

    /// Returns true if we can return unused bytes to the stream by seeking back.
    fn can_seek_back(&self) -> bool {
        self.can_seek && self.untranslated.as_ref().is_none_or(Untranslated::has_taken_effect)
    }

    /// Makes one read, of as many bytes as is safe, and returns their number. Stores any error in
    /// `self.error`.
    fn read_once(&mut self, buffer: &mut [u8]) -> usize {
        // If we know that bytes have arrived, `is_ready` has promised that this read will not wait.
        // So we must not ask for more than those bytes.
        let most = buffer.len().min(if self.arrived > 0 { self.arrived } else { usize::MAX });
        let borrows_all = self.taken > LONG_JOB && self.stream.can_push_back_anything();
        let borrowed =
            self.stream.returnable_bytes().max(if borrows_all { self.arrived } else { 0 });
        let returnable_len = borrowed.min(buffer.len());
        // These bytes either belong to the input and have arrived, or can be pushed back.
        let safe_len = self.expected.min(self.arrived).min(most).max(returnable_len);
        let (len, error) = match safe_len {
            _ if self.can_seek_back() => self.stream.read_block(buffer),
            1.. => self.stream.read_block(&mut buffer[..safe_len]),
            // After a CR, read one byte to see whether it is an LF. If not, it belongs to the next
            // line, and stdio can always push one byte back.
            0 if self.follows_cr => self.stream.read_block(&mut buffer[..1]),
            0 => self.stream.read_line(&mut buffer[..most], || check_cancel(self.cancel).is_err()),
        };
        self.error = error;
        self.arrived = self.arrived.saturating_sub(len);
        self.expected = self.expected.saturating_sub(len);
        self.taken = self.taken.saturating_add(len);
        self.follows_cr = buffer[..len].last().map_or(self.follows_cr, |&last| last == b'\r');
        len
    }
}

impl Source for FileSource<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        loop {
            if let Some(error) = self.error.take() {
                if error.kind() == ErrorKind::WouldBlock && self.stream.is_nonblocking() {
                    self.stream.descriptor.wait(Direction::Read);
                } else if error.kind() != ErrorKind::Interrupted {
                    return Err(Failure::read(error));
                }
                check_cancel(self.cancel)?;
            }
            let len = self.read_once(buffer);
            if len > 0 || self.error.is_none() {
                return Ok(len);
            }
        }
    }

    fn is_ready(&mut self) -> bool {
        if self.can_seek || self.stream.returnable_bytes() > 0 {
            return true;
        }
        if self.arrived == 0 {
            self.arrived = self.stream.bytes_waiting();
        }
        self.arrived > 0
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn expect(&mut self, len: usize) {
        self.expected = self.expected.max(len);
    }

    fn can_take_back(&self) -> bool {
        true
    }

    fn take_back(&mut self, bytes: &[u8]) -> Result<bool> {
        match self.can_seek_back() {
            _ if bytes.is_empty() => Ok(true),
            true => self.stream.seek_back(bytes.len()).map(|()| true).map_err(Failure::read),
            false => Ok(self.stream.push_back(bytes)),
        }
    }
}

/// Writes to a `FILE *`.
pub(super) struct FileSink<'a> {
    stream: Stream,
    cancel: Option<&'a AtomicI32>,
    /// True if the descriptor is non-blocking. We then bypass stdio's buffer, because stdio would
    /// lose the bytes that the descriptor has no room for.
    is_nonblocking: bool,
}

impl<'a> FileSink<'a> {
    /// # Safety
    /// `file` must stay open while the returned value lives.
    pub unsafe fn new(file: *mut FILE, cancel: Option<&'a AtomicI32>) -> Result<Self> {
        // SAFETY: this function requires that `file` stays open.
        let stream = unsafe { byte_stream(file, Cause::Write(ErrorKind::Unsupported), "write") }?;
        let mut output = Self { is_nonblocking: stream.is_nonblocking(), stream, cancel };
        // Our writes bypass stdio's buffer, so the caller's buffered output must go out first.
        if output.is_nonblocking {
            output.wait_for_room()?;
            output.flush()?;
        }
        Ok(output)
    }

    fn wait_for_room(&self) -> Result<()> {
        while !self.stream.descriptor.wait(Direction::Write) {
            check_cancel(self.cancel)?;
        }
        Ok(())
    }

    /// Converts a write error into a failure. If the write was interrupted and the cancel flag is
    /// raised, reports the cancellation instead: the signal was probably sent to cancel the call.
    fn failure(&self, error: io::Error) -> Failure {
        match check_cancel(self.cancel) {
            Err(cancelled) if is_transient(&error) => cancelled.into(),
            _ => Failure::write(error),
        }
    }
}

impl Sink for FileSink<'_> {
    fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        if !self.is_nonblocking {
            return self.stream.write(bytes).map_err(|error| self.failure(error));
        }
        while !bytes.is_empty() {
            match self.stream.write_unbuffered(bytes) {
                Ok(len) => bytes = &bytes[len..],
                Err(error) if is_transient(&error) => self.wait_for_room()?,
                Err(error) => return Err(Failure::write(error)),
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        self.stream.flush().map_err(|error| self.failure(error))
    }
}
