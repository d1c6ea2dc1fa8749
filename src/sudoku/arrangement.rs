//! Equivalent 9×9 puzzles: making a random one with [`shuffle`], and finding the smallest one with
//! [`canonical`].
//!
//! A *line* is a row or a column. A *band* is three rows that share their boxes, and a *stack* is
//! three such columns. Two puzzles are *equivalent* if these changes turn one into the other:
//! reordering the bands or the stacks, reordering the lines inside a band or a stack, relabelling
//! the digits, and transposing the grid.

use super::Grid;
use crate::Error;
use crate::random::Random;
use crate::simd::bits;
use arrayvec::ArrayVec;

/// Returns the 81 cells of `puzzle`. Fails if the puzzle is not 9×9.
fn cells_of(puzzle: &Grid) -> Result<&[u8; 81], Error> {
    puzzle.cells().try_into().map_err(|_| Error::BadArgument)
}

/// A transformation that turns a puzzle into an equivalent puzzle.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// For each cell of the new grid, the cell of the old grid that it is copied from.
    pub sources: [u8; 81],
    /// For each digit of the old grid, the digit that replaces it. Entry 0 is the blank, which
    /// stays 0.
    pub labels: [u8; 10],
}

impl Arrangement {
    /// Makes the arrangement in which the old lines `rows` and `columns`, in that order, become the
    /// new rows and columns. If `is_transposed` is true, `rows` lists old columns and `columns`
    /// lists old rows.
    fn new(rows: &[u8], columns: &[u8], is_transposed: bool, labels: [u8; 10]) -> Self {
        let [down, across] = if is_transposed { [1, 9] } else { [9, 1] };
        let sources =
            std::array::from_fn(|cell| rows[cell / 9] * down + columns[cell % 9] * across);
        Self { sources, labels }
    }

    /// Applies this arrangement to `grid`, which must be 9×9.
    pub fn of(&self, grid: &Grid) -> Grid {
        let digit = |&source: &u8| self.labels[usize::from(grid.cells()[usize::from(source)])];
        Grid::from_digits(9, self.sources.iter().map(digit))
    }
}

/// Returns a random puzzle that is equivalent to a 9×9 `puzzle`: its rows, columns and digits are
/// reordered in ways that keep the rules, and it may be transposed. The same arguments give the
/// same result on every CPU and in later releases.
///
/// # Errors
/// [`Error::BadArgument`] if the puzzle is not 9×9.
pub fn shuffle(puzzle: &Grid, seed: u64) -> Result<Grid, Error> {
    shuffle_with(puzzle, &mut Random::new(seed))
}

/// Works like [`shuffle`], but draws its random numbers from `random`.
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
    let arrangement =
        Arrangement::new(rows.as_flattened(), columns.as_flattened(), is_transposed, labels);
    Ok(arrangement.of(puzzle))
}

/// Returns the canonical form of a 9×9 puzzle: the smallest of all the grids that [`shuffle`] could
/// turn it into. Grids are compared cell by cell in reading order, and a blank is smaller than 1.
/// Two puzzles are equivalent if and only if they have the same canonical form.
///
/// # Errors
/// [`Error::BadArgument`] if the puzzle is not 9×9.
pub fn canonical(puzzle: &Grid) -> Result<Grid, Error> {
    let smallest = CanonicalSearch::run(cells_of(puzzle)?, &mut |_| ());
    let triples = smallest.map(|triple| [triple >> 8, triple >> 4 & 15, triple & 15]);
    Ok(Grid::from_digits(9, triples.as_flattened().iter().map(|&digit| digit as u8)))
}

/// Calls `visit` with the arrangements that turn `puzzle` into its [`canonical`] form. Before
/// those, it may also visit some arrangements that give a larger grid. If several arrangements
/// differ only in the order of identical lines, only one of them is visited.
pub(super) fn for_smallest_arrangements(
    puzzle: &Grid,
    visit: &mut dyn FnMut(&Arrangement),
) -> Result<(), Error> {
    CanonicalSearch::run(cells_of(puzzle)?, &mut |complete| visit(&complete.to_arrangement()));
    Ok(())
}

/// A partly chosen arrangement. The search keeps those that give the smallest result so far.
///
/// A column is *unordered* while it has been blank in every chosen row, because its position has
/// not mattered yet. Unordered columns come first in their stack, and stacks that have only
/// unordered columns come before the other stacks.
#[derive(Clone, Copy)]
struct Partial {
    /// For each stack of the result, the old columns that it consists of.
    columns: [[u8; 3]; 3],
    /// For each old digit, its new digit, or 0 if the digit has not appeared yet.
    labels: [u8; 10],
    labels_used: u8,
    /// The index in [`CanonicalSearch::lines`] at which the rows start: 0, or 9 if this arrangement
    /// transposes the grid.
    first_line: u8,
    /// The index in [`CanonicalSearch::lines`] of the row that is being written to the result.
    line: u8,
    /// The rows that were chosen before `line`, with four bits for each. The latest is in the
    /// lowest bits.
    earlier_rows: u32,
    /// A bit for each row that has not been chosen yet.
    unused_rows: u16,
    /// A bit for each unordered column.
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

    /// Returns the number of the row that is being written, from 0 to 8, as it is in the old grid.
    fn row(&self) -> u8 {
        self.line - self.first_line
    }

    /// Returns the finished arrangement. Call this only after every row has been chosen. Digits
    /// that do not appear in the puzzle get the remaining labels.
    fn to_arrangement(mut self) -> Arrangement {
        let all_rows = u64::from(self.earlier_rows) << 4 | u64::from(self.row());
        let rows: [u8; 9] = std::array::from_fn(|at| (all_rows >> (4 * (8 - at))) as u8 & 15);
        let unlabelled = self.labels[1..].iter_mut().filter(|label| **label == 0);
        unlabelled.zip(self.labels_used + 1..).for_each(|(label, spare)| *label = spare);
        Arrangement::new(&rows, self.columns.as_flattened(), self.first_line > 0, self.labels)
    }
}

/// The partial arrangements that tie for the smallest result so far. When the list is full, the
/// search finishes those arrangements before it looks for more. The list is short because each of
/// the 27 levels of recursion has one on the call stack.
type Ties = ArrayVec<Partial, 32>;

/// The entry of [`CanonicalSearch::smallest`] for a triple that has no value yet. It is greater
/// than every real value.
const UNSEEN: u16 = u16::MAX;

/// The six orders of three columns.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The search for the canonical form. It builds the result one *triple* at a time. A triple is the
/// three cells of a row inside one stack, so a grid has 27 triples. After each triple, the search
/// keeps only the partial arrangements that tie for the smallest result.
struct CanonicalSearch<'a> {
    /// The digits of the puzzle's nine rows, followed by those of its nine columns.
    lines: [[u8; 9]; 18],
    /// For each entry of `lines`, a bit for each cell that is not blank.
    filled: [u16; 18],
    /// For each entry of `lines`, a mask of its *duplicates*: the parallel lines that can change
    /// places with it without changing the grid. These are the identical lines in its own band or
    /// stack, and all lines of any other band or stack that consists of the same three lines.
    ///
    /// The search tries only one line of each set of duplicates. Otherwise a grid of identical rows
    /// would have millions of ties.
    duplicates: [u16; 18],
    /// The triples of the smallest result so far, with four bits for each cell.
    smallest: [u16; 27],
    /// The function that is called with each complete arrangement that gives `smallest`.
    on_complete: &'a mut dyn FnMut(&Partial),
}

/// Returns a mask of the three lines in the band or stack that contains `line`.
fn band_of(line: usize) -> u16 {
    7 << (line / 3 * 3)
}

/// Computes [`CanonicalSearch::duplicates`] for the nine rows, or for the nine columns.
fn duplicates_among(lines: &[[u8; 9]]) -> [u16; 9] {
    let pack = |line: usize| lines[line].iter().fold(0, |key, &digit| key << 4 | u64::from(digit));
    let keys: [u64; 9] = std::array::from_fn(pack);
    let bands = [0, 3, 6].map(|first| {
        let mut band = [keys[first], keys[first + 1], keys[first + 2]];
        band.sort_unstable();
        band
    });
    std::array::from_fn(|line| {
        let is_duplicate = |&other: &usize| match other / 3 == line / 3 {
            true => keys[other] == keys[line],
            false => bands[other / 3] == bands[line / 3],
        };
        (0..9).filter(is_duplicate).fold(0, |duplicates, other| duplicates | 1 << other)
    })
}

impl<'a> CanonicalSearch<'a> {
    /// Runs the whole search, and returns the triples of the canonical form.
    fn run(cells: &[u8; 81], on_complete: &'a mut dyn FnMut(&Partial)) -> [u16; 27] {
        let mut lines = [[0; 9]; 18];
        let mut filled = [0; 18];
        for (cell, &digit) in cells.iter().enumerate() {
            for (line, at) in [(cell / 9, cell % 9), (9 + cell % 9, cell / 9)] {
                lines[line][at] = digit;
                filled[line] |= u16::from(digit != 0) << at;
            }
        }
        let duplicates = [duplicates_among(&lines[..9]), duplicates_among(&lines[9..])];
        let duplicates = std::array::from_fn(|line| duplicates[line / 9][line % 9]);
        let mut search = Self { lines, filled, duplicates, smallest: [UNSEEN; 27], on_complete };
        search.extend(0, &[Partial::start(0), Partial::start(9)]);
        search.smallest
    }

    /// Returns the duplicates of `column`. If `partial` transposes the grid, that column is a row
    /// of the original puzzle.
    fn duplicates_of_column(&self, partial: &Partial, column: u8) -> u16 {
        self.duplicates[usize::from(9 - partial.first_line + column)]
    }

    /// Extends each of the `partials` by the triple with the index `triple`, and continues
    /// recursively with the extensions that give the smallest result.
    #[inline(never)]
    fn extend(&mut self, triple: usize, partials: &[Partial]) {
        if triple == 27 {
            return partials.iter().for_each(|complete| (self.on_complete)(complete));
        }
        let ties = &mut Ties::new();
        for partial in partials {
            if !triple.is_multiple_of(3) {
                self.choose_stack(triple, partial, ties);
                continue;
            }
            for row in bits(self.next_rows(triple, partial)) {
                let line = partial.first_line + row as u8;
                let unused_rows = partial.unused_rows ^ 1 << row;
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

    /// Returns a mask of the rows that may come next: any unused row at the start of a band, and
    /// otherwise an unused row of the current band. Of rows that are duplicates, only the first is
    /// included.
    fn next_rows(&self, triple: usize, partial: &Partial) -> u16 {
        let band = band_of(partial.row().into());
        let rows = partial.unused_rows & if triple.is_multiple_of(9) { 0x1ff } else { band };
        let duplicates = &self.duplicates[usize::from(partial.first_line)..];
        let is_repeat = |row: usize| duplicates[row] & rows & ((1 << row) - 1) != 0;
        bits(rows).filter(|&row| !is_repeat(row)).fold(0, |rows, row| rows | 1 << row)
    }

    /// Tries the stacks that can supply this triple. There is a choice only among stacks whose
    /// columns are all unordered. Among those, only the stacks with the fewest digits in the
    /// current row can give the smallest result.
    #[inline(always)]
    fn choose_stack(&mut self, triple: usize, partial: &Partial, ties: &mut Ties) {
        let stack = triple % 3;
        let bits_of = |stack: usize| band_of(partial.columns[stack][0].into());
        let is_unordered = |stack: usize| bits_of(stack) & !partial.blank_columns == 0;
        if !is_unordered(stack) {
            return self.choose_columns(triple, partial, ties);
        }
        let unordered = (stack..3).take_while(|&other| is_unordered(other));
        let filled = self.filled[usize::from(partial.line)];
        let fewest = unordered.clone().map(|other| (bits_of(other) & filled).count_ones()).min();
        let mut tried = 0;
        for other in
            unordered.filter(|&other| Some((bits_of(other) & filled).count_ones()) == fewest)
        {
            if self.duplicates_of_column(partial, partial.columns[other][0]) & tried != 0 {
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

    /// Tries the orders of the three columns of the chosen stack that can give the smallest triple.
    /// Only unordered columns may move.
    #[inline(never)]
    fn choose_columns(&mut self, triple: usize, partial: &Partial, ties: &mut Ties) {
        let columns = partial.columns[triple % 3];
        let filled = self.filled[usize::from(partial.line)];
        let among = |set: u16| columns.map(|column| set & 1 << column != 0);
        let (is_unordered, is_filled) = (among(partial.blank_columns), among(filled));
        if !is_unordered[1] || partial.blank_columns & filled & band_of(columns[0].into()) == 0 {
            return self.try_columns(triple, partial, columns, ties);
        }
        // Columns that are blank in this row go first, and keep their order. Duplicate columns keep
        // their order too. The other columns are tried in every order.
        let duplicates = columns.map(|column| self.duplicates_of_column(partial, column));
        let [ab, ac, bc] = [(0, 1), (0, 2), (1, 2)].map(|(a, b)| {
            let are_free =
                is_unordered[a] & is_unordered[b] & (duplicates[a] & 1 << columns[b] == 0);
            // The first flag says that column `a` may stay before column `b`. The second says that
            // `b` may move before `a`.
            [!are_free | is_filled[b] | !is_filled[a], are_free & is_filled[a]]
        });
        // Call the three columns a, b and c. An entry of `ORDERS` is allowed if it puts each of the
        // three pairs in an allowed order.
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
                self.try_columns(triple, partial, order.map(|at| columns[at]), ties);
            }
        }
    }

    /// Computes the triple that `columns` give in this order, and labels any new digits. Adds the
    /// extended arrangement to `ties`, unless a smaller triple is already known. If the new triple
    /// is the smallest so far, the earlier ties are dropped.
    #[inline(always)]
    fn try_columns(&mut self, triple: usize, partial: &Partial, columns: [u8; 3], ties: &mut Ties) {
        let mut next = *partial;
        let mut text = 0;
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
