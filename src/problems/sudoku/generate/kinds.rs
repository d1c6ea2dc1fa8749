//! Lists the kinds of puzzle that a generated test can have, and chooses those that a judge's
//! statement allows. `maker.rs` and `jigsaw.rs` make the puzzles.
//!
//! A *unit* is a row, a column, or a box or region. Two givens *clash* if they have the same digit
//! and share a unit. The order of the lists below decides what each seed generates, so do not
//! change it.

use crate::kit::Suite;
use crate::kit::limits::Limits;
use crate::kit::recipe::{CaseKind, Kinds};
use crate::problems::sudoku::Sudoku;
use crate::problems::sudoku::dialect::Promise;
use Kind::*;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A puzzle with one solution, and with the density, difficulty and symmetry that the user
    /// asked for.
    AsAsked,
    Full,
    FirstCellBlank,
    LastCellBlank,
    RowBlank,
    ColumnBlank,
    BoxBlank,
    /// A full grid in which every cell with one particular digit is blank.
    DigitMissing,
    /// A puzzle that can be solved by repeatedly filling the only blank of a unit.
    LastBlanks,
    /// A puzzle that needs only the easiest techniques: naked and hidden singles.
    Easy,
    /// A puzzle with one solution, from which as many givens as possible have been removed.
    Minimal,
    /// A puzzle that is slow for plain backtracking that starts at the first cell.
    SlowForwards,
    /// A puzzle that is slow for plain backtracking that starts at the last cell.
    SlowBackwards,
    Empty,
    FewGivens,
    /// A minimal puzzle with one more given removed, so that it has several solutions.
    Ambiguous,
    /// A puzzle whose givens clash in a row, but in no other kind of unit. `ColumnClash` and
    /// `BoxClash` are similar. Except for jigsaw puzzles, these grids are nearly full.
    RowClash,
    ColumnClash,
    BoxClash,
    /// A grid with only two givens, which clash.
    BareClash,
    /// A puzzle in which no givens clash, but the givens rule out every digit for one cell.
    NoCandidate,
    /// A puzzle that has no solution because one given is wrong. No givens clash, so a solver must
    /// search to find that out.
    WrongGiven,
}

#[rustfmt::skip]
const NEARLY_FULL: &[Kind] = &[
    LastBlanks, Full, FirstCellBlank, RowBlank, LastBlanks, LastCellBlank, ColumnBlank, DigitMissing,
];
const UNIQUE: &[Kind] = &[Minimal, SlowForwards, Easy, BoxBlank, SlowBackwards, Minimal];
const SEVERAL_SOLUTIONS: &[Kind] = &[Ambiguous, Empty, FewGivens, Ambiguous];
const UNSOLVABLE: &[Kind] = &[RowClash, WrongGiven, ColumnClash, NoCandidate, BoxClash, BareClash];

/// The kinds for jigsaw puzzles. The first three cover all the possible answers: one solution,
/// several solutions and no solution.
#[rustfmt::skip]
const JIGSAW: &[Kind] = &[
    Minimal, Ambiguous, WrongGiven, Easy, BoxClash, Full, Minimal, RowClash, ColumnClash, DigitMissing,
    BoxBlank, Minimal, FewGivens, Empty,
];

/// The kinds for puzzles with the user's own rules. Each has exactly one solution under any rules.
#[rustfmt::skip]
const ANY_RULES: &[Kind] = &[
    Minimal, Easy, Full, FirstCellBlank, RowBlank, Minimal, LastCellBlank, ColumnBlank, BoxBlank,
    DigitMissing,
];

/// A kind of puzzle, with the side of its boxes (3 for a 9×9 grid).
#[derive(Clone, Copy)]
pub(super) struct SizedKind {
    pub kind: Kind,
    pub box_size: usize,
}

impl Kind {
    fn is_slow(self) -> bool {
        matches!(self, SlowForwards | SlowBackwards)
    }
}

impl CaseKind for SizedKind {
    /// Returns the smallest suite (set of kinds) that includes this kind.
    ///
    /// Any program that a judge accepts should pass the ordinary suite. Such programs often run out
    /// of time on a puzzle that is built to be slow or is nearly empty, and often assume that the
    /// givens do not clash. So those kinds are only in the larger suites.
    fn suite(self) -> Suite {
        match self.kind {
            kind if kind.is_slow() => Suite::Full,
            Empty | FewGivens | BareClash | NoCandidate => Suite::Quick,
            RowClash | ColumnClash | BoxClash => Suite::Quick,
            _ => Suite::Ordinary,
        }
    }

    /// Returns the words that the report of `stress` uses for this kind.
    fn name(self) -> [&'static str; 2] {
        let name = match self.kind {
            AsAsked => "a puzzle made from the options",
            Full => "a full grid",
            FirstCellBlank => "the first cell blank",
            LastCellBlank => "the last cell blank",
            RowBlank => "one row blank",
            ColumnBlank => "one column blank",
            BoxBlank => "one box or region blank",
            DigitMissing => "one digit missing",
            LastBlanks => "solved by filling the last blank of a row, column or box",
            Easy => "a puzzle that singles solve",
            Minimal => "a minimal puzzle",
            SlowForwards => "built to be slow for backtracking from the first cell",
            SlowBackwards => "built to be slow for backtracking from the last cell",
            Empty => "an empty grid",
            FewGivens => "a nearly empty grid",
            Ambiguous => "several solutions",
            RowClash => "givens that clash in a row",
            ColumnClash => "givens that clash in a column",
            BoxClash => "givens that clash in a box or region",
            BareClash => "two givens that clash, and no others",
            NoCandidate => "a nearly empty grid without a solution",
            WrongGiven => "a wrong given that clashes with no other given",
        };
        [name, ""]
    }
}

impl Sudoku<'_> {
    /// Returns every kind that the statement allows, at every box size in `limits`. If
    /// `has_edge_cases` is false, it returns only one kind for each size.
    pub(super) fn allowed_kinds(&self, limits: Limits, has_edge_cases: bool) -> Kinds<SizedKind> {
        let dialect = &self.test_judge().dialect;
        let allows_slow_kinds = dialect.box_shape == [3, 3] && !dialect.allows_plain_backtracking;
        let groups: &[&[Kind]] = match dialect.promise {
            Promise::LastBlanks if !has_edge_cases => &[&[LastBlanks]],
            _ if !has_edge_cases => &[&[AsAsked]],
            _ if self.is_variant => &[ANY_RULES],
            _ if dialect.has_walls => &[JIGSAW],
            Promise::LastBlanks => &[NEARLY_FULL, &[LastBlanks; 4]],
            Promise::Unique => &[UNIQUE, NEARLY_FULL],
            Promise::Solvable => &[UNIQUE, SEVERAL_SOLUTIONS, NEARLY_FULL],
            Promise::Nothing => &[UNIQUE, SEVERAL_SOLUTIONS, UNSOLVABLE, NEARLY_FULL],
        };
        let fits = |&SizedKind { kind, box_size }: &SizedKind| match box_size {
            1 => matches!(kind, AsAsked | Full | Empty),
            _ => !kind.is_slow() || (box_size == 3 && allows_slow_kinds),
        };
        // This is a loop and not a `flat_map`, because `flat_map` compiles to a branch on
        // uninitialised bytes here. That branch is harmless, but valgrind reports it.
        let mut kinds = Kinds::new();
        for &kind in groups.iter().copied().flatten() {
            let box_sizes = limits.min_size..=limits.max_size;
            kinds.extend(box_sizes.map(|box_size| SizedKind { kind, box_size }).filter(fits));
        }
        kinds
    }
}
