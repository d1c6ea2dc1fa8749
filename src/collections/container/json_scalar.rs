//! Reads JSON strings, numbers, `true`, `false` and `null` with the `hifijson` lexer. `json.rs`
//! handles the arrays and objects around them.

use crate::memory::TryGrow;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};
use hifijson::escape::Lex as _;
use hifijson::num::Lex as _;
use hifijson::str::Lex as _;
use hifijson::token::Lex as _;
use hifijson::{Read, SliceLexer};

/// The limit on the bytes that are stored of one token. The rest of a longer token is checked for
/// valid syntax and then dropped.
pub(super) const LONGEST_TOKEN: usize = 1 << 20;

/// The number of bytes that are scanned at a time. It is enough for a 9×9 puzzle and its closing
/// quote, but small enough that little work is wasted on a short token.
const SHORT_RUN: usize = 96;

/// An adapter that lets `hifijson` read from a [`Reader`]. It copies the bytes that are consumed
/// into `token`.
struct Lexer<'t, 'r> {
    reader: &'t mut Reader<'r>,
    token: &'t mut Vec<u8>,
    /// A read or allocation error. It is stored here because the methods of [`Read`] cannot return
    /// one.
    failure: Option<Failure>,
}

fn collect(token: &mut Vec<u8>, bytes: &[u8], failure: &mut Option<Failure>) {
    if token.len() <= LONGEST_TOKEN
        && let Err(error) = token.try_extend(bytes)
    {
        *failure = Some(error.into());
    }
}

impl Read for Lexer<'_, '_> {
    /// Consumes bytes until `stop` returns true. Printable ASCII, which is most of a file, is
    /// consumed in blocks for speed.
    #[inline]
    fn skip_until(&mut self, mut stop: impl FnMut(u8) -> bool) {
        while let Some(next) = self.peek_next() {
            let run = self.reader.printable_run(SHORT_RUN);
            let stop_at = if run.is_empty() {
                stop(next).then_some(0)
            } else {
                run.iter().copied().position(&mut stop)
            };
            let len = stop_at.unwrap_or(run.len());
            collect(self.token, &run[..len], &mut self.failure);
            self.reader.skip_run(len);
            match (stop_at, len) {
                (Some(_), _) => return,
                (None, 0) => drop(self.take_next()),
                _ => {}
            }
        }
    }

    /// Returns the first byte of the next character. One byte is enough, because JSON's grammar
    /// treats all non-ASCII characters in the same way.
    #[inline]
    fn peek_next(&mut self) -> Option<u8> {
        match self.reader.peek_as_written() {
            Ok(next) => next.map(|_| self.reader.peeked_bytes()[0]),
            Err(failure) => {
                self.failure.get_or_insert(failure);
                None
            }
        }
    }

    #[inline]
    fn take_next(&mut self) -> Option<u8> {
        // A line break inside a token is always an error. It is not consumed, so that the error is
        // reported on the token's own line.
        let next = self.peek_next()?;
        if next != b'\n' && next != b'\r' {
            collect(self.token, self.reader.peeked_bytes(), &mut self.failure);
            self.reader.advance();
        }
        Some(next)
    }
}

/// Reads a string, a number, `null`, `true` or `false` into `token`, exactly as it is written.
pub(super) fn read_token(reader: &mut Reader, token: &mut Vec<u8>) -> Result<()> {
    token.clear();
    let lexer = &mut Lexer { reader, token, failure: None };
    let lexed = match lexer.peek_next() {
        Some(b'"') => lexer.discarded().str_ignore().map_err(hifijson::Error::from),
        Some(b'-' | b'0'..=b'9') => lexer.num_ignore().validate().map(drop).map_err(Into::into),
        Some(b'n' | b't' | b'f') => {
            lexer.null_or_bool().map(drop).ok_or(hifijson::Expect::Value.into())
        }
        _ => return Err(lexer.failure.take().unwrap_or_else(|| reader.expected("a JSON value"))),
    };
    if let Some(failure) = lexer.failure.take() {
        return Err(failure);
    }
    lexed.map_err(|error| {
        Failure::text(reader.position(), format_args!("this is not JSON: {error}"))
    })
}

/// Appends the content of `token` to `text`. `null` adds nothing. A string loses its quotes and has
/// its escapes decoded, and only its first `longest` bytes are used.
pub(super) fn add_content(token: &[u8], longest: usize, text: &mut Vec<u8>) -> Result<()> {
    let mut rest = match token {
        b"null" => &[],
        [b'"', content @ .., _] => &content[..content.len().min(longest)],
        _ => token,
    };
    while let Some(at) = rest.iter().position(|&byte| byte == b'\\') {
        text.try_extend(&rest[..at])?;
        let mut lexer = SliceLexer::new(&rest[at + 1..]);
        let meant = lexer.take_next().and_then(|kind| lexer.escape(kind).ok());
        let meant = meant.map_or(char::REPLACEMENT_CHARACTER, |meant| {
            if meant.is_whitespace() && meant != '\n' { ' ' } else { meant }
        });
        text.try_extend(meant.encode_utf8(&mut [0; 4]).as_bytes())?;
        rest = lexer.as_slice();
    }
    Ok(text.try_extend(rest)?)
}
