//! Sudoku: options
//!
//! Most Sudoku functions take these options as their last argument.

use super::cancel::{cancel_flag, gridsolve_cancel_flag};
use super::diagnostic::refusal;
use super::options::{flag, growing_struct, nonzero, read_options};
use super::rows::Rows;
use super::status::*;
use super::sudoku_rules::{gridsolve_sudoku_rules, read_variant};
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::symbols::Symbols;
use crate::sudoku::{Options, Rules};
use arrayvec::ArrayVec;
use std::ffi::{CStr, c_char};

/// The options of the Sudoku functions. By default, a call returns any one solution, runs only on
/// the calling thread, and has no limit on its work.
#[repr(C)]
pub struct gridsolve_sudoku_options {
    /// Must be sizeof(gridsolve_sudoku_options). The _INIT macro sets it.
    struct_size: usize,
    /// A cancel flag. Once the flag is raised, the call soon returns GRIDSOLVE_CANCELLED.
    cancel: *const gridsolve_cancel_flag,
    /// The maximum number of guesses for one puzzle. If the search needs more, the status is
    /// GRIDSOLVE_BUDGET_SPENT. A guess takes from 0.1 microseconds at plain 9x9 to about 20
    /// microseconds at 25x25. The number of guesses that a puzzle needs may change between
    /// releases.
    /// Default: no limit.
    budget: u64,
    /// The number of threads that a call may use, including the calling thread. Only two kinds of
    /// call use more than one: a batch, and a long count of a plain 9x9's solutions without a
    /// budget.
    /// Default: 1.
    threads: u32,
    /// Set to 1 to get the lexicographically smallest solution.
    /// Default: any solution, which may differ between calls.
    smallest: u32,
    /// The rules for a call whose box_size is 0, and for gridsolve_sudoku_hint. Any other call
    /// returns GRIDSOLVE_BAD_ARGUMENT if this field or `side` is set.
    rules: *const gridsolve_sudoku_rules,
    /// For gridsolve_sudoku_rate: a GRIDSOLVE_TECHNIQUES_ constant.
    pub(super) techniques: i64,
    /// Pencil marks for a grid of any side, as a mask for each cell. gridsolve_sudoku_rate uses
    /// them as the candidates of the blank cells. gridsolve_sudoku_hint and
    /// gridsolve_sudoku_solve_candidates use them if their own argument for masks is NULL.
    marks: *const u32,
    /// For gridsolve_sudoku_hint: the player's current grid, written like the `puzzle` argument.
    /// Default: if there are pencil marks, each cell with exactly one mark counts as filled.
    pub(super) entries: *const c_char,
    /// The grid's side, for the same calls as `rules`. If the rules give no boxes or regions, the
    /// grid has the usual boxes of this side: 2x2, 2x3, 2x4, 3x3, 2x5, 3x4, 4x4 or 5x5. If they do
    /// give boxes or regions, those must match this side.
    side: usize,
    /// For rating and hints: the symbols that a step's text uses for the digits, such as "0-F" or
    /// "1-16".
    /// Default: numbers from 1 for a rating; '1' to '9' and then letters for a hint.
    step_symbols: *const c_char,
}

growing_struct!(gridsolve_sudoku_options: struct_size cancel budget threads smallest rules
    techniques marks entries side step_symbols);

/// A mask of candidate digits for each cell.
type Marks = ArrayVec<u32, MAX_CELLS>;

/// Returns the rules of a Sudoku with square boxes of `box_size`, which must be from 1 to 4.
fn plain_rules(box_size: usize) -> Checked<Rules<'static>> {
    match box_size {
        3 => Ok(Rules::CLASSIC),
        1..=4 => Ok(Rules::with_boxes([box_size; 2])),
        _ => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
    }
}

/// Reads a call's options, and returns them with the rules that the call's `box_size` selects.
///
/// # Safety
/// `options` must be null or valid, and the pointers in it must stay valid during `'a`.
#[inline]
pub(super) unsafe fn read_rules<'a>(
    box_size: usize,
    options: *const gridsolve_sudoku_options,
) -> Checked<(gridsolve_sudoku_options, Rules<'a>)> {
    // SAFETY: this function requires valid options. They hold only integers and nullable pointers,
    // so all zeros is a valid value for them.
    unsafe {
        let options = read_options(options)?;
        options.rules(box_size).map(|rules| (options, rules))
    }
}

/// Reads the options of a call that solves a plain 9×9 puzzle, and converts them for the solver.
///
/// # Safety
/// `options` must be null or valid, and the pointers in it must stay valid during `'a`.
#[inline]
pub(super) unsafe fn solving_options<'a>(
    options: *const gridsolve_sudoku_options,
) -> Checked<Options<'a>> {
    // SAFETY: this function requires valid options, and a cancel flag that lasts for `'a`.
    unsafe { classic_options(options)?.for_solving() }
}

/// Reads the options of a call on a plain 9×9 puzzle. Fails if they set `rules` or `side`.
///
/// # Safety
/// `options` must be null or valid.
#[inline]
pub(super) unsafe fn classic_options(
    options: *const gridsolve_sudoku_options,
) -> Checked<gridsolve_sudoku_options> {
    // SAFETY: this function requires valid options. They hold only integers and nullable pointers,
    // so all zeros is a valid value for them.
    unsafe { read_options(options)?.without_rules() }
}

impl gridsolve_sudoku_options {
    #[inline]
    fn without_rules(self) -> Checked<Self> {
        if self.has_rules() { Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)) } else { Ok(self) }
    }

    #[inline]
    fn has_rules(&self) -> bool {
        !self.rules.is_null() || self.side != 0
    }

    /// Returns the rules for a function that has no `box_size` parameter: those in the options, or
    /// else plain 9×9.
    ///
    /// # Safety
    /// `self.rules` must be null, or stay valid during `'a`.
    pub(super) unsafe fn rules_or_classic<'a>(&self) -> Checked<Rules<'a>> {
        // SAFETY: this function requires that `self.rules` is null or valid.
        unsafe { self.rules(if self.has_rules() { 0 } else { 3 }) }
    }

    /// Returns a copy of the pencil marks for a call. `own` is the call's own argument for masks.
    /// If it is null, the options' marks are used. Returns `None` if both are null.
    ///
    /// # Safety
    /// `own` and `self.marks` must each be null, or have a mask for each cell of the `rules`.
    pub(super) unsafe fn marks(&self, own: *const u16, rules: &Rules) -> Checked<Option<Marks>> {
        /// # Safety
        /// `masks` must point to `len` initialised masks.
        unsafe fn copy<Mask: Copy + Into<u32>>(masks: *const Mask, len: usize) -> Checked<Marks> {
            // SAFETY: this function requires `len` initialised masks.
            let rows = unsafe { Rows::new(masks, 1, len, len)?.iter() };
            Ok(rows.flatten().map(|&mask| mask.into()).collect())
        }

        // SAFETY: we copy only from a pointer that is not null, and so has a mask for each cell.
        unsafe {
            match (own.is_null(), self.marks.is_null()) {
                (false, _) if rules.side() > u16::BITS as usize => {
                    Err(Refusal(GRIDSOLVE_BAD_ARGUMENT))
                }
                (false, _) => copy(own, rules.cells()).map(Some),
                (true, false) => copy(self.marks, rules.cells()).map(Some),
                (true, true) => Ok(None),
            }
        }
    }

    /// Parses the option `step_symbols`, or returns `None` if it is null. Fails unless it has
    /// exactly one symbol for each digit of the `rules`.
    ///
    /// # Safety
    /// `self.step_symbols` must be null, or a NUL-terminated string.
    pub(super) unsafe fn step_symbols(&self, rules: &Rules) -> Checked<Option<Symbols>> {
        if self.step_symbols.is_null() {
            return Ok(None);
        }
        // SAFETY: the pointer is not null, so this function requires a NUL-terminated string.
        let text = unsafe { CStr::from_ptr(self.step_symbols) }.to_str().ok();
        match text.and_then(Symbols::parse) {
            Some((symbols, side)) if side == rules.side() => Ok(Some(symbols)),
            _ => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
        }
    }

    /// Returns the rules that `box_size` selects. A `box_size` of 0 selects the rules in these
    /// options, and any other value requires that the options have none.
    ///
    /// # Safety
    /// `self.rules` must be null, or stay valid during `'a`.
    unsafe fn rules<'a>(&self, box_size: usize) -> Checked<Rules<'a>> {
        match (box_size, self.has_rules()) {
            // SAFETY: this function requires that `self.rules` is null or valid.
            (0, true) => unsafe { read_variant(self.rules, nonzero(self.side)) }
                .and_then(|variant| variant.rules(9))
                .map_err(|failure| refusal(failure.cause)),
            (_, false) => plain_rules(box_size),
            _ => Err(Refusal(GRIDSOLVE_BAD_ARGUMENT)),
        }
    }

    /// Returns the solver's options: the budget, the cancel flag, `smallest` and `threads`.
    ///
    /// # Safety
    /// The cancel flag must be null, or stay valid during `'a`.
    #[inline]
    pub(super) unsafe fn for_solving<'a>(&self) -> Checked<Options<'a>> {
        let smallest = flag(self.smallest)?;
        let threads = self.threads as usize;
        // SAFETY: this function requires that the cancel flag is null or valid.
        Ok(Options { smallest, threads, ..unsafe { self.bounds() }? })
    }

    /// Returns the solver's options with only the budget and the cancel flag set.
    ///
    /// # Safety
    /// The cancel flag must be null, or stay valid during `'a`.
    #[inline]
    pub(super) unsafe fn bounds<'a>(&self) -> Checked<Options<'a>> {
        // SAFETY: this function requires that the cancel flag is null or valid.
        let cancel = unsafe { cancel_flag(self.cancel) }?;
        Ok(Options { budget: nonzero(self.budget), cancel, ..Options::default() })
    }
}
