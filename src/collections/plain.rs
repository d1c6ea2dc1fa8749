//! Fast paths for 9×9 puzzles that are written as 81 *plain* cells: the digits `1` to `9`, with
//! either `.` or `0` for blanks. The puzzle may be a line, a field of a table row, or a grid.
//!
//! `record_reader` tries these paths before the general reader (`steps`). A fast path takes a whole
//! record only if the general reader would read it in the same way, with no warning or error.
//! Otherwise it consumes nothing.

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

/// The fast path stops searching a table row for the end of a field after this many bytes.
const LONGEST_ROW: usize = 4096;

/// The fast path that fits a file's layout.
#[expect(clippy::large_enum_variant, reason = "only one value exists at a time")]
pub(super) enum PlainRecords {
    Lines,
    Grids(TemplateCache),
    Rows(PlainRows),
}

/// The fast path for table rows that are printable ASCII and have no quotes.
#[derive(Clone, Copy)]
pub(super) struct PlainRows {
    delimiter: u8,
    /// The number of fields in a row.
    width: usize,
    /// The index of the field that holds the puzzle.
    column: usize,
    /// True if the other fields must be checked for a second puzzle.
    looks_beside: bool,
}

impl PlainRecords {
    /// Returns the fast path for `layout`, or `None` if there is none.
    pub fn of(layout: &Layout) -> Option<Self> {
        let classic = Spelling { side: 9, symbols: Symbols::FROM_ONE, is_marks: false };
        match (layout.container, layout.place) {
            _ if layout.spelling != classic || layout.has_solutions => None,
            // The fast path could mistake a header of column numbers for a row. If blanks are
            // written as dashes, it could also confuse a row of blanks with a border.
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

    /// Takes the next record if it is plain and is already in the reader's buffer. Copies its
    /// puzzle into `cells` and returns its position. Otherwise returns `None` and leaves `cells`
    /// unchanged.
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

/// Returns true if `text` starts with 81 plain cells. Their blanks must be all `.` or all `0`.
#[inline]
pub(crate) fn starts_with_plain_cells(text: &[u8]) -> bool {
    dispatch!(simd => plain_cells(simd, text)).is_some()
}

/// Returns `None` unless `text` starts with 81 plain cells. Otherwise returns whether any of those
/// cells is a blank.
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

/// Takes the next line if it is exactly 81 plain cells, and copies it into `cells`. Returns false
/// if the line is anything else.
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

    /// Checks the row at the start of `text`. Returns the offset of its puzzle and the length of
    /// the row including its line ending, or `None` if the general reader must read the row. Only
    /// the first `len` bytes of `text` are input. The rest is padding for vector loads.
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

    /// Finds the first delimiter, quote, or byte that is not printable ASCII, from `start` on.
    /// Returns its offset, and the number of letters before it that cannot be cells (`a` to `w`, in
    /// either case).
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

    /// Returns true if the full grid in `row` may be a solution rather than a puzzle, because
    /// another field has a label such as `Solution` or looks like a puzzle.
    #[inline(never)]
    fn may_be_solution(self, row: &[u8], speller: &Speller) -> bool {
        let mut fields = row.split(|&byte| byte == self.delimiter).map(<[u8]>::trim_ascii);
        fields.any(|field| means_solution(field) || speller.may_be_second_puzzle(field, true))
    }
}

/// Returns true if `text` starts with 81 digits from `1` to `9`.
#[inline(always)]
fn is_full_grid<S: Simd>(simd: S, text: &[u8]) -> bool {
    let [a, b, c] = [load32(simd, text), load32(simd, &text[32..]), load32(simd, &text[49..])];
    ((a - b'1').simd_le(8) & (b - b'1').simd_le(8) & (c - b'1').simd_le(8)).all_true()
}
