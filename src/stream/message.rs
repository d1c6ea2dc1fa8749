//! Builds the text of errors and warnings, and quotes a user's input safely inside that text.
//!
//! Nothing here allocates, because a message may be needed when memory has run out.

use arrayvec::ArrayString;
use std::fmt::{self, Display, Write};

/// The longest message in bytes. The C API's `gridsolve_diagnostic` has room for this many bytes
/// and a terminating NUL.
const LONGEST: usize = 239;

/// The largest number of characters of a user's text that [`quote`] shows.
const LONGEST_QUOTE: usize = 32;

/// The text of an error or a warning, in a buffer of fixed size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message(ArrayString<LONGEST>);

impl Message {
    /// Formats `words` as a message, and cuts off whatever does not fit.
    pub fn new(words: impl Display) -> Self {
        let mut message = Self(ArrayString::new());
        // Writing fails only when the buffer is full, and then we keep the part that fitted.
        let _ = write!(message, "{words}");
        message
    }
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|character| self.0.write_char(character))
    }
}

impl std::ops::Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// Returns a description of a character for a message. `None` means the end of the input.
pub(crate) fn describe(found: Option<char>) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str(match found {
            None => "the end of the input",
            Some('\n') => "the end of the line",
            Some('\r') => "a carriage return",
            Some(' ') => "a space",
            Some('\t') => "a tab",
            Some('\0') => "a NUL byte (is this binary, or UTF-16 without a byte order mark?)",
            Some(char::REPLACEMENT_CHARACTER) => "bytes that are not text (save the file as UTF-8)",
            Some(other) => return write!(f, "{other:?}"),
        })
    })
}

/// Returns the start of a user's text in quotes, followed by `...` if the text was cut short.
pub(crate) fn quote(text: &str) -> impl Display {
    let end = text.char_indices().nth(LONGEST_QUOTE).map_or(text.len(), |(at, _)| at);
    let more = if end < text.len() { "..." } else { "" };
    fmt::from_fn(move |f| write!(f, "'{}{more}'", printable(&text[..end])))
}

/// Returns the part of `line` around the byte offset `at`, in quotes. Invisible characters and
/// invalid UTF-8 are shown as escapes.
pub(crate) fn excerpt(line: &[u8], at: usize) -> impl Display {
    /// The longest excerpt in bytes. It fits a 9×9 Sudoku written on one line, and two excerpts of
    /// this length still fit in one message.
    const WIDTH: usize = 81;

    let start = if line.len() <= WIDTH || at < WIDTH { 0 } else { at - WIDTH / 2 };
    let end = line.len().min(start + WIDTH);
    let dots = |is_cut| if is_cut { "..." } else { "" };
    fmt::from_fn(move |f| {
        write!(f, "{}'", dots(start > 0))?;
        for chunk in line[start..end].utf8_chunks() {
            write!(f, "{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii())?;
        }
        write!(f, "'{}", dots(end < line.len()))
    })
}

/// Returns a user's text with its control characters escaped, so that printing the text cannot send
/// commands to a terminal.
pub(crate) fn printable(text: &str) -> impl Display {
    escape_controls(text, &[])
}

/// Works like [`printable`], but does not escape tabs and line feeds.
pub(crate) fn harmless(text: &str) -> impl Display {
    escape_controls(text, &['\t', '\n'])
}

fn escape_controls(text: &str, spared: &[char]) -> impl Display {
    let is_escaped = move |character: char| character.is_control() && !spared.contains(&character);
    fmt::from_fn(move |f| {
        text.split_inclusive(is_escaped).try_for_each(|part| match part.chars().next_back() {
            Some(last) if is_escaped(last) => {
                write!(f, "{}{}", &part[..part.len() - last.len_utf8()], last.escape_debug())
            }
            _ => f.write_str(part),
        })
    })
}
