//! Answers every matrix of an input.

use super::judges::JUDGES;
use super::kernels::direct;
use super::kernels::tally::Tally;
use super::read::{add_any_row, read_side};
use super::verdict::write_verdict;
use crate::problems::{Common, judge};
use crate::stream::Result;
use crate::stream::numbers::is_gap;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warnings;
use crate::stream::writer::Writer;
use std::cell::RefCell;

pub(crate) fn answer(
    common: Common,
    reader: &mut Reader,
    writer: &RefCell<Writer>,
    warnings: &Warnings,
) -> Result<()> {
    let dialect = judge::dialect(JUDGES, common.judge)?;
    let (mut tally, mut run) = (Tally::default(), Vec::new());
    while let Some(side) = match direct::answer_matrices(reader, writer, dialect)? {
        None => read_side(reader, dialect)?,
        side => side,
    } {
        if side == 0 && !dialect.is_single {
            return reader.finish(warnings, "the terminating 0");
        }
        tally.start_matrix(side);
        while tally.rows_left() > 0 {
            reader.expect_cells(tally.rows_left().saturating_mul(side));
            if reader.position().column > 1 {
                reader.skip(is_gap)?;
            }
            if !tally.add_plain_rows(reader)? {
                add_any_row(reader, &mut tally, &mut run, warnings)?;
            }
        }
        write_verdict(&mut writer.borrow_mut(), tally.take_verdict(), dialect)?;
        if dialect.is_single {
            return reader.finish(warnings, "the first matrix");
        }
    }
    Ok(())
}
