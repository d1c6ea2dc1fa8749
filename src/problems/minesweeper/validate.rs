//! Holds Minesweeper input to the statement.

use super::statement::Statement;
use crate::stream::Result;
use crate::stream::strict::Strict;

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
        let [mine, safe] =
            [true, false].map(|is_mine| char::from(self.dialect.symbols.spell(is_mine)));
        let rows = self.limits.size(input, what_starts_it, " ")?;
        let cols = self.limits.size(input, "the number of columns", "\n")?;
        for _ in 0..rows {
            for _ in 0..cols {
                input.one(format_args!("{mine:?} or {safe:?}"), |cell| {
                    cell == mine || cell == safe
                })?;
            }
            input.literal("\n")?;
        }
        Ok(())
    }
}
