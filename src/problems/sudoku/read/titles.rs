//! Tells the titles and captions of a file's own pattern from words that stray among its records.
//!
//! Words before the first record are its heading. The pattern is that every two records have the
//! same number of lines of words between them, which the words before the first record and after
//! the last account for. Any other words get a warning, since they may stand for a lost puzzle.

use super::text::Text;
use crate::Error;
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayVec;

static STRAY_WORDS: Warning = Warning { plural: "places with stray words" };

/// The start of a text with each number as one `0`, so that `Grid 01` and `Grid 12` are alike.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Stem(ArrayVec<u8, 32>);

impl Stem {
    pub fn of(text: &[u8]) -> Self {
        let mut stem = ArrayVec::new();
        for &byte in text.trim_ascii().iter().take(2 * stem.capacity()) {
            let byte = if byte.is_ascii_digit() { b'0' } else { byte };
            if byte != b'0' || stem.last() != Some(&b'0') {
                stem.try_push(byte).ok();
            }
        }
        Self(stem)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn starts_like(&self, other: &Self) -> bool {
        other.0.iter().any(u8::is_ascii_alphanumeric) && self.0.starts_with(&other.0)
    }

    fn is_numbered(&self) -> bool {
        self.0.contains(&b'0') && self.0.iter().any(|&byte| byte > b'9')
    }
}

/// The lines of words between two records.
#[derive(Clone, Copy, Default)]
struct Gap {
    lines: u64,
    first: Position,
}

#[derive(Default)]
pub(super) struct Titles {
    gap: Gap,
    /// The lines before the first record, once there is one.
    heading_lines: Option<u64>,
    /// The gap that is taken for the pattern, and has had no warning.
    usual: Option<Gap>,
    /// What the first record's numbered title looks like.
    numbered: Option<Stem>,
    /// Such a title that still waits for its record.
    waiting: Option<Position>,
    /// The last line of words in this gap.
    pub last: String,
}

fn lacks_record(title: Position) -> Failure {
    Failure::text(title, "expected a puzzle, found a title with no grid after it")
}

fn warn(warnings: &Warnings, gap: Gap) {
    if gap.lines > 0 {
        warnings.warn(&STRAY_WORDS, gap.first, "these words are no puzzle, and get no answer");
    }
}

impl Titles {
    /// Notes a line of words. Returns the fault of an earlier title that has lost its record.
    pub fn add(&mut self, text: &Text) -> Result<Option<Failure>> {
        let first = if self.gap.lines == 0 { text.start } else { self.gap.first };
        self.gap = Gap { lines: self.gap.lines + 1, first };
        let (stem, is_repeat) = (Stem::of(&text.bytes), self.last == text.written);
        self.last.clear();
        self.last.try_reserve(text.written.len()).map_err(Error::from)?;
        self.last.push_str(&text.written);
        if !stem.is_numbered() || is_repeat {
            return Ok(None);
        }
        if self.numbered.as_ref() != Some(&stem) {
            if self.heading_lines.is_none() {
                (self.numbered, self.waiting) = (Some(stem), Some(text.start));
            }
            return Ok(None);
        }
        // Before any record, `Line 1` and `Line 2` may as well be one heading.
        let lost = self.waiting.replace(text.start).filter(|_| self.heading_lines.is_some());
        if lost.is_some() {
            self.gap = Gap { lines: 1, first: text.start };
        }
        Ok(lost.map(lacks_record))
    }

    #[inline]
    pub fn note_record(&mut self, warnings: &Warnings) {
        let gap = std::mem::take(&mut self.gap);
        self.waiting = None;
        self.last.clear();
        match (self.heading_lines, self.usual) {
            (None, _) => self.heading_lines = Some(gap.lines),
            (_, None) => self.usual = Some(gap),
            (_, Some(usual)) if gap.lines > usual.lines => warn(warnings, gap),
            (_, Some(usual)) if gap.lines < usual.lines => {
                warn(warnings, usual);
                self.usual = Some(gap);
            }
            _ => {}
        }
    }

    /// Returns the fault of a last title that has no record.
    pub fn finish(&mut self, warnings: &Warnings) -> Option<Failure> {
        let (heading_lines, usual, tail) =
            (self.heading_lines?, self.usual.unwrap_or_default(), self.gap);
        if let Some(title) = self.waiting {
            return Some(lacks_record(title));
        }
        if usual.lines > heading_lines + tail.lines {
            warn(warnings, usual);
        }
        // Captions are what the heading does not account for.
        if tail.lines > usual.lines.saturating_sub(heading_lines) {
            warn(warnings, tail);
        }
        None
    }
}
