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

/// One way to make an equivalent.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// For each new cell, the old one.
    pub sources: [u8; 81],
    /// For each old digit, the new one.
    pub labels: [u8; 10],
}

impl Arrangement {
    /// The old lines that become the rows and the columns. If `is_transposed`, rows come from columns.
    fn new(rows: &[u8], columns: &[u8], is_transposed: bool, labels: [u8; 10]) -> Self {
        let [down, across] = if is_transposed { [1, 9] } else { [9, 1] };
        let sources =
            std::array::from_fn(|cell| rows[cell / 9] * down + columns[cell % 9] * across);
        Self { sources, labels }
    }

    /// The `grid` is 9×9.
    pub fn of(&self, grid: &Grid) -> Grid {
        let digit = |&source: &u8| self.labels[usize::from(grid.cells()[usize::from(source)])];
        Grid::from_digits(9, self.sources.iter().map(digit))
    }
}

/// A random equivalent of a 9×9 puzzle, the same for the same arguments on every CPU and in later releases.
///
/// # Errors
/// [`Error::BadArgument`] for another size.
pub fn shuffle(puzzle: &Grid, seed: u64) -> Result<Grid, Error> {
    shuffle_with(puzzle, &mut Random::new(seed))
}

pub(crate) fn shuffle_with(puzzle: &Grid, random: &mut Random) -> Result<Grid, Error> {
    cells_of(puzzle)?;
    let mut order_of_lines = || {
        let mut lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        random.shuffle(&mut lines);
        lines.iter_mut().for_each(|three| random.shuffle(three));
        lines
    };
    let (rows, columns) = (order_of_lines(), order_of_lines());
    let is_transposed = !random.chance(50);
    let mut labels = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    random.shuffle(&mut labels[1..]);
    Ok(Arrangement::new(rows.as_flattened(), columns.as_flattened(), is_transposed, labels)
        .of(puzzle))
}

/// The smallest equivalent of a 9×9 puzzle, row by row, with a blank before 1. Two puzzles are
/// equivalent exactly if they have the same one.
///
/// # Errors
/// [`Error::BadArgument`] for another size.
pub fn canonical(puzzle: &Grid) -> Result<Grid, Error> {
    let smallest = Search::run(cells_of(puzzle)?, &mut |_| ());
    let triples = smallest.map(|triple| [triple >> 8, triple >> 4 & 15, triple & 15]);
    Ok(Grid::from_digits(9, triples.as_flattened().iter().map(|&digit| digit as u8)))
}

/// Visits the arrangements that give the [`canonical`] form, and some others before them. Of those that
/// differ only in the order of equal lines, it visits one.
pub(super) fn for_smallest_arrangements(
    puzzle: &Grid,
    visit: &mut dyn FnMut(&Arrangement),
) -> Result<(), Error> {
    Search::run(cells_of(puzzle)?, &mut |whole| visit(&whole.to_arrangement()));
    Ok(())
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
    /// The rows before that one, with four bits each, and the latest lowest.
    earlier_rows: u32,
    unused_rows: u16,
    blank_columns: u16,
}

impl Partial {
    fn start(first_line: u8) -> Self {
        Self {
            columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
            labels: [0; 10],
            labels_used: 0,
            first_line,
            line: first_line,
            earlier_rows: 0,
            unused_rows: 0x1ff,
            blank_columns: 0x1ff,
        }
    }

    fn row(&self) -> u8 {
        self.line - self.first_line
    }

    /// Once every row is chosen. Digits that never appeared get the labels that are left.
    fn to_arrangement(mut self) -> Arrangement {
        let all_rows = u64::from(self.earlier_rows) << 4 | u64::from(self.row());
        let rows: [u8; 9] = std::array::from_fn(|at| (all_rows >> (4 * (8 - at))) as u8 & 15);
        let unlabelled = self.labels[1..].iter_mut().filter(|label| **label == 0);
        unlabelled.zip(self.labels_used + 1..).for_each(|(label, spare)| *label = spare);
        Arrangement::new(&rows, self.columns.as_flattened(), self.first_line > 0, self.labels)
    }
}

/// With more ties than this, the search goes deeper before it looks for further ones. Each of the
/// 27 levels has them on the stack.
type Ties = ArrayVec<Partial, 32>;

const UNSEEN: u16 = u16::MAX;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Writes the result three cells at a time, and keeps only the choices that tie for the smallest.
struct Search<'a> {
    /// The rows, and then the columns, with a bit for each cell that is filled.
    lines: [[u8; 9]; 18],
    filled: [u16; 18],
    /// For each line, those of its direction that it can change places with, to no effect on the
    /// grid: equal lines in its band, and the whole of each other band that has the same three
    /// lines. Only one of such twins is tried, or else a grid of equal rows would have millions of ties.
    twins: [u16; 18],
    /// The smallest text so far, with four bits a cell.
    smallest: [u16; 27],
    /// Gets each whole set of choices that gives that text.
    on_whole: &'a mut dyn FnMut(&Partial),
}

/// The lines of one band or stack, a bit each.
fn band_of(line: usize) -> u16 {
    7 << (line / 3 * 3)
}

/// [`Search::twins`] of the rows, or of the columns.
fn twins_among(lines: &[[u8; 9]]) -> [u16; 9] {
    let pack = |line: usize| lines[line].iter().fold(0, |key, &digit| key << 4 | u64::from(digit));
    let keys: [u64; 9] = std::array::from_fn(pack);
    let bands = [0, 3, 6].map(|first| {
        let mut band = [keys[first], keys[first + 1], keys[first + 2]];
        band.sort_unstable();
        band
    });
    std::array::from_fn(|line| {
        let is_twin = |&other: &usize| match other / 3 == line / 3 {
            true => keys[other] == keys[line],
            false => bands[other / 3] == bands[line / 3],
        };
        (0..9).filter(is_twin).fold(0, |twins, other| twins | 1 << other)
    })
}

impl<'a> Search<'a> {
    /// Returns the smallest text.
    fn run(cells: &[u8; 81], on_whole: &'a mut dyn FnMut(&Partial)) -> [u16; 27] {
        let (mut lines, mut filled) = ([[0; 9]; 18], [0; 18]);
        for (cell, &digit) in cells.iter().enumerate() {
            for (line, at) in [(cell / 9, cell % 9), (9 + cell % 9, cell / 9)] {
                lines[line][at] = digit;
                filled[line] |= u16::from(digit != 0) << at;
            }
        }
        let twins = [twins_among(&lines[..9]), twins_among(&lines[9..])];
        let twins = std::array::from_fn(|line| twins[line / 9][line % 9]);
        let mut search = Self { lines, filled, twins, smallest: [UNSEEN; 27], on_whole };
        search.extend(0, &[Partial::start(0), Partial::start(9)]);
        search.smallest
    }

    /// The twins of what `partial` takes for a column, which is a row if it transposes.
    fn twins_of_column(&self, partial: &Partial, column: u8) -> u16 {
        self.twins[usize::from(9 - partial.first_line + column)]
    }

    #[inline(never)]
    fn extend(&mut self, triple: usize, partials: &[Partial]) {
        if triple == 27 {
            return partials.iter().for_each(|whole| (self.on_whole)(whole));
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
                let earlier_rows = partial.earlier_rows << 4 | u32::from(partial.row());
                self.choose_stack(
                    triple,
                    &Partial { line, earlier_rows, unused_rows, ..*partial },
                    ties,
                );
            }
        }
        if !ties.is_empty() {
            self.extend(triple + 1, ties);
        }
    }

    /// The rows that may come next. Of twins, the first will do.
    fn next_rows(&self, triple: usize, partial: &Partial) -> u16 {
        let band = band_of(partial.row().into());
        let rows = partial.unused_rows & if triple.is_multiple_of(9) { 0x1ff } else { band };
        let twins = &self.twins[usize::from(partial.first_line)..];
        let is_repeat = |row: usize| twins[row] & rows & ((1 << row) - 1) != 0;
        bits(rows).filter(|&row| !is_repeat(row)).fold(0, |rows, row| rows | 1 << row)
    }

    #[inline(always)]
    fn choose_stack(&mut self, triple: usize, partial: &Partial, ties: &mut Ties) {
        let stack = triple % 3;
        let bits_of = |stack: usize| band_of(partial.columns[stack][0].into());
        let is_loose = |stack: usize| bits_of(stack) & !partial.blank_columns == 0;
        if !is_loose(stack) {
            return self.choose_columns(triple, partial, ties);
        }
        let loose = (stack..3).take_while(|&other| is_loose(other));
        let filled = self.filled[usize::from(partial.line)];
        let fewest = loose.clone().map(|other| (bits_of(other) & filled).count_ones()).min();
        let mut tried = 0;
        for other in loose.filter(|&other| Some((bits_of(other) & filled).count_ones()) == fewest) {
            if self.twins_of_column(partial, partial.columns[other][0]) & tried != 0 {
                continue;
            }
            tried |= bits_of(other);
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
        if !is_loose[1] || partial.blank_columns & filled & band_of(columns[0].into()) == 0 {
            return self.offer(triple, partial, columns, ties);
        }
        // Blanks go first. They keep their order, as twins do. Other digits are tried in every order.
        let twins = columns.map(|column| self.twins_of_column(partial, column));
        let [ab, ac, bc] = [(0, 1), (0, 2), (1, 2)].map(|(a, b)| {
            let are_free = is_loose[a] & is_loose[b] & (twins[a] & 1 << columns[b] == 0);
            // Whether the two may stay in their order, and whether they may change it.
            [!are_free | is_filled[b] | !is_filled[a], are_free & is_filled[a]]
        });
        // For each of the `ORDERS`, by which pairs of the columns a, b and c it turns round.
        let are_allowed = [
            ab[0] & ac[0] & bc[0],
            ab[0] & ac[0] & bc[1],
            ab[1] & ac[0] & bc[0],
            ab[1] & ac[1] & bc[0],
            ab[0] & ac[1] & bc[1],
            ab[1] & ac[1] & bc[1],
        ];
        for (order, is_allowed) in ORDERS.into_iter().zip(are_allowed) {
            if is_allowed {
                self.offer(triple, partial, order.map(|at| columns[at]), ties);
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
