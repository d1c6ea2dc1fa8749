//! Compares `check`, `repair` and `encode` with the simple version in `tests/reference/`.

use super::*;
use crate::random::Random;
use crate::testing::{for_all, reference, widths};

/// An element type that the tests can convert to and from `u64`, to read and set its bits.
trait Word: Element + PartialEq + std::fmt::Debug {
    const BITS: usize = 8 * size_of::<Self>();

    fn widen(self) -> u64;
    fn narrow(bits: u64) -> Self;
}

macro_rules! words {
    ($($type:ty)*) => {$(
        impl Word for $type {
            fn widen(self) -> u64 {
                self as u64
            }

            fn narrow(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
words!(u8 i32 u64);

/// Encodes a random matrix, flips `flips` random cells, and repairs it. Checks each result against
/// the reference.
fn encode_damage_and_repair<T: Word>(
    (rows, cols, flips): (usize, usize, usize),
    packing: Packing,
    random: &mut Random,
) {
    let per_element = if packing == Packing::Bits { T::BITS } else { 1 };
    let shape = Shape { rows, cols, stride: cols.div_ceil(per_element) + random.below(3) };
    let place =
        |row: usize, col: usize| (row * shape.stride + col / per_element, 1 << (col % per_element));
    let flip = |cells: &mut [T], row, col| cells[place(row, col).0] ^= T::narrow(place(row, col).1);
    let bit = |cells: &[T], row, col| cells[place(row, col).0].widen() & place(row, col).1 != 0;
    let plain_verdict =
        |cells: &[T]| match reference::odd_lines(rows, cols, |r, c| bit(cells, r, c))
            .each_ref()
            .map(|lines| &lines[..])
        {
            [[], []] => Verdict::Even,
            [&[row], &[col]] => Verdict::ChangeBit { row, col },
            _ => Verdict::Corrupt,
        };

    let mut noise: Vec<T> = (0..rows * shape.stride).map(|_| T::narrow(random.bits())).collect();
    assert_eq!(check(&noise, shape, packing), Ok(plain_verdict(&noise)));
    let mut cells = noise.clone();
    encode(&mut cells, shape, packing).unwrap();
    assert_eq!(plain_verdict(&cells), Verdict::Even);
    for (row, col) in
        (0..rows).map(|row| (row, cols - 1)).chain((0..cols).map(|col| (rows - 1, col)))
    {
        if bit(&noise, row, col) != bit(&cells, row, col) {
            flip(&mut noise, row, col);
        }
    }
    assert_eq!(cells, noise, "encoding changed more than the last row and column");

    (0..flips).for_each(|_| flip(&mut cells, random.below(rows), random.below(cols)));
    let verdict = plain_verdict(&cells);
    let mut repaired = cells.clone();
    assert_eq!(repair(&mut repaired, shape, packing), Ok(verdict));
    if let Verdict::ChangeBit { row, col } = verdict {
        flip(&mut cells, row, col);
    }
    assert_eq!(repaired, cells);
}

#[test]
fn every_cell_type_matches_the_reference() {
    for_all(500, (1..11_usize, widths(1), 0..4_usize), |case, random| {
        for packing in [Packing::LowestBit, Packing::Bits] {
            encode_damage_and_repair::<u8>(case, packing, random);
            encode_damage_and_repair::<i32>(case, packing, random);
            encode_damage_and_repair::<u64>(case, packing, random);
        }
    });
}

#[test]
fn packed_rows_of_many_vectors_match_the_reference() {
    for_all(40, (1..7_usize, 1200..9000_usize, 0..4_usize), |case, random| {
        encode_damage_and_repair::<u64>(case, Packing::Bits, random);
    });
}

#[test]
fn three_odd_columns_in_one_packed_byte_are_corrupt() {
    assert_eq!(
        check(&[0b0000_0111_u8, 0], Shape { rows: 2, cols: 8, stride: 1 }, Packing::Bits),
        Ok(Verdict::Corrupt)
    );
}

#[test]
fn text_is_checked_in_the_same_pass() {
    for_all(500, (1..7_usize, widths(1), 0..2_usize), |(rows, cols, bad_cells), random| {
        // The gap after each row holds a line end.
        let shape = Shape { rows, cols, stride: cols + 1 };
        let layout = RowLayout::of_text(cols);
        let cell = |at| if at % shape.stride == cols { b'\n' } else { b"01"[random.below(2)] };
        let mut text = Vec::from_iter((0..rows * shape.stride).map(cell));
        for _ in 0..bad_cells {
            let place = random.below(rows) * shape.stride + random.below(cols);
            text[place] = b"\0\x01/2!q\xb0"[random.below(7)];
        }
        let mut encoded = text.clone();
        let verdict = check_matrix(Matrix::in_slice(&text, shape).unwrap(), layout);
        let outcome = encode_matrix(MatrixMut::in_slice(&mut encoded, shape).unwrap(), layout);
        if bad_cells > 0 {
            assert_eq!((verdict, outcome), (Err(Error::BadCell), Err(Error::BadCell)));
        } else {
            assert_eq!(verdict, check(&text, shape, Packing::LowestBit));
            assert_eq!(outcome, encode(&mut text, shape, Packing::LowestBit));
        }
        assert_eq!(encoded, text);
    });
}

#[test]
fn a_shape_that_does_not_fit_is_refused() {
    let half = usize::MAX / 2 + 1;
    for (rows, cols, stride) in [(2, 3, 2), (2, 3, 4), (1, half, half), (2, 1, half + 1)] {
        let verdict = check(&[0_i32; 6], Shape { rows, cols, stride }, Packing::LowestBit);
        assert_eq!(verdict, Err(Error::BadArgument));
    }
}

#[test]
fn a_matrix_without_cells_is_even() {
    for shape in [Shape::dense(0, usize::MAX), Shape::dense(usize::MAX, 0)] {
        assert_eq!(check::<u8>(&[], shape, Packing::LowestBit), Ok(Verdict::Even));
    }
}
