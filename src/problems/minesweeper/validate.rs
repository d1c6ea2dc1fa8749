//! Holds Minesweeper input to the statement.

use super::statement::Statement;
use crate::stream::Result;
use crate::stream::strict::{BinaryRow, Strict};

impl Statement {
    pub fn validate(&self, input: &mut Strict) -> Result<()> {
        if self.dialect.is_single {
            self.validate_field(input, "the number of rows")?;
            return input.end();
        }
        let mut fields = 0;
        while input.peek()? != Some('0') {
            let start = input.position();
            self.validate_field(input, "the number of rows (or the terminating 0 0)")?;
            fields += 1;
            self.limits.count_case(fields, start)?;
        }
        input.number("the number of rows", 0..=0, " 0\n")?;
        input.end()
    }

    fn validate_field(&self, input: &mut Strict, what_starts_it: &str) -> Result<()> {
        let symbols = [self.dialect.symbols.mine, self.dialect.symbols.safe];
        let [mine, safe] = symbols.map(char::from);
        let rows = self.limits.size(input, what_starts_it, " ")?;
        let columns = self.limits.size(input, "the number of columns", "\n")?;
        let row = BinaryRow { cells: columns, symbols, is_spaced: false };
        input.binary_rows(rows, row, &format_args!("{mine:?} or {safe:?}"))
    }
}
