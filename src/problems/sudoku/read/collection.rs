//! Reads a collection to its end, in the layout that was chosen.

use super::attempt::AttemptReader;
use super::container::Splitter;
use super::keep::keep;
use super::layout::{Layout, Place};
use super::plain::PlainRecords;
use super::record::{Entry, Puzzle, Record, Records};
use super::steps::{Found, Steps};
use crate::problems::sudoku::symbols::Symbols;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Result};
use crate::sudoku::Grid;

pub(super) struct Collection {
    pub layout: Layout,
    /// Where each record has an answer to verify, if it has, and whether a flag has said so.
    pub answer_place: Option<(Place, bool)>,
    /// The number of puzzles, if the input has announced it.
    pub count: Option<usize>,
    /// What to call the answer, if records are to be written beside it.
    pub keep: Option<&'static str>,
    pub keeps_going: bool,
}

impl Collection {
    /// Passes on every record. Returns what ended the input, unless that was its end.
    #[inline(never)]
    pub fn read(
        &self,
        reader: &mut Reader,
        warnings: &Warnings,
        records: &mut Records,
    ) -> Result<Option<&'static str>> {
        let layout = &self.layout;
        let steps = &mut Steps::new(
            layout,
            Splitter::new(layout.container, self.keep.is_some(), usize::MAX),
            warnings,
        );
        let mut plain = PlainRecords::of(layout)
            .filter(|_| self.keep.is_none() && self.count.is_none() && !layout.has_answers);
        let attempts = &mut self.answer_place.map(|place| AttemptReader::new(layout, place));
        let (kept, mut left) = (&mut Vec::new(), self.count);
        let mut follows_puzzle = false;
        while left != Some(0) {
            // After a fault, the steps may be in the middle of a grid.
            if let Some(plain) = &mut plain
                && (follows_puzzle || !layout.is_rows())
                && steps.has_started
                && steps.is_item_the_record()
            {
                take_plain_records(reader, plain, steps, records)?;
            }
            let (mut found, mut answer) =
                (steps.next(reader).map_err(|failure| self.explain(failure))?, None);
            if let (Found::Puzzle, Some(attempts)) = (&found, &mut *attempts) {
                match attempts.read(&steps.item, &steps.cell_reader, warnings) {
                    Ok(read) => answer = read,
                    Err(fault) => found = Found::Fault(fault),
                }
            }
            let found = match found {
                Found::End(end) if steps.has_started && left.is_none() => return Ok(end),
                Found::End(end) => {
                    let message = format_args!(
                        "expected a puzzle, found {}",
                        end.unwrap_or("the end of the input")
                    );
                    return Err(self.explain(Failure::text(reader.position(), message)));
                }
                Found::Fault(fault) => match self.explain(fault) {
                    fault if self.keeps_going && fault.is_about_text() => Found::Fault(fault),
                    failure => return Err(failure),
                },
                Found::Header if self.keep.is_none() => continue,
                found => found,
            };
            follows_puzzle = matches!(found, Found::Puzzle);
            kept.clear();
            let after = self.keep.map_or(Ok(""), |name| keep(steps, &found, name, kept))?;
            pass_on(steps, &found, answer.as_ref(), (kept, after), records)?;
            left = left.map(|left| left - 1);
        }
        Ok(Some("the announced number of puzzles"))
    }

    /// Adds how the input was understood.
    #[cold]
    fn explain(&self, failure: Failure) -> Failure {
        match failure.is_about_text() {
            true => Failure::text(
                failure.position(),
                format_args!("{} ({})", failure.message(), self.layout),
            ),
            false => failure,
        }
    }
}

#[inline(never)]
fn take_plain_records(
    reader: &mut Reader,
    plain: &mut PlainRecords,
    steps: &mut Steps,
    records: &mut Records,
) -> Result<()> {
    /// After so many records in a row, the steps have nothing more to learn about titles.
    const TELLING: usize = 2;

    let cells = &mut [0; 81];
    reader.finish_line_end()?;
    for taken in 0.. {
        let Some(start) = plain.take(reader, &steps.cell_reader.speller, cells)? else { break };
        if taken < TELLING {
            steps.pass_record();
        }
        records.pass_on(Entry::Puzzle(Puzzle::Text(cells)), start)?;
    }
    Ok(())
}

fn pass_on(
    steps: &Steps,
    found: &Found,
    answer: Option<&Grid>,
    around: (&[u8], &'static str),
    records: &mut Records,
) -> Result<()> {
    let (cells, spelling) = (&steps.cell_reader.cells, steps.layout.spelling);
    let (mut text, grid) = ([0; 81], &mut None);
    let entry = match found {
        Found::Puzzle if steps.layout.has_answers => {
            Entry::Attempt(grid.insert(cells.to_grid(spelling.side)), answer)
        }
        Found::Puzzle if spelling.is_marks => Entry::Puzzle(Puzzle::Marks(&cells.masks)),
        Found::Puzzle
            if cells.digits.len() == text.len() && spelling.symbols == Symbols::FROM_ONE =>
        {
            text.iter_mut().zip(&cells.digits).for_each(|(cell, digit)| *cell = b'0' + digit);
            Entry::Puzzle(Puzzle::Text(&text))
        }
        Found::Puzzle => Entry::Puzzle(Puzzle::Grid(grid.insert(cells.to_grid(spelling.side)))),
        Found::Verdict(verdict) => Entry::Verdict(*verdict),
        Found::Fault(fault) => Entry::Bad(fault),
        Found::Header | Found::End(_) => Entry::Heading,
    };
    (records.on_record)(&Record { entry, rules: &records.rules, position: steps.start, around })
}
