//! What a container hands on: a line, a table's row, an XML element or a JSON value.

use crate::memory::TryGrow;
use crate::stream::message::describe;
use crate::stream::reader::normalise;
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayVec;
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
pub(super) struct ItemField {
    pub kind: FieldKind,
    /// In [`Item::bytes`], without quotes and padding.
    pub range: Range<usize>,
    /// In [`Item::keys`].
    pub key: Range<usize>,
    /// The index of the first field that is not inside this one.
    pub next: usize,
}

pub(super) type ListName = ArrayVec<u8, 32>;

#[derive(Default)]
pub(super) struct Item {
    /// The text as it came. For JSON, the content of each scalar and a space.
    pub written: Vec<u8>,
    /// The same with one byte for each visible character, which is what the steps read.
    pub bytes: Vec<u8>,
    pub fields: Vec<ItemField>,
    /// JSON: the keys, one after another.
    pub keys: Vec<u8>,
    /// JSON: stands for the keys that lead to this value, whatever numbers are in them.
    pub path: u64,
    /// JSON: the start of the key of the nearest array or object around this value that has a key.
    pub list_name: ListName,
    /// JSON: the offsets into `bytes` of the strings that were too long to be read to their ends.
    pub cut_strings: Vec<usize>,
    /// JSON: the value without whitespace, if records are kept.
    pub json: Vec<u8>,
    /// Offsets into `bytes`, each with its place in the input.
    anchors: Vec<(usize, Position)>,
    /// Offsets into `bytes`, each with the same place in `written`. Text that is not ASCII has one every
    /// few characters, so that finding a place there takes no long walk.
    checkpoints: Vec<(usize, usize)>,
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

/// Each character with its number of bytes. U+FFFD stands for each run of bytes that is no character.
fn decoded(text: &[u8]) -> impl Iterator<Item = (char, usize)> {
    text.utf8_chunks().flat_map(|chunk| {
        let broken = chunk.invalid().len();
        let valid = chunk.valid().chars().map(|character| (character, character.len_utf8()));
        valid.chain((broken > 0).then_some((char::REPLACEMENT_CHARACTER, broken)))
    })
}

fn is_visible(character: char) -> bool {
    normalise(character).is_some()
}

/// The characters of a text, without those that take no room.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = char> {
    decoded(text).map(|(character, _)| character).filter(|&character| is_visible(character))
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
        self.checkpoints.clear();
        self.cut_strings.clear();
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
            _ => self.add_narrowed(start)?,
        }
        Ok(result)
    }

    /// Adds a byte for each character that was written from `start` on.
    fn add_narrowed(&mut self, start: usize) -> Result<()> {
        const CHARACTERS_PER_CHECKPOINT: usize = 64;

        let mut offset = start;
        for (count, (character, len)) in decoded(&self.written[start..]).enumerate() {
            if count % CHARACTERS_PER_CHECKPOINT == 0 {
                self.checkpoints.try_push((self.bytes.len(), offset))?;
            }
            if is_visible(character) {
                self.bytes.try_push(narrow(character))?;
            }
            offset += len;
        }
        Ok(self.checkpoints.try_push((self.bytes.len(), offset))?)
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

    /// Each field of a table's row in the bytes in which it was written.
    pub fn fields_as_written(&self) -> impl Iterator<Item = &[u8]> {
        self.fields.iter().map(|field| self.written_bytes(field.range.clone()))
    }

    pub fn has_several_lines(&self) -> bool {
        self.anchors.len() > 1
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

    /// Where in `written` the character at this offset into `bytes` starts.
    fn written_offset(&self, offset: usize) -> usize {
        let after = self.checkpoints.partition_point(|checkpoint| checkpoint.0 <= offset);
        let (narrow_start, start) = self.checkpoints[..after].last().copied().unwrap_or_default();
        let mut left = offset - narrow_start;
        match self.checkpoints.get(after) {
            Some(&(narrow_end, end)) if end - start != narrow_end - narrow_start => {
                let passed = decoded(&self.written[start..end]).take_while(|&(character, _)| {
                    let is_before = left > 0;
                    left -= usize::from(is_before && is_visible(character));
                    is_before
                });
                start + passed.map(|(_, len)| len).sum::<usize>()
            }
            _ => start + left,
        }
    }

    fn written_bytes(&self, range: Range<usize>) -> &[u8] {
        &self.written[self.written_offset(range.start)..self.written_offset(range.end)]
    }

    /// The characters in `range`, as they were written.
    pub fn as_written(&self, range: Range<usize>) -> impl Iterator<Item = char> {
        characters(self.written_bytes(range))
    }

    /// The start of the text in `range`, for a message.
    pub fn quote(&self, range: Range<usize>) -> impl Display {
        const LONGEST: usize = 32;

        fmt::from_fn(move |f| {
            f.write_char('\'')?;
            for character in self.as_written(range.start..range.end.min(range.start + LONGEST)) {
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

#[test]
fn any_range_is_found_in_the_text_as_it_was_written() {
    let pieces: [&[u8]; 6] =
        [b"a", b"bc", "é".as_bytes(), "題".as_bytes(), "\u{200b}".as_bytes(), b"\xff"];
    crate::testing::for_all(200, 1..=pieces.len(), |kinds, random| {
        let item = &mut Item::default();
        for _ in 0..3 {
            let kinds = if random.chance(30) { 2 } else { kinds };
            let text = Vec::from_iter((0..random.below(200)).map(|_| pieces[random.below(kinds)]));
            item.add(Position::default(), |bytes| Ok(bytes.try_extend(&text.concat())?)).unwrap();
        }
        let start = random.below(item.bytes.len() + 1);
        let len = random.below(item.bytes.len() - start + 1);
        assert!(
            item.as_written(start..start + len).eq(characters(&item.written).skip(start).take(len))
        );
    });
}
