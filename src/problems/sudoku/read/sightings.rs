//! Finds the grids in free text, such as a reply that explains itself.
//!
//! A *stretch* is words of cells that follow each other in a line, all of one length. A grid is one
//! stretch, or a stretch in each of as many lines as it has rows. Other words may stand around them.

use super::likeness::is_border;
use super::spelling::Speller;
use super::words::runs;
use crate::stream::Result;
use crate::sudoku::grid::{MAX_CELLS, MAX_SIDE};
use arrayvec::ArrayVec;
use std::ops::Range;

/// A grid, or most of one.
pub(super) struct Sighting<'a> {
    pub range: Range<usize>,
    /// `None` if it has too few cells or too many, or something that is no cell.
    pub digits: Option<&'a [u8]>,
}

/// Visits the sightings in `text`.
pub(super) fn sight_grids(
    speller: &Speller,
    bytes: &[u8],
    text: Range<usize>,
    visit: &mut dyn FnMut(Sighting) -> Result<()>,
) -> Result<()> {
    let (side, scanner) = (speller.spelling.side, Scanner { speller, bytes });
    let (mut rows, mut start) = (Gathered::default(), text.start);
    for line in bytes[text].split(|&byte| byte == b'\n') {
        let range = start..start + line.len();
        start = range.end + 1;
        if is_border(line) {
            // Only an empty line can part two grids, since a border may follow a header and each row.
            if line.trim_ascii().is_empty() && rows.cells >= side * side {
                rows.finish(&scanner, visit)?;
            }
            continue;
        }
        let mut longest = Stretch::default();
        for stretch in scanner.stretches(range) {
            if scanner.is_most_of_grid(stretch.cells) || stretch.cells == side * side {
                let mut one_line = Gathered::default();
                one_line.add(&scanner, &stretch, side * side);
                one_line.finish(&scanner, visit)?;
            } else if stretch.cells > longest.cells {
                longest = stretch;
            }
        }
        // Before and after the rows, a line that is only like one is prose.
        let is_amid_rows = (1..side * side).contains(&rows.cells);
        if rows.drop_label(&scanner, &mut longest)
            || (longest.cells == side && scanner.digits(&longest).all(|digit| digit.is_some()))
            || (is_amid_rows && 2 * longest.cells > side && speller.is_like_row(line))
        {
            rows.add(&scanner, &longest, side);
        } else {
            rows.finish(&scanner, visit)?;
        }
    }
    rows.finish(&scanner, visit)
}

#[derive(Default)]
struct Stretch {
    range: Range<usize>,
    cells: usize,
}

struct Scanner<'a> {
    speller: &'a Speller,
    bytes: &'a [u8],
}

impl Scanner<'_> {
    fn is_most_of_grid(&self, cells: usize) -> bool {
        3 * cells >= 2 * self.speller.spelling.side.pow(2)
            && cells >= self.speller.shortest_remnant()
    }

    /// Markdown's emphasis and a full stop look like blanks, so a row or a grid loses only what it has
    /// too much.
    fn without_markup(&self, word: Range<usize>) -> &[u8] {
        let (side, word) = (self.speller.spelling.side, &self.bytes[word]);
        let word = match word {
            _ if word.len() == side || word.len() == side * side => return word,
            [b'*', b'*', bold @ .., b'*', b'*'] if !bold.is_empty() => bold,
            _ => word,
        };
        let (len, mut bare) = (if word.len() < side * side { side } else { side * side }, word);
        while let [rest @ .., b'.'] | [b'*' | b'_', rest @ ..] | [rest @ .., b'*' | b'_'] = bare
            && bare.len() > len
        {
            bare = rest;
        }
        if bare.len() == len { bare } else { word }
    }

    /// A colon ends a stretch, as after `Grid 1`, and so does a word that is a grid by itself.
    fn stretches(&self, line: Range<usize>) -> impl Iterator<Item = Stretch> {
        let cells_in =
            |word: &Range<usize>| self.speller.cells_in(self.without_markup(word.clone()));
        let mut words = runs(self.bytes, line).map(move |word| (cells_in(&word), word)).peekable();
        std::iter::from_fn(move || {
            let (len, mut range) = words.find_map(|(cells, word)| Some((cells?, word)))?;
            let mut cells = len;
            while let Some((_, word)) = words.next_if(|(next_len, word)| {
                *next_len == Some(len)
                    && !self.is_most_of_grid(len)
                    && !self.bytes[range.end..word.start].contains(&b':')
            }) {
                (range.end, cells) = (word.end, cells + len);
            }
            Some(Stretch { range, cells })
        })
    }

    /// The digit of each cell, with `None` for what is no cell.
    fn digits(&self, stretch: &Stretch) -> impl Iterator<Item = Option<u8>> {
        runs(self.bytes, stretch.range.clone()).flat_map(move |word| {
            let (word, has_runs) = (self.without_markup(word), self.speller.run_len().is_some());
            let cell = self.speller.digit_of_word(word);
            let run = if cell.is_some() { &[] } else { word };
            let run = run.iter().map(move |&byte| self.speller.digit(byte).filter(|_| has_runs));
            cell.map(Some).into_iter().chain(run)
        })
    }
}

/// The stretches of one grid so far.
#[derive(Default)]
struct Gathered {
    range: Range<usize>,
    cells: usize,
    /// With room for a row that numbers the columns.
    digits: ArrayVec<u8, { MAX_CELLS + MAX_SIDE }>,
    labelled_rows: usize,
    is_spoilt: bool,
}

impl Gathered {
    /// Whether the `row` is one cell too long because its number, or a list's bullet, leads it.
    fn drop_label(&mut self, scanner: &Scanner, row: &mut Stretch) -> bool {
        let (side, mut words) =
            (scanner.speller.spelling.side, runs(scanner.bytes, row.range.clone()));
        let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
        let label = scanner.without_markup(first);
        let number = str::from_utf8(label).ok().and_then(|n| n.trim_end_matches('.').parse().ok());
        let is_label = row.cells == side + 1
            && (matches!(label, b"-" | b"*") || number == Some(self.labelled_rows + 1));
        if is_label {
            (row.range.start, row.cells) = (second.start, side);
            self.labelled_rows += 1;
        }
        is_label
    }

    fn add(&mut self, scanner: &Scanner, stretch: &Stretch, expected_cells: usize) {
        let start = if self.cells == 0 { stretch.range.start } else { self.range.start };
        (self.range, self.cells) = (start..stretch.range.end, self.cells + stretch.cells);
        let mut digits = scanner.digits(stretch);
        self.is_spoilt |= stretch.cells != expected_cells
            || !digits.all(|digit| digit.is_some_and(|digit| self.digits.try_push(digit).is_ok()));
    }

    /// Visits what was gathered, if that is enough, and starts again.
    fn finish(
        &mut self,
        scanner: &Scanner,
        visit: &mut dyn FnMut(Sighting) -> Result<()>,
    ) -> Result<()> {
        let side = scanner.speller.spelling.side;
        let digits = match self.digits.split_at_checked(side) {
            Some((header, grid))
                if grid.len() == side * side && header.iter().copied().eq(1..=side as u8) =>
            {
                grid
            }
            _ => &self.digits,
        };
        // One labelled row among others has rather a cell too many.
        let is_whole = digits.len() == side * side
            && !self.is_spoilt
            && [0, side].contains(&self.labelled_rows);
        if is_whole || scanner.is_most_of_grid(self.cells) {
            visit(Sighting { range: self.range.clone(), digits: is_whole.then_some(digits) })?;
        }
        self.digits.clear();
        (self.cells, self.labelled_rows, self.is_spoilt) = Default::default();
        Ok(())
    }
}
