//! Joins the place to the spelling: reads the cells that an item holds.

use crate::collections::item::Item;
use crate::collections::layout::{Layout, Spelling};
use crate::collections::likeness::is_rounded_number;
use crate::collections::place::Picked;
use crate::collections::spelling::{Cells, Speller};
use crate::collections::words::runs;
use crate::stream::{Failure, Result};
use std::ops::Range;

pub(in crate::collections) struct CellReader {
    pub speller: Speller,
    pub picked: Picked,
    pub cells: Cells,
    /// Where the cells stand, if they are all in one piece of text.
    pub span: Range<usize>,
    /// That text has another grid too.
    pub is_one_of_two: bool,
    /// Where that other grid starts, if both have blanks.
    pub second_puzzle: Option<usize>,
    /// Working space for grids that are not the record's puzzle.
    spare: Cells,
}

impl CellReader {
    pub fn new(spelling: Spelling) -> Self {
        Self {
            speller: Speller::new(spelling),
            picked: Picked::default(),
            cells: Cells::default(),
            span: 0..0,
            is_one_of_two: false,
            second_puzzle: None,
            spare: Cells::default(),
        }
    }

    /// Adds the item's cells, or none.
    pub fn read(&mut self, layout: &Layout, item: &Item) -> Result<()> {
        let len = self.cells.digits.len();
        let style_counts = self.cells.style_counts;
        self.picked
            .pick(layout, item)
            .and_then(|()| self.spell(item))
            .inspect_err(|_| self.cells.go_back_to(len, style_counts))
    }

    /// Adds the cells that were picked.
    pub fn spell(&mut self, item: &Item) -> Result<()> {
        self.is_one_of_two = false;
        self.second_puzzle = None;
        if let [(text, count)] = &self.picked.pieces[..] {
            self.span = text.clone();
            if *count > self.speller.spelling.side {
                return self.find_puzzle(item, text.clone());
            }
        }
        self.picked.pieces.iter().try_for_each(|(text, count)| {
            self.speller.read(item, text.clone(), *count, &mut self.cells)
        })
    }

    /// The text before and after the cells that were read, in their own line or field.
    pub fn text_around_cells(&self, item: &Item) -> [Range<usize>; 2] {
        if self.picked.pieces.len() != 1 {
            return [0..0, 0..0];
        }
        let field = item.fields.get(self.picked.fields.start);
        let text = field.map_or(0..item.bytes.len(), |field| field.range.clone());
        [text.start..self.span.start, self.span.end..text.end]
    }

    /// A puzzle that is one run may stand among other words. Of two, the one with more blanks is meant.
    fn find_puzzle(&mut self, item: &Item, text: Range<usize>) -> Result<()> {
        let len = self.speller.run_len();
        let mut found = 0;
        for run in runs(&item.bytes, text.clone()).filter(|run| Some(run.len()) == len) {
            self.spare.clear();
            if Failure::in_text(self.speller.read_run(item, run.clone(), &mut self.spare))?.is_err()
            {
                continue;
            }
            if found > 0 && !self.spare.is_full() && !self.cells.is_full() {
                self.second_puzzle.get_or_insert(run.start);
            }
            if found == 0 || self.spare.style_counts.blanks() > self.cells.style_counts.blanks() {
                std::mem::swap(&mut self.cells, &mut self.spare);
                self.span = run;
            }
            found += 1;
        }
        self.is_one_of_two = found > 1;
        if found == 0 {
            return self.read_all_of(item, text);
        } else if !self.cells.is_full() {
            return refuse_hodoku_moves(item, &self.span);
        }
        // The solution must not stand in for a puzzle that is damaged, or laid out otherwise.
        let mut rest = [text.start..self.span.start, self.span.end..text.end].into_iter();
        let Some(other) =
            rest.find(|rest| self.speller.is_like_open_puzzle(&item.bytes[rest.clone()]))
        else {
            return Ok(());
        };
        self.span = other.clone();
        self.is_one_of_two = true;
        self.read_all_of(item, other)
    }

    fn read_all_of(&mut self, item: &Item, text: Range<usize>) -> Result<()> {
        read_whole_text(&self.speller, item, text, &mut self.cells)
    }

    /// Reads other text of the record as a grid, and tells whether that is the record's own puzzle again.
    /// The inner error says why the text is no grid.
    pub fn read_other_grid(&mut self, item: &Item, text: Range<usize>) -> Result<Result<bool>> {
        let read = Failure::in_text(read_whole_text(&self.speller, item, text, &mut self.spare))?;
        Ok(read.map(|()| self.spare.digits == self.cells.digits))
    }
}

/// Reads all of a text as one puzzle. If the text is more than that, the fault is put down to the word
/// that is most like a puzzle.
fn read_whole_text(
    speller: &Speller,
    item: &Item,
    text: Range<usize>,
    cells: &mut Cells,
) -> Result<()> {
    let mut read = |text: Range<usize>| {
        cells.clear();
        speller.read(item, text, speller.spelling.side.pow(2), cells)
    };
    let Err(fault) = Failure::in_text(read(text.clone()))? else { return Ok(()) };
    let runs = runs(&item.bytes, text);
    if let Some(number) = runs.clone().find(|run| is_rounded_number(&item.bytes[run.clone()])) {
        return Err(item.fault(
            number.start,
            "a spreadsheet has rounded the puzzle to a number; format its column as text",
        ));
    }
    let mut long_runs =
        runs.filter(|run| run.len() > speller.spelling.side.max(speller.shortest_fragment()));
    Err(long_runs.find_map(|run| read(run).err()).unwrap_or(fault))
}

/// `:code:digits:grid:deleted candidates:…` is a position, not a puzzle, once moves were made.
fn refuse_hodoku_moves(item: &Item, grid: &Range<usize>) -> Result<()> {
    match (item.bytes[..grid.start].trim_ascii_start(), &item.bytes[grid.end..]) {
        ([b':', b'0'..=b'9', .., b':'], [b':', b'1'..=b'9', ..]) => {
            let message = "cannot read a HoDoKu line that has deleted candidates; export its \
                           givens or its candidate grid";
            Err(item.fault(grid.end, message))
        }
        _ => Ok(()),
    }
}
