//! Bytes as characters, through `encoding_rs`: UTF-8, unless a byte order mark says otherwise.
//!
//! UTF-8 stays where it arrived, so that the vector paths read it without a copy. The crate's
//! `Decoder` is not used, because it would bring the tables of every other encoding with it.

use super::buffer::Buffer;
use super::utf16::Converted;
use crate::stream::Result;
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

impl Buffer<'_> {
    /// The character at the cursor, and its bytes. Undecodable ones come as U+FFFD.
    pub fn character(&mut self, ignores_mark: bool) -> Result<Option<(char, usize)>> {
        let Some(first) = self.byte(0)? else { return Ok(None) };
        if first.is_ascii() {
            return Ok(Some((first.into(), 1)));
        }
        if self.at == 0
            && !ignores_mark
            && self.byte(1)?.is_some()
            && self.converted.is_none()
            && let Some((encoding, _)) =
                Encoding::for_bom(self.unread()).filter(|found| found.0 != UTF_8)
        {
            self.converted = Some(Converted::new(encoding == UTF_16BE));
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
