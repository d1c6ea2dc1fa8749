//! Joins the place to the spelling: reads the cells that an item holds.

use crate::problems::sudoku::read::item::Item;
use crate::problems::sudoku::read::layout::{Layout, Spelling};
use crate::problems::sudoku::read::likeness::is_rounded_number;
use crate::problems::sudoku::read::place::Picked;
use crate::problems::sudoku::read::sightings::sight_grids;
use crate::problems::sudoku::read::spelling::{Cells, Speller};
use crate::problems::sudoku::read::words::runs;
use crate::stream::{Failure, Result};
use std::ops::Range;

pub(crate) struct CellReader {
    pub speller: Speller,
    pub picked: Picked,
    pub cells: Cells,
    /// Where the cells stand, if they are all in one piece of text.
    pub span: Range<usize>,
    /// That text has another grid too.
    pub is_one_of_two: bool,
    spare: Cells,
}

impl CellReader {
    pub fn new(spelling: Spelling) -> Self {
        let (picked, cells, span, is_one_of_two, spare) = Default::default();
        Self { speller: Speller::new(spelling), picked, cells, span, is_one_of_two, spare }
    }

    /// Adds the item's cells, or none.
    pub fn read(&mut self, layout: &Layout, item: &Item) -> Result<()> {
        let (len, tally) = (self.cells.digits.len(), self.cells.tally);
        self.picked
            .pick(layout, item)
            .and_then(|()| self.spell(layout, item))
            .inspect_err(|_| self.cells.go_back_to(len, tally))
    }

    /// Adds the cells that were picked.
    pub fn spell(&mut self, layout: &Layout, item: &Item) -> Result<()> {
        self.is_one_of_two = false;
        if let [(text, count)] = &self.picked.pieces[..] {
            self.span = text.clone();
            if *count > self.speller.spelling.side {
                return match layout.is_of_answers {
                    true => self.find_any_grid(item, text.clone()),
                    false => self.find_puzzle(layout, item, text.clone()),
                };
            }
        }
        self.picked.pieces.iter().try_for_each(|(text, count)| {
            self.speller.read(item, text.clone(), *count, &mut self.cells)
        })
    }

    /// Enough to show the sniffer where the answers are. Which grid is meant is decided with the puzzle.
    fn find_any_grid(&mut self, item: &Item, text: Range<usize>) -> Result<()> {
        let cells = &mut self.cells;
        sight_grids(&self.speller, &item.bytes, text.clone(), &mut |sighting| {
            sighting.digits.map_or(Ok(()), |digits| cells.set(digits))
        })?;
        if self.cells.digits.is_empty() { self.read_all_of(item, text) } else { Ok(()) }
    }

    /// A puzzle that is one run may stand among other words. Of two, the one with more blanks is meant.
    fn find_puzzle(&mut self, layout: &Layout, item: &Item, text: Range<usize>) -> Result<()> {
        let (len, mut found) = (self.speller.run_len(), 0);
        for run in runs(&item.bytes, text.clone()).filter(|run| Some(run.len()) == len) {
            self.spare.clear();
            if Failure::in_text(self.speller.read_run(item, run.clone(), &mut self.spare))?.is_err()
            {
                continue;
            }
            if found > 0 && !self.spare.is_full() && !self.cells.is_full() && !layout.has_answers {
                return Err(item.fault(
                    run.start,
                    "a second puzzle in this record; put each on a line of its own",
                ));
            }
            if found == 0 || self.spare.tally.blanks() > self.cells.tally.blanks() {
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
        (self.span, self.is_one_of_two) = (other.clone(), true);
        self.read_all_of(item, other)
    }

    /// If the text is more than a puzzle, the fault is put down to the word most like one.
    pub fn read_all_of(&mut self, item: &Item, text: Range<usize>) -> Result<()> {
        let (speller, count) = (&self.speller, self.speller.spelling.side.pow(2));
        self.cells.clear();
        let Err(fault) =
            Failure::in_text(speller.read(item, text.clone(), count, &mut self.cells))?
        else {
            return Ok(());
        };
        let runs = runs(&item.bytes, text);
        if let Some(number) = runs.clone().find(|run| is_rounded_number(&item.bytes[run.clone()])) {
            return Err(item.fault(
                number.start,
                "a spreadsheet has rounded the puzzle to a number; format its column as text",
            ));
        }
        let mut long_runs =
            runs.filter(|run| run.len() > speller.spelling.side.max(speller.shortest_remnant()));
        let closer_fault =
            long_runs.find_map(|run| speller.read(item, run, count, &mut self.spare).err());
        Err(closer_fault.unwrap_or(fault))
    }
}

/// `:code:digits:grid:deleted candidates:…` is a position, not a puzzle, once moves were made.
fn refuse_hodoku_moves(item: &Item, grid: &Range<usize>) -> Result<()> {
    match (item.bytes[..grid.start].trim_ascii_start(), &item.bytes[grid.end..]) {
        ([b':', b'0'..=b'9', .., b':'], [b':', b'1'..=b'9', ..]) => {
            Err(item.fault(grid.end, "a HoDoKu line with deleted candidates is not read; export its givens or its candidate grid"))
        }
        _ => Ok(()),
    }
}
