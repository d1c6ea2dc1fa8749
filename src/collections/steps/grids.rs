//! The part of [`Steps`] that assembles grids when each *item* (a line or a table row) holds one
//! row of a puzzle.
//!
//! A *spacer* is an empty spreadsheet row between two grids. A *band* is a group of rows between
//! two empty lines or borders, normally one box high.

use super::{ItemOutcome, Steps, out_of_place};
use crate::collections::likeness::{is_border, is_missing_value};
use crate::stream::{Failure, Result};
use std::mem::{replace, take};

impl Steps<'_> {
    /// Handles an item that may be a row of a grid. It may also turn out to be a header, a spacer,
    /// a border or a title.
    pub(super) fn take_row(&mut self) -> ItemOutcome {
        let item = &self.item;
        let is_empty =
            self.layout.is_table() && item.fields.iter().all(|field| field.range.is_empty());
        if self.rows.count == 0 {
            if !self.rows.has_header && self.is_header_again() {
                self.rows.has_header = true;
                return Ok(None);
            } else if is_empty && self.spacers_left > 0 {
                self.spacers_left -= 1;
                return Ok(None);
            }
            self.cell_reader.cells.clear();
        }
        let is_drawn = is_border(item.text()) && item.text() != b"\"\"";
        if !is_drawn || self.layout.has_border_like_blanks {
            match Failure::in_text(self.cell_reader.read(self.layout, item))? {
                Ok(()) => return self.add_row(is_empty),
                Err(_) if is_drawn || self.is_only_source_code() => {}
                Err(fault) => return self.take_unreadable_row(fault),
            }
        }
        self.take_divider(is_empty)
    }

    /// Returns true if the line has no cells once its source code is removed, as in `board = [`.
    fn is_only_source_code(&self) -> bool {
        let [(text, _)] = &self.cell_reader.picked.pieces[..] else { return false };
        is_border(&self.item.bytes[text.clone()]) && !is_missing_value(self.item.text())
    }

    /// Adds the row that was just read to the current grid, and finishes the puzzle if this was its
    /// last row. `is_empty` is true for a table row whose fields are all empty.
    fn add_row(&mut self, is_empty: bool) -> ItemOutcome {
        if self.rows.lacks_gap() {
            self.end_grid_first("a band of rows without the empty line that earlier bands have")?;
        }
        let is_spacer_due = self.has_started()
            && !self.titles.is_title_waiting()
            && self.layout.spacing().between < usize::MAX;
        if take(&mut self.spacers_left) > 0 && is_spacer_due {
            return self.add_damaged_row(
                self.item.fault(0, "expected an empty row, as between the other grids"),
            );
        }
        for text in self.cell_reader.text_around_cells(&self.item) {
            if self.cell_reader.speller.may_hold_puzzle(&self.item.bytes[text.clone()]) {
                return self.add_damaged_row(out_of_place(self.item.position(text.start)));
            }
        }
        self.rows_read += 1;
        self.rows.has_content |= !is_empty;
        self.rows.divisions |= self.cell_reader.cells.divisions;
        if !self.count_row() {
            return Ok(None);
        }
        let rows = take(&mut self.rows);
        if rows.is_broken || (self.has_started() && !rows.has_content) {
            return Ok(None);
        }
        self.start = rows.start;
        let side = self.layout.spelling.side;
        let drawn = match rows.drawn_boxes(side) {
            [Some(height), None] => Some([height, side / height]),
            [_, Some(width)] => Some([side / width, width]),
            [None, None] => None,
        };
        match (drawn, self.layout.usual_boxes) {
            (Some(drawn @ [height, width]), Some(usual)) if drawn != usual => Err(Failure::text(
                rows.start,
                format_args!(
                    "this grid is drawn with boxes of {height}×{width}, which are not the usual \
                     ones; give --box"
                ),
            )),
            _ => self.finish_puzzle(),
        }
    }

    /// Counts one more row of the current grid. Returns true if it was the grid's last row.
    fn count_row(&mut self) -> bool {
        if self.rows.count == 0 {
            self.rows.start = self.start;
        }
        self.rows.count += 1;
        let is_last = self.rows.count == self.layout.spelling.side;
        if is_last {
            self.spacers_left = self.layout.spacing().between;
        }
        is_last
    }

    /// Handles an item that could not be read as a row. The item is skipped, treated as a title, or
    /// reported with `fault` as a damaged row.
    fn take_unreadable_row(&mut self, fault: Failure) -> ItemOutcome {
        let text = self.item.text();
        let speller = &self.cell_reader.speller;
        match text {
            // A saved `.ss` game lists the player's moves after the grid, as in `I006`. Skip them.
            [b'I' | b'E', digits @ ..]
                if self.has_started()
                    && (3..=5).contains(&digits.len())
                    && digits.iter().all(u8::is_ascii_digit) =>
            {
                return Ok(None);
            }
            // These lines start the sections of a saved `.sdk` game. Only `[Puzzle]` is read.
            b"[Puzzle]" | b"[State]" | b"[PencilMarks]" => {
                let is_passed_over = text != b"[Puzzle]";
                self.end_grid_first("another section")?;
                self.rows.is_broken = is_passed_over;
                return Ok(None);
            }
            _ => {}
        }
        let is_between_grids = !self.rows.has_content && !self.rows.is_broken;
        if is_between_grids && (is_missing_value(text) || speller.may_hold_puzzle(text)) {
            return Err(fault);
        }
        if !self.is_like_row() && (is_between_grids || self.titles.may_be_title(text)) {
            self.end_grid_first("words")?;
            return self.take_words();
        }
        self.add_damaged_row(fault)
    }

    /// Counts the item as a row of the current grid, and marks that grid as broken. Returns `fault`
    /// only if it is the first error in the grid.
    fn add_damaged_row(&mut self, fault: Failure) -> ItemOutcome {
        self.spacers_left = 0;
        let was_broken = replace(&mut self.rows.is_broken, true);
        if self.count_row() {
            self.rows = Default::default();
        }
        if was_broken { Ok(None) } else { Err(fault) }
    }

    /// Returns true if the item looks like a damaged row rather than a title or a header. In a
    /// spreadsheet, a title has words in the first column and at most one valid cell. A header
    /// fills most columns and has no valid cell.
    fn is_like_row(&self) -> bool {
        let item = &self.item;
        let speller = &self.cell_reader.speller;
        if 3 * item.fields.len() < 2 * self.layout.spelling.side {
            return speller.is_like_row(item.text());
        }
        let filled = (0..item.fields.len())
            .map(|index| item.field_text(index))
            .filter(|field| !field.is_empty());
        let cells = filled.clone().filter(|field| speller.is_cell(field)).count();
        let is_words = |field: &[u8]| {
            field.len() > 1
                && field.iter().any(|&byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
                && !is_missing_value(field)
        };
        let is_header = cells == 0 && 2 * filled.count() > self.layout.spelling.side;
        !(is_header || (is_words(item.field_text(0)) && cells <= 1))
    }

    /// Handles an empty line (if `is_gap`) or a border. Inside a grid, it may separate two bands.
    /// If it cannot, the grid has ended too early, which is an error.
    pub(super) fn take_divider(&mut self, is_gap: bool) -> ItemOutcome {
        let side = self.layout.spelling.side;
        let may_end_grid = is_gap
            && 2 * self.rows.count == side
            && self.rows.is_first_gap()
            && !self.layout.spacing().has_middle_gap;
        let is_stray = is_gap && self.layout.spacing().has_stray_gaps;
        if self.rows.count > 0 && !is_stray && (may_end_grid || !self.rows.divide(is_gap, side)) {
            self.end_grid_first(if is_gap { "an empty line" } else { "a border" })?;
        }
        Ok(None)
    }

    /// Ends the current grid before the current item, which `found` describes. If the grid lacks
    /// rows, fails and leaves the item to be handled again on the next call.
    pub(super) fn end_grid_first(&mut self, found: &str) -> Result<()> {
        let Some(fault) = self.break_off_grid(found) else { return Ok(()) };
        self.is_item_pending = true;
        Err(fault)
    }

    /// Discards the unfinished grid, and returns an error that says what was `found` instead of its
    /// next row. Returns `None` if the grid had no content or was already broken.
    pub(super) fn break_off_grid(&mut self, found: &str) -> Option<Failure> {
        let rows = take(&mut self.rows);
        let row = rows.count + 1;
        let line = rows.start.line;
        let message = format_args!(
            "expected row {row} of the grid that starts on line {line}, found {found}"
        );
        (rows.has_content && !rows.is_broken).then(|| Failure::text(self.item.start(), message))
    }
}
