//! What the name of a column or a JSON key says about its values.

use std::fmt::{self, Display};

const PUZZLE_NAMES: [&str; 12] = [
    "puzzle", "puzzles", "quiz", "quizzes", "question", "grid", "board", "sudoku", "givens",
    "problem", "mission", "initial",
];

/// For a name that means a puzzle, how surely: 0 is the surest.
pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    PUZZLE_NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))
}

pub(super) fn means_solution(name: &str) -> bool {
    let holds = |part: &str| {
        name.as_bytes().windows(part.len()).any(|at| at.eq_ignore_ascii_case(part.as_bytes()))
    };
    ["solution", "solved", "answer"].into_iter().any(holds) && !holds("unsolved")
}

/// A name for the answer, in a record that has `namesakes` already.
pub(super) fn unused(name: &str, namesakes: usize) -> impl Display {
    fmt::from_fn(move |f| match namesakes {
        0 => f.write_str(name),
        _ => write!(f, "{name}_{}", namesakes + 1),
    })
}
