//! The kernel for a caller's rows, which never touches a byte outside them.
//!
//! Three rows are summed into columns, and each column sum is added to its two neighbours.

use crate::simd::*;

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
        cells.simd_eq(b'*').to_vector().bitcast()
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

/// Up to 32 bytes from `at`, and zeros, which are never mines, past the end of the row.
#[inline(always)]
fn load<S: Simd, const PARTIAL: bool>(simd: S, row: &[u8], at: usize) -> u8x32<S> {
    if PARTIAL { load_short(simd, row) } else { load32(simd, &row[at..]) }
}

/// Minus the number of mines in each of 32 columns of the three rows.
#[inline(always)]
fn columns<S: Simd, R: Row, const PARTIAL: bool>(
    simd: S,
    (above, row, below): (Option<&[u8]>, &R, Option<&[u8]>),
    at: usize,
) -> u8x32<S> {
    let mut sums = R::mines(load::<S, PARTIAL>(simd, row.input(), at));
    if let Some(above) = above {
        sums += R::mines(load::<S, PARTIAL>(simd, above, at));
    }
    if let Some(below) = below {
        sums += R::mines(load::<S, PARTIAL>(simd, below, at));
    }
    sums
}

#[inline(always)]
fn count_row<S: Simd, R: Row>(simd: S, above: Option<&[u8]>, mut row: R, below: Option<&[u8]>) {
    let (cols, none) = (row.input().len(), u8x32::splat(simd, 0));
    if cols <= 32 {
        let sums = columns::<S, R, true>(simd, (above, &row, below), 0);
        let result = R::result(load_short(simd, row.input()), three_abreast(none, sums, none));
        row.output().copy_from_slice(&result.as_array()[..cols]);
        return;
    }
    // The last vector overlaps the one before, so it is read before that one is written.
    let last_at = cols - 32;
    let last = columns::<S, R, false>(simd, (above, &row, below), last_at);
    let around = columns::<S, R, false>(simd, (above, &row, below), last_at - 1)
        + last
        + last.slide::<1>(none);
    let last_result = R::result(load32(simd, &row.input()[last_at..]), around);

    let (mut before, mut sums) = (none, columns::<S, R, false>(simd, (above, &row, below), 0));
    let mut at = 0;
    while at < last_at {
        // Where `after` comes from the wrong place, `last_result` overwrites the cell it spoils.
        let after = columns::<S, R, false>(simd, (above, &row, below), last_at.min(at + 32));
        let result =
            R::result(load32(simd, &row.input()[at..]), three_abreast(before, sums, after));
        result.store_slice(&mut row.output()[at..at + 32]);
        (before, sums, at) = (sums, after, at + 32);
    }
    last_result.store_slice(&mut row.output()[last_at..]);
}

/// Each byte of `sums` plus its left and right neighbours.
#[inline(always)]
pub(super) fn three_abreast<S: Simd>(
    before: u8x32<S>,
    sums: u8x32<S>,
    after: u8x32<S>,
) -> u8x32<S> {
    before.slide::<31>(sums) + sums + sums.slide::<1>(after)
}
