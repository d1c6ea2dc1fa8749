//! Holds parity input to the statement.

use super::statement::Statement;
use crate::stream::Result;
use crate::stream::strict::{BinaryRow, Strict};

impl Statement {
    pub fn validate(&self, input: &mut Strict) -> Result<()> {
        let mut what = "the size of the first matrix";
        for number in 1.. {
            let (start, side) = (input.position(), self.limits.size(input, what, "\n")?);
            self.limits.count_case(number, start)?;
            let row = BinaryRow { cells: side, symbols: *b"01", is_spaced: true };
            input.binary_rows(side, row, &"0 or 1")?;
            match input.peek()? {
                None if self.dialect.is_single => return Ok(()),
                Some('0') => break,
                _ => what = "the size of a matrix (or the terminating 0)",
            }
        }
        input.number("the size of a matrix", 0..=0, "\n")?;
        input.end()
    }
}
