//! The main loop of the Minesweeper program, which reads each field and prints its answer.
//!
//! It tries the fast path in `kernels/direct.rs` first. Any field that the fast path does not
//! accept is read into a [`Window`] of rows and printed from there.

use super::judges::Symbols;
use super::kernels::direct;
use super::kernels::window::Window;
use super::problem::Minesweeper;
use super::read::FieldReader;
use crate::kit::Run;
use crate::kit::around::{Around, Frame};
use crate::stream::Result;
use crate::stream::reader::Reader;
use crate::stream::writer::Writer;
use std::cell::RefCell;

impl Minesweeper<'_> {
    /// Answers every field of the input. `around` is the text to print around each answer.
    pub(super) fn answer_fields(&self, run: Run, around: &Around) -> Result<()> {
        let symbols = self.judge.dialect.symbols;
        let frame = &mut Frame::new(around);
        let window = &mut Window::new(symbols);
        run.answer_as_read(|reader, writer, warnings| {
            let fields = &mut FieldReader::start(&self.judge, reader, warnings)?;
            loop {
                let known_size = match symbols {
                    Symbols::USUAL => {
                        direct::answer_fields(reader, writer, frame, &mut fields.remaining.count)?
                    }
                    _ => None,
                };
                let Some(size) = fields.start_field(reader, known_size)? else { return Ok(()) };
                answer_in_window(size, fields, reader, window, writer, frame)?;
                if fields.remaining.count > 0 {
                    reader.skip_empty_line();
                }
            }
        })
    }
}

/// Reads and answers one field of any size and layout. Printing starts as soon as the window is
/// full, so that a large field never has to be in memory as a whole.
fn answer_in_window(
    [rows, cols]: [usize; 2],
    fields: &mut FieldReader,
    reader: &mut Reader,
    window: &mut Window,
    writer: &RefCell<Writer>,
    frame: &mut Frame,
) -> Result<()> {
    window.start_field(cols);
    let mut rows_left = rows;
    let mut is_streaming = false;
    loop {
        if rows_left > 0 {
            reader.expect_cells(rows_left.saturating_mul(cols));
            rows_left -= fields.read_rows(reader, window, rows_left)?;
        }
        if rows_left > 0 && !window.is_full(is_streaming) {
            continue;
        }
        if rows_left == 0 {
            fields.end_field()?;
        }
        let writer = &mut *writer.borrow_mut();
        if !is_streaming {
            is_streaming = true;
            frame.open(writer)?;
        }
        if rows_left > 0 {
            window.write_all_but_last_row(writer)?;
            continue;
        }
        window.write_rest(writer)?;
        frame.count_up();
        return frame.close(writer);
    }
}
