//! Lays fields out as the statement does.

use super::judges::Dialect;
use crate::problems::recipe::{CaseKind, CaseSink};
use crate::stream::Result;
use crate::stream::writer::Writer;

pub(super) struct Fields<'a, 'w> {
    pub writer: &'a mut Writer<'w>,
    pub dialect: Dialect,
}

impl Fields<'_, '_> {
    /// `mark` is asked for each row and column in reading order, and gives 0 for a safe cell.
    pub fn write(
        &mut self,
        [rows, cols]: [usize; 2],
        mut mark: impl FnMut(usize, usize) -> u8,
    ) -> Result<()> {
        let (writer, symbols) = (&mut *self.writer, self.dialect.symbols);
        writer.put_field(rows as u64, b' ')?;
        writer.put_field(cols as u64, b'\n')?;
        for row in 0..rows {
            for col in 0..cols {
                writer.put(&[symbols.spell(mark(row, col) != 0)])?;
            }
            writer.put(b"\n")?;
        }
        Ok(())
    }

    pub fn end(self) -> Result<()> {
        if self.dialect.is_single { Ok(()) } else { self.writer.put(b"0 0\n") }
    }
}

impl CaseSink for Fields<'_, '_> {
    fn add(
        &mut self,
        _: impl CaseKind,
        size: [usize; 2],
        cell: impl FnMut(usize, usize) -> u8,
    ) -> Result<()> {
        self.write(size, cell)
    }
}
