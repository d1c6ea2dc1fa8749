//! Implements the trait [`Problem`] for Minesweeper, so that the generic jobs in `kit/` work for
//! it. The longer methods are in `answer.rs`, `read.rs` and `generate.rs`.

use super::judges::{Dialect, JUDGES, USUAL_SIZES, WORDS};
use super::read::FieldReader;
use crate::kit::checker::{AnswerShape, Checker, with_case_marks};
use crate::kit::judge::Judge;
use crate::kit::limits::Limits;
use crate::kit::recipe::{CaseSink, RowSource};
use crate::kit::shrinker::{Part, Scope, Test, Trials};
use crate::kit::{Problem, Recipe, Run, Statement};
use crate::problems::Setup;
use crate::stream::numbers::MAX_WIDTH;
use crate::stream::reader::Reader;
use crate::stream::strict::{BinaryRow, Strict};
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use crate::stream::{Result, Source};

pub(crate) struct Minesweeper<'a> {
    pub(super) judge: Judge<Dialect>,
    /// The rules for a valid test. Its `limits.max_size` is the larger value of `max_sides`.
    statement: Statement<'a>,
    /// The largest number of rows and the largest number of columns of a field in a test.
    pub(super) max_sides: [usize; 2],
}

impl<'a> Minesweeper<'a> {
    pub fn new(setup: Setup<'a>) -> Result<Self> {
        let mut judge = JUDGES.choose(setup.judge)?;
        if let Some(mine) = setup.mine {
            judge.dialect.symbols = judge.dialect.symbols.with_mine(mine)?;
        }
        let mut limits = Limits::choose(
            judge.terms.limits,
            judge.terms.cases,
            setup.limits,
            USUAL_SIZES,
            1..=MAX_WIDTH,
        )?;
        // If the user gave a maximum size, it overrides the judge's limits for rows and for
        // columns.
        let max_sides = judge.dialect.max_sides.map(|judges_limit| {
            let limit = setup.limits.max_size.or(judges_limit).unwrap_or(limits.max_size);
            limit.max(limits.min_size)
        });
        limits.max_size = max_sides[0].max(max_sides[1]);
        let statement = Statement {
            may_have_no_case: true,
            ..Statement::new(&WORDS, &judge.terms, limits, setup.cancel)
        };
        Ok(Self { judge, statement, max_sides })
    }
}

impl Problem for Minesweeper<'_> {
    fn statement(&self) -> &Statement<'_> {
        &self.statement
    }

    fn answer(&self, run: Run) -> Result<()> {
        self.answer_fields(run, &self.judge.terms.around)
    }

    fn check(&self, input: &mut dyn Source, checker: &Checker, warnings: &Warnings) -> Result<()> {
        checker.expect_shape(AnswerShape::RowPerLine);
        let run = Run { input, output: &mut { checker }, warnings, cancel: self.statement.cancel };
        self.answer_fields(run, &with_case_marks(&self.judge.terms.around))
    }

    fn deal(&self, limits: Limits, recipe: &Recipe, sink: &mut dyn CaseSink) -> Result<()> {
        self.deal_fields(limits, recipe, sink)
    }

    fn write_case(
        &self,
        writer: &mut Writer,
        size: [usize; 2],
        rows: &mut RowSource,
    ) -> Result<()> {
        let [row_count, cols] = size;
        let symbols = self.judge.dialect.symbols;
        writer.put_field(row_count as u64, b' ')?;
        writer.put_field(cols as u64, b'\n')?;
        for row in 0..row_count {
            let line = writer.reserve(cols + 1)?;
            rows(row, &mut line[..cols]);
            line.iter_mut().for_each(|cell| *cell = symbols.spell(*cell != 0));
            line[cols] = b'\n';
            writer.commit(cols + 1);
        }
        Ok(())
    }

    fn validate_case(&self, input: &mut Strict) -> Result<()> {
        let least = self.statement.limits.min_size;
        let [most_rows, most_cols] = self.max_sides;
        let rows = input.number("the number of rows", least..=most_rows, " ")?;
        let cols = input.number("the number of columns", least..=most_cols, "\n")?;
        let symbols = [self.judge.dialect.symbols.mine, self.judge.dialect.symbols.safe];
        let [mine, safe] = symbols.map(char::from);
        let row = BinaryRow { cells: cols, symbols, is_spaced: false };
        input.binary_rows(rows, row, &format_args!("{mine:?} or {safe:?}"))
    }

    fn read_test(&self, reader: &mut Reader, test: &mut Test, warnings: &Warnings) -> Result<()> {
        let mut fields = FieldReader::start(&self.judge, reader, warnings)?;
        while let Some(size) = fields.start_field(reader, None)? {
            test.start_case(size, reader.position())?;
            for _ in 0..size[0] {
                let row = fields.read_any_row(reader, false)?;
                row.iter().try_for_each(|&mark| test.push_cell(mark))?;
            }
            fields.end_field()?;
        }
        Ok(())
    }

    fn simplify(&self, trials: &mut Trials, scope: Scope) -> Result<()> {
        trials.remove(Part::Rows, scope)?;
        trials.remove(Part::Columns, scope)?;
        trials.remove(Part::Marks, scope)
    }

    #[cfg(any(test, feature = "cli"))]
    fn describe_judge(&self, writer: &mut Writer) -> Result<()> {
        JUDGES.print(&self.judge, writer)
    }
}
