//! Decodes the buffer's bytes into characters. The input is UTF-8, unless it starts with a UTF-16
//! byte order mark.
//!
//! UTF-8 input is left in place in the buffer, so that the vector code can read it without a copy.
//! We use some functions of `encoding_rs`, but not its `Decoder`, which would link in the tables of
//! every other encoding.

use super::buffer::Buffer;
use super::utf16::Utf16Converter;
use crate::stream::Result;
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

impl Buffer<'_> {
    /// Returns the character at the cursor and its length in bytes. Invalid bytes are returned as
    /// U+FFFD.
    ///
    /// A UTF-16 byte order mark at the start of the input switches the buffer to UTF-16, unless
    /// `ignores_mark` is true.
    pub fn character(&mut self, ignores_mark: bool) -> Result<Option<(char, usize)>> {
        let Some(first) = self.byte(0)? else { return Ok(None) };
        if first.is_ascii() {
            return Ok(Some((first.into(), 1)));
        }
        if self.at == 0
            && !ignores_mark
            && self.byte(1)?.is_some()
            && self.converter.is_none()
            && let Some((encoding, _)) =
                Encoding::for_bom(self.unread()).filter(|found| found.0 != UTF_8)
        {
            self.converter = Some(Utf16Converter::new(encoding == UTF_16BE));
            let arrived = std::mem::take(&mut self.end);
            self.add_arrived(arrived)?;
        }
        let mut len = 1;
        loop {
            match str::from_utf8(&self.unread()[..len]).map(|text| text.chars().next()) {
                Ok(character) => return Ok(character.map(|character| (character, len))),
                Err(error) if error.error_len().is_none() && self.byte(len)?.is_some() => len += 1,
                Err(error) => {
                    return Ok(Some((
                        char::REPLACEMENT_CHARACTER,
                        error.error_len().unwrap_or(len),
                    )));
                }
            }
        }
    }
}
