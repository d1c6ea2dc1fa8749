//! Implements the trait [`Problem`] for parity matrices, so that the generic jobs in `kit/` work
//! for them. The longer methods are in `answer.rs`, `read.rs`, `generate.rs` and `shrink.rs`.

use super::judges::{Dialect, JUDGES, USUAL_SIZES, WORDS};
use super::read::MatrixReader;
use super::shrink::without_even_lines;
use crate::kit::checker::{Checker, with_case_marks};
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

pub(crate) struct Parity<'a> {
    pub(super) judge: Judge<Dialect>,
    statement: Statement<'a>,
}

impl<'a> Parity<'a> {
    pub fn new(setup: Setup<'a>) -> Result<Self> {
        let judge = JUDGES.choose(setup.judge)?;
        let limits = Limits::choose(
            judge.terms.limits,
            judge.terms.cases,
            setup.limits,
            USUAL_SIZES,
            1..=MAX_WIDTH,
        )?;
        let statement = Statement {
            may_lack_terminator: judge.dialect.answers_first_only,
            ..Statement::new(&WORDS, &judge.terms, limits, setup.cancel)
        };
        Ok(Self { judge, statement })
    }
}

impl Problem for Parity<'_> {
    fn statement(&self) -> &Statement<'_> {
        &self.statement
    }

    fn answer(&self, run: Run) -> Result<()> {
        self.answer_matrices(run, &self.judge.terms.around)
    }

    fn check(&self, input: &mut dyn Source, checker: &Checker, warnings: &Warnings) -> Result<()> {
        let run = Run { input, output: &mut { checker }, warnings, cancel: self.statement.cancel };
        self.answer_matrices(run, &with_case_marks(&self.judge.terms.around))
    }

    fn deal(&self, limits: Limits, recipe: &Recipe, sink: &mut dyn CaseSink) -> Result<()> {
        self.deal_matrices(limits, recipe, sink)
    }

    fn write_case(
        &self,
        writer: &mut Writer,
        size: [usize; 2],
        rows: &mut RowSource,
    ) -> Result<()> {
        let side = size[0];
        writer.put_field(side as u64, b'\n')?;
        for row in 0..side {
            // `rows` writes the bits into the second half of the line. The loop then rewrites them
            // as spaced digits from the left, which never overwrites a bit that is still needed.
            let line = writer.reserve(2 * side)?;
            rows(row, &mut line[side..]);
            for col in 0..side {
                line[2 * col] = b'0' + line[side + col];
                line[2 * col + 1] = b' ';
            }
            line[2 * side - 1] = b'\n';
            writer.commit(2 * side);
        }
        Ok(())
    }

    fn validate_case(&self, input: &mut Strict) -> Result<()> {
        let side = self.statement.limits.size(input, "the size of a matrix", "\n")?;
        let row = BinaryRow { cells: side, symbols: *b"01", is_spaced: true };
        input.binary_rows(side, row, &"0 or 1")
    }

    fn read_test(&self, reader: &mut Reader, test: &mut Test, warnings: &Warnings) -> Result<()> {
        // Read all matrices of the test, even if the judge answers only the first one.
        let dialect = &Dialect { answers_first_only: false, ..self.judge.dialect };
        let mut matrices = MatrixReader::start(self.statement.cases, dialect, reader, warnings)?;
        while let Some(side) = matrices.start_matrix(reader, None)? {
            test.start_case([side; 2], reader.position())?;
            for _ in 0..side {
                matrices.read_bits(reader, |_, bit| test.push_cell(bit.into()))?;
            }
            matrices.end_matrix(reader)?;
        }
        Ok(())
    }

    fn simplify(&self, trials: &mut Trials, scope: Scope) -> Result<()> {
        // Removing an arbitrary cell, row or column usually changes the verdict. So first try the
        // simplifications that keep the same rows and columns odd.
        trials.replace(scope, |case, trial| without_even_lines(case, 0..0, trial))?;
        trials.remove_by(scope, |case| case.size[0], without_even_lines)?;
        trials.remove(Part::RowsAndColumns, scope)?;
        trials.remove(Part::Marks, scope)
    }

    #[cfg(any(test, feature = "cli"))]
    fn describe_judge(&self, writer: &mut Writer) -> Result<()> {
        JUDGES.print(&self.judge, writer)
    }
}
