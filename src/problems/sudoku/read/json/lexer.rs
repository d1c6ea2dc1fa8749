//! The reader as a source for `hifijson`, which knows JSON's tokens.

use crate::Error;
use crate::memory::try_append;
use crate::problems::sudoku::read::text::Text;
use crate::stream::reader::{Reader, is_whitespace};
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayString;
use hifijson::escape::Lex as _;
use hifijson::num::Lex as _;
use hifijson::str::Lex as _;
use hifijson::token::Lex as _;
use hifijson::{Read, SliceLexer};

/// Longer than any puzzle as a string. The rest of a longer token is passed over.
const LONGEST_TOKEN: usize = 4096;

/// Holds a puzzle and its closing quote, and is not much to look through for a short token.
const SHORT_RUN: usize = 96;

/// The longest record that can be kept.
const LONGEST_RECORD: usize = 1 << 20;

/// The characters of one string, number or word.
struct Token<'t, 'r> {
    reader: &'t mut Reader<'r>,
    text: &'t mut ArrayString<LONGEST_TOKEN>,
    transcript: &'t mut Transcript,
    is_cut: bool,
    failure: Option<Failure>,
}

impl Token<'_, '_> {
    #[inline]
    fn peek(&mut self) -> Option<char> {
        self.reader.peek_as_written().unwrap_or_else(|failure| {
            self.failure.get_or_insert(failure);
            None
        })
    }
}

/// To JSON's grammar, all characters that are not ASCII are alike.
fn byte_for(character: char) -> u8 {
    u32::from(character).min(0x80) as u8
}

impl Read for Token<'_, '_> {
    /// Takes runs of ASCII whole, which is most of a file.
    #[inline]
    fn skip_until(&mut self, mut stop: impl FnMut(u8) -> bool) {
        while let Some(next) = self.peek_next() {
            let run = self.reader.printable_run(SHORT_RUN);
            if run.is_empty() || self.transcript.is_wanted {
                if stop(next) {
                    return;
                }
                self.take_next();
                continue;
            }
            let stop_at = run.bytes().position(&mut stop);
            let len = stop_at.unwrap_or(run.len());
            self.is_cut |= self.text.try_push_str(&run[..len]).is_err();
            self.reader.skip_run(len);
            if stop_at.is_some() {
                return;
            }
        }
    }

    #[inline]
    fn peek_next(&mut self) -> Option<u8> {
        self.peek().map(byte_for)
    }

    #[inline]
    fn take_next(&mut self) -> Option<u8> {
        let character = self.peek()?;
        self.reader.advance();
        self.is_cut |= self.text.try_push(character).is_err();
        if let Err(error) = self.transcript.push(character) {
            self.failure = Some(error.into());
        }
        Some(byte_for(character))
    }
}

/// The recent input without its whitespace, if records are kept.
#[derive(Default)]
pub(super) struct Transcript {
    is_wanted: bool,
    bytes: Vec<u8>,
    dropped: usize,
}

impl Transcript {
    #[inline]
    fn push(&mut self, character: char) -> std::result::Result<(), Error> {
        if !self.is_wanted {
            return Ok(());
        }
        if self.bytes.len() >= 2 * LONGEST_RECORD {
            self.dropped += self.bytes.drain(..LONGEST_RECORD).len();
        }
        // We take a comma before a closing bracket, but do not write one.
        if matches!(character, ']' | '}') && self.bytes.last() == Some(&TRAILING_COMMA) {
            self.bytes.pop();
        } else if let Some(comma) = self.bytes.last_mut().filter(|last| **last == TRAILING_COMMA) {
            *comma = b',';
        }
        match character.is_control() {
            true => try_append(&mut self.bytes, format_args!("\\u{:04x}", u32::from(character))),
            false => try_append(&mut self.bytes, character),
        }
    }

    /// Where the next character will be.
    pub fn end(&self) -> usize {
        self.dropped + self.bytes.len()
    }

    /// `None` if that is past the limit.
    pub fn since(&self, start: usize) -> Option<&str> {
        let bytes = self.bytes.get(start.checked_sub(self.dropped)?..)?;
        str::from_utf8(bytes).ok().filter(|text| text.len() <= LONGEST_RECORD)
    }
}

/// Stands for a comma between values until what follows it is known.
const TRAILING_COMMA: u8 = 0;

pub(super) struct Lexer<'a, 'r> {
    pub reader: &'a mut Reader<'r>,
    pub transcript: Transcript,
    /// The last string, number or word.
    pub text: Text,
    token: ArrayString<LONGEST_TOKEN>,
}

impl<'a, 'r> Lexer<'a, 'r> {
    pub fn new(reader: &'a mut Reader<'r>, keeps_records: bool) -> Self {
        let transcript = Transcript { is_wanted: keeps_records, ..Transcript::default() };
        Self { reader, transcript, text: Text::default(), token: ArrayString::new() }
    }

    /// The first character of the next token.
    pub fn peek(&mut self) -> Result<Option<char>> {
        self.reader.skip(is_whitespace)
    }

    /// Moves past a bracket, colon or comma, if it is next.
    pub fn take(&mut self, mark: char) -> Result<bool> {
        let is_next = self.peek()? == Some(mark);
        if is_next {
            self.reader.advance();
            self.transcript.push(mark)?;
            if let (',', Some(comma)) = (mark, self.transcript.bytes.last_mut()) {
                *comma = TRAILING_COMMA;
            }
        }
        Ok(is_next)
    }

    /// Reads a string, a number, `null`, `true` or `false` into `text`. `null` is empty.
    pub fn scalar(&mut self) -> Result<()> {
        let (first, start) = (self.peek()?, self.reader.position());
        self.token.clear();
        let (reader, text, transcript) = (&mut *self.reader, &mut self.token, &mut self.transcript);
        let token = &mut Token { reader, text, transcript, is_cut: false, failure: None };
        let lexed = match first {
            Some('"') => token.discarded().str_ignore().map_err(hifijson::Error::from),
            Some('-' | '0'..='9') => token.num_ignore().validate().map(drop).map_err(Into::into),
            Some('n' | 't' | 'f') => {
                token.null_or_bool().map(drop).ok_or(hifijson::Expect::Value.into())
            }
            _ => return Err(self.reader.expected("a JSON value")),
        };
        token.failure.take().map_or(Ok(()), Err)?;
        let is_cut = token.is_cut;
        lexed.map_err(|error| {
            Failure::text(self.reader.position(), format_args!("this is not JSON: {error}"))
        })?;
        let (content, column) = match self.token.as_str() {
            _ if is_cut => ("(a long text)", start.column),
            "null" => ("", start.column),
            token if first == Some('"') => {
                (token.get(1..token.len() - 1).unwrap_or(""), start.column + 1)
            }
            token => (token, start.column),
        };
        self.text.start = Position { column, ..start };
        unescape(content, &mut self.text)
    }
}

/// A line break becomes a space, so that positions stay on the string's line.
fn unescape(mut content: &str, text: &mut Text) -> Result<()> {
    text.written.clear();
    text.bytes.clear();
    text.written.try_reserve(2 * content.len()).map_err(Error::from)?;
    while let Some((plain, escaped)) = content.split_once('\\') {
        let mut lexer = SliceLexer::new(escaped.as_bytes());
        let meant = lexer.take_next().and_then(|kind| lexer.escape(kind).ok());
        text.written.push_str(plain);
        text.written.push(meant.map_or(char::REPLACEMENT_CHARACTER, |meant| {
            if meant.is_whitespace() { ' ' } else { meant }
        }));
        content = escaped.get(escaped.len() - lexer.as_slice().len()..).unwrap_or("");
    }
    text.written.push_str(content);
    text.narrow_from(0)
}
