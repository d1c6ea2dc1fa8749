//! The third of the three reading steps: turns text into cells. `place` has already picked that
//! text out of a line, a table row or a JSON value.
//!
//! A *blank* is an empty cell. Cells are written either as separate words (`5 3 . .`) or as a
//! *run*, which has no separators (`53..`). With *pencil marks*, each cell is written as the list
//! of digits that it may take. The *side* is the number of cells in a row.

use super::item::Item;
use super::layout::Spelling;
use super::variant::unusual_side;
use super::words::{words, words_between_borders};
use crate::Error;
use crate::memory::TryGrow;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::grid::MAX_SIDE;
use crate::sudoku::symbols::{NO_CELL, Symbols};
use crate::sudoku::{Grid, Rules};
use arrayvec::ArrayVec;
use std::fmt;
use std::ops::Range;

/// The kind of character with which a cell is written.
#[derive(Clone, Copy)]
pub(super) enum CellStyle {
    Digit,
    UpperCase,
    LowerCase,
    /// A blank that is written as `0`.
    Zero,
    /// A blank that could also be part of a border or of empty space: a dash, an underscore, a star
    /// or an empty field.
    BorderLikeBlank,
    OtherBlank,
}

/// The number of cells of each [`CellStyle`]. The counts are packed into one `u64`, so that
/// counting a cell takes one addition.
#[derive(Clone, Copy, Default)]
pub(super) struct StyleCounts(u64);

impl StyleCounts {
    /// The width of each count. Ten bits are enough for the 625 cells of the largest grid.
    const BITS: u32 = 10;

    #[inline]
    fn add(&mut self, style: CellStyle) {
        self.0 += 1 << (Self::BITS * style as u32);
    }

    pub fn of(self, style: CellStyle) -> usize {
        (self.0 >> (Self::BITS * style as u32)) as usize % (1 << Self::BITS)
    }

    pub fn blanks(self) -> usize {
        self.of(CellStyle::Zero)
            + self.of(CellStyle::BorderLikeBlank)
            + self.of(CellStyle::OtherBlank)
    }
}

/// The cells of a puzzle, or of those of its rows that have been read so far.
#[derive(Default)]
pub(super) struct Cells {
    /// The digit of each cell. It is 0 for a blank, and for pencil marks that do not list exactly
    /// one digit.
    pub digits: Vec<u8>,
    /// For pencil marks, one mask per cell with a bit for each digit that the cell may take.
    pub masks: Vec<u32>,
    pub style_counts: StyleCounts,
    /// The box edges that are drawn in the last row read. Bit `i` is set if cell `i` has a `|`
    /// before it or starts a new run.
    pub divisions: u32,
}

impl Cells {
    pub fn clear(&mut self) {
        self.go_back_to(0, StyleCounts::default());
    }

    /// Undoes a failed read: keeps only the first `len` cells, and restores their `style_counts`.
    pub fn go_back_to(&mut self, len: usize, style_counts: StyleCounts) {
        self.digits.truncate(len);
        self.masks.truncate(len);
        self.style_counts = style_counts;
        self.divisions = 0;
    }

    /// Returns true if no cell is blank.
    pub fn is_full(&self) -> bool {
        self.style_counts.blanks() == 0
    }

    /// Returns the cells as a grid. Rows that have not been read yet are filled with blanks.
    pub fn to_grid(&self, side: usize) -> Grid {
        Grid::from_digits(side, self.digits.iter().copied())
    }
}

fn style_of(character: u8, digit: u8) -> CellStyle {
    match (digit, character) {
        (0, b'0') => CellStyle::Zero,
        (0, b'-' | b'_' | b'*' | b' ') => CellStyle::BorderLikeBlank,
        (0, _) => CellStyle::OtherBlank,
        (_, b'A'..=b'Z') => CellStyle::UpperCase,
        (_, b'a'..=b'z') => CellStyle::LowerCase,
        _ => CellStyle::Digit,
    }
}

/// Removes a zero fraction, so that `5.`, `5.0` and `5.00e+00` all become `5`. Programs often save
/// a table that has empty cells as floating point.
fn without_zero_fraction(word: &[u8]) -> &[u8] {
    let mantissa = word.strip_suffix(b"e+00").or(word.strip_suffix(b"E+00")).unwrap_or(word);
    match mantissa.iter().position(|&byte| byte == b'.').unwrap_or(mantissa.len()) {
        whole @ 1..
            if mantissa[whole - 1].is_ascii_digit()
                && mantissa[whole..].iter().skip(1).all(|&zero| zero == b'0') =>
        {
            &word[..whole]
        }
        _ => word,
    }
}

/// Reads cells that are written in one particular [`Spelling`].
pub(crate) struct Speller {
    pub spelling: Spelling,
    /// The digit for each byte value: 0 for a blank, and `NO_CELL` for a byte that is not a cell.
    digits: [u8; 256],
    styles: [CellStyle; 256],
}

impl Speller {
    pub fn new(spelling: Spelling) -> Self {
        let digits = spelling.symbols.table(spelling.side);
        let mut styles = [CellStyle::Digit; 256];
        for character in b'*'..=b'z' {
            styles[usize::from(character)] = style_of(character, digits[usize::from(character)]);
        }
        Self { spelling, digits, styles }
    }

    /// Returns the number of characters that one cell takes in a run.
    pub fn cell_width(&self) -> usize {
        if self.spelling.is_marks { self.spelling.side } else { 1 }
    }

    /// Returns the length of a whole puzzle that is written as one run. Returns `None` if the cells
    /// are numbers that need separators.
    pub fn run_len(&self) -> Option<usize> {
        let has_runs =
            matches!(self.spelling.symbols, Symbols::Characters(_)) || self.spelling.is_marks;
        has_runs.then(|| self.spelling.side.pow(2) * self.cell_width())
    }

    /// Returns the digit for `character`: 0 for a blank, or `None` if the character is not a cell.
    #[inline]
    pub fn digit(&self, character: u8) -> Option<u8> {
        Some(self.digits[usize::from(character)]).filter(|&digit| digit != NO_CELL)
    }

    /// Reads a whole word or field as one cell. Returns its digit, 0 for a blank, or `None` if the
    /// word is not a cell.
    #[inline]
    pub fn digit_of_word(&self, word: &[u8]) -> Option<u8> {
        let word = if word.len() > 1 { without_zero_fraction(word) } else { word };
        match (word, self.spelling.symbols) {
            ([] | b"-1", _) => Some(0),
            ([b'A'..=b'W' | b'a'..=b'w'], Symbols::Numbers { .. }) => None,
            (&([character] | [b'0', character @ b'0'..=b'9']), _) => self.digit(character),
            (&[tens @ b'1'..=b'9', ones @ b'0'..=b'9'], Symbols::Numbers { first }) => {
                Some(10 * (tens - b'0') + (ones - b'0') + 1 - first)
                    .filter(|&digit| usize::from(digit) <= self.spelling.side)
            }
            (&[blank, again], _) if blank == again => self.digit(blank).filter(|&digit| digit == 0),
            _ => None,
        }
    }

    fn all_digits(&self) -> u32 {
        (1 << self.spelling.side) - 1
    }

    /// Reads one cell's pencil marks as a mask of digits. A single blank allows every digit.
    /// Returns `None` if the word is not valid, for example if it lists a digit twice.
    fn marks_of_word(&self, word: &[u8]) -> Option<u32> {
        if word.len() < self.spelling.side && self.digit_of_word(word) == Some(0) {
            return Some(self.all_digits());
        }
        let add = |mask: u32, digit: Option<u8>| {
            let bit = (1 << digit?) >> 1;
            (mask & bit == 0).then_some(mask | bit)
        };
        match words(word, 0..word.len()).nth(1) {
            Some(_) => words(word, 0..word.len())
                .try_fold(0, |mask, mark| add(mask, self.digit_of_word(&word[mark]))),
            None if word.len() > self.spelling.side => None,
            // If `.` is the blank in this word, its `0` must be a digit. This spelling reads `0` as
            // a blank, so it does not fit.
            None if word.contains(&b'0') && word.contains(&b'.') && self.digit(b'0') == Some(0) => {
                None
            }
            None => word.iter().try_fold(0, |mask, &mark| add(mask, self.digit(mark))),
        }
    }

    /// Returns true if a word or field is exactly one valid cell.
    pub fn is_cell(&self, word: &[u8]) -> bool {
        if self.spelling.is_marks {
            self.marks_of_word(word).is_some()
        } else {
            self.digit_of_word(word).is_some()
        }
    }

    /// Reads exactly `count` cells from `range` of the item, and appends them to `cells`. The text
    /// must have either one word per cell, or runs that all have the same length.
    #[inline]
    pub(super) fn read(
        &self,
        item: &Item,
        range: Range<usize>,
        count: usize,
        cells: &mut Cells,
    ) -> Result<()> {
        let text = &item.bytes[range.clone()];
        let has_characters = !self.spelling.is_marks && self.run_len().is_some();
        cells.divisions = 0;
        if has_characters && self.add_spaced_characters(text, count, cells)? {
            return Ok(());
        } else if count == 1 {
            return self.read_word(item, range, cells);
        }
        self.read_words(item, range, count, cells)
    }

    /// Tries the fast path for text such as `5 3 . | . 7 .`, which has exactly one space or comma
    /// between any two characters. A row may have bars between its boxes. Appends `count` cells and
    /// returns true, or appends nothing and returns false.
    #[inline]
    fn add_spaced_characters(&self, text: &[u8], count: usize, cells: &mut Cells) -> Result<bool> {
        let mut gaps = text.iter().skip(1).step_by(2);
        if text.len().is_multiple_of(2) || !gaps.all(|gap| b" ,".contains(gap)) {
            return Ok(false);
        }
        let characters = text.iter().step_by(2);
        if characters.len() == count {
            return self.add_characters(characters, cells);
        }
        let mut row = ArrayVec::<u8, MAX_SIDE>::new();
        let mut bars = 0_u32;
        for &character in characters {
            if character == b'|' {
                bars |= 1 << row.len();
            } else if row.try_push(character).is_err() {
                return Ok(false);
            }
        }
        let is_row = count > 1 && row.len() == count && self.add_characters(row.iter(), cells)?;
        if is_row {
            // A bar before the first cell or after the last cell is not an edge between two boxes.
            cells.divisions = bars & !1 & !(1 << count);
        }
        Ok(is_row)
    }

    /// Does the work of [`Self::read`] for text with any separators, without the fast path.
    fn read_words(
        &self,
        item: &Item,
        range: Range<usize>,
        count: usize,
        cells: &mut Cells,
    ) -> Result<()> {
        let words = words_between_borders(&item.bytes, range.clone());
        let mut found = 0;
        let mut total = 0;
        let mut longest = 0;
        for word in words.clone() {
            found += 1;
            total += word.len();
            longest = longest.max(word.len());
        }
        let width = self.cell_width();
        let has_runs = self.run_len().is_some();
        let is_in_runs =
            has_runs && total == count * width && total == found * longest && longest % width == 0;
        if found != count && !is_in_runs {
            return Err(self.wrong_count(item, range, count, has_runs && longest > 2 * width));
        }
        let first = cells.digits.len();
        let mut end = range.start;
        for word in words {
            let is_divided = found != count || item.bytes[end..word.start].contains(&b'|');
            cells.divisions |=
                u32::from(is_divided).unbounded_shl((cells.digits.len() - first) as u32) & !1;
            end = word.end;
            if found == count {
                self.read_word(item, word, cells)?;
            } else {
                self.read_run(item, word, cells)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn read_word(&self, item: &Item, range: Range<usize>, cells: &mut Cells) -> Result<()> {
        let word = &item.bytes[range.clone()];
        let (digit, last) = if self.spelling.is_marks {
            let mask = self.marks_of_word(word).ok_or_else(|| self.no_cell(item, range))?;
            cells.masks.try_push(mask)?;
            (if mask.is_power_of_two() { mask.trailing_zeros() as u8 + 1 } else { 0 }, b'.')
        } else {
            (
                self.digit_of_word(word).ok_or_else(|| self.no_cell(item, range))?,
                word.last().copied().unwrap_or(b' '),
            )
        };
        cells.style_counts.add(style_of(last, digit));
        Ok(cells.digits.try_push(digit)?)
    }

    /// Appends one cell for each character and returns true. If any character is not a cell,
    /// appends nothing and returns false. The loop has no branches, because the CPU cannot predict
    /// which cells are blank.
    #[inline]
    fn add_characters<'a>(
        &self,
        characters: impl ExactSizeIterator<Item = &'a u8>,
        cells: &mut Cells,
    ) -> Result<bool> {
        let len = cells.digits.len();
        let mut style_counts = cells.style_counts;
        let mut all_bits = 0;
        cells.digits.try_reserve(characters.len()).map_err(Error::from)?;
        cells.digits.extend(characters.map(|&character| {
            let digit = self.digits[usize::from(character)];
            style_counts.add(self.styles[usize::from(character)]);
            all_bits |= digit;
            digit
        }));
        match all_bits {
            NO_CELL => cells.digits.truncate(len),
            _ => cells.style_counts = style_counts,
        }
        Ok(all_bits != NO_CELL)
    }

    /// Appends the cells of a run. With pencil marks, each cell takes `side` characters, and the
    /// digit `d` may appear only as the `d`-th of them.
    pub(super) fn read_run(&self, item: &Item, run: Range<usize>, cells: &mut Cells) -> Result<()> {
        let text = &item.bytes[run.clone()];
        let side = self.spelling.side;
        if !self.spelling.is_marks && self.add_characters(text.iter(), cells)? {
            return Ok(());
        }
        let is_wrong = |(at, &character): (usize, &u8)| match self.digit(character) {
            Some(digit @ 1..) if self.spelling.is_marks => usize::from(digit) != at % side + 1,
            digit => digit.is_none(),
        };
        match text.iter().enumerate().position(is_wrong) {
            Some(at) => Err(self.no_cell(item, run.start + at..run.start + at + 1)),
            None => run
                .step_by(side)
                .try_for_each(|start| self.read_word(item, start..start + side, cells)),
        }
    }

    /// Returns the error for text that should be a cell but is not.
    #[cold]
    fn no_cell(&self, item: &Item, range: Range<usize>) -> Failure {
        let symbols = self.spelling.symbols.range(self.spelling.side);
        match self.spelling.is_marks {
            true => item.expected(
                format_args!("a cell's candidates ({symbols}, each once and in its place)"),
                range,
            ),
            false => item.expected(format_args!("a cell ({symbols}, or a blank such as .)"), range),
        }
    }

    /// Returns the error for text that does not have `count` cells. The message names the first
    /// word or character that is not a cell. If all are cells, it says how many were found.
    #[cold]
    fn wrong_count(
        &self,
        item: &Item,
        range: Range<usize>,
        count: usize,
        is_in_runs: bool,
    ) -> Failure {
        let words = words_between_borders(&item.bytes, range.clone());
        let mut characters = words.clone().flatten();
        let invalid = match is_in_runs {
            true => characters
                .clone()
                .find(|&at| self.digit(item.bytes[at]).is_none())
                .map(|at| at..at + 1),
            false => words.clone().find(|word| !self.is_cell(&item.bytes[word.clone()])),
        };
        let (found, surplus) = match is_in_runs {
            true => (
                characters.clone().count() / self.cell_width(),
                characters.nth(count * self.cell_width()),
            ),
            false => (words.clone().count(), { words }.nth(count).map(|word| word.start)),
        };
        match invalid {
            _ if found == 0 || (invalid.is_some() && 2 * found < count) => {
                let what = if count > self.spelling.side { "a puzzle" } else { "a row" };
                item.expected(what, range)
            }
            Some(invalid) => self.no_cell(item, invalid),
            None => {
                let side = found.isqrt();
                let remark = fmt::from_fn(|f| match found {
                    _ if found == count => f.write_str(" in groups of unequal length"),
                    16.. if side * side == found && Rules::usual_boxes(side).is_none() => {
                        write!(f, ", and {}", unusual_side(side))
                    }
                    _ => Ok(()),
                });
                item.fault(
                    surplus.unwrap_or(range.end),
                    format_args!("expected {count} cells, found {found}{remark}"),
                )
            }
        }
    }
}

/// Parses a text that holds the cells of one grid and nothing else.
pub(crate) fn parse_cells(text: &str, side: usize, symbols: Symbols) -> Result<Grid> {
    let item = &mut Item::default();
    let cells = &mut Cells::default();
    item.add(Position::default(), |bytes| Ok(bytes.try_extend(text.trim().as_bytes())?))?;
    let speller = Speller::new(Spelling { side, symbols, is_marks: false });
    speller.read(item, 0..item.bytes.len(), side * side, cells)?;
    Ok(cells.to_grid(side))
}

#[test]
fn a_spaced_row_with_bars_is_read_as_its_words_are() {
    crate::testing::for_all(500, 2..=MAX_SIDE, |side, random| {
        let mut text = Vec::new();
        for _ in 0..side + usize::from(random.chance(10)) {
            text.extend(["", "", "", "| ", "|,"][random.below(5)].bytes());
            let characters: &[u8] = if random.chance(2) { b"+=|Za " } else { b"12.0-" };
            text.extend([characters[random.below(characters.len())], b' ']);
        }
        text.extend(["", "|"][random.below(2)].bytes());
        let item = &mut Item::default();
        item.add(Default::default(), |bytes| Ok(bytes.try_extend(text.trim_ascii())?)).unwrap();
        let speller = Speller::new(Spelling { side, symbols: Symbols::FROM_ONE, is_marks: false });
        let [fast, plain] = [Speller::read, Speller::read_words].map(|read| {
            let mut cells = Cells::default();
            read(&speller, item, 0..item.bytes.len(), side, &mut cells)
                .map(|()| (cells.digits, cells.style_counts.0, cells.divisions))
        });
        assert_eq!(fast, plain, "{}", text.escape_ascii());
    });
}
