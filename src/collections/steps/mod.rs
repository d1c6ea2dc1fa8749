//! Finds one record after another by running the three reading steps as a [`Layout`] describes:
//! split the input into items, pick the cells' text out of each item, and parse that text.
//!
//! An *item* is a line, a table row, an XML element or a JSON value. A *record* is the part of the
//! input that gets one answer. The sniffer, which guesses the layout, uses the same code as the
//! real run. A layout therefore behaves on the file exactly as it did on the sample.

mod cells;
mod grids;
mod lines;
mod lists;

use super::container::Splitter;
use super::item::Item;
use super::layout::{Container, Header, Layout};
use super::names::means_solution;
use super::record::StatusLine;
use super::record_reader::End;
use super::rows::GridProgress;
use super::spelling::CellStyle;
use super::titles::{Titles, lost_record};
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result};
pub(super) use cells::CellReader;

/// The result of one call of [`Steps::next`].
pub(super) enum Found {
    /// A puzzle. Its cells are in [`Steps::cell_reader`].
    Puzzle,
    StatusLine(StatusLine),
    /// A record that cannot be read. Reading can continue with the next record.
    Fault(Failure),
    /// The row of a table that names its columns.
    Header,
    /// A grid with no blanks and with a label such as `Solution:`. It gets no answer.
    Solution,
    /// A JSON value that is not part of any record.
    OtherValue,
    End(End),
}

/// The result of handling one item. It is `Ok(None)` if there is nothing to report yet, as after a
/// title or a middle row of a grid.
type ItemOutcome = Result<Option<Found>>;

/// A series of consecutive JSON values that are reached through the same keys, such as the elements
/// of one array.
#[derive(Default)]
struct List {
    /// The hash of those keys, or `None` before the first value.
    path: Option<u64>,
    holds_records: bool,
    /// True if every record so far was a grid without blanks. Those grids may have been the
    /// solutions of puzzles in a later list.
    follows_full_grids: bool,
    /// If the list does not hold records, the text of its first values. Together they may be the
    /// rows or the cells of one puzzle.
    text: Vec<u8>,
    /// The position of the list's first value.
    start: Position,
}

pub(super) struct Steps<'a> {
    pub layout: &'a Layout,
    splitter: Splitter,
    pub item: Item,
    pub cell_reader: CellReader,
    pub titles: Titles,
    /// The position of the record that was found last.
    pub start: Position,
    /// Set once there are no more items. An error may still be left to report, such as an
    /// unfinished grid.
    pub end: Option<End>,
    /// The total number of grid rows that were read, including those of unfinished grids.
    pub rows_read: usize,
    rows: GridProgress,
    /// The number of empty table rows that are still to be skipped before the next grid.
    spacers_left: usize,
    list: List,
    /// True if `item` has only served to end the previous record, and must still be handled itself.
    is_item_pending: bool,
}

/// Returns the error for text that may be a puzzle, but does not fit the layout.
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

    /// Reads up to the next record, header or other thing to report. A damaged record is returned
    /// as [`Found::Fault`]. The call fails only if reading cannot continue.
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
            Found::Puzzle | Found::StatusLine(_) => self.titles.pass_record(),
            Found::Fault(_) => self.titles.pass_damaged_record(),
        }
        Ok(found)
    }

    /// Returns true if `self.item` belongs to the record that was found last. Returns false if that
    /// record was ended by the next item or by the end of the input.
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

    /// Skips an item that is not a record. Fails if the item may contain a puzzle.
    fn skip_item(&self) -> ItemOutcome {
        match self.cell_reader.speller.may_hold_puzzle(&self.item.bytes) {
            true => Err(out_of_place(self.item.start())),
            false => Ok(None),
        }
    }

    /// Handles a line of words between records, such as a title.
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

    /// Handles a table row above the first record. It is either the header or a title.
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

    /// Reads the item as a whole puzzle. The inner error says why the item is not a puzzle. The
    /// outer error is any other failure, such as a lack of memory.
    fn read_puzzle(&mut self) -> Result<Result<()>> {
        self.cell_reader.cells.clear();
        Failure::in_text(self.cell_reader.read(self.layout, &self.item))
    }

    /// Handles an item that must be a record, so that it is an error if the item holds neither a
    /// puzzle nor a status line such as `no solution`.
    fn take_record(&mut self) -> ItemOutcome {
        match self.read_puzzle()? {
            Ok(()) => self.finish_puzzle(),
            Err(fault) => match &self.cell_reader.picked.pieces[..] {
                [(text, _)] => StatusLine::of(&self.item.bytes[text.clone()])
                    .map(Found::StatusLine)
                    .map(Some)
                    .ok_or(fault),
                _ => Err(fault),
            },
        }
    }

    /// Makes the last checks on a grid whose cells have all been read, and decides whether it is a
    /// puzzle or a labelled solution.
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

    /// Returns true if the current grid has a label such as `Solution:`. The label is the text
    /// before the grid on its line, or the previous field of its table row. If that is empty, the
    /// label is the line of words above the grid.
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
