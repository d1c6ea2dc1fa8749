//! The part of [`Steps`] that handles JSON values, and decides which of them are records to answer.
//!
//! A *list* is a series of consecutive values that are reached through the same keys, such as the
//! elements of one array. Either all the values of a list are records, or none is. The other lists
//! are skipped, but it is an error if they seem to hold a puzzle.

use super::{Found, ItemOutcome, Steps, out_of_place};
use crate::collections::item::FieldKind;
use crate::collections::layout::{JsonRecords, PuzzlePlace};
use crate::collections::likeness::holds_square;
use crate::collections::names::means_solution;
use crate::memory::TryGrow;
use crate::stream::{Failure, Result};

/// The number of bytes of a skipped list after which no more of its text is collected. The largest
/// grid needs fewer.
const LONGEST_GRID: usize = 4096;

impl Steps<'_> {
    pub(super) fn take_value(&mut self, records: JsonRecords) -> ItemOutcome {
        if self.list.path != Some(self.item.path) {
            if let Some(fault) = self.end_list() {
                self.is_item_pending = true;
                return Err(fault);
            }
            self.list.path = Some(self.item.path);
            self.list.start = self.start;
            self.list.holds_records =
                Some(self.item.path) == records.path || self.begins_like_records()?;
        }
        if self.list.holds_records {
            let has_started = self.has_started();
            let taken = self.take_record();
            self.list.follows_full_grids = self.cell_reader.cells.is_full()
                && taken.is_ok()
                && (self.list.follows_full_grids || !has_started);
            return taken;
        } else if self.layout.is_place_given {
            return Ok(None);
        }
        if self.is_damaged_record() {
            return self.take_record().and(Err(out_of_place(self.start)));
        }
        self.skip_item()?;
        if self.list.text.len() < LONGEST_GRID {
            self.list.text.try_extend(&self.item.bytes)?;
        }
        Ok(Some(Found::OtherValue))
    }

    /// Returns true if the current value may be a damaged puzzle, although its list was not
    /// recognised as records.
    fn is_damaged_record(&self) -> bool {
        let item = &self.item;
        let is_in_list = item.key(0).last().is_none_or(u8::is_ascii_digit);
        is_in_list
            && item.fields[0].kind != FieldKind::Object
            && !means_solution(&item.list_name)
            && self.cell_reader.speller.may_be_damaged_puzzle(item.field_text(0))
    }

    /// Returns true if the current value starts another list of records. For example, a list `hard`
    /// after a list `easy` holds records, but a list of solutions does not.
    fn begins_like_records(&mut self) -> Result<bool> {
        let has_keys = matches!(self.layout.place, PuzzlePlace::Keys(_));
        Ok((has_keys || !self.layout.is_place_given)
            && match self.read_puzzle()? {
                Ok(()) => !self.cell_reader.cells.is_full() && !self.list.follows_full_grids,
                Err(_) => has_keys && !self.cell_reader.picked.fields.is_empty(),
            })
    }

    /// Ends the current list. Returns an error if the list was skipped but its values together look
    /// like the rows or cells of one puzzle.
    pub(super) fn end_list(&mut self) -> Option<Failure> {
        let is_puzzle = holds_square(&self.list.text);
        self.list.text.clear();
        is_puzzle.then(|| out_of_place(self.list.start))
    }
}
