//! Making and validating Minesweeper input.

use super::JUDGES;
use crate::random::{Deck, Random};
use crate::text::numbers::MAX_WIDTH;
use crate::text::strict::Strict;
use crate::text::writer::Writer;
use crate::text::{Result, Settings, judge};

const STATEMENT_MAX: usize = 100;

/// Six of every ten cases are edge cases.
const CYCLE: usize = 10;

pub(in crate::text) fn generate(writer: &mut Writer, settings: &Settings) -> Result<()> {
    judge::find(JUDGES, settings.judge)?;
    let (low, high) = settings.sizes(1..=STATEMENT_MAX, MAX_WIDTH)?;
    let random = &mut Random::new(settings.seed);
    let mut kinds = Deck::new(CYCLE, settings.case_count());
    while let Some(kind) = kinds.draw(random) {
        settings.check_cancel()?;
        let (mut rows, mut cols) = (random.between(low, high), random.between(low, high));
        let mut density = random.between(1, 60);
        match kind {
            0 => (rows, cols) = (high, high),
            1 => (rows, cols) = (low, low),
            2 => rows = low,
            3 => cols = low,
            4 => density = 100,
            5 => density = 0,
            _ => {}
        }
        let density = settings.density.unwrap_or(density);
        writer.put_field(rows as u64, b' ')?;
        writer.put_field(cols as u64, b'\n')?;
        for _ in 0..rows {
            (0..cols)
                .try_for_each(|_| writer.put(if random.chance(density) { b"*" } else { b"." }))?;
            writer.put(b"\n")?;
        }
    }
    writer.put(b"0 0\n")
}

pub(in crate::text) fn validate(input: &mut Strict, settings: &Settings) -> Result<()> {
    judge::find(JUDGES, settings.judge)?;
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
