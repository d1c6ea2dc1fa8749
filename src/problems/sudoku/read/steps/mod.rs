//! Runs the three steps as a layout says, and finds one record after another. The sniffer and the real
//! run both use this, so what is tried on the sample is what is done to the file.

mod cells;
mod grids;
mod lines;
mod lists;
mod skipped;

use super::container::Splitter;
use super::item::Item;
use super::layout::{Container, Header, Layout};
use super::names::means_rules;
use super::record::Verdict;
use super::rows::Rows;
use super::spelling::Look;
use super::titles::{Titles, lost_record};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Position, Result};
pub(super) use cells::CellReader;

pub(super) enum Found {
    /// Its cells are in [`Steps::cell_reader`].
    Puzzle,
    Verdict(Verdict),
    /// A record that cannot be read. The next one can be looked for.
    Fault(Failure),
    Header,
    /// With what ended the input, unless that was its end.
    End(Option<&'static str>),
}

/// What an item comes to. `None` for one that ends no record.
type Taken = Result<Option<Found>>;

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

pub(super) struct Steps<'a, 'w> {
    pub layout: &'a Layout,
    warnings: &'a Warnings<'w>,
    splitter: Splitter,
    pub item: Item,
    pub cell_reader: CellReader,
    pub titles: Titles,
    /// Where the record that was found last starts.
    pub start: Position,
    pub has_started: bool,
    /// No item is left, though a fault may be.
    pub end: Option<Option<&'static str>>,
    /// Of all grids, whole or not.
    pub rows_read: usize,
    rows: Rows,
    spacers_left: usize,
    list: List,
    /// The item has only ended the record before it, and is still to be taken.
    is_item_left: bool,
    /// The last record's title is kept until the next is looked for.
    is_title_held: bool,
}

impl<'a, 'w> Steps<'a, 'w> {
    pub fn new(layout: &'a Layout, splitter: Splitter, warnings: &'a Warnings<'w>) -> Self {
        let (item, titles, start, has_started, end, rows_read) = Default::default();
        let (rows, list, is_item_left, is_title_held) = Default::default();
        let cell_reader = CellReader::new(layout.spelling);
        let spacers_left = layout.spacing().above_first;
        Self {
            layout,
            warnings,
            splitter,
            item,
            cell_reader,
            titles,
            start,
            has_started,
            end,
            rows_read,
            rows,
            spacers_left,
            list,
            is_item_left,
            is_title_held,
        }
    }

    /// Fails only where no later record can be found.
    pub fn next(&mut self, reader: &mut Reader) -> Result<Found> {
        self.release_title();
        let found = loop {
            if let Some(end) = self.end {
                break self.fault_at_end(end).map_or(Found::End(end), Found::Fault);
            }
            if !std::mem::take(&mut self.is_item_left) {
                match Failure::in_text(self.splitter.read(reader, &mut self.item))? {
                    Ok(true) => {}
                    Ok(false) => {
                        self.end = Some(None);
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
            Found::Header | Found::End(_) => {}
            _ => (self.has_started, self.is_title_held) = (true, true),
        }
        Ok(found)
    }

    /// For a record that a fast path has taken.
    #[inline]
    pub fn pass_record(&mut self) {
        self.release_title();
        self.is_title_held = true;
    }

    /// Whether the item is the record that was found last, and not just what ended it.
    pub fn is_item_the_record(&self) -> bool {
        !self.is_item_left && self.end.is_none()
    }

    #[inline]
    fn release_title(&mut self) {
        if std::mem::take(&mut self.is_title_held)
            && let Some(stray) = self.titles.pass_record()
        {
            self.warn_of_words(stray);
        }
    }

    fn fault_at_end(&mut self, end: Option<&str>) -> Option<Failure> {
        let fault = self.break_off_grid(end.unwrap_or("the end of the input"));
        let fault = fault
            .or_else(|| self.end_list())
            .or_else(|| self.titles.lost_at_end().map(lost_record));
        if fault.is_none()
            && let Some(stray) = self.titles.stray_at_end()
        {
            self.warn_of_words(stray);
        }
        fault
    }

    fn take_item(&mut self) -> Taken {
        match self.layout.container {
            Container::Json(records) => self.take_value(records),
            Container::Table { .. } if self.start.line < self.layout.first_line => {
                self.take_heading()
            }
            _ => self.take_line(),
        }
    }

    fn take_heading(&mut self) -> Taken {
        if self.layout.header.is_none_or(|header| header.line != self.start.line) {
            return self.pass_over();
        }
        let (item, mut fields) = (&self.item, self.item.fields.iter());
        if let Some(name) = fields.find(|field| means_rules(&item.bytes[field.range.clone()])) {
            self.warn_of_rules(item.position(name.range.start), item.quote(name.range.clone()));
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
    fn take_record(&mut self) -> Taken {
        match self.read_puzzle()? {
            Ok(()) => self.look_beside().and_then(|()| self.finish_puzzle()),
            Err(fault) => match &self.cell_reader.picked.pieces[..] {
                [(text, _)] => Verdict::of(&self.item.bytes[text.clone()])
                    .map(Found::Verdict)
                    .map(Some)
                    .ok_or(fault),
                _ => Err(fault),
            },
        }
    }

    fn finish_puzzle(&self) -> Taken {
        let (cells, spelling) = (&self.cell_reader.cells, self.layout.spelling);
        let (tally, side) = (cells.tally, spelling.side);
        if !self.layout.are_symbols_given
            && spelling.symbols.may_mistake_zeros(
                &cells.digits,
                tally.of(Look::Zero),
                tally.blanks(),
            )
        {
            let last = side - 1;
            return Err(Failure::text(
                self.start,
                format_args!(
                    "cannot tell whether 0 is a digit or a blank; give --symbols 0-{last} or 1-{side}"
                ),
            ));
        }
        if self.layout.has_solutions && cells.is_full() && !self.cell_reader.is_one_of_two {
            return Err(Failure::text(
                self.start,
                "expected a puzzle and its solution, found only a solution",
            ));
        }
        Ok(Some(Found::Puzzle))
    }
}
