//! Telling texts apart without keeping them.

use arrayvec::ArrayVec;

/// The start of a text with each number as one character, so that `Grid 01` and `Grid 12` are alike.
#[derive(Clone, Default, PartialEq)]
pub(super) struct TextPattern(ArrayVec<u8, 24>);

const NUMBER: u8 = b'0';

impl TextPattern {
    pub fn of(text: &[u8]) -> Self {
        /// More digits than this are no id.
        const LONGEST_NUMBER: usize = 12;

        let runs = text.trim_ascii().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        let pattern = runs.map(|run| match run[0] {
            b'0'..=b'9' if run.len() > LONGEST_NUMBER => b'9',
            b'0'..=b'9' => NUMBER,
            other => other,
        });
        Self(pattern.take(Self::default().0.capacity()).collect())
    }

    pub fn has_number(&self) -> bool {
        self.0.contains(&NUMBER)
    }

    /// Whether `text` begins like this. Nothing begins like an empty outline.
    pub fn begins(&self, text: &[u8]) -> bool {
        let other = Self::of(text).0;
        let ends_word = || {
            let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
            self.0.is_full() || !(is_letter(self.0.last()) && is_letter(other.get(self.0.len())))
        };
        !self.0.is_empty() && other.starts_with(&self.0) && ends_word()
    }
}

/// A fingerprint (FNV-1a) of `text`, and of all that went into the one `before`.
pub(super) fn fingerprint(before: u64, text: impl IntoIterator<Item = u8>) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.into_iter().fold(mix(before, 0xff), mix)
}

/// The path of a JSON value under `key`, in a value whose path is `parent`. Keys that differ only in
/// their numbers give the same path, as all the elements of an array have.
pub(super) fn path_below(parent: u64, key: &[u8]) -> u64 {
    let without_numbers = key.iter().copied().filter(|byte| !byte.is_ascii_digit());
    if key.is_empty() { parent } else { fingerprint(parent, without_numbers) }
}
