//! Sudoku: making puzzles
//!
//! These functions make puzzles that have exactly one solution. A symmetry restricts which cells
//! hold the givens, but not their digits.

use super::caller_grid::CallerGrid;
use super::status::*;
use super::sudoku_options::{gridsolve_sudoku_options, read_rules};
use super::sudoku_rate::read_difficulty;
use crate::sudoku::Symmetry;

/// Symmetry: the givens may be in any cells.
pub const GRIDSOLVE_SYMMETRY_NONE: i32 = 0;
/// Symmetry: the pattern of givens is the same after a rotation by 90 degrees.
pub const GRIDSOLVE_SYMMETRY_ROTATE_90: i32 = 1;
/// Symmetry: the pattern of givens is the same after a rotation by 180 degrees.
pub const GRIDSOLVE_SYMMETRY_ROTATE_180: i32 = 2;
/// Symmetry: the pattern of givens is the same after a reflection from left to right.
pub const GRIDSOLVE_SYMMETRY_MIRROR: i32 = 3;
/// Symmetry: the pattern of givens is the same after a reflection in the main diagonal.
pub const GRIDSOLVE_SYMMETRY_DIAGONAL: i32 = 4;

pub(super) fn read_symmetry(constant: i32) -> Checked<Symmetry> {
    Ok(match constant {
        GRIDSOLVE_SYMMETRY_NONE => Symmetry::None,
        GRIDSOLVE_SYMMETRY_ROTATE_90 => Symmetry::Rotate90,
        GRIDSOLVE_SYMMETRY_ROTATE_180 => Symmetry::Rotate180,
        GRIDSOLVE_SYMMETRY_MIRROR => Symmetry::Mirror,
        GRIDSOLVE_SYMMETRY_DIAGONAL => Symmetry::Diagonal,
        _ => return Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
    })
}

/// Writes to `grid` a puzzle with exactly one solution. The same arguments give the same puzzle on
/// every CPU and in later releases.
///
/// With GRIDSOLVE_DIFFICULTY_ANY the puzzle is minimal: removing any given would allow a second
/// solution. With a symmetry, that is true of each group of symmetric givens instead. A puzzle
/// larger than 16x16 need not be minimal: it keeps enough givens to be solved by singles alone.
///
/// With any other difficulty, gridsolve_sudoku_rate gives the puzzle exactly that rating. For one
/// seed, each difficulty uses a different solution grid.
///
/// Constraints: symmetry is a GRIDSOLVE_SYMMETRY_ constant; difficulty is a GRIDSOLVE_DIFFICULTY_
/// constant.
/// Statuses: OK; NO_SOLUTION if no grid obeys the rules; BUDGET_SPENT if no such puzzle was found
/// within the options' budget. Without a budget, the call gives up after 5,000 grids (100,000 at
/// 5x5, 6x6 and plain 9x9).
/// Complexity: a search for each cell, times the number of grids tried to reach the difficulty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_generate(
    grid: *mut i32,
    box_size: usize,
    stride: usize,
    seed: u64,
    symmetry: i32,
    difficulty: i32,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        let (options, rules) = &read_rules(box_size, options)?;
        let grid = CallerGrid::new(grid, rules.side(), stride)?;
        let symmetry = read_symmetry(symmetry)?;
        let difficulty = read_difficulty(difficulty)?;
        grid.write(&rules.generate(seed, symmetry, difficulty, &options.bounds()?)?);
        Ok(())
    })
}

/// Removes the givens that a puzzle does not need. It tries the givens row by row, and blanks each
/// one if the puzzle still has exactly one solution without it. With a symmetry, each group of
/// symmetric givens is removed or kept as a whole.
///
/// Constraints: symmetry is a GRIDSOLVE_SYMMETRY_ constant.
/// Statuses: OK, SEVERAL_SOLUTIONS, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: a search for each given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_minimize(
    grid: *mut i32,
    box_size: usize,
    stride: usize,
    symmetry: i32,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        let (options, rules) = &read_rules(box_size, options)?;
        let grid = CallerGrid::new(grid, rules.side(), stride)?;
        let symmetry = read_symmetry(symmetry)?;
        let puzzle = &grid.read()?;
        grid.write(&rules.minimize(puzzle, symmetry, &options.bounds()?)?);
        Ok(())
    })
}
