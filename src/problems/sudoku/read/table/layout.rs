//! Decides once, from the first record and the lines before it, where a table's puzzles are.

use super::header::read_preamble;
use super::split::{FieldContent, Split};
use super::{Fields, Shape, Table, cell_in, fingerprint};
use crate::problems::sudoku::Column;
use crate::problems::sudoku::read::ReadOptions;
use crate::problems::sudoku::read::cells::Notation;
use crate::problems::sudoku::read::text::Text;
use crate::problems::sudoku::read::titles::Stem;
use crate::stream::message::quote;
use crate::stream::reader::Reader;
use crate::stream::{Failure, Result};
use crate::sudoku::{Grid, Rules};

impl Table {
    /// `reader` is before the table's titles. Also says whether solutions stand beside the puzzles.
    pub fn new(
        reader: &mut Reader,
        text: &Text,
        fields: &Fields,
        options: &ReadOptions,
    ) -> Result<(Self, bool)> {
        let record = Split { text, fields, notation: options.notation };
        let wanted = options.reading.column;
        let preamble = reader.look_ahead(|reader| read_preamble(reader, record, wanted))?;
        let mut header =
            preamble.header.as_ref().map(|(text, fields)| Split { text, fields, ..record });
        let given = wanted.map(|wanted| given_column(wanted, header, record)).transpose()?;
        let (mut rival_column, mut has_solutions) = (None, false);
        let shape = if let Some(first_grid) = record.first_grid()? {
            let named = header.map_or(Ok(None), |header| header.named_column(record))?;
            let first_open = record.find(0, &[FieldContent::Open, FieldContent::Damaged])?;
            let column = given.or(named).or(first_open).unwrap_or(first_grid);
            if given.or(named).is_none() {
                rival_column = record.find(column + 1, &[FieldContent::Open])?;
            }
            if let (Some(rival), None) = (rival_column, header) {
                return Err(text.fault(
                    fields.ranges[rival].start,
                    "a second puzzle in this row; choose one with --column",
                ));
            }
            has_solutions =
                first_open.is_some() && record.find(0, &[FieldContent::Full])?.is_some();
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
            id: Stem::of(record.field(0)),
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
    let starts = record.cell_runs().filter(is_plausible);
    let is_solution = |first: usize| {
        let digits =
            (first..first + 81).map(|index| cell_in(record.field(index), Notation::Digits));
        let grid = Grid::from_digits(9, digits.map(|digit| digit.unwrap_or(0) as u8));
        !grid.cells().contains(&0) && Rules::CLASSIC.check_givens(&grid).is_ok()
    };
    // Beside a solution, on either side, the puzzle is the other 81.
    let has_solution_beside =
        |&first: &usize| is_solution(first + 81) || first.checked_sub(81).is_some_and(is_solution);
    let only = starts.clone().next().filter(|_| starts.clone().count() == 1);
    only.or_else(|| starts.clone().find(has_solution_beside)).ok_or_else(|| {
        let advice = "name the first with --column";
        record.text.fault(
            0,
            format_args!("cannot tell which 81 of these {len} fields are the cells; {advice}"),
        )
    })
}
