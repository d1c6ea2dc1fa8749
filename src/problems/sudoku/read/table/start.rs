//! Recognises a table by its first record.

use super::fields::MOST_FIELDS;
use super::split::Split;
use super::{Fields, cell_in, is_spaced_comment, is_title};
use crate::problems::sudoku::Form;
use crate::problems::sudoku::read::syntax::{Line, any_form};
use crate::problems::sudoku::read::text::Text;
use crate::problems::sudoku::read::{ReadOptions, grids};
use crate::stream::Result;
use crate::stream::reader::Reader;

/// In the order in which they are tried: a decimal comma may stand between semicolons.
pub(crate) const DELIMITERS: [u8; 4] = *b"\t;,|";

/// The most lines of a quoted field in the first record or the header.
const TALLEST_FIELD: usize = 30;

pub(crate) fn may_have_fields(line: &[u8]) -> bool {
    line.trim_ascii().iter().any(|byte| DELIMITERS.contains(byte))
}

/// Whether `text` is a table's first record, which is then in `fields`. Its id may start like a
/// comment only if it `follows_fields` that could be a header.
pub(crate) fn is_first_record(
    reader: &mut Reader,
    text: &mut Text,
    fields: &mut Fields,
    options: &ReadOptions,
    follows_fields: bool,
) -> Result<bool> {
    let notation = options.notation;
    let line = text.bytes.trim_ascii();
    let is_remark = matches!(any_form(line, notation, text), Some(Line::Remark));
    if is_remark && (!follows_fields || is_spaced_comment(line)) {
        return Ok(false);
    }
    if !is_remark {
        close_quote(reader, text)?;
    }
    let is_asked_for =
        options.reading.column.is_some() || options.reading.form == Some(Form::Table);
    for delimiter in DELIMITERS {
        // A comment or a line of another form may have any number of them.
        let count = text.bytes.iter().filter(|&&byte| byte == delimiter).count();
        if count == 0
            || (count >= MOST_FIELDS && !is_asked_for)
            || !fields.split(text, delimiter, None)?
        {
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

impl Split<'_> {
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
}

/// Reads on to the end of a quoted field that `text` leaves open, if it ends soon.
pub(crate) fn close_quote(reader: &mut Reader, text: &mut Text) -> Result<()> {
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
