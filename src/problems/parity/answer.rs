//! The main loop of the parity program, which reads each matrix and prints its answer.
//!
//! It tries the fast path in `kernels/direct.rs` first. Any matrix that the fast path does not
//! accept is read by [`MatrixReader`].

use super::kernels::direct;
use super::kernels::parities::Parities;
use super::printer::Printer;
use super::problem::Parity;
use super::read::MatrixReader;
use crate::kit::Run;
use crate::kit::around::Around;
use crate::stream::Result;

impl Parity<'_> {
    /// Answers every matrix of the input. `around` is the text to print around each answer.
    pub(super) fn answer_matrices(&self, run: Run, around: &Around) -> Result<()> {
        let cases = self.judge.terms.cases;
        let dialect = &self.judge.dialect;
        let printer = &mut Printer::new(dialect, around);
        let mut parities = Parities::default();
        run.answer_as_read(|reader, writer, warnings| {
            let mut matrices = MatrixReader::start(cases, dialect, reader, warnings)?;
            loop {
                let before = reader.position();
                let known_side = direct::answer_matrices(
                    reader,
                    writer,
                    printer,
                    &mut matrices.remaining.count,
                )?;
                if reader.position() != before {
                    matrices.note_size_on_own_line();
                }
                let Some(side) = matrices.start_matrix(reader, known_side)? else { return Ok(()) };
                parities.start_matrix(side);
                while parities.rows_left() > 0 {
                    reader.expect_cells(parities.rows_left().saturating_mul(side));
                    matrices.add_rows(reader, &mut parities)?;
                }
                matrices.end_matrix(reader)?;
                printer.put(&mut writer.borrow_mut(), parities.take_verdict())?;
            }
        })
    }
}
