//! Which of a JSON text's lists hold records.

use super::{Found, ItemOutcome, Steps, out_of_place};
use crate::collections::item::FieldKind;
use crate::collections::layout::{JsonRecords, PuzzlePlace};
use crate::collections::likeness::holds_square;
use crate::collections::names::means_solution;
use crate::memory::TryGrow;
use crate::stream::{Failure, Result};

/// More than the rows or cells of the largest grid take.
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

    /// Whether a value of a list that holds no records may be a puzzle all the same.
    fn is_damaged_record(&self) -> bool {
        let item = &self.item;
        let is_in_list = item.key(0).last().is_none_or(u8::is_ascii_digit);
        is_in_list
            && item.fields[0].kind != FieldKind::Object
            && !means_solution(&item.list_name)
            && self.cell_reader.speller.may_be_damaged_puzzle(item.field_text(0))
    }

    /// As `hard` does after `easy`, and a list of solutions does not.
    fn begins_like_records(&mut self) -> Result<bool> {
        let has_keys = matches!(self.layout.place, PuzzlePlace::Keys(_));
        Ok((has_keys || !self.layout.is_place_given)
            && match self.read_puzzle()? {
                Ok(()) => !self.cell_reader.cells.is_full() && !self.list.follows_full_grids,
                Err(_) => has_keys && !self.cell_reader.picked.fields.is_empty(),
            })
    }

    pub(super) fn end_list(&mut self) -> Option<Failure> {
        let is_puzzle = holds_square(&self.list.text);
        self.list.text.clear();
        is_puzzle.then(|| out_of_place(self.list.start))
    }
}
