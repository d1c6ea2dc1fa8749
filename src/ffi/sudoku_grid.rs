//! Sudoku: a grid of any size, as a matrix of int32_t
//!
//! These terms and rules apply here and in the later sections:
//!
//! - A grid has `side` rows and columns, where side is box_size * box_size. box_size is from 1 to
//!   4, and is 3 for the usual 9x9 grid. A cell holds a digit from 1 to side, or 0 for a blank.
//! - In a function with options, a box_size of 0 means "use the `side` and `rules` in the options".
//!   That allows any side up to 25. If those fields do not describe a valid Sudoku, the status is
//!   GRIDSOLVE_BAD_RULES.
//! - A cell's index is row * side + column, with all three counted from 0.
//! - A unit is a group of cells that must hold every digit once, such as a row, a column or a box.
//! - A cell's candidates, or pencil marks, are the digits that it may still take. A mask is a set
//!   of digits, in which bit d - 1 is set for digit d.

use super::caller_grid::CallerGrid;
use super::rows::{non_null, write_optional};
use super::status::*;
use super::sudoku_options::{
    classic_options, gridsolve_sudoku_options, read_rules, solving_options,
};
use crate::Error;
use crate::sudoku::Options;
use crate::sudoku::classic::{Givens, Puzzle};
use crate::sudoku::grid::MAX_CELLS;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;

/// Solves a plain 9×9 grid in place, and writes the number of solutions, up to `limit`, to `count`.
///
/// # Safety
/// The grid's cells must be initialised and writable, and `count` must be null or writable.
#[inline(always)]
unsafe fn solve_classic(
    grid: CallerGrid,
    limit: u64,
    count: *mut u64,
    options: &Options,
) -> Checked<()> {
    let mut puzzle = Puzzle::BLANK;
    // SAFETY: this function requires a valid grid and `count`. The cells are read before they are
    // written.
    unsafe {
        grid.read_classic(&mut puzzle)?;
        let outcome = puzzle.solve(limit, options, |solution| grid.write_classic(solution));
        write_optional(count, outcome.count);
        Ok(outcome.solution?)
    }
}

/// Solves a plain 9x9 Sudoku in place. If there are several solutions, it writes the
/// lexicographically smallest.
///
/// Constraints: stride >= 9; each cell is from 0 (a blank) to 9.
/// Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: a search, usually under 100 microseconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve_i32(
    grid: *mut i32,
    stride: usize,
) -> gridsolve_status {
    guard(|| {
        let grid = CallerGrid::new(grid, 9, stride)?;
        let options = Options { smallest: true, ..Options::default() };
        // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
        unsafe { solve_classic(grid, 1, std::ptr::null_mut(), &options) }
    })
}

/// Solves a grid of any size in place, and writes its number of solutions, up to `limit`, to
/// `count`. The grid receives any one solution, unless the options ask for the smallest. If the
/// budget or the cancel flag stops the search, `count` is the number of solutions found so far.
///
/// Constraints: limit >= 1; count and options may be NULL.
/// Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: a search, which takes about a millisecond for a hard 16x16 and seconds for a hard
/// 25x25. Set a budget if you need a bound on the time. A grid other than a plain 9x9 needs up to
/// 15 MB of memory, or 25 MB with many extra units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve_grid(
    grid: *mut i32,
    box_size: usize,
    stride: usize,
    limit: u64,
    count: *mut u64,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        write_optional(count, 0);
        // A plain 9×9 has its own path, which does not build a `Rules`. Just copying the rules
        // would add a tenth to the time of an easy puzzle.
        if box_size == 3 {
            let options = &solving_options(options)?;
            return solve_classic(CallerGrid::new(grid, 9, stride)?, limit, count, options);
        }
        let (options, rules) = &read_rules(box_size, options)?;
        let grid = CallerGrid::new(grid, rules.side(), stride)?;
        let options = &options.for_solving()?;
        let outcome = rules.solve(&grid.read()?, limit, options);
        write_optional(count, outcome.count);
        grid.write(outcome.solution.as_ref().map_err(|&error| error)?);
        Ok(())
    })
}

/// Your function that receives each solution, as side * side cells in row order with no gaps. The
/// pointer is valid only until your function returns. Return 0 to continue, or nonzero to stop.
pub type gridsolve_solution_callback =
    Option<unsafe extern "C" fn(solution: *const i32, user: *mut c_void) -> i32>;

/// Calls `on_solution` with every solution in lexicographic order, until the callback returns
/// nonzero. `count` receives the number of calls, whatever the status is.
///
/// Constraints: user, count and options may be NULL.
/// Statuses: OK (also when the callback stopped the search), NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: constant memory. At 9x9, under a microsecond for each solution if consecutive
/// solutions are similar.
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
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires. `cells` outlives
    // each call of the callback.
    guard(|| unsafe {
        write_optional(count, 0);
        let visit = |cells: *const i32| match on_solution {
            Some(on_solution) if on_solution(cells, user) == 0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        let has_callback = on_solution.map(drop).ok_or(Refusal(GRIDSOLVE_NULL_POINTER));
        let outcome = if box_size == 3 {
            let options = classic_options(options)?;
            let grid = CallerGrid::new(grid, 9, stride)?;
            let mut puzzle = Puzzle::BLANK;
            let mut cells = MaybeUninit::<[i32; 81]>::uninit();
            let dense = CallerGrid::new(cells.as_mut_ptr().cast(), 9, 9)?;
            has_callback?;
            grid.read_classic(&mut puzzle)?;
            puzzle.enumerate(&options.bounds()?, &mut |solution| {
                dense.write_classic(solution);
                visit(cells.as_ptr().cast())
            })
        } else {
            let (options, rules) = &read_rules(box_size, options)?;
            let grid = CallerGrid::new(grid, rules.side(), stride)?;
            has_callback?;
            let puzzle = &grid.read()?;
            let mut cells = [0; MAX_CELLS];
            let outcome = rules.enumerate(puzzle, &options.bounds()?, |solution| {
                let digits = solution.cells();
                cells.iter_mut().zip(digits).for_each(|(cell, &digit)| *cell = digit.into());
                visit(cells.as_ptr())
            });
            outcome.map(drop)
        };
        write_optional(count, outcome.count);
        Ok(outcome.solution?)
    })
}

/// Returns true if a plain 9×9 passes `gridsolve_sudoku_verify`. This fast check does not say what
/// is wrong: after `false`, the general check must run to find the cells.
///
/// # Safety
/// The cells of `puzzle` must be initialised, and so must those of `filled` unless it is null.
#[inline(always)]
unsafe fn passes_as_classic(
    puzzle: *const i32,
    filled: *const i32,
    stride: usize,
) -> Checked<bool> {
    let puzzle = CallerGrid::new(puzzle, 9, stride)?;
    // SAFETY: this function requires that the cells of both grids are initialised.
    unsafe {
        if filled.is_null() {
            return Ok(puzzle.inspect_classic() == Givens::Distinct);
        }
        let mut givens = Puzzle::BLANK;
        let mut answer = Puzzle::BLANK;
        puzzle.read_classic(&mut givens)?;
        CallerGrid::new(filled, 9, stride)?.read_classic(&mut answer)?;
        Ok(givens.is_solved_by(&answer))
    }
}

/// Checks that no unit of `puzzle` has a digit twice. Unless `filled` is NULL, also checks that
/// `filled` is a solution of the puzzle.
///
/// On CONFLICT, `cells` receives the indices of the first two cells that hold the same digit in one
/// unit. On WRONG_ANSWER, both elements of `cells` receive the index of the first cell of `filled`
/// that is blank or differs from a given.
///
/// Constraints: both grids have this stride; cells has room for two indices, or is NULL.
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
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe {
        gridsolve_sudoku_verify_grid(puzzle, filled, box_size, stride, cells, std::ptr::null())
    }
}

/// Works like gridsolve_sudoku_verify, but also takes options. It uses only their `rules` and
/// `side`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_verify_grid(
    puzzle: *const i32,
    filled: *const i32,
    box_size: usize,
    stride: usize,
    cells: *mut usize,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        if box_size == 3 {
            classic_options(options)?;
            if passes_as_classic(puzzle, filled, stride)? {
                return Ok(());
            }
        }
        let (_, rules) = &read_rules(box_size, options)?;
        let read = |grid| CallerGrid::new(grid, rules.side(), stride)?.read();
        let puzzle = &read(puzzle)?;
        let mut verdict = rules.check_givens(puzzle);
        if !filled.is_null() {
            verdict = verdict.and(rules.verify(puzzle, &read(filled)?));
        }
        match verdict {
            Err(Error::Conflict(first, second)) => {
                write_optional(cells.cast(), [first, second].map(usize::from))
            }
            Err(Error::WrongCell(cell)) => write_optional(cells.cast(), [usize::from(cell); 2]),
            _ => {}
        }
        Ok(verdict?)
    })
}

/// Writes each cell's candidates to `masks`. `narrow` converts a mask to the caller's integer type,
/// which must have a bit for every digit.
///
/// # Safety
/// The pointers must be valid, as `gridsolve_sudoku_marks` requires of a C caller.
unsafe fn write_candidates<Mask>(
    (grid, box_size, stride): (*const i32, usize, usize),
    masks: *mut Mask,
    narrow: impl Fn(u32) -> Mask,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: this function requires valid pointers, and room in `masks` for every cell.
    guard(|| unsafe {
        if box_size == 3 {
            classic_options(options)?;
            let grid = CallerGrid::new(grid, 9, stride)?;
            let mut puzzle = Puzzle::BLANK;
            non_null(masks)?;
            grid.read_classic(&mut puzzle)?;
            let found = puzzle.candidates().ok_or(Refusal(GRIDSOLVE_CONFLICT))?;
            masks.cast::<[Mask; 81]>().write(found.map(|mask| narrow(mask.into())));
            return Ok(());
        }
        let (_, rules) = &read_rules(box_size, options)?;
        let grid = CallerGrid::new(grid, rules.side(), stride)?;
        non_null(masks)?;
        let found = &mut [0; MAX_CELLS][..rules.cells()];
        rules.candidates(&grid.read()?, found)?;
        found.iter().enumerate().for_each(|(cell, &mask)| masks.add(cell).write(narrow(mask)));
        Ok(())
    })
}

/// Writes a mask of each cell's candidates to `marks`, at the cell's index. A given has only its
/// own digit. A blank has every digit that is not a given in one of its units. The call uses only
/// the options' `rules` and `side`.
///
/// Constraints: marks has room for a mask for every cell.
/// Statuses: OK, CONFLICT, BAD_CELL.
/// Complexity: O(cells).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_marks(
    grid: *const i32,
    box_size: usize,
    stride: usize,
    marks: *mut u32,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    unsafe { write_candidates((grid, box_size, stride), marks, |mask| mask, options) }
}

/// Works like gridsolve_sudoku_marks, but takes no options and writes 16-bit masks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_candidates(
    grid: *const i32,
    box_size: usize,
    stride: usize,
    masks: *mut u16,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires. Without options the
    // side is at most 16, so each mask fits in a `u16`.
    unsafe {
        write_candidates((grid, box_size, stride), masks, |mask| mask as u16, std::ptr::null())
    }
}

/// Works like gridsolve_sudoku_solve_grid, for a puzzle that is given as pencil marks. `masks`
/// holds, at each cell's index, the digits that the cell may take. If a mask is empty, or the masks
/// contradict each other, the status is NO_SOLUTION.
///
/// Constraints: for a side above 16, pass NULL for masks and set `marks` in the options; limit >=
/// 1; stride is the stride of solution; solution, count and options may be NULL.
/// Statuses: OK, NO_SOLUTION, BAD_CELL (a mask has a bit for a digit above the side).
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
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
    guard(|| unsafe {
        let (options, rules) = &read_rules(box_size, options)?;
        let masks = &options.marks(masks, rules)?.ok_or(Refusal(GRIDSOLVE_NULL_POINTER))?;
        let solution = (!solution.is_null())
            .then(|| CallerGrid::new(solution, rules.side(), stride))
            .transpose()?;
        let outcome = rules.solve_candidates(masks, limit, &options.for_solving()?);
        write_optional(count, outcome.count);
        let solved = &outcome.solution?;
        if let Some(grid) = solution {
            grid.write(solved);
        }
        Ok(())
    })
}
