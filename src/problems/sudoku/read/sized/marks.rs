//! Cuts a stretch of a line into cells, before it is known what their symbols mean.

use crate::problems::sudoku::read::cells::is_blank;
use crate::problems::sudoku::read::grids::is_between_cells;
use crate::problems::sudoku::read::table::DELIMITERS;
use crate::problems::sudoku::read::text::words;
use crate::sudoku::grid::MAX_CELLS;
use arrayvec::ArrayVec;
use std::ops::Range;

/// How a cell is written: as its character, or as [`NUMBER`] plus a number of two digits.
pub(super) type Mark = u16;
pub(super) const NUMBER: Mark = 256;
pub(super) const MARKS: usize = NUMBER as usize + 100;

/// What an empty field counts as.
const EMPTY: Mark = b'.' as Mark;

fn mark_of(word: &[u8]) -> Option<Mark> {
    match *word {
        [] => Some(EMPTY),
        [character] => {
            (character.is_ascii_alphanumeric() || is_blank(character)).then_some(character.into())
        }
        [b'0', ones @ b'0'..=b'9'] => Some(ones.into()),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => {
            Some(NUMBER + Mark::from(10 * (tens - b'0') + (ones - b'0')))
        }
        // Tables with empty cells are often saved as floating point.
        [b'0'..=b'9', .., b'.', b'0'] | [b'0'..=b'9', b'.', b'0'] if word.len() < 5 => {
            mark_of(&word[..word.len() - 2])
        }
        _ => None,
    }
}

fn trimmed(bytes: &[u8], range: Range<usize>) -> Range<usize> {
    let is_content = |at: &usize| !is_between_cells(bytes[*at]);
    let start = range.clone().find(is_content).unwrap_or(range.start);
    start..range.clone().rfind(is_content).map_or(start, |last| last + 1)
}

/// The cells of a row or a puzzle.
#[derive(Default)]
pub(super) struct Marks {
    /// As many as a puzzle can have, each with its offset in the line.
    pub cells: ArrayVec<(Mark, u32), MAX_CELLS>,
    pub count: usize,
    /// Something stands between every two of them.
    pub is_separated: bool,
    /// Nothing stands between any two.
    pub is_one_run: bool,
}

impl Marks {
    /// Whether `range` holds one of the `wanted` numbers of cells: a field each, a word each, or a
    /// character each.
    pub fn cut(&mut self, bytes: &[u8], range: Range<usize>, wanted: [usize; 2]) -> bool {
        if range.len() + 1 < wanted[0] {
            return false;
        }
        let line = &bytes[range.clone()];
        let delimiter = DELIMITERS.into_iter().find(|delimiter| line.contains(delimiter));
        if let Some(delimiter) = delimiter {
            let inner =
                if delimiter == b'|' { within_bars(bytes, range.clone()) } else { range.clone() };
            if self.take(bytes, fields(bytes, inner, delimiter), wanted) {
                return true;
            }
            // Passing over an empty field would shift the cells.
            let content = trimmed(bytes, range.clone());
            let starts_empty =
                delimiter != b'\t' && bytes[range.start..content.start].contains(&delimiter);
            if delimiter != b'|'
                && (starts_empty || fields(bytes, content, delimiter).any(|field| field.is_empty()))
            {
                return false;
            }
        }
        let words = words(bytes, range, |byte| !is_between_cells(byte));
        self.take(bytes, words.clone(), wanted) || self.take_characters(bytes, words, wanted)
    }

    fn take(
        &mut self,
        bytes: &[u8],
        mut cells: impl Iterator<Item = Range<usize>>,
        wanted: [usize; 2],
    ) -> bool {
        self.cells.clear();
        (self.count, self.is_separated, self.is_one_run) = (0, true, false);
        cells.all(|cell| self.push(&bytes[cell.clone()], cell.start))
            && wanted.contains(&self.count)
    }

    /// The words must be equally long, like boxes or rows. Otherwise one may be an id.
    fn take_characters(
        &mut self,
        bytes: &[u8],
        words: impl Iterator<Item = Range<usize>>,
        wanted: [usize; 2],
    ) -> bool {
        self.cells.clear();
        (self.count, self.is_separated) = (0, false);
        let mut width = 0;
        let is_cells = { words }.all(|mut word| {
            [0, word.len()].contains(&std::mem::replace(&mut width, word.len()))
                && word.all(|at| self.push(&bytes[at..=at], at))
        });
        self.is_one_run = width == self.count;
        is_cells && wanted.contains(&self.count) && (self.is_one_run || width * width <= wanted[1])
    }

    #[inline]
    fn push(&mut self, word: &[u8], offset: usize) -> bool {
        let Some(mark) = mark_of(word) else { return false };
        self.cells.try_push((mark, offset as u32)).ok();
        self.count += 1;
        true
    }

    pub fn iter(&self) -> impl Iterator<Item = Mark> + Clone {
        self.cells.iter().map(|&(mark, _)| mark)
    }
}

fn fields(bytes: &[u8], range: Range<usize>, delimiter: u8) -> impl Iterator<Item = Range<usize>> {
    bytes[range.clone()].split(move |&byte| byte == delimiter).scan(
        range.start,
        move |start, field| {
            let field = *start..*start + field.len();
            *start = field.end + 1;
            Some(trimmed(bytes, field))
        },
    )
}

/// A Markdown row, without the bars around it.
fn within_bars(bytes: &[u8], range: Range<usize>) -> Range<usize> {
    let line = &bytes[range.clone()];
    match line.trim_ascii() {
        [b'|', inner @ .., b'|'] => {
            let start = range.end - line.trim_ascii_start().len() + 1;
            start..start + inner.len()
        }
        _ => range,
    }
}
