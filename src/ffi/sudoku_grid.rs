//! Sudoku: a grid of any size, as a matrix of int32_t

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

/// # Safety
/// The grid's cells are initialised and writable, and `count` is null or writable.
#[inline(always)]
unsafe fn solve_classic(
    grid: CallerGrid,
    limit: u64,
    count: *mut u64,
    options: &Options,
) -> Checked<()> {
    let mut puzzle = Puzzle::BLANK;
    // SAFETY: the caller vouches for both, and the cells are read before they are written.
    unsafe {
        grid.read_classic(&mut puzzle)?;
        let outcome = puzzle.solve(limit, options, |solution| grid.write_classic(solution));
        write_optional(count, outcome.count);
        Ok(outcome.solution?)
    }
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
        let grid = CallerGrid::new(grid, 9, stride)?;
        let options = Options { smallest: true, ..Options::default() };
        // SAFETY: the caller's contract.
        unsafe { solve_classic(grid, 1, std::ptr::null_mut(), &options) }
    })
}

/// Counts the solutions of a grid of any size up to limit, and writes one over the grid: any
/// one, unless the options ask for the smallest. After a stopped search, count is the count so far.
///
/// Constraints: limit >= 1; the last two may be NULL.
/// Statuses: OK, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: a search; about a millisecond for a hard 16x16, and seconds for a hard 25x25.
/// Only a budget bounds it. Outside plain 9x9 it takes up to 15 MB, or 25 MB with many extra units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_solve_grid(
    grid: *mut i32,
    box_size: usize,
    stride: usize,
    limit: u64,
    count: *mut u64,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        write_optional(count, 0);
        // Plain 9×9 skips even copying its rules, which would add a tenth to an easy puzzle's time.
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

/// Gets a solution as dense rows, valid during the call. Returns 0 to go on, or nonzero to stop.
pub type gridsolve_solution_callback =
    Option<unsafe extern "C" fn(solution: *const i32, user: *mut c_void) -> i32>;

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
    // SAFETY: the caller's contract. `cells` outlives each call of the callback.
    guard(|| unsafe {
        write_optional(count, 0);
        let visit = |cells: *const i32| match on_solution {
            Some(on_solution) if on_solution(cells, user) == 0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        };
        let has_callback = on_solution.map(drop).ok_or(Refusal(GRIDSOLVE_NULL_POINTER));
        let outcome = if box_size == 3 {
            let (options, grid) = (classic_options(options)?, CallerGrid::new(grid, 9, stride)?);
            let (mut puzzle, mut cells) = (Puzzle::BLANK, MaybeUninit::<[i32; 81]>::uninit());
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
            let (puzzle, mut cells) = (&grid.read()?, [0; MAX_CELLS]);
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

/// Whether a plain 9×9 passes `gridsolve_sudoku_verify`. What is wrong otherwise is left to the
/// general check.
///
/// # Safety
/// The cells of `puzzle` are initialised, and so are those of `filled` unless it is null.
#[inline(always)]
unsafe fn passes_as_classic(
    puzzle: *const i32,
    filled: *const i32,
    stride: usize,
) -> Checked<bool> {
    let puzzle = CallerGrid::new(puzzle, 9, stride)?;
    // SAFETY: the caller vouches for both.
    unsafe {
        if filled.is_null() {
            return Ok(puzzle.inspect_classic() == Givens::Distinct);
        }
        let (mut givens, mut answer) = (Puzzle::BLANK, Puzzle::BLANK);
        puzzle.read_classic(&mut givens)?;
        CallerGrid::new(filled, 9, stride)?.read_classic(&mut answer)?;
        Ok(givens.is_solved_by(&answer))
    }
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
    // SAFETY: the same contract.
    unsafe {
        gridsolve_sudoku_verify_grid(puzzle, filled, box_size, stride, cells, std::ptr::null())
    }
}

/// gridsolve_sudoku_verify with options, of which it reads the rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_verify_grid(
    puzzle: *const i32,
    filled: *const i32,
    box_size: usize,
    stride: usize,
    cells: *mut usize,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the caller's contract.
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

/// # Safety
/// The caller's contract for `gridsolve_sudoku_marks`. Each mask fits.
unsafe fn write_candidates<Mask>(
    (grid, box_size, stride): (*const i32, usize, usize),
    masks: *mut Mask,
    narrow: impl Fn(u32) -> Mask,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the caller's contract, by which there is room for a mask a cell.
    guard(|| unsafe {
        if box_size == 3 {
            classic_options(options)?;
            let (grid, mut puzzle) = (CallerGrid::new(grid, 9, stride)?, Puzzle::BLANK);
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

/// Writes a mask for each cell by its index: its given, or else the digits that no given in one
/// of its units rules out. Of the options it reads the rules.
///
/// Constraints: marks has room for every cell.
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
    // SAFETY: the caller's contract.
    unsafe { write_candidates((grid, box_size, stride), marks, |mask| mask, options) }
}

/// gridsolve_sudoku_marks under plain rules, where a mask fits 16 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_candidates(
    grid: *const i32,
    box_size: usize,
    stride: usize,
    masks: *mut u16,
) -> gridsolve_status {
    // SAFETY: the same contract. Without options, the side is at most 16.
    unsafe {
        write_candidates((grid, box_size, stride), masks, |mask| mask as u16, std::ptr::null())
    }
}

/// gridsolve_sudoku_solve_grid for a pencil-mark puzzle: masks has, for each cell by its index, the
/// digits that it may take. An empty mask, or masks that clash, mean NO_SOLUTION.
///
/// Constraints: past a side of 16, masks is NULL and the options have the marks; limit >= 1; stride is
/// that of solution; solution, count and options may be NULL.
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
    // SAFETY: the caller's contract.
    guard(|| unsafe {
        let (options, rules) = &read_rules(box_size, options)?;
        let masks = &options.marks(masks, rules)?.ok_or(Refusal(GRIDSOLVE_NULL_POINTER))?;
        let solution = (!solution.is_null())
            .then(|| CallerGrid::new(solution, rules.side(), stride))
            .transpose()?;
        let outcome = rules.solve_candidates(masks, limit, &options.for_solving()?);
        write_optional(count, outcome.count);
        let solved = &outcome.solution?;
        solution.inspect(|grid| grid.write(solved));
        Ok(())
    })
}
