//! Describes which bits of a row's bytes are cells.
//!
//! The code in `sums.rs`, `check.rs` and `encode.rs` reads every row as plain bytes, and uses a
//! [`RowLayout`] to convert between bytes and columns. An *element* is one integer of the caller's
//! array. It holds either one cell or one cell in each bit, as [`Packing`] says.

use super::Packing;

/// How the cells of one row are stored in its bytes.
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

    /// Returns the layout of a row of the characters `0` and `1`, in which any other character is
    /// an error.
    #[inline(always)]
    pub fn of_text(cols: usize) -> Self {
        Self { is_text: true, ..Self::new(cols, 1, Packing::LowestBit) }
    }

    #[inline(always)]
    pub fn element_bytes(self) -> usize {
        self.element_bytes
    }

    /// Returns the number of elements in a row.
    #[inline(always)]
    pub fn elements(self) -> usize {
        match self.packing {
            Packing::LowestBit => self.cols,
            Packing::Bits => {
                // Shift instead of dividing, because division by a value that is not a constant is
                // slow.
                let whole = self.cols >> (8 * self.element_bytes).trailing_zeros();
                whole + usize::from(self.bits_past_whole_elements() != 0)
            }
        }
    }

    /// Returns the number of columns in a row's last element, or 0 if that element is full. Applies
    /// only to [`Packing::Bits`].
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

    /// Returns the offset of the byte that holds column `col`, and the index of that column's bit
    /// in the byte (0 is the lowest).
    #[inline(always)]
    pub(super) fn place_of(self, col: usize) -> (usize, u32) {
        match self.packing {
            Packing::LowestBit => (self.in_little_endian(col * self.element_bytes), 0),
            Packing::Bits => (self.in_little_endian(col / 8), col as u32 % 8),
        }
    }

    /// Returns the column that is stored in the given `bit` of the byte at `offset`.
    #[inline(always)]
    pub(super) fn column_at(self, offset: usize, bit: u32) -> usize {
        match self.packing {
            Packing::LowestBit => offset >> self.element_bytes.trailing_zeros(),
            Packing::Bits => 8 * self.in_little_endian(offset) + bit as usize,
        }
    }

    /// Returns a mask of the bits that hold cells, for any eight bytes that start at the beginning
    /// of an element.
    #[inline(always)]
    pub(super) fn cell_bits(self) -> u64 {
        const LOWEST_BITS: [u64; 4] =
            [0x0101_0101_0101_0101, 0x0001_0001_0001_0001, 0x0000_0001_0000_0001, 1];
        match self.packing {
            Packing::LowestBit => LOWEST_BITS[self.element_bytes.trailing_zeros() as usize % 4],
            Packing::Bits => u64::MAX,
        }
    }

    /// Returns a mask of the unused bits of a row's last element, which come after the last column.
    /// The mask of one element is repeated to fill eight bytes. Applies only to [`Packing::Bits`].
    #[inline(always)]
    pub(super) fn spare_bits(self) -> u64 {
        let spare = match self.bits_past_whole_elements() {
            0 => 0,
            used => u64::MAX >> (64 - 8 * self.element_bytes) >> used << used,
        };
        spare * Self { packing: Packing::LowestBit, ..self }.cell_bits()
    }
}
