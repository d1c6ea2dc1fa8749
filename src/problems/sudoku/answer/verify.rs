//! Says whether someone's answer solves its puzzle.

use super::Answers;
use crate::stream::{Position, Result};
use crate::sudoku::{Grid, Rules};

/// An answer with blanks is wrong already if it changes a given or repeats a digit.
fn grade(rules: &Rules, puzzle: &Grid, answer: &Grid) -> &'static str {
    let pairs = puzzle.cells().iter().zip(answer.cells());
    let keeps_givens =
        pairs.clone().all(|(&given, &digit)| given == 0 || digit == 0 || given == digit);
    let together = Grid::from_digits(puzzle.side(), pairs.map(|(&given, &digit)| given.max(digit)));
    if !keeps_givens || rules.check_givens(&together).is_err() {
        WRONG
    } else if answer.cells().contains(&0) {
        "unfinished"
    } else {
        RIGHT
    }
}

const RIGHT: &str = "right";
const WRONG: &str = "wrong";

impl Answers<'_, '_> {
    /// There is no `answer` if it could not be read.
    pub(super) fn verify(
        &mut self,
        rules: &Rules,
        puzzle: &Grid,
        answer: Option<&Grid>,
        position: Position,
    ) -> Result<()> {
        self.reporter.count_puzzle();
        let grade = answer.map_or(WRONG, |answer| grade(rules, puzzle, answer));
        if grade != RIGHT {
            self.reporter.note_not_right(position);
        }
        self.printer.writer.put_line(grade)
    }
}
