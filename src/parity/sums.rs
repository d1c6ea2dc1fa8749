//! The kernel (vector loop) that computes the parity of every row and column of a caller's matrix.
//! `check.rs` and `encode.rs` each run it with their own [`Job`]. It never touches a byte outside
//! the cells.
//!
//! A *sum* here is an XOR. The kernel reads each row as bytes, whatever the type of its cells. It
//! XORs the row's vectors into the column sums, and also into one vector for the row. The number of
//! cell bits set in that vector shows whether the row is odd.
//!
//! The last bytes of a row, up to 64 of them, are its *tail*. The tail is loaded as a [`Pair`]: two
//! pieces in one vector, which may overlap. A row of more than 64 bytes also has a *body* of whole
//! 64-byte vectors, which starts where the row starts and may overlap the tail. The column sums of
//! a *short* body stay in registers, and those of a *long* body are kept in memory.

use super::{Packing, RowLayout};
use crate::Error;
use crate::matrix::{Matrix, RowStarts};
use crate::memory::TryGrow;
use crate::simd::*;
use arrayvec::ArrayVec;

/// Rows with a long body are read in groups of this many, so that the column sums in memory are
/// loaded and stored only once for each group. This applies only if the CPU's vectors have at least
/// 32 bytes.
const GROUP_ROWS: usize = 4;

/// When rows are read in groups, the kernel prefetches this many bytes ahead of the current cells.
const PREFETCH_DISTANCE: usize = 512;

/// The column sums of a long body are kept on the stack if they fit in this many vectors.
const VECTORS_ON_STACK: usize = 16;

/// An operation that uses the row and column sums of a matrix: checking or encoding.
pub(super) trait Job {
    type Outcome;

    /// The largest number of vectors in a short body, at most 6. Each short length gets its own
    /// copy of the kernel, and each copy takes time to compile. The copies therefore cover only
    /// rows of up to 99 cells, the limit in the contest problem. Such rows need 6 vectors if the
    /// cells are `int`s, and 1 if they are characters.
    const LONGEST_SHORT_BODY: usize;

    fn matrix(&self) -> Matrix<'_, impl RowStarts>;

    fn layout(&self) -> RowLayout;

    /// Receives the parity of a row. The kernel calls this for each row in order, after it has read
    /// that row.
    fn finish_row(&mut self, row: usize, is_odd: bool);

    /// Receives the column sums after the last row, and returns the result of the job.
    fn finish<S: Simd, P: Pair<S>>(self, columns: ColumnSums<S, P>) -> Self::Outcome;
}

/// The XOR of all the rows. Bits that do not hold cells are zero.
pub(super) struct ColumnSums<'a, S: Simd, P: Pair<S>> {
    /// The sums of the body's vectors, in order from the start of the row. This is empty for rows
    /// of up to 64 bytes.
    pub body: &'a [P::Vector],
    /// The sums of the tail. A column that was loaded twice has its sum in only one place, and zero
    /// in the other. Where the tail overlaps the body, the body has the sum. Where the tail's two
    /// pieces overlap, the second piece has the sum.
    pub tail: P::Vector,
    /// The offsets in a row at which the tail's two pieces start.
    pub tail_offsets: [usize; 2],
}

/// Runs `job` on its matrix, which must have at least one cell. Returns [`Error::BadCell`] if the
/// matrix is text and has a character other than `0` and `1`, or [`Error::NoMemory`].
#[inline(always)]
pub(super) fn sum_matrix<J: Job>(job: J) -> Result<J::Outcome, Error> {
    // Each `dispatch!` compiles to its own function. With one for each case, a small matrix does
    // not pay for the large stack frame that a wide matrix needs.
    if job.matrix().width() <= 64 {
        dispatch!(simd => sum_without_body(simd, job))
    } else {
        dispatch!(simd => sum_with_any_body(simd, job))
    }
}

/// Sums rows of up to 64 bytes, which consist only of a tail.
#[inline(always)]
fn sum_without_body<S: Simd, J: Job>(simd: S, job: J) -> Result<J::Outcome, Error> {
    let width = job.matrix().width();
    // A piece must hold whole elements, so it is never shorter than one element.
    with_pair!((width - 1).max(job.layout().element_bytes), P => {
        assert!((<P as Pair<S>>::PIECE..=64).contains(&width));
        let before_second = ones_then_zeros(width - <P as Pair<S>>::PIECE);
        let unique = P::join(simd, before_second, ones_then_zeros(64));
        sum_rows::<S, P, J, 1>(job, &mut [], 0, unique)
    })
}

/// Sums rows of more than 64 bytes. Each length of a short body gets its own copy of the kernel, in
/// which the column sums stay in registers.
#[inline(always)]
fn sum_with_any_body<S: Simd, J: Job>(simd: S, job: J) -> Result<J::Outcome, Error> {
    let vectors = (job.matrix().width() - 1) / 64;
    macro_rules! try_short_bodies {
        ($($length:literal)*) => {$(
            // The `const` test stops the compiler from generating copies that are never used.
            if const { has_32_byte_vectors::<S>() && $length <= J::LONGEST_SHORT_BODY } {
                if vectors == $length {
                    let body = &mut [u8x64::splat(simd, 0); $length];
                    return sum_with_body::<S, J, 1>(simd, job, body);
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
    /// A mask of the bits that hold cells, in any vector of the body.
    cells_in_body: P::Vector,
    /// A mask of the bits that hold cells in the tail. It leaves out a byte if the body or the
    /// tail's second piece already counts that byte.
    cells_in_tail: P::Vector,
    /// The bits in which any byte read so far differs from the character `0`. In valid text, only
    /// the lowest bit of a byte can differ.
    differences: P::Vector,
}

/// Sums all the rows, `GROUP` at a time, and finishes the job. `body` must start as zeros.
///
/// `unique` is all ones in the bytes of the tail that are to be counted. It is zero in the bytes
/// that the body or the tail's second piece already counts.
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

/// Returns a vector that is filled with copies of `word`.
#[inline(always)]
fn repeated<S: Simd, V: ByteLanes<S>>(simd: S, word: u64) -> V {
    V::block_splat(u64x2::splat(simd, word).bitcast())
}

impl<S: Simd, P: Pair<S>> Sums<'_, S, P> {
    /// Adds `ROWS` rows to the sums, starting at row `first`, and passes the parity of each row to
    /// the job.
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
