//! Decides whether someone's answer solves its puzzle. This is the last step of `verify`.

use super::Attempt;
use crate::sudoku::{Grid, Rules};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Grade {
    /// The answer is a valid solution of the puzzle.
    Right,
    /// The answer changes a given, repeats a digit in a unit (such as a row), or is not a grid.
    Wrong,
    /// The answer is missing, or it has blanks and breaks no rule so far.
    Unfinished,
}

impl Grade {
    /// Grades an answer. A missing answer is graded like an empty grid.
    pub fn of_attempt(rules: &Rules, puzzle: &Grid, attempt: &Attempt) -> Self {
        match attempt {
            Attempt::Grid(answer) => Self::of_grid(rules, puzzle, answer),
            Attempt::Missing => Self::of_grid(rules, puzzle, &Grid::blank(puzzle.side())),
            Attempt::NoGrid(_) => Self::Wrong,
        }
    }

    /// Grades a grid. A grid that changes a given or repeats a digit is wrong, even if it also has
    /// blanks.
    pub(super) fn of_grid(rules: &Rules, puzzle: &Grid, answer: &Grid) -> Self {
        let pairs = puzzle.cells().iter().zip(answer.cells());
        let keeps_givens =
            pairs.clone().all(|(&given, &digit)| given == 0 || digit == 0 || given == digit);
        let together =
            Grid::from_digits(puzzle.side(), pairs.map(|(&given, &digit)| given.max(digit)));
        if !keeps_givens || rules.check_givens(&together).is_err() {
            Self::Wrong
        } else if answer.cells().contains(&0) {
            Self::Unfinished
        } else {
            Self::Right
        }
    }

    /// Returns the word that `verify` prints for this grade.
    pub fn word(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Wrong => "wrong",
            Self::Unfinished => "unfinished",
        }
    }
}
