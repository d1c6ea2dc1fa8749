//! Makes parity input.

use super::judges::{JUDGES, STATEMENT_MAX};
use crate::error::check_cancel;
use crate::memory::TryGrow;
use crate::problems::{Common, Recipe, judge};
use crate::random::{Deck, Random};
use crate::stream::Result;
use crate::stream::numbers::MAX_WIDTH;
use crate::stream::writer::Writer;

/// Every ten cases have each verdict, the extreme sizes, and the near misses of "change one bit".
const CYCLE: usize = 10;

pub(crate) fn generate(common: Common, recipe: &Recipe, writer: &mut Writer) -> Result<()> {
    let is_single = judge::find(JUDGES, common.judge)?.is_single;
    let (low, high) = recipe.sizes(1..=STATEMENT_MAX, MAX_WIDTH)?;
    let random = &mut Random::new(recipe.seed);
    let mut kinds = Deck::new(CYCLE, recipe.case_count(is_single));
    while let Some(kind) = kinds.draw(random) {
        check_cancel(common.cancel)?;
        let side = match kind {
            0 => high,
            1 => low,
            _ => random.between(low.max(high.min(2)), high),
        };
        let (row, col) = (random.below(side), random.below(side));
        let mut other = |line: usize| (line + 1 + random.below(side - 1)) % side;
        let (other_row, other_col) = (other(row), other(col));
        let flips: &[(usize, usize)] = match if kind < 2 { random.between(2, 7) } else { kind } {
            2 | 8 => &[],
            3 | 9 => &[(row, col)],
            4 => &[(side - 1, side - 1)],
            5 => &[(row, col), (row, other_col)],
            6 => &[(row, col), (other_row, col)],
            _ => &[(row, col), (other_row, other_col)],
        };
        let density = recipe.density.unwrap_or(if kind == 8 { 0 } else { 50 });
        write_matrix(writer, random, side, density, flips)?;
    }
    writer.put(b"0\n")
}

/// A matrix with the parity property, but for `flips`.
fn write_matrix(
    writer: &mut Writer,
    random: &mut Random,
    side: usize,
    density: usize,
    flips: &[(usize, usize)],
) -> Result<()> {
    writer.put_field(side as u64, b'\n')?;
    let mut odd_columns = Vec::new();
    odd_columns.grow_to(side, false)?;
    for row in 0..side {
        let mut is_odd = false;
        for (col, is_odd_column) in odd_columns.iter_mut().enumerate() {
            let bit = match (row == side - 1, col == side - 1) {
                (true, _) => *is_odd_column,
                (_, true) => is_odd,
                _ => random.chance(density),
            };
            is_odd ^= bit;
            *is_odd_column ^= bit;
            writer.put(&[
                b'0' + u8::from(bit ^ flips.contains(&(row, col))),
                if col == side - 1 { b'\n' } else { b' ' },
            ])?;
        }
    }
    Ok(())
}
