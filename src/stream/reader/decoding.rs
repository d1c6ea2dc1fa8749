//! Bytes as characters, through `encoding_rs`: UTF-8, unless a byte order mark says otherwise.
//!
//! UTF-8 stays where it arrived, so that the vector paths read it without a copy.

use super::buffer::{Buffer, PADDING};
use crate::memory::TryGrow;
use crate::stream::Result;
use encoding_rs::{Decoder, DecoderResult, UTF_8};

impl Buffer<'_> {
    /// The character at the cursor, and its bytes. Undecodable ones come as U+FFFD.
    pub fn character(&mut self, ignores_mark: bool) -> Result<Option<(char, usize)>> {
        let mut next = self.byte(0)?;
        if let Some(ascii) = next.filter(u8::is_ascii) {
            return Ok(Some((ascii.into(), 1)));
        }
        let mut decoder = match self.at == 0 && !ignores_mark {
            true => UTF_8.new_decoder(),
            false => UTF_8.new_decoder_without_bom_handling(),
        };
        let (mut text, mut len) = ([0; 4], 0);
        loop {
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(
                next.as_slice(),
                &mut text,
                next.is_none(),
            );
            len += read;
            if decoder.encoding() != UTF_8 {
                let decoder = decoder.encoding().new_decoder_without_bom_handling();
                self.converted = Some(Converted { decoder, original: Vec::new(), starts_at: 0 });
                let arrived = std::mem::take(&mut self.end);
                return self.add_arrived(arrived).and_then(|()| self.character(ignores_mark));
            }
            if result != DecoderResult::InputEmpty {
                return Ok(Some((char::REPLACEMENT_CHARACTER, len)));
            }
            if written > 0 || next.is_none() {
                let text = str::from_utf8(&text[..written]).unwrap_or_default();
                return Ok(text.chars().next().map(|character| (character, len)));
            }
            next = self.byte(len)?;
        }
    }
}

/// Input in UTF-16, which is decoded as it arrives.
pub(super) struct Converted {
    decoder: Decoder,
    /// The bytes as they came, for a shared source to take back.
    original: Vec<u8>,
    /// Where their text starts in the buffer.
    starts_at: usize,
}

impl Converted {
    /// A source that reads by lines stops inside a newline, and must not be asked for the next line.
    pub fn bytes_owed(&self) -> Option<usize> {
        (self.original.len() % 2 == 1).then_some(1)
    }

    /// Decodes the `len` bytes at `at` in place, and returns their new length. A `len` of 0 is the
    /// end of the input.
    pub fn convert(&mut self, bytes: &mut Vec<u8>, at: usize, len: usize) -> Result<usize> {
        self.original.try_extend(&bytes[at..at + len])?;
        let room = self.decoder.max_utf8_buffer_length(len).unwrap_or_default();
        bytes.grow_to(at + room + PADDING, 0)?;
        let arrived = &self.original[self.original.len() - len..];
        Ok(self.decoder.decode_to_utf8(arrived, &mut bytes[at..], len == 0).2)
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
