//! Solves the puzzles of an input for the checker in `kit/checker`.
//!
//! Usually there is one right answer, which is printed to the checker. If the judge accepts any of a
//! puzzle's solutions, the output's grid is judged cell by cell instead.

use super::answer::{
    Answers, Assignment, Batch, Question, Remark, SINGLE_THREAD_BATCH_LEN, text_for_lanes,
    with_grid,
};
use super::problem::Sudoku;
use super::read::Plan;
use crate::collections::{Puzzle, Record, RecordContent};
use crate::kit::checker::{AnswerShape, Checker, Objection, with_answer_marks};
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Result, Source};
use crate::sudoku::symbols::Symbols;
use crate::sudoku::{Grid, Outcome};

impl Sudoku<'_> {
    pub(super) fn check_puzzles(
        &self,
        input: &mut dyn Source,
        checker: &Checker,
        warnings: &Warnings,
    ) -> Result<()> {
        let (settings, cancel) = (&self.settings.run, self.statement.cancel);
        let reader = &mut Reader::new(input, cancel);
        let plan = Plan::choose(reader, self.chosen_judge(), settings)?;
        let mut assignment = Assignment::new(settings, cancel);
        assignment.follow(&plan);
        let marked = with_answer_marks(assignment.around);
        match &marked {
            Some(marked) => assignment.around = marked,
            None => checker.expect_no_marks(),
        }

        let (right_output, on_remark) = (&mut { checker }, &mut Remark::refuse_if_unanswered);
        let is_undecided = || checker.is_undecided();
        let mut answers = Answers::new(assignment, Writer::new(right_output, cancel), on_remark);
        answers.is_wanted = &is_undecided;
        let mut cases = Cases { answers, checker, has_marks: marked.is_some() };
        let mut batch = Batch::default();
        let read = plan.read(reader, warnings, &mut |record| {
            let Some(cells) = text_for_lanes(record, settings) else {
                cases.check_batch(&mut batch)?;
                return cases.check_record(record);
            };
            batch.note(record, false)?;
            batch.push_text(cells)?;
            if batch.len() < SINGLE_THREAD_BATCH_LEN {
                Ok(())
            } else {
                cases.check_batch(&mut batch)
            }
        });
        // The puzzles of the last batch come before any mistake in the input, so a failure among them
        // is reported first.
        let end = cases.check_batch(&mut batch).and(read)?;
        end.map_or(Ok(()), |end| plan.finish(reader, warnings, end))
    }
}

/// Works out the right answer to one case after another, and shows it to the checker.
struct Cases<'a, 'o, 'c> {
    answers: Answers<'a, 'o>,
    checker: &'o Checker<'c>,
    /// Whether the answers are printed between the checker's marks.
    has_marks: bool,
}

impl Cases<'_, '_, '_> {
    /// Solves and checks the puzzles of a batch, and leaves the batch empty.
    fn check_batch(&mut self, batch: &mut Batch) -> Result<()> {
        if batch.len() == 0 {
            return Ok(());
        }
        batch.solve_texts(&self.answers.assignment);
        let checked = batch.solved_texts().try_for_each(|(question, outcome)| match outcome {
            Outcome { count: 1, solution: Ok(solution) } if self.answers.is_brief(1) => {
                self.start_case(AnswerShape::Squares(9));
                self.answers.write_briefly(1, solution, question.position)?;
                self.compare_short_answer()
            }
            _ => self.check_solved(question, &with_grid(outcome)),
        });
        batch.clear();
        checked
    }

    fn check_record(&mut self, record: &Record) -> Result<()> {
        let RecordContent::Puzzle(puzzle) = record.entry else {
            self.start_case(AnswerShape::Words);
            self.answers.answer_record(record)?;
            return self.compare_short_answer();
        };
        let question = Question::new(puzzle, record);
        let outcome = self.answers.solve(question, u64::MAX);
        self.check_solved(question, &outcome)
    }

    fn check_solved(&mut self, question: Question, outcome: &Outcome<Grid>) -> Result<()> {
        let Assignment { dialect, style, .. } = self.answers.assignment;
        let is_grid = outcome.solution.is_ok() && self.answers.line_for(outcome.count).is_none();
        self.start_case(match style.symbols {
            Symbols::Characters(_) if is_grid => AnswerShape::Squares(question.rules.side()),
            _ => AnswerShape::Words,
        });
        if !is_grid || outcome.count == 1 {
            self.answers.write_solved(question, outcome)?;
            return self.compare_short_answer();
        }
        if dialect.takes_any_solution {
            self.answers.count_puzzle();
            self.answers.printer.start_answer()?;
            self.answers.printer.writer.flush()?;
            self.expect_any_solution(question)?;
            self.answers.printer.end_answer()?;
        } else {
            self.answers.write_solved(question, outcome)?;
        }
        self.answers.printer.writer.flush()
    }

    fn start_case(&self, shape: AnswerShape) {
        self.checker.start_case();
        self.checker.expect_shape(shape);
    }

    /// Compares an answer of at most one grid, which is still wholly in the writer's buffer. The checker
    /// goes through the answer line by line only if some output differs from it.
    fn compare_short_answer(&mut self) -> Result<()> {
        let writer = &mut self.answers.printer.writer;
        if self.checker.take_if_identical(writer.held(), self.has_marks)? {
            writer.take_back_to(0);
        }
        writer.flush()
    }

    /// Lets the checker accept any grid that keeps the puzzle's givens and obeys the rules.
    fn expect_any_solution(&self, Question { puzzle, rules, .. }: Question) -> Result<()> {
        let (style, side) = (self.answers.assignment.style, rules.side());
        let givens = &puzzle.as_game(None, |game| Ok(game.entries()))?;
        let objection_to = &|cell: usize, digit: u8| match puzzle {
            Puzzle::Marks(masks) => {
                (masks[cell] >> (digit - 1) & 1 == 0).then_some(Objection::NotAPencilMark)
            }
            _ => (![0, digit].contains(&givens.cells()[cell])).then_some(Objection::ChangesGiven),
        };
        let pattern = &mut Writer::in_memory(Vec::new());
        style.write(pattern, givens, rules)?;

        let has_numbers = matches!(style.symbols, Symbols::Numbers { .. });
        let starts_cell = |line: &[u8], at: usize| !has_numbers || at == 0 || line[at - 1] == b' ';
        let table = &style.table(side);
        self.checker.expect_like(pattern.held(), starts_cell, || {
            let mut filled = *givens;
            let mut cell = 0;
            move |bytes| {
                let found = style.leading_digit(bytes, side, table);
                let found = found.filter(|&(digit, _)| digit != 0);
                let (digit, len) = found.ok_or(Objection::NotADigit)?;
                if let Some(objection) = objection_to(cell, digit) {
                    return Err(objection);
                }
                filled.set(cell, digit);
                if let Some(twin) = rules.twin_of(&filled, cell) {
                    return Err(Objection::Repeats([twin / side + 1, twin % side + 1]));
                }
                cell += 1;
                Ok(len)
            }
        })
    }
}
