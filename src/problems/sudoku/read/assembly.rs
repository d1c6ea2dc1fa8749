//! Makes records of a collection's lines: a whole puzzle is one, and so are nine rows.

use super::ahead::{Ahead, MOST_ROWS, Passing};
use super::cells::Notation;
use super::lines::take_plain_line;
use super::record::{Content, Entry, Puzzle, Records};
use super::syntax::{Line, Row, Syntax};
use super::table::spacers::{RowsAhead, Spacers};
use super::table::{Fields, Table};
use super::text::Text;
use super::titles::Titles;
use crate::stream::message::harmless;
use crate::stream::reader::Reader;
use crate::stream::warnings::Warning;
use crate::stream::{Failure, Position, Result};
use crate::sudoku::{Grid, Rules};
use arrayvec::ArrayVec;
use std::fmt;

static COMMENTED_OUT: Warning = Warning { plural: "records in comments" };

/// The rows of a grid that is not yet whole.
#[derive(Default)]
struct Pending {
    /// With up to four that turn out to be borders.
    rows: ArrayVec<Row, 13>,
    start: Position,
    /// The first spoilt row, in a run that keeps going.
    fault: Option<Failure>,
    /// Something stands between its first two rows, and so between any two.
    is_spread_out: bool,
}

impl Pending {
    fn certain_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.is_certain_among(self.rows.iter()))
    }

    fn len(&self) -> usize {
        self.certain_rows().count()
    }
}

struct Assembly<'a, 'r, 'o, 'w, 'p> {
    reader: &'a mut Reader<'r>,
    records: &'a mut Records<'o, 'w, 'p>,
    syntax: Syntax,
    text: Text,
    fields: Fields,
    grid: Pending,
    titles: Titles,
    spacers: Spacers,
}

/// Returns what ended the input, unless that was its end.
#[inline(never)]
pub(super) fn read(
    reader: &mut Reader,
    syntax: Syntax,
    records: &mut Records,
) -> Result<Option<&'static str>> {
    let (text, fields, grid, titles, spacers) = Default::default();
    let mut assembly = Assembly { reader, records, syntax, text, fields, grid, titles, spacers };
    let end = loop {
        assembly.take_plain_records()?;
        match assembly.syntax.read(assembly.reader, &mut assembly.text, &mut assembly.fields)? {
            None => break None,
            Some(Line::EndWord) => break Some("the word end"),
            Some(line) => assembly.take(line)?,
        }
    };
    assembly.break_off_grid(end.unwrap_or("the end of the input"))?;
    assembly.records.add_lost(assembly.titles.finish(assembly.records.warnings))?;
    Ok(end)
}

impl Assembly<'_, '_, '_, '_, '_> {
    /// The fast paths, for as long as they apply.
    fn take_plain_records(&mut self) -> Result<()> {
        let options = self.records.options;
        if options.notation != Notation::Digits
            || options.keep.is_some()
            || !self.grid.rows.is_empty()
        {
            return Ok(());
        }
        let mut cells = [0; 81];
        loop {
            self.reader.finish_line_end()?;
            let start = self.reader.position();
            let is_taken = match &self.syntax.table {
                Some(table) => table.take_plain_record(self.reader, &mut cells)?,
                None => {
                    self.syntax.takes_bare_puzzles() && take_plain_line(self.reader, &mut cells)?
                }
            };
            if !is_taken {
                return Ok(());
            }
            self.syntax.note_plain_record();
            self.titles.note_record(self.records.warnings);
            self.records.pass_on(Entry::Puzzle(Puzzle::Text(&cells)), start)?;
        }
    }

    fn take(&mut self, line: Line) -> Result<()> {
        let rows = self.grid.len();
        if !matches!(line, Line::EmptyRow) {
            self.spacers.note_other_line();
        }
        if rows == 0 && !matches!(line, Line::Row(_) | Line::EmptyRow | Line::Rule) {
            self.grid.rows.clear();
        }
        let blanks =
            Row { cells: [self.syntax.notation.blank(); 9], look: (None, 0), may_be_rule: false };
        match line {
            Line::Row(row) if rows == 0 && self.is_column_numbers(&row)? => Ok(()),
            Line::Row(row) => self.add_row(row),
            Line::EmptyRow if rows == 0 => match self.is_spacer()? {
                Some(true) => Ok(()),
                Some(false) => self.add_row(blanks),
                None => Err(self.text.fault(0, Spacers::DOUBT)),
            },
            Line::EmptyRow => self.add_row(blanks),
            Line::CommentedOut => {
                let message = "this record is read as a comment, and gets no answer";
                self.records.warnings.warn(&COMMENTED_OUT, self.text.start, message);
                Ok(())
            }
            Line::Blank | Line::Rule | Line::Remark => self.take_gap(&line, rows),
            Line::Record(Content::Broken(fault)) if self.is_spoilt_row(rows)? => {
                self.grid.fault.get_or_insert(fault);
                self.add_row(blanks)
            }
            Line::Words if rows > 0 && self.is_spoilt_row(rows)? => {
                let fault = self.missing_row("words");
                self.grid.fault.get_or_insert(fault);
                self.add_row(blanks)
            }
            Line::Words => {
                self.break_off_grid("words")?;
                self.records.add_lost(self.titles.add(&self.text)?)
            }
            Line::Record(Content::Broken(fault)) if !self.records.options.keeps_going => Err(fault),
            Line::Record(content) => {
                self.break_off_grid("another record")?;
                self.keep_line()?;
                self.titles.note_record(self.records.warnings);
                self.records.add(content, self.text.start)
            }
            Line::Header | Line::EndWord => match &self.syntax.table {
                Some(table) => table.take_header(&self.text, &self.fields, self.records),
                None => Ok(()),
            },
        }
    }

    fn keep_line(&mut self) -> Result<()> {
        match &self.syntax.table {
            Some(table) => table.keep_record(&self.text, &self.fields, self.records),
            None => self.records.keep(format_args!("{}\t", harmless(&self.text.written)), ""),
        }
    }

    /// A grid that lacks a row must not borrow one from the next.
    fn take_gap(&mut self, gap: &Line, rows: usize) -> Result<()> {
        if rows.is_multiple_of(3) || self.grid.is_spread_out {
            return Ok(());
        }
        // A grid after a blank line may have borders.
        let passing = if matches!(gap, Line::Blank) { Passing::Rules } else { Passing::Nothing };
        if self.look(MOST_ROWS, passing)?.is_whole_grids() {
            return self.break_off_grid("a gap and then a whole grid");
        }
        self.grid.is_spread_out = rows == 1;
        Ok(())
    }

    fn add_row(&mut self, row: Row) -> Result<()> {
        if self.grid.len() == 0 {
            self.grid.start = self.text.start;
        }
        if self.grid.rows.is_full() {
            let border = self.grid.rows.iter().position(|row| row.may_be_rule);
            self.grid.rows.remove(border.unwrap_or(0));
        }
        self.grid.rows.push(row);
        match self.grid.len() {
            0..9 => Ok(()),
            9 => self.finish_grid(),
            _ => Err(self.text.fault(0, "cannot tell this grid's borders from its rows of blanks")),
        }
    }

    /// Passes on the grid, or its fault.
    fn finish_grid(&mut self) -> Result<()> {
        let (grid, mut cells) = (std::mem::take(&mut self.grid), [0; 81]);
        for (to, row) in cells.as_chunks_mut().0.iter_mut().zip(grid.certain_rows()) {
            *to = row.cells;
        }
        let (notation, is_whole) = (self.syntax.notation, grid.fault.is_none());
        let run = fmt::from_fn(|f| if is_whole { notation.write_run(f, &cells) } else { Ok(()) });
        self.records.keep_grid(&self.titles.last, run)?;
        self.titles.note_record(self.records.warnings);
        self.spacers.note_grid();
        self.records.add(grid.fault.map_or(Content::Puzzle(cells), Content::Broken), grid.start)
    }

    fn missing_row(&self, found: &str) -> Failure {
        let (row, line) = (self.grid.len() + 1, self.grid.start.line);
        let message = format_args!(
            "expected row {row} of the grid that starts on line {line}, found {found}"
        );
        Failure::text(self.text.start, message)
    }

    /// Ends a grid that is short of rows, if one was begun.
    fn break_off_grid(&mut self, found: &str) -> Result<()> {
        if self.grid.len() == 0 {
            return Ok(());
        }
        let fault = self.missing_row(found);
        self.grid.fault.get_or_insert(fault);
        self.finish_grid()
    }

    /// Whether a run that keeps going should count a line that it cannot read as one row.
    fn is_spoilt_row(&mut self, rows: usize) -> Result<bool> {
        let has_whole_records = self.syntax.table.as_ref().is_some_and(Table::has_whole_records);
        if !self.records.options.keeps_going || has_whole_records {
            return Ok(false);
        }
        let ahead = self.look(MOST_ROWS, Passing::Rules)?;
        Ok(!ahead.is_whole_grids() && (rows > 0 || ahead.has_readable_row()))
    }

    fn is_spacer(&mut self) -> Result<Option<bool>> {
        if self.spacers.is_undecided() {
            let ahead = self.look(MOST_ROWS, Passing::Rules)?;
            let is_empty: ArrayVec<_, { MOST_ROWS + 1 }> =
                [true].into_iter().chain(ahead.are_empty()).collect();
            self.spacers.decide(&RowsAhead {
                is_empty: &is_empty,
                side: 9,
                is_cut_short: ahead.is_cut_short,
            });
        }
        Ok(self.spacers.take_empty_row())
    }

    /// `0` to `8` or `1` to `9` may head the columns, or be a grid's first row. The number of rows
    /// after it tells or, failing that, whether it clashes with them.
    fn is_column_numbers(&mut self, row: &Row) -> Result<bool> {
        let first = row.cells[0];
        if self.syntax.notation != Notation::Digits
            || first > 1
            || !row.cells.into_iter().eq(first..first + 9)
        {
            return Ok(false);
        }
        let next = self.look(8, Passing::AnyGap)?;
        let cells = row.cells.into_iter().chain(next.cells()).map(|digit| digit as u8);
        let clashes = Rules::CLASSIC.check_givens(&Grid::from_digits(9, cells)).is_err();
        // Many solutions start with 1 to 9, and must be answered without waiting for a tenth row.
        if !clashes
            && first == 1
            && (self.syntax.table.is_none() || next.cells().all(|digit| digit > 0))
        {
            return Ok(false);
        }
        let ahead = self.look(MOST_ROWS, Passing::Rules)?;
        let is_count_telling =
            ahead.len() >= 8 && !ahead.is_cut_short && !ahead.are_empty().any(|is_empty| is_empty);
        Ok(match ahead.len() % 9 {
            0 if is_count_telling => true,
            8 if is_count_telling => false,
            _ => clashes || first == 0,
        })
    }

    fn look(&mut self, most: usize, passing: Passing) -> Result<Ahead> {
        Ahead::look(self.reader, &self.syntax, most, passing)
    }
}
