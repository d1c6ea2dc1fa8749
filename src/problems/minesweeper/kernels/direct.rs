//! The fastest way to answer Minesweeper fields. It computes each answer straight from the reader's
//! buffer into the writer's buffer.
//!
//! It accepts only a field that fits in the CPU cache, has one row on each line, and uses `*` and
//! `.`. Other fields are left to the general reader in `read.rs`.

use super::whole::{LEAD_IN, annotate_text};
use crate::kit::around::Frame;
use crate::simd::*;
use crate::stream::Result;
use crate::stream::reader::Reader;
use crate::stream::writer::{PIECE, Writer};
use std::cell::RefCell;

/// Answers fields until it meets one that it cannot handle, and subtracts the number answered from
/// `fields_left`. If it has already read the size of the field at which it stopped, it returns that
/// size.
///
/// When `fields_left` reaches 1, the last field is left to the general reader, which also checks
/// the text after that field.
pub(crate) fn answer_fields(
    reader: &mut Reader,
    writer: &RefCell<Writer>,
    frame: &mut Frame,
    fields_left: &mut u64,
) -> Result<Option<[usize; 2]>> {
    dispatch!(simd => {
        while *fields_left > 1
            && let Some(header) = reader.plain_numbers()
        {
            if !answer_field(simd, reader, writer, frame, header)? {
                return Ok(Some(header));
            }
            *fields_left -= 1;
            reader.skip_empty_line();
        }
        Ok(None)
    })
}

/// Answers the field whose size has just been read. Returns false, without consuming or printing
/// anything, if this path cannot handle the field.
#[inline(always)]
fn answer_field<S: Simd>(
    simd: S,
    reader: &mut Reader,
    writer: &RefCell<Writer>,
    frame: &mut Frame,
    [rows, cols]: [usize; 2],
) -> Result<bool> {
    if !(1..=PIECE).contains(&rows.saturating_mul(cols)) {
        return Ok(false);
    }
    let Some((text, stride)) = reader.block(rows, cols, LEAD_IN)? else { return Ok(false) };
    let len = rows * stride;
    let writer = &mut *writer.borrow_mut();
    let output = writer.reserve(frame.room() + len + 64)?;
    let opening_len = frame.write_opening(output);
    let output = &mut output[opening_len..];
    // `annotate_text` counts the `*` and `.` characters. The line ends are already checked, so the
    // count is `rows * cols` only if every cell is one of these two.
    if annotate_text(simd, text, stride, len, output) != rows * cols {
        return Ok(false);
    }
    if stride > cols + 1 {
        shorten_line_ends(output, rows, cols, stride);
    }
    let printed = rows * (cols + 1);
    let closing_len = frame.write_closing(&mut output[printed..]);
    writer.commit(opening_len + printed + closing_len);
    frame.note_answer();
    frame.count_up();
    reader.skip_lines(rows, stride);
    Ok(true)
}

/// Replaces each longer line end, such as CRLF, with a single LF, and moves the rows together.
fn shorten_line_ends(lines: &mut [u8], rows: usize, cols: usize, stride: usize) {
    for row in 0..rows {
        let from = row * stride;
        let to = row * (cols + 1);
        lines.copy_within(from..from + cols, to);
        lines[to + cols] = b'\n';
    }
}
