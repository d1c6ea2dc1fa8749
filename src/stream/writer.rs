//! Buffered output to a [`Sink`].
//!
//! Vector code can write straight into the buffer: it calls [`Writer::reserve`], fills the space,
//! and then calls [`Writer::commit`].

use super::{Result, Sink};
use crate::error::check_cancel;
use crate::memory::TryGrow;
use std::fmt::{self, Display};
use std::sync::atomic::AtomicI32;

/// The writer sends its output to the sink in pieces of about this many bytes, so that the buffer
/// stays in the CPU cache.
pub(crate) const PIECE: usize = 64 << 10;

/// The number of decimal digits in `u64::MAX`.
pub(crate) const MOST_DIGITS: usize = 20;

/// Writes a number in decimal at the start of `output`, and returns its length.
#[inline(always)]
pub(crate) fn write_number(number: u64, output: &mut [u8]) -> usize {
    if number >= 10 {
        return write_digits(number, output);
    }
    output[0] = b'0' + number as u8;
    1
}

fn write_digits(mut number: u64, output: &mut [u8]) -> usize {
    let len = number.ilog10() as usize + 1;
    for digit in output[..len].iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
    len
}

pub(crate) struct Writer<'a> {
    /// The destination of the output. If this is `None`, all output stays in `buffer`.
    sink: Option<&'a mut dyn Sink>,
    /// The caller's cancel flag. It is checked each time the buffer fills up, so every loop that
    /// writes output can be cancelled.
    cancel: Option<&'a AtomicI32>,
    buffer: Vec<u8>,
    /// The number of bytes at the start of `buffer` that hold output.
    len: usize,
}

impl<'a> Writer<'a> {
    pub fn new(sink: &'a mut dyn Sink, cancel: Option<&'a AtomicI32>) -> Self {
        Self { sink: Some(sink), cancel, buffer: Vec::new(), len: 0 }
    }

    /// Returns a writer that has no sink and keeps all its output. It reuses the allocation of
    /// `buffer`, and ignores the contents.
    pub fn in_memory(buffer: Vec<u8>) -> Self {
        Self { sink: None, cancel: None, buffer, len: 0 }
    }

    /// Returns the writer's buffer. The buffer starts with the bytes of [`held`](Self::held), and
    /// may have unused bytes after them.
    pub fn into_memory(self) -> Vec<u8> {
        self.buffer
    }

    /// Returns space for `len` more bytes of output. Bytes written there become output only when
    /// [`Writer::commit`] is called.
    #[inline]
    pub fn reserve(&mut self, len: usize) -> Result<&mut [u8]> {
        if self.len + len > self.buffer.len() {
            self.make_room(len)?;
        }
        Ok(&mut self.buffer[self.len..self.len + len])
    }

    /// Adds the first `len` bytes of the reserved space to the output.
    #[inline]
    pub fn commit(&mut self, len: usize) {
        self.len += len;
    }

    /// Returns the output that has not yet been sent to the sink.
    pub fn held(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// Discards all but the first `held` bytes of the output that has not yet been sent to the
    /// sink.
    pub fn take_back_to(&mut self, held: usize) {
        self.len = self.len.min(held);
    }

    #[cold]
    fn make_room(&mut self, len: usize) -> Result<()> {
        if self.len + len > PIECE {
            self.pass_on()?;
            check_cancel(self.cancel)?;
        }
        Ok(self.buffer.grow_to((self.len + len).next_power_of_two(), 0)?)
    }

    #[inline]
    pub fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.reserve(bytes.len())?.copy_from_slice(bytes);
        self.commit(bytes.len());
        Ok(())
    }

    /// Works like [`put`](Self::put), but sends a long text straight to the sink without copying it
    /// into the buffer.
    pub fn put_long(&mut self, bytes: &[u8]) -> Result<()> {
        if bytes.len() < PIECE / 4 {
            return self.put(bytes);
        }
        self.pass_on()?;
        check_cancel(self.cancel)?;
        match &mut self.sink {
            Some(sink) => sink.write(bytes),
            None => self.put(bytes),
        }
    }

    #[inline(always)]
    pub fn put_number(&mut self, number: u64) -> Result<()> {
        let len = write_number(number, self.reserve(MOST_DIGITS)?);
        self.commit(len);
        Ok(())
    }

    /// Writes `number` in decimal, and then the byte `end`.
    pub fn put_field(&mut self, number: u64, end: u8) -> Result<()> {
        self.put_number(number)?;
        self.put(&[end])
    }

    #[inline]
    pub fn put_line(&mut self, text: impl Display) -> Result<()> {
        self.put_formatted_line(&text)
    }

    /// This is neither generic nor inlined, so that the library has only one copy of it.
    #[inline(never)]
    fn put_formatted_line(&mut self, text: &dyn Display) -> Result<()> {
        struct Formatted<'w, 'a> {
            writer: &'w mut Writer<'a>,
            result: Result<()>,
        }

        impl fmt::Write for Formatted<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.result = self.writer.put(text.as_bytes());
                if self.result.is_ok() { Ok(()) } else { Err(fmt::Error) }
            }
        }

        let mut formatted = Formatted { writer: self, result: Ok(()) };
        fmt::write(&mut formatted, format_args!("{text}\n")).or(formatted.result)
    }

    /// Sends the buffered output to the sink, if there is a sink.
    fn pass_on(&mut self) -> Result<()> {
        match &mut self.sink {
            Some(sink) if self.len > 0 => sink.write(&self.buffer[..std::mem::take(&mut self.len)]),
            _ => Ok(()),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.pass_on()?;
        self.sink.as_mut().map_or(Ok(()), |sink| sink.flush())
    }
}
