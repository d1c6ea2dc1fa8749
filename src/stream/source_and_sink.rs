//! The traits for where input comes from ([`Source`]) and where output goes ([`Sink`]).
//!
//! Files, C streams, callbacks and memory implement them. The readers and the writer add buffering
//! on top.

use super::Result;
use crate::memory::TryGrow;

/// A stream of input bytes.
pub(crate) trait Source {
    /// Waits for at least one byte, and returns the number of bytes that were put in `buffer`.
    /// Returns 0 at the end of the input.
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize>;

    /// Returns true if the next `read` will return without waiting.
    fn is_ready(&mut self) -> bool;

    /// Returns true if other code will go on reading this stream after our input ends, as a C
    /// caller may do with its `FILE`. Readers avoid reading past the end of their input from such a
    /// shared source.
    fn is_shared(&self) -> bool {
        false
    }

    /// Tells the source that at least `len` more bytes belong to our input. A shared source can
    /// then read that many bytes at once without reading too far.
    fn expect(&mut self, _len: usize) {}

    /// Returns true if the source is shared and supports [`take_back`](Self::take_back). A
    /// particular call of `take_back` may still fail.
    fn can_take_back(&self) -> bool {
        false
    }

    /// Puts the bytes that were read last back into the stream, so that the stream's owner can read
    /// them. Returns false if the stream has no room for them.
    fn take_back(&mut self, _bytes: &[u8]) -> Result<bool> {
        Ok(false)
    }
}

/// A destination for output bytes.
pub(crate) trait Sink {
    /// Writes all of `bytes`, and waits if that is necessary.
    fn write(&mut self, bytes: &[u8]) -> Result<()>;

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Source for &[u8] {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let (bytes, rest) = self.split_at(buffer.len().min(self.len()));
        buffer[..bytes.len()].copy_from_slice(bytes);
        *self = rest;
        Ok(bytes.len())
    }

    fn is_ready(&mut self) -> bool {
        true
    }
}

impl Sink for std::io::Sink {
    fn write(&mut self, _bytes: &[u8]) -> Result<()> {
        Ok(())
    }
}

impl Sink for Vec<u8> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.try_extend(bytes)?)
    }
}
