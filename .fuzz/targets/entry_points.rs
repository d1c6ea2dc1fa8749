//! Fuzzes the C functions that work on arrays. Each buffer has exactly the size that the arguments
//! describe, so that the sanitizer reports any access past its end.

#![no_main]

use gridsolve::sudoku::{Grid, Rules};
use gridsolve_fuzz::reference;
use libc::c_void;
use std::ptr::{null, null_mut};

#[repr(C)]
#[derive(Default)]
struct ParityResult(usize, usize, i32);

unsafe extern "C" {
    fn gridsolve_minesweeper_annotate(_: *mut u8, _: usize, _: usize, _: usize) -> i32;
    fn gridsolve_minesweeper_count(
        _: *const u8,
        _: usize,
        _: usize,
        _: usize,
        _: *mut u8,
        _: usize,
    ) -> i32;
    fn gridsolve_parity_repair(
        _: *mut u8,
        _: i32,
        _: usize,
        _: usize,
        _: usize,
        _: *mut ParityResult,
    ) -> i32;
    fn gridsolve_parity_encode(_: *mut u8, _: i32, _: usize, _: usize, _: usize) -> i32;
    fn gridsolve_minesweeper_annotate_rows(
        _: *const *mut u8,
        _: usize,
        _: usize,
        _: *mut c_void,
    ) -> i32;
    fn gridsolve_sudoku_solve(
        _: *const u8,
        _: u64,
        _: *mut u8,
        _: *mut u64,
        _: *const c_void,
    ) -> i32;
    fn gridsolve_sudoku_solve_batch(
        _: *const u8,
        _: usize,
        _: usize,
        _: u64,
        _: *mut u8,
        _: *mut u64,
        _: *mut i32,
        _: *const c_void,
    ) -> i32;
    fn gridsolve_sudoku_solve_grid(
        _: *mut i32,
        _: usize,
        _: usize,
        _: u64,
        _: *mut u64,
        _: *const c_void,
    ) -> i32;
    fn gridsolve_sudoku_solve_candidates(
        _: *const u16,
        _: usize,
        _: u64,
        _: *mut i32,
        _: usize,
        _: *mut u64,
        _: *const c_void,
    ) -> i32;
    fn gridsolve_sudoku_rate(
        _: *const i32,
        _: usize,
        _: usize,
        _: *mut i32,
        _: *const c_void,
        _: *mut c_void,
        _: *const c_void,
    ) -> i32;
    fn gridsolve_sudoku_parse(
        _: *const u8,
        _: usize,
        _: *mut u8,
        _: *mut usize,
        _: *mut c_void,
    ) -> i32;
}

fn matrices(cols: usize, bytes: &[u8]) {
    let rows = bytes.len() / cols;
    let cells = &bytes[..rows * cols];
    let odd_lines = |cells: &[u8]| {
        reference::odd_lines(rows, cols, |row, col| cells[row * cols + col] & 1 == 1)
    };
    let (mut field, mut counts, mut matrix) = (cells.to_vec(), cells.to_vec(), cells.to_vec());
    let mut result = ParityResult::default();
    // SAFETY: each buffer has rows * cols bytes.
    unsafe {
        assert_eq!(gridsolve_minesweeper_annotate(field.as_mut_ptr(), rows, cols, cols), 0);
        assert_eq!(
            gridsolve_minesweeper_count(
                cells.as_ptr(),
                rows,
                cols,
                cols,
                counts.as_mut_ptr(),
                cols
            ),
            0
        );
        assert_eq!(
            gridsolve_parity_repair(matrix.as_mut_ptr(), 3, rows, cols, cols, &mut result),
            0
        );
        assert_eq!(gridsolve_parity_encode(matrix.as_mut_ptr(), 3, rows, cols, cols), 0);
    }
    assert_eq!(field, reference::annotated(cells, rows, cols));
    let mut apart: Vec<Vec<u8>> = cells.chunks(cols).map(<[u8]>::to_vec).collect();
    let pointers: Vec<*mut u8> = apart.iter_mut().map(|row| row.as_mut_ptr()).collect();
    // SAFETY: there is a pointer to cols bytes for each row.
    let status =
        unsafe { gridsolve_minesweeper_annotate_rows(pointers.as_ptr(), rows, cols, null_mut()) };
    assert_eq!(apart.concat(), if status == 0 { &field[..] } else { cells });
    let mines: Vec<bool> = cells.iter().map(|&cell| cell != 0).collect();
    assert_eq!(counts, reference::neighbour_counts(&mines, rows, cols));
    assert_eq!(odd_lines(&matrix), [[]; 2]);
    let expected = match odd_lines(cells).each_ref().map(|lines| &lines[..]) {
        [[], []] => (0, 0, 0),
        [&[row], &[col]] => (row, col, 1),
        _ => (0, 0, 2),
    };
    assert_eq!((result.0, result.1, result.2), expected);
}

/// Builds a puzzle with boxes of side `size`, and checks that the Sudoku functions agree on it.
/// Each pair of `bytes` names a cell and a digit. A pair is skipped if it would repeat a digit in a
/// row, column or box.
fn sudoku(size: usize, limit: u64, bytes: &[u8]) {
    let (side, mut cells) = (size * size, vec![0; size.pow(4)]);
    for &[cell, digit] in bytes.as_chunks().0 {
        let mut changed = cells.clone();
        changed[usize::from(cell) % (side * side)] = digit % side as u8 + 1;
        if Rules::boxes(size, size).unwrap().check_givens(&Grid::new(&changed).unwrap()).is_ok() {
            cells = changed;
        }
    }
    let mut grid: Vec<i32> = cells.iter().map(|&digit| digit.into()).collect();
    let masks: Vec<u16> = cells
        .iter()
        .map(|&digit| if digit == 0 { u16::MAX >> (16 - side) } else { 1 << (digit - 1) })
        .collect();
    let (mut count, mut other, mut counts) = (0, 0, [0; 9]);
    // SAFETY: each grid, mask and text buffer has one element for each cell of its puzzles, and
    // `counts` has one element for each puzzle of the batch.
    unsafe {
        assert!(
            gridsolve_sudoku_rate(
                grid.as_ptr(),
                size,
                side,
                null_mut(),
                null(),
                null_mut(),
                null()
            ) >= 0
        );
        let status =
            gridsolve_sudoku_solve_grid(grid.as_mut_ptr(), size, side, limit, &mut count, null());
        assert_eq!(status, i32::from(count == 0));
        assert_eq!(
            gridsolve_sudoku_solve_candidates(
                masks.as_ptr(),
                size,
                limit,
                null_mut(),
                0,
                &mut other,
                null()
            ),
            status
        );
        assert_eq!(other, count);
        if size == 3 {
            let text: Vec<u8> = cells.iter().map(|digit| b'0' + digit).collect();
            assert_eq!(
                gridsolve_sudoku_solve(text.as_ptr(), limit, null_mut(), &mut other, null()),
                status
            );
            gridsolve_sudoku_solve_batch(
                text.repeat(9).as_ptr(),
                9,
                81,
                limit,
                null_mut(),
                counts.as_mut_ptr(),
                null_mut(),
                null(),
            );
            assert_eq!((other, counts), (count, [count; 9]));
        }
    }
    if count > 0 {
        let solved: Vec<u8> = grid.iter().map(|&digit| digit as u8).collect();
        assert_eq!(reference::solutions(size, &solved, 2, false).len(), 1);
        assert!(
            cells
                .iter()
                .zip(&solved)
                .all(|(&given, &digit)| digit != 0 && (given == 0 || given == digit))
        );
    }
    // The reference solver can take hours on a puzzle with many blanks, so such puzzles are
    // skipped.
    if cells.iter().filter(|&&digit| digit == 0).count() < 58 {
        assert_eq!(reference::solutions(size, &cells, limit as usize, false).len() as u64, count);
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[pick, number, ref bytes @ ..] = data else { return };
    match pick % 8 {
        0 | 1 => matrices(usize::from(number) + 1, bytes),
        2 => {
            let mut consumed = 0;
            // SAFETY: the text is passed with its own length, and the output buffer has 81 bytes.
            let status = unsafe {
                gridsolve_sudoku_parse(
                    bytes.as_ptr(),
                    bytes.len(),
                    [0; 81].as_mut_ptr(),
                    &mut consumed,
                    null_mut(),
                )
            };
            assert!(
                status == -5
                    || ([0, 1, 3].contains(&status) && (1..=bytes.len()).contains(&consumed))
            );
        }
        pick => sudoku(
            [1, 2, 3, 3, 4][usize::from(pick) - 3],
            [1, 2, 9, 400][usize::from(number) % 4],
            bytes,
        ),
    }
});
