//! Runs the real steps on a sample, and counts what they find.

use super::request::Request;
use crate::collections::LastSymbol;
use crate::collections::container::Splitter;
use crate::collections::layout::{Container, Layout, PuzzlePlace};
use crate::collections::names::{means_puzzle, means_solution};
use crate::collections::spelling::CellStyle;
use crate::collections::steps::{Found, Steps};
use crate::collections::text_pattern::{TextPattern, fingerprint};
use crate::collections::variant::unusual_side;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Rules;
use crate::sudoku::symbols::Symbols;

/// The start of the input. It ends with a record or with the input, however that arrives.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// In bytes.
    pub len: usize,
    pub is_whole: bool,
}

/// What a place's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameHint {
    Solutions,
    Nothing,
    Puzzles,
}

#[derive(Clone, Default)]
pub(super) struct Score {
    pub puzzles: usize,
    /// Those whose givens do not clash.
    pub consistent: usize,
    /// The sound ones with blanks, and the others with many.
    pub consistent_open: usize,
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
    label: TextPattern,
    with_solution: usize,
    /// The letters in lower case, less those in upper case.
    lower_case: isize,
    has_zero: bool,
    /// A bit for each digit that is given somewhere.
    given_digits: u32,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub layout: Layout,
    pub score: Score,
    pub name_hint: NameHint,
    pub is_weak: bool,
    /// Some row may number the columns, and some row may be a border.
    pub has_header_row: bool,
    pub has_border_like_row: bool,
    /// Another spacing of the grids reads as well, and reads other puzzles.
    pub is_spacing_ambiguous: bool,
}

/// The layout that was chosen.
pub(in crate::collections) struct Sniffed {
    pub layout: Layout,
    pub has_puzzles: bool,
    /// The number of bytes from which it was chosen.
    pub sample_len: usize,
    /// Where its first record starts.
    pub start: Position,
    pub last_symbol: LastSymbol,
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
            sample_len: 0,
            start: Position::default(),
            last_symbol: LastSymbol::Known,
        }
    }
}

impl Sample {
    pub const LONGEST: usize = 4 << 20;
}

impl NameHint {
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
        self.consistent_open + self.clashing_open
    }

    /// Whether the puzzles show if their symbols count from 0 or from 1.
    pub fn has_zero_or_last_digit(&self, side: usize) -> bool {
        self.has_zero || self.given_digits >> (side - 1) != 0
    }

    pub fn of(
        reader: &mut Reader,
        request: &Request,
        layout: &Layout,
        sample: Sample,
    ) -> Result<Self> {
        let side = layout.spelling.side;
        let rules = request.rules(side)?;
        let steps = &mut Steps::new(layout, Splitter::new(layout.container, false, sample.len));
        let is_consistent = |steps: &Steps| {
            rules.is_none_or(|rules| {
                rules.check_givens(&steps.cell_reader.cells.to_grid(side)).is_ok()
            })
        };
        let mut score = Self::default();
        reader.look_ahead(|reader| {
            loop {
                match Failure::in_text(steps.next(reader))? {
                    Ok(Found::Puzzle) => score.add_puzzle(steps, is_consistent(steps)),
                    Ok(Found::Fault(_)) if steps.end.is_some() && !sample.is_whole => {
                        score.may_go_on |= is_consistent(steps)
                    }
                    Ok(Found::Fault(_)) => score.faults += 1,
                    Ok(Found::Header | Found::OtherValue | Found::Solution | Found::Verdict(_)) => {
                        continue;
                    }
                    Ok(Found::End(_)) | Err(_) => return Ok(()),
                }
                if score.start == Position::default() {
                    score.start = steps.start;
                }
            }
        })?;
        score.weight = side * (steps.rows_read.max(side * score.puzzles) + side * score.consistent);
        Ok(score)
    }

    fn add_puzzle(&mut self, steps: &Steps, is_consistent: bool) {
        let layout = steps.layout;
        let item = &steps.item;
        let reader = &steps.cell_reader;
        let cells = &reader.cells;
        let side = layout.spelling.side;
        let blanks = cells.style_counts.blanks();
        if layout.place == PuzzlePlace::Whole
            && !layout.is_rows()
            && !matches!(layout.container, Container::Json(_))
        {
            if self.puzzles == 0 {
                self.label = TextPattern::of(&item.bytes[..reader.span.start]);
            }
            self.with_solution += usize::from(reader.is_one_of_two);
            self.has_full_grid_among_words |= blanks == 0 && reader.span.len() < item.text().len();
        }
        self.puzzles += 1;
        self.blanks += blanks;
        self.consistent += usize::from(is_consistent);
        self.consistent_open += usize::from(is_consistent && blanks > 0);
        self.clashing_open += usize::from(!is_consistent && blanks >= side);
        if blanks > 0 {
            self.fingerprint = fingerprint(self.fingerprint, cells.digits.iter().copied());
        }
        self.lower_case += cells.style_counts.of(CellStyle::LowerCase) as isize
            - cells.style_counts.of(CellStyle::UpperCase) as isize;
        self.has_zero |= cells.style_counts.of(CellStyle::Zero) > 0;
        self.given_digits |= cells.digits.iter().fold(0, |set, digit| set | 1 << digit) >> 1;
    }
}

impl Trial {
    /// Completes the layout with the habits of the sample's records.
    pub fn to_sniffed(&self, sample: Sample) -> Sniffed {
        let mut layout = self.layout.clone();
        let score = &self.score;
        let is_hexadecimal_size =
            layout.spelling.side == 16 && layout.spelling.symbols == Symbols::FROM_ONE;
        let is_ambiguous = is_hexadecimal_size
            && !layout.are_symbols_given
            && !layout.spelling.is_marks
            && score.puzzles > 0
            && !score.has_zero_or_last_digit(layout.spelling.side);
        let last_symbol = match score.given_digits.count_ones() {
            _ if !is_ambiguous => LastSymbol::Known,
            15 => LastSymbol::OnlyOneMissing,
            _ => LastSymbol::OneOfSeveralMissing,
        };
        layout.label = score.label.clone();
        layout.has_solutions = score.with_solution > 0 && 2 * score.with_solution >= score.open();
        if score.lower_case > 0 && !layout.are_symbols_given {
            layout.spelling.symbols = layout.spelling.symbols.in_lower_case();
        }
        Sniffed {
            layout,
            has_puzzles: score.weight > 0,
            sample_len: sample.len,
            start: score.start,
            last_symbol,
        }
    }
}
