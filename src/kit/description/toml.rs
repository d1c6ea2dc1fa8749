//! Reads the `key = value` pairs of a description with `toml_parser`, which allocates nothing itself.
//! A description has no tables and no arrays.

use super::{LONGEST_DESCRIPTION, Value, mistake};
use crate::kit::text::{LONGEST_TEXT, Text};
use crate::memory::TryGrow;
use crate::stream::message::describe;
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayString;
use std::fmt;
use toml_parser::decoder::{ScalarKind, StringBuilder};
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Raw, Source};

pub(super) struct Pair<'a> {
    pub key: &'a str,
    pub key_position: Position,
    pub value: Value,
    pub value_position: Position,
}

/// Calls `on_pair` for each `key = value` in turn. A mistake in the TOML syntax is reported before the
/// first call.
pub(super) fn read_pairs(text: &str, on_pair: &mut dyn FnMut(Pair) -> Result<()>) -> Result<()> {
    let document = Document(text);
    if text.len() > LONGEST_DESCRIPTION {
        let reason = "the description is longer than the limit of 64 KiB";
        return Err(mistake(document.position(LONGEST_DESCRIPTION), reason));
    }
    let mut key = None;
    for event in document.events()? {
        let position = document.position(event.span().start());
        if event.kind() == EventKind::SimpleKey {
            key = Some((document.decode_key(event)?, position));
        } else if let Some((key, key_position)) = key.take() {
            let value = document.decode_value(event)?;
            on_pair(Pair { key: &key.text, key_position, value, value_position: position })?;
        }
    }
    Ok(())
}

/// A key or a value without its quotes and escapes.
#[derive(Default)]
struct Decoded {
    text: ArrayString<LONGEST_TEXT>,
    is_cut: bool,
}

impl<'s> StringBuilder<'s> for Decoded {
    fn clear(&mut self) {
        *self = Self::default();
    }

    fn push_str(&mut self, more: &'s str) -> bool {
        more.chars().all(|character| self.push_char(character))
    }

    fn push_char(&mut self, character: char) -> bool {
        self.is_cut |= self.text.try_push(character).is_err();
        true
    }
}

struct Document<'a>(&'a str);

impl Document<'_> {
    /// Parses the document, and returns two events for each line of `key = value`. The first event says
    /// where the key stands in the text, and the second where the value does.
    fn events(&self) -> Result<Vec<Event>> {
        let source = Source::new(self.0);
        let mut tokens = Vec::new();
        source.lex().try_for_each(|token| tokens.try_push(token))?;

        let (mut events, mut kept, mut first_nested) = (Vec::new(), Ok(()), None);
        let mut keep = |event: Event| match event.kind() {
            EventKind::SimpleKey | EventKind::Scalar => kept = kept.and(events.try_push(event)),
            EventKind::StdTableOpen
            | EventKind::ArrayTableOpen
            | EventKind::InlineTableOpen
            | EventKind::ArrayOpen
            | EventKind::KeySep => _ = first_nested.get_or_insert(event.span().start()),
            _ => {}
        };
        // The guard keeps the parser from following nested arrays down the stack.
        let mut guarded = RecursionGuard::new(&mut keep, 1);
        let mut error = None;
        parse_document(&tokens, &mut ValidateWhitespace::new(&mut guarded, source), &mut error);
        kept?;
        let error_offset = error.as_ref().map_or(usize::MAX, offset_of);
        if let Some(offset) = first_nested.filter(|&offset| offset <= error_offset) {
            let reason =
                "expected plain lines of key = value; a description has no tables or arrays";
            return Err(mistake(self.position(offset), reason));
        }
        error.map_or(Ok(events), |error| Err(self.bad_toml(&error)))
    }

    fn raw(&self, event: Event) -> Raw<'_> {
        let span = event.span();
        Raw::new_unchecked(&self.0[span.start()..span.end()], event.encoding(), span)
    }

    fn decode_key(&self, event: Event) -> Result<Decoded> {
        let (mut key, mut error) = (Decoded::default(), None);
        self.raw(event).decode_key(&mut key, &mut error);
        error.map_or(Ok(key), |error| Err(self.bad_toml(&error)))
    }

    fn decode_value(&self, event: Event) -> Result<Value> {
        let (mut decoded, mut error) = (Decoded::default(), None);
        let kind = self.raw(event).decode_scalar(&mut decoded, &mut error);
        if let Some(error) = error {
            return Err(self.bad_toml(&error));
        }
        let refuse = |reason: fmt::Arguments| mistake(self.position(event.span().start()), reason);
        if decoded.is_cut {
            let reason =
                format_args!("this value is longer than the limit of {LONGEST_TEXT} bytes");
            return Err(refuse(reason));
        }
        let value = match kind {
            ScalarKind::String => {
                return printable_text(&decoded.text).map_err(|control| {
                    let found = describe(Some(control));
                    refuse(format_args!(
                        "a text may have no control character but \\n and \\t, found {found}"
                    ))
                });
            }
            ScalarKind::Boolean(truth) => Some(Value::Boolean(truth)),
            ScalarKind::Integer(radix) => {
                i64::from_str_radix(&decoded.text, radix.value()).ok().map(Value::Integer)
            }
            ScalarKind::Float => decoded.text.parse().ok().map(Value::Fraction),
            ScalarKind::DateTime => None,
        };
        value.ok_or_else(|| {
            refuse(format_args!(
                "expected a text in quotes, a number of up to 64 bits, true or false"
            ))
        })
    }

    /// Returns the line and the column of the byte at `offset`.
    fn position(&self, offset: usize) -> Position {
        let before = &self.0[..self.0.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
        Position {
            line: before.matches('\n').count() as u64 + 1,
            column: before[line_start..].chars().count() as u64 + 1,
        }
    }

    fn bad_toml(&self, error: &ParseError) -> Failure {
        let reason = fmt::from_fn(|f| {
            write!(f, "this is not valid TOML: {}", error.description())?;
            for (index, expected) in error.expected().unwrap_or_default().iter().enumerate() {
                f.write_str(if index == 0 { "; expected " } else { " or " })?;
                match expected {
                    Expected::Literal("\n") => f.write_str("the end of the line")?,
                    Expected::Literal(literal) => write!(f, "'{}'", literal.escape_debug())?,
                    Expected::Description(words) => f.write_str(words)?,
                    _ => f.write_str("something else")?,
                }
            }
            Ok(())
        });
        mistake(self.position(offset_of(error)), reason)
    }
}

fn offset_of(error: &ParseError) -> usize {
    error.unexpected().or(error.context()).map_or(0, |span| span.start())
}

/// Turns a decoded string into a value, or fails with the first character that could control a terminal.
/// A string of several lines in a file from Windows has CRLFs, and each becomes a plain line break.
fn printable_text(decoded: &str) -> std::result::Result<Value, char> {
    let mut text = ArrayString::<LONGEST_TEXT>::new();
    for (index, line) in decoded.split("\r\n").enumerate() {
        text.push_str(if index == 0 { "" } else { "\n" });
        text.push_str(line);
    }
    match text.chars().find(|&character| character.is_control() && !"\n\t".contains(character)) {
        Some(control) => Err(control),
        None => Ok(Value::Text(Text::new(&text))),
    }
}
