//! An [`Item`] is one unit of input: a line, a table row, an XML element or a JSON value.
//! `container` fills it, and the later reading steps look for cells in it.
//!
//! An item stores its text twice. `written` has the original bytes, for messages and for `--keep`.
//! `bytes` has exactly one byte per visible character, so the parsers need not handle UTF-8.

use crate::memory::TryGrow;
use crate::stream::message::describe;
use crate::stream::reader::normalise;
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayVec;
use std::fmt::{self, Display, Write};
use std::ops::Range;

/// The byte that replaces a non-ASCII letter in [`Item::bytes`].
pub(super) const OTHER_LETTER: u8 = 0x80;
/// The byte that replaces any other character that has no ASCII equivalent.
const OTHER_SYMBOL: u8 = 0x81;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FieldKind {
    Text,
    Array,
    Object,
}

/// A field of a table row, or a JSON value. In [`Item::fields`], an array or object is directly
/// followed by the values inside it.
#[derive(Clone)]
pub(super) struct ItemField {
    pub kind: FieldKind,
    /// The field's text as a range of [`Item::bytes`], without quotes and surrounding whitespace.
    pub range: Range<usize>,
    /// The field's JSON key as a range of [`Item::keys`]. It is empty if there is no key.
    pub key: Range<usize>,
    /// The index of the first later field that is not nested inside this one.
    pub next: usize,
}

/// The first bytes of the key of a JSON array or object.
pub(super) type ListName = ArrayVec<u8, 32>;

#[derive(Default)]
pub(super) struct Item {
    /// The text as it was in the input. For JSON, it is the content of each scalar followed by a
    /// space.
    pub written: Vec<u8>,
    /// The text of `written` with one byte for each visible character. The parsers read this
    /// version.
    pub bytes: Vec<u8>,
    pub fields: Vec<ItemField>,
    /// For JSON, the text of all the keys, joined without separators.
    pub keys: Vec<u8>,
    /// For JSON, a hash of the keys that lead to this value. Digits in the keys are ignored.
    pub path: u64,
    /// For JSON, the key of the nearest enclosing array or object that has a key.
    pub list_name: ListName,
    /// For JSON, the offsets in `bytes` of the strings that were cut short because they were too
    /// long.
    pub cut_strings: Vec<usize>,
    /// For JSON with `--keep`, the value's source text without whitespace between its tokens.
    pub json: Vec<u8>,
    /// Pairs of an offset in `bytes` and its line and column in the input. Each call of
    /// [`Self::add`] adds one pair.
    anchors: Vec<(usize, Position)>,
    /// Pairs of an offset in `bytes` and the matching offset in `written`. Non-ASCII text gets a
    /// pair every 64 characters, so that converting an offset needs only a short scan.
    checkpoints: Vec<(usize, usize)>,
}

/// Returns the byte that represents `character` in [`Item::bytes`]. A character that looks like an
/// ASCII one, such as `−`, becomes that ASCII character.
fn narrow(character: char) -> u8 {
    match (character, normalise(character).unwrap_or(' ')) {
        // These full-width marks are ordinary punctuation in Chinese or Japanese text. They must
        // not become delimiters or quotes, which would split a table row wrongly.
        ('，' | '；' | '＂', _) => b' ',
        ('·' | '•' | '∙' | '□', _) => b'.',
        ('\u{2010}'..='\u{2015}' | '−', _) => b'-',
        (_, ascii @ '\0'..='\x7f') => ascii as u8,
        // Bytes that are not UTF-8 are most often letters in another encoding.
        (_, other) if other.is_alphabetic() || other == char::REPLACEMENT_CHARACTER => OTHER_LETTER,
        _ => OTHER_SYMBOL,
    }
}

/// Decodes UTF-8, and returns each character with its length in bytes. Each invalid sequence
/// becomes U+FFFD.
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

/// Returns the characters of `text`, without invisible ones such as a zero-width space.
pub(super) fn characters(text: &[u8]) -> impl Iterator<Item = char> {
    decoded(text).map(|(character, _)| character).filter(|&character| is_visible(character))
}

/// Returns `range` without the whitespace at its start and end.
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

    /// Calls `write` to append text to the item. The text starts at `position` in the input, and
    /// must all come from one line.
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

    /// Appends to `bytes` one byte for each visible character of `written[start..]`.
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

    /// Appends an ASCII character that separates two pieces of text.
    pub fn add_separator(&mut self, separator: u8) -> Result<()> {
        self.written.try_push(separator)?;
        Ok(self.bytes.try_push(separator)?)
    }

    /// Returns the item's `bytes` without the whitespace at their start and end.
    pub fn text(&self) -> &[u8] {
        self.bytes.trim_ascii()
    }

    pub fn field_text(&self, index: usize) -> &[u8] {
        &self.bytes[self.fields[index].range.clone()]
    }

    /// Returns the original bytes of each field of a table row.
    pub fn fields_as_written(&self) -> impl Iterator<Item = &[u8]> {
        self.fields.iter().map(|field| self.written_bytes(field.range.clone()))
    }

    pub fn has_several_lines(&self) -> bool {
        self.anchors.len() > 1
    }

    pub fn key(&self, index: usize) -> &[u8] {
        &self.keys[self.fields[index].key.clone()]
    }

    /// Returns the index `first` and the indexes of the later fields at the same nesting level, up
    /// to but not including `end`.
    pub fn siblings(&self, first: usize, end: usize) -> impl Iterator<Item = usize> + Clone {
        let within = move |index: usize| (index < end).then_some(index);
        std::iter::successors(within(first), move |&index| within(self.fields[index].next))
    }

    /// Returns the indexes of the values directly inside the JSON array or object at `parent`.
    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        self.siblings(parent + 1, self.fields[parent].next)
    }

    pub fn start(&self) -> Position {
        self.position(0)
    }

    /// Returns the line and column in the input of the character at `offset` in `bytes`.
    pub fn position(&self, offset: usize) -> Position {
        let after = self.anchors.partition_point(|anchor| anchor.0 <= offset);
        let (start, position) = self.anchors[..after].last().copied().unwrap_or_default();
        Position { column: position.column + (offset - start) as u64, ..position }
    }

    /// Converts an offset in `bytes` to the offset of the same character in `written`.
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

    /// Returns the original characters for a `range` of `bytes`.
    pub fn as_written(&self, range: Range<usize>) -> impl Iterator<Item = char> {
        characters(self.written_bytes(range))
    }

    /// Formats the text in `range` for a message: in quotes, with control characters escaped, and
    /// cut after 32 characters.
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

    /// Returns an error with `message` at the position of `offset` in `bytes`.
    #[cold]
    pub fn fault(&self, offset: usize, message: impl Display) -> Failure {
        Failure::text(self.position(offset), message)
    }

    /// Returns the error "expected `what`, found ...", which quotes the text in `range`.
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
