//! Which bits of a row's bytes are its cells.

use super::Packing;

/// How the cells of one row lie in its bytes.
#[derive(Clone, Copy)]
pub(crate) struct RowLayout {
    pub(super) cols: usize,
    /// The number of bytes in an element: 1, 2, 4 or 8.
    pub(super) element_bytes: usize,
    pub(super) packing: Packing,
    /// True if every cell must be the character `0` or `1`.
    pub(super) is_text: bool,
}

impl RowLayout {
    #[inline(always)]
    pub fn new(cols: usize, element_bytes: usize, packing: Packing) -> Self {
        Self { cols, element_bytes, packing, is_text: false }
    }

    /// A row of the characters `0` and `1`. Any other character is an error.
    #[inline(always)]
    pub fn of_text(cols: usize) -> Self {
        Self { is_text: true, ..Self::new(cols, 1, Packing::LowestBit) }
    }

    #[inline(always)]
    pub fn element_bytes(self) -> usize {
        self.element_bytes
    }

    /// The number of elements in a row.
    #[inline(always)]
    pub fn elements(self) -> usize {
        match self.packing {
            Packing::LowestBit => self.cols,
            Packing::Bits => {
                // A division by a size that is not a constant would be slow.
                let whole = self.cols >> (8 * self.element_bytes).trailing_zeros();
                whole + usize::from(self.bits_past_whole_elements() != 0)
            }
        }
    }

    /// For [`Packing::Bits`]: the number of columns in the last element, or 0 if it is full.
    #[inline(always)]
    fn bits_past_whole_elements(self) -> usize {
        self.cols & (8 * self.element_bytes - 1)
    }

    /// Converts between a byte's offset in the row and the offset that it would have if the
    /// elements were little-endian.
    #[inline(always)]
    fn in_little_endian(self, offset: usize) -> usize {
        if cfg!(target_endian = "big") { offset ^ (self.element_bytes - 1) } else { offset }
    }

    /// The offset of the byte that holds a column, and the column's bit in it, from 0.
    #[inline(always)]
    pub(super) fn place_of(self, col: usize) -> (usize, u32) {
        match self.packing {
            Packing::LowestBit => (self.in_little_endian(col * self.element_bytes), 0),
            Packing::Bits => (self.in_little_endian(col / 8), col as u32 % 8),
        }
    }

    /// The column of a bit in the byte at `offset`.
    #[inline(always)]
    pub(super) fn column_at(self, offset: usize, bit: u32) -> usize {
        match self.packing {
            Packing::LowestBit => offset >> self.element_bytes.trailing_zeros(),
            Packing::Bits => 8 * self.in_little_endian(offset) + bit as usize,
        }
    }

    /// The bits that are cells, in any eight bytes that start with an element.
    #[inline(always)]
    pub(super) fn cell_bits(self) -> u64 {
        const LOWEST_BITS: [u64; 4] =
            [0x0101_0101_0101_0101, 0x0001_0001_0001_0001, 0x0000_0001_0000_0001, 1];
        match self.packing {
            Packing::LowestBit => LOWEST_BITS[self.element_bytes.trailing_zeros() as usize % 4],
            Packing::Bits => u64::MAX,
        }
    }

    /// For [`Packing::Bits`]: the bits of the last element that lie past the last column. They are
    /// repeated for each element in eight bytes.
    #[inline(always)]
    pub(super) fn spare_bits(self) -> u64 {
        let spare = match self.bits_past_whole_elements() {
            0 => 0,
            used => u64::MAX >> (64 - 8 * self.element_bytes) >> used << used,
        };
        spare * Self { packing: Packing::LowestBit, ..self }.cell_bits()
    }
}
