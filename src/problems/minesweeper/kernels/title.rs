//! `Field #N:`, counted up in place because tiny fields make this a large share of the work.

use crate::problems::minesweeper::judges::BlankLine;
use crate::stream::Result;
use crate::stream::writer::Writer;

pub(crate) struct Title {
    /// Starts with the blank line that may come before it.
    text: [u8; Self::ROOM + 1],
    len: usize,
    skip: usize,
    pub blank_line: BlankLine,
}

impl Title {
    /// The bytes that [`Title::write`] fills.
    pub const ROOM: usize = 32;
    const DIGITS_AT: usize = "\nField #".len();

    pub fn first(blank_line: BlankLine) -> Self {
        let text = *b"\nField #1:\n                      ";
        Self { text, len: Self::DIGITS_AT + 3, skip: 1, blank_line }
    }

    /// Returns the length of the title.
    #[inline(always)]
    pub fn write(&self, output: &mut [u8]) -> usize {
        output[..Self::ROOM].copy_from_slice(&self.text[self.skip..][..Self::ROOM]);
        self.len - self.skip
    }

    #[inline(always)]
    pub fn put_and_count_up(&mut self, writer: &mut Writer) -> Result<()> {
        let len = self.write(writer.reserve(Self::ROOM)?);
        writer.commit(len);
        self.count_up();
        Ok(())
    }

    #[inline(always)]
    pub fn count_up(&mut self) {
        self.skip = usize::from(self.blank_line == BlankLine::AfterEveryField);
        for digit in self.text[Self::DIGITS_AT..self.len - 2].iter_mut().rev() {
            *digit = if *digit == b'9' { b'0' } else { *digit + 1 };
            if *digit != b'0' {
                return;
            }
        }
        self.text.copy_within(Self::DIGITS_AT..self.len, Self::DIGITS_AT + 1);
        (self.text[Self::DIGITS_AT], self.len) = (b'1', self.len + 1);
    }
}
