//! The fastest way to answer small parity matrices, in which the text of a row fits in one vector.
//!
//! It accepts only the usual layout, with one row on each line. Other matrices are left to the
//! general reader in `read.rs`.

use super::parities::{CELLS_PER_VECTOR, Pattern, where_one};
use crate::parity::{OddLines, Verdict};
use crate::problems::parity::printer::Printer;
use crate::simd::*;
use crate::stream::Result;
use crate::stream::reader::Reader;
use crate::stream::writer::Writer;
use std::cell::RefCell;

/// Answers matrices until it meets one that it cannot handle, and subtracts the number answered
/// from `matrices_left`. If it has already read the size of the matrix at which it stopped, it
/// returns that size.
pub(crate) fn answer_matrices(
    reader: &mut Reader,
    writer: &RefCell<Writer>,
    printer: &mut Printer,
    matrices_left: &mut u64,
) -> Result<Option<usize>> {
    dispatch!(simd => {
        while *matrices_left > 0
            && let Some([side]) = reader.plain_numbers()
        {
            if !(1..=CELLS_PER_VECTOR).contains(&side) {
                return Ok(Some(side));
            }
            let block = reader.block(side, 2 * side - 1, 0)?;
            let Some((text, stride)) = block else { return Ok(Some(side)) };
            let Some(verdict) = verdict(simd, text, side, stride) else { return Ok(Some(side)) };
            reader.skip_lines(side, stride);
            *matrices_left -= 1;
            printer.put(&mut writer.borrow_mut(), verdict)?;
        }
        Ok(None)
    })
}

/// Returns the verdict for the matrix in `text`, whose lines are `stride` bytes apart. Returns
/// `None` unless every row consists of zeros and ones separated by single spaces.
#[inline(always)]
fn verdict<S: Simd>(simd: S, text: &[u8], side: usize, stride: usize) -> Option<Verdict> {
    let pattern = Pattern::new(simd, b' ');
    let in_row = first_bytes(simd, 2 * side - 1);
    let mut differences = u8x32::splat(simd, 0);
    let mut row_bits = 0;
    let mut column_bits = 0;
    for row in 0..side {
        let cells = (load32(simd, &text[row * stride..]) ^ pattern.zeros) & in_row;
        differences |= cells;
        column_bits ^= where_one(cells);
        row_bits |= (where_one(cells).count_ones() & 1) << row;
    }
    let mut rows = OddLines::default();
    let mut cols = OddLines::default();
    rows.note_bits(0, row_bits.into(), 1);
    cols.note_bits(0, column_bits.into(), 2);
    pattern.allows(differences).then_some(Verdict::of(rows, cols))
}
