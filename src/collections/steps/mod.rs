//! Runs the three steps as a layout says, and finds one record after another. The sniffer and the real
//! run both use this, so what is tried on the sample is what is done to the file.

mod cells;
mod grids;
mod lines;
mod lists;

use super::container::Splitter;
use super::item::Item;
use super::layout::{Container, Header, Layout};
use super::names::means_solution;
use super::record::Verdict;
use super::record_reader::End;
use super::rows::GridProgress;
use super::spelling::CellStyle;
use super::titles::{Titles, lost_record};
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result};
pub(super) use cells::CellReader;

pub(super) enum Found {
    /// Its cells are in [`Steps::cell_reader`].
    Puzzle,
    Verdict(Verdict),
    /// A record that cannot be read. The next one can be looked for.
    Fault(Failure),
    /// The row of a table that names its columns.
    Header,
    /// A full grid under a label such as `Solution:`, which is no puzzle.
    Solution,
    /// A JSON value outside the records.
    OtherValue,
    End(End),
}

/// What an item comes to. `None` for one that ends no record.
type ItemOutcome = Result<Option<Found>>;

/// JSON values that follow each other under the same keys.
#[derive(Default)]
struct List {
    path: Option<u64>,
    holds_records: bool,
    /// All records so far were, and so may have been the solutions of a later list.
    follows_full_grids: bool,
    /// Otherwise its first values, which may be the rows or the cells of one puzzle.
    text: Vec<u8>,
    start: Position,
}

pub(super) struct Steps<'a> {
    pub layout: &'a Layout,
    splitter: Splitter,
    pub item: Item,
    pub cell_reader: CellReader,
    pub titles: Titles,
    /// Where the record that was found last starts.
    pub start: Position,
    /// No item is left, though a fault may be.
    pub end: Option<End>,
    /// Of all grids, whole or not.
    pub rows_read: usize,
    rows: GridProgress,
    spacers_left: usize,
    list: List,
    /// The item has only ended the record before it, and is still to be taken.
    is_item_pending: bool,
}

/// The failure for text that may be a puzzle, but is not where the layout has its puzzles.
fn out_of_place(position: Position) -> Failure {
    Failure::text(
        position,
        "this may be a puzzle, but its size, shape or place differs from the other puzzles",
    )
}

impl<'a> Steps<'a> {
    pub fn new(layout: &'a Layout, splitter: Splitter) -> Self {
        Self {
            layout,
            splitter,
            item: Item::default(),
            cell_reader: CellReader::new(layout.spelling),
            titles: Titles::new(layout.is_rows()),
            start: Position::default(),
            end: None,
            rows_read: 0,
            rows: GridProgress::default(),
            spacers_left: layout.spacing().above_first,
            list: List::default(),
            is_item_pending: false,
        }
    }

    /// Fails only where no later record can be found.
    pub fn next(&mut self, reader: &mut Reader) -> Result<Found> {
        let found = loop {
            if let Some(end) = self.end {
                break self.fault_at_end(end).map_or(Found::End(end), Found::Fault);
            }
            if !std::mem::take(&mut self.is_item_pending) {
                match Failure::in_text(self.splitter.read(reader, &mut self.item))? {
                    Ok(true) => {}
                    Ok(false) => {
                        self.end = Some(End::Input);
                        continue;
                    }
                    Err(fault) if self.splitter.recover(reader)? => {
                        self.item.clear();
                        break Found::Fault(fault);
                    }
                    Err(fault) => return Err(fault),
                }
            }
            self.start = self.item.start();
            match Failure::in_text(self.take_item())? {
                Ok(None) => {}
                Ok(Some(found)) => break found,
                Err(fault) => break Found::Fault(fault),
            }
        };
        match found {
            Found::Fault(failure) if !failure.is_about_text() => return Err(failure),
            Found::Header | Found::OtherValue => {}
            Found::Solution => self.titles.pass_solution(),
            Found::End(_) => self.titles.pass_end(),
            Found::Puzzle | Found::Verdict(_) => self.titles.pass_record(),
            Found::Fault(_) => self.titles.pass_damaged_record(),
        }
        Ok(found)
    }

    /// Whether the item is the record that was found last, and not just what ended it.
    pub fn is_item_the_record(&self) -> bool {
        !self.is_item_pending && self.end.is_none()
    }

    fn has_started(&self) -> bool {
        self.titles.has_passed_record()
    }

    fn fault_at_end(&mut self, end: End) -> Option<Failure> {
        self.break_off_grid(end.describe())
            .or_else(|| self.end_list())
            .or_else(|| self.titles.lost_at_end().map(lost_record))
    }

    /// Passes over an item that is no record, unless it may be a puzzle all the same.
    fn skip_item(&self) -> ItemOutcome {
        match self.cell_reader.speller.may_hold_puzzle(&self.item.bytes) {
            true => Err(out_of_place(self.item.start())),
            false => Ok(None),
        }
    }

    /// Takes a line of words between records, such as a title.
    fn take_words(&mut self) -> ItemOutcome {
        self.skip_item()?;
        if let Some(title) = self.titles.lost_before(&self.item) {
            self.is_item_pending = true;
            return Err(lost_record(title));
        }
        self.titles.add_words(&self.item).map(|()| None)
    }

    fn take_item(&mut self) -> ItemOutcome {
        match self.layout.container {
            Container::Json(records) => self.take_value(records),
            Container::Table { .. } if self.start.line < self.layout.first_line => {
                self.take_heading()
            }
            _ => self.take_line(),
        }
    }

    fn take_heading(&mut self) -> ItemOutcome {
        if self.layout.header.is_none_or(|header| header.line != self.start.line) {
            return self.skip_item();
        }
        Ok(Some(Found::Header))
    }

    fn is_header_again(&self) -> bool {
        self.layout
            .header
            .is_some_and(|header| header.fingerprint == Header::of(&self.item).fingerprint)
    }

    /// Reads the item as a whole puzzle. The inner error says why it is none.
    fn read_puzzle(&mut self) -> Result<Result<()>> {
        self.cell_reader.cells.clear();
        Failure::in_text(self.cell_reader.read(self.layout, &self.item))
    }

    /// Takes an item that can only be a record.
    fn take_record(&mut self) -> ItemOutcome {
        match self.read_puzzle()? {
            Ok(()) => self.finish_puzzle(),
            Err(fault) => match &self.cell_reader.picked.pieces[..] {
                [(text, _)] => Verdict::of(&self.item.bytes[text.clone()])
                    .map(Found::Verdict)
                    .map(Some)
                    .ok_or(fault),
                _ => Err(fault),
            },
        }
    }

    fn finish_puzzle(&self) -> ItemOutcome {
        let cells = &self.cell_reader.cells;
        let spelling = self.layout.spelling;
        let style_counts = cells.style_counts;
        let side = spelling.side;
        if !self.layout.are_symbols_given
            && spelling.symbols.may_mistake_zeros(
                &cells.digits,
                style_counts.of(CellStyle::Zero),
                style_counts.blanks(),
            )
        {
            let last = side - 1;
            return Err(Failure::text(
                self.start,
                format_args!(
                    "cannot tell whether 0 is a digit or a blank; give --symbols 0-{last} or \
                     1-{side}"
                ),
            ));
        }
        if cells.is_full() && self.is_labelled_as_solution() {
            return Ok(Some(Found::Solution));
        }
        if self.layout.has_solutions && cells.is_full() && !self.cell_reader.is_one_of_two {
            return Err(Failure::text(
                self.start,
                "expected a puzzle and its solution, found only a solution",
            ));
        }
        Ok(Some(Found::Puzzle))
    }

    /// The label is the text before the grid on its line, the field before it in a table's row, or else
    /// the line above it.
    #[cold]
    fn is_labelled_as_solution(&self) -> bool {
        let item = &self.item;
        let layout = self.layout;
        let before = match layout.container {
            _ if layout.is_rows() || layout.is_place_given => &[],
            Container::Lines | Container::Elements => &item.bytes[..self.cell_reader.span.start],
            Container::Table { .. } => {
                let field = self.cell_reader.picked.fields.start.checked_sub(1);
                field.map_or(&[][..], |field| item.field_text(field))
            }
            Container::Json(_) => &[],
        };
        means_solution(if before.trim_ascii().is_empty() {
            self.titles.last_words()
        } else {
            before
        })
    }
}
