//! What one line of a puzzle collection is.

use crate::stream::message::{Message, describe, quote};
use crate::stream::reader::{OTHER_LETTER, OTHER_SYMBOL, Reader, is_whitespace, narrow};
use crate::stream::{Result, numbers};
use arrayvec::ArrayVec;

/// Cells are digits, with `0` for a blank.
#[derive(PartialEq)]
pub(super) enum Line {
    Blank,
    /// A comment or a border.
    Decoration,
    Title,
    /// Nothing but separators: a row of blanks, or a spreadsheet's empty row.
    EmptyFields {
        is_row: bool,
    },
    Row([u8; 9]),
    Puzzle([u8; 81]),
    Broken {
        offset: usize,
        message: Message,
    },
}

/// A run of cells this long is a damaged puzzle, not a label or a date.
const PUZZLE_LIKE: usize = 20;

fn cell(byte: u8) -> Option<u8> {
    match byte {
        b'0'..=b'9' => Some(byte),
        b'.' | b'?' => Some(b'0'),
        _ => None,
    }
}

fn is_cell(byte: &u8) -> bool {
    cell(*byte).is_some()
}

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || *byte == OTHER_LETTER
}

fn is_delimiter(byte: &u8) -> bool {
    b" \t,;:|\"".contains(byte)
}

pub(super) fn classify(line: &[u8]) -> Line {
    let comment =
        (0..line.len()).find(|&at| starts_comment(&line[at..]) && !is_error_value(&line[at..]));
    let text = &line[..comment.unwrap_or(line.len())];
    let separator = [b';', b',', b'\t'].into_iter().find(|separator| text.contains(separator));
    if text.trim_ascii().is_empty() && count(text, |&byte| byte == b'\t') != 8 {
        return if comment.is_some() { Line::Decoration } else { Line::Blank };
    }
    if let Some(found) = puzzle_among_words(text) {
        return found;
    }
    if is_border(text) || is_markup(text.trim_ascii()) {
        return Line::Decoration;
    }
    let spoilt = || separator.and_then(|separator| spoilt_row(text, separator));
    if is_title(text) {
        return spoilt().filter(|row| !row.may_be_title).map_or(Line::Title, |row| row.error);
    }
    let found = separator.and_then(|separator| fields(text, separator));
    match found.unwrap_or_else(|| loose_cells(text)) {
        broken @ Line::Broken { .. } => spoilt().map_or(broken, |row| row.error),
        found => found,
    }
}

fn starts_comment(text: &[u8]) -> bool {
    text.starts_with(b"#") || text.starts_with(b"//")
}

/// What a spreadsheet saves for a failed formula. As a comment it would leave a blank cell.
fn is_error_value(text: &[u8]) -> bool {
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"]
        .iter()
        .any(|value| text.starts_with(value.as_bytes()))
}

fn is_missing_value(field: &[u8]) -> bool {
    let words = ["nan", "na", "n/a", "null", "none", "inf", "infinity"];
    is_error_value(field) || words.iter().any(|word| field.eq_ignore_ascii_case(word.as_bytes()))
}

fn count(text: &[u8], wanted: impl Fn(&u8) -> bool) -> usize {
    text.iter().filter(|byte| wanted(byte)).count()
}

/// The first long word, if it is meant as a whole puzzle. An id may come before it, and anything
/// after it.
fn puzzle_among_words(text: &[u8]) -> Option<Line> {
    let words = || text.split(is_delimiter).enumerate();
    let (index, word) = words().find(|(_, word)| count(word, is_cell) >= PUZZLE_LIKE)?;
    // Bands may be written apart, but a longer word must not borrow cells from an id or a rating.
    (word.len() > 2 * 27 && word.iter().all(is_cell)).then_some(())?;
    let start: usize = words().take(index).map(|(_, word)| word.len() + 1).sum();
    Some(match <[u8; 81]>::try_from(word) {
        Ok(cells) => Line::Puzzle(cells.map(|byte| cell(byte).unwrap_or(byte))),
        Err(_) => wrong_length(word.len(), start + word.len().min(81)),
    })
}

/// Borders such as `.---.---.` have dots at their corners.
fn is_border(text: &[u8]) -> bool {
    let is_ruled = text.windows(2).any(|pair| pair == b"--" || pair == b"==");
    text.iter().any(|byte| b"-=_+|*".contains(byte))
        && text.iter().all(|byte| b" \t-=_+|*:',;".contains(byte) || (is_ruled && *byte == b'.'))
}

/// A Markdown code fence, or the line that tells Excel a file's separator.
fn is_markup(text: &[u8]) -> bool {
    text.starts_with(b"```") || matches!(text.strip_prefix(b"sep="), Some([_]))
}

fn is_title(text: &[u8]) -> bool {
    let (letters, cells) = (count(text, is_letter), count(text, is_cell));
    let first_word = text.split(is_delimiter).find(|word| !word.is_empty()).unwrap_or_default();
    let starts_with_word = count(first_word, is_letter) >= 2 && !first_word.iter().any(is_cell);
    letters >= 2
        && (letters >= cells || starts_with_word)
        && text.split(is_delimiter).all(|word| count(word, is_cell) < PUZZLE_LIKE)
}

#[derive(PartialEq)]
enum Field {
    Empty,
    Cell(u8),
    Other,
}

fn field(text: &[u8]) -> Field {
    let text = match text.trim_ascii() {
        [b'"', inner @ .., b'"'] => inner,
        bare => bare,
    };
    // Tables with empty cells are often saved as floating point.
    let mantissa = text.strip_suffix(b"e+00").or(text.strip_suffix(b"E+00")).unwrap_or(text);
    match *mantissa {
        [] if text.is_empty() => Field::Empty,
        [digit @ b'0'..=b'9'] => Field::Cell(digit),
        [digit @ b'0'..=b'9', b'.', b'0', ref zeros @ ..]
            if zeros.iter().all(|&zero| zero == b'0') =>
        {
            Field::Cell(digit)
        }
        [byte] if text.len() == 1 => cell(byte).map_or(Field::Other, Field::Cell),
        _ => Field::Other,
    }
}

/// A line with a row's number of fields, of which one is no cell.
struct SpoiltRow {
    /// A spreadsheet pads a title with empty fields too, but it starts in the first.
    may_be_title: bool,
    error: Line,
}

fn spoilt_row(text: &[u8], separator: u8) -> Option<SpoiltRow> {
    let parts = || text.split(|&byte| byte == separator);
    matches!(parts().count(), 9 | 10 | 81 | 82).then_some(())?;
    let (index, bad) = parts().enumerate().find(|(_, part)| field(part) == Field::Other)?;
    let offset = parts().take(index).map(|part| part.len() + 1).sum();
    let shown = quote(bad.utf8_chunks().next().map_or("", |chunk| chunk.valid()));
    let message =
        Message::new(format_args!("expected a cell (1 to 9, or nothing, . or 0), found {shown}"));
    let cells = parts().filter(|part| matches!(field(part), Field::Cell(_))).count();
    let may_be_title = index == 0 && cells < 2 && !is_missing_value(bad.trim_ascii());
    Some(SpoiltRow { may_be_title, error: Line::Broken { offset, message } })
}

/// A row of a spreadsheet, where an empty field is a blank. `None` if a field is not one cell.
fn fields(text: &[u8], separator: u8) -> Option<Line> {
    let mut cells = ArrayVec::<u8, 81>::new();
    let (mut len, mut used, mut filled) = (0, 0, 0);
    for part in text.split(|&byte| byte == separator) {
        let value = match field(part) {
            Field::Empty => None,
            Field::Cell(cell) => Some(cell),
            Field::Other => return None,
        };
        (len, filled) = (len + 1, filled + usize::from(value.is_some()));
        used = if value.is_some() { len } else { used };
        cells.try_push(value.unwrap_or(b'0')).ok();
    }
    // Tabs also indent and pad, so they make fields only when there are exactly enough.
    if separator == b'\t' && len != 9 && len != 81 {
        return None;
    }
    // A row may end in a separator. More padding is allowed only where it cannot be a blank.
    Some(match len {
        _ if used == 0 => Line::EmptyFields { is_row: len >= 9 },
        81 | 82 if used <= 81 => Line::Puzzle(*cells.first_chunk()?),
        9 | 10 if used <= 9 => Line::Row(*cells.first_chunk()?),
        _ if used == 9 && filled == 9 => Line::Row(*cells.first_chunk()?),
        _ => wrong_length(len, text.len()),
    })
}

fn loose_cells(text: &[u8]) -> Line {
    let mut cells = ArrayVec::<u8, 81>::new();
    for (offset, &byte) in text.iter().enumerate() {
        match cell(byte) {
            Some(_) if cells.is_full() => return wrong_length(count(text, is_cell), offset),
            Some(digit) => cells.push(digit),
            None if b" \t|!+\"".contains(&byte) => {}
            // What follows a puzzle is a comment or another column.
            None if cells.is_full() && (is_delimiter(&byte) || is_delimiter(&text[offset - 1])) => {
                break;
            }
            None if cells.len() >= PUZZLE_LIKE && b",;:".contains(&byte) && !cells.is_full() => {
                return wrong_length(cells.len(), offset);
            }
            None => {
                let found = match byte {
                    OTHER_LETTER | OTHER_SYMBOL => Message::new("a character that is not ASCII"),
                    _ => Message::new(describe(Some(byte.into()))),
                };
                let found = &*found;
                return Line::Broken {
                    offset,
                    message: Message::new(format_args!(
                        "expected a cell (1 to 9, or . or 0), found {found}"
                    )),
                };
            }
        }
    }
    if let Ok(row) = cells.as_slice().try_into() {
        return Line::Row(row);
    }
    cells.into_inner().map_or_else(|cells| wrong_length(cells.len(), text.len()), Line::Puzzle)
}

fn wrong_length(cells: usize, offset: usize) -> Line {
    Line::Broken {
        offset,
        message: Message::new(format_args!(
            "expected a row of 9 cells or a puzzle of 81, found {cells}"
        )),
    }
}

/// Whether the input starts with a count T, and so is no collection. Blank input does too.
pub(super) fn starts_with_count(reader: &mut Reader) -> Result<bool> {
    /// More than any puzzle on one line takes.
    const ENOUGH: usize = 1024;

    let mut line = ArrayVec::<u8, ENOUGH>::new();
    let is_there = reader.look_ahead(|reader| {
        for _ in 0..ENOUGH * ENOUGH {
            match reader.peek()? {
                Some('\n') if line.trim_ascii().is_empty() => line.clear(),
                None | Some('\n') => break,
                Some(_) if line.is_full() && !line.trim_ascii().is_empty() => break,
                Some(character) => {
                    if line.is_full() {
                        line.clear();
                    }
                    line.push(narrow(character));
                }
            }
            reader.advance();
        }
        Ok(!line.trim_ascii().is_empty())
    })?;
    if !is_there {
        return Ok(reader.skip(is_whitespace)?.is_none_or(|first| first.is_ascii_digit()));
    }
    let text = line.trim_ascii_start();
    let signed = matches!(text, [b'+' | b'-', b'0'..=b'9', ..]);
    let digits =
        text[usize::from(signed)..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let after = text.get(usize::from(signed) + digits).map(|&byte| char::from(byte));
    let is_number =
        digits > 0 && after.is_none_or(|next| numbers::is_gap(next) || next == '+' || next == '-');
    let is_run_of_cells = !signed && (digits > 10 || (digits >= 8 && text[0] == b'0'));
    Ok(is_number
        && !is_run_of_cells
        && (signed || !matches!(classify(&line), Line::Row(_) | Line::Puzzle(_) | Line::Title)))
}
