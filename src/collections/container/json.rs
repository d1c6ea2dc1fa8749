//! Splits a JSON document or JSON Lines into records, one at a time and without recursion. Each
//! record is stored in an [`Item`] as a flat list of values. This file handles arrays and objects,
//! and `json_scalar.rs` handles strings, numbers, `true`, `false` and `null`.

use super::json_scalar::{LONGEST_TOKEN, add_content, read_token};
use crate::collections::item::{FieldKind, Item, ItemField, ListName};
use crate::collections::layout::JsonRecords;
use crate::collections::text_pattern::path_below;
use crate::memory::TryGrow;
use crate::stream::reader::{Reader, is_space, is_whitespace};
use crate::stream::{Failure, Result};
use arrayvec::ArrayVec;

/// The limit on how deeply arrays and objects may be nested.
const DEEPEST: usize = 32;

/// The limit on the number of values in one record.
const MOST_VALUES: usize = 1 << 16;
/// The limit on the total bytes of the keys and scalars in one record.
const MOST_TEXT: usize = 4 << 20;

/// The number of bytes that are kept of a key, or of a string longer than `LONGEST_TOKEN`. This is
/// enough for the largest puzzle, even with pencil marks.
const LONGEST_PUZZLE: usize = 64 << 10;

/// An array or object whose closing bracket has not been read yet.
struct OpenValue {
    is_object: bool,
    /// The index of this value in the item's fields. It has no meaning if the value encloses the
    /// record.
    field: usize,
    /// A hash of the keys that lead to this value.
    path: u64,
    /// The key of this value. If it has no key, the key of the nearest enclosing value that has
    /// one.
    name: ListName,
    has_members: bool,
}

pub(in crate::collections) struct Json {
    records: JsonRecords,
    keeps_records: bool,
    open: ArrayVec<OpenValue, DEEPEST>,
    token: Vec<u8>,
}

impl Json {
    pub fn new(records: JsonRecords, keeps_records: bool) -> Self {
        Self { records, keeps_records, open: ArrayVec::new(), token: Vec::new() }
    }

    /// Reads into `item` the next value that is nested as deeply as the records are, or the next
    /// scalar that is nested less deeply. Returns false at the end of the input, or once a
    /// look-ahead has passed `sample_len` bytes.
    pub(super) fn read_record(
        &mut self,
        reader: &mut Reader,
        item: &mut Item,
        sample_len: usize,
    ) -> Result<bool> {
        while (reader.looked_through() < sample_len || !item.fields.is_empty())
            && self.read_piece(reader, item)?
        {
            let is_above_records = self.open.len() <= self.records.depth;
            match item.fields.first() {
                Some(first) if is_above_records && first.next > 0 => return Ok(true),
                _ if is_above_records => item.clear(),
                _ => {}
            }
        }
        Ok(false)
    }

    /// Reads the start of the input into one item, from which the layout is guessed. Stops when one
    /// array, one object or the top level has had `records` long values, or at the limit on values.
    /// Arrays and objects that are still open are then treated as closed. Returns true if the whole
    /// input was read.
    pub fn read_sample(
        &mut self,
        reader: &mut Reader,
        item: &mut Item,
        records: usize,
    ) -> Result<bool> {
        /// The fewest characters in a long value. A shorter value may be a single cell, so it is
        /// not counted as a record.
        const LONG: usize = 16;

        let mut long_values = [0; DEEPEST + 1];
        let result = loop {
            let innermost = self.open.last().map(|open| open.field);
            let depth = self.open.len();
            match self.read_piece(reader, item) {
                Ok(true) => {}
                other => break other.map(|_| true),
            }
            let finished =
                if self.open.len() < depth { innermost } else { item.fields.len().checked_sub(1) };
            if self.open.len() > depth {
                long_values[self.open.len()] = 0;
            } else if finished.is_some_and(|index| item.fields[index].range.len() >= LONG) {
                long_values[self.open.len()] += 1;
            }
            if long_values[self.open.len()] >= records || item.fields.len() >= MOST_VALUES {
                break Ok(false);
            }
        };
        self.open.drain(..).for_each(|open| close(item, open.field));
        result
    }

    /// Skips the rest of the line after a syntax error in JSON Lines, and returns true. Returns
    /// false for other JSON, where reading cannot continue.
    pub(super) fn skip_broken_line(&mut self, reader: &mut Reader) -> Result<bool> {
        self.open.clear();
        if self.records.is_json_lines {
            reader.skip(|next| next != '\n')?;
        }
        Ok(self.records.is_json_lines)
    }

    /// Skips whitespace and returns the next character. Inside a JSON Lines record, it does not
    /// skip a line break.
    fn peek(&self, reader: &mut Reader) -> Result<Option<char>> {
        let stays_on_line = self.records.is_json_lines && !self.open.is_empty();
        reader.skip(if stays_on_line { is_space } else { is_whitespace })
    }

    /// Skips whitespace. If the next character is `mark`, this moves past it and returns true.
    fn take(&self, reader: &mut Reader, mark: char) -> Result<bool> {
        Ok(self.peek(reader)? == Some(mark) && reader.take_if(|_| true)?.is_some())
    }

    /// Appends `bytes` to the copy of the record that `--keep` prints. Does nothing without
    /// `--keep`.
    fn keep(&self, item: &mut Item, bytes: &[u8]) -> Result<()> {
        if self.keeps_records && item.json.len() + bytes.len() > LONGEST_TOKEN {
            return Err(item.fault(0, "the record is longer than --keep's limit of 1 MiB"));
        }
        Ok(item.json.try_extend(if self.keeps_records { bytes } else { &[] })?)
    }

    /// Reads one scalar, one opening bracket or one closing bracket, together with any key before
    /// it. Returns false at the end of the input.
    fn read_piece(&mut self, reader: &mut Reader, item: &mut Item) -> Result<bool> {
        let Some(&OpenValue { is_object, field, has_members, .. }) = self.open.last() else {
            let is_fragment = self.records.is_fragment;
            let is_between =
                |next| is_whitespace(next) || next == ',' || (is_fragment && "]}".contains(next));
            // Skip Markdown code fences, which often come with a pasted document.
            while reader.skip(is_between)? == Some('`') {
                reader.skip(|next| next != '\n')?;
            }
            if reader.peek()?.is_none() {
                return Ok(false);
            }
            self.read_value(reader, item, false)?;
            return Ok(true);
        };
        let closer = if is_object { '}' } else { ']' };
        // A trailing comma before the closing bracket is accepted.
        let has_comma = has_members && self.take(reader, ',')?;
        if self.take(reader, closer)? {
            self.open.pop();
            close(item, field);
            return self.keep(item, &[closer as u8]).map(|()| true);
        } else if has_members && !has_comma {
            return Err(reader.expected(format_args!("',' or '{closer}'")));
        } else if has_members && !item.fields.is_empty() {
            self.keep(item, b",")?;
        }
        self.read_value(reader, item, is_object).map(|()| true)
    }

    fn read_value(&mut self, reader: &mut Reader, item: &mut Item, has_key: bool) -> Result<()> {
        if item.fields.len() >= MOST_VALUES || item.written.len() + item.keys.len() > MOST_TEXT {
            return Err(Failure::text(
                reader.position(),
                "the record is past the limit of 65,536 values or 4 MiB",
            ));
        }
        let key_start = item.keys.len();
        if has_key
            || (self.records.is_fragment && self.open.is_empty() && self.is_at_key(reader)?)
        {
            if self.peek(reader)? != Some('"') {
                return Err(reader.expected("a key in quotes"));
            }
            read_token(reader, &mut self.token)?;
            add_content(&self.token, LONGEST_PUZZLE, &mut item.keys)?;
            if !self.take(reader, ':')? {
                return Err(reader.expected("':'"));
            }
            self.keep(item, &self.token)?;
            self.keep(item, b":")?;
        }
        let parent = self.open.last_mut().map_or(0, |parent| {
            parent.has_members = true;
            parent.path
        });
        let path = path_below(parent, &item.keys[key_start..]);
        let index = item.fields.len();
        let start = item.bytes.len();
        if index == 0 {
            item.path = path;
            item.list_name = self.innermost_name();
        }
        let mut field = ItemField {
            kind: FieldKind::Text,
            range: start..start,
            key: key_start..item.keys.len(),
            next: 0,
        };
        let first = self.peek(reader)?;
        let mut position = reader.position();
        if let Some(bracket @ ('[' | '{')) = first {
            let name = match &item.keys[key_start..] {
                [] => self.innermost_name(),
                key => key.iter().copied().take(ListName::new().capacity()).collect(),
            };
            let is_object = bracket == '{';
            let opened = OpenValue { is_object, field: index, path, name, has_members: false };
            field.kind = if opened.is_object { FieldKind::Object } else { FieldKind::Array };
            self.open.try_push(opened).map_err(|_| {
                Failure::text(
                    position,
                    format_args!("arrays and objects are nested past the limit of {DEEPEST}"),
                )
            })?;
            reader.advance();
            item.add(position, |text| Ok(text.try_push(b' ')?))?;
            self.keep(item, &[bracket as u8])?;
        } else {
            read_token(reader, &mut self.token)?;
            let is_cut = self.token.len() > LONGEST_TOKEN;
            if is_cut {
                item.cut_strings.try_push(start)?;
            }
            let longest = if is_cut { LONGEST_PUZZLE } else { LONGEST_TOKEN };
            position.column += u64::from(first == Some('"'));
            item.add(position, |text| add_content(&self.token, longest, text))?;
            field.range.end = item.bytes.len();
            field.next = index + 1;
            // Write `.` for `null` or an empty string, so that code which scans the text of a whole
            // array sees a blank cell there.
            if field.range.is_empty() {
                item.add_separator(b'.')?;
            }
            item.add_separator(b' ')?;
            self.keep(item, &self.token)?;
        }
        Ok(item.fields.try_push(field)?)
    }

    fn innermost_name(&self) -> ListName {
        self.open.last().map(|open| open.name.clone()).unwrap_or_default()
    }

    /// Returns true if a string and a colon come next. The reader's cursor does not move.
    fn is_at_key(&mut self, reader: &mut Reader) -> Result<bool> {
        let has_colon = |reader: &mut Reader| {
            read_token(reader, &mut self.token)?;
            Ok(reader.skip(is_whitespace)? == Some(':'))
        };
        Ok(reader.peek()? == Some('"') && reader.look_ahead(has_colon)?)
    }
}

/// Records where the array or object at index `field` ends. Does nothing if the item has no such
/// field, which happens for a value that encloses the records.
fn close(item: &mut Item, field: usize) {
    let end = item.bytes.len();
    let next = item.fields.len();
    if let Some(field) = item.fields.get_mut(field) {
        field.range.end = end;
        field.next = next;
    }
}
