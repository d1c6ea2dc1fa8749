//! Parity matrices as text: `n`, then n² numbers, until `0`.

mod direct;
pub(super) mod setter;
mod tally;

use super::judge::{self, Judge};
use super::numbers::{MAX_WIDTH, RowSyntax, is_gap, read_row, read_size};
use super::reader::Reader;
use super::warnings::{Warning, Warnings};
use super::writer::Writer;
use super::{Result, Settings};
use crate::parity::Verdict;
use std::cell::RefCell;
use tally::Tally;

#[derive(Clone, Copy)]
pub(super) struct Format {
    space_before_cell: bool,
    /// One matrix and no terminator, so `0` is a matrix without cells.
    is_single: bool,
}

pub(super) const JUDGES: &[Judge<Format>] = &[
    Judge {
        names: &["poj2260", "zoj1949", "uva541"],
        about: "Change bit (2,3)",
        format: Format { space_before_cell: true, is_single: false },
    },
    Judge {
        names: &["original"],
        about: "Change bit(2,3)",
        format: Format { space_before_cell: false, is_single: false },
    },
    Judge {
        names: &["original-single"],
        about: "Change bit(2,3), for the first matrix only",
        format: Format { space_before_cell: false, is_single: true },
    },
];

pub(super) fn run(
    reader: &mut Reader,
    writer: &RefCell<Writer>,
    settings: &Settings,
    warnings: &Warnings,
) -> Result<()> {
    let format = judge::find(JUDGES, settings.judge)?;
    let (mut tally, mut run) = (Tally::default(), Vec::new());
    while let Some(side) = match direct::answer_matrices(reader, writer, format)? {
        None => read_side(reader)?,
        side => side,
    } {
        if side == 0 && !format.is_single {
            return reader.finish(warnings, "the terminating 0");
        }
        tally.start_matrix(side);
        while tally.rows_left() > 0 {
            if reader.position().column > 1 {
                reader.skip(is_gap)?;
            }
            if !tally.add_plain_rows(reader)? {
                add_any_row(reader, &mut tally, &mut run, warnings)?;
            }
        }
        write_verdict(&mut writer.borrow_mut(), tally.take_verdict(), format)?;
        if format.is_single {
            return reader.finish(warnings, "the first matrix");
        }
    }
    Ok(())
}

fn read_side(reader: &mut Reader) -> Result<Option<usize>> {
    reader.skip(is_gap)?.map(|_| read_size(reader, "the size of a matrix", MAX_WIDTH)).transpose()
}

fn add_any_row(
    reader: &mut Reader,
    tally: &mut Tally,
    run: &mut Vec<u8>,
    warnings: &Warnings,
) -> Result<()> {
    let syntax = RowSyntax {
        len: tally.side(),
        max_digit: 1,
        whole_len: None,
        blank: None,
        what: "a cell (0 or 1)",
    };
    let mut is_odd = false;
    read_row(reader, &syntax, run, |col, cell, position| {
        if cell & !1 != 0 {
            warnings.warn(Warning::OddCell, position, || {
                format!("{cell} is neither 0 nor 1, and counts as {}", cell & 1)
            });
        }
        is_odd ^= cell & 1 == 1;
        tally.add_cell(col, cell & 1 == 1)
    })?;
    tally.end_row(is_odd);
    Ok(())
}

#[inline(always)]
fn write_verdict(writer: &mut Writer, verdict: Verdict, format: Format) -> Result<()> {
    let Verdict::ChangeBit { row, col } = verdict else {
        // One copy of a fixed size spares a branch that no predictor can learn.
        let (text, len) =
            if verdict == Verdict::Even { (b"OK\n     ", 3) } else { (b"Corrupt\n", 8) };
        writer.reserve(8)?.copy_from_slice(text);
        writer.commit(len);
        return Ok(());
    };
    if format.space_before_cell {
        writer.put(b"Change bit (")?
    } else {
        writer.put(b"Change bit(")?
    }
    writer.put_number(row as u64 + 1)?;
    writer.put(b",")?;
    writer.put_number(col as u64 + 1)?;
    writer.put(b")\n")
}
