//! The vector paths for 9×9 puzzles as 81 plain characters: on a line, in a table's row, or as a grid.
//! Each takes a whole record that the steps would read the same way without a word, or takes nothing.

use super::grid_template::TemplateCache;
use super::layout::{Container, Layout, PuzzlePlace, Spelling};
use super::likeness::FEWEST_CELLS;
use super::named_rules::RuleColumns;
use super::names::means_solution;
use super::spelling::Speller;
use crate::simd::*;
use crate::stream::reader::Reader;
use crate::stream::{Position, Result};
use crate::sudoku::symbols::Symbols;

const LONGEST_ROW: usize = 4096;

#[expect(clippy::large_enum_variant, reason = "only one value exists at a time")]
pub(super) enum PlainRecords {
    Lines,
    Grids(TemplateCache),
    Rows(PlainRows),
}

/// Rows of ASCII without quotes.
#[derive(Clone, Copy)]
pub(super) struct PlainRows {
    delimiter: u8,
    width: usize,
    column: usize,
    looks_beside: bool,
}

impl PlainRecords {
    pub fn of(layout: &Layout) -> Option<Self> {
        let classic = Spelling { side: 9, symbols: Symbols::FROM_ONE, is_marks: false };
        match (layout.container, layout.place) {
            _ if layout.spelling != classic || layout.has_solutions => None,
            // A header could look like a row, and with faint blanks so could a border.
            (Container::Lines, _) if layout.is_rows() => {
                let are_rows_certain = layout.header.is_none() && !layout.has_border_like_blanks;
                are_rows_certain.then(|| Self::Grids(TemplateCache::default()))
            }
            _ if layout.is_rows() => None,
            (Container::Lines, _) => Some(Self::Lines),
            (Container::Table { delimiter, width }, PuzzlePlace::Field(column))
                if delimiter != b'|' =>
            {
                Some(Self::Rows(PlainRows {
                    delimiter,
                    width,
                    column,
                    looks_beside: !layout.is_place_given,
                }))
            }
            _ => None,
        }
    }

    /// Takes a record, if one is next and has arrived, and returns where it starts. The `cells` change
    /// only if it takes one.
    #[inline]
    pub fn take(
        &mut self,
        reader: &mut Reader,
        speller: &Speller,
        rule_columns: &RuleColumns,
        cells: &mut [u8; 81],
    ) -> Result<Option<Position>> {
        let start = reader.position();
        Ok(match self {
            Self::Lines => take_plain_line(reader, cells)?.then_some(start),
            Self::Rows(rows) => rows.take(reader, speller, rule_columns, cells).then_some(start),
            Self::Grids(cache) => take_grid(reader, cache, cells),
        })
    }
}

#[inline(never)]
fn take_grid(
    reader: &mut Reader,
    cache: &mut TemplateCache,
    cells: &mut [u8; 81],
) -> Option<Position> {
    let mut picked = [0; 81];
    if let Some(template) = cache.confirmed_template(reader)
        && template.pick_cells(reader, &mut picked)
        && starts_with_plain_cells(&picked)
    {
        *cells = picked;
        return Some(template.skip_grid(reader));
    }
    cache.note_miss(reader);
    None
}

/// Whether 81 digits with one kind of blank start `text`.
#[inline]
pub(crate) fn starts_with_plain_cells(text: &[u8]) -> bool {
    dispatch!(simd => plain_cells(simd, text)).is_some()
}

/// If 81 digits with one kind of blank start `text`, whether they have any blank.
#[inline(always)]
fn plain_cells<S: Simd>(simd: S, text: &[u8]) -> Option<bool> {
    let [a, b, c] = [load32(simd, text), load32(simd, &text[32..]), load32(simd, &text[49..])];
    let dots = [a.simd_eq(b'.'), b.simd_eq(b'.'), c.simd_eq(b'.')];
    let is_cell = (dots[0] | (a - b'0').simd_le(9))
        & (dots[1] | (b - b'0').simd_le(9))
        & (dots[2] | (c - b'0').simd_le(9));
    let has_dot = (dots[0] | dots[1] | dots[2]).any_true();
    let has_zero = (a.simd_eq(b'0') | b.simd_eq(b'0') | c.simd_eq(b'0')).any_true();
    (is_cell.all_true() && !(has_dot && has_zero)).then_some(has_dot || has_zero)
}

/// Takes a line of exactly 81 cells, if that is next.
#[inline]
pub(crate) fn take_plain_line(reader: &mut Reader, cells: &mut [u8; 81]) -> Result<bool> {
    let Some(lines) = reader.lines(81)? else { return Ok(false) };
    let (Some(line), stride) = (lines.get(0), lines.stride()) else { return Ok(false) };
    if !starts_with_plain_cells(line) {
        return Ok(false);
    }
    cells.copy_from_slice(&line[..81]);
    reader.skip_lines(1, stride);
    Ok(true)
}

impl PlainRows {
    #[inline]
    fn take(
        self,
        reader: &mut Reader,
        speller: &Speller,
        rule_columns: &RuleColumns,
        cells: &mut [u8; 81],
    ) -> bool {
        let Some((text, len)) = reader.arrived() else { return false };
        let Some((start, stride)) =
            dispatch!(simd => self.scan(simd, text, len, speller, rule_columns))
        else {
            return false;
        };
        cells.copy_from_slice(&text[start..start + 81]);
        reader.skip_lines(1, stride);
        true
    }

    /// Where the puzzle starts, and the length of the line with its end. `text` is padded past `len`.
    #[inline(always)]
    fn scan<S: Simd>(
        self,
        simd: S,
        text: &[u8],
        len: usize,
        speller: &Speller,
        rule_columns: &RuleColumns,
    ) -> Option<(usize, usize)> {
        let mut start = 0;
        let mut puzzle = 0;
        let mut has_blanks = false;
        for index in 0..self.width {
            let has_room = start + 81 < len;
            let end = if index == self.column {
                if !has_room {
                    return None;
                }
                puzzle = start;
                has_blanks = plain_cells(simd, &text[start..])?;
                start + 81
            } else if has_room
                && self.may_end_field(text[start + 81])
                && is_full_grid(simd, &text[start..])
            {
                start + 81
            } else {
                let (end, letters) = self.end_of_field(simd, text, start, len)?;
                if end - start - letters >= FEWEST_CELLS
                    && self.looks_beside
                    && speller.may_hold_puzzle(&text[start..end])
                {
                    return None;
                }
                end
            };
            if rule_columns.names_rules(index, &text[start..end]) {
                return None;
            }
            if index + 1 != self.width && text[end] != self.delimiter {
                return None;
            }
            start = end + 1;
        }
        let stride = start + usize::from(text[start - 1] == b'\r');
        let is_record = stride <= len && text[stride - 1] == b'\n' && text[0] != b'`';
        let is_solution =
            !has_blanks && self.looks_beside && self.may_be_solution(&text[..start - 1], speller);
        (is_record && !is_solution).then_some((puzzle, stride))
    }

    #[inline(always)]
    fn may_end_field(self, byte: u8) -> bool {
        byte == self.delimiter || byte < b' '
    }

    /// At a delimiter, a quote, or anything but printable ASCII. Counts the letters that are no cells too.
    #[inline(always)]
    fn end_of_field<S: Simd>(
        self,
        simd: S,
        text: &[u8],
        start: usize,
        len: usize,
    ) -> Option<(usize, usize)> {
        let mut at = start;
        let mut letters = 0;
        while at < len.min(LONGEST_ROW) {
            let bytes = load32(simd, &text[at..]);
            let stops = (bytes - b' ').simd_gt(b'~' - b' ')
                | bytes.simd_eq(self.delimiter)
                | bytes.simd_eq(b'"');
            let stops = stops.to_bitmask() as u32;
            let is_letter = ((bytes | 0x20) - b'a').simd_lt(b'x' - b'a').to_bitmask() as u32;
            letters += (is_letter & !stops & stops.wrapping_sub(1)).count_ones() as usize;
            if stops != 0 {
                return Some((at + stops.trailing_zeros() as usize, letters));
            }
            at += 32;
        }
        None
    }

    /// Whether the row's full grid may be a solution, going by what stands beside it.
    #[inline(never)]
    fn may_be_solution(self, row: &[u8], speller: &Speller) -> bool {
        let mut fields = row.split(|&byte| byte == self.delimiter).map(<[u8]>::trim_ascii);
        fields.any(|field| means_solution(field) || speller.may_be_second_puzzle(field, true))
    }
}

/// Whether 81 digits from 1 to 9 start `text`.
#[inline(always)]
fn is_full_grid<S: Simd>(simd: S, text: &[u8]) -> bool {
    let [a, b, c] = [load32(simd, text), load32(simd, &text[32..]), load32(simd, &text[49..])];
    ((a - b'1').simd_le(8) & (b - b'1').simd_le(8) & (c - b'1').simd_le(8)).all_true()
}
