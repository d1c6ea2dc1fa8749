use super::*;
use crate::random::Random;
use crate::testing::{for_all, reference};

fn encode_damage_and_repair<T: Element + PartialEq + std::fmt::Debug>(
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
    let (verdict, mut repaired) = (plain_verdict(&cells), cells.clone());
    assert_eq!(repair(&mut repaired, shape, packing), Ok(verdict));
    if let Verdict::ChangeBit { row, col } = verdict {
        flip(&mut cells, row, col);
    }
    assert_eq!(repaired, cells);
}

#[test]
fn every_cell_type_matches_the_reference() {
    for_all(400, (1..9_usize, 1..300_usize, 0..4_usize), |case, random| {
        for packing in [Packing::LowestBit, Packing::Bits] {
            encode_damage_and_repair::<u8>(case, packing, random);
            encode_damage_and_repair::<i32>(case, packing, random);
            encode_damage_and_repair::<u64>(case, packing, random);
        }
    });
}

#[test]
fn a_matrix_without_cells_is_even() {
    for shape in [Shape::dense(0, usize::MAX), Shape::dense(usize::MAX, 0)] {
        assert_eq!(check::<u8>(&[], shape, Packing::LowestBit), Ok(Verdict::Even));
    }
}
