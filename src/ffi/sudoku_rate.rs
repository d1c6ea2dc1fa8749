//! Sudoku: rating, explaining and hints

use super::caller_grid::CallerGrid;
use super::options::read_options;
use super::rows::{non_null, write_optional};
use super::status::*;
use super::sudoku_options::{gridsolve_sudoku_options, plain_rules};
use super::sudoku_step::{gridsolve_sudoku_step, with_c_step};
use crate::Error;
use crate::problems::sudoku::Techniques;
use crate::sudoku::{self, Difficulty, Grid, Step};
use std::ffi::{c_char, c_void};
use std::ops::ControlFlow;

/// Difficulty: for generating, whichever comes.
pub const GRIDSOLVE_DIFFICULTY_ANY: i32 = 0;
/// Difficulty: naked and hidden singles suffice.
pub const GRIDSOLVE_DIFFICULTY_SINGLES: i32 = 1;
/// Difficulty: needs pointing or claiming.
pub const GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES: i32 = 2;
/// Difficulty: needs a naked or hidden pair, triple or quad.
pub const GRIDSOLVE_DIFFICULTY_SUBSETS: i32 = 3;
/// Difficulty: needs an x-wing, a swordfish or a jellyfish.
pub const GRIDSOLVE_DIFFICULTY_FISH: i32 = 4;
/// Difficulty: none of the above suffices.
pub const GRIDSOLVE_DIFFICULTY_SEARCH: i32 = 5;

/// Techniques: those up to fish.
pub const GRIDSOLVE_TECHNIQUES_BASIC: i32 = 0;
/// Techniques: also wings, uniqueness and chains, in the order of their scores. Only for plain 9x9.
pub const GRIDSOLVE_TECHNIQUES_ALL: i32 = 1;

fn difficulty_constant(difficulty: Difficulty) -> i32 {
    match difficulty {
        Difficulty::Singles => GRIDSOLVE_DIFFICULTY_SINGLES,
        Difficulty::LockedCandidates => GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES,
        Difficulty::Subsets => GRIDSOLVE_DIFFICULTY_SUBSETS,
        Difficulty::Fish => GRIDSOLVE_DIFFICULTY_FISH,
        Difficulty::Search => GRIDSOLVE_DIFFICULTY_SEARCH,
    }
}

pub(super) fn read_difficulty(constant: i32) -> Checked<Option<Difficulty>> {
    match Difficulty::ALL.into_iter().find(|&known| difficulty_constant(known) == constant) {
        None if constant != GRIDSOLVE_DIFFICULTY_ANY => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
        found => Ok(found),
    }
}

pub(super) fn read_techniques(constant: i64) -> Checked<Techniques> {
    match i32::try_from(constant) {
        Ok(GRIDSOLVE_TECHNIQUES_BASIC) => Ok(Techniques::Basic),
        Ok(GRIDSOLVE_TECHNIQUES_ALL) => Ok(Techniques::All),
        _ => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
    }
}

/// Gets a step, valid during the call. Returns 0 to go on, or nonzero to get no more.
pub type gridsolve_step_callback =
    Option<unsafe extern "C" fn(step: *const gridsolve_sudoku_step, user: *mut c_void) -> i32>;

/// Returns whether the callback wants more.
///
/// # Safety
/// The caller's contract for the callback.
unsafe fn pass_on(
    step: &Step,
    on_step: gridsolve_step_callback,
    user: *mut c_void,
) -> Result<bool, Error> {
    // SAFETY: the caller vouches for it. What the step points to outlives the call.
    with_c_step(step, &|step| on_step.is_some_and(|on_step| unsafe { on_step(step, user) } == 0))
}

/// Solves a puzzle as a person would, always with the easiest technique that applies. difficulty
/// gets the GRIDSOLVE_DIFFICULTY_ constant of the hardest one, and on_step the steps in order.
/// With GRIDSOLVE_TECHNIQUES_ALL in the options, difficulty gets the score instead: an estimate of
/// the Sukaku Explainer rating in tenths, from 10 to 95, where 95 stands for 9.5 or more.
///
/// Constraints: the last four may be NULL; all techniques take a box_size of 3.
/// Statuses: OK, SEVERAL_SOLUTIONS, NO_SOLUTION, CONFLICT, BAD_CELL.
/// Complexity: one search, then polynomial in the number of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_rate(
    grid: *const i32,
    box_size: usize,
    stride: usize,
    difficulty: *mut i32,
    on_step: gridsolve_step_callback,
    user: *mut c_void,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    guard(|| {
        let rules = &plain_rules(box_size)?;
        // SAFETY: the caller's contract.
        let (puzzle, techniques, options) = unsafe {
            let grid = CallerGrid::new(grid, rules.side(), stride)?.read()?;
            let options = read_options(options)?.without_rules()?;
            (grid, read_techniques(options.techniques)?, options.bounds()?)
        };
        let mut passed = Ok(true);
        let mut listener = |step: &Step| {
            // SAFETY: the caller's contract.
            passed = unsafe { pass_on(step, on_step, user) };
            if passed == Ok(true) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let rating = match (techniques, on_step) {
            (Techniques::Basic, None) => difficulty_constant(rules.rate(&puzzle, &options)?),
            (Techniques::Basic, _) => {
                difficulty_constant(rules.explain(&puzzle, &options, listener)?)
            }
            (Techniques::All, _) => {
                sudoku::assess(&puzzle, &options, on_step.map(|_| &mut listener as _))?
                    .score
                    .tenths()
                    .into()
            }
        };
        passed?;
        // SAFETY: the caller's contract.
        unsafe { write_optional(difficulty, rating) };
        Ok(())
    })
}

/// Gives on_step the easiest next step in a 9x9 position, with all techniques, or else its mistake.
/// A solved position gets no call. The position is marks, or if that is NULL, puzzle. With both,
/// puzzle holds the givens, which makes the cell of a mistake certain.
///
/// Constraints: puzzle is 81 characters, as for gridsolve_sudoku_solve; marks is 81 masks of
/// candidates, where one digit fills a cell; one of the two, user and options may be NULL.
/// Statuses: OK, SEVERAL_SOLUTIONS, BAD_CELL; NO_SOLUTION if no one cell is to blame; CONFLICT in
/// the givens.
/// Complexity: one search and one step, or for a mistake, up to two searches a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_hint(
    puzzle: *const c_char,
    marks: *const u16,
    on_step: gridsolve_step_callback,
    user: *mut c_void,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    guard(|| {
        // SAFETY: the caller's contract, and each pointer is checked before it is read.
        unsafe {
            let options = read_options(options)?.without_rules()?.bounds()?;
            let puzzle = puzzle.cast::<[u8; 81]>().as_ref().map(Grid::from_text).transpose()?;
            let step = match (puzzle, on_step) {
                (_, None) => return Err(Refusal(GRIDSOLVE_NULL_POINTER)),
                (Some(position), _) if marks.is_null() => {
                    sudoku::hint(&position.to_marks(), None, &options)?
                }
                (givens, _) => {
                    non_null(marks)?;
                    sudoku::hint(&marks.cast::<[u16; 81]>().read(), givens.as_ref(), &options)?
                }
            };
            step.map(|step| pass_on(&step, on_step, user)).transpose()?;
        }
        Ok(())
    })
}
