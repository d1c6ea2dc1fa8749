//! The kernel (vector loop) that counts mines in a wide field. Narrower fields use `strips.rs`.
//!
//! This kernel goes along each row, because memory is fastest when it is read in order. It first
//! adds up the mines of three rows in each column. It then adds each column's sum to the sums of
//! the columns to its left and right. It never touches a byte outside the cells.

use super::field::Minefield;
use crate::simd::*;

/// Rows with at least this many cells are processed from top to bottom. Such a row takes long
/// enough that its first stores have finished before the next row loads the same bytes.
const LONG_ROW: usize = 1024;

/// Counts the mines one whole row at a time. The field must have at least one row, and more than 64
/// columns.
#[inline(always)]
pub(super) fn count_row_by_row<S: Simd>(simd: S, mut field: impl Minefield) {
    let (height, width) = (field.input().height(), field.input().width());
    assert!(width > 64);
    for turn in 0..height {
        let row = if width < LONG_ROW { row_in_turn(turn, height) } else { turn };
        let upcoming = field.input().row((turn + 2).min(height - 1)).as_ptr();
        let has_above = row > 0;
        let has_below = row + 1 < height;
        if has_above && has_below {
            // The constants give this call its own inlined copy of `count_row`, whose loop does not
            // have to test whether the rows above and below exist.
            let rows = Neighbourhood { row, has_above: true, has_below: true };
            count_row(simd, &mut field, rows, upcoming);
        } else {
            count_row(simd, &mut field, Neighbourhood { row, has_above, has_below }, upcoming);
        }
    }
}

/// Returns the row to process at step `turn`, for rows shorter than [`LONG_ROW`].
///
/// The order is 0, 2, 1, 4, 3 and so on, so an even row reads only rows that have not been written
/// yet. From top to bottom, each row's loads would have to wait for the previous row's stores.
#[inline(always)]
fn row_in_turn(turn: usize, height: usize) -> usize {
    if turn.is_multiple_of(2) { turn.saturating_sub(1) } else { (turn + 1).min(height - 1) }
}

/// A row's index, and whether the field has a row above it and a row below it.
#[derive(Clone, Copy)]
struct Neighbourhood {
    row: usize,
    has_above: bool,
    has_below: bool,
}

/// The mines in 64 columns of a row and of the rows above and below it. Each mine counts as -1.
#[derive(Clone, Copy)]
struct ColumnCounts<S: Simd> {
    /// The mines in the middle row.
    mines: u8x64<S>,
    /// The mines in all three rows.
    sums: u8x64<S>,
}

impl<S: Simd> ColumnCounts<S> {
    /// Returns the bytes to write to the middle row. `before` and `after` are the `sums` of the 64
    /// columns to the left and of the 64 columns to the right.
    #[inline(always)]
    fn result<F: Minefield>(self, before: u8x64<S>, after: u8x64<S>) -> u8x64<S> {
        F::result(
            self.mines,
            before.slide::<63>(self.sums) + self.sums + self.sums.slide::<1>(after),
        )
    }
}

/// The 64 cells of a row that are to be loaded.
#[derive(Clone, Copy)]
enum Part {
    /// The 64 cells that start at this column.
    From(usize),
    /// The 64 cells that start at 64 times this index. Unlike `From`, this form lets the compiler
    /// remove the bounds check from a loop.
    Vector(usize),
}

impl Part {
    #[inline(always)]
    fn mines<S: Simd, F: Minefield>(self, simd: S, field: &F, row: usize) -> u8x64<S> {
        let cells = field.input().row(row);
        F::mines(match self {
            Self::From(start) => u8x64::from_slice(simd, &cells[start..][..64]),
            Self::Vector(index) => u8x64::load_array_ref(simd, &cells.as_chunks().0[index]),
        })
    }
}

impl Neighbourhood {
    #[inline(always)]
    fn columns<S: Simd>(self, simd: S, field: &impl Minefield, part: Part) -> ColumnCounts<S> {
        let mines = part.mines(simd, field, self.row);
        let mut sums = mines;
        if self.has_above {
            sums += part.mines(simd, field, self.row - 1);
        }
        if self.has_below {
            sums += part.mines(simd, field, self.row + 1);
        }
        ColumnCounts { mines, sums }
    }
}

/// Writes the results of one row. Meanwhile it prefetches a later row, which starts at `upcoming`.
#[inline(always)]
fn count_row<S: Simd, F: Minefield>(
    simd: S,
    field: &mut F,
    rows: Neighbourhood,
    upcoming: *const u8,
) {
    let width = field.input().width();
    let none = u8x64::splat(simd, 0);

    // The last 64 cells of the row overlap the cells that the loop below handles. Compute their
    // results first, before any of those cells are overwritten.
    let last = rows.columns(simd, field, Part::From(width - 64));
    let left_of_last = rows.columns(simd, field, Part::From(width - 65)).sums;
    let last_cells = F::result(last.mines, left_of_last + last.sums + last.sums.slide::<1>(none));

    let mut before = none;
    let mut current = rows.columns(simd, field, Part::Vector(0));
    for next in 1..width / 64 {
        prefetch(upcoming.wrapping_add(64 * next));
        let after = rows.columns(simd, field, Part::Vector(next));
        let result = current.result::<F>(before, after.sums);
        field.output(rows.row).write_chunk(next - 1, result.as_array());
        before = current.sums;
        current = after;
    }
    // The final whole vector has no vector after it, so its last cell misses any mines to its
    // right. That cell is one of the row's last 64, so writing `last_cells` corrects it.
    let mut output = field.output(rows.row);
    output.write_chunk(width / 64 - 1, current.result::<F>(before, none).as_array());
    output.write(width - 64, last_cells.as_slice());
}

/// Returns -1 (all bits set) for each `*` in `text`, and 0 for every other byte.
#[inline(always)]
pub(crate) fn mines<S: Simd>(text: u8x32<S>) -> u8x32<S> {
    where_byte_is(text, b'*')
}

/// Adds to each byte of `sums` the bytes to its left and right. The vectors `before` and `after`
/// supply the neighbours of the first and the last byte.
#[inline(always)]
pub(crate) fn sum_with_neighbours<S: Simd>(
    before: u8x32<S>,
    sums: u8x32<S>,
    after: u8x32<S>,
) -> u8x32<S> {
    before.slide::<31>(sums) + sums + sums.slide::<1>(after)
}
