//! Lays puzzles out as a judge's input does.

use super::judges::{Dialect, Framing};
use super::style::Spacing;
use super::walls;
use crate::stream::Result;
use crate::stream::writer::Writer;
use crate::sudoku::{Grid, Rules};

/// Writes a whole input, of `count` puzzles.
pub(super) fn write_input<'a>(
    writer: &mut Writer,
    dialect: &Dialect,
    count: u64,
    puzzles: impl Iterator<Item = Result<(Grid, Rules<'a>)>>,
) -> Result<()> {
    if dialect.framing == Framing::Counted {
        writer.put_field(count, b'\n')?;
    }
    for (index, puzzle) in puzzles.enumerate() {
        let (puzzle, rules) = &puzzle?;
        if index > 0 && matches!(dialect.style.spacing, Spacing::BlankLineBetween | Spacing::Cases)
        {
            writer.put(b"\n")?;
        }
        if dialect.framing == Framing::Sized {
            writer.put_field(puzzle.side().isqrt() as u64, b'\n')?;
        }
        match dialect.has_walls {
            true => walls::write(writer, puzzle, rules)?,
            false => dialect.style.write(writer, puzzle, rules)?,
        }
        if dialect.style.spacing == Spacing::Scenarios {
            writer.put(b"\n")?;
        }
    }
    if dialect.framing == Framing::UntilEndWord { writer.put(b"end\n") } else { Ok(()) }
}
