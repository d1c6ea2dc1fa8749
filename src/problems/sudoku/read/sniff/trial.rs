//! Runs the real steps on a sample, and counts what they find.

use super::request::Request;
use crate::problems::sudoku::read::container::Splitter;
use crate::problems::sudoku::read::layout::{Container, Layout, Place};
use crate::problems::sudoku::read::names::{means_puzzle, means_solution};
use crate::problems::sudoku::read::outline::{Outline, fingerprint};
use crate::problems::sudoku::read::sightings::sight_grids;
use crate::problems::sudoku::read::spelling::Look;
use crate::problems::sudoku::read::steps::{Found, Steps};
use crate::problems::sudoku::symbols::Symbols;
use crate::problems::sudoku::variant::unusual_side;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Rules;

/// The start of the input. It ends with a record or with the input, however that arrives.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// In bytes.
    pub len: usize,
    pub is_whole: bool,
}

/// What a place's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    Solutions,
    Nothing,
    Puzzles,
}

#[derive(Clone, Default)]
pub(super) struct Score {
    pub puzzles: usize,
    /// Those whose givens do not clash.
    pub sound: usize,
    /// The sound ones with blanks, and the others with many.
    pub sound_open: usize,
    pub clashing_open: usize,
    pub faults: usize,
    pub blanks: usize,
    /// The cells that were read, and those of sound puzzles again.
    pub weight: usize,
    /// Of the puzzles with blanks.
    pub fingerprint: u64,
    /// The sample ends inside a grid that has no clash so far.
    pub may_go_on: bool,
    pub has_full_grid_among_words: bool,
    /// Where the first record starts.
    pub start: Position,
    label: Outline,
    with_solution: usize,
    /// The letters in lower case, less those in upper case.
    lower_case: isize,
    has_zero_or_last_digit: bool,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub layout: Layout,
    pub score: Score,
    pub naming: Naming,
    pub is_weak: bool,
    /// Some row may number the columns, and some row may be a border.
    pub has_header_row: bool,
    pub has_drawn_row: bool,
    /// Another spacing of the grids reads as well, and reads other puzzles.
    pub is_spacing_in_doubt: bool,
}

/// The layout that was chosen.
pub(crate) struct Sniffed {
    pub layout: Layout,
    pub has_puzzles: bool,
    /// Some line has two grids.
    pub has_pairs: bool,
    /// Where its first record starts.
    pub start: Position,
    /// The sample has neither `0` nor the last symbol, and both ways to count are common at this size.
    pub may_count_from_zero: bool,
}

impl Sniffed {
    /// Fails at the first record for a side that needs a flag.
    pub fn rules<'a>(&self, request: &Request<'a, '_>) -> Result<Rules<'a>> {
        let side = self.layout.spelling.side;
        request.rules(side)?.ok_or_else(|| Failure::text(self.start, unusual_side(side)))
    }

    /// For an input in which nothing reads as a puzzle. The steps will say what is wrong with it.
    pub(super) fn by_default(layout: Layout) -> Self {
        Self {
            layout,
            has_puzzles: false,
            has_pairs: false,
            start: Position::default(),
            may_count_from_zero: false,
        }
    }
}

impl Sample {
    pub const LONGEST: usize = 4 << 20;
}

impl Naming {
    pub fn of(name: &[u8]) -> Self {
        match name {
            _ if means_puzzle(name) => Self::Puzzles,
            _ if means_solution(name) => Self::Solutions,
            _ => Self::Nothing,
        }
    }
}

impl Score {
    pub fn open(&self) -> usize {
        self.sound_open + self.clashing_open
    }

    pub fn of(
        reader: &mut Reader,
        request: &Request,
        layout: &Layout,
        sample: Sample,
    ) -> Result<Self> {
        let (side, ignore) = (layout.spelling.side, &mut |_: &_| ());
        let (rules, warnings) = (request.rules(side)?, Warnings::new(ignore));
        let steps =
            &mut Steps::new(layout, Splitter::new(layout.container, false, sample.len), &warnings);
        let is_sound = |steps: &Steps| {
            rules.is_none_or(|rules| {
                rules.check_givens(&steps.cell_reader.cells.to_grid(side)).is_ok()
            })
        };
        let mut score = Self::default();
        reader.look_ahead(|reader| {
            loop {
                match Failure::in_text(steps.next(reader))? {
                    Ok(Found::Puzzle) => score.add_puzzle(steps, is_sound(steps))?,
                    Ok(Found::Fault(_)) if steps.end.is_some() && !sample.is_whole => {
                        score.may_go_on |= is_sound(steps)
                    }
                    Ok(Found::Fault(_)) => score.faults += 1,
                    Ok(Found::Header | Found::Verdict(_)) => continue,
                    Ok(Found::End(_)) | Err(_) => return Ok(()),
                }
                if score.start == Position::default() {
                    score.start = steps.start;
                }
            }
        })?;
        score.weight = side * (steps.rows_read.max(side * score.puzzles) + side * score.sound);
        Ok(score)
    }

    fn add_puzzle(&mut self, steps: &Steps, is_sound: bool) -> Result<()> {
        let (layout, item, reader) = (steps.layout, &steps.item, &steps.cell_reader);
        let (cells, side) = (&reader.cells, layout.spelling.side);
        let blanks = cells.tally.blanks();
        if layout.place == Place::Whole
            && !layout.is_rows()
            && !matches!(layout.container, Container::Json(_))
        {
            if self.puzzles == 0 {
                self.label = Outline::of(&item.bytes[..reader.span.start]);
            }
            let mut grids = 0;
            if layout.has_answers {
                sight_grids(&reader.speller, &item.bytes, 0..item.bytes.len(), &mut |_| {
                    grids += 1;
                    Ok(())
                })?;
            }
            self.with_solution += usize::from(reader.is_one_of_two || grids > 1);
            self.has_full_grid_among_words |= blanks == 0 && reader.span.len() < item.text().len();
        }
        (self.puzzles, self.blanks) = (self.puzzles + 1, self.blanks + blanks);
        self.sound += usize::from(is_sound);
        self.sound_open += usize::from(is_sound && blanks > 0);
        self.clashing_open += usize::from(!is_sound && blanks >= side);
        if blanks > 0 {
            self.fingerprint = fingerprint(self.fingerprint, cells.digits.iter().copied());
        }
        self.lower_case +=
            cells.tally.of(Look::LowerCase) as isize - cells.tally.of(Look::UpperCase) as isize;
        self.has_zero_or_last_digit |=
            cells.tally.of(Look::Zero) > 0 || cells.digits.contains(&(side as u8));
        Ok(())
    }
}

impl Trial {
    /// Completes the layout with the habits of the sample's records.
    pub fn to_sniffed(&self) -> Sniffed {
        let (mut layout, score) = (self.layout.clone(), &self.score);
        let is_hexadecimal_size =
            layout.spelling.side == 16 && layout.spelling.symbols == Symbols::FROM_ONE;
        let may_count_from_zero = is_hexadecimal_size
            && !layout.are_symbols_given
            && !layout.spelling.is_marks
            && score.puzzles > 0
            && !score.has_zero_or_last_digit;
        layout.label = score.label.clone();
        layout.has_solutions = score.with_solution > 0 && 2 * score.with_solution >= score.open();
        if score.lower_case > 0 && !layout.are_symbols_given {
            layout.spelling.symbols = layout.spelling.symbols.in_lower_case();
        }
        let (has_puzzles, has_pairs) = (score.weight > 0, score.with_solution > 0);
        Sniffed { layout, has_puzzles, has_pairs, start: score.start, may_count_from_zero }
    }
}
