//! Converts UTF-16 input to UTF-8 as it is read, so that the rest of the reader sees only UTF-8.

use crate::Error;
use crate::memory::TryGrow;
use crate::stream::Result;
use encoding_rs::mem;

#[derive(Default)]
pub(super) struct Utf16Converter {
    is_big_endian: bool,
    /// The input in its original UTF-16 form. It is kept so that unread bytes can be put back into
    /// a stream that the caller goes on reading.
    original: Vec<u8>,
    /// The number of bytes at the end of `original` that do not yet form a whole character.
    incomplete_len: usize,
    /// The index in the reader's buffer at which the UTF-8 form of `original` starts.
    starts_at: usize,
}

impl Utf16Converter {
    pub fn new(is_big_endian: bool) -> Self {
        Self { is_big_endian, ..Self::default() }
    }

    /// Returns `Some(1)` if the input so far ends in the middle of a 16-bit code unit.
    ///
    /// A source that reads line by line stops after the byte `\n`, which is only the first half of
    /// a little-endian line end. The next read must ask for just one byte, or the source would wait
    /// for the whole next line.
    pub fn missing_bytes(&self) -> Option<usize> {
        (self.original.len() % 2 == 1).then_some(1)
    }

    /// Replaces the `len` bytes of UTF-16 at `bytes[at..]` with their UTF-8 form, and returns the
    /// length of that form. A `len` of 0 means that the input has ended.
    pub fn convert(&mut self, bytes: &mut Vec<u8>, at: usize, len: usize) -> Result<usize> {
        self.original.try_extend(&bytes[at..at + len])?;
        let arrived = &self.original[self.original.len() - len - self.incomplete_len..];
        let unit = |&pair: &[u8; 2]| {
            if self.is_big_endian { u16::from_be_bytes(pair) } else { u16::from_le_bytes(pair) }
        };
        let mut units = Vec::new();
        units.try_reserve_exact(arrived.len() / 2 + 1).map_err(Error::from)?;
        units.extend(arrived.as_chunks().0.iter().map(unit));
        // A high surrogate at the end must wait for the second half of its pair.
        units.pop_if(|last| (0xd800..0xdc00).contains(last));
        self.incomplete_len = arrived.len() - 2 * units.len();
        if len == 0 && std::mem::take(&mut self.incomplete_len) > 0 {
            units.push(char::REPLACEMENT_CHARACTER as u16);
        }
        bytes.grow_to(at + 3 * units.len(), 0)?;
        Ok(mem::convert_utf16_to_utf8(&units, &mut bytes[at..]))
    }

    /// Discards the original bytes of the text that has been consumed, and returns the original
    /// bytes that remain.
    ///
    /// `read` is the reader's buffer up to the end of the consumed text. `starts_at` is the index
    /// in that buffer at which the remaining text will start.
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
