//! Reads puzzle collections: one puzzle a line, or grids with titles, borders and comments.

use super::line::{Line, classify};
use super::spacers;
use super::{OnPuzzle, Puzzle};
use crate::simd::*;
use crate::stream::Position;
use crate::stream::message::Message;
use crate::stream::reader::{Reader, is_whitespace};
use crate::stream::{Failure, Result};
use arrayvec::ArrayVec;

/// How many lines are examined to tell what an ambiguous one is.
const LOOK_AHEAD: usize = 100;

#[derive(Default)]
pub(super) struct Collection {
    line: Vec<u8>,
    /// The empty rows still to skip before the next grid, once that is known.
    spacers_left: Option<usize>,
    /// How many there were after an earlier grid.
    usual_spacers: Option<usize>,
    /// Nothing but spacers has come since a grid.
    follows_grid: bool,
    met_end_word: bool,
}

pub(super) fn read(reader: &mut Reader, on_puzzle: &mut OnPuzzle) -> Result<Option<&'static str>> {
    let mut collection = Collection::default();
    let mut is_empty = true;
    while let Some((cells, position)) = collection.next(reader)? {
        on_puzzle(Puzzle::Text(&cells), position)?;
        is_empty = false;
    }
    if is_empty {
        return Err(reader.expected("a puzzle"));
    }
    Ok(collection.met_end_word.then_some("the word end"))
}

/// Takes a line of exactly 81 cells, if that is next.
#[inline]
pub(super) fn take_plain_line(reader: &mut Reader, cells: &mut [u8; 81]) -> Result<bool> {
    let Some(lines) = reader.lines(81)? else { return Ok(false) };
    let (Some(line), stride) = (lines.get(0), lines.stride()) else { return Ok(false) };
    let is_plain = dispatch!(simd => {
        let mut is_plain = true;
        for at in [0, 32, 49] {
            let text = load32(simd, &line[at..]);
            is_plain &= (text.simd_eq(b'.') | (text - b'0').simd_le(9)).all_true();
        }
        is_plain
    });
    cells.copy_from_slice(&line[..81]);
    reader.skip_lines(is_plain.into(), stride);
    Ok(is_plain)
}

impl Collection {
    fn next_line(&mut self, reader: &mut Reader) -> Result<Option<Line>> {
        Ok(reader.read_line(&mut self.line)?.then(|| classify(&self.line)))
    }

    /// The next puzzle, and where it starts.
    #[inline]
    pub fn next(&mut self, reader: &mut Reader) -> Result<Option<([u8; 81], Position)>> {
        let mut cells = [0; 81];
        reader.finish_line_end()?;
        let start = reader.position();
        if take_plain_line(reader, &mut cells)? {
            return Ok(Some((cells, start)));
        }
        let mut title = None;
        loop {
            let start = reader.position();
            let line = self.next_line(reader)?;
            if !matches!(line, Some(Line::EmptyFields { .. })) {
                (self.follows_grid, self.spacers_left) = (false, None);
            }
            let first_row = match line {
                Some(Line::Puzzle(cells)) => return Ok(Some((cells, start))),
                Some(Line::Row(row)) => row,
                Some(Line::EmptyFields { is_row: true }) if !self.is_spacer(reader, start)? => {
                    [b'0'; 9]
                }
                Some(Line::Blank | Line::Decoration | Line::EmptyFields { .. }) => continue,
                Some(Line::Broken { offset, message }) => {
                    return Err(broken(start, offset, message));
                }
                Some(Line::Title) if title.is_none() && self.line.trim_ascii() == b"end" => {
                    self.met_end_word = true;
                    return Ok(None);
                }
                Some(Line::Title) if title.is_none() => {
                    title = Some(start);
                    continue;
                }
                Some(Line::Title) | None => {
                    let stray = |title| {
                        Failure::text(
                            title,
                            "expected a puzzle, found words with no grid after them",
                        )
                    };
                    return title.map_or(Ok(None), |title| Err(stray(title)));
                }
            };
            cells[..9].copy_from_slice(&first_row);
            self.read_other_rows(reader, start, &mut cells)?;
            (self.follows_grid, self.spacers_left) = (true, None);
            return Ok(Some((cells, start)));
        }
    }

    fn read_other_rows(
        &mut self,
        reader: &mut Reader,
        grid_start: Position,
        cells: &mut [u8; 81],
    ) -> Result<()> {
        for (index, row) in cells.as_chunks_mut::<9>().0.iter_mut().enumerate().skip(1) {
            let short = |at, found: &str| {
                let grid = grid_start.line;
                Failure::text(
                    at,
                    format_args!(
                        "expected row {} of the grid that starts on line {grid}, found {found}",
                        index + 1
                    ),
                )
            };
            *row = loop {
                let start = reader.position();
                match self.next_line(reader)? {
                    Some(Line::Row(row)) => break row,
                    Some(Line::EmptyFields { is_row: true }) => break [b'0'; 9],
                    // A grid that lacks a row must not borrow one from the next.
                    Some(gap @ (Line::Blank | Line::Decoration))
                        if index % 3 != 0 && self.rows_ahead(reader, &gap)?.len() == 9 =>
                    {
                        return Err(short(start, "a gap and then a whole grid"));
                    }
                    Some(Line::Blank | Line::Decoration | Line::EmptyFields { .. }) => {}
                    Some(Line::Broken { offset, message }) => {
                        return Err(broken(start, offset, message));
                    }
                    Some(Line::Title) => return Err(short(start, "words")),
                    Some(Line::Puzzle(_)) => return Err(short(start, "a whole puzzle")),
                    None => return Err(short(start, "the end of the input")),
                }
            };
        }
        Ok(())
    }

    /// For each of the rows before the next `gap` or blank line, whether it is empty.
    fn rows_ahead(
        &mut self,
        reader: &mut Reader,
        gap: &Line,
    ) -> Result<ArrayVec<bool, { LOOK_AHEAD + 1 }>> {
        reader.look_ahead(|reader| {
            let mut rows = ArrayVec::new();
            for _ in 0..LOOK_AHEAD {
                match self.next_line(reader)? {
                    // What is looked at stays in memory.
                    _ if self.line.len() > 4096 => break,
                    Some(Line::Row(_)) => rows.push(false),
                    Some(Line::EmptyFields { is_row: true }) => rows.push(true),
                    Some(Line::Decoration) if *gap == Line::Blank => {}
                    _ => break,
                }
            }
            Ok(rows)
        })
    }

    /// Whether the empty row just read stands between grids.
    fn is_spacer(&mut self, reader: &mut Reader, at: Position) -> Result<bool> {
        let spacers = match self.spacers_left {
            Some(left) => left,
            None => {
                let mut is_empty = self.rows_ahead(reader, &Line::Decoration)?;
                is_empty.insert(0, true);
                let rows =
                    spacers::RowsAhead { is_empty: &is_empty, is_cut_short: is_empty.is_full() };
                let found = spacers::count(&rows, self.follows_grid, self.usual_spacers);
                self.usual_spacers = if self.follows_grid { found } else { self.usual_spacers };
                found.ok_or_else(|| {
                    let advice = "write 0 in one of its cells, or delete it";
                    Failure::text(
                        at,
                        format_args!(
                            "cannot tell whether this empty row belongs to a grid; {advice}"
                        ),
                    )
                })?
            }
        };
        self.spacers_left = spacers.checked_sub(1);
        Ok(spacers > 0)
    }
}

fn broken(line_start: Position, offset: usize, message: Message) -> Failure {
    Failure::text(Position { column: line_start.column + offset as u64, ..line_start }, &*message)
}

/// Lines of 729 characters: for each cell, each digit in its place or a `.` if it is ruled out.
pub(super) fn read_pencil_marks(reader: &mut Reader, on_puzzle: &mut OnPuzzle) -> Result<()> {
    let mut comment = Vec::new();
    while let Some(first) = reader.skip(is_whitespace)? {
        if first == '#' {
            reader.read_line(&mut comment)?;
            continue;
        }
        let (start, mut masks) = (reader.position(), [0; 81]);
        for mask in &mut masks {
            for (bit, digit) in ('1'..='9').enumerate() {
                let mark = reader.take_if(|mark| mark == digit || mark == '.' || mark == '0')?;
                let mark = mark.ok_or_else(|| {
                    reader.expected(format_args!("{digit} or . (a line has 729 marks)"))
                })?;
                *mask |= u16::from(mark == digit) << bit;
            }
        }
        if reader.peek()?.is_some_and(|next| !is_whitespace(next)) {
            return Err(reader.expected("the end of the line after 729 marks"));
        }
        on_puzzle(Puzzle::Marks(&masks), start)?;
    }
    Ok(())
}
