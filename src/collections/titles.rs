//! Tracks the lines of words between the records of a Sudoku file. Such a line may be a *title*
//! (above its puzzle), a *caption* (below its puzzle), or all that is left of a damaged record.
//!
//! A *gap* is the text between two records, and the *heading* is the text above the first record.
//! Words count as titles or captions if every gap has the same number of lines of words. Any other
//! words are [`StrayWords`]. `steps` reports each line and record to [`Titles`], and
//! `record_reader` turns stray words into a warning or an error.

use super::item::Item;
use super::names::means_puzzle;
use super::text_pattern::TextPattern;
use crate::memory::TryGrow;
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayVec;

/// The pattern and position of up to four lines that contain a number, such as `Grid 01`.
type Numbered = ArrayVec<(TextPattern, Position), 4>;

#[derive(Clone, Copy, Default)]
struct Gap {
    /// The number of lines of words.
    lines: usize,
    /// The position of the first line of words.
    start: Position,
    has_empty_line: bool,
}

/// Words that appear in some gaps but not in all. Each variant holds their position.
#[derive(Clone, Copy)]
pub(super) enum StrayWords {
    /// The words are laid out like the heading of a section, or like a footer.
    Heading(Position),
    /// The words follow the first record. They are its caption only if words also follow the second
    /// record.
    MayBeCaption(Position),
    /// The words may be the remains of a lost record.
    InPlaceOfRecord(Position),
}

#[derive(Default)]
pub(super) struct Titles {
    /// True if each record takes several lines, so that one line of words cannot be mistaken for a
    /// record.
    are_records_grids: bool,
    /// The gap above the first record, once that record has been found.
    heading: Option<Gap>,
    /// The gap with the fewest lines between two records so far.
    usual: Option<Gap>,
    /// The gap since the last record.
    current: Gap,
    /// The lines of the heading that contain a number.
    numbered_heading: Numbered,
    /// The lines of the current gap that contain a number.
    numbered: Numbered,
    /// True if a line of the heading is just a name such as `puzzle`, like the header of a table
    /// with one column.
    has_header: bool,
    /// The most recent line of words, as it was written.
    last_line: Vec<u8>,
    /// True if `last_line` is the title of the most recent record.
    is_last_line_a_title: bool,
    stray: Option<StrayWords>,
    /// True if any record so far could not be read.
    has_damaged_record: bool,
    /// True if the most recent record could not be read. It is unclear where such a record starts
    /// and ends, so the gaps next to it are not compared with other gaps.
    follows_damaged_record: bool,
}

/// Returns the error for a title whose puzzle is missing.
pub(super) fn lost_record(title: Position) -> Failure {
    Failure::text(title, "this title has no puzzle after it")
}

impl Titles {
    pub fn new(are_records_grids: bool) -> Self {
        Self { are_records_grids, ..Self::default() }
    }

    /// Returns true if at least one record has been found.
    pub fn has_passed_record(&self) -> bool {
        self.heading.is_some()
    }

    pub fn has_header(&self) -> bool {
        self.has_header
    }

    /// Returns the last line of words in the current gap as it was written, or an empty slice if
    /// the gap has no words.
    pub fn last_words(&self) -> &[u8] {
        if self.current.lines > 0 { &self.last_line } else { &[] }
    }

    /// Returns true if the current gap has a title for the next record. If the first record had no
    /// words above it, words count as a caption of the previous record instead.
    pub fn is_title_waiting(&self) -> bool {
        self.current.lines > 0 && self.heading.is_none_or(|heading| heading.lines > 0)
    }

    /// Returns the title of the most recent record as it was written, or an empty slice if that
    /// record has no title.
    pub fn of_last_record(&self) -> &[u8] {
        if self.is_last_line_a_title { &self.last_line } else { &[] }
    }

    /// Returns true if `text` may be a title. That is the case if every gap so far has words, or if
    /// `text` has the same pattern as a numbered line in the heading or in the current gap.
    pub fn may_be_title(&self, text: &[u8]) -> bool {
        let pattern = TextPattern::of(text);
        let mut numbered = self.numbered_heading.iter().chain(&self.numbered);
        self.usual.is_some_and(|usual| usual.lines > 0)
            || numbered.any(|(known, _)| *known == pattern)
    }

    /// Checks whether `item` is a second numbered title in the same gap, such as `Grid 03` directly
    /// after `Grid 02`. If so, the earlier title has lost its record, and its position is returned.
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

    /// Discards the current gap. Call this after a labelled solution: the text between a puzzle and
    /// its solution is inside one record.
    pub fn pass_solution(&mut self) {
        self.current = Gap::default();
        self.numbered.clear();
    }

    /// Ends the current gap because a record was found. Notes stray words if this gap and the usual
    /// gap have different numbers of lines.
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

    /// Classifies the words in a `gap` that has more lines than the `usual` gap. They are a heading
    /// or a footer only if the caller allows that with `may_be_heading`, and if they cannot be
    /// mistaken for a one-line record. For a section heading, callers require that the first
    /// section has a heading too.
    fn longer_gap(&self, gap: Gap, usual: Gap, may_be_heading: bool) -> StrayWords {
        let is_set_off = self.are_records_grids || (gap.has_empty_line && !usual.has_empty_line);
        match may_be_heading && is_set_off {
            true => StrayWords::Heading(gap.start),
            false => StrayWords::InPlaceOfRecord(gap.start),
        }
    }

    /// Records that the file has no captions. Call this when [`StrayWords::MayBeCaption`] turns out
    /// to be an error, so that the same words are not reported again.
    pub fn forget_captions(&mut self) {
        self.usual = Some(Gap::default());
    }

    /// Returns the position of a numbered title that has no record after it at the end of the
    /// input. Only a line with the same pattern as a line of the heading counts as such a title.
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
            // If every record has a title, these last words may be the title of a lost record, so
            // they must not be accepted as a footer.
            _ => Some(self.longer_gap(last, usual, usual.lines == 0 || have_captions)),
        };
    }

    /// Returns and clears the stray words that were noted when the last gap ended.
    #[inline]
    pub fn take_stray_words(&mut self) -> Option<StrayWords> {
        self.stray.take()
    }
}
