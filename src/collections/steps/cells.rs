//! Reads the cells of one *item* (a line, a table row, an XML element or a JSON value). It uses
//! `place` to find the cells' text, and `spelling` to parse that text.
//!
//! A *run* is a series of cells without separators. A *full* grid has no blank cells.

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
    /// The range of the item's bytes that holds the cells. It is valid only if all the cells are in
    /// one piece of text.
    pub span: Range<usize>,
    /// True if the same line or field holds another grid too, such as the solution.
    pub is_one_of_two: bool,
    /// The offset of that other grid, if both grids have blanks.
    pub second_puzzle: Option<usize>,
    /// A scratch buffer for grids that may not be the record's puzzle.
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

    /// Appends the item's cells to `self.cells`. On an error, no cells are added.
    pub fn read(&mut self, layout: &Layout, item: &Item) -> Result<()> {
        let len = self.cells.digits.len();
        let style_counts = self.cells.style_counts;
        self.picked
            .pick(layout, item)
            .and_then(|()| self.spell(item))
            .inspect_err(|_| self.cells.go_back_to(len, style_counts))
    }

    /// Parses the text that `self.picked` points to, and appends its cells to `self.cells`.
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

    /// Returns the ranges before and after the cells that were read, within the same line or field.
    /// Both are empty if the cells came from several fields.
    pub fn text_around_cells(&self, item: &Item) -> [Range<usize>; 2] {
        if self.picked.pieces.len() != 1 {
            return [0..0, 0..0];
        }
        let field = item.fields.get(self.picked.fields.start);
        let text = field.map_or(0..item.bytes.len(), |field| field.range.clone());
        [text.start..self.span.start, self.span.end..text.end]
    }

    /// Reads a whole puzzle from `text`. A puzzle that is written as one run may have other words
    /// around it. If there are several such runs, the one with the most blanks is the puzzle.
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
        // Only full grids were found. If the text next to the chosen grid looks like a puzzle that
        // is damaged or written differently, read that text instead. Otherwise the solution would
        // silently be used as the puzzle.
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

    /// Reads another `text` of the record as a grid, and returns true if it equals the record's own
    /// puzzle. The inner error says why the text is not a grid. The outer error is any other
    /// failure, such as a lack of memory.
    pub fn read_other_grid(&mut self, item: &Item, text: Range<usize>) -> Result<Result<bool>> {
        let read = Failure::in_text(read_whole_text(&self.speller, item, text, &mut self.spare))?;
        Ok(read.map(|()| self.spare.digits == self.cells.digits))
    }
}

/// Reads all of `text` as one puzzle. If that fails and the text has a long run, reports the error
/// in that run, since the run is probably the damaged puzzle.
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

/// Rejects a line from the program HoDoKu that lists deleted candidates after the grid, as in
/// `:code:digits:grid:deleted candidates:…`. Such a line describes a game in progress, and reading
/// only its grid would lose those moves.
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
