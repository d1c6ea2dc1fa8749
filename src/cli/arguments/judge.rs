//! The value of `--judge`: the name of a built-in judge, or a file that describes one.

use crate::cli::complaint::place;
use crate::cli::files::name_of;
use crate::kit::JudgeChoice;
use crate::kit::description::LONGEST_DESCRIPTION;
use crate::kit::judges::JudgeList;
use crate::stream::{Failure, Position};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

#[derive(Clone)]
pub(super) enum JudgeFlag {
    Name(String),
    /// The text of a description that has been checked.
    Description(String),
}

impl JudgeFlag {
    pub fn choice(&self) -> JudgeChoice<'_> {
        match self {
            Self::Name(name) => JudgeChoice::Name(name),
            Self::Description(text) => JudgeChoice::Description(text),
        }
    }
}

/// Reads and checks a description while the arguments are parsed, so that a mistake in it is reported
/// before anything is read or written. An unknown name is reported later, by code that the C functions
/// also use.
#[derive(Clone, Copy)]
pub(super) struct JudgeParser(pub &'static dyn JudgeList);

impl TypedValueParser for JudgeParser {
    type Value = JudgeFlag;

    fn parse_ref(
        &self,
        _: &Command,
        _: Option<&Arg>,
        value: &OsStr,
    ) -> Result<JudgeFlag, clap::Error> {
        let path = Path::new(value);
        // No built-in judge has one of these characters in its name.
        if let Some(name) = value.to_str().filter(|name| !name.contains(['.', '/', '\\'])) {
            let is_built_in = self.0.names().iter().any(|judge| judge.0 == name);
            if is_built_in || !path.is_file() {
                return Ok(JudgeFlag::Name(name.to_owned()));
            }
        }
        let text =
            read_description(path).and_then(|text| self.0.check_description(&text).map(|()| text));
        text.map(JudgeFlag::Description).map_err(|failure| {
            let place = place(&name_of(Some(path)), failure.position());
            clap::Error::raw(
                ErrorKind::ValueValidation,
                format!("{place}: {}\n", failure.message()),
            )
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let judges = self.0.names().into_iter();
        Some(Box::new(judges.map(|(name, about)| PossibleValue::new(name).help(about))))
    }
}

/// Reads a little more than the longest description, so that the parser can refuse a longer one.
fn read_description(path: &Path) -> Result<String, Failure> {
    // In UTF-16, which PowerShell writes, a text may take twice as many bytes.
    let most = 2 * LONGEST_DESCRIPTION as u64 + 8;
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(Failure::read)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let bad_line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
    match bad_line.filter(|_| is_malformed && text.len() <= LONGEST_DESCRIPTION) {
        Some(index) => Err(Failure::text(
            Position { line: index as u64 + 1, column: 1 },
            "this line has bytes that are not text; save the file as UTF-8",
        )),
        None => Ok(text.into_owned()),
    }
}
