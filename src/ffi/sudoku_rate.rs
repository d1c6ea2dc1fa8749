//! Rating and explaining a Sudoku, and giving a hint.

use super::options::{difficulty_constant, gridsolve_sudoku_options, read_options, techniques};
use super::rows::{non_null, write_optional};
use super::status::*;
use super::sudoku_grid::CallerGrid;
use crate::Error;
use crate::memory::{TryGrow, try_append};
use crate::problems::sudoku::Techniques;
use crate::sudoku::{self, Grid, Role, Step, Technique};
use std::ffi::{c_char, c_void};
use std::ops::ControlFlow;

pub const GRIDSOLVE_TECHNIQUE_NAKED_SINGLE: i32 = 1;
pub const GRIDSOLVE_TECHNIQUE_HIDDEN_SINGLE: i32 = 2;
pub const GRIDSOLVE_TECHNIQUE_POINTING: i32 = 3;
pub const GRIDSOLVE_TECHNIQUE_CLAIMING: i32 = 4;
pub const GRIDSOLVE_TECHNIQUE_NAKED_SUBSET: i32 = 5;
pub const GRIDSOLVE_TECHNIQUE_HIDDEN_SUBSET: i32 = 6;
pub const GRIDSOLVE_TECHNIQUE_FISH: i32 = 7;
/// No technique applies, so the step places the solution's digit.
pub const GRIDSOLVE_TECHNIQUE_SEARCH: i32 = 8;
/// An XY-wing, an XYZ-wing, or the like with four or five cells.
pub const GRIDSOLVE_TECHNIQUE_WING: i32 = 9;
pub const GRIDSOLVE_TECHNIQUE_UNIQUE_RECTANGLE: i32 = 10;
/// The bivalue universal grave.
pub const GRIDSOLVE_TECHNIQUE_BUG: i32 = 11;
pub const GRIDSOLVE_TECHNIQUE_SINGLE_DIGIT_CHAIN: i32 = 12;
pub const GRIDSOLVE_TECHNIQUE_ALTERNATING_CHAIN: i32 = 13;
pub const GRIDSOLVE_TECHNIQUE_FORCING_CHAIN: i32 = 14;
/// From a hint: a wrong entry or a wrongly removed mark. The pattern has each cell that may be to
/// blame, with a digit that mends it. Only if that is certain does the step place it.
pub const GRIDSOLVE_TECHNIQUE_MISTAKE: i32 = 15;

/// Role: the candidate belongs to a pattern that is no chain.
pub const GRIDSOLVE_ROLE_PART: i32 = 0;
/// Role: a chain takes it to be true.
pub const GRIDSOLVE_ROLE_TRUE: i32 = 1;
/// Role: a chain takes it to be false.
pub const GRIDSOLVE_ROLE_FALSE: i32 = 2;

/// A candidate in the pattern of a step.
#[repr(C)]
#[derive(Clone)]
pub struct gridsolve_sudoku_mark {
    /// The index of its cell.
    cell: i32,
    digit: i32,
    /// A GRIDSOLVE_ROLE_ constant.
    role: i32,
    /// The index of the earlier mark that it follows from, or -1.
    cause: i32,
}

/// A step either places a digit, which then leaves the candidates of the cell's peers, or removes
/// candidates. The library owns it, and later releases may add fields at its end.
#[repr(C)]
pub struct gridsolve_sudoku_step {
    /// The step in words, such as "hidden single in row 3: r3c5=7".
    text: *const c_char,
    /// For each cell by its index, the mask of the candidates removed. All zero for a placement.
    removed: *const u16,
    /// A GRIDSOLVE_TECHNIQUE_ constant.
    technique: i32,
    /// The mask of the digits in the pattern.
    digits: u32,
    /// The index of the cell filled, or -1.
    cell: i32,
    /// The digit placed, or 0.
    digit: i32,
    /// The candidates that the step rests on. None with GRIDSOLVE_TECHNIQUES_BASIC.
    pattern: *const gridsolve_sudoku_mark,
    pattern_length: u32,
    /// The step's score in tenths. 0 with GRIDSOLVE_TECHNIQUES_BASIC, and for a mistake.
    score: i32,
}

/// Gets a step, valid during the call. Returns 0 to go on, or nonzero to get no more.
pub type gridsolve_step_callback =
    Option<unsafe extern "C" fn(step: *const gridsolve_sudoku_step, user: *mut c_void) -> i32>;

fn technique_constant(technique: Technique) -> i32 {
    match technique {
        Technique::NakedSingle => GRIDSOLVE_TECHNIQUE_NAKED_SINGLE,
        Technique::HiddenSingle => GRIDSOLVE_TECHNIQUE_HIDDEN_SINGLE,
        Technique::Pointing => GRIDSOLVE_TECHNIQUE_POINTING,
        Technique::Claiming => GRIDSOLVE_TECHNIQUE_CLAIMING,
        Technique::NakedSubset => GRIDSOLVE_TECHNIQUE_NAKED_SUBSET,
        Technique::HiddenSubset => GRIDSOLVE_TECHNIQUE_HIDDEN_SUBSET,
        Technique::Fish => GRIDSOLVE_TECHNIQUE_FISH,
        Technique::Search => GRIDSOLVE_TECHNIQUE_SEARCH,
        Technique::Wing => GRIDSOLVE_TECHNIQUE_WING,
        Technique::UniqueRectangle => GRIDSOLVE_TECHNIQUE_UNIQUE_RECTANGLE,
        Technique::Bug => GRIDSOLVE_TECHNIQUE_BUG,
        Technique::SingleDigitChain => GRIDSOLVE_TECHNIQUE_SINGLE_DIGIT_CHAIN,
        Technique::AlternatingChain => GRIDSOLVE_TECHNIQUE_ALTERNATING_CHAIN,
        Technique::ForcingChain => GRIDSOLVE_TECHNIQUE_FORCING_CHAIN,
        Technique::Mistake => GRIDSOLVE_TECHNIQUE_MISTAKE,
    }
}

/// Returns whether the callback wants more.
///
/// # Safety
/// The caller's contract for the callback.
#[inline(never)]
unsafe fn pass_on(
    step: &Step,
    on_step: gridsolve_step_callback,
    user: *mut c_void,
) -> Result<bool, Error> {
    let (mut text, mut pattern) = (Vec::new(), Vec::new());
    try_append(&mut text, format_args!("{step}\0"))?;
    for mark in step.pattern() {
        pattern.try_push(gridsolve_sudoku_mark {
            cell: mark.cell as i32,
            digit: mark.digit.into(),
            role: match mark.role {
                Role::Part => GRIDSOLVE_ROLE_PART,
                Role::True => GRIDSOLVE_ROLE_TRUE,
                Role::False => GRIDSOLVE_ROLE_FALSE,
            },
            cause: mark.cause.map_or(-1, |cause| cause as i32),
        })?;
    }
    let (cell, digit) =
        step.placement().map_or((-1, 0), |(cell, digit)| (cell as i32, digit.into()));
    let step = gridsolve_sudoku_step {
        text: text.as_ptr().cast(),
        removed: step.removed().as_ptr(),
        technique: technique_constant(step.technique()),
        digits: step.digits().into(),
        cell,
        digit,
        pattern: if pattern.is_empty() { std::ptr::null() } else { pattern.as_ptr() },
        pattern_length: pattern.len() as u32,
        score: step.score().map_or(0, |score| score.tenths().into()),
    };
    // SAFETY: the caller vouches for it. What the step points to outlives the call.
    Ok(on_step.is_some_and(|on_step| unsafe { on_step(&step, user) } == 0))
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
        // SAFETY: the caller's contract.
        let (puzzle, techniques, options) = unsafe {
            let grid = CallerGrid::plain(grid, box_size, stride)?.read()?.to_grid();
            let options = read_options(options)?.without_rules()?;
            (grid, techniques(options.techniques)?, options.bounds()?)
        };
        let mut passed = Ok(true);
        let mut listener = |step: &Step| {
            // SAFETY: the caller's contract.
            passed = unsafe { pass_on(step, on_step, user) };
            if passed == Ok(true) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let rating = match (techniques, on_step) {
            (Techniques::Basic, None) => difficulty_constant(sudoku::rate(&puzzle, &options)?),
            (Techniques::Basic, _) => {
                difficulty_constant(sudoku::explain(&puzzle, &options, listener)?)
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
