//! Input in UTF-16, which is turned into UTF-8 as it arrives.

use crate::Error;
use crate::memory::TryGrow;
use crate::stream::Result;
use encoding_rs::mem;

#[derive(Default)]
pub(super) struct Converted {
    is_big_endian: bool,
    /// The bytes as they came, for a shared source to take back.
    original: Vec<u8>,
    /// So many at their end are only part of a character.
    waiting: usize,
    /// Where their text starts in the buffer.
    starts_at: usize,
}

impl Converted {
    pub fn new(is_big_endian: bool) -> Self {
        Self { is_big_endian, ..Self::default() }
    }

    /// A source that reads by lines stops inside a newline, and must not be asked for the next line.
    pub fn bytes_owed(&self) -> Option<usize> {
        (self.original.len() % 2 == 1).then_some(1)
    }

    /// Decodes the `len` bytes at `at` in place, and returns their new length. A `len` of 0 is the
    /// end of the input.
    pub fn convert(&mut self, bytes: &mut Vec<u8>, at: usize, len: usize) -> Result<usize> {
        self.original.try_extend(&bytes[at..at + len])?;
        let arrived = &self.original[self.original.len() - len - self.waiting..];
        let unit = |&pair: &[u8; 2]| {
            if self.is_big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
        };
        let mut units = Vec::new();
        units.try_reserve_exact(arrived.len() / 2 + 1).map_err(Error::from)?;
        units.extend(arrived.as_chunks().0.iter().map(unit));
        units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.waiting = arrived.len() - 2 * units.len();
        if len == 0 && std::mem::take(&mut self.waiting) > 0 {
            units.push(char::REPLACEMENT_CHARACTER as u16);
        }
        bytes.grow_to(at + 3 * units.len(), 0)?;
        Ok(mem::convert_utf16_to_utf8(&units, &mut bytes[at..]))
    }

    /// Drops what the buffer has `read`, and returns the rest, whose text moves to `starts_at`.
    pub fn forget(&mut self, read: &[u8], starts_at: usize) -> &[u8] {
        let text = &read[std::mem::replace(&mut self.starts_at, starts_at)..];
        let units = match text.is_ascii() {
            true => text.len(),
            false => str::from_utf8(text).unwrap_or_default().encode_utf16().count(),
        };
        self.original.drain(..self.original.len().min(2 * units));
        &self.original
    }
}
