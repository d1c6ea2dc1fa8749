//! The part of [`Steps`] that handles every *item* other than JSON: a line, a table row or an XML
//! element. It decides whether the item is a record (the input for one answer), one row of a grid,
//! or text between records.

use super::{Found, ItemOutcome, Steps};
use crate::collections::layout::Container;
use crate::collections::likeness::{is_border, is_missing_value};
use crate::collections::line::{LineKind, classify};
use crate::collections::names::{means_puzzle, means_solution};
use crate::collections::record_reader::End;
use crate::collections::words::{names, words};

impl Steps<'_> {
    pub(super) fn take_line(&mut self) -> ItemOutcome {
        match classify(&self.item, self.layout.container) {
            LineKind::Empty => {
                self.titles.add_empty_line();
                if self.has_started() {
                    self.spacers_left = 0;
                }
                self.take_divider(true)
            }
            LineKind::Comment => self.skip_item(),
            LineKind::EndWord => {
                self.end = Some(End::Word);
                Ok(None)
            }
            LineKind::StatusLine(status) => {
                self.end_grid_first("another record").map(|()| Some(Found::StatusLine(status)))
            }
            LineKind::Other if self.layout.is_rows() => self.take_row(),
            LineKind::Other if self.is_only_border() => Ok(None),
            LineKind::Other if !self.layout.is_table() => self.take_puzzle_or_words(),
            LineKind::Other if self.is_header_again() => Ok(None),
            LineKind::Other => self.take_record(),
        }
    }

    /// Returns true if the item is a border, such as a line of dashes. If the file writes blanks in
    /// that way and the line has exactly a puzzle's length, it is an empty puzzle instead.
    fn is_only_border(&self) -> bool {
        let text = self.item.text();
        let run_len = self.cell_reader.speller.run_len();
        let cells = words(text, 0..text.len()).map(|word| word.len());
        is_border(text)
            && !is_missing_value(text)
            && !(self.layout.has_border_like_blanks && Some(cells.sum()) == run_len)
    }

    fn take_puzzle_or_words(&mut self) -> ItemOutcome {
        match self.read_puzzle()? {
            Ok(()) => self.finish_puzzle(),
            Err(fault) if self.is_like_record() => Err(fault),
            Err(_) if self.layout.container == Container::Elements => self.skip_item(),
            Err(_) => self.take_words(),
        }
    }

    /// Returns true if a line that could not be read as a puzzle looks like a damaged record,
    /// rather than like a title.
    fn is_like_record(&self) -> bool {
        let text = self.item.text();
        let speller = &self.cell_reader.speller;
        let is_title_number = text.iter().all(u8::is_ascii_digit)
            && text.len() <= if self.has_started() { 4 } else { 7 };
        let is_only_numbers =
            text.iter().all(|byte| byte.is_ascii_digit() || b" \t".contains(byte));
        let likeness = speller.likeness(text);
        let is_only_cells = is_only_numbers
            || (likeness.other_words == 0
                && likeness.cells > 0
                && !text.iter().any(u8::is_ascii_alphabetic));
        // A heading may start with a number, just like a record with an id. The difference is that
        // a heading continues with several words.
        let is_heading = !self.has_started() && text[0].is_ascii_digit() && names(text).count() > 1;
        let has_label = self.layout.label.begins(text) && !is_heading;
        let is_under_header =
            self.titles.has_header() && !means_puzzle(text) && !means_solution(text);
        has_label
            || is_under_header
            || text.contains(&0)
            || is_missing_value(text)
            || speller.is_like_puzzle(text)
            || (is_only_cells && !is_title_number)
    }
}
