//! Copies a 9×9 grid between a caller's matrix and the vectors of a [`NineBoard`].
//!
//! A board holds each cell's candidates as a set of bits in one 16-bit lane, with one box in each
//! lane (see [`super::single`]). Vector `3 * i + j` takes its cells from row `i` of each band,
//! where a band is three boxes side by side. The vector's low half holds the top and middle bands,
//! and its high half holds the bottom band. A byte shuffle cannot move bytes between the halves, so
//! the three rows are first arranged in two vectors of bytes:
//!
//! ```text
//!                  low half     high half
//!     outer rows   row i        row 6 + i
//!     middle row   row 3 + i    row 3 + i
//! ```

use super::rules::BoxCells;
use super::single::BOX_LANES;
use super::{ALL, NineBoard};
use crate::matrix::{Matrix, OutputMatrix, OutputRow, RowStarts};
use crate::simd::*;
use crate::sudoku::sets::{Sets, digit_of};

/// How the cells of a caller's 9×9 matrix are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CellType {
    /// The characters `1` to `9`, with `.` or `0` for a blank.
    Text,
    /// The numbers 1 to 9, with 0 for a blank, in integers of this many bytes: 1, 2, 4 or 8.
    Integer(usize),
}

impl CellType {
    #[inline(always)]
    pub fn bytes(self) -> usize {
        match self {
            Self::Text => 1,
            Self::Integer(bytes) => bytes,
        }
    }

    /// Returns the value of a cell that holds the digit 1.
    #[inline(always)]
    fn one(self) -> u8 {
        if self == Self::Text { b'1' } else { 1 }
    }
}

/// The flag that records a blank written as `.` in a text.
const DOT: u8 = 0x40;
/// The flag that records a blank written as `0` in a text.
const ZERO: u8 = 0x80;
/// The flags of a value that is neither a digit nor a blank. The flags of all cells are ORed
/// together, so a text that mixes both kinds of blank is invalid too.
const INVALID: u8 = DOT | ZERO;

/// The table that turns a 4-bit code into a set of candidates. Each cell's value is first mapped to
/// such a code, because a byte shuffle can look up only 16 entries. The low byte of the set is
/// `SET_BYTES[code]`. The high byte is `SET_BYTES[code - 13]`, or 0 if the code is below 13.
const SET_BYTES: [u8; 16] = [0, 1, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0xff];
/// The code of a blank cell, whose set has all nine digits.
const BLANK: u8 = 15;

/// The tables that map the value of a cell to its candidates and flags.
struct Lookup {
    /// The value that has index 0 in `codes_and_flags`.
    first_value: u8,
    /// The code for [`SET_BYTES`] and the flags of 16 consecutive values. Any other value uses the
    /// last entry.
    codes_and_flags: [u8; 16],
    /// The same information for code without byte shuffles, indexed directly by the value. An entry
    /// has the set of candidates in its low nine bits, and the flags in its high byte.
    sets_and_flags: [u16; 256],
}

impl Lookup {
    const fn new(first_value: u8, codes_and_flags: [u8; 16]) -> Self {
        let mut sets_and_flags = [u16::from_be_bytes([INVALID, 0]); 256];
        let mut index = 0;
        while index < 16 {
            let code = codes_and_flags[index] as usize % 16;
            let flags = codes_and_flags[index] & INVALID;
            let high_byte = SET_BYTES[code.saturating_sub(13)] | flags;
            sets_and_flags[first_value as usize + index] =
                u16::from_be_bytes([high_byte, SET_BYTES[code]]);
            index += 1;
        }
        Self { first_value, codes_and_flags, sets_and_flags }
    }
}

#[rustfmt::skip]
static TEXT_LOOKUP: Lookup = Lookup::new(b'.', [
    BLANK | DOT, INVALID, BLANK | ZERO, 1, 3, 4, 5, 6, 7, 8, 9, 14,
    INVALID, INVALID, INVALID, INVALID,
]);

#[rustfmt::skip]
static INTEGER_LOOKUP: Lookup = Lookup::new(0, [
    BLANK, 1, 3, 4, 5, 6, 7, 8, 9, 14, INVALID, INVALID, INVALID, INVALID, INVALID, INVALID,
]);

impl NineBoard {
    /// Reads the board from a 9×9 matrix. Returns false if a text mixes both kinds of blank, or if
    /// a value is neither a digit nor a blank. A cell with such a value gets no candidates.
    #[inline(always)]
    pub fn read(&mut self, matrix: Matrix<impl RowStarts>, cell_type: CellType) -> bool {
        dispatch!(simd => self.read_with(simd, matrix, cell_type))
    }

    /// Does the same as [`read`](Self::read), for a caller that is already inside `dispatch!`.
    #[inline(always)]
    pub(super) fn read_with<S: Vectors>(
        &mut self,
        simd: S,
        matrix: Matrix<impl RowStarts>,
        cell_type: CellType,
    ) -> bool {
        let rows = match cell_type.bytes() {
            1 => read_rows::<S, 1>(simd, matrix),
            2 => read_rows::<S, 2>(simd, matrix),
            4 => read_rows::<S, 4>(simd, matrix),
            _ => read_rows::<S, 8>(simd, matrix),
        };
        let lookup = if cell_type == CellType::Text { &TEXT_LOOKUP } else { &INTEGER_LOOKUP };
        if !simd.has_byte_shuffles() {
            return self.set_one_by_one(&rows, lookup);
        }
        let (cells, is_valid) = cells_of_rows(simd, &rows, lookup);
        *self = Self::store(&cells);
        is_valid
    }

    /// Does the work of [`cells_of_rows`] on a back end whose byte shuffles are slow.
    #[inline(always)]
    fn set_one_by_one<S: Simd>(&mut self, rows: &[u8x16<S>; 9], lookup: &Lookup) -> bool {
        let mut flags = 0;
        for (row, values) in rows.iter().enumerate() {
            // `black_box` keeps the row in memory, where reading a value is a single load.
            // Extracting it from a vector register would take several instructions.
            let values = std::hint::black_box(values.as_array());
            for column in 0..9 {
                let entry = lookup.sets_and_flags[usize::from(values[byte_of_column(column)])];
                self.set(9 * row + column, entry & ALL);
                flags |= entry;
            }
        }
        (flags >> 8) as u8 & INVALID != INVALID
    }

    /// Writes the digits of a solved board into a matrix of 9 rows.
    #[inline(always)]
    pub fn write(&self, mut output: OutputMatrix<impl RowStarts>, cell_type: CellType) {
        dispatch!(simd => match cell_type.bytes() {
            1 => self.write_as::<_, 1>(simd, &mut output, cell_type.one()),
            2 => self.write_as::<_, 2>(simd, &mut output, cell_type.one()),
            4 => self.write_as::<_, 4>(simd, &mut output, cell_type.one()),
            _ => self.write_as::<_, 8>(simd, &mut output, cell_type.one()),
        })
    }

    /// Writes the digits as integers of `BYTES` bytes. Digit 1 is written as the value `one`.
    #[inline(always)]
    fn write_as<S: Vectors, const BYTES: usize>(
        &self,
        simd: S,
        output: &mut OutputMatrix<impl RowStarts>,
        one: u8,
    ) {
        assert!(output.height() == 9 && output.width() == 9 * BYTES);
        if simd.has_byte_shuffles() {
            for (row, digits) in digit_rows(simd, &self.load(simd), one).into_iter().enumerate() {
                write_row::<S, BYTES>(digits, output.row(row));
            }
            return;
        }
        for row in 0..9 {
            let mut cells = output.row(row);
            for column in 0..9 {
                write_cell::<BYTES>(
                    &mut cells,
                    column,
                    digit_of(self.get(9 * row + column)) - 1 + one,
                );
            }
        }
    }
}

/// Loads each row as 16 bytes: columns 0 to 7, followed by columns 1 to 8. An integer that does not
/// fit in a byte saturates, so it is still an invalid value afterwards.
#[inline(always)]
fn read_rows<S: Simd, const BYTES: usize>(
    simd: S,
    matrix: Matrix<impl RowStarts>,
) -> [u8x16<S>; 9] {
    assert!(matrix.height() == 9 && matrix.width() == 9 * BYTES);
    let mut rows = [u8x16::splat(simd, 0); 9];
    for (index, row) in rows.iter_mut().enumerate() {
        let cells = matrix.row(index);
        *row = if BYTES == 1 {
            ShortPieces::<8>::load(simd, cells, [0, 1])
        } else {
            let second = eight_integers::<S, BYTES>(simd, &cells[BYTES..]);
            eight_integers::<S, BYTES>(simd, cells).saturating_narrow(second).bitcast()
        };
    }
    rows
}

/// Loads the first eight integers of `cells`, narrowed to 16 bits. A value outside the range 0 to 9
/// stays outside that range.
#[inline(always)]
fn eight_integers<S: Simd, const BYTES: usize>(simd: S, cells: &[u8]) -> i16x8<S> {
    match BYTES {
        2 => load16(simd, cells).bitcast(),
        4 => narrow_32_bytes(simd, cells),
        // Narrowing each 32-bit half of a 64-bit integer to 16 bits gives a 32-bit integer, which
        // is then narrowed once more.
        _ => narrow_32_bytes(simd, cells)
            .bitcast::<i32x4<S>>()
            .saturating_narrow(narrow_32_bytes(simd, &cells[32..]).bitcast()),
    }
}

/// Loads eight 32-bit integers, and narrows them to 16 bits with saturation.
#[inline(always)]
fn narrow_32_bytes<S: Simd>(simd: S, bytes: &[u8]) -> i16x8<S> {
    load16(simd, bytes)
        .bitcast::<i32x4<S>>()
        .saturating_narrow(load16(simd, &bytes[16..]).bitcast())
}

/// Returns the index of the byte that holds `column` in a row from [`read_rows`].
const fn byte_of_column(column: usize) -> usize {
    if column < 8 { column } else { 15 }
}

/// For each `j`, the shuffle that puts column `j` of every box into both bytes of that box's lane.
const COLUMNS_TO_LANES: [[u8; 32]; 3] = {
    let mut shuffles = [[0; 32]; 3];
    let mut index = 0;
    while index < 3 * 32 {
        let (j, byte) = (index / 32, index % 32);
        // Every fourth lane holds no box, so it does not matter which column that lane gets.
        let stack = byte / 2 % 4 % 3;
        shuffles[j][byte] = byte_of_column(3 * stack + j) as u8;
        index += 1;
    }
    shuffles
};

/// All ones in the lanes of the middle band's boxes.
const MIDDLE_BAND: [u16; 16] = [0, 0, 0, 0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Converts the `rows` from [`read_rows`] into the vectors of a board. Also returns whether the
/// cells were valid, as [`NineBoard::read`] does.
#[inline(always)]
fn cells_of_rows<S: Simd>(
    simd: S,
    rows: &[u8x16<S>; 9],
    lookup: &Lookup,
) -> (BoxCells<Sets<S>>, bool) {
    let table = u8x32::block_splat(u8x16::load_array(simd, lookup.codes_and_flags));
    let set_bytes = u8x32::block_splat(u8x16::load_array(simd, SET_BYTES));
    let in_middle = Sets::load_array(simd, MIDDLE_BAND);
    let for_high_bytes: u8x32<S> = Sets::splat(simd, 13 << 8).bitcast();
    let code_bits = Sets::load_array(simd, BOX_LANES).min(1) * 0x0f0f;
    let mut cells = [Sets::splat(simd, 0); 9];
    let mut flags = u8x32::splat(simd, 0);
    for i in 0..3 {
        let mut codes = [rows[i].combine(rows[6 + i]), rows[3 + i].combine(rows[3 + i])];
        for values in &mut codes {
            *values = table.swizzle_dyn_within_blocks((*values - lookup.first_value).min(15));
            flags |= *values;
        }
        for (j, shuffle) in COLUMNS_TO_LANES.iter().enumerate() {
            let shuffle = u8x32::load_array_ref(simd, shuffle);
            let outer: Sets<S> = codes[0].swizzle_dyn_within_blocks(shuffle).bitcast();
            let middle: Sets<S> = codes[1].swizzle_dyn_within_blocks(shuffle).bitcast();
            let in_lanes = (outer & (code_bits & !in_middle)) | (middle & (code_bits & in_middle));
            let indices = in_lanes.bitcast::<u8x32<S>>().saturating_sub(for_high_bytes);
            cells[3 * i + j] = set_bytes.swizzle_dyn_within_blocks(indices).bitcast();
        }
    }
    let is_invalid = (flags & DOT).simd_ne(0).any_true() & (flags & ZERO).simd_ne(0).any_true();
    (cells, !is_invalid)
}

/// Returns the byte shuffle that gathers a row's nine cells, in order, from the three lanes of one
/// band. `first_lane` is the band's first lane within its half of the vector.
const fn lanes_to_columns(first_lane: usize) -> [u8; 32] {
    let mut shuffle = [0; 32];
    let mut byte = 0;
    while byte < 32 {
        let column = byte % 16 % 9;
        // `digit_rows` keeps the second column of each box in the high byte of the box's lane.
        shuffle[byte] = (2 * (first_lane + column / 3) + (column % 3 == 1) as usize) as u8;
        byte += 1;
    }
    shuffle
}

/// Returns the rows of a solved board, each in the first nine bytes of a vector. Digit 1 is written
/// as the value `one`.
#[inline(always)]
fn digit_rows<S: Simd>(simd: S, cells: &BoxCells<Sets<S>>, one: u8) -> [u8x16<S>; 9] {
    let is_third_column =
        u8x16::load_array(simd, [0, 0, !0, 0, 0, !0, 0, 0, !0, 0, 0, 0, 0, 0, 0, 0]);
    let is_third_column = u8x32::block_splat(is_third_column);
    let shuffles = const { [lanes_to_columns(0), lanes_to_columns(4)] };
    let mut rows = [u8x16::splat(simd, 0); 9];
    for i in 0..3 {
        // Only the low byte of each set is kept, so digit 9 becomes 0. Subtracting one, further
        // down, turns that 0 into eight set bits, which gives 9 again.
        let first_two: u8x32<S> = (cells[3 * i] & 0xff | cells[3 * i + 1] << 8).bitcast();
        let third: u8x32<S> = cells[3 * i + 2].bitcast();
        let mut digits = [first_two; 2];
        for (digits, shuffle) in digits.iter_mut().zip(shuffles) {
            let shuffle = u8x32::load_array(simd, shuffle);
            let sets = (first_two.swizzle_dyn_within_blocks(shuffle) & !is_third_column)
                | (third.swizzle_dyn_within_blocks(shuffle) & is_third_column);
            // The set of digit d is the single bit d - 1. Subtracting one sets the d - 1 bits below
            // it.
            *digits = (sets - 1).count_ones() + one;
        }
        (rows[i], rows[6 + i]) = digits[0].split();
        rows[3 + i] = digits[1].split().0;
    }
    rows
}

/// Writes the first nine bytes of a vector as integers of `BYTES` bytes.
#[inline(always)]
fn write_row<S: Simd, const BYTES: usize>(digits: u8x16<S>, mut row: OutputRow) {
    let first_eight = digits.widen().0;
    let (low, high) = first_eight.widen();
    match BYTES {
        1 => row.write(0, &digits.as_slice()[..8]),
        2 => row.write(0, first_eight.to_bytes().as_slice()),
        4 => row.write(0, low.combine(high).to_bytes().as_slice()),
        _ => {
            let (low, high) = low.combine(high).widen();
            row.write(0, low.combine(high).to_bytes().as_slice());
        }
    }
    write_cell::<BYTES>(&mut row, 8, digits[8]);
}

#[inline(always)]
fn write_cell<const BYTES: usize>(row: &mut OutputRow, column: usize, value: u8) {
    match BYTES {
        1 => row.write_chunk(column, &[value]),
        2 => row.write_chunk(column, &u16::from(value).to_ne_bytes()),
        4 => row.write_chunk(column, &u32::from(value).to_ne_bytes()),
        _ => row.write_chunk(column, &u64::from(value).to_ne_bytes()),
    }
}
