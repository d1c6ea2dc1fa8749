//! The records of a JSON document or of JSON Lines, one at a time and without recursion.

use super::json_scalar::{LONGEST_TOKEN, add_content, read_token};
use crate::collections::item::{FieldKind, Item, ItemField, ListName};
use crate::collections::layout::JsonRecords;
use crate::collections::text_pattern::path_below;
use crate::memory::TryGrow;
use crate::stream::reader::{Reader, is_space, is_whitespace};
use crate::stream::{Failure, Result};
use arrayvec::ArrayVec;

const DEEPEST: usize = 32;

/// The values in one record, and the bytes of their keys and text.
const MOST_VALUES: usize = 1 << 16;
const MOST_TEXT: usize = 4 << 20;

/// What is read of a key, and of a string that is past the limit. The pencil marks of the largest puzzle
/// take less.
const LONGEST_PUZZLE: usize = 64 << 10;

/// An array or object that is not yet closed.
struct OpenValue {
    is_object: bool,
    /// Its index among the item's fields, if it lies in the item.
    field: usize,
    path: u64,
    /// Its own key or, if it has none, that of the nearest array or object around it.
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

    /// Reads the next value at the records' depth, or a scalar above that.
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

    /// Reads whole documents into one item, until some array, some object or the input itself has had
    /// `records` long values. Those that are still open then end with the item. Returns whether the
    /// input has ended.
    pub fn read_sample(
        &mut self,
        reader: &mut Reader,
        item: &mut Item,
        records: usize,
    ) -> Result<bool> {
        /// A shorter value may be a cell, of which a record has many.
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

    pub(super) fn skip_broken_line(&mut self, reader: &mut Reader) -> Result<bool> {
        self.open.clear();
        if self.records.is_json_lines {
            reader.skip(|next| next != '\n')?;
        }
        Ok(self.records.is_json_lines)
    }

    fn peek(&self, reader: &mut Reader) -> Result<Option<char>> {
        let stays_on_line = self.records.is_json_lines && !self.open.is_empty();
        reader.skip(if stays_on_line { is_space } else { is_whitespace })
    }

    fn take(&self, reader: &mut Reader, mark: char) -> Result<bool> {
        Ok(self.peek(reader)? == Some(mark) && reader.take_if(|_| true)?.is_some())
    }

    fn keep(&self, item: &mut Item, bytes: &[u8]) -> Result<()> {
        if self.keeps_records && item.json.len() + bytes.len() > LONGEST_TOKEN {
            return Err(item.fault(0, "the record is longer than --keep's limit of 1 MiB"));
        }
        Ok(item.json.try_extend(if self.keeps_records { bytes } else { &[] })?)
    }

    /// Reads a scalar or an opening bracket, each with its key, or a closing bracket. False at the end
    /// of the input.
    fn read_piece(&mut self, reader: &mut Reader, item: &mut Item) -> Result<bool> {
        let Some(&OpenValue { is_object, field, has_members, .. }) = self.open.last() else {
            let is_fragment = self.records.is_fragment;
            let is_between =
                |next| is_whitespace(next) || next == ',' || (is_fragment && "]}".contains(next));
            // A code fence may close a document that was pasted.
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
        // A comma before the closing bracket is forgiven.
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
            // To whatever looks at the text of a whole array, `null` is a blank.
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

    fn is_at_key(&mut self, reader: &mut Reader) -> Result<bool> {
        let has_colon = |reader: &mut Reader| {
            read_token(reader, &mut self.token)?;
            Ok(reader.skip(is_whitespace)? == Some(':'))
        };
        Ok(reader.peek()? == Some('"') && reader.look_ahead(has_colon)?)
    }
}

/// Ends an array or object, unless it began above the item.
fn close(item: &mut Item, field: usize) {
    let end = item.bytes.len();
    let next = item.fields.len();
    if let Some(field) = item.fields.get_mut(field) {
        field.range.end = end;
        field.next = next;
    }
}
