//! The kernel for a wide field. It never touches a byte outside the cells.
//!
//! This kernel goes along each row, which is the order that memory serves fastest. It sums the mines
//! of three rows into columns, and adds each column's sum to those of its two neighbours.

use super::field::Minefield;
use crate::simd::*;

/// Rows of at least this many cells are taken in order, because one row's first stores are done before
/// the next row loads them.
const LONG_ROW: usize = 1024;

/// Counts a field one whole row at a time. The field must have a row, and more than 64 columns.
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
            // This copy of the kernel knows that both rows exist, so its loop has no branch.
            let rows = Neighbourhood { row, has_above: true, has_below: true };
            count_row(simd, &mut field, rows, upcoming);
        } else {
            count_row(simd, &mut field, Neighbourhood { row, has_above, has_below }, upcoming);
        }
    }
}

/// Shorter rows than [`LONG_ROW`] are taken in the order 0, 2, 1, 4, 3 and so on, so an even row reads only rows that have
/// not been written yet. In the plain order, each row would wait for the stores of the row before.
#[inline(always)]
fn row_in_turn(turn: usize, height: usize) -> usize {
    if turn.is_multiple_of(2) { turn.saturating_sub(1) } else { (turn + 1).min(height - 1) }
}

/// A row, and which of the rows next to it exist.
#[derive(Clone, Copy)]
struct Neighbourhood {
    row: usize,
    has_above: bool,
    has_below: bool,
}

/// 64 columns of a neighbourhood. Each mine counts as -1.
#[derive(Clone, Copy)]
struct ColumnCounts<S: Simd> {
    /// The mines in the middle row.
    mines: u8x64<S>,
    /// The mines in all three rows.
    sums: u8x64<S>,
}

impl<S: Simd> ColumnCounts<S> {
    /// The middle row's results, given the sums of the 64 columns on each side.
    #[inline(always)]
    fn result<F: Minefield>(self, before: u8x64<S>, after: u8x64<S>) -> u8x64<S> {
        F::result(
            self.mines,
            before.slide::<63>(self.sums) + self.sums + self.sums.slide::<1>(after),
        )
    }
}

/// Which 64 cells of a row to load.
#[derive(Clone, Copy)]
enum Part {
    From(usize),
    /// The same as `From(64 * index)`, in a form that needs no bounds check in a loop.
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

/// Writes the results of one row, and meanwhile asks the cache for an `upcoming` one.
#[inline(always)]
fn count_row<S: Simd, F: Minefield>(
    simd: S,
    field: &mut F,
    rows: Neighbourhood,
    upcoming: *const u8,
) {
    let width = field.input().width();
    let none = u8x64::splat(simd, 0);

    // The last 64 cells overlap the vector before them, so they are read before that is written.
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
    // The one cell that lacks its right neighbour here is among the last 64 cells.
    let mut output = field.output(rows.row);
    output.write_chunk(width / 64 - 1, current.result::<F>(before, none).as_array());
    output.write(width - 64, last_cells.as_slice());
}

/// -1 for a `*`, else 0.
#[inline(always)]
pub(crate) fn mines<S: Simd>(text: u8x32<S>) -> u8x32<S> {
    where_byte_is(text, b'*')
}

/// Each byte of `sums` plus its left and right neighbours.
#[inline(always)]
pub(crate) fn three_abreast<S: Simd>(
    before: u8x32<S>,
    sums: u8x32<S>,
    after: u8x32<S>,
) -> u8x32<S> {
    before.slide::<31>(sums) + sums + sums.slide::<1>(after)
}
