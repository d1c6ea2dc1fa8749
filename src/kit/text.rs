//! The short texts that a judge prints, such as a title or the word for a verdict.
//!
//! A [`Text`] holds its bytes itself. So a built-in judge and a judge that a user has described have the
//! same type, and neither needs the heap.

use crate::stream::Result;
use crate::stream::writer::{MOST_DIGITS, Writer, write_number};
use arrayvec::ArrayVec;
use std::fmt;
use std::ops::Range;

/// The most bytes in a text.
pub(crate) const LONGEST_TEXT: usize = 200;

/// A piece of up to this many bytes is printed by one copy of a fixed size, which needs no branch on
/// its length.
const SHORT: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Text {
    /// The text in UTF-8. It is padded with zeros, so that copying [`SHORT`] bytes from any offset that
    /// fits a `u8` stays in bounds.
    bytes: [u8; 256 + SHORT],
    len: u8,
}

impl Text {
    pub const EMPTY: Self = Self::new("");

    /// Makes a text from a string of at most [`LONGEST_TEXT`] bytes.
    pub const fn new(text: &str) -> Self {
        let mut bytes = [0; 256 + SHORT];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self { bytes, len: text.len() as u8 }
    }

    /// Returns this text between two marks of at most one ASCII character each.
    pub(super) fn between_marks(&self, before: &str, after: &str) -> Self {
        let mut marked = Self::EMPTY;
        for &byte in [before.as_bytes(), self.as_bytes(), after.as_bytes()].into_iter().flatten() {
            marked.bytes[marked.len()] = byte;
            marked.len += 1;
        }
        marked
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns `None` for an empty text, which in a description means that there is no such line.
    #[inline]
    pub fn if_set(&self) -> Option<&Self> {
        (!self.is_empty()).then_some(self)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.len()]
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("a text is made from whole strings")
    }

    /// Returns how long the `output` of [`Text::write`] must be. That method also copies some padding.
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.len().max(SHORT)
    }

    /// Copies the text to the start of `output`, and returns its length.
    #[inline(always)]
    pub fn write(&self, output: &mut [u8]) -> usize {
        self.write_piece(0..self.len, output)
    }

    #[inline(always)]
    fn write_piece(&self, piece: Range<u8>, output: &mut [u8]) -> usize {
        let len = usize::from(piece.end - piece.start);
        copy_padded::<SHORT>(&self.bytes[piece.start.into()..], len, output)
    }

    #[inline(always)]
    pub fn put(&self, writer: &mut Writer) -> Result<()> {
        let len = self.write(writer.reserve(self.room())?);
        writer.commit(len);
        Ok(())
    }

    /// Prints the text and a line end.
    #[inline(always)]
    pub fn put_line(&self, writer: &mut Writer) -> Result<()> {
        let output = writer.reserve(self.room() + 1)?;
        let len = self.write(output);
        output[len] = b'\n';
        writer.commit(len + 1);
        Ok(())
    }
}

/// Copies the first `len` bytes of `padded` to `output`, and returns `len`. A text of up to `FIXED` bytes
/// is copied together with its padding, so both slices must have at least `FIXED` bytes.
#[inline(always)]
pub(super) fn copy_padded<const FIXED: usize>(
    padded: &[u8],
    len: usize,
    output: &mut [u8],
) -> usize {
    if len <= FIXED {
        output[..FIXED].copy_from_slice(&padded[..FIXED]);
    } else {
        copy_long(&padded[..len], output);
    }
    len
}

/// Copies a long text. If this were inlined, the compiler would merge the two branches of [`copy_padded`]
/// into one slow copy of a variable size.
#[inline(never)]
fn copy_long(text: &[u8], output: &mut [u8]) {
    output[..text.len()].copy_from_slice(text);
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// The most placeholders that fit in a text. The shortest placeholder, `{row}`, has five bytes.
const MOST_PLACEHOLDERS: usize = LONGEST_TEXT / 5;

/// The place of a number in a [`Template`].
#[derive(Clone, Copy)]
struct Placeholder {
    start: u8,
    end: u8,
    /// The index of the placeholder's name among the names of the template.
    name: u8,
}

/// A text in which some names, such as `{case}`, stand for numbers. All else is printed as it is.
pub(crate) struct Template<'a> {
    text: &'a Text,
    placeholders: ArrayVec<Placeholder, MOST_PLACEHOLDERS>,
    /// How many bytes of output [`put_line`](Self::put_line) may overwrite, padding included.
    room: usize,
}

impl<'a> Template<'a> {
    /// Finds each of the `names` in `text`. A name includes its braces, as in `{case}`.
    pub fn new(text: &'a Text, names: &[&str]) -> Self {
        let mut placeholders = ArrayVec::new();
        for start in 0..text.len() {
            let rest = &text.as_bytes()[start..];
            if let Some(name) = names.iter().position(|name| rest.starts_with(name.as_bytes())) {
                let end = start + names[name].len();
                placeholders.push(Placeholder {
                    start: start as u8,
                    end: end as u8,
                    name: name as u8,
                });
            }
        }
        let room = text.len() + placeholders.len() * MOST_DIGITS + SHORT + 1;
        Self { text, placeholders, room }
    }

    /// Returns the pieces of text between the placeholders. Each piece comes with the index of the name
    /// that follows it, or with `None` if it is the last piece.
    pub fn pieces(&self) -> impl Iterator<Item = (&[u8], Option<usize>)> {
        let mut done = 0;
        self.placeholders.iter().map(Some).chain([None]).map(move |next| {
            let start = std::mem::replace(&mut done, next.map_or(0, |next| next.end.into()));
            let end = next.map_or(self.text.len(), |next| next.start.into());
            (&self.text.as_bytes()[start..end], next.map(|next| next.name.into()))
        })
    }

    pub(super) fn placeholder_count(&self) -> usize {
        self.placeholders.len()
    }

    /// Prints the text and a line end. The `numbers` are in the order of the template's names.
    #[inline(always)]
    pub fn put_line(&self, writer: &mut Writer, numbers: &[u64]) -> Result<()> {
        let output = writer.reserve(self.room)?;
        let (mut done, mut len) = (0, 0);
        for placeholder in &self.placeholders {
            len += self.text.write_piece(done..placeholder.start, &mut output[len..]);
            len += write_number(numbers[usize::from(placeholder.name)], &mut output[len..]);
            done = placeholder.end;
        }
        len += self.text.write_piece(done..self.text.len, &mut output[len..]);
        output[len] = b'\n';
        writer.commit(len + 1);
        Ok(())
    }
}
