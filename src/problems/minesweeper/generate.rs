//! Makes Minesweeper input.

use super::judges::{JUDGES, STATEMENT_MAX};
use crate::error::check_cancel;
use crate::problems::{Common, Recipe, judge};
use crate::random::{Deck, Random};
use crate::stream::Result;
use crate::stream::numbers::MAX_WIDTH;
use crate::stream::writer::Writer;

/// Six of every ten cases are edge cases.
const CYCLE: usize = 10;

pub(crate) fn generate(common: Common, recipe: &Recipe, writer: &mut Writer) -> Result<()> {
    judge::find(JUDGES, common.judge)?;
    let (low, high) = recipe.sizes(1..=STATEMENT_MAX, MAX_WIDTH)?;
    let random = &mut Random::new(recipe.seed);
    let mut kinds = Deck::new(CYCLE, recipe.case_count(false));
    while let Some(kind) = kinds.draw(random) {
        check_cancel(common.cancel)?;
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
        let density = recipe.density.unwrap_or(density);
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
