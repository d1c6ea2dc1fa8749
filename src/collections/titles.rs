//! The lines of words between records. They may be titles or captions, or all that is left of a record.
//!
//! A *gap* is what stands between two records. Words are titles or captions if every gap has as many
//! lines of them. Any other words are [`StrayWords`].

use super::item::Item;
use super::names::means_puzzle;
use super::text_pattern::TextPattern;
use crate::memory::TryGrow;
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayVec;

type Numbered = ArrayVec<(TextPattern, Position), 4>;

#[derive(Clone, Copy, Default)]
struct Gap {
    /// The number of lines of words, and where the first of them starts.
    lines: usize,
    start: Position,
    has_empty_line: bool,
}

/// Words that are not in every gap, and where they start.
#[derive(Clone, Copy)]
pub(super) enum StrayWords {
    /// They are laid out as the heading of a section, or as a footer.
    Heading(Position),
    /// They follow the first record, and are its caption only if words follow the second record too.
    MayBeCaption(Position),
    InPlaceOfRecord(Position),
}

#[derive(Default)]
pub(super) struct Titles {
    /// Whether each record takes several lines, so that one line of words does not look like one.
    are_records_grids: bool,
    /// The gap above the first record, once that record has been found.
    heading: Option<Gap>,
    /// The gap with the fewest lines between two records so far.
    usual: Option<Gap>,
    /// The gap since the last record.
    current: Gap,
    /// The lines that have numbers in the heading, and in the current gap.
    numbered_heading: Numbered,
    numbered: Numbered,
    /// Whether a line of the heading is only a name such as `puzzle`, as the header of a column is.
    has_header: bool,
    last_line: Vec<u8>,
    is_last_line_a_title: bool,
    stray: Option<StrayWords>,
    /// Whether any record was spoilt, and whether the last one was. It is unclear where such a record
    /// ends, so the gaps beside it say nothing about titles.
    has_damaged_record: bool,
    follows_damaged_record: bool,
}

pub(super) fn lost_record(title: Position) -> Failure {
    Failure::text(title, "this title has no puzzle after it")
}

impl Titles {
    pub fn new(are_records_grids: bool) -> Self {
        Self { are_records_grids, ..Self::default() }
    }

    pub fn has_passed_record(&self) -> bool {
        self.heading.is_some()
    }

    pub fn has_header(&self) -> bool {
        self.has_header
    }

    /// The last line of words in the current gap, as it was written.
    pub fn last_words(&self) -> &[u8] {
        if self.current.lines > 0 { &self.last_line } else { &[] }
    }

    /// Whether the next record has a title. Without a heading, words are captions of the record before.
    pub fn is_title_waiting(&self) -> bool {
        self.current.lines > 0 && self.heading.is_none_or(|heading| heading.lines > 0)
    }

    /// The title of the record that was passed last, as it was written.
    pub fn of_last_record(&self) -> &[u8] {
        if self.is_last_line_a_title { &self.last_line } else { &[] }
    }

    /// Whether the input has titles, going by its earlier records, so that `text` may be one.
    pub fn may_be_title(&self, text: &[u8]) -> bool {
        let pattern = TextPattern::of(text);
        let mut numbered = self.numbered_heading.iter().chain(&self.numbered);
        self.usual.is_some_and(|usual| usual.lines > 0)
            || numbered.any(|(known, _)| *known == pattern)
    }

    /// If a numbered title is followed by another like it, its record is lost. Returns its place.
    pub fn lost_before(&self, item: &Item) -> Option<Position> {
        let pattern = TextPattern::of(item.text());
        self.numbered.iter().find(|(earlier, _)| *earlier == pattern).map(|&(_, position)| position)
    }

    pub fn add_empty_line(&mut self) {
        self.current.has_empty_line = true;
    }

    pub fn add_words(&mut self, item: &Item) -> Result<()> {
        if self.current.lines == 0 {
            self.current.start = item.start();
        }
        self.current.lines += 1;
        let pattern = TextPattern::of(item.text());
        if pattern.has_number() && !self.numbered.is_full() {
            self.numbered.push((pattern, item.start()));
        }
        self.has_header |= self.heading.is_none() && means_puzzle(item.text());
        self.last_line.clear();
        Ok(self.last_line.try_extend(&item.written)?)
    }

    /// Forgets the current gap, because it lies inside a record: between a puzzle and its solution.
    pub fn pass_solution(&mut self) {
        self.current = Gap::default();
        self.numbered.clear();
    }

    /// Ends the current gap at a record.
    #[inline]
    pub fn pass_record(&mut self) {
        self.is_last_line_a_title = self.is_title_waiting();
        let gap = std::mem::take(&mut self.current);
        let follows_damaged_record = std::mem::take(&mut self.follows_damaged_record);
        if gap.lines == 0 && self.usual.is_some_and(|usual| usual.lines == 0) {
            return;
        }
        let numbered = self.numbered.take();
        let Some(heading) = self.heading else {
            self.heading = Some(gap);
            self.numbered_heading = numbered;
            return;
        };
        match self.usual {
            _ if follows_damaged_record => {}
            None => {
                self.usual = Some(gap);
                if gap.lines > heading.lines {
                    self.stray = Some(StrayWords::MayBeCaption(gap.start));
                }
            }
            Some(usual) if gap.lines < usual.lines => {
                self.usual = Some(gap);
                self.stray = Some(self.longer_gap(usual, gap, heading.lines > gap.lines));
            }
            Some(usual) if gap.lines > usual.lines => {
                self.stray = Some(self.longer_gap(gap, usual, heading.lines > usual.lines));
            }
            Some(_) => {}
        }
    }

    /// Ends the current gap at a record that cannot be read.
    pub fn pass_damaged_record(&mut self) {
        self.follows_damaged_record = true;
        self.pass_record();
        self.follows_damaged_record = true;
        self.has_damaged_record = true;
    }

    /// Judges a `gap` with more words than the `usual` one. They may head a section only if the first
    /// section has a heading too, and only if they cannot be mistaken for a record on a line.
    fn longer_gap(&self, gap: Gap, usual: Gap, may_be_heading: bool) -> StrayWords {
        let is_set_off = self.are_records_grids || (gap.has_empty_line && !usual.has_empty_line);
        match may_be_heading && is_set_off {
            true => StrayWords::Heading(gap.start),
            false => StrayWords::InPlaceOfRecord(gap.start),
        }
    }

    /// Call this once words that might have been a caption have been reported, so that they count only once.
    pub fn forget_captions(&mut self) {
        self.usual = Some(Gap::default());
    }

    /// At the end of the input, a title like that of the first record has lost its own record.
    pub fn lost_at_end(&self) -> Option<Position> {
        let is_title =
            |pattern: &TextPattern| self.numbered_heading.iter().any(|(known, _)| known == pattern);
        self.numbered.iter().find(|(pattern, _)| is_title(pattern)).map(|&(_, position)| position)
    }

    /// Ends the current gap at the end of the input.
    pub fn pass_end(&mut self) {
        let (Some(heading), last) = (self.heading, self.current) else { return };
        if self.follows_damaged_record || (self.has_damaged_record && self.usual.is_none()) {
            return;
        }
        let usual = self.usual.unwrap_or_default();
        let have_captions = heading.lines < usual.lines;
        self.stray = match last.lines {
            0 => have_captions.then_some(StrayWords::InPlaceOfRecord(usual.start)),
            lines if have_captions && lines <= usual.lines => None,
            // Where each record has a title, these words may be the title of one that is lost.
            _ => Some(self.longer_gap(last, usual, usual.lines == 0 || have_captions)),
        };
    }

    /// The stray words that the last gap has shown, if it has shown any.
    #[inline]
    pub fn take_stray_words(&mut self) -> Option<StrayWords> {
        self.stray.take()
    }
}
