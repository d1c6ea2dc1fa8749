//! Collects the *candidates*: the layouts that can read cells from at least one item of the sample.
//! The *sample* is the start of the input, and an *item* is a line, a table row, an XML element or
//! a JSON value.
//!
//! `text`, `table` and `json` propose layouts here, and `choice` later tries the candidates on the
//! whole sample. A *full* grid has no blanks, and the *side* is the number of cells in a row.

use super::request::Request;
use crate::collections::item::Item;
use crate::collections::layout::{Extent, Layout};
use crate::collections::spelling::{CellStyle, Speller};
use crate::collections::steps::CellReader;
use crate::collections::text_pattern::TextPattern;
use crate::collections::words::{runs, words_between_borders};
use crate::memory::TryGrow;
use crate::stream::{Failure, Result};
use std::ops::Range;

/// The limit on candidates, which bounds the time spent on guessing. If a puzzle needs a layout
/// that was left out, the reader still reports an error and does not skip it silently.
const MOST_CANDIDATES: usize = 128;

/// Counts of the table rows in the sample whose fields are all empty.
#[derive(Clone, Copy, Default)]
pub(super) struct EmptyRows {
    /// The number of empty rows above the first row that has cells.
    pub above_first: usize,
    pub total: usize,
}

#[derive(Clone)]
pub(super) struct LayoutCandidate {
    pub layout: Layout,
    /// The number of items that this layout could read.
    pub hits: usize,
    /// The number of those items that are full grids.
    pub full_grids: usize,
    /// The line number of the first item that this layout could read.
    pub first_line: u64,
    /// In a table, the pattern of that item's first field, which is often an id.
    pub id: TextPattern,
    pub empty_rows: EmptyRows,
    /// True if some item has a digit or a blank such as `.`, so that it cannot be a border or an
    /// empty row. Also true if a name or `--column` points to this layout's column or key.
    pub has_content: bool,
    /// True if some item has only blanks that could also be a border or an empty row, such as
    /// dashes or empty fields.
    pub has_border_like_item: bool,
    /// True if some item has a blank that cannot be part of a border, such as `.` or `0`.
    pub has_unambiguous_blanks: bool,
}

pub(super) struct Candidates<'a> {
    pub request: &'a Request<'a, 'a>,
    pub all: Vec<LayoutCandidate>,
    pub cell_reader: CellReader,
}

impl LayoutCandidate {
    /// Returns true if this candidate should be tried only when no other candidate finds a puzzle.
    /// It has then read nothing but possible borders, or its side has no known rules.
    pub fn is_weak(&self, request: &Request) -> bool {
        !self.has_content || !request.has_rules(self.layout.spelling.side)
    }

    pub fn cells(&self) -> usize {
        self.hits * self.layout.cells_per_item()
    }
}

impl<'a> Candidates<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, all: Vec::new(), cell_reader: CellReader::new(request.default_spelling()) }
    }

    /// Returns two masks of the sides that fit the length of `text`. In the first, bit `n` is set
    /// if the text could be one row of an n×n grid. In the second, bit `n` is set if it could hold
    /// a whole n×n puzzle.
    pub fn sides_of(&self, item: &Item, text: Range<usize>) -> [u32; 2] {
        let sides = |fits: &dyn Fn(usize) -> bool| {
            self.request.sides().filter(|&side| fits(side)).fold(0, |set, side| set | 1 << side)
        };
        let words = words_between_borders(&item.bytes, text.clone());
        let (count, total) =
            words.fold((0, 0), |(count, total), word| (count + 1, total + word.len()));
        let width = |side| if self.request.reading.pencil_marks { side } else { 1 };
        let of_length = |len| sides(&|side| side * side * width(side) == len);
        let long_runs =
            runs(&item.bytes, text).filter(|run| run.len() >= self.request.sides().start().pow(2));
        let puzzles = long_runs
            .fold(of_length(total) | sides(&|side| side * side == count), |set, run| {
                set | of_length(run.len())
            });
        [sides(&|side| side == count || side * width(side) == total), puzzles]
    }

    /// Tries to read `item` with `layout` and this `side`, once for each possible set of symbols,
    /// and records each success as a candidate. `read` does the reading. Returns the first layout
    /// under which the item is a full grid, if there is one.
    pub fn try_side(
        &mut self,
        layout: &Layout,
        side: usize,
        item: &Item,
        read: &dyn Fn(&mut CellReader, &Layout) -> Result<()>,
    ) -> Result<Option<Layout>> {
        let mut with_full_grid = None;
        for spelling in self.request.spellings(side) {
            let layout = Layout { spelling, ..layout.clone() };
            self.cell_reader.speller = Speller::new(spelling);
            self.cell_reader.cells.clear();
            if Failure::in_text(read(&mut self.cell_reader, &layout))?.is_err() {
                continue;
            }
            let cells = &self.cell_reader.cells;
            let style_counts = cells.style_counts;
            let is_full = cells.is_full();
            let givens = cells.digits.len() - cells.style_counts.blanks();
            if let Some(candidate) = self.add(&layout, item)? {
                candidate.hits += 1;
                candidate.full_grids += usize::from(is_full && layout.extent == Extent::Puzzle);
                let unambiguous_blanks =
                    style_counts.blanks() - style_counts.of(CellStyle::BorderLikeBlank);
                candidate.has_content |= givens + unambiguous_blanks > 0;
                candidate.has_border_like_item |= givens + unambiguous_blanks == 0;
                candidate.has_unambiguous_blanks |= unambiguous_blanks > 0;
                candidate.layout.has_border_like_blanks |=
                    givens > 0 && style_counts.of(CellStyle::BorderLikeBlank) > 0;
            }
            if is_full && layout.extent == Extent::Puzzle {
                with_full_grid.get_or_insert(layout);
            }
        }
        Ok(with_full_grid)
    }

    /// Returns true if the candidate at `index` cannot be chosen, so that it need not be tried.
    /// That is the case if all of these are true:
    ///
    /// - It reads only full grids.
    /// - Another column or key has puzzles with blanks.
    /// - An earlier candidate reads at least as many full grids.
    pub fn is_redundant_solution(&self, index: usize) -> bool {
        let own = &self.all[index];
        let mut beside = self.all.iter().enumerate().filter(|(_, other)| {
            (other.layout.container, other.layout.extent, other.layout.spelling)
                == (own.layout.container, Extent::Puzzle, own.layout.spelling)
        });
        own.hits > 0
            && own.full_grids == own.hits
            && beside.clone().any(|(at, other)| at < index && other.full_grids >= own.full_grids)
            && beside.any(|(_, other)| other.full_grids < other.hits)
    }

    /// Adds a candidate for a column or key that is named as the puzzle, even if no cells could be
    /// read from it.
    pub fn add_named(&mut self, layout: &Layout, item: &Item) -> Result<()> {
        if let Some(candidate) = self.add(layout, item)? {
            candidate.has_content = true;
        }
        Ok(())
    }

    /// Returns the candidate for `layout`, and creates it if it is new. Returns `None` if there is
    /// no room for a new one.
    fn add(&mut self, layout: &Layout, item: &Item) -> Result<Option<&mut LayoutCandidate>> {
        let key =
            |layout: &Layout| (layout.container, layout.place, layout.extent, layout.spelling);
        let index = self
            .all
            .iter()
            .position(|known| key(&known.layout) == key(layout))
            .unwrap_or(self.all.len());
        if index == self.all.len() && index < MOST_CANDIDATES {
            let id = if layout.is_table() {
                TextPattern::of(item.field_text(0))
            } else {
                TextPattern::default()
            };
            let first_line = item.start().line;
            self.all.try_push(LayoutCandidate {
                layout: layout.clone(),
                hits: 0,
                full_grids: 0,
                first_line,
                id,
                empty_rows: EmptyRows::default(),
                has_content: false,
                has_border_like_item: false,
                has_unambiguous_blanks: false,
            })?;
        }
        Ok(self.all.get_mut(index))
    }
}
