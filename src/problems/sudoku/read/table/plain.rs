//! The fast path: a row of ASCII without quotes, with the table's fields and 81 plain cells in one.

use super::{Shape, Table};
use crate::problems::sudoku::read::lines::starts_with_plain_cells;
use crate::simd::*;
use crate::stream::Result;
use crate::stream::reader::Reader;

impl Table {
    /// Takes such a row, if it is next and has arrived.
    #[inline]
    pub fn take_plain_record(&self, reader: &mut Reader, cells: &mut [u8; 81]) -> Result<bool> {
        let (Shape::OneColumn(column), false) = (self.shape, self.delimiter == b'|') else {
            return Ok(false);
        };
        let is_past_header =
            reader.position().line >= self.first_record_line + u64::from(self.header.is_some());
        let Some((text, len)) = reader.arrived().filter(|_| is_past_header) else {
            return Ok(false);
        };
        let Some((start, stride)) = dispatch!(simd => self.scan(simd, text, len, column)) else {
            return Ok(false);
        };
        cells.copy_from_slice(&text[start..start + 81]);
        reader.skip_lines(1, stride);
        Ok(true)
    }

    /// Where the puzzle starts, and the length of the line with its end. `text` is padded past `len`.
    #[inline(always)]
    fn scan<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        len: usize,
        column: usize,
    ) -> Option<(usize, usize)> {
        let (mut delimiters, mut start) = (0, 0);
        for at in (0..len.min(4096)).step_by(32) {
            let bytes = load32(simd, &text[at..]);
            let is_delimiter = bytes.simd_eq(self.delimiter);
            let is_unusual =
                ((bytes - b' ').simd_gt(b'~' - b' ') & !is_delimiter) | bytes.simd_eq(b'"');
            let stops = is_unusual.to_bitmask() as u32;
            for offset in bits(is_delimiter.to_bitmask() as u32 & !stops & stops.wrapping_sub(1)) {
                delimiters += 1;
                start = if delimiters == column { at + offset + 1 } else { start };
            }
            if stops == 0 {
                continue;
            }
            let end = at + stops.trailing_zeros() as usize;
            let stride = end + 1 + usize::from(text[end] == b'\r');
            let is_record =
                stride <= len && text[stride - 1] == b'\n' && !b" \t#/`".contains(&text[0]);
            let fills_field =
                start + 81 == end || (start + 81 < end && text[start + 81] == self.delimiter);
            let is_plain =
                is_record && delimiters + 1 == self.width && column < self.width && fills_field;
            return (is_plain && starts_with_plain_cells(simd, &text[start..]))
                .then_some((start, stride));
        }
        None
    }
}
