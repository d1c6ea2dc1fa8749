//! Puzzles from a text in memory.

use super::item::Item;
use super::layout::Spelling;
use super::sniff::Request;
use super::spelling::{Cells, Speller};
use super::{Entry, Plan, Puzzle, Verdict};
use crate::Error;
use crate::memory::TryGrow;
use crate::problems::Common;
use crate::problems::sudoku::RunSettings;
use crate::problems::sudoku::symbols::Symbols;
use crate::problems::sudoku::variant::GivenSize;
use crate::stream::reader::{Reader, is_space};
use crate::stream::warnings::Warnings;
use crate::stream::{Failure, Position, Result, Source};
use crate::sudoku::Grid;

/// A text as a source. The reader gives back what it did not need, which leaves the length `used`.
struct TrackedText<'a> {
    text: &'a [u8],
    used: usize,
}

impl Source for TrackedText<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        Source::read(&mut &self.text[self.used..], buffer).inspect(|len| self.used += len)
    }

    fn is_ready(&mut self) -> bool {
        true
    }

    fn is_shared(&self) -> bool {
        true
    }

    fn take_back(&mut self, bytes: &[u8]) -> Result<bool> {
        self.used -= bytes.len();
        Ok(true)
    }
}

/// The cells with `.` for a blank, or the verdict that stands in their place.
type First = std::result::Result<[u8; 81], Error>;

/// The first record of `text`, and the bytes up to its end.
pub(crate) fn parse_first(text: &[u8]) -> Result<(First, usize)> {
    let is_fragment = matches!(text.trim_ascii(), [b',' | b']' | b'}', .., b']' | b'}']);
    let settings = &RunSettings::default();
    let given = GivenSize { side: Some(9), symbols: None };
    // Each call sniffs again, so it starts with the least that can outvote a spoilt record.
    let request =
        &Request { is_fragment, sample_records: 4, ..Request::new(settings.reading, given) };
    let source = &mut TrackedText { text, used: 0 };
    let reader = &mut Reader::new(source, None);
    let (mut first, ignore) = (None, &mut |_: &_| ());
    let read = Plan::for_request(reader, Common::default(), settings, request)?.read(
        reader,
        &Warnings::new(ignore),
        &mut |record| {
            first = Some(match record.entry {
                Entry::Puzzle(Puzzle::Text(cells)) => {
                    Ok(cells.map(|cell| if cell == b'0' { b'.' } else { cell }))
                }
                Entry::Verdict(Verdict::NoSolution) => Err(Error::NoSolution),
                Entry::Verdict(Verdict::SeveralSolutions) => Err(Error::SeveralSolutions),
                _ => {
                    return Err(Failure::text(
                        record.position,
                        "expected a puzzle, found the word error",
                    ));
                }
            });
            Err(Failure::HAS_ENOUGH)
        },
    );
    let Some(first) = first else {
        return Err(read.err().unwrap_or_else(|| reader.expected("a puzzle")));
    };
    if reader.position().column > 1 && reader.skip(is_space)? == Some('\n') {
        reader.advance();
    }
    reader.finish_line_end()?;
    reader.give_back()?;
    Ok((first, source.used))
}

/// A text that is just the cells of one grid.
pub(crate) fn parse_cells(text: &str, side: usize, symbols: Symbols) -> Result<Grid> {
    let (item, cells) = (&mut Item::default(), &mut Cells::default());
    item.add(Position::default(), |bytes| Ok(bytes.try_extend(text.trim().as_bytes())?))?;
    Speller::new(Spelling { side, symbols, is_marks: false }).read(
        item,
        0..item.bytes.len(),
        side * side,
        cells,
    )?;
    Ok(cells.to_grid(side))
}
