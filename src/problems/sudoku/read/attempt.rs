//! Reads the answer that a record holds beside its puzzle.
//!
//! One garbled answer must not stop the grading of the others, so it gets a warning and counts as wrong.

use super::item::Item;
use super::layout::{Layout, Place};
use super::likeness::is_missing_value;
use super::steps::CellReader;
use super::words::runs;
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Result};
use crate::sudoku::Grid;
use std::ops::Range;

static NO_GRID: Warning = Warning { plural: "answers that are no grid" };

pub(super) struct AttemptReader {
    layout: Layout,
    cell_reader: CellReader,
}

impl AttemptReader {
    /// The `layout` is that of the puzzles.
    pub fn new(layout: &Layout, place: Place) -> Self {
        Self {
            layout: Layout { place, ..layout.clone() },
            cell_reader: CellReader::new(layout.spelling),
        }
    }

    /// A missing answer is a blank grid, and one that cannot be read is `None`. The `puzzle` has just been
    /// read from the same item.
    pub fn read(
        &mut self,
        item: &Item,
        puzzle: &CellReader,
        warnings: &Warnings,
    ) -> Result<Option<Grid>> {
        self.cell_reader.cells.clear();
        let picked = Failure::in_text(self.cell_reader.picked.pick(&self.layout, item))?;
        let read = match (picked, &self.cell_reader.picked.pieces[..]) {
            (Err(_), _) if self.cell_reader.picked.fields.is_empty() => Ok(()),
            (Err(fault), _) => Err(fault),
            (Ok(()), [(text, _)]) => self.read_text(item, text.clone(), puzzle)?,
            (Ok(()), _) => self.cell_reader.spell(item),
        };
        if let Err(fault) = Failure::in_text(read)? {
            let message =
                format_args!("this answer is no grid, and so is wrong: {}", fault.message());
            warnings.warn(&NO_GRID, fault.position(), message);
            return Ok(None);
        }
        Ok(Some(self.cell_reader.cells.to_grid(self.layout.spelling.side)))
    }

    /// The inner error says why the text is no grid.
    fn read_text(
        &mut self,
        item: &Item,
        text: Range<usize>,
        puzzle: &CellReader,
    ) -> Result<Result<()>> {
        if let Some(run) = self.find_run(item, text.clone(), puzzle)? {
            return Ok(self.cell_reader.read_all_of(item, run));
        }
        let (reader, span) = (&mut self.cell_reader, &puzzle.span);
        let answer = if self.layout.place == Place::Whole {
            let mut rest = [span.end..text.end, text.start..span.start].into_iter();
            rest.find(|rest| reader.speller.is_like_puzzle(&item.bytes[rest.clone()]))
        } else {
            Some(text)
                .filter(|text| !text.is_empty() && !is_missing_value(&item.bytes[text.clone()]))
        };
        reader.cells.clear();
        Ok(answer.map_or(Ok(()), |answer| reader.read_all_of(item, answer)))
    }

    /// An answer that is one run may stand among other words, and beside a copy of its puzzle.
    fn find_run(
        &mut self,
        item: &Item,
        text: Range<usize>,
        puzzle: &CellReader,
    ) -> Result<Option<Range<usize>>> {
        let CellReader { speller, cells, .. } = &mut self.cell_reader;
        let (mut copy, mut found) = (None, None::<Range<usize>>);
        for run in runs(&item.bytes, text)
            .filter(|run| Some(run.len()) == speller.run_len() && *run != puzzle.span)
        {
            cells.clear();
            if Failure::in_text(speller.read_run(item, run.clone(), cells))?.is_err() {
                continue;
            } else if cells.digits == puzzle.cells.digits {
                copy = Some(run);
            } else if item.bytes[found.get_or_insert(run.clone()).clone()]
                != item.bytes[run.clone()]
            {
                return Err(
                    item.fault(run.start, "cannot tell which of several grids is the answer")
                );
            }
        }
        Ok(found.or(copy))
    }
}
