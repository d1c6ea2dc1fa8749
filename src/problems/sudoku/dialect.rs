//! Defines [`Dialect`], which holds the ways in which one Sudoku judge differs from another.
//!
//! A judge is an online judge's version of the problem, such as POJ 3074, and its statement is the
//! text of that problem. Reading, printing, `generate`, `validate` and `check` all follow the
//! dialect. `judges.rs` has the built-in dialects, and `keys.rs` lets users describe their own.

use super::style::Style;
use crate::kit::GivenLimits;
use crate::kit::cases::CaseWords;
use crate::kit::judge::Judge;
use crate::kit::limits::Limits;
use crate::kit::text::Text;
use crate::stream::Result;

/// The phrases that messages use for the parts of a Sudoku input, and the word that ends an input.
pub(super) const WORDS: CaseWords = CaseWords {
    count: "the number of puzzles",
    counted_cases: "the announced number of puzzles",
    only_case: "the puzzle",
    terminator: "end",
};

/// What the problem statement guarantees about the solutions of each puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Promise {
    /// The puzzle can be solved by repeatedly filling the only blank of a row, column or box.
    LastBlanks,
    /// The puzzle has exactly one solution.
    Unique,
    /// The puzzle has at least one solution.
    Solvable,
    /// The puzzle may have any number of solutions, or none.
    Nothing,
}

/// The lines, such as `No solution`, that a judge expects in place of a grid. An empty text means
/// that the judge has no line for that case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct VerdictLines {
    /// The line for a puzzle with exactly one solution.
    pub unique: Text,
    /// The line for a puzzle with several solutions.
    pub several: Text,
    /// The line for a puzzle without a solution.
    pub none: Text,
    /// The line for a puzzle whose givens clash: two equal givens share a row, column or box. If
    /// this text is empty, such a puzzle gets the line `none`.
    pub clash: Text,
}

impl VerdictLines {
    pub const UNSET: Self =
        Self { unique: Text::EMPTY, several: Text::EMPTY, none: Text::EMPTY, clash: Text::EMPTY };
}

/// The input format, the output format and the guarantees of one Sudoku judge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dialect {
    /// The numbers of rows and columns in a box. If `has_box_sizes` is true, this is the largest
    /// box that the judge allows.
    pub(super) box_shape: [usize; 2],
    /// True if each grid in the input comes after a number that gives the size of its boxes.
    pub(super) has_box_sizes: bool,
    /// True for jigsaw puzzles. Each has its own regions in place of boxes, written as
    /// [`walls`](super::walls) describes.
    pub(super) has_walls: bool,
    /// How a grid is written, both in the input and in the output.
    pub(super) style: Style,
    /// True if the reader treats a line end like a space. If false, the reader also checks that the
    /// lines of a grid have regular lengths.
    pub(super) ignores_lines: bool,
    /// True if the judge's own sample input has spaces at the ends of its rows and no final
    /// newline. `validate` then accepts both.
    pub(super) has_untidy_input: bool,
    pub(super) promise: Promise,
    pub(super) lines: VerdictLines,
    /// True if a puzzle with several solutions is answered with all of them.
    pub(super) prints_every_solution: bool,
    /// True if printing nothing is the right answer to a puzzle without a solution. If this is
    /// false and `lines` has no line for such a puzzle, the run fails.
    pub(super) may_skip_unsolvable: bool,
    /// True if `check` accepts any valid solution, and not only the smallest one.
    pub(super) takes_any_solution: bool,
    /// True if the default tests include the puzzles that are built to be slow for plain
    /// backtracking.
    pub(super) has_slow_cases: bool,
    /// True if the statement says that plain backtracking is fast enough. No generated test then
    /// has a puzzle that is slow for it, whichever `--suite` is chosen.
    pub(super) allows_plain_backtracking: bool,
}

impl Dialect {
    /// Returns the side of the grids. If their sizes vary, this is the largest side.
    pub(super) fn side(&self) -> usize {
        self.box_shape[0] * self.box_shape[1]
    }
}

impl Judge<Dialect> {
    /// Combines the judge's limits on a test with those in the user's `flags`.
    ///
    /// A size in these limits is the side of a box, such as 3 for a 9×9 grid. For a box that is not
    /// square, it is the square root of the box's area, rounded down.
    pub(super) fn limits(&self, flags: GivenLimits) -> Result<Limits> {
        let greatest = self.dialect.side().isqrt();
        let least = if self.dialect.has_box_sizes { 1 } else { greatest };
        Limits::choose(
            self.terms.limits,
            self.terms.cases,
            flags,
            least..=greatest,
            least..=greatest,
        )
    }
}
