//! Sudoku: rating, explaining and hints
//!
//! These functions solve a puzzle one step at a time, with the techniques that people use. The
//! techniques have their usual names in the Sudoku literature.

use super::caller_grid::CallerGrid;
use super::options::read_options;
use super::rows::{Rows, write_optional};
use super::status::*;
use super::sudoku_options::{gridsolve_sudoku_options, read_rules};
use super::sudoku_step::{gridsolve_sudoku_step, with_c_step};
use crate::Error;
use crate::problems::sudoku::Techniques;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::grid_text::usual_digits;
use crate::sudoku::symbols::Symbols;
use crate::sudoku::symbols::digit_in;
use crate::sudoku::{Difficulty, Game, Grid, Step};
use arrayvec::ArrayVec;
use std::ffi::{c_char, c_void};
use std::ops::ControlFlow;

/// Difficulty: when generating, accept a puzzle of any difficulty.
pub const GRIDSOLVE_DIFFICULTY_ANY: i32 = 0;
/// Difficulty: naked and hidden singles are enough to solve the puzzle.
pub const GRIDSOLVE_DIFFICULTY_SINGLES: i32 = 1;
/// Difficulty: the puzzle needs locked candidates (pointing or claiming).
pub const GRIDSOLVE_DIFFICULTY_LOCKED_CANDIDATES: i32 = 2;
/// Difficulty: the puzzle needs a naked or hidden pair, triple or quad.
pub const GRIDSOLVE_DIFFICULTY_SUBSETS: i32 = 3;
/// Difficulty: the puzzle needs a fish (an x-wing, a swordfish or a jellyfish).
pub const GRIDSOLVE_DIFFICULTY_FISH: i32 = 4;
/// Difficulty: the techniques above are not enough to solve the puzzle.
pub const GRIDSOLVE_DIFFICULTY_SEARCH: i32 = 5;

/// Techniques: use singles, locked candidates, subsets and fish.
pub const GRIDSOLVE_TECHNIQUES_BASIC: i32 = 0;
/// Techniques: also use wings, uniqueness and chains. Lower-scoring techniques are tried first.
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

/// Converts a `GRIDSOLVE_DIFFICULTY_` constant. Returns `None` for `GRIDSOLVE_DIFFICULTY_ANY`.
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

/// Your function that receives each step. The step is valid only until your function returns.
/// Return 0 to continue, or nonzero to receive no more steps.
pub type gridsolve_step_callback =
    Option<unsafe extern "C" fn(step: *const gridsolve_sudoku_step, user: *mut c_void) -> i32>;

/// Passes `step` to the C callback. Returns true if the callback wants more steps.
///
/// # Safety
/// `on_step` must be null, or safe to call with `user`.
unsafe fn report_step(
    step: &Step,
    symbols: Symbols,
    on_step: gridsolve_step_callback,
    user: *mut c_void,
) -> Result<bool, Error> {
    with_c_step(step, symbols, &|step| {
        // SAFETY: this function requires a valid callback. The data that `step` points to outlives
        // the call.
        on_step.is_some_and(|on_step| unsafe { on_step(step, user) } == 0)
    })
}

/// Rates a puzzle by solving it as a person would, always with the easiest technique that applies.
/// `difficulty` receives the GRIDSOLVE_DIFFICULTY_ constant of the hardest technique used, and
/// `on_step` is called with each step in order.
///
/// If the options have GRIDSOLVE_TECHNIQUES_ALL and the puzzle is a plain 9x9, `difficulty`
/// receives a score instead. The score estimates the Sukaku Explainer rating in tenths. It is from
/// 10 to 95, where 95 means 9.5 or more. Other puzzles have no score, and get the same difficulty
/// as with the basic techniques.
///
/// Constraints: difficulty, on_step, user and options may be NULL.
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
        // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires.
        let (options, rules) = &unsafe { read_rules(box_size, options) }?;
        let grid = CallerGrid::new(grid, rules.side(), stride)?;
        let techniques = read_techniques(options.techniques)?;
        // SAFETY: the C caller promises that the option is null or a NUL-terminated string.
        let symbols = unsafe { options.step_symbols(rules) }?.unwrap_or(Symbols::NUMBERS);
        // SAFETY: the C caller promises that the cells are initialised.
        let grid = &unsafe { grid.read() }?;
        // SAFETY: the C caller promises that the option is null or has a mask for each cell.
        let marks = &unsafe { options.marks(std::ptr::null(), rules) }?;
        // SAFETY: the C caller promises that the cancel flag is null or valid during the call.
        let options = &unsafe { options.bounds() }?;
        let game = marks.as_ref().map_or(Game::Grid(grid), |marks| Game::GridAndMarks(grid, marks));
        let mut wants_more = Ok(true);
        let mut listener = |step: &Step| {
            // SAFETY: the C caller promises that the callback is safe to call with `user`.
            wants_more = unsafe { report_step(step, symbols, on_step, user) };
            if wants_more == Ok(true) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let rating = match (techniques, on_step) {
            (Techniques::Basic, None) => difficulty_constant(rules.rate(game, options)?),
            (Techniques::Basic, _) => difficulty_constant(rules.explain(game, options, listener)?),
            (Techniques::All, _) => {
                match rules.assess(game, options, on_step.map(|_| &mut listener as _))?.score {
                    Some(score) => score.tenths().into(),
                    None => difficulty_constant(rules.rate(game, options)?),
                }
            }
        };
        wants_more?;
        // SAFETY: the C caller promises that `difficulty` is null or writable.
        unsafe { write_optional(difficulty, rating) };
        Ok(())
    })
}

/// Reads a grid from a text with one character for each cell. Returns `None` if `text` is null.
///
/// # Safety
/// `text` must be null, or have `side * side` characters.
unsafe fn optional_grid(text: *const c_char, side: usize) -> Checked<Option<Grid>> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: `text` is not null, so this function requires `side * side` characters.
    let characters = unsafe { Rows::new(text.cast::<u8>(), side, side, side)?.iter() }.flatten();
    let table = &usual_digits();
    let digits = characters.map(|&character| {
        digit_in(table, character.into()).filter(|&digit| usize::from(digit) <= side)
    });
    let digits: ArrayVec<u8, MAX_CELLS> = digits.collect::<Option<_>>().ok_or(Error::BadCell)?;
    Ok(Some(Grid::from_digits(side, digits)))
}

/// Finds what a player should do next, using all techniques, and passes those steps to `on_step`.
/// The rules come from the options, and are plain 9x9 by default.
///
/// Give the state of the game in one of two ways:
///
/// - Pass the player's current grid as `puzzle`, with no pencil marks and no `entries` in the
///   options.
/// - Pass pencil marks, or `entries` in the options, or both. `puzzle` is then NULL, or holds the
///   original givens. With the givens, the call can tell exactly which cell is a mistake.
///
/// With pencil marks, the hint is the single easiest step. Without them, the hint is the next
/// placement of a digit, preceded by the removals of candidates that the placement needs. If the
/// player has made a mistake, the hint is a GRIDSOLVE_TECHNIQUE_MISTAKE step. If the game is
/// solved, `on_step` is not called.
///
/// Constraints: puzzle has a character for each cell: '1' to '9' and then 'A' to 'P', with '.' or
/// '0' for a blank; marks has a mask for each cell, and needs a side of at most 16 (above that, use
/// `marks` in the options); every argument except on_step may be NULL, as long as the state of the
/// game is given.
/// Statuses: OK, SEVERAL_SOLUTIONS, BAD_CELL; NO_SOLUTION if changing one cell cannot repair the
/// game; CONFLICT if the givens repeat a digit in a unit.
/// Complexity: one search plus the steps. Finding a mistake takes up to two searches for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridsolve_sudoku_hint(
    puzzle: *const c_char,
    marks: *const u16,
    on_step: gridsolve_step_callback,
    user: *mut c_void,
    options: *const gridsolve_sudoku_options,
) -> gridsolve_status {
    // SAFETY: the C caller promises valid pointers, as `gridsolve.h` requires. Each pointer is
    // checked for null before it is read.
    guard(|| unsafe {
        let options = &read_options(options)?;
        let rules = &options.rules_or_classic()?;
        let puzzle = optional_grid(puzzle, rules.side())?;
        let entries = optional_grid(options.entries, rules.side())?;
        let marks = options.marks(marks, rules)?;
        let symbols = options.step_symbols(rules)?.unwrap_or(Symbols::FROM_ONE);
        let (game, givens) = match (Game::of(entries.as_ref(), marks.as_deref()), puzzle.as_ref()) {
            (Some(game), givens) if on_step.is_some() => (game, givens),
            (None, Some(puzzle)) if on_step.is_some() => (Game::Grid(puzzle), None),
            _ => return Err(Refusal(GRIDSOLVE_NULL_POINTER)),
        };
        for step in &rules.hint(game, givens, &options.bounds()?)? {
            if !report_step(step, symbols, on_step, user)? {
                break;
            }
        }
        Ok(())
    })
}
