//! A *trial* reads the sample with one possible layout, using the real reader, and counts what it
//! finds. `choice` compares the resulting [`Score`]s.
//!
//! A puzzle is *consistent* if no digit repeats in a row, column or box. It is *open* if it has
//! blanks, and *full* if it has none.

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

/// The start of the input, from which the layout is guessed. It ends after a record or at the end
/// of the input, so it does not depend on how a pipe splits the input into reads.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    /// The length of the sample in bytes.
    pub len: usize,
    /// True if the sample includes all the records of the input.
    pub is_whole: bool,
}

/// What the name of a column or key suggests that it holds. Later variants are preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameHint {
    Solutions,
    Nothing,
    Puzzles,
}

#[derive(Clone, Default)]
pub(super) struct Score {
    pub puzzles: usize,
    /// The number of consistent puzzles.
    pub consistent: usize,
    /// The number of consistent puzzles that have blanks.
    pub consistent_open: usize,
    /// The number of inconsistent puzzles that have at least as many blanks as a row has cells.
    pub clashing_open: usize,
    /// The number of records that could not be read.
    pub faults: usize,
    pub blanks: usize,
    /// The main measure of how well the layout fits: the number of cells that were read, with the
    /// cells of consistent puzzles counted twice.
    pub weight: usize,
    /// A hash of all the puzzles that have blanks. It shows whether two layouts read the same
    /// puzzles.
    pub fingerprint: u64,
    /// True if the sample ends in the middle of a grid that is consistent so far.
    pub may_go_on: bool,
    /// True if some line has a full grid and other text too.
    pub has_full_grid_among_words: bool,
    /// Where the first record starts.
    pub start: Position,
    /// The pattern of the text before the first puzzle on its line.
    label: TextPattern,
    /// The number of lines that hold a second grid next to the puzzle.
    with_solution: usize,
    /// The number of cells written in lower case, minus the number written in upper case.
    lower_case: isize,
    /// True if some blank is written as `0`.
    has_zero: bool,
    /// Bit `d - 1` is set if the digit `d` appears in some puzzle.
    given_digits: u32,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub layout: Layout,
    pub score: Score,
    pub name_hint: NameHint,
    /// True if this layout is a last resort: it has read nothing but possible borders, or its grid
    /// size has no known rules.
    pub is_weak: bool,
    /// True if some row of a grid may really be a header that numbers the columns.
    pub has_header_row: bool,
    /// True if some row of a grid may really be a border or an empty row.
    pub has_border_like_row: bool,
    /// True if another way of skipping empty rows between the grids fits equally well, but gives
    /// different puzzles.
    pub is_spacing_ambiguous: bool,
}

/// The layout that was chosen, with what was learned from the sample.
pub(in crate::collections) struct Sniffed {
    pub layout: Layout,
    pub has_puzzles: bool,
    /// The length in bytes of the sample from which the layout was chosen.
    pub sample_len: usize,
    /// The position of the first record.
    pub start: Position,
    pub last_symbol: LastSymbol,
}

impl Sniffed {
    /// Returns the rules for the chosen grid size. If that size needs `--box` or `--regions`,
    /// returns an error at the position of the first record.
    pub fn rules<'a>(&self, request: &Request<'a, '_>) -> Result<Rules<'a>> {
        let side = self.layout.spelling.side;
        request.rules(side)?.ok_or_else(|| Failure::text(self.start, unusual_side(side)))
    }

    /// Makes the result for a sample in which no puzzle could be read. Reading the input with this
    /// default `layout` will then report what is wrong.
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
    /// Returns the number of open puzzles. An inconsistent puzzle with only a few blanks is not
    /// counted.
    pub fn open(&self) -> usize {
        self.consistent_open + self.clashing_open
    }

    /// Returns true if some puzzle has a `0` or the highest digit. Without either, it is unclear
    /// whether the symbols count from 0 or from 1.
    pub fn has_zero_or_last_digit(&self, side: usize) -> bool {
        self.has_zero || self.given_digits >> (side - 1) != 0
    }

    /// Reads the sample with `layout` and returns the score. The reader's cursor does not move.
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
                    Ok(
                        Found::Header | Found::OtherValue | Found::Solution | Found::StatusLine(_),
                    ) => {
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
    /// Returns this trial's layout as the final choice. Adds what the sample showed about the
    /// records: their label, whether they include solutions, and their letter case.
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
