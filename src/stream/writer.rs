//! Buffered output that kernels can write into directly.

use super::{Failure, Result};
use crate::memory::TryGrow;
use std::io::Write;

/// Output is passed on in pieces of about this size, which stay in the cache.
pub(crate) const PIECE: usize = 64 << 10;

pub(crate) struct Writer<'a> {
    sink: &'a mut dyn Write,
    buffer: Vec<u8>,
    len: usize,
}

impl<'a> Writer<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, buffer: Vec::new(), len: 0 }
    }

    /// Room for `len` bytes, of which [`Writer::commit`] keeps some.
    #[inline]
    pub fn reserve(&mut self, len: usize) -> Result<&mut [u8]> {
        if self.len + len > self.buffer.len() {
            self.make_room(len)?;
        }
        Ok(&mut self.buffer[self.len..self.len + len])
    }

    #[inline]
    pub fn commit(&mut self, len: usize) {
        self.len += len;
    }

    #[cold]
    fn make_room(&mut self, len: usize) -> Result<()> {
        if self.len + len > PIECE {
            self.pass_on()?;
        }
        Ok(self.buffer.grow_to((self.len + len).next_power_of_two(), 0)?)
    }

    #[inline]
    pub fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.reserve(bytes.len())?.copy_from_slice(bytes);
        self.commit(bytes.len());
        Ok(())
    }

    #[inline(always)]
    pub fn put_number(&mut self, number: u64) -> Result<()> {
        if number < 10 { self.put(&[b'0' + number as u8]) } else { self.put_digits(number) }
    }

    fn put_digits(&mut self, mut number: u64) -> Result<()> {
        let len = number.checked_ilog10().unwrap_or(0) as usize + 1;
        for digit in self.reserve(len)?.iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.commit(len);
        Ok(())
    }

    /// A number and the byte after it.
    pub fn put_field(&mut self, number: u64, end: u8) -> Result<()> {
        self.put_number(number)?;
        self.put(&[end])
    }

    fn pass_on(&mut self) -> Result<()> {
        let len = std::mem::take(&mut self.len);
        self.sink.write_all(&self.buffer[..len]).map_err(Failure::write)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.pass_on()?;
        self.sink.flush().map_err(Failure::write)
    }
}
