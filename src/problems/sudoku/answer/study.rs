//! The tasks that describe a puzzle (candidates, rate, score, explain and hint), and those that
//! transform it (minimize, canonical and shuffle).
//!
//! Solving and counting are in `solve.rs`, and grading answers is in `verify.rs`.

use super::{Answers, Question};
use crate::Error;
use crate::collections::{Puzzle, StatusLine};
use crate::problems::sudoku::{Task, Techniques};
use crate::stream::{Failure, Result};
use crate::sudoku::arrangement::shuffle_with;
use crate::sudoku::grid::MAX_CELLS;
use crate::sudoku::{self, Game, Rules, Step};
use std::fmt::Display;
use std::ops::ControlFlow::{Break, Continue};

/// The outer error is the solver's, such as "no solution". The inner result says whether the answer
/// was printed successfully.
type StudyResult = std::result::Result<Result<()>, Error>;

impl Answers<'_, '_> {
    /// Runs one of this file's tasks on a puzzle, and prints the answer.
    ///
    /// The methods for the tasks are never inlined. Each task has large local variables, and
    /// inlining would put those of all the tasks on the stack together.
    pub(super) fn study(&mut self, question: Question, task: Task) -> Result<()> {
        self.count_puzzle();
        let Question { puzzle, rules, .. } = question;
        if matches!(task, Task::Score | Task::Canonical | Task::Shuffle { .. })
            && !rules.is_classic()
        {
            return Err(Failure::usage("--score, canonical and shuffle are for plain 9×9 puzzles"));
        }
        let entries = self.assignment.entries;
        let studied = match task {
            Task::Candidates => self.write_candidates(puzzle, rules),
            Task::Shuffle { copies, .. } => Ok(self.write_shuffled(puzzle, rules, copies)),
            _ => puzzle.as_game(entries.as_ref(), |game| match task {
                Task::Hint => self.write_hint(game, rules),
                Task::Explain(techniques) => self.write_steps(game, rules, techniques),
                _ => self.write_short_result(game, rules, task),
            }),
        };
        let verdict = match studied {
            Ok(written) => return written,
            Err(Error::SeveralSolutions) => StatusLine::SeveralSolutions,
            Err(error) => {
                self.note_unsolved(question, error, 0, true)?;
                StatusLine::NoSolution
            }
        };
        self.printer.line(verdict.words())
    }

    /// Runs a task whose answer is one grid, one rating or one score, and prints that answer.
    #[inline(never)]
    fn write_short_result(&mut self, game: Game, rules: &Rules, task: Task) -> StudyResult {
        let options = &self.assignment.options;
        let printer = &mut self.printer;
        Ok(match (task, game) {
            (Task::Minimize(symmetry, seed), Game::Grid(puzzle)) => {
                printer.grid(&rules.minimize_in_order(puzzle, symmetry, seed, options)?, rules)
            }
            (Task::Canonical, Game::Grid(puzzle)) => {
                printer.grid(&sudoku::canonical(puzzle)?, rules)
            }
            (Task::Score, _) => printer.writer.put_line(sudoku::score(game, options)?),
            (Task::Rate(Techniques::All), _) => {
                printer.line(rules.assess(game, options, None)?.rating(rules, game)?)
            }
            _ => printer.line(rules.rate(game, options)?.name()),
        })
    }

    #[inline(never)]
    fn write_candidates(&mut self, puzzle: Puzzle, rules: &Rules) -> StudyResult {
        let masks = &mut [0; MAX_CELLS][..rules.cells()];
        match puzzle {
            Puzzle::Marks(marks) => masks.copy_from_slice(marks),
            _ => rules.candidates(&puzzle.to_grid()?, masks)?,
        }
        Ok(self.printer.candidates(masks, rules.side()))
    }

    /// Prints `copies` random puzzles that are equivalent to `puzzle`.
    #[inline(never)]
    fn write_shuffled(&mut self, puzzle: Puzzle, rules: &Rules, copies: u64) -> Result<()> {
        let puzzle = &puzzle.to_grid()?;
        (0..copies)
            .try_for_each(|_| self.printer.grid(&shuffle_with(puzzle, &mut self.random)?, rules))
    }

    /// Prints the steps that a player should take next, or `solved` if there are none.
    #[inline(never)]
    fn write_hint(&mut self, game: Game, rules: &Rules) -> StudyResult {
        let assignment = &self.assignment;
        let writer = &mut self.printer.writer;
        let symbols = assignment.style.symbols;
        Ok(match &rules.hint(game, assignment.givens.as_ref(), &assignment.options)?[..] {
            [] => writer.put_line("solved"),
            steps => steps.iter().try_for_each(|step| writer.put_line(step.in_symbols(symbols))),
        })
    }

    /// Prints the answer of `explain`: each step, then the score if there is one, and then the
    /// rating.
    #[inline(never)]
    fn write_steps(&mut self, game: Game, rules: &Rules, techniques: Techniques) -> StudyResult {
        let options = &self.assignment.options;
        let symbols = self.assignment.style.symbols;
        let printer = &mut self.printer;
        let mut written = Ok(());
        let mut is_first = true;
        let mut write = |line: &dyn Display| {
            if std::mem::take(&mut is_first) {
                printer.start_answer()?;
            }
            printer.writer.put_line(line)
        };
        let mut on_step = |step: &Step| {
            written = write(&step.in_symbols(symbols));
            if written.is_ok() { Continue(()) } else { Break(()) }
        };
        let rating = match techniques {
            Techniques::Basic => rules.explain(game, options, on_step)?.name(),
            Techniques::All => {
                let assessment = rules.assess(game, options, Some(&mut on_step))?;
                if let Some(score) = assessment.score {
                    written = written.and_then(|()| write(&format_args!("score: {score}")));
                }
                assessment.rating(rules, game)?
            }
        };
        Ok(written.and_then(|()| write(&format_args!("rating: {rating}"))))
    }
}
