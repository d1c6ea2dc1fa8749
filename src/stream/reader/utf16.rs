//! Turns UTF-16 into UTF-8 as it arrives.

use super::buffer::PADDING;
use crate::Error;
use crate::memory::TryGrow;

/// No cell lies outside the basic plane, so each half of a surrogate pair simply becomes U+FFFD.
pub(super) struct Utf16 {
    is_big_endian: bool,
    /// Bytes that have arrived and are not yet converted: between calls, at most one.
    pending: Vec<u8>,
}

impl Utf16 {
    pub fn from_mark(start: &[u8]) -> Option<Self> {
        let is_big_endian = start.starts_with(b"\xfe\xff");
        (is_big_endian || start.starts_with(b"\xff\xfe"))
            .then(|| Self { is_big_endian, pending: Vec::new() })
    }

    pub fn is_inside_unit(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Converts the `len` bytes at `at` in place, and returns their new end. A `len` of 0 is the
    /// end of the input.
    pub fn convert(
        &mut self,
        bytes: &mut Vec<u8>,
        mut at: usize,
        len: usize,
    ) -> Result<usize, Error> {
        self.pending.try_reserve(len + 1)?;
        self.pending.extend_from_slice(&bytes[at..at + len]);
        if len == 0 && self.is_inside_unit() {
            self.pending.copy_from_slice(&[0xd8]);
            self.pending.push(0xd8);
        }
        let units = self.pending.as_chunks::<2>().0;
        bytes.grow_to(at + 3 * units.len() + PADDING, 0)?;
        for &pair in units {
            let unit = if self.is_big_endian {
                u16::from_be_bytes(pair)
            } else {
                u16::from_le_bytes(pair)
            };
            let character = char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            at += character.encode_utf8(&mut bytes[at..]).len();
        }
        self.pending.drain(..self.pending.len() & !1);
        Ok(at)
    }

    /// As many bytes as `converted`, and what is pending, came from.
    pub fn restore(&self, converted: &[u8]) -> Result<Vec<u8>, Error> {
        let mut raw = Vec::new();
        raw.try_reserve(2 * converted.len() + 1)?;
        for unit in converted.utf8_chunks().flat_map(|chunk| chunk.valid().encode_utf16()) {
            raw.extend(if self.is_big_endian { unit.to_be_bytes() } else { unit.to_le_bytes() });
        }
        raw.extend(&self.pending);
        Ok(raw)
    }
}
