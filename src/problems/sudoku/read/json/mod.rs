//! The form `json`: one document or JSON Lines, streamed.
//!
//! A puzzle is a string, 81 cells, or nine rows. In a list it is a record by itself. In an object
//! it makes the object a record, under a key that is chosen once. Whatever else stands in a list
//! of records is a record without its puzzle.

mod grid;
mod keep;
mod lexer;
mod object;
mod start;

pub(super) use start::starts_here;

use super::cells::Notation;
use super::record::{Content, Records, Verdict};
use super::table::puzzle_in;
use super::{grids, names};
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayVec;
use grid::JsonGrid;
use keep::Kept;
use lexer::Lexer;
use object::Key;

/// The most arrays and objects inside one another. A puzzle is solved at the bottom of them, within
/// the promised stack, so the functions that recur are small and nothing is inlined into them.
const DEEPEST: usize = 32;

/// What a value has turned out to be.
enum Value {
    /// `is_empty` for `null` and `""`.
    Cell {
        cell: u16,
        is_empty: bool,
    },
    Row([u16; 9]),
    /// A puzzle, something that was meant as one, or our verdict on one.
    Record(Content),
    /// It held records, which are passed on.
    Records,
    Other,
}

/// Where a value starts, and how it would be kept.
#[derive(Clone, Copy)]
struct Origin {
    position: Position,
    kept: Kept,
}

/// An open array or object.
#[derive(Clone, Copy, Default)]
struct Level {
    is_array: bool,
    /// Its values without a puzzle, which are faults if records follow.
    without_puzzle: u64,
    first_without: Position,
    has_records: bool,
}

struct Json<'a, 'r, 'o, 'w, 'p> {
    lexer: Lexer<'a, 'r>,
    records: &'a mut Records<'o, 'w, 'p>,
    notation: Notation,
    /// The first stands for the input, which is a list of documents.
    levels: ArrayVec<Level, { DEEPEST + 1 }>,
    /// The key of the puzzles, once an object has had one.
    key: Option<Key>,
    /// A puzzle that was passed over, because it lies inside another record.
    unlisted: Option<Position>,
}

/// Reads from `line` to the end of the input.
pub(super) fn read(reader: &mut Reader, line: u64, records: &mut Records) -> Result<()> {
    while reader.position().line < line && reader.take_if(|_| true)?.is_some() {}
    let (lexer, notation) =
        (Lexer::new(reader, records.options.keep.is_some()), records.options.notation);
    let levels = ArrayVec::from_iter([Level::default()]);
    let mut json = Json { lexer, records, notation, levels, key: None, unlisted: None };
    while json.finds_document()? {
        let origin = json.origin();
        match json.document() {
            Ok(value) => json.add_element(&value, origin)?,
            Err(fault) => json.recover(fault, origin)?,
        }
    }
    Ok(())
}

impl Json<'_, '_, '_, '_, '_> {
    fn origin(&self) -> Origin {
        Origin {
            position: self.lexer.reader.position(),
            kept: Kept::Value(self.lexer.transcript.end()),
        }
    }

    /// Passes what may stand between documents: commas, code fences and comments.
    fn finds_document(&mut self) -> Result<bool> {
        loop {
            match self.lexer.peek()? {
                Some(',') => self.lexer.reader.advance(),
                Some(']' | '}') if self.records.options.is_fragment => self.lexer.reader.advance(),
                Some('`' | '#' | '/') => {
                    self.lexer.reader.skip(|character| character != '\n')?;
                }
                next => return Ok(next.is_some()),
            }
        }
    }

    fn document(&mut self) -> Result<Value> {
        let value = self.value(true)?;
        // A fragment may start among the members of an object.
        if !self.records.options.is_fragment
            || matches!(value, Value::Records)
            || !self.lexer.take(':')?
        {
            return Ok(value);
        }
        let is_listed = !names::means_solution(&self.lexer.text.written);
        Ok(match self.value(is_listed)? {
            puzzle @ Value::Record(_) if is_listed => puzzle,
            _ => Value::Records,
        })
    }

    /// In JSON Lines, a run that keeps going takes up the next line after one that is not JSON.
    fn recover(&mut self, fault: Failure, document: Origin) -> Result<()> {
        let (reader, line) = (&mut *self.lexer.reader, document.position.line);
        let is_at_next_line = reader.position() == Position { line: line + 1, column: 1 }
            && reader.peek()? == Some('{');
        let may_hold_more = self.levels.iter().skip(1).any(|level| level.has_records);
        let can_go_on = (is_at_next_line || reader.position().line == line)
            && !may_hold_more
            && self.key.is_some();
        if !self.records.options.keeps_going || !fault.is_about_text() || !can_go_on {
            return Err(fault);
        }
        if !is_at_next_line {
            reader.skip(|character| character != '\n')?;
        }
        self.levels.truncate(1);
        self.add_record(Content::Broken(fault), Origin { kept: Kept::Nothing, ..document })
    }

    /// The puzzles in a list are records only where it `is_listed`.
    fn value(&mut self, is_listed: bool) -> Result<Value> {
        let (next, origin) = (self.lexer.peek()?, self.origin());
        let Some(opening @ ('[' | '{')) = next else { return self.scalar() };
        if self.levels.try_push(Level { is_array: opening == '[', ..Level::default() }).is_err() {
            let message = format_args!("JSON is nested deeper than the limit of {DEEPEST}");
            return Err(Failure::text(origin.position, message));
        }
        self.lexer.take(opening)?;
        let value = match opening {
            '[' => self.array(origin, is_listed),
            _ => self.object(origin, is_listed).map(|()| Value::Other),
        }?;
        Ok(if self.levels.pop().is_some_and(|level| level.has_records) {
            Value::Records
        } else {
            value
        })
    }

    /// Whether another value comes before `closing`. A comma may stand before that too.
    fn has_next(&mut self, closing: char, is_first: bool) -> Result<bool> {
        let is_parted = is_first || self.lexer.take(',')?;
        match self.lexer.take(closing)? {
            false if !is_parted => {
                Err(self.lexer.reader.expected(format_args!("',' or '{closing}'")))
            }
            is_closed => Ok(!is_closed),
        }
    }

    #[inline(never)]
    fn scalar(&mut self) -> Result<Value> {
        self.lexer.scalar()?;
        let (text, notation) = (&self.lexer.text, self.notation);
        let bytes = text.bytes.trim_ascii();
        if let Some(cell) = notation.cell(bytes) {
            return Ok(Value::Cell { cell, is_empty: bytes.is_empty() });
        }
        Ok(match (Verdict::of(bytes), puzzle_in(text, text.whole(), notation)) {
            (Some(verdict), _) => Value::Record(Content::Verdict(verdict)),
            (_, Ok(Some(cells))) => Value::Record(Content::Puzzle(cells)),
            (_, Err(fault)) if fault.is_about_text() => Value::Record(Content::Broken(fault)),
            (_, Err(failure)) => return Err(failure),
            (_, Ok(None)) => grids::row_in(text, notation)?.map_or(Value::Other, Value::Row),
        })
    }

    #[inline(never)]
    fn array(&mut self, start: Origin, is_listed: bool) -> Result<Value> {
        let (mut grid, mut follows_puzzle) = (JsonGrid::default(), false);
        let is_row_of_table = self.levels[self.levels.len() - 2].is_array;
        while self.has_next(']', grid.values == 0)? {
            let origin = self.origin();
            let value = self.value(is_listed)?;
            grid.add(&value, origin.position);
            let has_blanks = self.has_blanks(&value);
            // `[[puzzle, solution], …]` has one record in each pair.
            let is_solution =
                is_row_of_table && grid.values == 2 && follows_puzzle && has_blanks == Some(false);
            follows_puzzle = has_blanks == Some(true);
            if !is_listed && follows_puzzle {
                self.unlisted = Some(origin.position);
            } else if is_listed && !is_solution {
                self.add_element(&value, origin)?;
            }
        }
        Ok(grid.into_value(start.position))
    }

    /// `None` for anything but a puzzle.
    fn has_blanks(&self, value: &Value) -> Option<bool> {
        let Value::Record(Content::Puzzle(cells)) = value else { return None };
        Some(self.notation.has_blanks(cells))
    }

    #[inline(never)]
    fn add_element(&mut self, value: &Value, origin: Origin) -> Result<()> {
        let level = self.levels.last_mut().expect("the input is a level");
        let content = match value {
            Value::Records => return Ok(()),
            Value::Record(content) => content.try_clone(),
            _ if level.has_records => Content::Broken(self.lacks_puzzle(origin.position)),
            _ => {
                level.first_without =
                    if level.without_puzzle == 0 { origin.position } else { level.first_without };
                level.without_puzzle += 1;
                return Ok(());
            }
        };
        self.add_record(content, origin)
    }

    fn lacks_puzzle(&self, position: Position) -> Failure {
        match &self.key {
            Some(key) => Failure::text(
                position,
                format_args!("expected a puzzle under the key {key}, found none"),
            ),
            None => {
                Failure::text(position, "expected a puzzle in this list of puzzles, found none")
            }
        }
    }

    /// Passes on a record, after the values before it that have now turned out to lack a puzzle.
    #[inline(never)]
    fn add_record(&mut self, content: Content, origin: Origin) -> Result<()> {
        for depth in 0..self.levels.len() {
            let level = self.levels[depth];
            self.levels[depth] = Level { has_records: true, without_puzzle: 0, ..level };
            for _ in 0..level.without_puzzle {
                let (position, fault) =
                    (level.first_without, self.lacks_puzzle(level.first_without));
                self.keep(Kept::Nothing, position)?;
                self.records.add(Content::Broken(fault), position)?;
            }
        }
        self.keep(origin.kept, origin.position)?;
        self.records.add(content, origin.position)
    }
}
