//! Sudoku: the steps that a rating or a hint reports
//!
//! gridsolve_sudoku_rate and gridsolve_sudoku_hint pass these steps to your callback.

use crate::Error;
use crate::memory::{TryGrow, try_append};
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::symbols::Symbols;
use crate::sudoku::{Role, Step, Technique};
use arrayvec::ArrayVec;
use std::ffi::c_char;

/// One step of solving a Sudoku. A step either places a digit or removes candidates. Placing a
/// digit also rules it out in every cell that shares a unit with that cell. The library owns this
/// struct, and later releases may add fields at its end.
#[repr(C)]
pub struct gridsolve_sudoku_step {
    /// The step in words, such as "hidden single in row 3: r3c5=7". The option `step_symbols` sets
    /// how the digits are written.
    text: *const c_char,
    /// The low 16 bits of each mask in `removed_marks`. Up to 16x16, that is the whole mask.
    removed: *const u16,
    /// A GRIDSOLVE_TECHNIQUE_ constant.
    technique: i32,
    /// A mask of the digits that the technique's pattern uses.
    digits: u32,
    /// The index of the cell that the step fills, or -1 if the step places no digit.
    cell: i32,
    /// The digit that the step places, or 0 if it places none.
    digit: i32,
    /// The candidates that justify the step, as an array of `pattern_length` elements. It is NULL
    /// if there are none, as is always the case with GRIDSOLVE_TECHNIQUES_BASIC.
    pattern: *const gridsolve_sudoku_mark,
    pattern_length: u32,
    /// The step's difficulty in tenths, on the scale of gridsolve_sudoku_rate's scores. It is 0
    /// with GRIDSOLVE_TECHNIQUES_BASIC, and for a mistake.
    score: i32,
    /// A mask for each cell, at the cell's index, of the candidates that the step removes. All
    /// masks are zero if the step places a digit.
    removed_marks: *const u32,
}

pub const GRIDSOLVE_TECHNIQUE_NAKED_SINGLE: i32 = 1;
pub const GRIDSOLVE_TECHNIQUE_HIDDEN_SINGLE: i32 = 2;
pub const GRIDSOLVE_TECHNIQUE_POINTING: i32 = 3;
pub const GRIDSOLVE_TECHNIQUE_CLAIMING: i32 = 4;
pub const GRIDSOLVE_TECHNIQUE_NAKED_SUBSET: i32 = 5;
pub const GRIDSOLVE_TECHNIQUE_HIDDEN_SUBSET: i32 = 6;
pub const GRIDSOLVE_TECHNIQUE_FISH: i32 = 7;
/// No technique applies, so the step places the solution's digit.
pub const GRIDSOLVE_TECHNIQUE_SEARCH: i32 = 8;
/// An XY-wing, an XYZ-wing, or a similar wing with four or five cells.
pub const GRIDSOLVE_TECHNIQUE_WING: i32 = 9;
pub const GRIDSOLVE_TECHNIQUE_UNIQUE_RECTANGLE: i32 = 10;
/// The technique called "bivalue universal grave" (BUG).
pub const GRIDSOLVE_TECHNIQUE_BUG: i32 = 11;
pub const GRIDSOLVE_TECHNIQUE_SINGLE_DIGIT_CHAIN: i32 = 12;
pub const GRIDSOLVE_TECHNIQUE_ALTERNATING_CHAIN: i32 = 13;
pub const GRIDSOLVE_TECHNIQUE_FORCING_CHAIN: i32 = 14;
/// Only in a hint: the player entered a wrong digit, or removed a correct pencil mark. The pattern
/// lists each cell that may be the wrong one, with a digit that would repair the game. The step
/// places that digit only if the wrong cell is known for certain.
pub const GRIDSOLVE_TECHNIQUE_MISTAKE: i32 = 15;

/// Role: the candidate belongs to a pattern that is not a chain.
pub const GRIDSOLVE_ROLE_PART: i32 = 0;
/// Role: a chain assumes or deduces that the cell holds this digit.
pub const GRIDSOLVE_ROLE_TRUE: i32 = 1;
/// Role: a chain assumes or deduces that the cell does not hold this digit.
pub const GRIDSOLVE_ROLE_FALSE: i32 = 2;

/// A candidate in the pattern of a step.
#[repr(C)]
#[derive(Clone)]
pub struct gridsolve_sudoku_mark {
    /// The index of the candidate's cell.
    cell: i32,
    digit: i32,
    /// A GRIDSOLVE_ROLE_ constant.
    role: i32,
    /// In a chain, the index in `pattern` of the earlier candidate that implies this one. It is -1
    /// if there is none.
    cause: i32,
}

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

/// Converts `step` to its C struct, calls `visit` with the struct, and returns what `visit`
/// returns. The struct points to temporary buffers, which are freed when this function returns.
#[inline(never)]
pub(super) fn with_c_step(
    step: &Step,
    symbols: Symbols,
    visit: &dyn Fn(&gridsolve_sudoku_step) -> bool,
) -> Result<bool, Error> {
    let mut text = Vec::new();
    try_append(&mut text, format_args!("{}\0", step.in_symbols(symbols)))?;
    let mut pattern = Vec::new();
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
    let removed: ArrayVec<u16, MAX_CELLS> =
        step.removed().iter().map(|&mask| mask as u16).collect();
    let step = gridsolve_sudoku_step {
        text: text.as_ptr().cast(),
        removed: removed.as_ptr(),
        technique: technique_constant(step.technique()),
        digits: step.digits(),
        cell,
        digit,
        pattern: if pattern.is_empty() { std::ptr::null() } else { pattern.as_ptr() },
        pattern_length: pattern.len() as u32,
        score: step.score().map_or(0, |score| score.tenths().into()),
        removed_marks: step.removed().as_ptr(),
    };
    Ok(visit(&step))
}
