//! Loads a short row of a matrix as two pieces in one vector, so that vector code never touches a
//! byte outside the row. The Minesweeper and parity solvers use this on a caller's rows.
//!
//! Two pieces of N bytes cover any row of N to 2N bytes, if one starts where the row starts and the
//! other ends where it ends. They overlap in the middle:
//!
//! ```text
//!     a row of 11 bytes    a b c d e f g h i j k
//!     first piece          a b c d e f g h
//!     second piece               d e f g h i j k
//! ```
//!
//! This needs no masked loads or stores, so the same code works with every instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64, u64x2};

/// The operations on two pieces of one size. Each implementing type is one size. The first piece is
/// at the start of the vector's first half, and the second piece is at the start of its second
/// half. A piece shorter than 8 bytes is padded with zeros.
pub(crate) trait Pair<S: Simd> {
    type Vector: ByteLanes<S>;

    /// The number of bytes in a piece.
    const PIECE: usize;

    /// The index in the vector at which the second piece starts.
    const SECOND: usize = Self::Vector::LEN / 2;

    /// Loads a piece from the start of each slice.
    fn join(simd: S, first: &[u8], second: &[u8]) -> Self::Vector;

    /// Calls `write(0, first_piece)`, and then `write(1, second_piece)`.
    fn for_each_piece(vector: Self::Vector, write: impl FnMut(usize, &[u8]));

    /// Gives each byte of the first piece the value of its left neighbour, and each byte of the
    /// second piece the value of its right neighbour. The first byte of the first piece and the
    /// last byte of the second piece become zero.
    fn outer_neighbours(vector: Self::Vector) -> Self::Vector;

    /// Loads the pieces that start at these `offsets` in `row`.
    #[inline(always)]
    fn load(simd: S, row: &[u8], offsets: [usize; 2]) -> Self::Vector {
        Self::join(simd, &row[offsets[0]..], &row[offsets[1]..])
    }

    /// Returns the position in the row of byte `index` of a vector that was loaded from `offsets`.
    #[inline(always)]
    fn offset_in_row(index: usize, offsets: [usize; 2]) -> usize {
        if index < Self::SECOND { offsets[0] + index } else { offsets[1] + (index - Self::SECOND) }
    }
}

/// Pieces of 1, 2, 4 or 8 bytes.
pub(crate) struct ShortPieces<const BYTES: usize>;

impl<S: Simd, const BYTES: usize> Pair<S> for ShortPieces<BYTES> {
    type Vector = u8x16<S>;

    const PIECE: usize = BYTES;

    #[inline(always)]
    fn join(simd: S, first: &[u8], second: &[u8]) -> u8x16<S> {
        let mut halves = [[0; 8]; 2];
        halves[0][..BYTES].copy_from_slice(&first[..BYTES]);
        halves[1][..BYTES].copy_from_slice(&second[..BYTES]);
        let words = [u64::from_ne_bytes(halves[0]), u64::from_ne_bytes(halves[1])];
        u64x2::load_array(simd, words).bitcast()
    }

    #[inline(always)]
    fn for_each_piece(vector: u8x16<S>, mut write: impl FnMut(usize, &[u8])) {
        write(0, &vector.as_slice()[..BYTES]);
        write(1, &vector.as_slice()[8..][..BYTES]);
    }

    #[inline(always)]
    fn outer_neighbours(vector: u8x16<S>) -> u8x16<S> {
        let left: u64x2<S> = vector.shift_elements_right::<1>(0).bitcast();
        let right: u64x2<S> = vector.shift_elements_left::<1>(0).bitcast();
        u64x2::load_array(vector.simd, [left[0], right[1]]).bitcast()
    }
}

macro_rules! pieces_of_half_a_vector {
    ($name:ident, $piece:ident, $vector:ident) => {
        /// Pieces that each fill half of the vector.
        pub(crate) struct $name;

        impl<S: Simd> Pair<S> for $name {
            type Vector = $vector<S>;

            const PIECE: usize = $piece::<S>::LEN;

            #[inline(always)]
            fn join(simd: S, first: &[u8], second: &[u8]) -> $vector<S> {
                let len = $piece::<S>::LEN;
                $piece::from_slice(simd, &first[..len])
                    .combine($piece::from_slice(simd, &second[..len]))
            }

            #[inline(always)]
            fn for_each_piece(vector: $vector<S>, mut write: impl FnMut(usize, &[u8])) {
                let (first, second) = vector.split();
                write(0, first.as_slice());
                write(1, second.as_slice());
            }

            #[inline(always)]
            fn outer_neighbours(vector: $vector<S>) -> $vector<S> {
                let (first, second) = vector.split();
                first.shift_elements_right::<1>(0).combine(second.shift_elements_left::<1>(0))
            }
        }
    };
}
pieces_of_half_a_vector!(Pieces16, u8x16, u8x32);
pieces_of_half_a_vector!(Pieces32, u8x32, u8x64);

/// Runs `$body` with the type name `$pair` bound to a [`Pair`]. Its pieces have the largest size
/// among 1, 2, 4, 8, 16 and 32 bytes that does not exceed `$longest`, or 1 byte if `$longest` is 0.
macro_rules! with_pair {
    ($longest:expr, $pair:ident => $body:expr) => {{
        use $crate::simd::{Pieces16, Pieces32, ShortPieces};
        match $longest {
            32.. => {
                type $pair = Pieces32;
                $body
            }
            16.. => {
                type $pair = Pieces16;
                $body
            }
            8.. => {
                type $pair = ShortPieces<8>;
                $body
            }
            4.. => {
                type $pair = ShortPieces<4>;
                $body
            }
            2.. => {
                type $pair = ShortPieces<2>;
                $body
            }
            _ => {
                type $pair = ShortPieces<1>;
                $body
            }
        }
    }};
}
pub(crate) use with_pair;

/// A vector of bytes, of any width.
pub(crate) trait ByteLanes<S: Simd>: SimdInt<S, Element = u8, Block = u8x16<S>> {}
impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>>> ByteLanes<S> for V {}

/// Returns a mask that is `0xff` where a byte of `bytes` equals `wanted`, and zero elsewhere.
#[inline(always)]
pub(crate) fn where_byte_is<S: Simd, V: ByteLanes<S>>(bytes: V, wanted: u8) -> V {
    let simd = bytes.token();
    bytes.simd_eq(wanted).select(V::splat(simd, 0xff), V::splat(simd, 0))
}
