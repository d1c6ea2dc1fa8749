//! The 9×9 puzzles that are the same in all but looks: bands, stacks, the lines inside them and the
//! digits may be reordered, and the grid may be transposed.

use super::Grid;
use crate::Error;
use crate::random::Random;
use crate::simd::bits;
use arrayvec::ArrayVec;

fn cells_of(puzzle: &Grid) -> Result<&[u8; 81], Error> {
    puzzle.cells().try_into().map_err(|_| Error::BadArgument)
}

/// A random equivalent of a 9×9 puzzle, the same for the same arguments in every release.
///
/// # Errors
/// [`Error::BadArgument`] for another size.
pub fn shuffle(puzzle: &Grid, seed: u64) -> Result<Grid, Error> {
    shuffle_with(puzzle, &mut Random::new(seed))
}

pub(crate) fn shuffle_with(puzzle: &Grid, random: &mut Random) -> Result<Grid, Error> {
    let cells = cells_of(puzzle)?;
    let mut order_of_lines = || {
        let mut lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        random.shuffle(&mut lines);
        lines.iter_mut().for_each(|three| random.shuffle(three));
        lines
    };
    let (rows, columns) = (order_of_lines(), order_of_lines());
    let [down, across] = if random.chance(50) { [9, 1] } else { [1, 9] };
    let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    random.shuffle(&mut labels[1..]);
    let source = |cell: usize| {
        rows.as_flattened()[cell / 9] * down + columns.as_flattened()[cell % 9] * across
    };
    Ok(Grid::from_digits(3, (0..81).map(|cell| labels[usize::from(cells[source(cell)])])))
}

/// The smallest equivalent of a 9×9 puzzle, row by row, with a blank before 1. Two puzzles are
/// equivalent exactly if they have the same one.
///
/// # Errors
/// [`Error::BadArgument`] for another size.
pub fn canonical(puzzle: &Grid) -> Result<Grid, Error> {
    let mut search = Search { lines: [[0; 9]; 18], filled: [0; 18], smallest: [UNSEEN; 27] };
    for (cell, &digit) in cells_of(puzzle)?.iter().enumerate() {
        for (line, at) in [(cell / 9, cell % 9), (9 + cell % 9, cell / 9)] {
            search.lines[line][at] = digit;
            search.filled[line] |= u16::from(digit != 0) << at;
        }
    }
    let start = |first_line| Partial {
        columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
        labels: [0; 10],
        labels_used: 0,
        first_line,
        line: 0,
        unused_rows: 0x1ff,
        blank_columns: 0x1ff,
    };
    search.extend(0, &[start(0), start(9)]);
    let triples = search.smallest.map(|triple| [triple >> 8, triple >> 4 & 15, triple & 15]);
    Ok(Grid::from_digits(3, triples.as_flattened().iter().map(|&digit| digit as u8)))
}

/// The choices that give the smallest text so far. Columns that have been blank in every row are
/// not yet in any order, and come first in their stack. So do stacks of such columns.
#[derive(Clone, Copy)]
struct Partial {
    columns: [[u8; 3]; 3],
    /// For each digit, or 0 before it has appeared.
    labels: [u8; 10],
    labels_used: u8,
    /// Where in `lines` its rows start, and which it is writing.
    first_line: u8,
    line: u8,
    unused_rows: u16,
    blank_columns: u16,
}

/// With more ties than this, the search goes deeper before it looks for further ones. Each of the
/// 27 levels has them on the stack.
type Ties = ArrayVec<Partial, 32>;

const UNSEEN: u16 = u16::MAX;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Writes the result three cells at a time, and keeps only the choices that tie for the smallest.
struct Search {
    /// The rows, and then the columns, with a bit for each cell that is filled.
    lines: [[u8; 9]; 18],
    filled: [u16; 18],
    /// Four bits a cell.
    smallest: [u16; 27],
}

impl Search {
    #[inline(never)]
    fn extend(&mut self, triple: usize, partials: &[Partial]) {
        if triple == 27 {
            return;
        }
        let ties = &mut Ties::new();
        for partial in partials {
            if !triple.is_multiple_of(3) {
                self.choose_stack(triple, partial, ties);
                continue;
            }
            for row in bits(self.next_rows(triple, partial)) {
                let (line, unused_rows) =
                    (partial.first_line + row as u8, partial.unused_rows ^ 1 << row);
                self.choose_stack(triple, &Partial { line, unused_rows, ..*partial }, ties);
            }
        }
        if !ties.is_empty() {
            self.extend(triple + 1, ties);
        }
    }

    /// The rows that may come next. Of blank ones in a band, one will do.
    fn next_rows(&self, triple: usize, partial: &Partial) -> u16 {
        let band = 7 << ((partial.line - partial.first_line.min(partial.line)) / 3 * 3);
        let rows = partial.unused_rows & if triple.is_multiple_of(9) { 0x1ff } else { band };
        let is_blank = |row: usize| self.filled[usize::from(partial.first_line) + row] == 0;
        let is_repeat = |row: usize| {
            is_blank(row)
                && (row / 3 * 3..row).any(|other| rows & 1 << other != 0 && is_blank(other))
        };
        bits(rows).filter(|&row| !is_repeat(row)).fold(0, |rows, row| rows | 1 << row)
    }

    #[inline(always)]
    fn choose_stack(&mut self, triple: usize, partial: &Partial, ties: &mut Ties) {
        let stack = triple % 3;
        let bits_of = |stack: usize| 7 << (partial.columns[stack][0] / 3 * 3);
        let is_loose = |stack: usize| bits_of(stack) & !partial.blank_columns == 0;
        if !is_loose(stack) {
            return self.choose_columns(triple, partial, ties);
        }
        let loose = (stack..3).take_while(|&other| is_loose(other));
        let filled = self.filled[usize::from(partial.line)];
        let fewest = loose.clone().map(|other| (bits_of(other) & filled).count_ones()).min();
        for other in loose.filter(|&other| Some((bits_of(other) & filled).count_ones()) == fewest) {
            let mut swapped = *partial;
            swapped.columns.swap(stack, other);
            self.choose_columns(triple, &swapped, ties);
            if fewest == Some(0) {
                break;
            }
        }
    }

    #[inline(never)]
    fn choose_columns(&mut self, triple: usize, partial: &Partial, ties: &mut Ties) {
        let columns = partial.columns[triple % 3];
        let filled = self.filled[usize::from(partial.line)];
        let among = |set: u16| columns.map(|column| set & 1 << column != 0);
        let (is_loose, is_filled) = (among(partial.blank_columns), among(filled));
        if !is_loose[1] || partial.blank_columns & filled & 7 << (columns[0] / 3 * 3) == 0 {
            return self.offer(triple, partial, columns, ties);
        }
        // Blanks go first and keep their order. Digits are tried in every order.
        let may_precede = |a: usize, b: usize| {
            if is_loose[a] && is_loose[b] {
                is_filled[b] || (!is_filled[a] && a < b)
            } else {
                a < b
            }
        };
        for [a, b, c] in ORDERS {
            if may_precede(a, b) && may_precede(b, c) && may_precede(a, c) {
                self.offer(triple, partial, [columns[a], columns[b], columns[c]], ties);
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, triple: usize, partial: &Partial, columns: [u8; 3], ties: &mut Ties) {
        let (mut next, mut text) = (*partial, 0);
        next.columns[triple % 3] = columns;
        for column in columns {
            let digit = self.lines[usize::from(partial.line)][usize::from(column)];
            let label = &mut next.labels[usize::from(digit)];
            let is_new = (digit != 0) & (*label == 0);
            next.labels_used += u8::from(is_new);
            *label |= next.labels_used * u8::from(is_new);
            next.blank_columns &= !(u16::from(digit != 0) << column);
            text = text << 4 | u16::from(*label);
        }
        if text > self.smallest[triple] {
            return;
        }
        if text < self.smallest[triple] {
            self.smallest[triple..].fill(UNSEEN);
            self.smallest[triple] = text;
            ties.clear();
        }
        if ties.is_full() {
            self.extend(triple + 1, ties);
            ties.clear();
        }
        ties.push(next);
    }
}
