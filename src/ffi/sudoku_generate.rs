//! Sudoku: making puzzles

use super::caller_grid::CallerGrid;
use super::status::*;
use super::sudoku_options::{gridsolve_sudoku_options, read_rules};
use super::sudoku_rate::read_difficulty;
use crate::sudoku::Symmetry;

/// Symmetry: the givens form no pattern.
pub const GRIDSOLVE_SYMMETRY_NONE: i32 = 0;
/// Symmetry: a quarter turn leaves their pattern unchanged.
pub const GRIDSOLVE_SYMMETRY_ROTATE_90: i32 = 1;
/// Symmetry: a half turn does.
pub const GRIDSOLVE_SYMMETRY_ROTATE_180: i32 = 2;
/// Symmetry: left and right mirror each other.
pub const GRIDSOLVE_SYMMETRY_MIRROR: i32 = 3;
/// Symmetry: mirrored in the main diagonal.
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

/// Writes a puzzle with exactly one solution. The same arguments give the same puzzle on every CPU
/// and in later releases. With GRIDSOLVE_DIFFICULTY_ANY it is minimal: no given (with a symmetry, no
/// set of matching givens) can go. Past 16x16 it keeps the givens that singles need to solve it. With
/// a difficulty it has exactly that rating, and each difficulty has a solution of its own.
///
/// Constraints: symmetry and difficulty are GRIDSOLVE_SYMMETRY_ and GRIDSOLVE_DIFFICULTY_ constants.
/// Statuses: OK; NO_SOLUTION if no grid obeys the rules; BUDGET_SPENT when the budget or, without
/// one, 5,000 grids (100,000 at 5x5, 6x6 and plain 9x9) gave no such puzzle.
/// Complexity: a search for each cell, times the grids tried for a difficulty.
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
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let (options, rules) = &read_rules(box_size, options)?;
        let grid = CallerGrid::new(grid, rules.side(), stride)?;
        let (symmetry, difficulty) = (read_symmetry(symmetry)?, read_difficulty(difficulty)?);
        grid.write(&rules.generate(seed, symmetry, difficulty, &options.bounds()?)?);
        Ok(())
    })
}

/// Blanks, in reading order, every given that the puzzle's one solution does not depend on. With a
/// symmetry, matching givens go together or not at all.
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
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let (options, rules) = &read_rules(box_size, options)?;
        let (grid, symmetry) =
            (CallerGrid::new(grid, rules.side(), stride)?, read_symmetry(symmetry)?);
        let puzzle = &grid.read()?;
        grid.write(&rules.minimize(puzzle, symmetry, &options.bounds()?)?);
        Ok(())
    })
}
