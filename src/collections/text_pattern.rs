//! Small fixed-size summaries of a text: patterns and hashes. The readers use them to compare
//! titles, labels and JSON keys without storing the texts.

use arrayvec::ArrayVec;

/// The start of a text, with each number replaced by one placeholder character. For example,
/// `Grid 01` and `Grid 12` have the same pattern.
#[derive(Clone, Default, PartialEq)]
pub(super) struct TextPattern(ArrayVec<u8, 24>);

/// The placeholder for a number.
const NUMBER: u8 = b'0';

impl TextPattern {
    pub fn of(text: &[u8]) -> Self {
        /// A number with more digits than this is too long to be an id, so it gets a different
        /// placeholder.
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

    /// Returns true if `text` begins with this pattern, and the match does not end in the middle of
    /// a word. An empty pattern matches no text.
    pub fn begins(&self, text: &[u8]) -> bool {
        let other = Self::of(text).0;
        let ends_word = || {
            let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
            self.0.is_full() || !(is_letter(self.0.last()) && is_letter(other.get(self.0.len())))
        };
        !self.0.is_empty() && other.starts_with(&self.0) && ends_word()
    }
}

/// Returns an FNV-1a hash of `text` that continues from the hash `before`. Calls can be chained to
/// hash a series of texts.
pub(super) fn fingerprint(before: u64, text: impl IntoIterator<Item = u8>) -> u64 {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.into_iter().fold(mix(before, 0xff), mix)
}

/// Returns the *path* of a JSON value, which is a hash of the keys that lead to it. `parent` is the
/// path of the enclosing value, and `key` is empty for an array element. Digits in keys are
/// ignored, so `day1` and `day2` share a path, just as the elements of one array do.
pub(super) fn path_below(parent: u64, key: &[u8]) -> u64 {
    let without_numbers = key.iter().copied().filter(|byte| !byte.is_ascii_digit());
    if key.is_empty() { parent } else { fingerprint(parent, without_numbers) }
}
