//! Sudoku of any box size, as a matrix of `int32_t`.

use super::options::{self, bounding_options, gridsolve_sudoku_options, solving_options};
use super::rows::{Rows, write_optional};
use super::status::*;
use crate::Error;
use crate::sudoku::grid::{MAX_CELLS, cell_count};
use crate::sudoku::{self, Grid, Options, Outcome};
use std::ffi::c_void;
use std::ops::ControlFlow;

/// Gets a solution as dense rows, valid during the call. Returns 0 to go on, or nonzero to stop.
pub type gridsolve_solution_callback =
    Option<unsafe extern "C" fn(solution: *const i32, user: *mut c_void) -> i32>;

/// A caller's grid whose pointer, size and stride are checked.
#[derive(Clone, Copy)]
pub(super) struct CallerGrid {
    rows: Rows<i32>,
    box_size: usize,
}

impl CallerGrid {
    pub fn new(grid: *const i32, box_size: usize, stride: usize) -> Checked<Self> {
        cell_count(box_size)?;
        let side = box_size * box_size;
        Ok(Self { rows: Rows::new(grid, side, side, stride)?, box_size })
    }

    /// # Safety
    /// The cells are initialised.
    pub unsafe fn read(self) -> Checked<Grid> {
        let mut cells = [0; MAX_CELLS];
        // SAFETY: the cells are initialised, and borrowed only here.
        for (cell, &value) in cells.iter_mut().zip(unsafe { self.rows.iter() }.flatten()) {
            *cell = u8::try_from(value).unwrap_or(u8::MAX);
        }
        Ok(Grid::new(self.box_size, &cells[..self.box_size.pow(4)])?)
    }

    /// # Safety
    /// The cells are writable.
    unsafe fn write(self, grid: &Grid) {
        // SAFETY: the cells are writable, and borrowed only here.
        let rows = unsafe { self.rows.iter_zeroed() };
        for (row, digits) in rows.zip(grid.cells().chunks(grid.side())) {
            row.iter_mut().zip(digits).for_each(|(cell, &digit)| *cell = digit.into());
        }
    }
}

/// # Safety
/// The grid's cells are writable, and `count` is null or writable.
unsafe fn write_outcome(
    outcome: Outcome<Grid>,
    grid: Option<CallerGrid>,
    count: *mut u64,
) -> Checked<()> {
    // SAFETY: the caller vouches for both.
    unsafe {
        write_optional(count, outcome.count);
        let solution = outcome.solution?;
        grid.inspect(|grid| grid.write(&solution));
    }
    Ok(())
}

/// Solves 9 rows of 9 ints in place. Of several solutions it writes the lexicographically smallest.
///
/// Constraints: stride >= 9; cells from 0 (a blank) to 9.
/// Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: a search, usually under 100 microseconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve_i32(
    grid: *mut i32,
    stride: usize,
) -> gridsolve_status {
    guard(|| {
        let grid = CallerGrid::new(grid, 3, stride)?;
        let options = Options { smallest: true, ..Options::default() };
        // SAFETY: the caller's contract.
        unsafe { write_outcome(grid.read()?.solve(1, &options), Some(grid), std::ptr::null_mut()) }
    })
}

/// Counts the solutions of a grid of any box size up to limit, and writes one over the grid: any
/// one, unless the options ask for the smallest. After a stopped search, count is the count so far.
///
/// Constraints: limit >= 1; the last two may be NULL.
/// Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: a search; at 16x16 usually milliseconds, but without a bound unless there is a budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve_grid(
    grid: *mut i32,
    box_size: usize,
    stride: usize,
    limit: u64,
    count: *mut u64,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    guard(|| {
        let grid = CallerGrid::new(grid, box_size, stride)?;
        // SAFETY: the caller's contract.
        unsafe {
            write_optional(count, 0);
            write_outcome(grid.read()?.solve(limit, &solving_options(options)?), Some(grid), count)
        }
    })
}

/// gridsolve_sudoku_solve_grid for a pencil-mark puzzle: masks has, for each cell by its index, the
/// digits that it may take. An empty mask, or masks that clash, mean NO_SOLUTION.
///
/// Constraints: limit >= 1; stride is that of solution; solution, count and options may be NULL.
/// Statuses: OK, NO_SOLUTION, BAD_CELL (a bit past the last digit).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve_candidates(
    masks: *const u16,
    box_size: usize,
    limit: u64,
    solution: *mut i32,
    stride: usize,
    count: *mut u64,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    guard(|| {
        let cells = cell_count(box_size)?;
        let masks = Rows::new(masks, 1, cells, cells)?;
        let solution = (!solution.is_null())
            .then(|| CallerGrid::new(solution, box_size, stride))
            .transpose()?;
        // SAFETY: the caller's contract.
        unsafe {
            let masks = masks.iter().next().unwrap_or_default();
            write_outcome(
                sudoku::solve_candidates(box_size, masks, limit, &solving_options(options)?),
                solution,
                count,
            )
        }
    })
}

/// Calls on_solution with every solution in lexicographic order, until it returns nonzero. count is
/// the number of calls, whatever the status.
///
/// Constraints: user, count and options may be NULL.
/// Statuses: OK (also when the callback stopped it), NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: under a microsecond a solution at 9x9 where they lie close, in constant memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_enumerate(
    grid: *const i32,
    box_size: usize,
    stride: usize,
    on_solution: gridsolve_solution_callback,
    user: *mut c_void,
    count: *mut u64,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    guard(|| {
        let grid = CallerGrid::new(grid, box_size, stride)?;
        let on_solution = on_solution.ok_or(Refusal(GRIDSOLVE_NULL_POINTER))?;
        let mut cells = [0; MAX_CELLS];
        // SAFETY: the caller's contract. `cells` outlives each call of the callback.
        unsafe {
            write_optional(count, 0);
            let outcome = grid.read()?.enumerate(&bounding_options(options)?, |solution| {
                cells
                    .iter_mut()
                    .zip(solution.cells())
                    .for_each(|(cell, &digit)| *cell = digit.into());
                if on_solution(cells.as_ptr(), user) == 0 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            write_outcome(outcome, None, count)
        }
    })
}

/// Checks a puzzle's givens and, unless filled is NULL, that filled is a solution of the puzzle.
/// On CONFLICT, cells gets the indices of the first two cells that clash. On WRONG_ANSWER, both get
/// the index of the first cell of filled that is blank or changes a given.
///
/// Constraints: both grids have this stride; cells has room for two, or is NULL.
/// Statuses: OK, CONFLICT, WRONG_ANSWER, BAD_CELL.
/// Complexity: O(cells).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_verify(
    puzzle: *const i32,
    filled: *const i32,
    box_size: usize,
    stride: usize,
    cells: *mut usize,
) -> gridsolve_status {
    guard(|| {
        // SAFETY: the caller's contract.
        unsafe {
            let puzzle = CallerGrid::new(puzzle, box_size, stride)?.read()?;
            let mut verdict = puzzle.check_givens();
            if !filled.is_null() {
                verdict =
                    verdict.and(puzzle.verify(&CallerGrid::new(filled, box_size, stride)?.read()?));
            }
            match verdict {
                Err(Error::Conflict(a, b)) => write_optional(cells.cast(), [a, b].map(usize::from)),
                Err(Error::WrongCell(cell)) => write_optional(cells.cast(), [usize::from(cell); 2]),
                _ => {}
            }
            Ok(verdict?)
        }
    })
}

/// Writes a mask for each cell by its index: its given, or else the digits that no given in its
/// row, column or box rules out.
///
/// Constraints: masks has room for every cell.
/// Statuses: OK, CONFLICT, BAD_CELL.
/// Complexity: O(cells).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_candidates(
    grid: *const i32,
    box_size: usize,
    stride: usize,
    masks: *mut u16,
) -> gridsolve_status {
    guard(|| {
        let grid = CallerGrid::new(grid, box_size, stride)?;
        super::rows::non_null(masks)?;
        let found = &mut [0; MAX_CELLS][..box_size.pow(4)];
        // SAFETY: the caller's contract.
        unsafe {
            grid.read()?.candidates(found)?;
            masks.copy_from_nonoverlapping(found.as_ptr(), found.len());
        }
        Ok(())
    })
}

/// Writes a puzzle with exactly one solution. The same arguments give the same puzzle on every CPU
/// and in every release. With GRIDSOLVE_DIFFICULTY_ANY it is minimal: no given (with a symmetry, no
/// set of matching givens) can go. With a difficulty it has exactly that rating.
///
/// Constraints: symmetry and difficulty are GRIDSOLVE_SYMMETRY_ and GRIDSOLVE_DIFFICULTY_ constants.
/// Statuses: OK; BUDGET_SPENT when the budget or, without one, 5,000 grids gave no such puzzle.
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
    guard(|| {
        let grid = CallerGrid::new(grid, box_size, stride)?;
        let (symmetry, difficulty) =
            (options::symmetry(symmetry)?, options::difficulty(difficulty)?);
        // SAFETY: the caller's contract.
        unsafe {
            grid.write(&sudoku::generate(
                box_size,
                seed,
                symmetry,
                difficulty,
                &bounding_options(options)?,
            )?)
        };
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
    guard(|| {
        let (grid, symmetry) =
            (CallerGrid::new(grid, box_size, stride)?, options::symmetry(symmetry)?);
        // SAFETY: the caller's contract.
        unsafe {
            grid.write(&sudoku::minimize(&grid.read()?, symmetry, &bounding_options(options)?)?)
        };
        Ok(())
    })
}
