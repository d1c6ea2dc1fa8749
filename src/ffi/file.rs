//! A caller's `FILE *` as a source or a sink, in a way that mixes with the caller's own `scanf`
//! and `printf`.

use crate::error::check_cancel;
use crate::os::Direction;
use crate::os::stdio::{Stream, is_transient};
use crate::stream::{Cause, Failure, Position, Result, Sink, Source};
use libc::FILE;
use std::io::{self, ErrorKind};
use std::sync::atomic::AtomicI32;

/// # Safety
/// `file` stays open while the stream lives.
unsafe fn byte_stream(file: *mut FILE, cause: Cause, verb: &str) -> Result<Stream> {
    // SAFETY: the caller vouches for it.
    let stream = unsafe { Stream::new(file) };
    if stream.is_wide() {
        let message = format_args!("cannot {verb} bytes: the stream is wide-oriented");
        return Err(Failure::new(cause, Position::default(), message));
    }
    Ok(stream)
}

pub(super) struct Input<'a> {
    stream: Stream,
    cancel: Option<&'a AtomicI32>,
    /// Such a stream is read in blocks and wound back. Any other is read a line at a time.
    can_seek: bool,
    /// This many bytes can be read without waiting.
    arrived: usize,
    /// What cut the last read short. It is reported once those bytes are used up.
    error: Option<io::Error>,
}

impl<'a> Input<'a> {
    /// # Safety
    /// `file` stays open while this value lives.
    pub unsafe fn new(file: *mut FILE, cancel: Option<&'a AtomicI32>) -> Result<Self> {
        // SAFETY: the caller vouches for it.
        let stream = unsafe { byte_stream(file, Cause::Read, "read") }?;
        Ok(Self { can_seek: stream.can_seek(), stream, cancel, arrived: 0, error: None })
    }

    fn read_once(&mut self, buffer: &mut [u8]) -> usize {
        let len;
        (len, self.error) = match (self.can_seek, self.arrived) {
            (true, _) => self.stream.read_block(buffer),
            (false, 0) => self.stream.read_line(buffer, || check_cancel(self.cancel).is_err()),
            // What has not arrived is left to a read that was announced as waiting.
            (false, arrived) => {
                let most = arrived.min(buffer.len());
                self.stream.read_line(&mut buffer[..most], || false)
            }
        };
        self.arrived = self.arrived.saturating_sub(len);
        len
    }
}

impl Source for Input<'_> {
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
        if !self.can_seek && self.arrived == 0 {
            self.arrived = self.stream.descriptor.bytes_waiting();
        }
        self.can_seek || self.arrived > 0
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn take_back(&mut self, bytes: &[u8]) -> Result<()> {
        match self.can_seek {
            true if bytes.is_empty() => {}
            true => self.stream.seek_back(bytes.len()).map_err(Failure::read)?,
            // At most the rest of one line, which a C library with less push-back may drop.
            false => self.stream.push_back(bytes),
        }
        Ok(())
    }
}

pub(super) struct Output<'a> {
    stream: Stream,
    cancel: Option<&'a AtomicI32>,
    /// stdio would lose what such a descriptor has no room for, so its buffer is passed by.
    is_nonblocking: bool,
}

impl<'a> Output<'a> {
    /// # Safety
    /// `file` stays open while this value lives.
    pub unsafe fn new(file: *mut FILE, cancel: Option<&'a AtomicI32>) -> Result<Self> {
        // SAFETY: the caller vouches for it.
        let stream = unsafe { byte_stream(file, Cause::Write(ErrorKind::Unsupported), "write") }?;
        let mut output = Self { is_nonblocking: stream.is_nonblocking(), stream, cancel };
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

    /// The signal that interrupted a write may have come to cancel it.
    fn failure(&self, error: io::Error) -> Failure {
        match check_cancel(self.cancel) {
            Err(cancelled) if is_transient(&error) => cancelled.into(),
            _ => Failure::write(error),
        }
    }
}

impl Sink for Output<'_> {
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
