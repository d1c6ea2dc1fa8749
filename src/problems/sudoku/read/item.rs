//! What a container hands on: a line, a table's row, an XML element or a JSON value.

use crate::memory::TryGrow;
use crate::stream::message::describe;
use crate::stream::reader::normalise;
use crate::stream::{Failure, Position, Result};
use std::fmt::{self, Display, Write};
use std::ops::Range;

/// These stand for any letter, and any other character, that is not ASCII.
pub(super) const OTHER_LETTER: u8 = 0x80;
const OTHER_SYMBOL: u8 = 0x81;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FieldKind {
    Text,
    Array,
    Object,
}

/// A table's field, or a JSON value. The values inside it follow it.
#[derive(Clone)]
pub(super) struct Field {
    pub kind: FieldKind,
    /// In [`Item::bytes`], without quotes and padding.
    pub range: Range<usize>,
    /// In [`Item::keys`].
    pub key: Range<usize>,
    /// The index of the first field that is not inside this one.
    pub next: usize,
}

#[derive(Default)]
pub(super) struct Item {
    /// The text as it came. For JSON, the content of each scalar and a space.
    pub written: Vec<u8>,
    /// The same with one byte a character, which is what the steps read.
    pub bytes: Vec<u8>,
    pub fields: Vec<Field>,
    /// JSON: the keys, one after another.
    pub keys: Vec<u8>,
    /// JSON: stands for the keys that lead to this value, whatever numbers are in them.
    pub path: u64,
    /// JSON: the value without whitespace, if records are kept.
    pub json: Vec<u8>,
    /// Offsets into `bytes`, each with its place in the input.
    anchors: Vec<(usize, Position)>,
}

/// The ASCII that a character stands for.
fn narrow(character: char) -> u8 {
    match (character, normalise(character).unwrap_or(' ')) {
        // In a Chinese or Japanese name these are punctuation, and must not split a table's row.
        ('，' | '；' | '＂', _) => b' ',
        ('·' | '•' | '∙' | '□', _) => b'.',
        ('\u{2010}'..='\u{2015}' | '−', _) => b'-',
        (_, ascii @ '\0'..='\x7f') => ascii as u8,
        // Bytes that are not UTF-8 are most often letters in another encoding.
        (_, other) if other.is_alphabetic() || other == char::REPLACEMENT_CHARACTER => OTHER_LETTER,
        _ => OTHER_SYMBOL,
    }
}

/// With U+FFFD for each run of bytes that is no character.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = char> {
    text.utf8_chunks().flat_map(|chunk| {
        let broken = (!chunk.invalid().is_empty()).then_some(char::REPLACEMENT_CHARACTER);
        chunk.valid().chars().chain(broken)
    })
}

/// `range` without the whitespace at its ends.
pub(super) fn trimmed(bytes: &[u8], range: Range<usize>) -> Range<usize> {
    let start = range.end - bytes[range.clone()].trim_ascii_start().len();
    start..start + bytes[range].trim_ascii().len()
}

impl Item {
    pub fn clear(&mut self) {
        for bytes in [&mut self.written, &mut self.bytes, &mut self.keys, &mut self.json] {
            bytes.clear();
        }
        self.fields.clear();
        self.anchors.clear();
    }

    /// Adds the text that `write` appends, which starts at `position` and stays on its line.
    #[inline]
    pub fn add<T>(
        &mut self,
        position: Position,
        write: impl FnOnce(&mut Vec<u8>) -> Result<T>,
    ) -> Result<T> {
        self.anchors.try_push((self.bytes.len(), position))?;
        let start = self.written.len();
        let result = write(&mut self.written)?;
        match &self.written[start..] {
            ascii if ascii.is_ascii() => self.bytes.try_extend(ascii)?,
            other => characters(other)
                .try_for_each(|character| self.bytes.try_push(narrow(character)))?,
        }
        Ok(result)
    }

    /// Adds an ASCII character that parts two pieces of text.
    pub fn add_separator(&mut self, separator: u8) -> Result<()> {
        self.written.try_push(separator)?;
        Ok(self.bytes.try_push(separator)?)
    }

    /// All of it but the whitespace at its ends.
    pub fn text(&self) -> &[u8] {
        self.bytes.trim_ascii()
    }

    pub fn field_text(&self, index: usize) -> &[u8] {
        &self.bytes[self.fields[index].range.clone()]
    }

    pub fn key(&self, index: usize) -> &[u8] {
        &self.keys[self.fields[index].key.clone()]
    }

    /// The fields from `first` on that are inside no other of them.
    pub fn siblings(&self, first: usize, end: usize) -> impl Iterator<Item = usize> + Clone {
        let within = move |index: usize| (index < end).then_some(index);
        std::iter::successors(within(first), move |&index| within(self.fields[index].next))
    }

    /// The values directly inside a JSON array or object.
    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        self.siblings(parent + 1, self.fields[parent].next)
    }

    pub fn start(&self) -> Position {
        self.position(0)
    }

    pub fn position(&self, offset: usize) -> Position {
        let after = self.anchors.partition_point(|anchor| anchor.0 <= offset);
        let (start, position) = self.anchors[..after].last().copied().unwrap_or_default();
        Position { column: position.column + (offset - start) as u64, ..position }
    }

    /// The characters in `range`, as they were written.
    pub fn as_written(&self, range: Range<usize>) -> impl Iterator<Item = char> {
        characters(&self.written).skip(range.start).take(range.len())
    }

    /// The start of the text in `range`, for a message.
    pub fn quote(&self, range: Range<usize>) -> impl Display {
        const LONGEST: usize = 32;

        fmt::from_fn(move |f| {
            f.write_char('\'')?;
            for character in self.as_written(range.clone()).take(LONGEST) {
                match character.is_control() {
                    true => write!(f, "{}", character.escape_debug())?,
                    false => f.write_char(character)?,
                }
            }
            f.write_str(if range.len() > LONGEST { "...'" } else { "'" })
        })
    }

    #[cold]
    pub fn fault(&self, offset: usize, message: impl Display) -> Failure {
        Failure::text(self.position(offset), message)
    }

    /// The failure for finding the text in `range` instead of `what`.
    #[cold]
    pub fn expected(&self, what: impl Display, range: Range<usize>) -> Failure {
        let found = fmt::from_fn(|f| match range.len() {
            0 => f.write_str("nothing"),
            1 => describe(self.as_written(range.clone()).next()).fmt(f),
            _ => self.quote(range.clone()).fmt(f),
        });
        self.fault(range.start, format_args!("expected {what}, found {found}"))
    }
}
