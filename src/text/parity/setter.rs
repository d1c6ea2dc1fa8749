//! Making and validating parity input.

use super::JUDGES;
use crate::memory::TryGrow;
use crate::random::{Deck, Random};
use crate::text::numbers::MAX_WIDTH;
use crate::text::strict::Strict;
use crate::text::writer::Writer;
use crate::text::{Result, Settings, judge};

const STATEMENT_MAX: usize = 99;

/// Every ten cases have each verdict, the extreme sizes, and the near misses of "change one bit".
const CYCLE: usize = 10;

pub(in crate::text) fn generate(writer: &mut Writer, settings: &Settings) -> Result<()> {
    let is_single = judge::find(JUDGES, settings.judge)?.is_single;
    let (low, high) = settings.sizes(1..=STATEMENT_MAX, MAX_WIDTH)?;
    let random = &mut Random::new(settings.seed);
    let mut kinds = Deck::new(
        CYCLE,
        if is_single { settings.cases.unwrap_or(1) } else { settings.case_count() },
    );
    while let Some(kind) = kinds.draw(random) {
        settings.check_cancel()?;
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
        let density = settings.density.unwrap_or(if kind == 8 { 0 } else { 50 });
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

pub(in crate::text) fn validate(input: &mut Strict, settings: &Settings) -> Result<()> {
    let is_single = judge::find(JUDGES, settings.judge)?.is_single;
    let mut side = input.number("the size of the first matrix", 1..=STATEMENT_MAX, "\n")?;
    while side > 0 {
        for cell in 1..=side * side {
            input.one("0 or 1", |bit| bit == '0' || bit == '1')?;
            input.literal(if cell % side == 0 { "\n" } else { " " })?;
        }
        if is_single && input.peek()?.is_none() {
            break;
        }
        side =
            input.number("the size of a matrix (or the terminating 0)", 0..=STATEMENT_MAX, "\n")?;
    }
    input.end()
}
