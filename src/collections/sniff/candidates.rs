//! The layouts under which some item of a sample has cells.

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

/// Bounds the time that sniffing takes. A puzzle under any other is still not passed over in silence.
const MOST_CANDIDATES: usize = 128;

#[derive(Clone, Copy, Default)]
pub(super) struct EmptyRows {
    pub above_first: usize,
    pub total: usize,
}

#[derive(Clone)]
pub(super) struct LayoutCandidate {
    pub layout: Layout,
    /// The items that it reads.
    pub hits: usize,
    /// How many of them are full grids.
    pub full_grids: usize,
    /// The line of the first, and in a table its first field.
    pub first_line: u64,
    pub id: TextPattern,
    /// The empty rows of a table above the first that has something, and in all.
    pub empty_rows: EmptyRows,
    /// Some item has more than a border could, and some item has not.
    pub has_content: bool,
    pub has_border_like_item: bool,
    /// Some item has blanks that no border has.
    pub has_unambiguous_blanks: bool,
}

pub(super) struct Candidates<'a> {
    pub request: &'a Request<'a, 'a>,
    pub all: Vec<LayoutCandidate>,
    pub cell_reader: CellReader,
}

impl LayoutCandidate {
    /// Whether it is only worth a try where no other finds a puzzle.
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

    /// A bit for each side whose row, and for each whose puzzle, `text` is long enough to be.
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

    /// Tries a layout in each spelling of `side`. `read` reads the item with it. Returns a layout under
    /// which that is a full grid, if there is one.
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

    /// Whether the candidate reads only full grids, beside both a place with blanks and another place
    /// that is earlier and has as many full grids. It could then win neither the form nor the place, and needs no trial.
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

    /// For a place that is named as the puzzles', whatever it holds.
    pub fn add_named(&mut self, layout: &Layout, item: &Item) -> Result<()> {
        if let Some(candidate) = self.add(layout, item)? {
            candidate.has_content = true;
        }
        Ok(())
    }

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
