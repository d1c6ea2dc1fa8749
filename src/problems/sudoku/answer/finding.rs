//! The studies of a puzzle that any thread can do.

use crate::Error;
use crate::problems::sudoku::read::Puzzle;
use crate::problems::sudoku::{Task, Techniques};
use crate::sudoku::{self, Grid, Options, Rules, Score};

/// An answer that is small, and so can be found on one thread and printed on another.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a box would abort without memory")]
pub(super) enum Finding {
    Grid(Grid),
    Rating(&'static str),
    Score(Score),
}

pub(super) fn has_finding(task: Task) -> bool {
    matches!(task, Task::Rate(_) | Task::Score | Task::Minimize(..) | Task::Canonical)
}

/// Why a task cannot be done under these rules, if it cannot.
pub(super) fn objection(task: Task, rules: &Rules) -> Option<&'static str> {
    match task {
        Task::Candidates | Task::Minimize(..) => None,
        Task::Rate(Techniques::Basic) | Task::Explain(Techniques::Basic) => {
            let objection = "rate and explain are for plain 4×4, 9×9 and 16×16 puzzles";
            (!rules.can_be_rated()).then_some(objection)
        }
        _ => (!rules.is_classic()).then_some(
            "--techniques all, --score, hint, canonical and shuffle are for plain 9×9 puzzles",
        ),
    }
}

/// `task` is the puzzle's own, with its own seed.
pub(super) fn find(
    task: Task,
    puzzle: Puzzle,
    rules: &Rules,
    options: &Options,
) -> Result<Finding, Error> {
    let puzzle = &puzzle.to_grid()?;
    Ok(match task {
        _ if objection(task, rules).is_some() => return Err(Error::BadArgument),
        Task::Minimize(symmetry, seed) => {
            Finding::Grid(rules.minimize_in_order(puzzle, symmetry, seed, options)?)
        }
        Task::Canonical => Finding::Grid(sudoku::canonical(puzzle)?),
        Task::Score => Finding::Score(sudoku::score(puzzle, options)?),
        Task::Rate(Techniques::All) => {
            Finding::Rating(sudoku::assess(puzzle, options, None)?.rating(puzzle))
        }
        _ => Finding::Rating(rules.rate(puzzle, options)?.name()),
    })
}
