//! Makes records of the lines of a collection whose side and symbols are known.

use super::alphabet::Alphabet;
use super::marks::{Mark, NUMBER};
use super::scanner::{Fit, Found, Place, Scanner};
use super::{Size, blank_of_strokes, is_stroke};
use crate::problems::sudoku::read::cells::{Notation, is_blank};
use crate::problems::sudoku::read::record::{Content, Entry, Puzzle, Records};
use crate::problems::sudoku::read::syntax::{Line, any_form};
use crate::problems::sudoku::read::table::spacers::{RowsAhead, Spacers};
use crate::problems::sudoku::read::table::{DELIMITERS, Fields, close_quote};
use crate::problems::sudoku::read::text::{Text, words};
use crate::problems::sudoku::read::titles::Titles;
use crate::problems::sudoku::read::{grids, names};
use crate::problems::sudoku::symbols::Symbols;
use crate::problems::sudoku::{Column, Form};
use crate::stream::message::{harmless, quote};
use crate::stream::reader::Reader;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::Grid;
use arrayvec::ArrayVec;
use std::fmt::{self, Display};

/// So many rows are looked at to tell what an empty one is: four of the largest grids, and spacers.
const MOST_ROWS_AHEAD: usize = 112;

struct Collection<'a, 'o, 'w, 'p> {
    records: &'a mut Records<'o, 'w, 'p>,
    size: Size,
    alphabet: Alphabet,
    text: Text,
    scanner: Scanner,
    titles: Titles,
    spacers: Spacers,
    /// The last line of words with fields, while there is no record yet.
    header: Option<(Text, Fields)>,
    /// The field of the puzzles, once it is named or seen.
    column: Option<usize>,
    /// The puzzles so far have come with their solutions.
    has_solutions: bool,
    /// A puzzle as it is read. Of a grid, so many rows are there.
    square: Grid,
    rows: usize,
    start: Position,
    /// The grid's first spoilt row, in a run that keeps going.
    fault: Option<Failure>,
    /// A blank line stands between its first two rows, and so between any two.
    is_spread_out: bool,
}

/// Returns what ended the input, unless that was its end.
#[inline(never)]
pub(crate) fn read(
    reader: &mut Reader,
    &size: &Size,
    records: &mut Records,
) -> Result<Option<&'static str>> {
    let mut alphabet = Alphabet::new(size.symbols, size.side);
    if size.is_in_doubt {
        alphabet.refuse_zero();
    }
    let column = match records.options.reading.column {
        Some(Column::Numbered(0)) => return Err(Failure::usage("columns count from 1")),
        Some(Column::Numbered(number)) => Some(number - 1),
        _ => None,
    };
    let (text, scanner, titles, header, has_solutions, rows, start, fault, is_spread_out) =
        Default::default();
    let square = Grid::blank(size.side);
    let collection = &mut Collection {
        records,
        size,
        alphabet,
        text,
        scanner,
        titles,
        spacers: Spacers::default(),
        header,
        column,
        has_solutions,
        square,
        rows,
        start,
        fault,
        is_spread_out,
    };
    let mut end = None;
    while end.is_none() && collection.text.read_line(reader)? {
        end = collection.take_line(reader)?;
    }
    collection.break_off_grid(end.unwrap_or("the end of the input"))?;
    let lost = collection.titles.finish(collection.records.warnings);
    collection.records.add_lost(lost).map(|()| end)
}

fn is_empty_row(text: &Text) -> bool {
    text.bytes.iter().any(|byte| DELIMITERS.contains(byte))
        && text.bytes.iter().all(|byte| DELIMITERS.contains(byte) || b" \"".contains(byte))
}

impl Collection<'_, '_, '_, '_> {
    fn take_line(&mut self, reader: &mut Reader) -> Result<Option<&'static str>> {
        let known = any_form(self.text.bytes.trim_ascii(), Notation::Digits, &self.text);
        let tabs = self.text.bytes.iter().filter(|&&byte| byte == b'\t').count();
        if !is_empty_row(&self.text) {
            self.spacers.note_other_line();
        }
        match known {
            Some(Line::EndWord) => return Ok(Some("the word end")),
            Some(Line::Blank) if tabs + 1 != self.size.side || tabs == 0 => {
                self.take_blank_line()?
            }
            Some(Line::Record(content)) => {
                self.scanner.has_fields = false;
                self.add_line(content)?;
            }
            Some(Line::Blank) | None => {
                close_quote(reader, &mut self.text)?;
                self.scanner.split(&mut self.text)?;
                self.take_cells(reader)?;
            }
            Some(_) => {}
        }
        Ok(None)
    }

    /// A grid that lacks a row must not borrow one from the next.
    fn take_blank_line(&mut self) -> Result<()> {
        let band = self.records.rules.box_shape().map_or(self.size.side, |[rows, _]| rows);
        self.is_spread_out |= self.rows == 1;
        if self.rows.is_multiple_of(band) || self.is_spread_out {
            Ok(())
        } else {
            self.break_off_grid("a blank line")
        }
    }

    fn take_cells(&mut self, reader: &mut Reader) -> Result<()> {
        let alphabet = &self.alphabet;
        let found = self
            .scanner
            .scan(&self.text, self.size.side, self.column, &|marks| Fit::of(marks, alphabet));
        let marks = &self.scanner.marks;
        let is_border =
            blank_of_strokes(marks).is_some_and(|stroke| self.size.stroke != Some(stroke));
        let is_words = || grids::is_words(&self.text.bytes) && !self.looks_like_cells();
        match found {
            Found::Row | Found::Puzzle(_)
                if is_border && (found == Found::Row || self.size.is_grids) =>
            {
                Ok(())
            }
            Found::Row | Found::Puzzle(_)
                if Fit::of(marks, alphabet) == Fit::Foreign && is_words() =>
            {
                self.take_words()
            }
            Found::Row if self.rows == 0 && is_empty_row(&self.text) => {
                match self.is_spacer(reader)? {
                    Some(true) => Ok(()),
                    Some(false) => self.add_row(None),
                    None => Err(self.text.fault(0, Spacers::DOUBT)),
                }
            }
            Found::Row if self.records.options.reading.form != Some(Form::Lines) => {
                self.add_row(None)
            }
            Found::Puzzle(place) => self.add_puzzle(place),
            _ if grids::is_rule(self.text.bytes.trim_ascii()) => Ok(()),
            _ if is_words() && !self.is_record_of_table() => self.take_words(),
            _ if self.size.is_grids => self.add_row(Some(self.miscounted())),
            _ => self.add_line(Content::Broken(self.miscounted())),
        }
    }

    fn is_spacer(&mut self, reader: &mut Reader) -> Result<Option<bool>> {
        if self.spacers.is_undecided() {
            let (side, mut text, mut scanner) =
                (self.size.side, Text::default(), Scanner::default());
            let mut is_empty = ArrayVec::<_, MOST_ROWS_AHEAD>::from_iter([true]);
            reader.look_ahead(|reader| {
                while !is_empty.is_full() && text.read_line(reader)? {
                    scanner.split(&mut text)?;
                    if scanner.scan(&text, side, None, &|_| Fit::Open) != Found::Row {
                        break;
                    }
                    is_empty.push(is_empty_row(&text));
                }
                Ok(())
            })?;
            self.spacers.decide(&RowsAhead {
                is_empty: &is_empty,
                side,
                is_cut_short: is_empty.is_full(),
            });
        }
        Ok(self.spacers.take_empty_row())
    }

    /// Whether a line is more likely a damaged row or puzzle than a title.
    fn looks_like_cells(&self) -> bool {
        let bytes = &self.text.bytes;
        words(bytes, self.text.whole(), |byte| !grids::is_between_cells(byte)).any(|word| {
            let word = &bytes[word];
            let cells =
                word.iter().filter(|&&byte| self.alphabet.digit(byte.into()).is_some()).count();
            let has_blanks = word.iter().filter(|&&byte| is_blank(byte)).count() > 1;
            5 * cells >= 4 * word.len()
                && (word.len() > 30 || (has_blanks && 2 * word.len() > self.size.side))
        })
    }

    /// A line with the puzzles' column is a record, unless it repeats the header or may be the header.
    fn is_record_of_table(&self) -> bool {
        let fields = &self.scanner.fields;
        let is_in_table = |column| {
            self.scanner.has_fields
                && column < fields.len()
                && names::puzzle_rank(fields.name(&self.text, column)).is_none()
        };
        let is_number = |field: &str| field.parse::<u64>().is_ok();
        let is_under = |(text, header): &(Text, Fields)| {
            // A title is padded with empty fields to the table's width.
            let names = || (0..header.len()).map(|column| header.name(text, column));
            let names_puzzles = names().any(|name| names::puzzle_rank(name).is_some());
            self.scanner.has_fields
                && header.len() == fields.len()
                && names().skip(1).any(|name| !name.is_empty())
                && (is_number(fields.name(&self.text, 0))
                    || (names_puzzles && self.column.is_some_and(is_in_table)))
        };
        match self.records.is_empty() {
            true => self.header.as_ref().is_some_and(is_under),
            false => self.column.is_some_and(is_in_table),
        }
    }

    fn take_words(&mut self) -> Result<()> {
        self.break_off_grid("words")?;
        let lost = self.titles.add(&self.text)?;
        if self.records.is_empty() && self.scanner.has_fields {
            let fields = &self.scanner.fields;
            let names = (0..fields.len()).map(|column| (fields.name(&self.text, column), column));
            self.column = match self.records.options.reading.column {
                Some(Column::Named(wanted)) => { names }
                    .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
                    .map(|(_, column)| column),
                Some(Column::Numbered(_)) => self.column,
                None => names
                    .filter_map(|(name, column)| Some((names::puzzle_rank(name)?, column)))
                    .min()
                    .map(|(_, column)| column),
            };
            self.header =
                Some((std::mem::take(&mut self.text), std::mem::take(&mut self.scanner.fields)));
        }
        self.records.add_lost(lost)
    }

    fn miscounted(&self) -> Failure {
        let (side, bytes) = (self.size.side, &self.text.bytes);
        let field = self
            .column
            .filter(|_| self.scanner.has_fields)
            .and_then(|column| self.scanner.fields.ranges.get(column));
        let range =
            field.cloned().unwrap_or_else(|| grids::without_comment(bytes, self.text.whole()));
        let is_foreign = |&at: &usize| {
            !grids::is_between_cells(bytes[at])
                && !bytes[at].is_ascii_alphanumeric()
                && !is_blank(bytes[at])
        };
        if let Some(offset) = range.clone().find(is_foreign) {
            return self.text.expected(offset, self.cell_words());
        }
        let words = words(bytes, range.clone(), |byte| !grids::is_between_cells(byte));
        let is_numbers = matches!(self.size.symbols, Symbols::Numbers { .. });
        let found = if is_numbers { words.count() } else { words.map(|word| word.len()).sum() };
        let wanted = fmt::from_fn(|f| match field {
            Some(_) => write!(f, "a puzzle of {} cells", side * side),
            None => write!(f, "a row of {side} cells or a puzzle of {}", side * side),
        });
        let message =
            format_args!("expected {wanted}, since this input is {side}×{side}, found {found}");
        self.text.fault(range.start, message)
    }

    fn cell_words(&self) -> impl Display {
        let range = self.size.symbols.range(self.size.side);
        fmt::from_fn(move |f| {
            write!(f, "a cell ({range}, or a blank such as .; --symbols names others)")
        })
    }

    /// Puts the scanner's cells into the square, from `first` on.
    fn copy_cells(&mut self, first: usize) -> Result<()> {
        for (cell, &(mark, offset)) in (first..).zip(&self.scanner.marks.cells) {
            let Some(digit) = self.alphabet.digit(mark) else {
                return Err(self.foreign(mark, offset as usize));
            };
            self.square.set(cell, digit);
        }
        Ok(())
    }

    fn foreign(&self, mark: Mark, offset: usize) -> Failure {
        match mark.checked_sub(NUMBER) {
            Some(number) => self
                .text
                .fault(offset, format_args!("expected {}, found {number}", self.cell_words())),
            None => self.text.expected(offset, self.cell_words()),
        }
    }

    fn add_puzzle(&mut self, place: Place) -> Result<()> {
        self.break_off_grid("another record")?;
        self.size.is_grids = false;
        if self.records.options.reading.column.is_none() {
            self.column = self.column.or(place.column);
        }
        let copied = self.copy_cells(0);
        let first = self.scanner.marks.cells[0].1 as usize;
        let is_only_solution = || {
            let follows_cut_puzzle = || {
                words(&self.text.bytes, 0..first, |byte| !grids::is_between_cells(byte)).any(
                    |word| {
                        2 * word.len() > self.square.cells().len()
                            && self.text.bytes[word].contains(&b'.')
                    },
                )
            };
            !self.square.cells().contains(&0)
                && (follows_cut_puzzle()
                    || (self.has_solutions
                        && place.column.is_none()
                        && self.text.bytes.len() < 2 * self.square.cells().len()))
        };
        let fault = match (copied, place.rival) {
            (Err(fault), _) => fault,
            (_, Some(rival)) => self.text.fault(rival, "a second puzzle on this line; put each on a line of its own, or choose one with --column"),
            _ if is_only_solution() => self.text.fault(first, "expected a puzzle, found only a solution"),
            _ => {
                self.has_solutions |= place.has_solution;
                self.keep_line()?;
                return self.pass_on(self.text.start);
            }
        };
        self.add_line(Content::Broken(fault))
    }

    /// Passes on a record of one line that is no puzzle.
    fn add_line(&mut self, content: Content) -> Result<()> {
        self.break_off_grid("another record")?;
        self.keep_line()?;
        self.titles.note_record(self.records.warnings);
        self.records.add(content, self.text.start)
    }

    fn keep_line(&mut self) -> Result<()> {
        if let (Some(Column::Named(name)), None) =
            (self.records.options.reading.column, self.column)
        {
            return Err(self.text.fault(
                0,
                format_args!("no header above this line has the column {}", quote(name)),
            ));
        }
        let fields = &self.scanner.fields;
        if !self.scanner.has_fields {
            return self.records.keep(format_args!("{}\t", harmless(&self.text.written)), "");
        }
        let shape = (fields.delimiter, fields.len());
        if let Some((text, header)) =
            self.header.take().filter(|(_, header)| (header.delimiter, header.len()) == shape)
        {
            header.keep_header(&text, shape, self.records)?;
        }
        fields.keep_record(&self.text, shape, self.records)
    }

    fn add_row(&mut self, fault: Option<Failure>) -> Result<()> {
        if self.rows == 0 {
            (self.start, self.size.is_grids, self.is_spread_out) = (self.text.start, true, false);
        }
        let stroke = self.scanner.marks.iter().find(|&mark| is_stroke(mark));
        self.size.stroke = self.size.stroke.or(stroke.filter(|_| fault.is_none()));
        match fault.or_else(|| self.copy_cells(self.rows * self.size.side).err()) {
            Some(fault) if !self.records.options.keeps_going || !fault.is_about_text() => {
                return Err(fault);
            }
            fault => self.fault = self.fault.take().or(fault),
        }
        self.rows += 1;
        if self.rows == self.size.side { self.finish_grid() } else { Ok(()) }
    }

    /// Ends a grid that is short of rows, if one was begun.
    fn break_off_grid(&mut self, found: &str) -> Result<()> {
        if self.rows == 0 {
            return Ok(());
        }
        let (row, side, line) = (self.rows + 1, self.size.side, self.start.line);
        let message = format_args!(
            "expected row {row} of the {side}×{side} grid that starts on line {line}, found {found}"
        );
        self.fault = self.fault.take().or_else(|| Some(Failure::text(self.text.start, message)));
        self.finish_grid()
    }

    /// Passes on the grid, or its fault.
    fn finish_grid(&mut self) -> Result<()> {
        self.rows = 0;
        self.spacers.note_grid();
        let cells = if self.fault.is_none() { self.square.cells() } else { &[] };
        self.records.keep_grid(&self.titles.last, self.size.symbols.one_line(cells))?;
        let Some(fault) = self.fault.take() else { return self.pass_on(self.start) };
        self.titles.note_record(self.records.warnings);
        self.records.add(Content::Broken(fault), self.start)
    }

    fn pass_on(&mut self, position: Position) -> Result<()> {
        if std::mem::take(&mut self.size.is_in_doubt) && self.records.options.prints_grids {
            let message = "this puzzle has neither 0 nor G, and is read as 1 to G; --symbols 0-F or 1-G settles it";
            self.records.warnings.pass_on(position, &message);
        }
        self.titles.note_record(self.records.warnings);
        self.records.pass_on(Entry::Puzzle(Puzzle::Grid(&self.square)), position)
    }
}
