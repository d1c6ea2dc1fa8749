//! The parity kernel for a caller's matrix. It never touches a byte outside the cells.
//!
//! The kernel reads a row as bytes, whatever the type of its cells. It XORs the row's vectors into
//! the sums of the columns, and into one sum for the row. The cells' bits in that sum are counted.
//!
//! The last bytes of a row, up to 64 of them, are its tail, which is read as a [`Pair`]. A longer row
//! also has a body of whole vectors before the tail. The sums of the columns stay in registers, unless
//! the body is long.

use super::{Packing, RowLayout};
use crate::Error;
use crate::matrix::{Matrix, RowStarts};
use crate::memory::TryGrow;
use crate::simd::*;
use arrayvec::ArrayVec;

/// With vectors of 32 bytes or more, rows with a long body are read in groups of so many, so that the sums in memory are loaded and
/// stored once for the group.
const GROUP_ROWS: usize = 4;

/// Rows with a long body prefetch this many bytes ahead of the cells being summed.
const PREFETCH_DISTANCE: usize = 512;

/// The sums of a long body are kept on the stack if they fit in this many vectors.
const VECTORS_ON_STACK: usize = 16;

/// What to do with the sums of a matrix.
pub(super) trait Job {
    type Outcome;

    /// The most vectors in a body that gets its own copy of the kernel, up to 6. Each copy takes time to
    /// compile, so they go only as far as the statement's rows of 99 cells: 6 for `int`s, and 1 for
    /// characters.
    const LONGEST_SHORT_BODY: usize;

    fn matrix(&self) -> Matrix<'_, impl RowStarts>;

    fn layout(&self) -> RowLayout;

    /// Takes the parity of each row in turn, after that row has been read.
    fn finish_row(&mut self, row: usize, is_odd: bool);

    fn finish<S: Simd, P: Pair<S>>(self, columns: ColumnSums<S, P>) -> Self::Outcome;
}

/// The sums of the columns, in which only the bits of cells are set.
pub(super) struct ColumnSums<'a, S: Simd, P: Pair<S>> {
    /// These vectors lie side by side from the start of the row. Only a pair of 64 bytes has any.
    pub body: &'a [P::Vector],
    /// Each column is counted once. Where the tail overlaps the body, the body has the sum. Where the
    /// two pieces overlap, the second piece has it.
    pub tail: P::Vector,
    pub tail_offsets: [usize; 2],
}

/// Does a job on a matrix that has cells. The error is [`Error::BadCell`] for text with another
/// character than `0` and `1`, or [`Error::NoMemory`].
#[inline(always)]
pub(super) fn sum_matrix<J: Job>(job: J) -> Result<J::Outcome, Error> {
    // These are dispatched apart, so that a small matrix does not pay for a large one's stack frame.
    if job.matrix().width() <= 64 {
        dispatch!(simd => sum_without_body(simd, job))
    } else {
        dispatch!(simd => sum_with_any_body(simd, job))
    }
}

#[inline(always)]
fn sum_without_body<S: Simd, J: Job>(simd: S, job: J) -> Result<J::Outcome, Error> {
    let width = job.matrix().width();
    // A piece holds whole elements.
    with_pair!((width - 1).max(job.layout().element_bytes), P => {
        assert!((<P as Pair<S>>::PIECE..=64).contains(&width));
        let before_second = ones_then_zeros(width - <P as Pair<S>>::PIECE);
        let unique = P::join(simd, before_second, ones_then_zeros(64));
        sum_rows::<S, P, J, 1>(job, &mut [], 0, unique)
    })
}

/// Each length of a short body gets a copy of the kernel, which keeps the sums in registers.
#[inline(always)]
fn sum_with_any_body<S: Simd, J: Job>(simd: S, job: J) -> Result<J::Outcome, Error> {
    let vectors = (job.matrix().width() - 1) / 64;
    macro_rules! try_short_bodies {
        ($($length:literal)*) => {$(
            // The constant test keeps the compiler from making the copies that are never used.
            if const { has_32_byte_vectors::<S>() && $length <= J::LONGEST_SHORT_BODY } {
                if vectors == $length {
                    return sum_with_body::<S, J, 1>(simd, job, &mut [u8x64::splat(simd, 0); $length]);
                }
            }
        )*};
    }
    try_short_bodies!(1 2 3 4 5 6);
    sum_with_long_body(simd, job)
}

#[inline(always)]
fn sum_with_long_body<S: Simd, J: Job>(simd: S, job: J) -> Result<J::Outcome, Error> {
    let vectors = (job.matrix().width() - 1) / 64;
    let zero = u8x64::splat(simd, 0);
    let mut on_stack = ArrayVec::<_, VECTORS_ON_STACK>::new();
    let mut on_heap = Vec::new();
    let body = if vectors <= VECTORS_ON_STACK {
        for _ in 0..vectors {
            on_stack.push(zero);
        }
        &mut on_stack[..]
    } else {
        on_heap.grow_to(vectors, zero)?;
        &mut on_heap[..]
    };
    if const { has_32_byte_vectors::<S>() } {
        sum_with_body::<S, J, GROUP_ROWS>(simd, job, body)
    } else {
        sum_with_body::<S, J, 1>(simd, job, body)
    }
}

#[inline(always)]
fn sum_with_body<S: Simd, J: Job, const GROUP: usize>(
    simd: S,
    job: J,
    body: &mut [u8x64<S>],
) -> Result<J::Outcome, Error> {
    let width = job.matrix().width();
    assert!(width > 64 && body.len() <= width / 64);
    let shared_with_body = ones_then_zeros(64 * (body.len() + 1) - width);
    let unique = !u8x64::from_slice(simd, &shared_with_body[..64]);
    sum_rows::<S, Pieces32, J, GROUP>(job, body, width - 64, unique)
}

/// The kernel's state between rows.
struct Sums<'a, S: Simd, P: Pair<S>> {
    body: &'a mut [P::Vector],
    tail: P::Vector,
    tail_offsets: [usize; 2],
    /// The bits of the body's vectors that are cells.
    cells_in_body: P::Vector,
    /// The bits of the tail that are cells, and that are not read elsewhere too.
    cells_in_tail: P::Vector,
    /// For text, the bits in which any cell differs from `0`.
    differences: P::Vector,
}

/// `unique` has all ones in those bytes of the tail that are read nowhere else.
#[inline(always)]
fn sum_rows<S: Simd, P: Pair<S>, J: Job, const GROUP: usize>(
    mut job: J,
    body: &mut [P::Vector],
    tail_start: usize,
    unique: P::Vector,
) -> Result<J::Outcome, Error> {
    let simd = unique.token();
    let layout = job.layout();
    let (height, width) = (job.matrix().height(), job.matrix().width());
    let cells_in_body: P::Vector = repeated(simd, layout.cell_bits());
    let mut cells_in_tail = unique & cells_in_body;
    if layout.packing == Packing::Bits {
        let before_last = ones_then_zeros(P::PIECE - layout.element_bytes);
        let last_element = !P::join(simd, ones_then_zeros(64), before_last);
        cells_in_tail &= !(last_element & repeated::<S, P::Vector>(simd, layout.spare_bits()));
    }
    let zero = P::Vector::splat(simd, 0);
    let tail_offsets = [tail_start, width - P::PIECE];
    let mut sums: Sums<S, P> =
        Sums { body, tail: zero, tail_offsets, cells_in_body, cells_in_tail, differences: zero };

    let mut row = 0;
    if const { GROUP > 1 } {
        while height - row >= GROUP {
            sums.add_rows::<GROUP>(&mut job, row);
            row += GROUP;
        }
    }
    for row in row..height {
        sums.add_rows::<1>(&mut job, row);
    }

    let in_pieces = P::load(simd, ones_then_zeros(64), [0, 0]);
    if layout.is_text && (sums.differences & in_pieces & !1).simd_ne(0).any_true() {
        return Err(Error::BadCell);
    }
    for columns in sums.body.iter_mut() {
        *columns &= cells_in_body;
    }
    let tail = sums.tail & cells_in_tail;
    Ok(job.finish(ColumnSums::<S, P> { body: sums.body, tail, tail_offsets }))
}

#[inline(always)]
fn repeated<S: Simd, V: ByteLanes<S>>(simd: S, word: u64) -> V {
    V::block_splat(u64x2::splat(simd, word).bitcast())
}

impl<S: Simd, P: Pair<S>> Sums<'_, S, P> {
    /// Adds `ROWS` rows, from the `first` on, and tells the job which of them are odd.
    #[inline(always)]
    fn add_rows<const ROWS: usize>(&mut self, job: &mut impl Job, first: usize) {
        let simd = self.tail.token();
        let mut rows = [&[][..]; ROWS];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = job.matrix().row(first + index);
        }
        let mut row_sums = [P::Vector::splat(simd, 0); ROWS];
        for (index, columns) in self.body.iter_mut().enumerate() {
            let mut sum = *columns;
            for (row, row_sum) in rows.iter().zip(&mut row_sums) {
                let cells = P::Vector::from_slice(simd, &row.as_chunks::<64>().0[index]);
                if ROWS > 1 {
                    prefetch(row.as_ptr().wrapping_add(64 * index + PREFETCH_DISTANCE));
                }
                sum ^= cells;
                *row_sum ^= cells;
                self.differences |= cells ^ b'0';
            }
            *columns = sum;
        }
        let mut is_odd = [false; ROWS];
        for index in 0..ROWS {
            let cells = P::load(simd, rows[index], self.tail_offsets);
            self.tail ^= cells;
            self.differences |= cells ^ b'0';
            let mut ones = (row_sums[index] & self.cells_in_body) ^ (cells & self.cells_in_tail);
            if job.layout().packing == Packing::Bits {
                ones = ones.count_ones() & 1;
            }
            is_odd[index] = ones.simd_ne(0).to_bitmask().count_ones() % 2 == 1;
        }
        for (index, is_odd) in is_odd.into_iter().enumerate() {
            job.finish_row(first + index, is_odd);
        }
    }
}
