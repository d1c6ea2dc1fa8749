//! The kernel for a caller's rows, which never touches a byte outside them.
//!
//! Three rows are summed into columns, and each column sum is added to its two neighbours.

use crate::simd::*;

/// The CPU foresees the reads of narrower rows by itself.
const WIDE: usize = 1024;

/// The row being counted.
trait Row {
    fn input(&self) -> &[u8];
    fn output(&mut self) -> &mut [u8];

    /// -1 for a mine, else 0.
    fn mines<S: Simd>(cells: u8x32<S>) -> u8x32<S>;

    /// `around` is minus the number of mines in the 3×3 square, its centre included.
    fn result<S: Simd>(cells: u8x32<S>, around: u8x32<S>) -> u8x32<S>;
}

/// Text, rewritten in place. A `*` stays, so a finished row still shows its mines to the next.
struct Text<'a>(&'a mut [u8]);

impl Row for Text<'_> {
    #[inline(always)]
    fn input(&self) -> &[u8] {
        self.0
    }

    #[inline(always)]
    fn output(&mut self) -> &mut [u8] {
        self.0
    }

    #[inline(always)]
    fn mines<S: Simd>(cells: u8x32<S>) -> u8x32<S> {
        mines(cells)
    }

    #[inline(always)]
    fn result<S: Simd>(cells: u8x32<S>, around: u8x32<S>) -> u8x32<S> {
        cells.simd_eq(b'*').select(cells, u8x32::splat(cells.simd, b'0') - around)
    }
}

/// A row of a mask, and the row that takes its counts.
struct Masked<'a>(&'a [u8], &'a mut [u8]);

impl Row for Masked<'_> {
    #[inline(always)]
    fn input(&self) -> &[u8] {
        self.0
    }

    #[inline(always)]
    fn output(&mut self) -> &mut [u8] {
        self.1
    }

    #[inline(always)]
    fn mines<S: Simd>(cells: u8x32<S>) -> u8x32<S> {
        cells.simd_ne(0).to_vector().bitcast()
    }

    #[inline(always)]
    fn result<S: Simd>(cells: u8x32<S>, around: u8x32<S>) -> u8x32<S> {
        Self::mines(cells) - around
    }
}

pub(crate) fn annotate_rows<'a>(mut rows: impl Iterator<Item = &'a mut [u8]>) {
    dispatch!(simd => {
        let (mut above, mut next) = (None, rows.next());
        while let Some(row) = next {
            next = rows.next();
            count_row(simd, above, Text(&mut *row), next.as_deref());
            above = Some(&*row);
        }
    })
}

pub(crate) fn count_rows<'a>(
    mut mines: impl Iterator<Item = &'a [u8]>,
    mut counts: impl Iterator<Item = &'a mut [u8]>,
) {
    dispatch!(simd => {
        let (mut above, mut next) = (None, mines.next());
        while let (Some(row), Some(counts)) = (next, counts.next()) {
            next = mines.next();
            count_row(simd, above, Masked(row, counts), next);
            above = Some(row);
        }
    })
}

/// Which 32 bytes of each row to load.
#[derive(Clone, Copy)]
enum Part {
    /// All of a row of at most 32, and zeros, which are never mines, after it.
    Short,
    At(usize),
    /// As `At(32 * index)`, in a form that needs no bounds check in a loop.
    Vector(usize),
}

impl Part {
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, row: &[u8]) -> u8x32<S> {
        match self {
            Self::Short => load_short(simd, row),
            Self::At(at) => load32(simd, &row[at..]),
            Self::Vector(index) => load32(simd, &row.as_chunks::<32>().0[index]),
        }
    }
}

/// Minus the number of mines in each of 32 columns of the three rows.
#[inline(always)]
fn columns<S: Simd, R: Row>(
    simd: S,
    (above, row, below): (Option<&[u8]>, &R, Option<&[u8]>),
    part: Part,
) -> u8x32<S> {
    let mut sums = R::mines(part.load(simd, row.input()));
    if let Some(above) = above {
        sums += R::mines(part.load(simd, above));
    }
    if let Some(below) = below {
        sums += R::mines(part.load(simd, below));
    }
    sums
}

#[inline(always)]
fn count_row<S: Simd, R: Row>(simd: S, above: Option<&[u8]>, mut row: R, below: Option<&[u8]>) {
    let cols = row.input().len();
    assert!(row.output().len() == cols);
    match (above, below) {
        // A copy of the kernel that knows both rows and their lengths has no branch in its loop.
        (Some(above), Some(below)) => {
            count_between(simd, Some(&above[..cols]), row, Some(&below[..cols]))
        }
        _ => count_between(simd, above, row, below),
    }
}

#[inline(always)]
fn count_between<S: Simd, R: Row>(simd: S, above: Option<&[u8]>, mut row: R, below: Option<&[u8]>) {
    let (cols, none) = (row.input().len(), u8x32::splat(simd, 0));
    if cols <= 32 {
        let sums = columns(simd, (above, &row, below), Part::Short);
        let result = R::result(load_short(simd, row.input()), three_abreast(none, sums, none));
        row.output().copy_from_slice(&result.as_array()[..cols]);
        return;
    }
    // The last 32 cells overlap the vector before, so they are read before that one is written.
    let last_at = cols - 32;
    let last = columns(simd, (above, &row, below), Part::At(last_at));
    let left = columns(simd, (above, &row, below), Part::At(last_at - 1));
    let around = left + last + last.slide::<1>(none);
    let last_result = R::result(load32(simd, &row.input()[last_at..]), around);

    let (mut before, mut sums) = (none, columns(simd, (above, &row, below), Part::Vector(0)));
    let vectors = cols / 32;
    // The row after `below` is most likely one more stride on, and on a page of its own.
    let (here, below_at) = (row.input().as_ptr(), below.unwrap_or(row.input()).as_ptr());
    let upcoming = below_at.wrapping_add(below_at.addr().wrapping_sub(here.addr()));
    for next in 1..vectors {
        if cols >= WIDE {
            prefetch(upcoming.wrapping_add(32 * next));
        }
        let after = columns(simd, (above, &row, below), Part::Vector(next));
        write_vector(&mut row, next - 1, three_abreast(before, sums, after));
        (before, sums) = (sums, after);
    }
    // The cell that lacks its right neighbour here is one of the last 32.
    write_vector(&mut row, vectors - 1, three_abreast(before, sums, none));
    last_result.store_slice(&mut row.output()[last_at..]);
}

#[inline(always)]
fn write_vector<S: Simd, R: Row>(row: &mut R, index: usize, around: u8x32<S>) {
    let result = R::result(Part::Vector(index).load(around.simd, row.input()), around);
    result.store_array(&mut row.output().as_chunks_mut::<32>().0[index]);
}

/// -1 for a `*`, else 0.
#[inline(always)]
pub(crate) fn mines<S: Simd>(text: u8x32<S>) -> u8x32<S> {
    text.simd_eq(b'*').to_vector().bitcast()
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
