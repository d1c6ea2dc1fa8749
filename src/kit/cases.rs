//! How an input shows where its cases end: by a count, by a terminator, or by the end of the file.
//!
//! Each problem's reader uses [`Remaining`] to follow that. `test_text.rs` writes and validates it.

use crate::stream::numbers::read_size;
use crate::stream::reader::{Reader, is_padding, is_whitespace};
use crate::stream::{Failure, Position, Result};

/// The largest count of cases that an input may announce. A contest program reads it into an `int`.
pub(super) const MOST_ANNOUNCED: u64 = i32::MAX as u64;

/// How an input shows where its cases end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cases {
    /// The input is exactly one case.
    One,
    /// The number of cases comes first.
    Counted,
    /// The problem's terminator, such as `0 0`, follows the last case.
    Terminator,
    EndOfFile,
}

/// Where a valid input has blank lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BlankLines {
    None,
    Between,
    /// A blank line between two cases is optional. The judge's sample has one, but its statement does
    /// not mention it.
    MaybeBetween,
    /// A blank line follows each case. It may be missing at the end of the input.
    AfterEach,
}

/// A problem's words for the parts of an input, as its messages use them.
pub(crate) struct CaseWords {
    /// For example "the number of fields".
    pub count: &'static str,
    /// For example "the announced number of fields".
    pub counted_cases: &'static str,
    /// For example "the field".
    pub only_case: &'static str,
    /// The terminator itself, without a line end.
    pub terminator: &'static str,
}

/// Counts down the cases of an input while they are read.
pub(crate) struct Remaining {
    /// The most cases that may still come. A reader subtracts the ones that it takes.
    pub count: u64,
    announced: u64,
    cases: Cases,
    words: &'static CaseWords,
}

impl Remaining {
    /// Reads the count at the start of the input, if the input has one. An empty input has no cases.
    pub fn start(cases: Cases, words: &'static CaseWords, reader: &mut Reader) -> Result<Self> {
        let count = match cases {
            Cases::One => 1,
            Cases::Counted if reader.skip(is_whitespace)?.is_none() => 0,
            Cases::Counted => {
                let count = read_size(reader, words.count, MOST_ANNOUNCED as usize)?;
                // Move past the end of the count's line. Otherwise the reader for spreadsheets would
                // take the rest of that line for an empty row.
                if count > 0 && reader.skip(is_padding)? == Some('\n') {
                    reader.advance();
                }
                count as u64
            }
            Cases::Terminator | Cases::EndOfFile => u64::MAX,
        };
        Ok(Self { count, announced: count, cases, words })
    }

    /// Returns the words for all the cases that were read, for a message about data that follows them.
    pub fn name_of_all(&self) -> &'static str {
        if self.cases == Cases::One { self.words.only_case } else { self.words.counted_cases }
    }

    /// Call this if the input ends while `count` is above 0. It fails if the input announced more cases.
    pub fn allow_end_of_input(&self, reader: &mut Reader) -> Result<()> {
        if self.cases != Cases::Counted {
            return Ok(());
        }
        let next = self.announced - self.count + 1;
        Err(reader.expected(format_args!("case {next} of the {} announced", self.announced)))
    }

    /// Call this after finding a terminator on this `line`. It fails if the judge's format has none.
    pub fn allow_terminator(&self, line: u64) -> Result<()> {
        let ending = match self.cases {
            Cases::Terminator => return Ok(()),
            Cases::One => "is exactly one case",
            Cases::Counted => "starts with the number of its cases",
            Cases::EndOfFile => "goes on to the end of the file",
        };
        let terminator = self.words.terminator;
        Err(Failure::text(
            Position { line, column: 1 },
            format_args!(
                "expected a case, found {terminator}; this judge's input {ending}, and has no terminator"
            ),
        ))
    }
}
