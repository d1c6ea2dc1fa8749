//! Reads the answer that a record holds beside its puzzle.
//!
//! One garbled answer must not stop the grading of the others, so it gets a warning and counts as wrong.

use super::item::{FieldKind, Item};
use super::layout::{Layout, Place};
use super::likeness::is_missing_value;
use super::sightings::{Sighting, sight_grids};
use super::steps::CellReader;
use crate::stream::warnings::{Warning, Warnings};
use crate::stream::{Failure, Result};
use crate::sudoku::Grid;
use std::ops::Range;

static NO_GRID: Warning = Warning { plural: "answers that are no grid" };

const SEVERAL_GRIDS: &str = "cannot tell which of several grids is the answer";
const THIRD_GRID: &str = "this may be the answer too; give --answer-column";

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
            (Ok(()), _) => self.cell_reader.spell(&self.layout, item),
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
        let mut others = item
            .fields
            .iter()
            .enumerate()
            .filter(|&(index, field)| field.kind == FieldKind::Text && !is_read(index));
        others.try_for_each(|(_, field)| {
            sight_grids(&puzzle.speller, &item.bytes, field.range.clone(), &mut |grid| {
                Err(item.fault(grid.range.start, THIRD_GRID))
            })
        })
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
        let own_puzzle = (self.layout.place == Place::Whole).then(|| puzzle.span.clone());
        if text.is_empty()
            || is_missing_value(&item.bytes[text.clone()])
            || (own_puzzle.is_none()
                && Failure::in_text(reader.read_all_of(item, text.clone()))?.is_ok())
        {
            return Ok(Ok(()));
        }
        let cells = &mut reader.cells;
        cells.clear();
        let (mut copy, mut found) = (None, None::<Range<usize>>);
        let is_own_puzzle = |range: &Range<usize>| {
            own_puzzle.as_ref().is_some_and(|own| range.start < own.end && own.start < range.end)
        };
        let note = &mut |Sighting { range, digits }: Sighting| {
            match (&found, digits.unwrap_or_default()) {
                _ if is_own_puzzle(&range) => {}
                (_, digits) if digits == puzzle.cells.digits => copy = Some(range),
                (None, digits) => {
                    found = Some(range);
                    cells.set(digits)?;
                }
                // The same grid again, or a second spoilt one, leaves the verdict as it is.
                (Some(_), digits) if digits == cells.digits => {}
                _ => return Err(item.fault(range.start, SEVERAL_GRIDS)),
            }
            Ok(())
        };
        sight_grids(&reader.speller, &item.bytes, text.clone(), note)?;
        if !reader.cells.digits.is_empty() {
            return Ok(Ok(()));
        }
        if let Some(spoilt) = found {
            let uneven = item.expected("rows of one length", spoilt.clone());
            return Ok(reader.read_all_of(item, spoilt).and(Err(uneven)));
        }
        if copy.is_some() {
            reader.cells.set(&puzzle.cells.digits)?;
        }
        // With nothing else like a grid, the answer is that copy, or is missing.
        let remnant = match copy.or(own_puzzle) {
            Some(span) => [span.end..text.end, text.start..span.start].into_iter().find(|rest| {
                reader.speller.is_like_puzzle(&item.bytes[rest.clone()])
                    && !rest.contains(&puzzle.span.start)
            }),
            None => Some(text),
        };
        Ok(remnant.map_or(Ok(()), |remnant| reader.read_all_of(item, remnant)))
    }
}
