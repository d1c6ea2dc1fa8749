//! Holds Minesweeper input to the statement.

use super::judges::{JUDGES, STATEMENT_MAX};
use crate::problems::{Common, judge};
use crate::stream::Result;
use crate::stream::strict::Strict;

pub(crate) fn validate(common: Common, input: &mut Strict) -> Result<()> {
    judge::find(JUDGES, common.judge)?;
    loop {
        let rows =
            input.number("the number of rows (or the terminating 0 0)", 0..=STATEMENT_MAX, " ")?;
        if rows == 0 {
            input.literal("0\n")?;
            return input.end();
        }
        let cols = input.number("the number of columns", 1..=STATEMENT_MAX, "\n")?;
        for _ in 0..rows {
            (0..cols).try_for_each(|_| {
                input.one("'*' or '.'", |cell| cell == '*' || cell == '.').map(drop)
            })?;
            input.literal("\n")?;
        }
    }
}
