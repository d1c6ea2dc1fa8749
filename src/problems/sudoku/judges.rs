//! The table of built-in Sudoku judges.
//!
//! Each judge is one online judge's version of the problem. Its `terms` say how the cases are
//! separated and graded, and its [`Dialect`] holds everything that is specific to Sudoku. In the
//! `about` texts, T is the number of puzzles.

use super::dialect::{Dialect, Promise, VerdictLines};
use super::keys::{KEYS, settle};
use super::style::{GridLayout, Style};
use crate::kit::around::Around;
use crate::kit::cases::{BlankLines, Cases};
use crate::kit::judge::{Grading, Judge, Terms};
use crate::kit::judges::Judges;
use crate::kit::text::Text;
use crate::kit::{GivenLimits, Whitespace};
use crate::sudoku::symbols::Symbols;

pub(crate) static JUDGES: Judges<Dialect> = Judges { built_in: &BUILT_IN, keys: KEYS, settle };

const SPACED: Style = Style { layout: GridLayout::Spaced, symbols: Symbols::FROM_ONE, blank: b'0' };
const PACKED: Style = Style { layout: GridLayout::Packed, ..SPACED };
const ONE_LINE: Style = Style { layout: GridLayout::OneLine, blank: b'.', ..SPACED };

/// The most common choices. Each judge below lists only where it differs from these.
const USUAL: Dialect = Dialect {
    box_shape: [3, 3],
    has_box_sizes: false,
    has_walls: false,
    style: SPACED,
    ignores_lines: false,
    has_untidy_input: false,
    promise: Promise::Unique,
    lines: VerdictLines::UNSET,
    prints_every_solution: false,
    may_skip_unsolvable: false,
    takes_any_solution: false,
    has_slow_cases: true,
    allows_plain_backtracking: false,
};

/// The dialect of the 16×16 judges, which write `A` to `P`, and `-` for a blank.
const LETTERS: Dialect = Dialect {
    box_shape: [4, 4],
    style: Style { symbols: Symbols::LETTERS, blank: b'-', ..PACKED },
    ..USUAL
};

/// What the two problems of the Baekjoon Online Judge (`boj`) have in common.
const BAEKJOON: Dialect = Dialect {
    promise: Promise::Solvable,
    has_slow_cases: false,
    allows_plain_backtracking: true,
    ..USUAL
};

/// Returns the terms of a judge that has a blank line between puzzles, and also between answers.
const fn with_blank_lines(cases: Cases, grading: Grading) -> Terms {
    Terms {
        blank_lines: BlankLines::Between,
        around: Around::BLANK_LINE_BETWEEN,
        ..Terms::new(cases, grading)
    }
}

/// Returns limits that restrict only the number of puzzles in a test.
const fn at_most(puzzles: u64) -> GivenLimits {
    GivenLimits { max_cases: Some(puzzles), ..GivenLimits::NONE }
}

/// The judge that is used for a collection, which is a file of puzzles in no judge's format. Its
/// name is empty, because users cannot choose it with `--judge`.
pub(super) static COLLECTION: Judge<Dialect> = Judge {
    name: "",
    about: "",
    terms: Terms::new(Cases::EndOfFile, Grading::LISTING),
    dialect: Dialect {
        style: ONE_LINE,
        takes_any_solution: true,
        lines: VerdictLines { none: Text::new("no solution"), ..VerdictLines::UNSET },
        ..USUAL
    },
};

/// The judges that `--judge` can name. The first one is the default.
static BUILT_IN: [Judge<Dialect>; 13] = [
    Judge {
        name: "original",
        about: "the default; a count, then grids with spaces between digits; prints every solution",
        terms: Terms::new(Cases::Counted, Grading::LISTING),
        dialect: Dialect {
            ignores_lines: true,
            prints_every_solution: true,
            may_skip_unsolvable: true,
            has_slow_cases: false,
            ..USUAL
        },
    },
    Judge {
        name: "poj2676",
        about: "a count, then 9 lines of 9 digits for each puzzle",
        terms: Terms::new(Cases::Counted, Grading::poj(2)),
        dialect: Dialect {
            style: PACKED,
            takes_any_solution: true,
            promise: Promise::Solvable,
            has_slow_cases: false,
            ..USUAL
        },
    },
    Judge {
        name: "poj3074",
        about: "each puzzle is a line of 81 characters, until the line `end`",
        terms: Terms::new(Cases::Terminator, Grading::poj(1)),
        dialect: Dialect { style: ONE_LINE, ..USUAL },
    },
    Judge {
        name: "poj3076",
        about: "each puzzle is 16 lines of the letters A to P, with - for a blank",
        terms: with_blank_lines(Cases::EndOfFile, Grading::poj(10)),
        dialect: LETTERS,
    },
    Judge {
        name: "hdu1426",
        about: "grids with spaces between digits, and ? for a blank",
        terms: with_blank_lines(Cases::EndOfFile, Grading::new(Whitespace::Strict, 1, 32)),
        dialect: Dialect { style: Style { blank: b'?', ..SPACED }, has_slow_cases: false, ..USUAL },
    },
    Judge {
        name: "uva989",
        about: "a box size from 1 to 3 before each grid",
        terms: with_blank_lines(Cases::EndOfFile, Grading::UVA),
        dialect: Dialect {
            has_box_sizes: true,
            lines: VerdictLines { none: Text::new("NO SOLUTION"), ..VerdictLines::UNSET },
            promise: Promise::Nothing,
            ..USUAL
        },
    },
    Judge {
        name: "luogu1784",
        about: "one grid with spaces between digits",
        terms: Terms::new(Cases::One, Grading::LUOGU),
        dialect: Dialect { has_untidy_input: true, has_slow_cases: false, ..USUAL },
    },
    Judge {
        name: "boj2239",
        about: "one grid of 9 lines of 9 digits; wants the smallest solution",
        terms: Terms::new(Cases::One, Grading::new(Whitespace::LineEnds, 2, 256)),
        dialect: Dialect { style: PACKED, ..BAEKJOON },
    },
    Judge {
        name: "boj2580",
        about: "one grid with spaces between digits; accepts any solution",
        terms: Terms::new(Cases::One, Grading::new(Whitespace::LineEnds, 1, 256)),
        dialect: Dialect { takes_any_solution: true, ..BAEKJOON },
    },
    Judge {
        name: "poj2918",
        about: "a count, then nearly full grids; each answer follows `Scenario #i:`",
        terms: Terms {
            blank_lines: BlankLines::AfterEach,
            around: Around::new("Scenario #{case}:\n", "", "\n"),
            ..Terms::new(Cases::Counted, Grading::poj(1))
        },
        dialect: Dialect { style: PACKED, promise: Promise::LastBlanks, ..USUAL },
    },
    Judge {
        name: "zoj3122",
        about: "the same format as poj3076",
        terms: with_blank_lines(Cases::EndOfFile, Grading::new(Whitespace::Strict, 10, 32)),
        dialect: LETTERS,
    },
    Judge {
        name: "spoj-sudoku",
        about: "a count up to 10, then puzzles as in poj3076",
        terms: Terms {
            limits: at_most(10),
            ..with_blank_lines(Cases::Counted, Grading::new(Whitespace::Tokens, 3, 1536))
        },
        dialect: LETTERS,
    },
    Judge {
        name: "hdu4069",
        about: "a count up to 2500, then jigsaw puzzles with their walls; each answer follows `Case i:`",
        terms: Terms {
            blank_lines: BlankLines::MaybeBetween,
            around: Around::new("Case {case}:\n", "", ""),
            limits: at_most(2500),
            ..Terms::new(Cases::Counted, Grading::new(Whitespace::Strict, 2, 32))
        },
        dialect: Dialect {
            style: PACKED,
            lines: VerdictLines {
                none: Text::new("No solution"),
                several: Text::new("Multiple Solutions"),
                ..VerdictLines::UNSET
            },
            has_walls: true,
            promise: Promise::Nothing,
            ..USUAL
        },
    },
];
