//! Tests of the vector code that reads a plain 9×9 puzzle from a caller's matrix, checks its filled
//! cells, and writes the solution back.
//!
//! Two cells are *peers* if they share a row, a column or a box.

use super::*;
use crate::Shape;
use crate::matrix::{Matrix, MatrixMut};
use crate::sudoku::classic::{CellType, Givens, Puzzle, inspect_givens};
use crate::testing::for_all;

const CELL_TYPES: [CellType; 5] = [
    CellType::Text,
    CellType::Integer(1),
    CellType::Integer(2),
    CellType::Integer(4),
    CellType::Integer(8),
];

/// Returns the bytes and the shape of a matrix that holds these values. Each row is followed by
/// three padding bytes of 0xee.
fn laid_out(values: &[i64; 81], cell_type: CellType) -> (Vec<u8>, Shape) {
    let mut bytes = Vec::new();
    for row in values.chunks(9) {
        for &value in row {
            match cell_type.bytes() {
                1 => bytes.push(value as u8),
                2 => bytes.extend((value as i16).to_ne_bytes()),
                4 => bytes.extend((value as i32).to_ne_bytes()),
                _ => bytes.extend(value.to_ne_bytes()),
            }
        }
        bytes.extend([0xee; 3]);
    }
    let cols = 9 * cell_type.bytes();
    (bytes, Shape { rows: 9, cols, stride: cols + 3 })
}

fn values_of(grid: &Grid, cell_type: CellType, blank: u8) -> [i64; 81] {
    std::array::from_fn(|cell| match (grid.cells()[cell], cell_type) {
        (0, CellType::Text) => blank.into(),
        (digit, CellType::Text) => (b'0' + digit).into(),
        (digit, _) => digit.into(),
    })
}

fn are_peers(first: usize, second: usize) -> bool {
    let box_of = |cell: usize| (cell / 27, cell % 9 / 3);
    let shares_a_line = first / 9 == second / 9 || first % 9 == second % 9;
    first != second && (shares_a_line || box_of(first) == box_of(second))
}

/// Returns a mask of the digits that the peers of `cell` hold.
fn seen_from(cell: usize, grid: &Grid) -> u16 {
    let peers = (0..81).filter(|&other| are_peers(cell, other));
    peers.fold(0, |seen, peer| seen | 1 << grid.cells()[peer] >> 1)
}

fn has_clash(grid: &Grid) -> bool {
    (0..81).any(|cell| seen_from(cell, grid) & 1 << grid.cells()[cell] >> 1 != 0)
}

#[test]
fn a_puzzle_is_read_and_its_solution_written_in_every_cell_type() {
    for_all(60, 0..2_usize, |blank, random| {
        let puzzle = thin_puzzle(3, random);
        let digits = &crate::testing::reference::solutions(3, puzzle.cells(), 1, false)[0];
        let solution = Grid::new(digits).unwrap();
        for cell_type in CELL_TYPES {
            let (mut bytes, shape) =
                laid_out(&values_of(&puzzle, cell_type, b".0"[blank]), cell_type);
            let mut read = Puzzle::BLANK;
            read.read(Matrix::in_slice(&bytes, shape).unwrap(), cell_type).unwrap();
            assert!(read.0.sets().map(u32::from).eq(puzzle.sets()));
            let output = MatrixMut::in_slice(&mut bytes, shape).unwrap().into_output();
            read.solve(1, PLAIN, |found| found.write(output, cell_type)).solution.unwrap();
            assert_eq!(bytes, laid_out(&values_of(&solution, cell_type, 0), cell_type).0);
        }
    });
}

#[test]
fn an_invalid_value_is_refused_in_every_cell() {
    for_all(200, 0..81_usize, |cell, random| {
        for cell_type in CELL_TYPES {
            let mut values = values_of(&Grid::blank(9), cell_type, b'.');
            let bits = 8 * cell_type.bytes();
            values[cell] = match cell_type {
                CellType::Text => b"0/:-A\0\xb1\xae"[random.below(8)].into(),
                _ if random.chance(30) => [10, -1][random.below(2)],
                // This value is invalid, but would look like a valid cell to code that reads only
                // its low bits.
                _ => 1 << random.between(4, bits - 1) | random.below(10) as i64,
            };
            let (bytes, shape) = laid_out(&values, cell_type);
            let matrix = Matrix::in_slice(&bytes, shape).unwrap();
            let mut puzzle = Puzzle::BLANK;
            assert_eq!(puzzle.read(matrix, cell_type), Err(Error::BadCell), "{}", values[cell]);
            assert_eq!(inspect_givens(matrix, cell_type), Givens::Unreadable);
        }
    });
}

#[test]
fn two_equal_givens_clash_exactly_if_they_are_peers() {
    for_all(1500, (0..81_usize, 0..81_usize, 1..=9_u8), |(first, second, digit), _| {
        let mut grid = Grid::blank(9);
        grid.set(first, digit);
        grid.set(second, digit);
        let (bytes, shape) = laid_out(&values_of(&grid, CellType::Text, b'.'), CellType::Text);
        let found = inspect_givens(Matrix::in_slice(&bytes, shape).unwrap(), CellType::Text);
        assert_eq!(
            found,
            if are_peers(first, second) { Givens::Clashing } else { Givens::Distinct }
        );
    });
}

#[test]
fn candidates_and_solution_checks_match_a_loop_over_the_peers() {
    for_all(150, 0..3_usize, |changes, random| {
        let puzzle = any_puzzle(3, random);
        let candidates = std::array::from_fn(|cell| match puzzle.cells()[cell] {
            0 => 0x1ff & !seen_from(cell, &puzzle),
            digit => 1 << (digit - 1),
        });
        assert_eq!(
            Puzzle::of_grid(&puzzle).candidates(),
            (!has_clash(&puzzle)).then_some(candidates)
        );

        let found = Rules::CLASSIC.solve(&puzzle, 1, PLAIN).solution.ok();
        let mut filled = found.unwrap_or_else(|| random_solution(3, random));
        (0..changes).for_each(|_| filled.set(random.below(81), random.below(10) as u8));
        let keeps = |(&given, &digit): (&u8, &u8)| digit != 0 && (given == 0 || given == digit);
        let is_solution =
            puzzle.cells().iter().zip(filled.cells()).all(keeps) && !has_clash(&filled);
        assert_eq!(Puzzle::of_grid(&puzzle).is_solved_by(&Puzzle::of_grid(&filled)), is_solution);
    });
}
