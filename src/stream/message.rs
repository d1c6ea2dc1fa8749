//! The words of errors and warnings, made without the heap, which may have run out.

use arrayvec::ArrayString;
use std::fmt::{self, Display, Write};

/// The bytes that a C diagnostic has room for, without its terminator.
const LONGEST: usize = 239;

/// The most characters of a user's text that a message repeats.
const LONGEST_QUOTE: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message(ArrayString<LONGEST>);

impl Message {
    /// As much of `words` as fits.
    pub fn new(words: impl Display) -> Self {
        let mut message = Self(ArrayString::new());
        // The only failure is a full message.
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

/// Names a character, or the end of the input.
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

/// The start of a user's text, in quotes.
pub(crate) fn quote(text: &str) -> impl Display {
    let end = text.char_indices().nth(LONGEST_QUOTE).map_or(text.len(), |(at, _)| at);
    let more = if end < text.len() { "..." } else { "" };
    fmt::from_fn(move |f| write!(f, "'{}{more}'", printable(&text[..end])))
}

/// The part of a `line` around the byte `at`, in quotes. Whatever cannot be seen is escaped.
pub(crate) fn excerpt(line: &[u8], at: usize) -> impl Display {
    /// A Sudoku on one line. Two of this width fit a message.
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

/// A user's text, with escapes for the characters that could control a terminal.
pub(crate) fn printable(text: &str) -> impl Display {
    escape_controls(text, &[])
}

/// Like [`printable`], but tabs and line breaks stay.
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
