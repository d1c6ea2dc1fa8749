//! The form `json`: one document or JSON Lines, streamed.
//!
//! A puzzle is a string, 81 cells, or nine rows. In a list it is a record by itself. In an object
//! it makes the object a record, under a key that is chosen once. Whatever else stands in a list
//! of records is a record without its puzzle.

mod lexer;
mod object;

use super::cells::{Cells, Notation};
use super::record::{Content, Records, Verdict};
use super::table::puzzle_in;
use super::{grids, names};
use crate::stream::reader::{Reader, is_whitespace};
use crate::stream::{Failure, Position, Result};
use arrayvec::ArrayVec;
use lexer::Lexer;
use object::Key;

/// The most arrays and objects inside one another.
const DEEPEST: usize = 32;

/// Whether the line at the cursor opens JSON, rather than a printed array or an `.sdk` section. A list
/// of numbers that `follows_words` is a printed grid under its title.
pub(super) fn starts_here(reader: &mut Reader, follows_words: bool) -> Result<bool> {
    reader.look_ahead(|reader| {
        let mut last = reader.skip(crate::stream::reader::is_blank)?;
        for depth in 0..=2 * DEEPEST {
            let Some(opening @ ('[' | '{')) = last else { return Ok(false) };
            reader.advance();
            last = reader.skip(is_whitespace)?;
            match (opening, last) {
                (_, Some('"')) | ('{', Some('}')) | ('[', Some(']')) => return Ok(true),
                ('{', _) => return Ok(false),
                (_, Some('0'..='9' | 'n')) => {
                    return Ok(!follows_words
                        && lists_json_cells(reader)?
                        && (depth > 0 || !ends_after_nine(reader)?));
                }
                _ => {}
            }
        }
        Ok(true)
    })
}

/// numpy leaves out the commas, or the zero of `5.0`.
fn lists_json_cells(reader: &mut Reader) -> Result<bool> {
    let mut last = None;
    while let Some(character) =
        reader.take_if(|found| found.is_ascii_digit() || "nul.".contains(found))?
    {
        last = Some(character);
    }
    Ok(last != Some('.') && reader.skip(is_whitespace)? == Some(','))
}

/// Whether the list, of which one value is read, is a row as Python prints one on each line.
fn ends_after_nine(reader: &mut Reader) -> Result<bool> {
    let mut commas = 0;
    while commas < 9
        && let Some(character) = reader.take_if(|found| found != ']' && found != '\n')?
    {
        commas += usize::from(character == ',');
    }
    Ok(commas == 8 && reader.peek()? == Some(']'))
}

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

/// Where a value starts: in the input, and in the lexer's transcript.
#[derive(Clone, Copy)]
struct Origin {
    position: Position,
    copied: usize,
}

/// An open array or object.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Its values without a puzzle, which are faults if records follow.
    without_puzzle: u64,
    first_without: Position,
    has_records: bool,
}

/// The values of an array, as far as they make one grid.
#[derive(Default)]
struct Grid {
    cells: ArrayVec<u16, 81>,
    values: usize,
    has_rows: bool,
    /// The first value that does not fit in.
    misfit: Option<Position>,
}

impl Grid {
    fn add(&mut self, value: &Value, position: Position) {
        let fits = match value {
            Value::Cell { cell, .. } if !self.has_rows => self.cells.try_push(*cell).is_ok(),
            Value::Row(row) => {
                let follows_rows =
                    std::mem::replace(&mut self.has_rows, true) || self.cells.is_empty();
                follows_rows && self.cells.try_extend_from_slice(row).is_ok()
            }
            _ => false,
        };
        self.values += 1;
        self.misfit = self.misfit.or((!fits).then_some(position));
    }

    fn puzzle(&self) -> Option<Cells> {
        self.cells.first_chunk().copied().filter(|_| self.misfit.is_none())
    }

    fn into_value(self, start: Position) -> Value {
        let (values, what) =
            (self.values, if self.has_rows { "9 rows of 9 cells" } else { "81 cells" });
        let fault = match (self.puzzle(), self.misfit) {
            (Some(cells), _) => return Value::Record(Content::Puzzle(cells)),
            (_, None) if values == 9 && !self.has_rows => {
                return Value::Row(std::array::from_fn(|at| self.cells[at]));
            }
            _ if !self.has_rows && self.cells.len() < 40 => return Value::Other,
            (_, Some(misfit)) => {
                Failure::text(misfit, format_args!("expected {what}, and this is none of them"))
            }
            (_, None) => Failure::text(start, format_args!("expected {what}, found {values}")),
        };
        Value::Record(Content::Broken(fault))
    }
}

struct Json<'a, 'r, 'o, 'w, 'p> {
    lexer: Lexer<'a, 'r>,
    records: &'a mut Records<'o, 'w, 'p>,
    notation: Notation,
    /// The first stands for the input, which is a list of documents.
    levels: ArrayVec<Level, { DEEPEST + 1 }>,
    /// The key of the puzzles, once an object has had one.
    key: Option<Key>,
}

/// Reads from `line` to the end of the input.
pub(super) fn read(reader: &mut Reader, line: u64, records: &mut Records) -> Result<()> {
    while reader.position().line < line && reader.take_if(|_| true)?.is_some() {}
    let (lexer, notation) =
        (Lexer::new(reader, records.wishes.keep.is_some()), records.wishes.notation);
    let levels = ArrayVec::from_iter([Level::default()]);
    let mut json = Json { lexer, records, notation, levels, key: None };
    while json.finds_document()? {
        let origin = json.origin();
        let value = json.document().or_else(|fault| json.recover(fault, origin))?;
        json.add_element(value, origin)?;
    }
    Ok(())
}

impl Json<'_, '_, '_, '_, '_> {
    fn origin(&self) -> Origin {
        Origin { position: self.lexer.reader.position(), copied: self.lexer.copy.end() }
    }

    /// Passes what may stand between documents: commas, code fences and comments.
    fn finds_document(&mut self) -> Result<bool> {
        loop {
            match self.lexer.peek()? {
                Some(',') => self.lexer.reader.advance(),
                Some(']' | '}') if self.records.wishes.is_fragment => self.lexer.reader.advance(),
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
        if !self.records.wishes.is_fragment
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
    fn recover(&mut self, fault: Failure, document: Origin) -> Result<Value> {
        let (reader, line) = (&mut *self.lexer.reader, document.position.line);
        let is_at_next_line = reader.position() == Position { line: line + 1, column: 1 }
            && reader.peek()? == Some('{');
        let may_hold_more = self.levels.iter().skip(1).any(|level| level.has_records);
        let can_go_on = (is_at_next_line || reader.position().line == line)
            && !may_hold_more
            && self.key.is_some();
        if !self.records.wishes.keeps_going || !fault.is_about_text() || !can_go_on {
            return Err(fault);
        }
        if !is_at_next_line {
            reader.skip(|character| character != '\n')?;
        }
        self.levels.truncate(1);
        self.lexer.copy.forget();
        Ok(Value::Record(Content::Broken(fault)))
    }

    /// The puzzles in a list are records only where it `is_listed`.
    fn value(&mut self, is_listed: bool) -> Result<Value> {
        let (next, origin) = (self.lexer.peek()?, self.origin());
        let Some(opening @ ('[' | '{')) = next else { return self.scalar() };
        if self.levels.try_push(Level::default()).is_err() {
            let message = format_args!("JSON is nested deeper than the limit of {DEEPEST}");
            return Err(Failure::text(origin.position, message));
        }
        self.lexer.take(opening)?;
        let value = match opening {
            '[' => self.array(origin, is_listed),
            _ => self.object(origin, is_listed),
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

    fn array(&mut self, start: Origin, is_listed: bool) -> Result<Value> {
        let mut grid = Grid::default();
        while self.has_next(']', grid.values == 0)? {
            let origin = self.origin();
            let value = self.value(is_listed)?;
            grid.add(&value, origin.position);
            if is_listed {
                self.add_element(value, origin)?;
            }
        }
        Ok(grid.into_value(start.position))
    }

    fn add_element(&mut self, value: Value, origin: Origin) -> Result<()> {
        let level = self.levels.last_mut().expect("the input is a level");
        let content = match value {
            Value::Records => return Ok(()),
            Value::Record(content) => content,
            _ if level.has_records => Content::Broken(self.lacks_puzzle(origin.position)),
            _ => {
                level.first_without =
                    if level.without_puzzle == 0 { origin.position } else { level.first_without };
                level.without_puzzle += 1;
                return Ok(());
            }
        };
        self.add_record(content, origin, None)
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
    /// `id` is its key in an object that maps ids to puzzles.
    #[inline(never)]
    fn add_record(&mut self, content: Content, origin: Origin, id: Option<&str>) -> Result<()> {
        for depth in 0..self.levels.len() {
            let level = std::mem::replace(
                &mut self.levels[depth],
                Level { has_records: true, ..Level::default() },
            );
            for _ in 0..level.without_puzzle {
                let (position, fault) =
                    (level.first_without, self.lacks_puzzle(level.first_without));
                self.keep(
                    &Content::Verdict(Verdict::Error),
                    Origin { position, copied: usize::MAX },
                    None,
                )?;
                self.records.add(Content::Broken(fault), position)?;
            }
        }
        self.keep(&content, origin, id)?;
        self.records.add(content, origin.position)
    }

    /// Has the record written as one line: an object as it came, and anything else inside one.
    fn keep(&mut self, content: &Content, origin: Origin, id: Option<&str>) -> Result<()> {
        let Some(name) = self.records.wishes.keep else { return Ok(()) };
        let records = &mut *self.records;
        let copy = self.lexer.copy.since(origin.copied);
        let members = copy.and_then(|copy| copy.strip_prefix('{')?.strip_suffix('}'));
        let namesakes = members.map_or(0, |members| {
            let is_key = |&(at, _): &(usize, &str)| {
                members[..at].ends_with('"')
                    && members[at..].split_once('"').is_some_and(|(_, rest)| rest.starts_with(':'))
            };
            members.match_indices(name).filter(is_key).count()
        });
        records.keep("{", "")?;
        match (members.or(id.and(copy)), copy, content) {
            (Some(""), ..) => {}
            (Some(members), ..) => records.keep(format_args!("{members},"), "")?,
            (_, Some(value), _) => records.keep(format_args!("\"puzzle\":{value},"), "")?,
            (_, None, Content::Puzzle(_)) => {
                return Err(Failure::text(
                    origin.position,
                    "the record is longer than the limit of 1 MiB for --keep",
                ));
            }
            _ => {}
        }
        records.keep(format_args!("\"{}\":\"", names::unused(name, namesakes)), "\"}")
    }
}
