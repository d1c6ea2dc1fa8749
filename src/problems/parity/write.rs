//! Lays matrices out as the statement does.

use crate::problems::recipe::{CaseKind, CaseSink};
use crate::stream::Result;
use crate::stream::writer::Writer;

pub(super) struct Matrices<'a, 'w>(pub &'a mut Writer<'w>);

impl Matrices<'_, '_> {
    /// `bit` is asked for each row and column in reading order.
    pub fn write(&mut self, side: usize, mut bit: impl FnMut(usize, usize) -> u8) -> Result<()> {
        self.0.put_field(side as u64, b'\n')?;
        for row in 0..side {
            for col in 0..side {
                let gap = if col == side - 1 { b'\n' } else { b' ' };
                self.0.put(&[b'0' + bit(row, col), gap])?;
            }
        }
        Ok(())
    }

    pub fn end(self) -> Result<()> {
        self.0.put(b"0\n")
    }
}

impl CaseSink for Matrices<'_, '_> {
    fn add(
        &mut self,
        _: impl CaseKind,
        [side, _]: [usize; 2],
        cell: impl FnMut(usize, usize) -> u8,
    ) -> Result<()> {
        self.write(side, cell)
    }
}

/// The fewest cells to flip, in reading order, so that just these `rows` and `cols` turn odd. The
/// two counts are both even or both odd.
pub(super) fn flips_for(rows: &[usize], cols: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    // The shorter list's last line takes the rest, whose number is even.
    let line = |lines: &[usize], index| lines.get(index).or(lines.last()).copied().unwrap_or(0);
    (0..rows.len().max(cols.len())).map(move |index| (line(rows, index), line(cols, index)))
}
