//! Reads the answer that a record holds beside its puzzle.
//!
//! One garbled answer must not stop the grading of the others, so it gets a warning and counts as wrong.

use super::item::{FieldKind, Item};
use super::layout::{Layout, Place};
use super::likeness::is_missing_value;
use super::spelling::Speller;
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
    pub fn new(layout: &Layout, (place, is_place_given): (Place, bool)) -> Self {
        Self {
            layout: Layout { place, is_place_given, ..layout.clone() },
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
        if !self.layout.is_place_given {
            self.refuse_third_grid(item, puzzle)?;
        }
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

    /// Answers that were too garbled to show in the sample must not let the solutions be graded for them.
    fn refuse_third_grid(&self, item: &Item, puzzle: &CellReader) -> Result<()> {
        let is_read = |index| {
            [puzzle, &self.cell_reader].iter().any(|reader| reader.picked.fields.contains(&index))
        };
        let others = item
            .fields
            .iter()
            .enumerate()
            .filter(|&(index, field)| field.kind == FieldKind::Text && !is_read(index));
        let mut other_runs = others.flat_map(|(_, field)| runs(&item.bytes, field.range.clone()));
        match other_runs.find_map(|run| like_one_grid(&puzzle.speller, &item.bytes, run)) {
            Some(run) => {
                Err(item.fault(run.start, "this may be the answer too; give --answer-column"))
            }
            None => Ok(()),
        }
    }

    /// The answer may stand among other words, and beside its puzzle or a copy of that. The inner error
    /// says why it is no grid.
    fn read_text(
        &mut self,
        item: &Item,
        text: Range<usize>,
        puzzle: &CellReader,
    ) -> Result<Result<()>> {
        let reader = &mut self.cell_reader;
        let (mut copy, mut found) = (None, None::<Range<usize>>);
        for run in runs(&item.bytes, text.clone()).filter(|run| *run != puzzle.span) {
            let Some(run) = like_one_grid(&reader.speller, &item.bytes, run) else { continue };
            let digits =
                item.bytes[run.clone()].iter().map(|&character| reader.speller.digit(character));
            if digits.eq(puzzle.cells.digits.iter().copied().map(Some)) {
                copy = Some(run);
            } else if item.bytes[found.get_or_insert(run.clone()).clone()]
                != item.bytes[run.clone()]
            {
                return Err(
                    item.fault(run.start, "cannot tell which of several grids is the answer")
                );
            }
        }
        let own_puzzle = (self.layout.place == Place::Whole).then(|| puzzle.span.clone());
        let answer = found.or_else(|| match copy.clone().or(own_puzzle) {
            Some(span) => {
                let mut rest = [span.end..text.end, text.start..span.start].into_iter();
                rest.find(|rest| {
                    reader.speller.is_like_puzzle(&item.bytes[rest.clone()])
                        && !rest.contains(&puzzle.span.start)
                })
                .or(copy)
            }
            None => Some(text)
                .filter(|text| !text.is_empty() && !is_missing_value(&item.bytes[text.clone()])),
        });
        Ok(answer.map_or(Ok(()), |answer| reader.read_all_of(item, answer)))
    }
}

/// The `run`, if it is most of a grid. One that is too long loses a full stop and Markdown's emphasis.
fn like_one_grid(speller: &Speller, bytes: &[u8], mut run: Range<usize>) -> Option<Range<usize>> {
    let len = speller.run_len()?;
    while run.len() > len && b"*_".contains(&bytes[run.start]) {
        run.start += 1;
    }
    while run.len() > len && b"*_.".contains(&bytes[run.end - 1]) {
        run.end -= 1;
    }
    let is_grid = |run: &Range<usize>| {
        run.len() == len && bytes[run.clone()].iter().all(|&byte| speller.digit(byte).is_some())
    };
    Some(run).filter(|run| {
        is_grid(run) || (3 * run.len() >= 2 * len && speller.is_like_puzzle(&bytes[run.clone()]))
    })
}
