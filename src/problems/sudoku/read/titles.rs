//! The lines of words between records: titles, captions, or all that is left of a record.

use super::item::Item;
use super::outline::Outline;
use crate::memory::TryGrow;
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayVec;

type Numbered = ArrayVec<(Outline, Position), 4>;

/// The lines of words in one gap between records.
#[derive(Clone, Copy, Default)]
struct Gap {
    lines: usize,
    start: Position,
}

#[derive(Default)]
pub(super) struct Titles {
    /// Above the first record, between the first two, and since the last.
    heading: Option<Gap>,
    usual: Option<Gap>,
    current: Gap,
    /// The lines with numbers in the heading, and in the current gap.
    numbered_heading: Numbered,
    numbered: Numbered,
    last_line: Vec<u8>,
}

pub(super) fn lost_record(title: Position) -> Failure {
    Failure::text(title, "this title has no puzzle after it")
}

impl Titles {
    /// The title of the record that comes next, as it was written. Without a heading, words between
    /// records are captions of the record before.
    pub fn last(&self) -> &[u8] {
        let is_title =
            self.current.lines > 0 && self.heading.is_none_or(|heading| heading.lines > 0);
        if is_title { &self.last_line } else { &[] }
    }

    /// Whether the input has titles, going by its earlier records, so that `text` may be one.
    pub fn may_be_title(&self, text: &[u8]) -> bool {
        let (outline, mut numbered) =
            (Outline::of(text), self.numbered_heading.iter().chain(&self.numbered));
        self.usual.is_some_and(|usual| usual.lines > 0)
            || numbered.any(|(known, _)| *known == outline)
    }

    /// If a numbered title is followed by another like it, its record is lost. Returns its place.
    pub fn lost_before(&self, item: &Item) -> Option<Position> {
        let outline = Outline::of(item.text());
        self.numbered.iter().find(|(earlier, _)| *earlier == outline).map(|&(_, position)| position)
    }

    pub fn add(&mut self, item: &Item) -> Result<()> {
        if self.current.lines == 0 {
            self.current.start = item.start();
        }
        self.current.lines += 1;
        let outline = Outline::of(item.text());
        if outline.has_number() && !self.numbered.is_full() {
            self.numbered.push((outline, item.start()));
        }
        self.last_line.clear();
        Ok(self.last_line.try_extend(&item.written)?)
    }

    /// Ends a gap. If the gaps differ in their number of lines, returns where some stand.
    #[inline]
    pub fn pass_record(&mut self) -> Option<Position> {
        if self.current.lines == 0 && self.usual.is_some_and(|usual| usual.lines == 0) {
            return None;
        }
        let (gap, numbered) = (std::mem::take(&mut self.current), self.numbered.take());
        if self.heading.is_none() {
            (self.heading, self.numbered_heading) = (Some(gap), numbered);
            return None;
        }
        let usual = self.usual.get_or_insert(gap);
        if gap.lines < usual.lines {
            return Some(std::mem::replace(usual, gap).start);
        }
        (gap.lines > usual.lines).then_some(gap.start)
    }

    /// At the end of the input, a title like that of the first record has lost its own.
    pub fn lost_at_end(&self) -> Option<Position> {
        let is_title =
            |outline: &Outline| self.numbered_heading.iter().any(|(known, _)| known == outline);
        self.numbered.iter().find(|(outline, _)| is_title(outline)).map(|&(_, position)| position)
    }

    /// At the end of the input, returns where words stand that are neither titles nor captions.
    pub fn stray_at_end(&self) -> Option<Position> {
        let (heading, usual, last) = (self.heading?, self.usual.unwrap_or_default(), self.current);
        match last.lines {
            0 => (heading.lines < usual.lines).then_some(usual.start),
            lines => (lines > usual.lines || heading.lines == usual.lines).then_some(last.start),
        }
    }
}
