//! Finds the grids in free text, such as a reply that explains its reasoning. `verify` grades the
//! last grid, so the text is read once, from its last line to its first.
//!
//! A *span* is a sequence of neighbouring words on one line that consist of cells and all have the
//! same length, such as `1 2 3 4` or `123 456 789`. A grid is either one span with all the cells,
//! or one span for each row on consecutive lines. Other words may come before and after a span.

use crate::collections::{Speller, is_border, runs};
use crate::memory::TryGrow;
use crate::stream::Result;
use crate::sudoku::Grid;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

/// The result of [`last_grid`].
#[expect(clippy::large_enum_variant, reason = "Box::new would abort if memory ran out")]
pub(super) enum GridSearch {
    /// The last grid that differs from the puzzle.
    Grid(Grid),
    /// The only grids in the text are copies of the puzzle.
    OnlyPuzzle,
    /// The text has no grid.
    Nothing,
}

/// Returns the last grid in the text that is not a copy of the puzzle. `speller` converts
/// characters to digits in the same way as it did for the puzzle.
pub(super) fn last_grid(speller: &Speller, text: &[u8], puzzle: &Grid) -> Result<GridSearch> {
    let mut sought = GridSearch::Nothing;
    visit_grids_from_end(speller, text, &mut |grid| {
        if grid == puzzle {
            sought = GridSearch::OnlyPuzzle;
            return Continue(());
        }
        sought = GridSearch::Grid(*grid);
        Break(())
    })?;
    Ok(sought)
}

type Visit<'v> = &'v mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// Calls `visit` for each grid in the text, from the last to the first, until it returns `Break`.
pub(super) fn visit_grids_from_end(speller: &Speller, text: &[u8], visit: Visit) -> Result<()> {
    let side = speller.spelling.side;
    let scanner = Scanner { speller, text };
    if text.len() < side * side {
        return Ok(());
    }
    // This is a fast path for the most common answer, which is just the cells with nothing else.
    if speller.run_len() == Some(text.len())
        && text.iter().all(|&cell| speller.digit(cell).is_some())
    {
        let _ =
            visit(&Grid::from_digits(side, text.iter().filter_map(|&cell| speller.digit(cell))));
        return Ok(());
    }
    // `rows` holds the current series of lines that each contain one row. Since we read upwards,
    // the bottom row comes first.
    let mut rows = Vec::new();
    let mut whole_grids = Vec::new();
    let mut paragraph = 0;
    let mut end = text.len();
    for line in text.rsplit(|&byte| byte == b'\n') {
        let range = end - line.len()..end;
        end = range.start.saturating_sub(1);
        if is_border(line) && !scanner.is_row_of_blanks(range.clone()) {
            paragraph += usize::from(line.trim_ascii().is_empty());
            continue;
        }
        let mut row = None;
        for span in scanner.spans(range.clone()) {
            if span.cells == side * side {
                whole_grids.try_push(span.range)?;
            } else if let Some(found) = scanner.row(span, range.start, paragraph) {
                row = Some(found);
            }
        }
        if let Some(row) = row.filter(|_| whole_grids.is_empty()) {
            rows.try_push(row)?;
            continue;
        }
        // This line ends the series of rows. Visit the grids in those rows first, since they come
        // later in the text, and then any whole grids on this line.
        let mut on_line =
            whole_grids.drain(..).rev().filter_map(|grid| scanner.grid([grid].into_iter()));
        if scanner.visit_rows(&rows, visit).is_break()
            || on_line.any(|grid| visit(&grid).is_break())
        {
            return Ok(());
        }
        rows.clear();
    }
    let _ = scanner.visit_rows(&rows, visit);
    Ok(())
}

/// A span: its range of bytes in the text, and its number of cells.
struct CellSpan {
    range: Range<usize>,
    cells: usize,
}

/// A line of the text that holds the cells of one row of a grid.
#[derive(Clone)]
struct Row {
    /// The range of bytes in the text that holds the row's cells.
    cells: Range<usize>,
    /// The number of the row's paragraph. Two rows have the same number if there is no empty line
    /// between them.
    paragraph: usize,
    /// True if words such as `Row 3:` come before the cells.
    has_label: bool,
    /// The row's number, if the line has one extra number directly before the cells.
    number: Option<usize>,
}

/// The text that is being searched, with the `speller` that converts its characters to digits.
struct Scanner<'a> {
    speller: &'a Speller,
    text: &'a [u8],
}

impl Scanner<'_> {
    fn side(&self) -> usize {
        self.speller.spelling.side
    }

    /// Returns true if the line is a row of separate blanks, such as `_ _ _ _`. Such a row would
    /// otherwise be skipped as a border.
    fn is_row_of_blanks(&self, line: Range<usize>) -> bool {
        let is_blank = |word: Range<usize>| word.len() == 1 && self.text[word.start] != b'-';
        let mut words = runs(self.text, line);
        words.clone().count() == self.side() && words.all(is_blank)
    }

    /// Returns the word without Markdown emphasis (`*`, `_`) and without a final `.` or `?`.
    ///
    /// These characters can also be blank cells. So, apart from a pair of `**`, they are removed
    /// only if the remaining text has exactly the length of one cell, one row or one grid.
    fn without_markup(&self, word: Range<usize>) -> &[u8] {
        let side = self.side();
        let word = &self.text[word];
        let word = match word {
            _ if word.len() == side || word.len() == side * side => return word,
            [b'*', b'*', bold @ .., b'*', b'*'] if !bold.is_empty() => bold,
            _ => word,
        };
        let len = [side * side, side].into_iter().find(|&len| len <= word.len()).unwrap_or(1);
        let mut bare = word;
        let mut ending = 0;
        // Remove the emphasis before any final `.`, because a `.` inside the emphasis may be a
        // blank.
        while bare.len() > len {
            bare = match bare {
                [b'*' | b'_', rest @ ..] | [rest @ .., b'*' | b'_'] => rest,
                [rest @ .., b'.' | b'?'] if ending == 0 => {
                    ending += 1;
                    rest
                }
                _ => break,
            };
        }
        if bare.len() == len { bare } else { word }
    }

    /// Returns the spans in a line. A colon ends a span, so the `1` in `Grid 1:` is not joined to
    /// the cells after it. A word with more than half the cells of a grid is always a span by
    /// itself.
    fn spans(&self, line: Range<usize>) -> impl Iterator<Item = CellSpan> {
        let cells_in =
            |word: &Range<usize>| self.speller.cells_in(self.without_markup(word.clone()));
        let mut words = runs(self.text, line).map(move |word| (cells_in(&word), word)).peekable();
        std::iter::from_fn(move || {
            let (len, mut range) = words.find_map(|(cells, word)| Some((cells?, word)))?;
            let mut cells = len;
            while let Some((_, word)) = words.next_if(|(next_len, word)| {
                *next_len == Some(len)
                    && 2 * len <= self.side().pow(2)
                    && !self.text[range.end..word.start].contains(&b':')
            }) {
                range.end = word.end;
                cells += len;
            }
            Some(CellSpan { range, cells })
        })
    }

    /// Interprets a span as one row of a grid, or returns `None` if it is not a row. The span may
    /// start with one extra word, which is the row's number or the bullet of a list.
    fn row(&self, span: CellSpan, line_start: usize, paragraph: usize) -> Option<Row> {
        let mut cells = span.range;
        let mut number = None;
        if span.cells == self.side() + 1 {
            let mut words = runs(self.text, cells.clone());
            let first = self.without_markup(words.next()?);
            if !matches!(first, b"-" | b"*") {
                number = Some(str::from_utf8(first).ok()?.trim_end_matches('.').parse().ok()?);
            }
            cells.start = words.next()?.start;
        }
        if !(self.side()..=self.side() + 1).contains(&span.cells)
            || self.digits(cells.clone()).flatten().count() != self.side()
        {
            return None;
        }
        // Look for a label only in the 40 bytes before the cells. A tag such as `<answer>` does not
        // count as a label.
        let before = &self.text[line_start.max(cells.start.saturating_sub(40))..cells.start];
        let label = before.rsplit(|&byte| byte == b'>').next().unwrap_or_default();
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        let has_label = label.iter().any(is_letter);
        (!names_other_unit(label)).then_some(Row { cells, paragraph, has_label, number })
    }

    /// Returns the digit of each cell in a span. A character that is not a valid cell gives `None`.
    fn digits(&self, span: Range<usize>) -> impl Iterator<Item = Option<u8>> {
        runs(self.text, span).flat_map(move |word| {
            let word = self.without_markup(word);
            let has_runs = self.speller.run_len().is_some();
            let cell = self.speller.digit_of_word(word);
            let run = if cell.is_some() { &[] } else { word };
            let run = run.iter().map(move |&byte| self.speller.digit(byte).filter(|_| has_runs));
            cell.map(Some).into_iter().chain(run)
        })
    }

    /// Builds a grid from the cells in `spans`. Returns `None` if a cell is not valid, or if there
    /// are too many or too few cells.
    fn grid(&self, spans: impl Iterator<Item = Range<usize>>) -> Option<Grid> {
        let mut digits = spans.flat_map(|span| self.digits(span));
        let mut grid = Grid::blank(self.side());
        for cell in grid.cells_mut() {
            *cell = digits.next()??;
        }
        digits.next().is_none().then_some(grid)
    }

    /// Calls `visit` for each grid in a series of consecutive `rows`. The rows are ordered from the
    /// bottom up, and the grids are visited in that order too.
    fn visit_rows(&self, rows: &[Row], visit: Visit) -> ControlFlow<()> {
        let side = self.side();
        let mut rest = rows;
        while let Some(group) = groups(rest).next() {
            let len = self.rows_in_grids(group, rest);
            for grid in rest[..len].chunks(side).filter(|grid| self.are_one_grid(grid)) {
                if let Some(grid) = self.grid(grid.iter().rev().map(|row| row.cells.clone())) {
                    visit(&grid)?;
                }
            }
            rest = &rest[len.max(group.len())..];
        }
        Continue(())
    }

    /// Returns how many rows at the start of `rows` form whole grids. `group` is the first of the
    /// [`groups`] in `rows`, and so the lowest in the text.
    ///
    /// A group with a row too many or too few gives 0. There are three exceptions: the extra row is
    /// a header that numbers the columns, the missing top row is in the next group, or the grid is
    /// split into several groups of equal size.
    fn rows_in_grids(&self, group: &[Row], rows: &[Row]) -> usize {
        let side = self.side();
        let len = group.len();
        let is_header = |row: &Row| self.digits(row.cells.clone()).eq((1..=side as u8).map(Some));
        // The top row may be the only one with a label, such as `Answer:`. It is then in another
        // group.
        let has_first_row_above =
            len + 1 == side && rows.get(len).is_some_and(|row| row.paragraph == group[0].paragraph);
        let is_like_group =
            |band: &[Row]| band.len() == len && band[0].has_label == group[0].has_label;
        let has_bands = || {
            let wanted = &rows[..rows.len().min(side + 1)];
            side.is_multiple_of(len)
                && groups(wanted).take_while(|band| is_like_group(band)).count() >= side / len
        };
        if len.is_multiple_of(side) {
            len
        } else if (len == side + 1 && is_header(&group[side])) || has_first_row_above || has_bands()
        {
            side
        } else {
            0
        }
    }

    /// Returns true if these rows can be one grid.
    ///
    /// If the rows have numbers, the numbers must count up from 0 or 1. Otherwise such a number is
    /// really an extra cell. Labelled rows that all have the same cells, as in `Row 2 has 1 2 3 4`,
    /// are a check of the answer and not a grid.
    fn are_one_grid(&self, lowest_first: &[Row]) -> bool {
        let mut numbers = lowest_first.iter().rev().map(|row| row.number);
        let counts_from = |first: usize| numbers.clone().eq((first..first + self.side()).map(Some));
        let are_counted =
            counts_from(0) || counts_from(1) || numbers.all(|number| number.is_none());
        let lowest = &lowest_first[0];
        let repeats_lowest =
            |row: &Row| self.digits(row.cells.clone()).eq(self.digits(lowest.cells.clone()));
        are_counted && !(lowest.has_label && lowest_first.iter().all(repeats_lowest))
    }
}

/// Splits `rows` into groups of consecutive rows. The rows of a group are in the same paragraph,
/// and either all or none of them have a label.
fn groups(rows: &[Row]) -> impl Iterator<Item = &[Row]> {
    rows.chunk_by(|a, b| a.paragraph == b.paragraph && a.has_label == b.has_label)
}

/// Returns true if a line's label names a column, a box or a region. A reply that checks its own
/// answer often lists those too, and such lines must not be read as the rows of a grid.
fn names_other_unit(label: &[u8]) -> bool {
    const NAMES: [&str; 6] = ["col", "column", "box", "block", "subgrid", "region"];

    let mut words = label.split(|byte| !byte.is_ascii_alphabetic());
    words.any(|word| NAMES.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes())))
}
