//! Decides once, from the first record and the lines before it, where a table's puzzles are.

use super::{Fields, Shape, Table, cell_in, fingerprint, is_spaced_comment, is_title, puzzle_in};
use crate::problems::sudoku::read::cells::{Notation, is_missing_value};
use crate::problems::sudoku::read::syntax::{Line, Syntax, any_form};
use crate::problems::sudoku::read::text::{Text, is_letter};
use crate::problems::sudoku::read::{Wishes, grids, names};
use crate::problems::sudoku::{Column, Form};
use crate::stream::message::quote;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};

/// In the order in which they are tried: a decimal comma may stand between semicolons.
const DELIMITERS: [u8; 4] = *b"\t;,|";

/// The most lines of a quoted field in the first record or the header.
const TALLEST_FIELD: usize = 30;

pub(crate) fn may_have_fields(line: &[u8]) -> bool {
    line.trim_ascii().iter().any(|byte| DELIMITERS.contains(byte))
}

fn number_in(field: &[u8]) -> Option<usize> {
    str::from_utf8(field.trim_ascii()).ok()?.trim_matches('"').parse().ok()
}

/// Columns that are headed by their numbers, as pandas does without names.
pub(crate) fn is_numbered_header(line: &[u8]) -> bool {
    let fields =
        line.split(|byte| DELIMITERS.contains(byte)).filter(|field| !field.trim_ascii().is_empty());
    let numbers = fields.clone().filter_map(number_in);
    let (count, counts_from) = (numbers.clone().count(), |first| {
        numbers.clone().eq(first..first + numbers.clone().count())
    });
    (counts_from(0) && count >= fields.count().clamp(1, 2))
        || (count >= 9 && (counts_from(0) || counts_from(1)))
}

/// Reads on to the end of a quoted field that `text` leaves open, if it ends soon.
fn close_quote(reader: &mut Reader, text: &mut Text) -> Result<()> {
    let is_odd = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    let opens_field = text.bytes.starts_with(b"\"")
        || text.bytes.windows(2).any(|pair| pair[1] == b'"' && DELIMITERS.contains(&pair[0]));
    if !opens_field || !is_odd(&text.bytes) {
        return Ok(());
    }
    let next = &mut Text::default();
    let lines = reader.look_ahead(|reader| {
        for lines in 1..=TALLEST_FIELD {
            if next.read_line(reader)? && is_odd(&next.bytes) {
                return Ok(lines);
            }
        }
        Ok(0)
    })?;
    (0..lines).try_for_each(|_| text.read_on(reader).map(drop))
}

/// What a field of the first record holds.
#[derive(Clone, Copy, PartialEq)]
enum Held {
    Open,
    Damaged,
    Full,
    Nothing,
    Other,
}

/// A record or a header, split.
#[derive(Clone, Copy)]
struct Split<'a> {
    text: &'a Text,
    fields: &'a Fields,
    notation: Notation,
}

impl<'a> Split<'a> {
    fn field(self, index: usize) -> &'a [u8] {
        self.fields.get(self.text, index)
    }

    fn held(self, column: usize) -> Result<Held> {
        let field = self.fields.ranges.get(column).cloned().unwrap_or_default();
        Ok(match puzzle_in(self.text, field, self.notation) {
            Ok(Some(cells)) if self.notation.has_blanks(&cells) => Held::Open,
            Ok(Some(_)) => Held::Full,
            Ok(None) if self.field(column).is_empty() || is_missing_value(self.field(column)) => {
                Held::Nothing
            }
            Ok(None) => Held::Other,
            Err(fault) if fault.is_about_text() => Held::Damaged,
            Err(failure) => return Err(failure),
        })
    }

    /// The first column from `from` on that holds one of `wanted`.
    fn find(self, from: usize, wanted: &[Held]) -> Result<Option<usize>> {
        for column in from..self.fields.len() {
            if wanted.contains(&self.held(column)?) {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    fn first_grid(self) -> Result<Option<usize>> {
        // Beside a column for each cell, a full grid is the solution.
        let has_cell_columns = self.cell_runs().next().is_some() && self.filled() > 9;
        self.find(0, &[Held::Open, Held::Damaged, Held::Full][..3 - usize::from(has_cell_columns)])
    }

    /// The fields at which 81 cells start.
    fn cell_runs(self) -> impl Iterator<Item = usize> + Clone {
        let run_lengths = self.fields.all(self.text).scan(0, move |run, field| {
            *run = if cell_in(field, self.notation).is_some() { *run + 1 } else { 0 };
            Some(*run)
        });
        run_lengths.enumerate().filter(|&(_, run)| run >= 81).map(|(last, _)| last - 80)
    }

    fn filled(self) -> usize {
        self.fields.all(self.text).filter(|field| !field.is_empty()).count()
    }

    /// An empty corner, and then a name or number for each column.
    fn heads_labelled_rows(self) -> bool {
        let is_named = (1..10).all(|index| cell_in(self.field(index), self.notation).is_none());
        self.fields.len() == 10
            && self.field(0).is_empty()
            && (is_named || is_numbered_header(&self.text.bytes))
    }

    fn is_first_of_nine_rows(self) -> bool {
        let (len, is_loose) = (self.fields.len(), b"\t|".contains(&self.fields.delimiter));
        if (0..len).all(|index| cell_in(self.field(index), self.notation).is_some()) {
            let fits = if is_loose {
                len == 9 || self.heads_labelled_rows()
            } else {
                (9..81).contains(&len)
            };
            return fits && self.filled() > 0;
        }
        let is_spoilt = !is_title(self.text, self.fields, self.notation)
            && matches!(grids::line(self.text, self.notation), Line::Words | Line::Record(_));
        matches!(len, 9 | 10) && !is_loose && is_spoilt && self.text.bytes.len() < 81
    }

    /// Whether these fields could name those of `record`.
    fn could_head(self, record: Split) -> Result<bool> {
        let len = self.fields.len();
        if len < record.fields.len().min(2) || len <= record.first_grid()?.unwrap_or(8) {
            return Ok(false);
        }
        // The first column may be an index without a name.
        let names_column = |index| match self.field(index) {
            [] => index == 0 || record.field(index).is_empty(),
            name => {
                name.iter().any(|byte| is_letter(byte) || *byte == b'#') && !is_missing_value(name)
            }
        };
        let is_named = (0..len).all(names_column)
            && self.filled() > usize::from(len > 2)
            && self.first_grid()?.is_none();
        Ok(is_named || is_numbered_header(&self.text.bytes))
    }

    /// The column whose name most surely means a puzzle, unless `record` has something else there.
    fn named_column(self, record: Split) -> Result<Option<usize>> {
        let mut best = None;
        for column in 0..self.fields.len() {
            if let Some(rank) = names::puzzle_rank(self.fields.name(self.text, column))
                && best.is_none_or(|(surest, _)| rank < surest)
                && record.held(column)? != Held::Other
            {
                best = Some((rank, column));
            }
        }
        Ok(best.map(|(_, column)| column))
    }

    fn column_named(self, name: &str) -> Option<usize> {
        let name_of = |column: &usize| self.fields.name(self.text, *column);
        let mut columns = 0..self.fields.len();
        let exact = columns.clone().find(|column| name_of(column) == name);
        exact.or_else(|| columns.find(|column| name_of(column).eq_ignore_ascii_case(name)))
    }
}

/// Whether `text` is a table's first record, which is then in `fields`. Its id may start like a
/// comment only if it `follows_fields` that could be a header.
pub(crate) fn is_first_record(
    reader: &mut Reader,
    text: &mut Text,
    fields: &mut Fields,
    wishes: &Wishes,
    follows_fields: bool,
) -> Result<bool> {
    let notation = wishes.notation;
    let line = text.bytes.trim_ascii();
    let is_remark = matches!(any_form(line, notation, text), Some(Line::Remark));
    if is_remark && (!follows_fields || is_spaced_comment(line)) {
        return Ok(false);
    }
    if !is_remark {
        close_quote(reader, text)?;
    }
    for delimiter in DELIMITERS {
        if !text.bytes.contains(&delimiter) || !fields.split(text, delimiter, None)? {
            continue;
        }
        let record = Split { text, fields, notation };
        let is_table = match record.first_grid()? {
            None | Some(0) if is_remark => false,
            Some(column) => {
                let is_quoted =
                    text.bytes[..fields.ranges[column].start].trim_ascii_end().ends_with(b"\"");
                let has_fields = record.filled() > 1
                    || fields.has_closing_bar
                    || (delimiter != b'\t' && fields.len() > 1);
                has_fields && (is_quoted || !may_have_fields(record.field(column)))
            }
            None if record.filled() == 0 => {
                matches!(fields.len(), 9 | 10) && is_repeated(reader, text, 8)?
            }
            None => record.cell_runs().next().is_some() || record.is_first_of_nine_rows(),
        };
        if is_table {
            return Ok(true);
        }
    }
    let is_asked_for = wishes.reading.column.is_some() || wishes.reading.form == Some(Form::Table);
    Ok((is_asked_for || text.bytes.contains(&b'\n'))
        && !is_remark
        && !text.bytes.is_empty()
        && fields.split(text, b',', None)?
        && Split { text, fields, notation }.first_grid()?.is_some())
}

/// Whether just `times` more lines like `text` end the input: the empty puzzle, for an empty row.
fn is_repeated(reader: &mut Reader, text: &Text, times: usize) -> Result<bool> {
    let next = &mut Text::default();
    reader.look_ahead(|reader| {
        for _ in 0..times {
            if !next.read_line(reader)? || next.bytes != text.bytes {
                return Ok(false);
            }
        }
        Ok(!next.read_line(reader)? || next.bytes.is_empty())
    })
}

/// What stands before the first whole record.
#[derive(Default)]
struct Preamble {
    header: Option<(Text, Fields)>,
    /// The first line that is no title, and so a record that lacks its puzzle.
    broken_record: Option<u64>,
}

/// The header is the first line that could be one, unless a later one names the puzzle's column.
fn read_preamble(reader: &mut Reader, record: Split, wanted: Option<Column>) -> Result<Preamble> {
    let (mut preamble, mut is_named) = (Preamble::default(), false);
    let (mut text, mut fields) = (Text::default(), Fields::default());
    while text.read_line(reader)? && text.start.line < record.text.start.line {
        let is_comment = grids::starts_comment(text.bytes.trim_ascii());
        if !is_comment {
            close_quote(reader, &mut text)?;
        }
        if text.bytes.is_empty() || !fields.split(&mut text, record.fields.delimiter, None)? {
            continue;
        }
        let line = Split { text: &text, fields: &fields, ..record };
        let has_same_width = fields.len() == record.fields.len();
        if line.could_head(record)? && !text.bytes.starts_with(b"sep=") {
            let names_column = match wanted {
                Some(Column::Named(name)) => line.column_named(name).is_some(),
                _ => line.named_column(record)?.is_some(),
            };
            let is_first =
                preamble.header.is_none() && (has_same_width || fields.len() >= 81) && !is_comment;
            if is_first || (names_column && !is_named) {
                is_named = names_column;
                preamble.header = Some((std::mem::take(&mut text), std::mem::take(&mut fields)));
            }
        } else if preamble.broken_record.is_none() {
            let looks_like_record = number_in(line.field(0)).is_some()
                || fields.all(&text).any(is_missing_value)
                || line.first_grid()?.is_some();
            let is_record = (has_same_width && looks_like_record)
                || matches!(Syntax::new(record.notation).plain_line(&text), Line::Record(_));
            preamble.broken_record = is_record.then_some(text.start.line);
        }
    }
    Ok(preamble)
}

impl Table {
    /// `reader` is before the table's titles. Also says whether solutions stand beside the puzzles.
    pub fn new(
        reader: &mut Reader,
        text: &Text,
        fields: &Fields,
        wishes: &Wishes,
    ) -> Result<(Self, bool)> {
        let record = Split { text, fields, notation: wishes.notation };
        let wanted = wishes.reading.column;
        let preamble = reader.look_ahead(|reader| read_preamble(reader, record, wanted))?;
        let mut header =
            preamble.header.as_ref().map(|(text, fields)| Split { text, fields, ..record });
        let given = wanted.map(|wanted| given_column(wanted, header, record)).transpose()?;
        let (mut rival_column, mut has_solutions) = (None, false);
        let shape = if let Some(first_grid) = record.first_grid()? {
            let named = header.map_or(Ok(None), |header| header.named_column(record))?;
            let first_open = record.find(0, &[Held::Open, Held::Damaged])?;
            let column = given.or(named).or(first_open).unwrap_or(first_grid);
            if given.or(named).is_none() {
                rival_column = record.find(column + 1, &[Held::Open])?;
            }
            if let (Some(rival), None) = (rival_column, header) {
                return Err(text.fault(
                    fields.ranges[rival].start,
                    "a second puzzle in this row; choose one with --column",
                ));
            }
            has_solutions = first_open.is_some() && record.find(0, &[Held::Full])?.is_some();
            Shape::OneColumn(column)
        } else if fields.len() >= 81 {
            Shape::ColumnForEachCell(given.map_or_else(|| first_of_81(record, header), Ok)?)
        } else {
            header = Some(record).filter(|record| record.heads_labelled_rows()).or(header);
            header = header.filter(|header| header.heads_labelled_rows());
            Shape::NineRows(given.unwrap_or(usize::from(header.is_some())))
        };
        let first_record_line = match (shape, header) {
            (Shape::NineRows(_), _) => 0,
            (_, Some(header)) => header.text.start.line,
            _ => preamble.broken_record.unwrap_or(text.start.line),
        };
        let table = Self {
            delimiter: fields.delimiter,
            shape,
            width: header.unwrap_or(record).fields.len(),
            header: header.map(|header| (header.text.start.line, fingerprint(header.text))),
            first_record_line,
            is_column_given: given.is_some(),
            rival_column,
        };
        Ok((table, has_solutions))
    }
}

fn given_column(wanted: Column, header: Option<Split>, record: Split) -> Result<usize> {
    let (width, position) =
        (header.unwrap_or(record).fields.len(), header.unwrap_or(record).text.start);
    match wanted {
        Column::Numbered(number) if (1..=width).contains(&number) => Ok(number - 1),
        Column::Numbered(number) => Err(Failure::text(
            position,
            format_args!("there is no column {number}: they count from 1 to {width}"),
        )),
        Column::Named(name) => {
            header.and_then(|header| header.column_named(name)).ok_or_else(|| {
                Failure::text(position, format_args!("no column is named {}", quote(name)))
            })
        }
    }
}

/// An id or a rating of one digit looks like a cell, so the header or the width must tell.
fn first_of_81(record: Split, header: Option<Split>) -> Result<usize> {
    let len = record.fields.len();
    // The names of the cells' columns are numbered, and `Unnamed: 0` is pandas' index.
    let names_cell = |name: &[u8]| name.iter().any(u8::is_ascii_digit) && !name.contains(&b':');
    let is_plausible = |&first: &usize| match header {
        Some(header) if len > 81 => {
            (first..first + 81).all(|index| names_cell(header.field(index)))
        }
        _ => first == 0 || !record.field(len - 1).is_empty() || len != 82,
    };
    let mut starts = record.cell_runs().filter(is_plausible);
    let has_blanks = |first: usize| {
        (first..first + 81).any(|index| {
            cell_in(record.field(index), record.notation) == Some(record.notation.blank())
        })
    };
    match (starts.next(), starts.last()) {
        (Some(only), None) => Ok(only),
        // A puzzle and its solution, in either order and perhaps after an id.
        (Some(first), Some(last)) if matches!(last - first, 81 | 82) => {
            Ok(if has_blanks(last - 81) || !has_blanks(last) { last - 81 } else { last })
        }
        _ => Err(record.text.fault(
            0,
            format_args!("cannot tell which 81 of these {len} fields are the cells; name the first with --column"),
        )),
    }
}
