//! Compares `annotate` and `count` with the simple versions in `tests/reference/`.

use super::*;
use crate::testing::{for_all, reference, widths};

/// Returns the cells of a matrix row by row, without the gaps between rows.
fn cells_of(buffer: &[u8], shape: Shape) -> Vec<u8> {
    Matrix::in_slice(buffer, shape).unwrap().rows().flatten().copied().collect()
}

#[test]
fn annotate_matches_the_reference_and_leaves_the_gaps() {
    for_all(
        900,
        (0..8_usize, widths(0), 0..4_usize, 0..=100_usize),
        |(rows, cols, gap, density), random| {
            let shape = Shape { rows, cols, stride: cols + gap };
            let cell = |_| if random.chance(density) { b'*' } else { random.bits() as u8 };
            let mut field: Vec<u8> = (0..rows * shape.stride).map(cell).collect();
            let mut expected = field.clone();
            let text = reference::annotated(&cells_of(&field, shape), rows, cols);
            (0..rows * cols)
                .for_each(|cell| expected[cell / cols * shape.stride + cell % cols] = text[cell]);
            annotate(&mut field, shape).unwrap();
            assert_eq!(field, expected);
        },
    );
}

#[test]
fn count_matches_the_reference() {
    for_all(
        900,
        (0..8_usize, widths(0), 0..4_usize, 0..=100_usize),
        |(rows, cols, gap, density), random| {
            let shape = Shape { rows, cols, stride: cols + gap };
            let cell = |_| if random.chance(density) { random.between(1, 255) as u8 } else { 0 };
            let mask: Vec<u8> = (0..rows * shape.stride).map(cell).collect();
            let mines: Vec<bool> = cells_of(&mask, shape).iter().map(|&cell| cell != 0).collect();
            let mut counts = vec![99; rows * cols];
            count(&mask, shape, &mut counts, cols).unwrap();
            assert_eq!(counts, reference::neighbour_counts(&mines, rows, cols));
        },
    );
}

#[test]
fn a_shape_that_does_not_fit_is_refused() {
    for (rows, cols, stride) in [(2, 3, 2), (2, 3, 4), (usize::MAX, 2, 2)] {
        assert_eq!(annotate(&mut [b'.'; 6], Shape { rows, cols, stride }), Err(Error::BadArgument));
    }
}
