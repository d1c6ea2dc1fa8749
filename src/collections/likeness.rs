//! Heuristics that estimate whether some text was meant as a puzzle, or as a row of one.
//!
//! The readers apply these tests to text that they could not read as cells, or that they want to
//! skip. Text that looks like a puzzle causes an error, so that no puzzle is skipped silently.
//!
//! A *blank* is an empty cell, and a *given* is a cell with a digit. A *full* grid has no blanks,
//! and an *open* puzzle has some. The *side* is the number of cells in a row.

use super::spelling::Speller;
use super::words::{is_gap, runs, words};
use crate::sudoku::grid::{MAX_CELLS, side_of};
use crate::sudoku::symbols::BLANKS;
use arrayvec::ArrayVec;

/// The number of cells in a 4×4 grid, which is the smallest that is recognised without a flag.
pub(super) const FEWEST_CELLS: usize = 16;

/// Returns true for a word that programs write for a missing value, such as `NaN`, or that
/// spreadsheets write for a failed formula, such as `#REF!`.
pub(crate) fn is_missing_value(word: &[u8]) -> bool {
    let words = [
        "nan",
        "na",
        "n/a",
        "#n/a",
        "<na>",
        "null",
        "none",
        "inf",
        "infinity",
        "undefined",
        "\"\"",
    ];
    let is_in_formula_error = |byte: &u8| byte.is_ascii_uppercase() || b"/0".contains(byte);
    matches!(word, [b'#', name @ .., b'!' | b'?'] if name.iter().all(is_in_formula_error))
        || words.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

/// Returns true for a word such as `2.01E+77`. A spreadsheet saves a puzzle like this when it
/// mistakes the puzzle's digits for one large number.
pub(crate) fn is_rounded_number(word: &[u8]) -> bool {
    matches!(word, [b'1'..=b'9', .., b'e' | b'E', b'+', b'1'..=b'9', b'0'..=b'9'])
}

/// Returns true if `text` has only line-drawing characters, brackets and separators, as in
/// `---+---`. Dots count as drawing only beside other drawing characters, since dots alone are
/// blanks.
pub(crate) fn is_border(text: &[u8]) -> bool {
    let is_drawn = |byte: &u8| b"-+=*_~:#".contains(byte);
    text.iter().all(|byte| *byte == b'.' || is_drawn(byte) || is_gap(*byte))
        && (text.iter().any(is_drawn) || !text.contains(&b'.'))
}

/// Counts of how much of a text could be cells.
#[derive(Default)]
pub(super) struct CellStatistics {
    /// The total number of cells in the words that consist mostly of cell characters.
    pub cells: usize,
    /// The number of words that consist mostly of cell characters.
    cell_words: usize,
    /// The number of all other words.
    pub other_words: usize,
    /// The number of cells in the longest *stretch*. A stretch is a series of consecutive words
    /// that have the same number of cells, as the rows of a grid do.
    longest_stretch: usize,
    /// The number of cells in the longest stretch that has a blank and at least two different
    /// digits.
    longest_puzzle: usize,
}

impl Speller {
    /// Returns the number of cells in `word`, or `None` if the word seems to be something else,
    /// such as a name or a date. At least three quarters of its characters must be digits or cell
    /// symbols.
    pub fn cells_in(&self, word: &[u8]) -> Option<usize> {
        if self.is_cell(word) {
            return Some(1);
        }
        let is_date = word.len() <= 12
            && word.contains(&b'0')
            && word.iter().any(|byte| b"-.".contains(byte));
        let known = word
            .iter()
            .filter(|&&byte| byte.is_ascii_digit() || self.digit(byte).is_some())
            .count();
        (4 * known >= 3 * word.len() && !is_date).then_some(word.len().div_ceil(self.cell_width()))
    }

    /// Counts how much of `text` could be cells.
    pub(super) fn likeness(&self, text: &[u8]) -> CellStatistics {
        let mut likeness = CellStatistics::default();
        let mut stretch = 0;
        // Bit `d` is set if the current stretch has the digit `d`. Bit 0 is for blanks.
        let mut digits = 0_u32;
        let mut word_len = 0;
        for word in runs(text, 0..text.len()).map(|word| &text[word]) {
            let cells = self.cells_in(word);
            if cells.is_none() || cells != Some(word_len) {
                stretch = 0;
                digits = 0;
                word_len = cells.unwrap_or(0);
            }
            likeness.other_words += usize::from(cells.is_none());
            likeness.cell_words += usize::from(cells.is_some());
            likeness.cells += word_len;
            stretch += word_len;
            digits |= match self.digit_of_word(word) {
                Some(digit) => 1 << digit,
                None => word
                    .iter()
                    .filter_map(|&character| self.digit(character))
                    .fold(0, |set, digit| set | 1 << digit),
            };
            likeness.longest_stretch = likeness.longest_stretch.max(stretch);
            if digits & 1 == 1 && digits.count_ones() > 2 {
                likeness.longest_puzzle = likeness.longest_puzzle.max(stretch);
            }
        }
        likeness
    }

    /// Returns the total number of cells in those words of `text` that each have at least two
    /// thirds of a puzzle's cells.
    pub fn cells_in_long_words(&self, text: &[u8]) -> usize {
        let words = runs(text, 0..text.len()).filter_map(|word| self.cells_in(&text[word]));
        words.filter(|&cells| 3 * cells >= 2 * self.spelling.side.pow(2)).sum()
    }

    /// Returns the fewest cells that count as a fragment of a puzzle. Anything shorter could just
    /// as well be an id or a date.
    pub fn shortest_fragment(&self) -> usize {
        (self.spelling.side.pow(2) / 4).max(7)
    }

    /// Returns true if `text` looks like a puzzle, or like a fragment of a damaged one.
    pub fn is_like_puzzle(&self, text: &[u8]) -> bool {
        let cells = self.spelling.side.pow(2);
        let likeness = self.likeness(text);
        text.starts_with(b"[[")
            || likeness.longest_stretch >= self.shortest_fragment()
            || likeness.cells >= cells
            || runs(text, 0..text.len()).any(|word| is_rounded_number(&text[word]))
            || self.has_unknown_blanks(text)
    }

    /// Returns true if `text`, or one word of it, may be a puzzle whose blanks are written in an
    /// unsupported way, such as `o`, a space, or `…` for three dots.
    pub(super) fn has_unknown_blanks(&self, text: &[u8]) -> bool {
        let side = self.spelling.side;
        let cells = self.spelling.side.pow(2);
        let is_such_a_puzzle = |text: &[u8]| {
            let is_whole = text.len().abs_diff(cells) <= cells / 8;
            if !is_whole && !((cells / 3).max(24)..=3 * cells).contains(&text.len()) {
                return false;
            }
            let mut givens = 0;
            let mut digits = 0_u32;
            let mut others = [false; 256];
            for &character in text {
                match self.digit(character) {
                    Some(digit @ 1..) => {
                        givens += 1;
                        digits |= 1 << digit;
                    }
                    _ if is_gap(character) && !(is_whole && character == b' ') => {}
                    _ => others[usize::from(character)] = true,
                }
            }
            let kinds_of_blank = others.iter().filter(|&&is_there| is_there).count();
            givens >= side.min(8) && digits.count_ones() >= 3 && (1..=2).contains(&kinds_of_blank)
        };
        is_such_a_puzzle(text) || text.split(u8::is_ascii_whitespace).any(is_such_a_puzzle)
    }

    /// Returns true if `text` may be a damaged puzzle, because one of its words has about a
    /// puzzle's length or because it has unsupported blanks. The length is not used for grids below
    /// 8×8, since ids and dates are as long as those puzzles.
    pub(super) fn may_be_damaged_puzzle(&self, text: &[u8]) -> bool {
        let cells = self.spelling.side.pow(2);
        let has_puzzle_length = |word: &[u8]| {
            cells >= 64
                && word.len().abs_diff(cells) <= cells / 8
                && word.iter().any(|&byte| self.digit(byte).is_none_or(|digit| digit == 0))
        };
        let mut words = text.split(|&byte| byte.is_ascii_whitespace() || b",;".contains(&byte));
        words.any(has_puzzle_length) || self.has_unknown_blanks(text)
    }

    /// Works like [`Self::is_like_puzzle`], but requires a blank or a rounded number, so that a
    /// full grid does not count.
    pub fn is_like_open_puzzle(&self, text: &[u8]) -> bool {
        let is_open = |word: &[u8]| {
            self.digit_of_word(word).map_or_else(|| self.has_blank(word), |digit| digit == 0)
        };
        let words = runs(text, 0..text.len()).map(|run| &text[run]);
        let mut others = words.filter(|word| word.len() < FEWEST_CELLS || is_open(word));
        let is_long = others.clone().map(<[u8]>::len).sum::<usize>() >= self.shortest_fragment();
        others.clone().any(is_rounded_number)
            || (is_long && others.any(is_open) && self.is_like_puzzle(text))
    }

    fn has_blank(&self, text: &[u8]) -> bool {
        text.iter().any(|&byte| self.digit(byte) == Some(0))
    }

    /// Returns true if `text` is nearly a whole row of cells, or if it starts an array of rows with
    /// `[[`.
    pub fn is_like_row(&self, text: &[u8]) -> bool {
        let CellStatistics { cells, cell_words, other_words, .. } = self.likeness(text);
        text.starts_with(b"[[")
            || (3 * cells >= 2 * self.spelling.side && cell_words > 2 * other_words)
            || self.is_row_with_unknown_blanks(text)
    }

    /// Returns true if `text` may be a row with an unsupported blank. It must have as many words or
    /// characters as a row has cells. At least one must be a valid cell, and the invalid ones must
    /// all be equal.
    fn is_row_with_unknown_blanks(&self, text: &[u8]) -> bool {
        let is_such_a_row = |cells: &mut dyn Iterator<Item = &[u8]>| {
            let mut count = 0;
            let mut givens = 0;
            let mut blank = None;
            for cell in cells.take(self.spelling.side + 1) {
                count += 1;
                if self.is_cell(cell) {
                    givens += 1;
                } else if *blank.get_or_insert(cell) != cell {
                    return false;
                }
            }
            count == self.spelling.side && givens > 0
        };
        let words = words(text, 0..text.len()).map(|word| &text[word]);
        is_such_a_row(&mut words.clone())
            || is_such_a_row(&mut words.flat_map(|word| word.chunks(1)))
    }

    /// Returns true if `text`, which is in the same record as a grid, may be a puzzle too. If that
    /// grid is full, it may be the solution of `text`, so even a fragment of a puzzle counts.
    #[inline]
    pub fn may_be_second_puzzle(&self, text: &[u8], is_beside_full_grid: bool) -> bool {
        self.may_hold_puzzle(text)
            || (is_beside_full_grid
                && (self.is_like_open_puzzle(text) || self.may_be_damaged_puzzle(text)))
    }

    /// Returns true if `text` may contain a puzzle with blanks, of the file's size or of any other.
    /// The readers apply this test to text that they are about to skip.
    pub fn may_hold_puzzle(&self, text: &[u8]) -> bool {
        let most_of_one = (self.spelling.side.pow(2) * 2 / 3).max(FEWEST_CELLS);
        let is_cell = |byte: &&u8| self.digit(**byte).is_some() | byte.is_ascii_digit();
        text.len() >= FEWEST_CELLS
            && text.iter().filter(is_cell).count() >= FEWEST_CELLS
            && self.has_blank(text)
            && ((text.len() >= most_of_one && self.likeness(text).longest_puzzle >= most_of_one)
                || holds_square(text))
    }
}

/// Returns true if `text` contains what looks like a puzzle of any size: a series of equally long
/// words, or of single numbers, that make a square grid with no digit repeated in a row.
pub(super) fn holds_square(text: &[u8]) -> bool {
    let mut start = 0;
    let mut count = 0;
    let mut word_len = 0;
    for word in runs(text, 0..text.len()).chain(std::iter::once(text.len()..text.len())) {
        let len = if two_digits(&text[word.clone()]).is_some() { 1 } else { word.len() };
        if len != word_len || len >= FEWEST_CELLS {
            if count >= FEWEST_CELLS
                && side_of(count).is_some_and(|side| is_puzzle(&text[start..word.start], side))
            {
                return true;
            }
            start = word.start;
            count = 0;
        }
        count += len;
        word_len = len;
    }
    false
}

fn two_digits(word: &[u8]) -> Option<u8> {
    let &[tens @ b'0'..=b'9', ones @ b'0'..=b'9'] = word else { return None };
    Some(10 * (tens - b'0') + (ones - b'0'))
}

/// Returns true if `text` reads as a puzzle with this `side`, whichever symbols it uses. The puzzle
/// must have a blank, 2 to `side` different symbols, and no symbol twice in a row.
fn is_puzzle(text: &[u8], side: usize) -> bool {
    let value = |byte: &u8| {
        if BLANKS.contains(byte) { 0 } else { char::from(*byte).to_digit(36).unwrap_or(63) as u8 }
    };
    let values = runs(text, 0..text.len()).map(|word| &text[word]).flat_map(|word| {
        let number = two_digits(word);
        number.into_iter().chain(word.iter().filter(move |_| number.is_none()).map(value))
    });
    let cells: ArrayVec<u8, MAX_CELLS> = values.take(side * side).collect();
    let set_of = |row: &[u8]| row.iter().fold(0_u128, |set, &value| set | 1 << value) >> 1;
    let has_no_repeat = |row: &[u8]| {
        set_of(row).count_ones() as usize == row.iter().filter(|&&value| value != 0).count()
    };
    cells.contains(&0)
        && (2..=side).contains(&(set_of(&cells).count_ones() as usize))
        && cells.chunks(side).all(has_no_repeat)
}
