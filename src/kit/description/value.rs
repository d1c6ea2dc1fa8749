//! The value of a key, and the checks that turn it into a setting. Each failure says what was expected.

use super::AUTO;
use crate::kit::text::Text;
use crate::stream::message::{Message, quote};
use crate::stream::{Failure, Result};
use std::fmt::{self, Display};

#[derive(Clone, Copy)]
#[expect(
    clippy::large_enum_variant,
    reason = "boxing the text would allocate, and a failed allocation aborts"
)]
pub(crate) enum Value {
    Text(Text),
    Integer(i64),
    Fraction(f64),
    Boolean(bool),
}

/// Returns the name of the setting `chosen` in a table of `choices`.
pub(crate) fn name_of<T: PartialEq>(chosen: T, choices: &[(&str, T)]) -> Value {
    let named = choices.iter().find(|choice| choice.1 == chosen);
    Value::Text(Text::new(named.expect("a judge has only settings that a description can name").0))
}

impl Value {
    pub fn of_size(size: Option<usize>) -> Self {
        size.map_or(Self::Text(Text::new(AUTO)), |size| Self::Integer(size as i64))
    }

    /// Formats `text` as a value. It must be short, such as a list of symbols.
    pub fn of_text(text: impl Display) -> Self {
        Self::Text(Text::new(&Message::new(text)))
    }

    pub fn of_character(character: u8) -> Self {
        Self::of_text(char::from(character))
    }

    /// Whether this value is the text `wanted`, in upper or lower case.
    pub(super) fn is_text(&self, wanted: &str) -> bool {
        matches!(self, Self::Text(text) if text.as_str().eq_ignore_ascii_case(wanted))
    }

    pub(super) fn is_ascii(&self) -> bool {
        !matches!(self, Self::Text(text) if !text.as_bytes().is_ascii())
    }

    /// Returns the failure for a key that does not allow this value. `expected` says what it allows.
    pub fn unexpected(&self, expected: impl Display) -> Failure {
        let found = fmt::from_fn(|f| match self {
            Self::Text(text) => write!(f, "the text {}", quote(text.as_str())),
            Self::Integer(number) => number.fmt(f),
            // The message leaves the number out, because Rust's code for printing floats would add
            // to the size of the library.
            Self::Fraction(number) if number.is_finite() => {
                f.write_str("a number with a fraction or an exponent")
            }
            Self::Fraction(_) => f.write_str("inf or nan"),
            Self::Boolean(truth) => truth.fmt(f),
        });
        Failure::usage(format_args!("expected {expected}, found {found}"))
    }

    pub fn text(&self) -> Result<&Text> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(self.unexpected("a text in quotes")),
        }
    }

    /// Returns a text that will be printed as one line. It must have no line break, and may be empty.
    pub fn optional_line(&self) -> Result<Text> {
        match self.text()? {
            text if text.as_bytes().contains(&b'\n') => {
                Err(self.unexpected("one line without \\n, since the line break is added"))
            }
            &text => Ok(text),
        }
    }

    /// Like [`optional_line`](Self::optional_line), but the line must have a visible character.
    pub fn line(&self) -> Result<Text> {
        match self.optional_line()? {
            text if text.as_bytes().trim_ascii().is_empty() => Err(self.unexpected("some words")),
            text => Ok(text),
        }
    }

    pub fn character(&self) -> Result<u8> {
        match *self.text()?.as_bytes() {
            [character] if character.is_ascii_graphic() => Ok(character),
            _ => Err(self.unexpected("one visible ASCII character")),
        }
    }

    pub fn boolean(&self) -> Result<bool> {
        match *self {
            Self::Boolean(truth) => Ok(truth),
            _ => Err(self.unexpected("true or false, without quotes")),
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Fraction(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn count_up_to(&self, most: u64) -> Result<u64> {
        match *self {
            Self::Integer(count @ 1..) if count as u64 <= most => Ok(count as u64),
            _ => Err(self.unexpected(format_args!("a whole number from 1 to {most}"))),
        }
    }

    /// Returns a size from 1 to `most`, or `None` for the word [`AUTO`].
    pub fn size_up_to(&self, most: usize) -> Result<Option<usize>> {
        if self.is_text(AUTO) {
            return Ok(None);
        }
        Ok(Some(self.count_up_to(most as u64)? as usize))
    }

    /// Returns the setting that this text names in a table of `choices`.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let names = fmt::from_fn(|f| {
            for (index, (name, _)) in choices.iter().enumerate() {
                let gap = match index {
                    0 => "",
                    _ if index + 1 == choices.len() => " or ",
                    _ => ", ",
                };
                write!(f, "{gap}\"{name}\"")?;
            }
            Ok(())
        });
        let chosen = choices.iter().find(|choice| self.is_text(choice.0));
        chosen.map(|choice| choice.1).ok_or_else(|| self.unexpected(names))
    }
}
